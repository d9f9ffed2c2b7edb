"""Restricted Python as a `Unit`: the way into the front end."""

import importlib.util
import pickle
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from translator.annotator.declarations import Declarations
from translator.annotator.index import Index
from translator.annotator.linker import Linker
from translator.annotator.places import Places, Refusal, is_baked
from translator.annotator.records import Records, front_end_digest
from translator.cache import Cache, digest, source_digest
from translator.collector import scanning_only_once
from translator.errors import TranslationError
from translator.flow import types
from translator.flow.model import Graph
from translator.flow.program import Unit
from translator.flow.serialize import load_graph
from translator.flow.types import Type


class RestrictedUnit:
    def __init__(
        self, name: str, index: Index, world: Declarations, entry: str | None = None
    ) -> None:
        self.name = name
        self.base: Unit | None = None
        self.classes = index.classes
        self.functions = index.functions
        self.context_class = index.context_class
        self.entry = entry
        self._index = index
        self._world = world
        self._graphs: dict[str, Graph] = {}

    def graph(self, function: str) -> Graph:
        if function not in self._graphs:
            file = self.host_function(function).__code__.co_filename
            graph = load_graph(self._index.graphs[function], file, self._world.places.resolve)
            for block in graph.blocks():
                for op in block.ops:
                    if op.name == "call_method" and op.attr in self._index.direct:
                        op.name, op.attr = "call", self._index.direct[op.attr]
            self._graphs[function] = graph
        return self._graphs[function]

    def module_key(self, module: str) -> str | None:
        return self._index.module_keys.get(module)

    def prebuilt(self) -> dict[str, Any]:
        resolve = self._world.places.resolve
        return {name: resolve(route) for name, route in self._index.prebuilt.items()}

    def exported(self) -> dict[str, Any]:
        """`prebuilt()` without the results of `baked` functions, which are slow to make."""
        resolve = self._world.places.resolve
        routes = self._index.prebuilt.items()
        return {name: resolve(route) for name, route in routes if not is_baked(route)}

    def class_of(self, instance: object) -> Type:
        try:
            return self._world.type_of(instance)
        except Refusal as refusal:
            raise TranslationError(str(refusal)) from None

    def name_of(self, function: object) -> str:
        return self._name(function, self.functions)

    def class_name(self, live_class: type) -> str:
        return self._name(live_class, self.classes)

    def host_function(self, name: str) -> FunctionType:
        function: FunctionType = self._world.live_function(name)
        return function

    def _name(self, definition: object, table: dict[str, Any]) -> str:
        try:
            if (name := self._world.places.name(definition)) in table:
                return name
        except Refusal:
            pass
        raise KeyError(f"{definition!r} is not part of {self.name}")


def load_library(
    name: str, roots: Callable[[], Iterable[object]], packages: Sequence[str], cache: Cache
) -> RestrictedUnit:
    """All that `roots()` reach. They must be determined by the source of `packages`."""
    sources = digest(
        *(part for package in packages for part in (package, _package_digest(package)))
    )
    key = digest("unit", front_end_digest(), name, sources)
    with scanning_only_once():
        if (stored := cache.get(key)) is not None:
            index = pickle.loads(stored)
            return RestrictedUnit(name, index, _declarations(index, roots))
        index, world = _link(name, roots, sources, cache)
        cache.put(key, pickle.dumps(index))
    return RestrictedUnit(name, index, world)


def load_program(path: Path, cache: Cache) -> RestrictedUnit:
    """All that the file's `main(argv: Array[str]) -> int` reaches."""
    path = path.resolve()
    with scanning_only_once(), imported(path) as module:
        main = getattr(module, "main", None)
        if not isinstance(main, FunctionType):
            raise TranslationError("there is no `main(argv: Array[str]) -> int`", str(path))
        files = [Path(str(local.__file__)) for local in modules_in(path.parent).values()]
        sources = digest(*sorted(map(source_digest, files)))
        index, world = _link(path.stem, lambda: [main], sources, cache)
    entry = index.functions[world.places.name(main)]
    if (entry.params, entry.result) != ((types.array_of(types.STR),), types.INT):
        message = "`main` must be declared as `main(argv: Array[str]) -> int`"
        raise TranslationError(message, main.__code__.co_filename, main.__code__.co_firstlineno)
    return RestrictedUnit(path.stem, index, world, entry.name)


def _declarations(index: Index, roots: Callable[[], Iterable[object]]) -> Declarations:
    return Declarations(Places(roots, index.routes), index.instances, index.specialized)


def _link(
    name: str, roots: Callable[[], Iterable[object]], sources: str, cache: Cache
) -> tuple[Index, Declarations]:
    index = Index()
    world = _declarations(index, roots)
    Linker(world, Records(name, world, cache), index, sources).link()
    return index, world


def _package_digest(package: str) -> str:
    spec = importlib.util.find_spec(package)
    if spec is None:
        raise TranslationError(f"there is no package {package}")
    locations = spec.submodule_search_locations or [str(spec.origin)]
    return digest(*(source_digest(Path(location)) for location in locations))


def modules_in(folder: Path) -> dict[str, ModuleType]:
    """The modules that were found by having `folder` on the import path."""
    return {
        name: module
        for name, module in list(sys.modules.items())
        if (file := getattr(module, "__file__", None))
        and file.startswith(
            (f"{folder / name.partition('.')[0]}.py", f"{folder / name.partition('.')[0]}/")
        )
    }


@contextmanager
def imported(path: Path) -> Iterator[ModuleType]:
    """Import a program, and afterwards forget its modules, whose names another may use."""
    if not path.is_file() or path.suffix != ".py":
        raise TranslationError("there is no such Python file", str(path))
    before, wrote_bytecode = dict(sys.modules), sys.dont_write_bytecode
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        try:
            spec.loader.exec_module(module)
        except SyntaxError as error:
            raise TranslationError(error.msg, error.filename or "", error.lineno or 0) from None
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            message = f"importing the program raised {type(error).__name__}: {error}"
            raise TranslationError(message, frame.filename, frame.lineno or 0) from None
        yield module
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        sys.path.remove(str(path.parent))
        for name in modules_in(path.parent):
            if name.partition(".")[0] not in before:
                del sys.modules[name]
        if path.stem in before:
            sys.modules[path.stem] = before[path.stem]
