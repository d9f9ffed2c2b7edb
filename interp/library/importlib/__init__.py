"""Importing by a computed name, among the modules that the program was translated with."""

import sys
from typing import Any

__import__ = __import__


def import_module(name: str, package: str | None = None) -> Any:
    relative = name.lstrip(".")
    level = len(name) - len(relative)
    if level:
        if not package:
            raise TypeError(
                f"the 'package' argument is required to perform a relative import for {name!r}"
            )
        bases = package.rsplit(".", level - 1)
        if len(bases) < level:
            raise ImportError("attempted relative import beyond top-level package")
        name = f"{bases[0]}.{relative}" if relative else bases[0]
    __import__(name)
    return sys.modules[name]


def invalidate_caches() -> None:
    """The set of modules is fixed, so nothing is out of date."""


def reload(module: Any) -> Any:
    import _importing  # noqa: F401

    name = getattr(module, "__name__", None)
    if name is None:
        raise TypeError("reload() argument must be a module")
    loaded: Any = sys.modules.get(name)
    if loaded is not module:
        raise ImportError(f"module {name} not in sys.modules", name=name)
    module.__spec__.loader.exec_module(module)
    return sys.modules[name]
