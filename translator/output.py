"""Writes a program's files so that a failure at any point leaves an earlier output working."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from translator.errors import TranslationError


def check(target: Path, sources: Sequence[Path], profiles: Sequence[Path]) -> None:
    """Refuse a bad output before any time is spent on translating."""
    with _reporting(target):
        for what, inputs in ("the program", sources), ("a profile", profiles):
            if target.exists() and any(each.exists() and target.samefile(each) for each in inputs):
                raise TranslationError(f"the output would overwrite {what}", str(target))
        if target.suffix == ".py":
            raise TranslationError("the output cannot be a Python file", str(target))
        _check_replaceable(target)
        tempfile.TemporaryFile(dir=target.parent).close()


def write(target: Path, files: dict[str, bytes]) -> None:
    """Write `files`, one of which is `target`, into the folder of `target`."""
    folder = target.parent
    # Files inside a private folder get ordinary permissions, which `mkstemp` would not give.
    with _reporting(target), tempfile.TemporaryDirectory(prefix=".twinpath-", dir=folder) as drafts:
        for name, content in files.items():
            _check_replaceable(folder / name)
            Path(drafts, name).write_bytes(content)
        # The target goes last: until then, the earlier one still has all that it needs.
        for name in sorted(files, key=lambda name: name == target.name):
            os.replace(Path(drafts, name), folder / name)


def _check_replaceable(file: Path) -> None:
    """Renaming would also replace a device or a read-only file."""
    if not file.exists():
        return
    if not file.is_file():
        raise _unwritable(file, "it is a folder" if file.is_dir() else "it is not a regular file")
    if not os.access(file, os.W_OK):
        raise _unwritable(file, "it is read-only")


@contextmanager
def _reporting(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unwritable(target, error.strerror or str(error)) from None


def _unwritable(file: Path, reason: str) -> TranslationError:
    return TranslationError(f"cannot write {file}: {reason}")
