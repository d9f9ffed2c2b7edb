"""Names that both VMs accept, made from any text. Different texts give different names."""

import re
from functools import cache

from translator.cache import digest

_MAX_LENGTH = 200  # within the limits of the CLR, and of file systems if a jar is unpacked
_UNSAFE = re.compile(r"[^A-Za-z0-9_]")
_PACKAGES = re.compile(r"(?:[A-Za-z_][A-Za-z0-9_]*\.)*")


@cache
def member_name(text: str) -> str:
    """A dot becomes "$$", and any other unsafe character its hex code between two "$"."""
    name = _UNSAFE.sub(lambda match: "$$" if match[0] == "." else f"${ord(match[0]):x}$", text)
    return name if 0 < len(name) <= _MAX_LENGTH else f"{name[:100]}$x{digest(text)[:32]}"


@cache
def class_name(text: str) -> tuple[str, str]:
    """A dotted package, kept clear of the VM's own and of `support_class`, and a name in it."""
    match = _PACKAGES.match(text[:_MAX_LENGTH])
    assert match is not None
    return f"py.{match[0]}"[:-1], member_name(text[match.end() :])


def support_class(name: str) -> tuple[str, str]:
    """The package and name of a class that a backend writes by itself."""
    return "twinpath", name
