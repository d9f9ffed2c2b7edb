"""The built-ins, and the functions of `translator.restricted`, that are not translated as calls."""

import inspect
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from translator.annotator import sequences
from translator.annotator.emitter import Emitter
from translator.annotator.invocation import Keywords, call_support, host
from translator.annotator.operators import any_of, fold, list_method, single_unit, truth
from translator.annotator.patterns import LIST
from translator.annotator.places import Refusal
from translator.annotator.values import (
    NONE,
    Abstract,
    Items,
    Special,
    Static,
    TypeValue,
    boolean,
    description,
    integer,
    is_known,
    is_none,
    zero,
)
from translator.flow import types
from translator.flow.model import Const, Value
from translator.flow.types import BOOL, FLOAT, INT, STR, VOID, Type
from translator.restricted import hints

_INTRINSICS: dict[str, Callable[..., Abstract]] = {}
_WORD_OPERATIONS = {
    "wrap_add": "int_add",
    "wrap_sub": "int_sub",
    "wrap_mul": "int_mul",
    "wrap_shl": "int_shl",
    "unsigned_shr": "int_ushr",
    "unsigned_lt": "uint_lt",
    "truncated_div": "int_div",
    "truncated_rem": "int_rem",
}


def is_intrinsic(name: str) -> bool:
    return name in _INTRINSICS or _hint(name) is not None


def call_intrinsic(
    emitter: Emitter, name: str, args: list[Abstract], keywords: Keywords
) -> Abstract:
    if (hint := _hint(name)) is not None:
        return _call_hint(emitter, hint, _bind(name, hint, args, keywords))
    return _INTRINSICS[name](*_bind(name, _INTRINSICS[name], [emitter, *args], keywords))


def _bind(
    name: str, function: Callable[..., Any], args: list[Any], keywords: Keywords
) -> list[Any]:
    code = getattr(function, "__code__", None)
    if not keywords and code is not None and len(args) == code.co_argcount:
        return args
    try:
        return list(inspect.signature(function).bind(*args, **keywords).args)
    except TypeError as error:
        raise Refusal(f"in this call of {name}: {error}") from None


def _intrinsic(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        for name in names:
            is_ours = name.partition(".")[0] in ("arrays", "context", "host", "lists", "words")
            prefix = "translator.restricted." if is_ours else "" if "." in name else "builtins."
            _INTRINSICS[prefix + name] = function
        return function

    return register


def _hint(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(hints, function) if module == hints.__name__ else None


def _call_hint(emitter: Emitter, hint: Any, args: list[Abstract]) -> Abstract:
    returns = hint.__annotations__["return"]
    values: list[Value] = []
    for arg in args:
        if isinstance(arg, TypeValue) or (isinstance(arg, Static) and arg.kind == "class"):
            values.append(Const(emitter.as_type(arg), STR))
        else:
            values.append(emitter.value(arg))
    result = VOID if returns is None else BOOL if returns is bool else values[-1].type
    return emitter.emit("hint", values, result, hint.__name__)


def _word_operation(operation: str, emitter: Emitter, a: Abstract, b: Abstract) -> Value:
    return emitter.primitive(operation, a, b)


for _function, _operation in _WORD_OPERATIONS.items():
    _intrinsic(f"words.{_function}")(partial(_word_operation, _operation))


@_intrinsic("arrays.new_array", "arrays.nullable_array")
def _new_array(emitter: Emitter, item_type: Abstract, length: Abstract) -> Value:
    array_type = types.array_of(emitter.as_type(item_type))
    return emitter.emit("new_array", [emitter.coerce(length, INT)], array_type)


@_intrinsic("arrays.new_bytes")
def _new_bytes(emitter: Emitter, length: Abstract) -> Any:
    return _new_array(emitter, TypeValue(types.BYTE), length)


@_intrinsic("arrays.new_int32s")
def _new_int32s(emitter: Emitter, length: Abstract) -> Any:
    return _new_array(emitter, TypeValue(types.INT32), length)


@_intrinsic("arrays.array_of")
def _array_of(emitter: Emitter, item_type: Abstract, items: Abstract) -> Value:
    item = emitter.as_type(item_type)
    if isinstance(items, Items):
        return emitter.new_array(item, items.items)
    list_type = emitter.close(("instance", LIST, item))
    array = list_method(emitter, "to_array", emitter.coerce(items, list_type))
    return emitter.coerce(array, types.array_of(item))


@_intrinsic("arrays.as_nullable")
def _as_nullable(emitter: Emitter, array: Abstract) -> Abstract:
    return array


@_intrinsic("arrays.copy_items")
def _copy_items(
    emitter: Emitter,
    source: Abstract,
    start: Abstract,
    target: Abstract,
    at: Abstract,
    count: Abstract,
) -> Value:
    array = emitter.type_of(source)
    if not types.is_array(array):
        raise Refusal(f"expected an array, not {description(source)}")
    args = map(emitter.coerce, (source, start, target, at, count), (array, INT, array, INT, INT))
    return emitter.emit("array_copy", list(args))


@_intrinsic("lists.zero_item")
def _zero_item(emitter: Emitter, items: Abstract) -> Value:
    return zero(types.item_of(emitter.type_of(items)))


@_intrinsic("context.current")
def _current(emitter: Emitter, context_class: Abstract) -> Value:
    return emitter.emit("context", [], emitter.as_type(context_class))


@_intrinsic("host.identity_hash")
def _identity_hash(emitter: Emitter, instance: Abstract) -> Value:
    value = emitter.value(instance)
    if not types.is_reference(value.type):
        raise Refusal(f"{description(value)} has no identity")
    return emitter.emit("host", [value], INT, "identity_hash")


@_intrinsic("typing.cast")
def _cast(emitter: Emitter, typ: Abstract, val: Abstract) -> Value:
    target, value = emitter.as_type(typ), emitter.value(val)
    if target != value.type and not is_none(value) and emitter.fits(target, value.type):
        return emitter.emit("checked_cast", [value], target)
    return emitter.coerce(value, target)


@_intrinsic("isinstance")
def is_instance(emitter: Emitter, instance: Abstract, classes: Abstract) -> Value:
    value = emitter.value(instance)
    tests: list[Value] = []
    for class_ in map(emitter.as_type, classes.items if isinstance(classes, Items) else [classes]):
        if not (types.is_class(value.type) and types.is_class(class_)):
            tests.append(boolean(value.type == class_ or (value.type, class_) == (BOOL, INT)))
        elif emitter.producer(value, "catch") and class_ == value.type:
            tests.append(boolean(True))
        elif emitter.fits(class_, value.type) or emitter.fits(value.type, class_):
            tests.append(emitter.emit("isinstance", [emitter.original(value)], BOOL, class_))
    return any_of(emitter, tests)


def proven_class(emitter: Emitter, condition: Abstract) -> tuple[Value, Type] | None:
    """The value that is known to be an instance of a class when `condition` is true."""
    if test := emitter.producer(condition, "isinstance"):
        return test.args[0], test.attr
    if either := emitter.producer(condition, "bool_or"):
        a, b = (proven_class(emitter, operand) for operand in either.args)
        if a and b and a[0] is b[0] and (common := emitter.join(a[1], b[1])):
            return a[0], common
    return None


_intrinsic("len")(sequences.length)
_intrinsic("bool")(truth)


@_intrinsic("int")
def _int(emitter: Emitter, value: Abstract) -> Value:
    if emitter.type_of(value) == FLOAT:
        return emitter.primitive("float_to_int", value)
    return emitter.coerce(value, INT)


@_intrinsic("float")
def _float(emitter: Emitter, value: Abstract) -> Abstract:
    return fold(float, value.value) if is_known(value) else emitter.coerce(value, FLOAT)


@_intrinsic("str")
def to_text(emitter: Emitter, value: Abstract) -> Value:
    type_ = emitter.type_of(value)
    if type_ == INT:
        return host(emitter, "str_from_int", value)
    if type_ == BOOL:
        return call_support(emitter, "strings.from_bool", value)
    if type_ != STR:
        raise Refusal(f"only strings, ints and bools convert to text, not {description(value)}")
    return emitter.value(value)


@_intrinsic("ord")
def _ord(emitter: Emitter, text: Abstract) -> Value:
    return single_unit(emitter, text) or host(emitter, "str_unit", text, integer(0))


@_intrinsic("chr")
def _chr(emitter: Emitter, unit: Abstract) -> Value:
    return host(emitter, "str_from_unit", unit)


@_intrinsic("abs")
def _abs(emitter: Emitter, value: Abstract) -> Abstract:
    if is_known(value):
        return fold(abs, value.value)
    is_float = emitter.type_of(value) == FLOAT
    return call_support(emitter, "host.float_abs" if is_float else "arithmetic.absolute", value)


def _extreme(
    support: str, builtin: Any, emitter: Emitter, a: Abstract, b: Abstract, *rest: Abstract
) -> Abstract:
    def choose(x: Abstract, y: Abstract) -> Abstract:
        if is_known(x) and is_known(y):
            return fold(builtin, x.value, y.value)
        if emitter.common_type([x, y]) not in (INT, FLOAT):
            raise Refusal(f"`{builtin.__name__}` takes numbers")
        return call_support(emitter, support, x, y)

    return reduce(choose, [a, b, *rest])


_intrinsic("min")(partial(_extreme, "arithmetic.minimum", min))
_intrinsic("max")(partial(_extreme, "arithmetic.maximum", max))


@_intrinsic("range")
def _range(
    emitter: Emitter, start: Abstract, stop: Abstract | None = None, step: Abstract | None = None
) -> Special:
    if stop is None:
        start, stop = integer(0), start
    step = step or integer(1)
    if not is_known(step) or step.type != INT or step.value == 0:
        raise Refusal("the step of a range must be a constant other than zero")
    return Special("range", (emitter.coerce(start, INT), emitter.coerce(stop, INT), step.value))


def _indexable(emitter: Emitter, sequence: Abstract) -> Value:
    return emitter.value(sequences.iterate(emitter, sequence))


@_intrinsic("enumerate")
def _enumerate(emitter: Emitter, iterable: Abstract, start: Abstract | None = None) -> Special:
    return Special("enumerate", (_indexable(emitter, iterable), start))


@_intrinsic("reversed")
def _reversed(emitter: Emitter, sequence: Abstract) -> Special:
    match sequence:
        case Special("range", (start, stop, 1)):
            first, end = (
                emitter.primitive("int_sub", bound, integer(1)) for bound in (stop, start)
            )
            return Special("range", (first, end, -1))
    return Special("reversed", (_indexable(emitter, sequence),))


@_intrinsic("zip")
def _zip(emitter: Emitter, first: Abstract, second: Abstract, strict: Abstract = NONE) -> Special:
    return Special("zip", (_indexable(emitter, first), _indexable(emitter, second)))


@_intrinsic("super")
def _super(emitter: Emitter) -> Special:
    if emitter.receiver is None:
        raise Refusal("`super()` is outside a method")
    return Special("super", emitter.receiver)


@_intrinsic("AssertionError", "NotImplementedError")
def _abort(emitter: Emitter, *message: Abstract) -> Special:
    return Special("abort")
