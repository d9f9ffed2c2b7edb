"""Lets `socket` be imported. The only sockets are those of `socketpair`, which reach no network."""

from select import select
from typing import Any

import _system
from _missing import missing

AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6 = 0, 1, 2, 10
SOCK_STREAM, SOCK_DGRAM, SOCK_RAW = 1, 2, 3
SOL_SOCKET, SO_REUSEADDR, SO_KEEPALIVE = 1, 2, 9
IPPROTO_IP, IPPROTO_TCP, IPPROTO_UDP = 0, 6, 17
SHUT_RD, SHUT_WR, SHUT_RDWR = range(3)
AI_PASSIVE = TCP_NODELAY = 1
has_ipv6 = False
error, timeout = OSError, TimeoutError
_default_timeout: list[float | None] = [None]


class herror(OSError):  # noqa: N801, N818
    __module__ = "socket"


class gaierror(OSError):  # noqa: N801, N818
    __module__ = "socket"


def _unsupported(feature: str) -> NotImplementedError:
    return NotImplementedError(f"Twinpath does not support {feature} yet")


def _checked_timeout(seconds: Any) -> float | None:
    if seconds is not None and seconds < 0:
        raise ValueError("Timeout value out of range")
    return None if seconds is None else float(seconds)


class socket:  # noqa: N801
    __slots__ = ("_number", "_timeout")
    family, type, proto = AF_UNIX, SOCK_STREAM, 0

    def __init__(self, family: int = -1, type: int = -1, proto: int = -1, fileno: Any = None):
        self._number = -1
        if fileno is None:
            raise _unsupported("socket.socket")
        self._number = fileno
        self.settimeout(_default_timeout[0])

    def fileno(self) -> int:
        return self._number

    def detach(self) -> int:
        number, self._number = self._number, -1
        return number

    def close(self) -> None:
        if self._number >= 0:
            _system.close(socket.detach(self))

    def settimeout(self, seconds: Any, /) -> None:
        self._timeout = _checked_timeout(seconds)
        _system.set_blocking(self._number, seconds is None)

    def gettimeout(self) -> float | None:
        return self._timeout

    def setblocking(self, flag: bool, /) -> None:
        self.settimeout(None if flag else 0.0)

    def getblocking(self) -> bool:
        return self._timeout != 0

    def getsockname(self) -> str:
        return ""

    getpeername = getsockname

    def _await(self, flags: int, readers: list[int], writers: list[int]) -> None:
        if flags:
            raise _unsupported("flags for a socket's send and recv")
        if self._timeout and not any(select(readers, writers, [], self._timeout)):
            raise TimeoutError("timed out")

    def recv(self, size: int, flags: int = 0, /) -> Any:
        self._await(flags, [self._number], [])
        return _system.read(self._number, size)

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        view = memoryview(buffer).cast("B")
        data = self.recv(nbytes or len(view), flags)
        view[: len(data)] = data
        return len(data)

    def send(self, data: Any, flags: int = 0, /) -> Any:
        self._await(flags, [], [self._number])
        return _system.write(self._number, data)

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        rest = memoryview(data).cast("B")
        while rest := rest[self.send(rest, flags) :]:
            pass


for _name, _method in missing(
    "socket.socket",
    "_accept bind connect connect_ex getsockopt listen recvfrom sendto setsockopt shutdown",
).items():
    setattr(socket, _name, _method)
SocketType = socket


def socketpair(family: int = AF_UNIX, type: int = SOCK_STREAM, proto: int = 0, /) -> Any:
    if (family, type, proto) != (AF_UNIX, SOCK_STREAM, 0):
        raise _unsupported("socket.socketpair of another kind than a Unix stream")
    return tuple(socket(fileno=number) for number in _system.connected_pair(True))


def getdefaulttimeout() -> float | None:
    return _default_timeout[0]


def setdefaulttimeout(seconds: Any, /) -> None:
    _default_timeout[0] = _checked_timeout(seconds)


def gethostname() -> str:
    from posix import uname

    return uname().nodename


def htonl(number: int, /) -> int:
    return int.from_bytes(number.to_bytes(4, "little"))


def htons(number: int, /) -> int:
    return int.from_bytes(number.to_bytes(2, "little"))


ntohl, ntohs = htonl, htons
globals().update(
    missing(
        "socket",
        "dup getaddrinfo gethostbyaddr gethostbyname getnameinfo inet_aton inet_ntoa inet_ntop"
        " inet_pton",
    )
)
__all__ = [name for name in globals() if name[0] != "_" and name not in ("missing", "select")]
