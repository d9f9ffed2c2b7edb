"""The users in `/etc/passwd`."""

from typing import Any

import _accounts
import _records

struct_passwd = _records.record_type(
    "pwd", "struct_passwd", "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell"
)


def getpwall() -> list[Any]:
    rows = _accounts.rows("/etc/passwd", 7)
    return [struct_passwd([*row[:2], int(row[2]), int(row[3]), *row[4:]]) for row in rows]


def getpwuid(uid: int, /) -> Any:
    return _accounts.by_number(getpwall(), uid, "getpwuid", "uid")


def getpwnam(name: str, /) -> Any:
    return _accounts.by_name(getpwall(), name, "getpwnam")
