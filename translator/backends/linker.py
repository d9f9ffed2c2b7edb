"""Lower and encode a unit module by module, reusing what the cache has, and link the result."""

import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from translator.backends.interface import Backend, Extras
from translator.cache import Cache, digest, source_digest, toolchain_digest
from translator.flow.model import Const
from translator.flow.program import Unit
from translator.flow.types import Type, is_array, is_function, signature_of
from translator.optimizer.constants import Constant, ConstantFields, NamedObjects, constant_classes
from translator.optimizer.declarations import Declarations, Facts, role_of
from translator.optimizer.entry import entry_class
from translator.optimizer.function_values import FunctionValues, Places, function_type_class
from translator.optimizer.heap import Heap
from translator.optimizer.heap_image import reader_class, segment_classes
from translator.optimizer.stack_code import Instruction, Method, NativeClass

Lower = Callable[[str, Declarations, Callable[[Const], Instruction]], Method]
_TOOLCHAIN = ("backends", "optimizer", "restricted", "flow", "facade", "pipeline.py")


@dataclass
class _Module:
    classes: list[str] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)


@dataclass
class _Fragment:
    """One module, encoded."""

    encoded: Any
    constants: list[Constant]
    function_types: set[Type]
    facts: Facts


@dataclass
class Runtime:
    """A linked unit that programs are built on."""

    linked: Any
    function_types: set[Type]
    function_values: Places


@dataclass
class Linker:
    unit: Unit
    backend_name: str
    backend: Backend
    lower: Lower
    variant: str  # names the passes that `lower` runs
    cache: Cache | None
    progress: Callable[[str], None]

    def runtime(self) -> Runtime:
        heap = Heap(self.unit).with_exports()
        modules = self._modules()
        keys = [self._key(name, module) for name, module in modules.items()]
        # Module keys do not cover what prebuilt objects hold, and the objects themselves change as
        # they cache things. The packages whose import makes them stand in.
        data = (heap.outline(), _package_sources(modules))
        key = None if None in keys else digest("runtime", *data, *map(str, keys))
        runtime: Runtime | None = self._recall(key)
        if runtime is None:
            self.progress(f"building the runtime for {self.backend_name}")
            encoded, types, values = self._encode(heap, None)
            runtime = Runtime(self.backend.link_runtime(encoded), types, values)
            self._remember(key, runtime)
        return runtime

    def program(
        self, runtime: Runtime | None, output_name: str, extras: Extras
    ) -> dict[str, bytes]:
        encoded = self._encode(Heap(self.unit), runtime)[0]
        return self.backend.link_program(encoded, runtime and runtime.linked, output_name, extras)

    def _encode(self, heap: Heap, runtime: Runtime | None) -> tuple[list[Any], set[Type], Places]:
        named = NamedObjects(self.unit, heap)
        declarations = Declarations(self.unit)
        fragments = [
            self._fragment(name, module, declarations, named)
            for name, module in self._modules().items()
        ]
        declarations.facts = {}
        inherited = {} if runtime is None else runtime.function_values
        functions = FunctionValues(role_of(self.unit), declarations, inherited)
        constants = [constant for each in fragments for constant in each.constants]
        extra = constant_classes(constants, named, heap, functions)
        segments = [each for each in heap.segments if each.objects]
        # Apart, a runtime's segments load only the classes that they need. A program's are alike.
        is_one_group = runtime is not None and bool(heap.shared.objects)
        for group in [segments] if is_one_group else [[each] for each in segments]:
            extra += segment_classes(group, heap, functions)
        extra += functions.classes()
        if self.unit.entry is not None:
            extra.append(entry_class(self.unit, declarations))
        if runtime is None:
            extra.append(reader_class())
        types = _function_types(extra).union(*[each.function_types for each in fragments])
        missing = types if runtime is None else types - runtime.function_types
        extra += [function_type_class(each, declarations) for each in sorted(missing)]
        encoded = [*[each.encoded for each in fragments], self.backend.encode(extra)]
        return encoded, types, functions.places

    def _modules(self) -> dict[str, _Module]:
        modules: dict[str, _Module] = {}
        for name, class_def in sorted(self.unit.classes.items()):
            modules.setdefault(class_def.module, _Module()).classes.append(name)
        for name, function in sorted(self.unit.functions.items()):
            if function.owner is None:
                modules.setdefault(function.module, _Module()).functions.append(name)
        if self.unit.base is not None:
            # Nothing is cached, and the classes that hold static functions span modules.
            classes = [name for each in modules.values() for name in each.classes]
            functions = [name for each in modules.values() for name in each.functions]
            return {"": _Module(classes, functions)}
        return dict(sorted(modules.items()))

    @cached_property
    def _tools_digest(self) -> str:
        """Covers the source of a backend from another package too."""
        classes = type(self.backend).__mro__[:-1]
        plug_in = _package_sources(each.__module__ for each in classes)
        return digest(toolchain_digest(*_TOOLCHAIN), plug_in)

    def _key(self, name: str, module: _Module) -> str | None:
        content = None if self.unit.base is not None else self.unit.module_key(name)
        if content is None:
            return None
        setting = (self.backend_name, self.variant, role_of(self.unit), self.unit.context_class)
        members = (*module.classes, "", *module.functions)
        return digest(self._tools_digest, *setting, name, content, *members)

    def _fragment(
        self, name: str, module: _Module, declarations: Declarations, named: NamedObjects
    ) -> _Fragment:
        key = self._key(name, module)
        fragment: _Fragment | None = self._recall(key)
        if fragment and declarations.still_hold(fragment.facts):
            if named.still_hold(fragment.constants):
                return fragment
        declarations.facts = {}
        fields = ConstantFields(f"{role_of(self.unit)}.{name}".rstrip("."), self.unit, named)
        classes = list(self._lower_module(module, declarations, fields))
        encoded = self.backend.encode(classes)
        facts, declarations.facts = declarations.facts, {}
        fragment = _Fragment(encoded, fields.constants, _function_types(classes), facts)
        if all(constant.kind != "live" for constant in fields.constants):
            self._remember(key, fragment)
        return fragment

    def _lower_module(
        self, module: _Module, declarations: Declarations, fields: ConstantFields
    ) -> Iterator[NativeClass]:
        for name in module.classes:
            shape = declarations.shape(name)
            methods = [
                Method(declarations.function(function).target)
                if shape.kind == "interface"
                else self.lower(function, declarations, fields.load)
                for function in shape.methods
            ]
            yield NativeClass(name, *shape[:4], methods=methods)
        holders: dict[str, NativeClass] = {}
        for name in module.functions:
            method = self.lower(name, declarations, fields.load)
            holder = method.target.holder
            holders.setdefault(holder, NativeClass(holder)).methods.append(method)
        yield from holders.values()

    def _recall(self, key: str | None) -> Any:
        data = None if key is None or self.cache is None else self.cache.get(key)
        return None if data is None else pickle.loads(data)

    def _remember(self, key: str | None, value: object) -> None:
        if key is not None and self.cache is not None:
            self.cache.put(key, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))


def _package_sources(modules: Iterable[str]) -> str:
    """A digest of the packages, other than the toolchain, that these modules belong to."""
    locations: list[str] = []
    for name in sorted({module.partition(".")[0] for module in modules} - {"translator"}):
        if (package := sys.modules.get(name)) is not None:
            locations += getattr(package, "__path__", None) or [str(package.__file__)]
    return digest(*[source_digest(Path(location)) for location in locations])


def _function_types(classes: list[NativeClass]) -> set[Type]:
    """The function types that these classes may need a definition of."""
    types: set[Type] = set()
    for native in classes:
        types.update([type_ for _, type_ in (*native.fields, *native.statics)])
        if native.base is not None:
            types.add(native.base)
        for method in native.methods:
            types.update(method.slots, method.target.params, [method.target.result])
            types.update([each[1] for each in method.code if each[0] in _NAME_A_TYPE])
            types.update([each[1].holder for each in method.code if each[0] == "call"])
    found: set[Type] = set()
    work = list(types)
    for type_ in work:
        if is_array(type_):
            work.append(type_[1:])
        elif is_function(type_) and type_ not in found:
            found.add(type_)
            params, result = signature_of(type_)
            work += (*params, result)
    return found


_NAME_A_TYPE = frozenset({"new_array", "cast", "checked_cast"})
