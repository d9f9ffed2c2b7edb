"""Instructions for operators, subscripts, attributes and f-strings."""

from __future__ import annotations

from interp.instructions.encoding import instruction
from interp.objects import attributes, space
from interp.objects.base import W_Root
from interp.objects.ints import W_Int, new_bool
from interp.objects.strings import W_Str, join_parts, new_str
from translator.restricted.arrays import Array
from translator.restricted.hints import by_class, inline, is_constant
from translator.restricted.host import builder_add, builder_new, builder_text

# What `!s`, `!r` and `!a` ask of a formatted value.
AS_IT_IS, AS_STR, AS_REPR, AS_ASCII = range(4)
_UNROLLED = 24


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
        return _formatted(w_value, w_spec.text)
    if conversion == AS_ASCII:
        from interp.modules import builtins_text

        text = builtins_text.ascii_(w_value)
    else:
        text = w_value.to_str() if conversion == AS_STR else w_value.to_repr()
    return _formatted(new_str(text), w_spec.text)


@by_class
def _formatted(w_value: W_Root, spec: str) -> W_Str:
    if len(spec) == 0 and isinstance(w_value, W_Str):
        return w_value
    if len(spec) == 0 and isinstance(w_value, W_Int):
        return new_str(str(w_value.value))
    return new_str(w_value.to_format(spec))


@instruction()
def build_string(parts: Array[W_Root]) -> W_Root:
    if not is_constant(len(parts)) or len(parts) > _UNROLLED:
        return join_parts(parts)
    if len(parts) == 2:
        return new_str(_text_of(parts[0]) + _text_of(parts[1]))
    builder = builder_new()
    for w_part in parts:
        builder_add(builder, _text_of(w_part))
    return new_str(builder_text(builder))


@inline
def _text_of(w_part: W_Root) -> str:
    assert isinstance(w_part, W_Str)
    return w_part.text
