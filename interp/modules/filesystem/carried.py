"""The files that a program carries, which seem to be in a read-only folder."""

from __future__ import annotations

from errno import EINVAL
from stat import S_IFDIR, S_IFREG
from typing import Final

from interp.code import CARRIED_ROOT
from interp.engine import Engine
from interp.modules.filesystem.failures import os_error
from interp.modules.filesystem.state import OpenFile
from interp.objects import text_codecs
from translator.restricted.context import current
from translator.restricted.words import wrap_add


def is_inside(path: str) -> bool:
    return f"{path}/".startswith(f"{CARRIED_ROOT}/")


def without_dots(path: str) -> str:
    done, rest = "", f"{path}/"
    while rest != "":
        name, rest = rest[: rest.find("/")], rest[rest.find("/") + 1 :]
        if name == "..":
            done = done[: done.rfind("/")] if len(done) > len(CARRIED_ROOT) else f"{done}/.."
        elif name != "" and name != ".":
            done = f"{done}/{name}"
    return done


def content(path: str) -> str | None:
    program = current(Engine).program
    for index, name in enumerate(program.file_paths):
        if name == path:
            for module in program.modules:
                if module.is_shown and path.endswith(".py") and module.file() == path:
                    return text_codecs.encode(module.unshelve().source, "utf-8", "surrogatepass")
            return program.file_contents[index]
    return None


def entries(folder: str) -> list[str]:
    found: list[str] = []
    start = f"{folder}/"
    for path in current(Engine).program.file_paths:
        if path.startswith(start):
            rest = f"{path[len(start) :]}/"
            entry = start + rest[: rest.find("/")]
            if len(found) == 0 or found[-1] != entry:
                found.append(entry)
    return found


def mode(path: str) -> int:
    """0 if nothing is there."""
    if content(path) is not None:
        return S_IFREG | 0o444
    return S_IFDIR | 0o555 if len(entries(path)) > 0 else 0


class CarriedFile(OpenFile):
    data: Final[str]
    offset: int = 0

    def __init__(self, data: str) -> None:
        self.data = data

    def read(self, count: int) -> str:
        start = min(self.offset, len(self.data))
        part = self.data[start : start + min(count, len(self.data) - start)]
        self.offset += len(part)
        return part

    def position(self) -> int:
        return self.offset

    def seek(self, offset: int, whence: int) -> int:
        start = 0 if whence == 0 else self.offset if whence == 1 else len(self.data)
        target = wrap_add(start, offset)
        if target < 0 or not 0 <= whence <= 2:
            raise os_error(EINVAL)
        self.offset = target
        return target
