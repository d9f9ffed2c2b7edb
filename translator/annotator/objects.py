"""Attributes, calls and construction."""

from translator.annotator.declarations import Member
from translator.annotator.emitter import Emitter
from translator.annotator.intrinsics import call_intrinsic, is_intrinsic
from translator.annotator.invocation import Keywords, call_function, call_support
from translator.annotator.operators import list_method
from translator.annotator.patterns import ERROR, variables_of
from translator.annotator.places import Refusal, Route
from translator.annotator.values import (
    NONE,
    Abstract,
    Bound,
    Special,
    Static,
    TypeValue,
    description,
    is_known,
    type_text,
)
from translator.flow import types
from translator.flow.model import Const, Value, Var
from translator.flow.serialize import External
from translator.flow.types import STR, Type

_STRING_METHODS = ("startswith", "endswith", "find", "rfind", "join")
_LIST_METHODS = ("append", "insert", "extend", "pop", "clear", "reverse", "copy")


def get_attribute(emitter: Emitter, target: Abstract, name: str) -> Abstract:
    if isinstance(target, Static):
        return emitter.load((*target.route, ("attr", name)))
    if isinstance(target, Special) and target.kind == "super":
        return _inherited(emitter, target.parts[0], target.parts[1], name)
    value = emitter.value(target)
    if value.type == STR and name in _STRING_METHODS:
        return Bound(value, name)
    if name in _LIST_METHODS and emitter.list_item(value.type):
        return Bound(value, name)
    if types.is_array(value.type) and name == "item_type":
        return TypeValue(value.type[1:])
    value, member = _find(emitter, value, name)
    if member.kind == "field":
        return emitter.get_field(value, name)
    return _bind_member(emitter, Bound(value, name, member))


def set_attribute(emitter: Emitter, content: Abstract, target: Abstract, name: str) -> None:
    if isinstance(target, Static):
        raise Refusal(f"cannot change {description(target)}; state belongs in the Context")
    instance, member = _find(emitter, emitter.value(target), name)
    if member.kind != "field":
        raise Refusal(f"`{name}` is a {member.kind} of {member.owner}, not a field")
    args = [emitter.coerce(instance, member.owner), emitter.coerce(content, member.target)]
    emitter.emit("setfield", args, attr=(member.owner, name))
    # As mypy does, take the field to hold what was just put there.
    key = (emitter.identity(instance), name)
    emitter.narrowings = {k: v for k, v in emitter.narrowings.items() if k != key}
    if types.is_class(args[1].type) and isinstance(content, Var) and content.type != member.target:
        emitter.narrowings[key] = content


def _find(emitter: Emitter, value: Value, name: str) -> tuple[Value, Member]:
    if types.is_class(value.type):
        if member := emitter.ask("member", value.type, name):
            return value, member
        if value in emitter.expected:
            return _find(emitter, emitter.coerce(value, emitter.expected[value]), name)
    raise Refusal(
        f"{type_text(value.type)} has no declared attribute `{name}`", *emitter.origin(value)
    )


def _inherited(emitter: Emitter, receiver: Value, owner: Type, name: str) -> Abstract:
    bases = emitter.ask("ancestors", owner)[1:]
    member = emitter.ask("member", bases[0], name) if bases else None
    if member is None and name == "__init__":
        return Special("noop")
    if member is None or member.kind == "field":
        raise Refusal(f"no base of {owner} has a method `{name}`")
    return _bind_member(emitter, Bound(receiver, name, member, exact=True))


def _bind_member(emitter: Emitter, bound: Bound) -> Abstract:
    assert bound.member is not None
    if bound.member.kind == "constant":
        return emitter.load(bound.member.target)
    return call(emitter, bound, [], {}) if bound.member.kind == "property" else bound


def call(emitter: Emitter, callee: Abstract, args: list[Abstract], keywords: Keywords) -> Abstract:
    if isinstance(callee, Bound):
        return _call_method(emitter, callee, args, keywords)
    if isinstance(callee, TypeValue):
        return _construct(emitter, callee.type, args, keywords)
    if isinstance(callee, Special) and callee.kind == "noop":
        return NONE
    if not isinstance(callee, Static):
        return _call_indirect(emitter, emitter.value(callee), args, keywords)
    if callee.kind == "baked":
        return Const(External((*callee.route, ("call", ""))), emitter.close(callee.name))
    if is_intrinsic(callee.name):
        return call_intrinsic(emitter, callee.name, args, keywords)
    if callee.kind == "function":
        return call_function(emitter, callee.name, args, keywords)
    if callee.kind == "builtin" or callee.name.startswith("builtins."):
        raise Refusal(f"`{callee.name.removeprefix('builtins.')}` is not restricted Python")
    if callee.name == "NewType" and len(args) == 1:
        return emitter.coerce(args[0], emitter.as_type(callee))
    pattern = emitter.ask("pattern_at", callee.route)
    if not set(variables_of(pattern)) <= {variable for variable, _ in emitter.bindings}:
        raise Refusal(f"give the type arguments of {callee.name}, as in `Stack[int]()`")
    return _construct(emitter, emitter.as_type(callee), args, keywords)


def _call_method(emitter: Emitter, bound: Bound, args: list[Abstract], keywords: Keywords) -> Value:
    receiver, name = bound.receiver, bound.name
    if bound.member is not None:
        method = None if bound.exact or name == "__init__" else (receiver.type, name)
        return call_function(emitter, bound.member.target, [receiver, *args], keywords, method)
    if keywords:
        raise Refusal(f"`{name}` takes no keyword arguments")
    if receiver.type == STR:
        return call_support(emitter, f"strings.{name}", receiver, *args)
    return list_method(emitter, name, receiver, *args)


def _call_indirect(
    emitter: Emitter, function: Value, args: list[Abstract], keywords: Keywords
) -> Value:
    if not types.is_function(function.type):
        raise Refusal(f"{description(function)} cannot be called")
    params, result_type = types.signature_of(function.type)
    if keywords or len(args) != len(params):
        raise Refusal(f"this Callable takes {len(params)} positional arguments")
    values = list(map(emitter.coerce, args, params))
    result = emitter.emit("call_indirect", [function, *values], result_type)
    emitter.may_fail()
    return result


def _construct(emitter: Emitter, class_: Type, args: list[Abstract], keywords: Keywords) -> Value:
    if not types.is_class(class_):
        raise Refusal(f"{type_text(class_)} cannot be constructed by a call")
    instance = emitter.emit("new", [], class_)
    for name in emitter.ask("defaults", class_):
        route: Route = (("named", emitter.ask("parts", class_)[0]), ("attr", name))
        default = emitter.load(route)
        if not (is_known(default) and repr(default.value) in ("0", "0.0", "False")):
            set_attribute(emitter, default, instance, name)
    if initializer := emitter.ask("member", class_, "__init__"):
        call_function(emitter, initializer.target, [instance, *args], keywords)
    elif keywords or (args and not emitter.fits(class_, ERROR)):
        raise Refusal(f"{class_} has no `__init__`, so it takes no arguments")
    return instance
