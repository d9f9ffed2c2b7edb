"""The installed packages that a program can import, as their installers recorded them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path, PurePosixPath

# The others name folders of this machine, or only say how the package came here.
_METADATA = ("METADATA", "PKG-INFO", "entry_points.txt", "top_level.txt", "WHEEL")
_NOTICES = ("licen", "copying", "notice")
_NOT_DATA = frozenset(".py .pyc .pyi .typed .so .pyd .dylib .c .h .cpp .pyx .pxd".split())
TEST_FOLDERS = frozenset({"test", "tests"})


class Distribution:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  # of its metadata
        self.root = folder.parent
        self.recorded = metadata.PathDistribution(folder)
        self.name = normalized(folder.stem.partition("-")[0])

    @cached_property
    def files(self) -> list[PurePosixPath]:
        return sorted(map(PurePosixPath, self.recorded.files or ()))

    @cached_property
    def _record(self) -> str:
        return "\n" + (self.recorded.read_text("RECORD") or "")

    def has(self, filename: str) -> bool:
        return f"\n{filename}," in self._record

    @property
    def has_extensions(self) -> bool:
        return any(f"{suffix}," in self._record for suffix in EXTENSION_SUFFIXES)

    def data_files(self, package: str) -> Iterator[PurePosixPath]:
        for file in self.files:
            if file.parts[0] == package and file.suffix not in _NOT_DATA:
                if TEST_FOLDERS.isdisjoint(file.parts) and (self.root / file).is_file():
                    yield file

    def metadata_files(self) -> dict[str, bytes]:
        found = {name: self.folder / name for name in _METADATA if (self.folder / name).is_file()}
        contents = {name: path.read_bytes() for name, path in found.items()}
        inside = [file for file in self.files if file.parts[0] not in ("..", self.folder.name)]
        record = "".join(f'"{file}",,\n' for file in inside if file.suffix != ".pyc")
        contents["RECORD"] = record.encode()
        return {f"{self.folder.name}/{name}": data for name, data in contents.items()}

    def notice(self) -> str:
        """Its name, and the text of its licence or else what its metadata says of that."""
        texts = [
            file.read_text("utf-8", "replace")
            for file in sorted(self.folder.rglob("*"))
            if file.is_file()
            and file.relative_to(self.folder).as_posix().lower().startswith(_NOTICES)
        ]
        about = self.recorded.metadata
        stated = about["License-Expression"] or about["License"] or "It states no licence."
        return "\n\n".join([f"{about['Name']} {about['Version']}", *(texts or [stated])])


def normalized(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")


def distributions_in(search_path: list[str]) -> list[Distribution]:
    folders = (each for root in search_path for each in sorted(Path(root).glob("*.dist-info")))
    return list(map(Distribution, dict.fromkeys(folders)))
