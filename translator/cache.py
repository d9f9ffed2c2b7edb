"""A store of bytes, keyed by content. Losing it, or any part of it, only costs time."""

from __future__ import annotations

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def digest(*parts: str | bytes) -> str:
    """A hash of the parts that also depends on where each one ends."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8, "little"))
        hasher.update(data)
    return hasher.hexdigest()


def source_digest(location: Path) -> str:
    """A hash of a Python file, or of those under a folder, wherever that is."""
    if location.is_file():
        return digest(location.read_bytes())
    if not location.is_dir():
        raise FileNotFoundError(f"no source at {location}")
    parts: list[str | bytes] = []
    for file in sorted(location.rglob("*.py")):
        parts += [file.relative_to(location).as_posix(), file.read_bytes()]
    return digest(*parts)


@cache
def toolchain_digest(*subpackages: str) -> str:
    """A hash of the Python version and of these folders (or files) of `translator/`."""
    root = Path(__file__).parent
    return digest(sys.version, *(source_digest(root / name) for name in subpackages))


class Cache:
    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)

    @staticmethod
    def default() -> Cache:
        return Cache(os.environ.get("TWINPATH_CACHE") or platformdirs.user_cache_dir("twinpath"))

    def get(self, key: str) -> bytes | None:
        """What was put under `key`; None if it is absent or damaged."""
        try:
            entry = self._file(key).read_bytes()
        except OSError:
            return None
        checksum, data = entry[:_CHECKSUM_SIZE], entry[_CHECKSUM_SIZE:]
        return data if hashlib.sha256(data).digest() == checksum else None

    def put(self, key: str, data: bytes) -> None:
        """Store `data` if the folder allows it. Readers see the whole entry or none of it."""
        file = self._file(key)
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=file.parent, suffix=".draft")
            try:
                with open(descriptor, "wb") as stream:
                    stream.write(hashlib.sha256(data).digest())
                    stream.write(data)
                os.replace(draft, file)
            finally:
                Path(draft).unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        name = digest(key)
        return self.folder / name[:2] / name[2:]
