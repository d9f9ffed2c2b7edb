"""The groups in `/etc/group`."""

from typing import Any

import _accounts
import _records

struct_group = _records.record_type("grp", "struct_group", "gr_name gr_passwd gr_gid gr_mem")


def getgrall() -> list[Any]:
    return [
        struct_group((name, password, int(number), members.split(",") if members else []))
        for name, password, number, members in _accounts.rows("/etc/group", 4)
    ]


def getgrgid(id: int) -> Any:
    return _accounts.by_number(getgrall(), id, "getgrgid", "gid")


def getgrnam(name: str) -> Any:
    return _accounts.by_name(getgrall(), name, "getgrnam")
