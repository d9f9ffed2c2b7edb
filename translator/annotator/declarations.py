"""What the live program declares: its constants, signatures and classes.

Inference learns about anything outside one function's code through the methods listed in `QUERIES`.
Their arguments and answers are plain values, so a cached graph is valid while its answers stand.
"""

import inspect
import sys
import typing
from collections import ChainMap
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from translator.annotator.patterns import (
    ANYTHING,
    LIST,
    NEVER,
    TUPLE,
    AnnotationReader,
    Pattern,
    instance_name,
    is_translatable,
    lineage,
    variables_of,
)
from translator.annotator.places import Places, Refusal, Route
from translator.flow import types
from translator.flow.types import Type
from translator.restricted import context, lists
from translator.restricted.arrays import Array

QUERIES = frozenset(
    "describe pattern_at local_type signature function_type specialize".split()
    + "close parts ancestors member defaults".split()
)
Bindings = tuple[tuple[str, Type], ...]


class Parameter(NamedTuple):
    name: str
    pattern: Pattern
    default: Route | None


class Signature(NamedTuple):
    params: tuple[Parameter, ...]
    positional: int  # how many of them
    result: Pattern  # for an override, that of the method that it overrides
    promised: Pattern  # the result that this very function declares
    owner: Pattern | None  # the class of a method
    is_generic: bool


class Member(NamedTuple):
    kind: str  # "field", "method", "property" or "constant"
    owner: str = ""  # the class that declares it
    target: Any = None  # a field's type, a function's name or a constant's route
    promised: Type = ""  # the narrower type that a subclass declares for a field
    final: bool = False


def hints_of(definition: object) -> frozenset[str]:
    return frozenset(vars(definition).get("_hints_", ()))


def value_type(type_: Type) -> Type:
    return types.INT if type_ in (types.BYTE, types.INT32) else type_


class Declarations:
    def __init__(
        self,
        places: Places,
        instances: dict[str, tuple[str, tuple[Type, ...]]],
        specialized: dict[str, tuple[str, Bindings]],
    ) -> None:
        self.places = places
        self.instances = instances  # of generic classes
        self.specialized = specialized  # of generic functions
        self._annotations = AnnotationReader(places.name, self._close_if_possible)
        self._answers: dict[tuple[Any, ...], Any] = {}
        self._fields: dict[str, dict[str, Member | Refusal]] = {}
        places.name(lists.List)
        places.name(context.Error)

    def ask(self, query: tuple[Any, ...]) -> Any:
        """Answer (method, *arguments), once."""
        if query not in self._answers:
            assert query[0] in QUERIES
            self._answers[query] = getattr(self, query[0])(*query[1:])
        return self._answers[query]

    def live_class(self, name: str) -> Any:
        """None for a tuple, which has no source."""
        generic = self.instances[name][0] if name in self.instances else name
        return None if generic == TUPLE else self.places.named(generic)

    def live_function(self, name: str) -> Any:
        return self.places.named(self.specialized.get(name, (name,))[0])

    def describe(self, route: Route) -> tuple[str, Any]:
        """What kind of value is there, and all that a graph may rely on about it."""
        try:
            value = self.places.resolve(route)
        except (AttributeError, LookupError, ImportError, ValueError) as error:
            return ("missing", str(error))
        if value is None or isinstance(value, int | float | str):
            return ("constant", repr(value))
        if isinstance(value, tuple | frozenset):
            return ("tuple", len(value))
        if isinstance(value, ModuleType):
            return ("module", value.__name__)
        if isinstance(value, FunctionType):
            return ("function", self.places.name(value, route))
        if isinstance(value, type):
            return ("class", self.places.name(value, route))
        if inspect.isbuiltin(value):
            return ("builtin", f"{value.__module__ or 'builtins'}.{value.__qualname__}")
        if "baked" in getattr(value, "_hints_", ()):
            body = inspect.unwrap(value)
            return ("baked", self._annotation(body, "return"))
        if isinstance(value, Array) or is_translatable(type(value)):
            return ("object", self.type_of(value, route))
        return ("other", type(value).__name__)

    def type_of(self, value: Any, route: Route | None = None) -> Type:
        """The type of a prebuilt object or array."""
        if isinstance(value, Array):
            if not hasattr(value, "item_type"):
                raise Refusal("a prebuilt Array must come from `array_of` or `new_array`")
            return types.array_of(self.close(self._annotations.pattern(value.item_type, {}), ()))
        if not is_translatable(type(value)):
            raise Refusal(f"a {type(value).__name__} cannot be prebuilt; use an Array or a class")
        name = self.places.name(type(value), route and (*route, ("type", "")))
        if not getattr(value, "__parameters__", ()):
            return name
        return self.close(
            self._annotations.pattern(getattr(value, "__orig_class__", type(value)), {}), ()
        )

    def pattern_at(self, route: Route) -> Pattern:
        """The type that a class, an alias or a type variable stands for."""
        return self._annotations.pattern(self.places.resolve(route), {})

    def local_type(self, function: str, annotation: str) -> Pattern | None:
        try:
            return self._annotations.pattern(annotation, self.live_function(function).__globals__)
        except Refusal:
            return None

    def signature(self, name: str) -> Signature:
        function = self.places.named(name)
        code = function.__code__
        if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
            raise Refusal(f"{function.__qualname__} takes `*` or `**` arguments")
        owner = self.owner_of(function)
        owner_pattern = self._annotations.pattern(owner, {}) if owner else None
        first_default = code.co_argcount - len(function.__defaults__ or ())
        params = []
        for index, param in enumerate(
            code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        ):
            default: Route | None = None
            if first_default <= index < code.co_argcount:
                default = (
                    ("named", name),
                    ("attr", "__defaults__"),
                    ("item", index - first_default),
                )
            elif param in (function.__kwdefaults__ or ()):
                default = (("named", name), ("attr", "__kwdefaults__"), ("item", param))
            pattern = (
                owner_pattern if index == 0 and owner_pattern else self._annotation(function, param)
            )
            params.append(
                Parameter(param, ("var", param) if pattern == ANYTHING else pattern, default)
            )
        result = promised = self._annotation(function, "return")
        if owner is not None and function.__name__ != "__init__":
            result = self._inherited_result(function, owner, params) or promised
        is_generic = any(variables_of(param.pattern) for param in params)
        result = types.VOID if result == NEVER else result
        return Signature(
            tuple(params), code.co_argcount, result, promised, owner_pattern, is_generic
        )

    def function_type(self, name: str) -> Type:
        signature: Signature = self.ask(("signature", name))
        if signature.is_generic:
            raise Refusal(f"the generic function {name} is not a value")
        params = [param.pattern for param in signature.params]
        return self.close(("function", signature.result, *params), ())

    def is_overridden(self, class_name: str, name: str) -> bool:
        return _is_overridden(self.live_class(class_name), name)

    def owner_of(self, function: FunctionType) -> type | None:
        """The class in whose body a method, but not a static method, is defined."""
        holder: Any = sys.modules.get(function.__module__)
        for part in function.__qualname__.split(".")[:-1]:
            holder = getattr(holder, part, None)
        if isinstance(holder, type):
            member = vars(holder).get(function.__name__)
            if getattr(member, "fget", member) is function:
                return holder
        return None

    def specialize(self, function: str, bindings: Bindings) -> str:
        name = instance_name(function, tuple(type_ for _, type_ in bindings))
        self.specialized[name] = (function, bindings)
        return name

    def close(self, pattern: Pattern, bindings: Bindings) -> Type:
        """The machine type that `pattern` is when its variables have these values."""
        if isinstance(pattern, str):
            return pattern
        kind = pattern[0]
        if kind == "var":
            for variable, type_ in bindings:
                if variable == pattern[1]:
                    return type_
            raise Refusal(f"cannot tell what type `{pattern[1]}` stands for here")
        if kind == "type":
            raise Refusal("a class is not a value")
        parts = tuple(self.close(part, bindings) for part in pattern[1:])
        if kind == "array":
            return types.array_of(parts[0])
        parts = tuple(map(value_type, parts))
        if kind == "function":
            return types.function_of(parts[1:], parts[0])
        name = instance_name(parts[0], parts[1:])
        self.instances[name] = (parts[0], parts[1:])
        return name

    def parts(self, type_: Type) -> tuple[str, tuple[Type, ...]]:
        """The generic class that `type_` is an instance of, and its arguments."""
        return self.instances.get(type_, (type_, ()))

    def ancestors(self, name: str) -> tuple[str, ...]:
        class_ = self.live_class(name)
        bases = lineage(class_)[1:] if class_ else []
        if any(getattr(base, "__parameters__", ()) for base in bases):
            raise Refusal(f"class {class_.__qualname__} extends a generic class")
        return (name, *(self.places.name(base) for base in bases))

    def member(self, class_name: str, name: str) -> Member | None:
        ancestors = self.ask(("ancestors", class_name))
        fields = [found for owner in ancestors if (found := self.fields(owner).get(name))]
        if fields:
            nearest, original = fields[0], fields[-1]
            if isinstance(nearest, Refusal) or isinstance(original, Refusal):
                reason = nearest if isinstance(nearest, Refusal) else original
                raise Refusal(f"the field `{name}` cannot be translated: {reason}")
            return original._replace(promised=nearest.target)
        for owner in ancestors:
            class_ = self.live_class(owner)
            if class_ is None or name not in vars(class_):
                continue
            value = vars(class_)[name]
            route: Route = (("named", self.parts(owner)[0]), ("attr", name))
            if isinstance(value, FunctionType):
                return Member("method", owner, self.places.name(value, route))
            if isinstance(value, property):
                getter = self.places.name(value.fget, (*route, ("attr", "fget")))
                return Member("property", owner, getter)
            if inspect.ismemberdescriptor(value):
                return None
            if self.is_overridden(class_name, name):
                raise Refusal(f"a subclass overrides `{name}`, so it must be a field or a method")
            return Member("constant", owner, route)
        return None

    def defaults(self, class_name: str) -> tuple[str, ...]:
        """The fields for which a class body gives an initial value."""
        class_ = self.live_class(class_name)
        # Not `getattr`, which would also find what `type` has, such as `mro`.
        values = ChainMap(*(dict(vars(base)) for base in lineage(class_)))
        return tuple(
            name
            for owner in reversed(self.ask(("ancestors", class_name)))
            for name, field in self.fields(owner).items()
            if isinstance(field, Member)
            and values.get(name) is not None
            and not inspect.ismemberdescriptor(values[name])
        )

    def fields(self, name: str) -> dict[str, Member | Refusal]:
        """The fields in one class body. One that has no restricted type is refused only if used."""
        if name not in self._fields:
            self._fields[name] = self._read_fields(name)
        return self._fields[name]

    def _read_fields(self, name: str) -> dict[str, Member | Refusal]:
        class_, arguments = self.live_class(name), self.parts(name)[1]
        if class_ is None:
            return {
                f"item{index}": Member("field", name, item, final=True)
                for index, item in enumerate(arguments)
            }
        variables = [variable.__name__ for variable in getattr(class_, "__parameters__", ())]
        bindings = tuple(zip(variables, arguments, strict=False))
        namespace = vars(self.places.resolve((("module", class_.__module__),)))
        fields: dict[str, Member | Refusal] = {}
        for field, written in vars(class_).get("__annotations__", {}).items():
            try:
                annotation = self._annotations.evaluate(written, namespace)
                qualifier = typing.get_origin(annotation) or annotation
                final = qualifier is typing.Final
                has_value = field in vars(class_) and field not in vars(class_).get("__slots__", ())
                if qualifier is not typing.ClassVar and not (final and has_value):
                    type_ = self.close(self._annotations.pattern(annotation, namespace), bindings)
                    fields[field] = Member("field", name, value_type(type_), final=final)
            except Refusal as refusal:
                fields[field] = refusal
        return fields

    def _annotation(self, function: Any, name: str) -> Pattern:
        if name in function.__annotations__:
            return self._annotations.pattern(function.__annotations__[name], function.__globals__)
        if name == "return" and function.__name__ == "__init__":
            return types.VOID
        what = "the result" if name == "return" else f"the parameter `{name}`"
        raise Refusal(f"{what} of {function.__qualname__} is not annotated")

    def _inherited_result(
        self, function: FunctionType, owner: type, params: list[Parameter]
    ) -> Pattern | None:
        for base in lineage(owner)[1:]:
            if function.__name__ in vars(base):
                member = self.ask(("member", self.places.name(base), function.__name__))
                if member is None or member.kind not in ("method", "property"):
                    return None
                inherited: Signature = self.ask(("signature", member.target))
                if not self._can_override(params[1:], inherited.params[1:]):
                    raise Refusal(
                        f"{function.__qualname__} must have the parameter types and defaults of "
                        f"{base.__qualname__}.{function.__name__}, which it overrides"
                    )
                return inherited.result
        return None

    def _can_override(self, params: Sequence[Parameter], inherited: Sequence[Parameter]) -> bool:
        """A caller fills in the defaults, without knowing which override it reaches."""
        resolve = self.places.resolve
        return len(params) == len(inherited) and all(
            new.pattern == old.pattern
            and not (new.default and old.default and resolve(new.default) != resolve(old.default))
            for new, old in zip(params, inherited, strict=True)
        )

    def _close_if_possible(self, pattern: Pattern) -> Pattern:
        if isinstance(pattern, str) or pattern[0] == "type" or variables_of(pattern):
            return pattern
        return self.close(pattern, ())


def list_of(item: Pattern) -> Pattern:
    return ("instance", LIST, item)


def _is_overridden(class_: type, name: str) -> bool:
    subclasses: list[type] = class_.__subclasses__()
    return any(name in vars(sub) or _is_overridden(sub, name) for sub in subclasses)
