"""Finding all that the roots reach, and settling what depends on the whole unit: which methods are
dispatched, which classes are final and which functions can raise."""

import inspect
from collections import deque
from collections.abc import Callable
from types import FunctionType
from typing import Any

from translator.annotator.declarations import Declarations, Member, Signature, hints_of, value_type
from translator.annotator.index import Index
from translator.annotator.patterns import ERROR, NEVER, TUPLE, is_class_parameter
from translator.annotator.places import Refusal, Route, is_baked, route_text
from translator.annotator.records import Method, Record, Records
from translator.annotator.values import type_text
from translator.cache import digest
from translator.errors import TranslationError, TranslationErrors
from translator.flow import types
from translator.flow.program import ClassDef, Field, Function
from translator.flow.types import Type
from translator.flow.verifier import function_fits
from translator.restricted.context import Context

_SCALARS: dict[Type, Any] = {
    types.INT: int,
    types.BYTE: int,
    types.INT32: int,
    types.BOOL: bool,
    types.FLOAT: float,
    types.STR: str,
}


class Linker:
    def __init__(self, world: Declarations, records: Records, index: Index, sources: str) -> None:
        self.world = world
        self.places = world.places
        self.store = records
        self.index = index
        self.sources = sources  # a digest of all the program's source
        self.records: dict[str, Record] = {}
        self.pending: deque[tuple[Callable[..., None], Any, tuple[Any, ...]]] = deque()
        self.seen: set[object] = set()
        self.subclasses: dict[str, list[str]] = {}
        self.used_methods: dict[str, list[str]] = {}  # by the class that first defines them
        self.families: dict[Method, dict[str, str]] = {}  # class -> function
        self.objects: dict[int, str] = {}
        self.errors: dict[str, TranslationError] = {}

    def link(self) -> None:
        self.need_type(ERROR)
        self.need_type(self.places.name(Context))
        for position, root in enumerate(self.places.roots):
            self.pending.append((self.add_root, root, (root, (("root", position),))))
        while self.pending:
            self.attempt(*self.pending.popleft())
        self.store.save()
        if errors := [*self.errors.values(), *self.store.errors]:
            errors.sort(key=lambda error: (error.file, error.line))
            raise errors[0] if len(errors) == 1 else TranslationErrors(errors)
        index = self.index
        index.classes = dict(sorted(index.classes.items()))
        index.functions = dict(sorted(index.functions.items()))
        self.settle_context()
        self.settle_dispatch()
        self.settle_raising()
        self.name_prebuilt()
        self.make_module_keys()

    def attempt(self, step: Callable[..., None], culprit: Any, args: tuple[Any, ...]) -> None:
        try:
            step(*args)
        except Refusal as refusal:
            self.errors.setdefault(
                str(refusal), TranslationError(str(refusal), *_location(culprit))
            )
        except TranslationError as error:
            self.errors.setdefault(str(error), error)

    def is_new(self, key: object) -> bool:
        if key in self.seen:
            return False
        self.seen.add(key)
        return True

    # Reachability.
    def add_root(self, root: Any, route: Route) -> None:
        if isinstance(root, FunctionType):
            self.need_function(self.places.name(root, route))
        elif isinstance(root, type):
            name = self.places.name(root, route)
            self.need_type(name)
            for attribute, value in vars(root).items():
                function = value.__func__ if isinstance(value, staticmethod) else value
                is_special = attribute.startswith("__") and attribute != "__init__"
                if isinstance(function, FunctionType) and not is_special:
                    method = self.places.name(function, (*route, ("attr", attribute)))
                    if not self.world.ask(("signature", method)).is_generic:
                        self.need_function(method)
        else:
            self.need_object(root, route)

    def need_function(self, name: str) -> None:
        if self.is_new(("function", name)):
            self.pending.append((self.add_function, self.world.live_function(name), (name,)))

    def need_type(self, type_: Type) -> None:
        if not self.is_new(type_):
            return
        if types.is_array(type_):
            self.need_type(type_[1:])
        elif types.is_function(type_):
            params, result = types.signature_of(type_)
            for part in (*params, result):
                self.need_type(part)
        elif types.is_class(type_):
            self.attempt(self.add_class, self.world.live_class(type_), (type_,))

    def need_object(self, value: object, route: Route) -> None:
        if self.is_new(id(value)):
            self.pending.append((self.add_object, type(value), (value, route)))

    def need_method(self, class_name: str, name: str) -> None:
        """All definitions of a method are translated, in the classes that are reached."""
        if self.is_new((class_name, name, "method")):
            self.need_type(class_name)
            root = self.family_of(class_name, name)[0]
            if (root, name) not in self.families:
                self.families[root, name] = {}
                self.used_methods.setdefault(root, []).append(name)
                for subclass in list(self.subclasses.get(root, ())):
                    self.add_definition(root, subclass, name)

    def family_of(self, class_name: str, name: str) -> Method:
        ancestors = reversed(self.world.ask(("ancestors", class_name)))
        return next(a for a in ancestors if name in vars(self.world.live_class(a))), name

    def add_definition(self, root: str, class_name: str, name: str) -> None:
        if name in vars(self.world.live_class(class_name)):
            member = self.world.ask(("member", class_name, name))
            if member is None or member.kind not in ("method", "property"):
                raise Refusal(f"{class_name}.{name} overrides a method, and is not one")
            self.families[root, name][class_name] = member.target
            self.need_function(member.target)

    def add_function(self, name: str) -> None:
        world, live = self.world, self.world.live_function(name)
        generic, bindings = world.specialized.get(name, (name, ()))
        signature: Signature = world.ask(("signature", generic))
        patterns = [p.pattern for p in signature.params if not is_class_parameter(p.pattern)]
        *params, result = (
            value_type(world.close(p, bindings)) for p in [*patterns, signature.result]
        )
        hints = hints_of(live)
        if signature.promised == NEVER and result == types.VOID:
            hints |= {"noreturn"}
        self.index.functions[name] = Function(
            name, live.__module__, tuple(params), result, None, hints
        )
        for type_ in (*params, result):
            self.need_type(type_)
        if isinstance(signature.owner, str) and live.__name__ != "__init__":
            if not signature.is_generic:
                self.need_method(signature.owner, live.__name__)
            elif world.is_overridden(signature.owner, live.__name__):
                raise Refusal(f"the generic method {generic} cannot be overridden")
        record = self.records[name] = self.store.get(name)
        self.index.graphs[name] = record.graph
        for type_ in record.types:
            self.need_type(type_)
        for callee in record.functions:
            self.need_function(callee)
        for method in record.methods:
            self.need_method(*method)
        for route, type_ in record.constants:
            # Baked text and numbers lead nowhere, and are slow to make.
            if not (is_baked(route) and type_.lstrip("[") in _SCALARS):
                self.add_content(self.places.resolve(route), type_, route)

    def add_class(self, name: str) -> None:
        world, live = self.world, self.world.live_class(name)
        ancestors = world.ask(("ancestors", name))
        base = ancestors[1] if len(ancestors) > 1 else None
        module = live.__module__ if live else TUPLE.rpartition(".")[0]
        hints = hints_of(live) if live else frozenset()
        class_def = self.index.classes[name] = ClassDef(name, module, base, hints=hints)
        for field_name, member in world.fields(name).items():
            is_inherited = any(field_name in world.fields(ancestor) for ancestor in ancestors[1:])
            if isinstance(member, Member) and not is_inherited:
                class_def.fields[field_name] = Field(member.target, member.final)
        for ancestor in ancestors:
            self.subclasses.setdefault(ancestor, []).append(name)
            self.need_type(ancestor)
            for method in self.used_methods.get(ancestor, ()):
                self.add_definition(ancestor, name, method)
        for field in class_def.fields.values():
            self.need_type(field.type)
        for attribute, value in vars(live).items() if live else ():
            if isinstance(value, FunctionType) and "extensible" in hints_of(value):
                self.need_method(name, attribute)
        if live and issubclass(live, Context) and "__init__" in vars(live):
            self.need_function(world.ask(("member", name, "__init__")).target)

    def add_object(self, value: Any, route: Route) -> None:
        type_ = self.world.type_of(value, route)
        self.need_type(type_)
        if types.is_array(type_):
            scalar = _SCALARS.get(type_[1:])
            if scalar is None or not set(map(type, value)) <= {scalar}:
                for position, item in enumerate(value):
                    self.add_content(item, type_[1:], (*route, ("item", position)))
            return
        for ancestor in self.world.ask(("ancestors", type_)):
            for name, field in self.index.classes[ancestor].fields.items():
                self.add_content(getattr(value, name, None), field.type, (*route, ("attr", name)))

    def add_content(self, value: Any, expected: Type, route: Route) -> None:
        """Follow what a prebuilt object holds, and check it against the declared type."""
        if value is None or (expected in _SCALARS and isinstance(value, _SCALARS[expected])):
            return
        try:
            if isinstance(value, FunctionType):
                name = self.places.name(value, route)
                self.need_function(name)
                actual = self.world.ask(("function_type", name))
                fits = function_fits(actual, expected, self.fits)
            else:
                is_scalar = isinstance(value, int | float | str)
                actual = type(value).__name__ if is_scalar else self.world.type_of(value, route)
                fits = (actual, expected) == (types.INT, types.FLOAT) or (
                    not is_scalar and self.fits(actual, expected)
                )
                if not is_scalar:
                    self.need_object(value, route)
        except Refusal as refusal:
            raise Refusal(f"{route_text(route)}: {refusal}") from None
        if not fits:
            message = f"holds {type_text(actual)}, not {type_text(expected)}"
            raise Refusal(f"the prebuilt {route_text(route)} {message}")

    def fits(self, type_: Type, target: Type) -> bool:
        return type_ == target or (
            types.is_class(type_) and target in self.world.ask(("ancestors", type_))
        )

    # What depends on the whole unit.
    def settle_context(self) -> None:
        contexts = self.subclasses[self.places.name(Context)]
        if len(contexts) > 2:
            message = f"a program may have one Context subclass, not {' and '.join(contexts[1:])}"
            raise TranslationError(message, *_location(self.world.live_class(contexts[-1])))
        self.index.context_class = contexts[-1]
        class_ = self.world.live_class(contexts[-1])
        for name in self.world.ask(("defaults", contexts[-1])):
            # The entry point makes the context, and knows only its `__init__`.
            if repr(getattr(class_, name)) not in ("0", "0.0", "False"):
                message = f"give `{name}` its first value in `__init__`, since this is the Context"
                raise TranslationError(message, *_location(class_))

    def is_open(self, function: str) -> bool:
        return "extensible" in self.index.functions[function].hints

    def settle_dispatch(self) -> None:
        index = self.index
        for name, class_def in index.classes.items():
            class_def.final = (
                len(self.subclasses[name]) == 1 and "extensible" not in class_def.hints
            )
        for (_, method), definitions in sorted(self.families.items()):
            if len(definitions) > 1 or any(map(self.is_open, definitions.values())):
                for class_name, function in definitions.items():
                    live = self.world.live_function(function)
                    if live.__name__ != method or index.functions[function].params[0] != class_name:
                        message = f"{class_name}.{method} is dispatched, so it needs its own `def`"
                        raise TranslationError(
                            message, *_location(self.world.live_class(class_name))
                        )
                    index.classes[class_name].methods[method] = function
                    index.functions[function].owner = class_name
        for class_name, method in sorted({m for r in self.records.values() for m in r.methods}):
            definitions = self.families[self.family_of(class_name, method)]
            subclasses = [self.index.classes[name] for name in self.subclasses[class_name]]
            is_overridden = any(c.name in definitions for c in subclasses if c.name != class_name)
            can_be = any(map(self.is_open, definitions.values())) and any(
                "extensible" in subclass.hints for subclass in subclasses
            )
            if not is_overridden and not can_be:
                index.direct[class_name, method] = self.target_of((class_name, method))

    def target_of(self, callee: str | Method) -> str:
        return (
            callee if isinstance(callee, str) else str(self.world.ask(("member", *callee)).target)
        )

    def settle_raising(self) -> None:
        dependents: dict[str, list[str]] = {}
        for name, record in self.records.items():
            for callee in record.unguarded:
                dependents.setdefault(self.target_of(callee), []).append(name)
        for definitions in self.families.values():
            ring = list(definitions.values())
            for position, name in enumerate(ring):
                dependents.setdefault(name, []).append(ring[position - 1])
        pending = [name for name, r in self.records.items() if r.raises or self.is_open(name)]
        raising = set(pending)
        while pending:
            for name in dependents.get(pending.pop(), ()):
                if name not in raising:
                    raising.add(name)
                    pending.append(name)
        for name, function in self.index.functions.items():
            function.can_raise = name in raising

    def name_prebuilt(self) -> None:
        """An object takes its name from the first route to it; roots come last, as they shift."""
        routes = [
            route
            for name in self.index.functions
            for route, type_ in self.records[name].constants
            if type_ not in _SCALARS
        ]
        for position, root in enumerate(self.places.roots):
            if not isinstance(root, FunctionType | type):
                routes.append((("root", position),))
        for route in routes:
            name = route_text(route)
            if self.objects.setdefault(self.identity(route), name) == name:
                self.index.prebuilt[name] = route

    def identity(self, route: Route) -> int:
        return id(self.places.resolve(route[:-1] if is_baked(route) else route))

    def make_module_keys(self) -> None:
        index = self.index
        parts: dict[str, list[str | bytes]] = {}
        for c in index.classes.values():
            fields = [(name, field.type, field.final) for name, field in c.fields.items()]
            summary = (c.name, c.base, fields, c.methods, c.final, sorted(c.hints))
            parts.setdefault(c.module, []).append(repr(summary))
        for name, f in index.functions.items():
            record = self.records[name]
            direct = [index.direct.get(method) for method in record.methods]
            # A baked string is part of the graph, and might depend on any source.
            constants = [
                self.sources if type_ in _SCALARS else self.objects[self.identity(route)]
                for route, type_ in record.constants
            ]
            header = (f.params, f.owner, sorted(f.hints), f.can_raise, direct, constants)
            parts.setdefault(f.module, []).extend([repr(header), record.graph])
        index.module_keys = {module: digest(*parts[module]) for module in sorted(parts)}


def _location(definition: Any) -> tuple[str, int]:
    if isinstance(definition, FunctionType):
        return definition.__code__.co_filename, definition.__code__.co_firstlineno
    try:
        return inspect.getfile(definition), inspect.getsourcelines(definition)[1]
    except (OSError, TypeError):
        return "", 0
