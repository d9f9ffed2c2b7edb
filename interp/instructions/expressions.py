"""Instructions for operators, subscripts, attributes and f-strings."""

from __future__ import annotations

from interp.instructions.encoding import instruction
from interp.objects import attributes, space, text_repr
from interp.objects.base import W_Root
from interp.objects.formatting import concatenated, formatted
from interp.objects.ints import new_bool
from interp.objects.strings import W_Str, new_str
from translator.restricted.arrays import Array

# What `!s`, `!r` and `!a` ask of a formatted value.
AS_IT_IS, AS_STR, AS_REPR, AS_ASCII = range(4)


@instruction()
def binary(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    return space.binary(op, w_a, w_b)


@instruction()
def inplace(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    return space.inplace(op, w_a, w_b)


@instruction()
def unary(op: int, w_value: W_Root) -> W_Root:
    return w_value.unary(op)


@instruction()
def not_(w_value: W_Root) -> W_Root:
    return new_bool(not space.truth(w_value))


@instruction()
def compare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    return space.compare(op, w_a, w_b)


@instruction()
def is_(negated: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    return new_bool(space.is_same(w_a, w_b) ^ (negated != 0))


@instruction()
def contains(negated: int, w_item: W_Root, w_container: W_Root) -> W_Root:
    return new_bool(w_container.contains(w_item) ^ (negated != 0))


@instruction()
def get_item(w_container: W_Root, w_key: W_Root) -> W_Root:
    return w_container.getitem(w_key)


@instruction()
def set_item(w_value: W_Root, w_container: W_Root, w_key: W_Root) -> None:
    w_container.setitem(w_key, w_value)


@instruction()
def delete_item(w_container: W_Root, w_key: W_Root) -> None:
    w_container.delitem(w_key)


@instruction()
def get_attribute(w_object: W_Root, name: W_Str) -> W_Root:
    return attributes.get_attribute(w_object, name)


@instruction()
def set_attribute(w_value: W_Root | None, w_object: W_Root, name: W_Str) -> None:
    attributes.set_attribute(w_object, name, w_value)


@instruction()
def format_value(w_value: W_Root, w_spec: W_Root, conversion: int) -> W_Root:
    assert isinstance(w_spec, W_Str)
    if conversion == AS_IT_IS:
        return formatted(w_value, w_spec.text)
    if conversion == AS_ASCII:
        text = text_repr.to_ascii(w_value.to_repr())
    else:
        text = w_value.to_str() if conversion == AS_STR else w_value.to_repr()
    return formatted(new_str(text), w_spec.text)


@instruction()
def build_string(parts: Array[W_Root]) -> W_Root:
    return concatenated(parts)
