"""Lets `socket` be imported. No socket can be made."""

from _missing import missing

AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6 = 0, 1, 2, 10
SOCK_STREAM, SOCK_DGRAM, SOCK_RAW = 1, 2, 3
SOL_SOCKET, SO_REUSEADDR, SO_KEEPALIVE = 1, 2, 9
IPPROTO_IP, IPPROTO_TCP, IPPROTO_UDP = 0, 6, 17
SHUT_RD, SHUT_WR, SHUT_RDWR = range(3)
AI_PASSIVE = TCP_NODELAY = 1
has_ipv6 = False
error, timeout = OSError, TimeoutError


class herror(OSError):  # noqa: N801, N818
    __module__ = "socket"


class gaierror(OSError):  # noqa: N801, N818
    __module__ = "socket"


class socket:  # noqa: N801
    __slots__ = ()
    __init__ = missing("socket", "socket")["socket"]


SocketType = socket
globals().update(
    missing(
        "socket",
        "dup getaddrinfo getdefaulttimeout gethostbyaddr gethostbyname gethostname getnameinfo"
        " htonl htons inet_aton inet_ntoa inet_ntop inet_pton ntohl ntohs setdefaulttimeout"
        " socketpair",
    )
)
__all__ = [name for name in globals() if name[0] != "_" and name != "missing"]
