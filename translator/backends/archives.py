"""Zip archives whose bytes depend on their entries alone."""

import io
import zipfile
from collections.abc import Iterable

Entries = list[tuple[str, bytes]]


def extend_archive(archive: bytes, entries: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a") as opened:
        for name, data in entries:
            entry = zipfile.ZipInfo(name)  # dated 1980, whatever the time
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            opened.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def entries_of(archive: bytes) -> Entries:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return [(name, opened.read(name)) for name in opened.namelist()]
