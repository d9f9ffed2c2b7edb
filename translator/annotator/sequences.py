"""Indexes, slices and `for` loops over strings, arrays, lists and tuples."""

import operator

from translator.annotator.emitter import Emitter
from translator.annotator.invocation import host
from translator.annotator.operators import binary, compare, fold, list_method
from translator.annotator.patterns import LIST, TUPLE
from translator.annotator.places import Refusal
from translator.annotator.values import (
    Abstract,
    Items,
    Special,
    Static,
    TypeValue,
    description,
    integer,
    is_known,
    is_none,
)
from translator.flow import types
from translator.flow.model import Value
from translator.flow.types import INT, STR

_GENERIC_BUILTINS = {"builtins.list": LIST, "builtins.tuple": TUPLE}


def length(emitter: Emitter, sequence: Abstract) -> Value:
    if isinstance(sequence, Items):
        return integer(len(sequence.items))
    value = emitter.value(sequence)
    if value.type == STR:
        return host(emitter, "str_len", value)
    if types.is_array(value.type):
        return emitter.emit("array_len", [value], INT)
    if emitter.list_item(value.type):
        return emitter.get_field(value, "length")
    raise Refusal(f"{description(value)} is not a string, an array or a list")


def get_item(emitter: Emitter, sequence: Abstract, index: Abstract) -> Abstract:
    if isinstance(sequence, Static):
        return _subscript_global(emitter, sequence, index)
    if isinstance(index, Special) and index.kind == "slice":
        return _get_slice(emitter, emitter.value(sequence), index)
    if is_known(sequence) and is_known(index):
        return fold(operator.getitem, sequence.value, index.value)
    if _is_tuple(emitter, sequence):
        items = emitter.unpack(sequence)
        if not is_known(index) or index.value not in range(-len(items), len(items)):
            raise Refusal("a tuple's index must be a constant in range; use an Array for a table")
        return items[int(index.value)]
    value = emitter.value(sequence)
    if value.type == STR:
        unit = host(emitter, "str_unit", value, _position(emitter, value, index))
        return host(emitter, "str_from_unit", unit)
    array = _storage(emitter, value)
    position = _position(emitter, value, index)
    return emitter.emit("array_get", [array, position], types.item_of(array.type))


def set_item(emitter: Emitter, item: Abstract, sequence: Abstract, index: Abstract) -> None:
    value = emitter.value(sequence)
    if emitter.sites_of(value):
        emitter.widen_items(value, emitter.type_of(item))
    array = _storage(emitter, value)
    position = _position(emitter, value, index)
    emitter.emit("array_set", [array, position, emitter.coerce(item, types.item_of(array.type))])


def delete_item(emitter: Emitter, sequence: Abstract, index: Abstract) -> None:
    value = emitter.value(sequence)
    if not emitter.list_item(value.type):
        raise Refusal(f"cannot delete from {description(value)}")
    if isinstance(index, Special) and index.kind == "slice":
        list_method(emitter, "delete_slice", value, *_bounds(emitter, value, index))
    else:
        list_method(emitter, "pop", value, index)


def _is_tuple(emitter: Emitter, value: Abstract) -> bool:
    if isinstance(value, Items):
        return value.site is None
    return emitter.arguments_of(emitter.type_of(value), TUPLE) is not None


def _subscript_global(emitter: Emitter, target: Static, index: Abstract) -> Abstract:
    if target.kind == "other" and is_known(index):
        return emitter.load((*target.route, ("item", index.value)))
    if target.kind != "class":
        raise Refusal(f"cannot index {description(target)}; use an Array for a table")
    arguments = [emitter.as_type(a) for a in (index.items if isinstance(index, Items) else [index])]
    if target.name == "translator.restricted.arrays.Array":
        return TypeValue(types.array_of(arguments[0]))
    generic = _GENERIC_BUILTINS.get(target.name, target.name)
    return TypeValue(emitter.close(("instance", generic, *arguments)))


def _storage(emitter: Emitter, sequence: Value) -> Value:
    if types.is_array(sequence.type):
        return sequence
    if emitter.list_item(sequence.type):
        return emitter.get_field(sequence, "items")
    raise Refusal(f"{description(sequence)} is not an array or a list")


def _position(emitter: Emitter, sequence: Value, index: Abstract) -> Value:
    position = emitter.coerce(index, INT)
    if is_known(position) and position.value < 0:
        return emitter.primitive("int_add", length(emitter, sequence), position)
    return position


def _bounds(emitter: Emitter, sequence: Value, slice_: Special) -> tuple[Value, Value]:
    if len(slice_.parts) > 2:
        raise Refusal("a slice may not have a step")
    start, stop = slice_.parts
    return (
        integer(0) if is_none(start) else _position(emitter, sequence, start),
        length(emitter, sequence) if is_none(stop) else _position(emitter, sequence, stop),
    )


def _get_slice(emitter: Emitter, sequence: Value, slice_: Special) -> Value:
    if sequence.type == STR:
        return host(emitter, "str_slice", sequence, *_bounds(emitter, sequence, slice_))
    if emitter.list_item(sequence.type):
        return list_method(emitter, "slice", sequence, *_bounds(emitter, sequence, slice_))
    raise Refusal(f"{description(sequence)} cannot be sliced")


# A loop's cursor is the number itself for a range, and an index for anything else.
def iterate(emitter: Emitter, iterable: Abstract) -> Abstract:
    if isinstance(iterable, Special):
        return iterable
    if isinstance(iterable, Items):
        return emitter.new_array(emitter.common_type(iterable.items), iterable.items)
    return emitter.value(iterable)


def first_cursor(emitter: Emitter, iterable: Abstract) -> Abstract:
    match iterable:
        case Special("range", (start, _, _)):
            return emitter.coerce(start, INT)
        case Special("reversed", (sequence,)):
            return binary(emitter, "-", length(emitter, sequence), integer(1))
    return integer(0)


def has_more(emitter: Emitter, iterable: Abstract, cursor: Abstract) -> Value:
    match iterable:
        case Special("range", (_, stop, step)):
            return compare(emitter, "lt" if step > 0 else "gt", cursor, stop)
        case Special("reversed", _):
            return compare(emitter, "ge", cursor, integer(0))
        case Special("enumerate", (sequence, _)):
            return has_more(emitter, sequence, cursor)
        case Special("zip", (first, second)):
            tests = has_more(emitter, first, cursor), has_more(emitter, second, cursor)
            return emitter.primitive("bool_and", *tests)
    return compare(emitter, "lt", cursor, length(emitter, iterable))


def item_at(emitter: Emitter, iterable: Abstract, cursor: Abstract) -> Abstract:
    match iterable:
        case Special("range", _):
            return cursor
        case Special("reversed", (sequence,)):
            return get_item(emitter, sequence, cursor)
        case Special("enumerate", (sequence, start)):
            count = cursor if start is None else binary(emitter, "+", cursor, start)
            return Items((count, get_item(emitter, sequence, cursor)))
        case Special("zip", sequences):
            return Items(tuple(get_item(emitter, sequence, cursor) for sequence in sequences))
    return get_item(emitter, iterable, cursor)


def next_cursor(emitter: Emitter, iterable: Abstract, cursor: Abstract) -> Abstract:
    step = 1
    match iterable:
        case Special("range", parts):
            step = parts[2]
        case Special("reversed", _):
            step = -1
    return binary(emitter, "+", cursor, integer(step))
