"""The mask that `os.umask` sets. Neither VM can change the process's own, which may take further
bits from a new file, so they are put back."""

from __future__ import annotations

from os import O_CREAT

from interp.engine import Engine
from interp.modules.filesystem import descriptors
from interp.modules.filesystem.paths import Path
from translator.restricted import files
from translator.restricted.context import current


def masked(permissions: int) -> int:
    return permissions & 0o777 & ~max(current(Engine).files.umask, 0)


def restore_bits(path: Path, permissions: int) -> None:
    if current(Engine).files.umask >= 0:
        files.path_set_permissions(path.absolute, masked(permissions))


def open_path(path: Path, flags: int, permissions: int) -> int:
    may_be_new = current(Engine).files.umask >= 0 and flags & O_CREAT != 0
    is_new = may_be_new and path.find_status(True) is None
    number = descriptors.open_path(path, flags, masked(permissions))
    if is_new:
        restore_bits(path, permissions)
    return number
