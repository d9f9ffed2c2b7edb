"""Operations that involve more than one object's protocol: operators, conversions and calls."""

from __future__ import annotations

from interp.objects import errors, mixed_numbers, names
from interp.objects import operators as ops
from interp.objects.base import NO_ARGS, OperationError, W_Root
from interp.objects.errors import type_name
from interp.objects.floats import W_Float, compare_floats, float_binary
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Bool, W_Int, compare_words, new_bool, word_binary
from interp.objects.singletons import W_None, w_NotImplemented
from interp.objects.strings import W_Str
from interp.objects.texts import W_Text
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.hints import (
    are_known,
    by_class,
    contained,
    expect_numbers,
    inline,
    is_constant,
    is_known,
    is_mixed,
    mixed_as_float,
    out_of_line,
    predicted,
    promote,
    pure,
    sketching,
    specialized,
)
from translator.restricted.host import float_to_bits


@inline
def binary(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if may_be_unsettled(w_a, w_b) and (w_result := _on_bare_numbers(op, w_a, w_b)) is not None:
        return w_result
    if are_known(w_a, w_b):
        return _binary(op, w_a, w_b, False)
    return _any_binary(op, w_a, w_b, False)


@inline
def inplace(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if may_be_unsettled(w_a, w_b) and (w_result := _on_bare_numbers(op, w_a, w_b)) is not None:
        return w_result
    if are_known(w_a, w_b):
        return _binary(op, w_a, w_b, True)
    return _any_binary(op, w_a, w_b, True)


@predicted
@inline
def may_be_unsettled(w_a: W_Root, w_b: W_Root) -> bool:
    """Whether compiled code may have numbers here whose exact classes it would rather not find
    out. Asking once spares the translator trying each kind of them."""
    return False


@inline
def _on_bare_numbers(op: int, w_a: W_Root, w_b: W_Root) -> W_Root | None:
    from interp.objects import loose_ints

    if op <= ops.TRUEDIV:
        expect_numbers(w_a, w_b)
        if mixed_numbers.are_mixed(w_a, w_b):
            return mixed_numbers.binary(op, w_a, w_b)
    return loose_ints.binary(op, w_a, w_b)


@specialized
@out_of_line
def _any_binary(op: int, w_a: W_Root, w_b: W_Root, in_place: bool) -> W_Root:
    from interp.objects import longs

    if op != ops.MATMUL:
        if isinstance(w_a, W_Int):
            if isinstance(w_b, W_Int):
                return word_binary(op, w_a.value, w_b.value)
            if isinstance(w_b, longs.W_Long):
                return longs.binary(op, w_a, w_b)
        elif isinstance(w_a, longs.W_Long):
            if isinstance(w_b, W_Int) or isinstance(w_b, longs.W_Long):
                return longs.binary(op, w_a, w_b)
        elif op <= ops.TRUEDIV and isinstance(w_a, W_Float) and isinstance(w_b, W_Float):
            return float_binary(op, w_a.value, w_b.value)
    return _dispatch_binary(op, w_a, w_b, in_place)


@out_of_line
def _dispatch_binary(op: int, w_a: W_Root, w_b: W_Root, in_place: bool) -> W_Root:
    return _binary(op, w_a, w_b, in_place)


@inline
def _binary(op: int, w_a: W_Root, w_b: W_Root, in_place: bool) -> W_Root:
    if isinstance(w_a, W_Instance) or isinstance(w_b, W_Instance):
        w_result = _binary_with_instance(op, w_a, w_b, in_place)
    else:
        w_result = w_a.inplace(op, w_b) if in_place else w_NotImplemented
        if w_result is w_NotImplemented:
            w_result = w_a.binary(op, w_b)
        if w_result is w_NotImplemented:
            w_result = w_b.reflected(op, w_a)
    if w_result is w_NotImplemented:
        raise _unsupported_operands(op, w_a, w_b, in_place)
    return w_result


@inline
def _binary_with_instance(op: int, w_a: W_Root, w_b: W_Root, in_place: bool) -> W_Root:
    # Joining and repeating sequences come after all of the other operand's arithmetic.
    comes_last = (op == ops.ADD or op == ops.MUL) and _is_sequence(w_a)
    extends_last = in_place and comes_last and not isinstance(w_a, W_Instance)
    if in_place and not extends_last:
        w_result = w_a.inplace(op, _operand(w_a, w_b))
        if w_result is not w_NotImplemented:
            return w_result
    w_a_type, w_b_type = w_a.type_of(), w_b.type_of()
    may_reflect = not w_a_type.is_same(w_b_type)
    name = names.REFLECTED[op]
    if comes_last and isinstance(w_a, W_Instance):
        comes_last = w_a_type.lookup(names.BINARY[op]) is w_a.plain().type_of().lookup(
            names.BINARY[op]
        )
    # A subclass that has its own idea of the operation goes first too.
    if may_reflect and (comes_last or w_b_type.is_subtype(w_a_type)):
        if w_b_type.lookup(name) is not w_a_type.lookup(name):
            may_reflect = False
            w_result = w_b.reflected(op, w_a)
            if w_result is not w_NotImplemented:
                return w_result
    if extends_last:
        w_result = w_a.inplace(op, w_b if op == ops.ADD else w_b.plain())
        if w_result is not w_NotImplemented:
            return w_result
    # Formatting with `%` goes by the methods of a subclass.
    is_formatting = op == ops.MOD and isinstance(w_a, W_Text)
    w_result = w_a.binary(op, w_b if is_formatting else _operand(w_a, w_b))
    if w_result is w_NotImplemented and may_reflect:
        w_result = w_b.reflected(op, _operand(w_b, w_a))
    if w_result is w_NotImplemented and comes_last and op == ops.ADD:
        # Joining bytes to a buffer is left to the buffer, which shows no `__radd__` for it.
        return w_b.plain().reflected(op, w_a.plain()) if _is_sequence(w_b) else w_result
    return w_result


@inline
def _operand(w_receiver: W_Root, w_other: W_Root) -> W_Root:
    return w_other if isinstance(w_receiver, W_Instance) else w_other.plain()


@pure
def _unsupported_operands(op: int, w_a: W_Root, w_b: W_Root, in_place: bool) -> OperationError:
    from interp.objects import types

    a, b = type_name(w_a), type_name(w_b)
    w_left = w_a.plain().type_of()
    if op == ops.ADD and (w_left is types.BYTES or w_left is types.BYTEARRAY):
        return errors.type_error(f"can't concat {b} to {a}")
    if op == ops.ADD and _is_sequence(w_a):
        kind = w_left.name
        return errors.type_error(f'can only concatenate {kind} (not "{b}") to {kind}')
    if op == ops.MUL and (_is_sequence(w_a) or _is_sequence(w_b)):
        count = b if _is_sequence(w_a) else a
        return errors.type_error(f"can't multiply sequence by non-int of type '{count}'")
    symbol = ops.BINARY_SYMBOLS[op]
    if in_place:
        symbol += "="
    elif op == ops.POW:
        symbol += " or pow()"
    return errors.type_error(f"unsupported operand type(s) for {symbol}: '{a}' and '{b}'")


@inline
def _is_sequence(w_object: W_Root) -> bool:
    from interp.objects import types

    w_type = w_object.plain().type_of()
    return (
        w_type is types.LIST
        or w_type is types.TUPLE
        or w_type is types.STR
        or w_type is types.BYTES
        or w_type is types.BYTEARRAY
    )


@inline
def compare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if may_be_unsettled(w_a, w_b) and (w_result := _compare_bare(op, w_a, w_b)) is not None:
        return w_result
    if are_known(w_a, w_b):
        return _compare(op, w_a, w_b)
    return _any_compare(op, w_a, w_b)


@inline
def _compare_bare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root | None:
    from interp.objects import loose_ints

    if op != ops.EQ and op != ops.NE:
        expect_numbers(w_a, w_b)
    if mixed_numbers.are_mixed(w_a, w_b):
        return mixed_numbers.compare(op, w_a, w_b)
    return loose_ints.compare(op, w_a, w_b)


@specialized
@out_of_line
def _any_compare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if isinstance(w_a, W_Int):
        if isinstance(w_b, W_Int):
            return new_bool(compare_words(op, w_a.value, w_b.value))
    elif isinstance(w_a, W_Float):
        if isinstance(w_b, W_Float):
            return new_bool(compare_floats(op, w_a.value, w_b.value))
    elif (op == ops.EQ or op == ops.NE) and isinstance(w_a, W_Str) and isinstance(w_b, W_Str):
        return new_bool((w_a.text == w_b.text) == (op == ops.EQ))
    return _dispatch_comparison(op, w_a, w_b)


@out_of_line
def _dispatch_comparison(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if (op == ops.EQ or op == ops.NE) and _by_identity(w_a) and _by_identity(w_b):
        return new_bool((w_a is w_b) == (op == ops.EQ))
    return _compare(op, w_a, w_b)


def _by_identity(w_object: W_Root) -> bool:
    if isinstance(w_object, W_Instance):
        return w_object.w_type.by_identity
    return isinstance(w_object, W_None)


@inline
def _compare(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    swap_first = False
    if isinstance(w_b, W_Instance):
        w_a_type, w_b_type = w_a.type_of(), w_b.type_of()
        swap_first = w_b_type.is_subtype(w_a_type) and not w_b_type.is_same(w_a_type)
    w_result = w_b.compare(ops.SWAPPED[op], w_a) if swap_first else w_NotImplemented
    if w_result is w_NotImplemented:
        w_result = w_a.compare(op, _operand(w_a, w_b))
    if w_result is w_NotImplemented and not swap_first:
        w_result = w_b.compare(ops.SWAPPED[op], _operand(w_b, w_a))
    if w_result is not w_NotImplemented:
        return w_result
    if op == ops.EQ:
        return new_bool(w_a is w_b)
    if op == ops.NE:
        return new_bool(w_a is not w_b)
    symbol, a, b = ops.COMPARISON_SYMBOLS[op], type_name(w_a), type_name(w_b)
    raise errors.type_error(f"'{symbol}' not supported between instances of '{a}' and '{b}'")


def same_or_equal(w_a: W_Root, w_b: W_Root) -> bool:
    """The equality that containers use."""
    if w_a is w_b or w_a.equals(w_b):
        return True
    # Compiled code boxes a float anew each time, so a NaN is recognized by its bits.
    return isinstance(w_a, W_Float) and _same_value(w_a, w_b)


@inline
def is_same(w_a: W_Root, w_b: W_Root) -> bool:
    """`is`. Numbers have no identity apart from their values, since boxes come and go."""
    if is_known(w_b) and not isinstance(w_b, W_Int) and not isinstance(w_b, W_Float):
        return w_a is w_b
    return _same_value(w_a, w_b)


@pure
def _same_value(w_a: W_Root, w_b: W_Root) -> bool:
    if isinstance(w_a, W_Int) and isinstance(w_b, W_Int):
        return w_a.value == w_b.value
    if isinstance(w_a, W_Float) and isinstance(w_b, W_Float):
        return float_to_bits(w_a.value) == float_to_bits(w_b.value)
    return w_a is w_b


@inline
def truth(w_object: W_Root) -> bool:
    return w_object.is_true() if is_known(w_object) else _any_truth(w_object)


def _any_truth(w_object: W_Root) -> bool:
    if isinstance(w_object, W_Bool):
        return w_object.value
    return not isinstance(w_object, W_None) and w_object.is_true()


@by_class
def to_word(w_object: W_Root) -> int:
    """The value of `operator.index(w_object)`, which has to fit a word."""
    if isinstance(w_object, W_Int):
        return w_object.value
    if isinstance(w_object, W_Bool):
        return int(w_object.value)
    from interp.objects import numbers

    return numbers.index_to_word(w_object)


@inline
def to_float(w_object: W_Root) -> float:
    """A real number's value, as the functions of `math` take it."""
    return mixed_as_float(w_object, 0.0) if is_mixed(w_object) else _to_float(w_object)


@by_class
def _to_float(w_object: W_Root) -> float:
    if isinstance(w_object, W_Float):
        return w_object.value
    if isinstance(w_object, W_Int):
        return float(w_object.value)
    from interp.objects import numbers

    return numbers.real_to_float(w_object)


@inline
def call0(w_callable: W_Root) -> W_Root:
    return w_callable.call(NO_ARGS, None)


@inline
def call1(w_callable: W_Root, w_a: W_Root) -> W_Root:
    return w_callable.call(array_of(W_Root, [w_a]), None)


@inline
def call2(w_callable: W_Root, w_a: W_Root, w_b: W_Root) -> W_Root:
    return w_callable.call(array_of(W_Root, [w_a, w_b]), None)


@inline
def copy_arguments(
    source: Array[W_Root], start: int, target: Array[W_Root], at: int, count: int
) -> None:
    if is_constant(count) or sketching():
        copy_items(source, start, target, at, count)
    else:
        _copy_few(source, start, target, at, count)


@contained
def _copy_few(
    source: Array[W_Root], start: int, target: Array[W_Root], at: int, count: int
) -> None:
    """The VMs' own copying of references takes long to start."""
    for index in range(count):
        target[at + index] = source[start + index]


@inline
def prepend(w_first: W_Root, args: Array[W_Root]) -> Array[W_Root]:
    count = promote(len(args))
    if not is_constant(count) and not sketching():
        # The VMs make and fill an array much sooner if they know its length.
        if count == 0:
            return array_of(W_Root, [w_first])
        if count == 1:
            return array_of(W_Root, [w_first, args[0]])
        if count == 2:
            return array_of(W_Root, [w_first, args[0], args[1]])
    longer = new_array(W_Root, count + 1)
    longer[0] = w_first
    copy_arguments(args, 0, longer, 1, count)
    return longer


@inline
def skip(args: Array[W_Root], count: int) -> Array[W_Root]:
    """The arguments after the first `count`."""
    rest = new_array(W_Root, promote(len(args)) - count)
    copy_arguments(args, count, rest, 0, len(rest))
    return rest


@inline
def without_keywords(args: Array[W_Root], keywords: Array[W_Str] | None) -> Array[W_Root]:
    if keywords is None:
        return args
    positional = new_array(W_Root, promote(len(args)) - len(keywords))
    copy_items(args, 0, positional, 0, len(positional))
    return positional


@inline
def call_bound(w_method: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    """Call what was found in the type of `args[0]` as a method of that object."""
    if w_method.is_method():
        return w_method.call(args, keywords)
    w_bound = w_method.bind(args[0], args[0].type_of())
    if isinstance(w_bound, W_Instance):
        return call_counted(w_bound, skip(args, 1), keywords)
    return w_bound.call(skip(args, 1), keywords)


def call_counted(w_object: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    """An object can be its own `__call__`, and then no frame counts the depth."""
    from interp.engine import enter_call, leave_call

    enter_call(" while calling a Python object")
    try:
        return w_object.call(args, keywords)
    finally:
        leave_call()
