"""Comparing and printing lists and tuples."""

from __future__ import annotations

from interp.engine import Engine, enter_call, leave_call
from interp.objects import code_points, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.floats import W_Float
from interp.objects.ints import W_Int, compare_words, new_bool
from interp.objects.lists import W_List
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import inline, is_single, is_virtual, pure
from translator.restricted.host import builder_add, builder_new, builder_text

IN_COMPARISON = " in comparison"
UNDECIDED = 2


def first_difference(a: Array[W_Root], b: Array[W_Root]) -> int:
    """The first index at which the items differ, or the shorter length."""
    shorter = min(len(a), len(b))
    for index in range(shorter):
        if not items_equal(a[index], b[index]):
            return index
    return shorter


def items_equal(w_a: W_Root, w_b: W_Root) -> bool:
    """`same_or_equal` for items of containers, which may nest without end."""
    if w_a is w_b:
        return True
    if isinstance(w_a, W_Int) and isinstance(w_b, W_Int):
        return w_a.value == w_b.value
    enter_call(IN_COMPARISON)
    try:
        return space.same_or_equal(w_a, w_b)
    finally:
        leave_call()


@inline
def order_of_tuples(w_a: W_Tuple, w_b: W_Tuple) -> int:
    """`plain_order`, which does not need a tuple that has just been made to be allocated."""
    if _is_new(w_a) and len(w_b.items) == len(w_a.items):
        return _order_of_new(w_a, w_b)
    if _is_new(w_b) and len(w_a.items) == len(w_b.items):
        return _opposite(_order_of_new(w_b, w_a))
    return plain_order(w_a, w_b)


@inline
def _is_new(w_tuple: W_Tuple) -> bool:
    return is_virtual(w_tuple) and is_virtual(w_tuple.items) and len(w_tuple.items) <= 4


@inline
def _order_of_new(w_new: W_Tuple, w_other: W_Tuple) -> int:
    order = 0
    for index, w_item in enumerate(w_new.items):
        w_theirs = w_other.items[index]
        if is_single(w_item) and isinstance(w_item, W_Int):
            if is_virtual(w_other.items) and is_single(w_theirs) and isinstance(w_theirs, W_Int):
                order = _then_words(order, w_item.value, w_theirs.value)
            else:
                order = _then_word(order, w_item.value, w_theirs)
        elif is_single(w_item) and isinstance(w_item, W_Float):
            order = _then_float(order, w_item.value, w_theirs)
        else:
            order = _then_items(order, w_item, w_theirs)
    return order


# Each of these gives the order so far, unless that is a tie.
@pure
def _then_words(order: int, a: int, b: int) -> int:
    return order if order != 0 else _sign(a, b)


@pure
def _then_word(order: int, a: int, w_b: W_Root) -> int:
    if order != 0:
        return order
    return _sign(a, w_b.value) if isinstance(w_b, W_Int) else UNDECIDED


@pure
def _then_float(order: int, a: float, w_b: W_Root) -> int:
    if order != 0:
        return order
    return _float_order(a, w_b.value) if isinstance(w_b, W_Float) else UNDECIDED


@pure
def _then_items(order: int, w_a: W_Root, w_b: W_Root) -> int:
    return order if order != 0 else _item_order(w_a, w_b)


@pure
def _opposite(order: int) -> int:
    return order if order == UNDECIDED else -order


@pure
def plain_order(w_a: W_Tuple, w_b: W_Tuple) -> int:
    """-1, 0 or 1, if numbers and strings decide it, there or in tuples one level down."""
    a, b = w_a.items, w_b.items
    for index in range(min(len(a), len(b))):
        if (order := _item_order(a[index], b[index])) != 0:
            return order
    return _sign(len(a), len(b))


def _item_order(w_x: W_Root, w_y: W_Root) -> int:
    if isinstance(w_x, W_Tuple) and isinstance(w_y, W_Tuple):
        return 0 if w_x is w_y else _flat_order(w_x.items, w_y.items)
    return _scalar_order(w_x, w_y)


def _flat_order(a: Array[W_Root], b: Array[W_Root]) -> int:
    for index in range(min(len(a), len(b))):
        order = _scalar_order(a[index], b[index])
        if order != 0:
            return order
    return _sign(len(a), len(b))


def _scalar_order(w_x: W_Root, w_y: W_Root) -> int:
    if isinstance(w_x, W_Int) and isinstance(w_y, W_Int):
        return _sign(w_x.value, w_y.value)
    if isinstance(w_x, W_Float) and isinstance(w_y, W_Float):
        return _float_order(w_x.value, w_y.value)
    if isinstance(w_x, W_Str) and isinstance(w_y, W_Str):
        return 0 if w_x.text == w_y.text else _sign(code_points.order(w_x.text, w_y.text), 0)
    return 0 if w_x is w_y else UNDECIDED


def _float_order(x: float, y: float) -> int:
    return -1 if x < y else 1 if x > y else 0 if x == y else UNDECIDED


def _sign(a: int, b: int) -> int:
    return -1 if a < b else 1 if a > b else 0


def compare_tuples(op: int, w_a: W_Tuple, w_b: W_Tuple) -> W_Root:
    a, b = w_a.items, w_b.items
    index = first_difference(a, b)
    if index == min(len(a), len(b)):
        return new_bool(compare_words(op, len(a), len(b)))
    return _compare_unequal(op, a[index], b[index])


def compare_lists(op: int, w_a: W_List, w_b: W_List) -> W_Root:
    if w_a.size != w_b.size and (op == ops.EQ or op == ops.NE):
        return new_bool(op == ops.NE)
    index = _equal_numbers(w_a, w_b)
    while index < w_a.size and index < w_b.size:  # `__eq__` may resize either
        w_x, w_y = w_a.load(index), w_b.load(index)
        if not items_equal(w_x, w_y):
            if index >= w_a.size or index >= w_b.size:
                break
            return _compare_unequal(op, w_x, w_y)
        index += 1
    return new_bool(compare_words(op, w_a.size, w_b.size))


def _equal_numbers(w_a: W_List, w_b: W_List) -> int:
    """How many of the first items are unboxed and equal."""
    index, shorter = 0, min(w_a.size, w_b.size)
    if w_a.words is not None and w_b.words is not None:
        while index < shorter and w_a.words[index] == w_b.words[index]:
            index += 1
    elif w_a.floats is not None and w_b.floats is not None:
        while index < shorter and w_a.floats[index] == w_b.floats[index]:
            index += 1
    return index


def _compare_unequal(op: int, w_a: W_Root, w_b: W_Root) -> W_Root:
    if op == ops.EQ or op == ops.NE:
        return new_bool(op == ops.NE)
    enter_call(IN_COMPARISON)
    try:
        return space.compare(op, w_a, w_b)
    finally:
        leave_call()


def enter_repr(w_container: W_Root) -> bool:
    """False if the container is already being printed. Else pair it with `leave_repr`."""
    active = current(Engine).being_printed
    for w_active in active:
        if w_active is w_container:
            return False
    enter_call(" while getting the repr of an object")
    active.append(w_container)
    return True


def leave_repr() -> None:
    current(Engine).being_printed.pop()
    leave_call()


def items_repr(w_container: W_Root, opening: str, closing: str, recursive: str) -> str:
    if not enter_repr(w_container):
        return recursive
    try:
        text = builder_new()
        separator = ""
        w_iterator = w_container.iterate()
        while (w_item := w_iterator.next()) is not None:
            builder_add(text, separator)
            builder_add(text, w_item.to_repr())
            separator = ", "
        return opening + builder_text(text) + closing
    finally:
        leave_repr()
