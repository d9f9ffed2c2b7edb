"""Specs, a finder and a loader for the modules that the program carries.

Import statements need none of this. It is loaded for code that looks at the import system.
"""

import sys
from importlib import _bootstrap as _core
from typing import Any

import _twinpath

_bootstrap: Any = _core


class CarriedImporter:
    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> Any:
        if (found := _twinpath.describe_module(name)) is None:
            return None
        file, folder = found
        spec = _bootstrap.ModuleSpec(name, cls, origin=file or (None if folder else "built-in"))
        spec.has_location = bool(file)
        spec.submodule_search_locations = [folder] if folder else None
        return spec

    @staticmethod
    def create_module(spec: Any) -> None:
        return None

    @staticmethod
    def exec_module(module: Any) -> None:
        _twinpath.run_module(module.__spec__.name, module.__dict__)

    @classmethod
    def is_package(cls, name: str) -> bool:
        return cls.find_spec(name).submodule_search_locations is not None

    @classmethod
    def get_filename(cls, name: str) -> Any:
        return cls.find_spec(name).origin

    @staticmethod
    def get_source(name: str) -> Any:
        return _twinpath.source_of(_twinpath.describe_module(name)[0]) or None

    @staticmethod
    def get_data(path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    @classmethod
    def get_resource_reader(cls, name: str) -> "_Resources":
        return _Resources(cls.find_spec(name).submodule_search_locations[0])

    @staticmethod
    def find_distributions(*args: Any, **options: Any) -> Any:
        finder = sys.modules["importlib.metadata"].MetadataPathFinder()
        return finder.find_distributions(*args, **options)


class _Resources:
    def __init__(self, folder: str) -> None:
        self.folder = folder

    def files(self) -> Any:
        return sys.modules["pathlib"].Path(self.folder)


def _folder_finder(folder: str) -> Any:
    return sys.modules["importlib._bootstrap_external"].FileFinder(folder)


def describe(name: str, module: Any) -> None:
    module.__spec__, module.__loader__ = CarriedImporter.find_spec(name), CarriedImporter


def load_elsewhere(name: str, parent: Any) -> Any:
    """Through the finders that the program has added. None if they have no such module."""
    spec = _bootstrap._find_spec(name, getattr(parent, "__path__", None))
    return None if spec is None else _bootstrap._load_unlocked(spec)


sys.meta_path.append(CarriedImporter)
sys.path_hooks.append(_folder_finder)
sys.path.append(_twinpath.CARRIED_ROOT)
for _name, _module in list(sys.modules.items()):
    if _name != "__main__" and _twinpath.describe_module(_name) is not None:
        if getattr(_module, "__dict__", {}).get("__spec__", True) is None:
            describe(_name, _module)
