"""`os.uname`, as Linux tells it through its file system."""

from typing import Any

from _records import record_type

uname_result = record_type("posix", "uname_result", "sysname nodename release version machine")
# By their numbers in the header of an ELF file.
_MACHINES = {3: "i686", 21: "ppc64le", 22: "s390x", 62: "x86_64", 183: "aarch64", 243: "riscv64"}


def _read(path: str, size: int) -> bytes:
    with open(path, "rb") as file:
        return file.read(size)


def describe() -> Any:
    try:
        names = ("ostype", "hostname", "osrelease", "version")
        fields = [_read(f"/proc/sys/kernel/{name}", 256).decode().rstrip("\n") for name in names]
        machine = _MACHINES[int.from_bytes(_read("/proc/self/exe", 20)[18:], "little")]
    except (OSError, KeyError):
        raise NotImplementedError("Twinpath does not support os.uname on this system yet") from None
    return uname_result([*fields, machine])
