"""Asking after the modules that the program carries."""

from typing import Any

from _twinpath import file_of

from ._bootstrap_external import cache_from_source as cache_from_source
from ._bootstrap_external import source_from_cache as source_from_cache


def resolve_name(name: str, package: str | None) -> str:
    relative = name.lstrip(".")
    level = len(name) - len(relative)
    if not level:
        return name
    if not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    bases = package.rsplit(".", level - 1)
    if len(bases) < level:
        raise ImportError("attempted relative import beyond top-level package")
    return f"{bases[0]}.{relative}" if relative else bases[0]


class ModuleSpec:
    def __init__(self, name: str, loader: Any, *, origin: str | None = None) -> None:
        self.name = name
        self.loader = loader
        self.origin = origin


def find_spec(name: str, package: str | None = None) -> ModuleSpec | None:
    name = resolve_name(name, package)
    file = file_of(name)
    return None if file is None else ModuleSpec(name, None, origin=file or "built-in")
