"""The built-in functions that consume an iterable."""

from __future__ import annotations

from typing import Final

from interp.modules.registry import BUILTINS
from interp.objects import code_points, errors, list_methods, lists, space, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes
from interp.objects.floats import W_Float, compare_floats, new_float
from interp.objects.ints import W_Bool, W_Int, compare_words, natural_like, new_int
from interp.objects.iterators import get_ready
from interp.objects.lists import W_List
from interp.objects.pouring import can_pour, next_in_turn, pour
from interp.objects.singletons import W_None, w_None
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.turns import Turns, can_take_turns, take_turns
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, is_constant, is_single, promote, rare, sketching
from translator.restricted.words import wrap_add

_w_zero = new_int(0)


class _Until(W_Root):
    wanted: Final[bool]

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted

    @inline
    def take(self, w_item: W_Root) -> bool:
        is_plain = isinstance(w_item, W_Bool) or isinstance(w_item, W_None)
        return is_plain and w_item.is_true() != self.wanted

    @inline
    def take_word(self, value: int) -> bool:
        return (value != 0) != self.wanted


_UNTIL_TRUE, _UNTIL_FALSE = _Until(True), _Until(False)


class _Total(W_Root):
    """A sum, which is unboxed for as long as it is a word or a float."""

    word: int
    real: float
    is_real: bool
    w_other: W_Root | None

    @inline
    def __init__(self, w_start: W_Root) -> None:
        self.word, self.real = 0, 0.0
        self.set(w_start)

    @inline
    def set(self, w_total: W_Root) -> None:
        self.w_other = None
        self.is_real = isinstance(w_total, W_Float)
        if isinstance(w_total, W_Int):
            self.word = w_total.value
        elif isinstance(w_total, W_Float):
            self.real = w_total.value
        else:
            self.w_other = w_total

    @inline
    def get(self) -> W_Root:
        if self.w_other is not None:
            return self.w_other
        return new_float(self.real) if self.is_real else new_int(self.word)

    @inline
    def take(self, w_item: W_Root) -> bool:
        if isinstance(w_item, W_Int):
            return self.take_word(w_item.value)
        if isinstance(w_item, W_Bool):
            return self.take_word(int(w_item.value))
        return isinstance(w_item, W_Float) and self.take_float(w_item.value)

    @inline
    def take_word(self, value: int) -> bool:
        if self.is_real:
            self.real += float(value)
        elif self.w_other is not None or _overflows(self.word, value):
            rare()
            return False
        else:
            self.word += value
        return True

    @inline
    def take_float(self, value: float) -> bool:
        if self.w_other is not None:
            return False
        self.real = (self.real if self.is_real else float(self.word)) + value
        self.is_real = True
        return True


@BUILTINS.function()
@inline
def any_(w_iterable: W_Root, /) -> bool:
    return _has_one_that_is(_UNTIL_TRUE, w_iterable)


@BUILTINS.function()
@inline
def all_(w_iterable: W_Root, /) -> bool:
    return not _has_one_that_is(_UNTIL_FALSE, w_iterable)


@inline
def _has_one_that_is(until: _Until, w_iterable: W_Root) -> bool:
    if can_pour(w_iterable):
        if (w_item := pour(w_iterable, until)) is None:
            return False
        if space.truth(w_item) == until.wanted:
            return True
    return _search(until, w_iterable)


def _search(until: _Until, w_iterable: W_Root) -> bool:
    w_iterator = w_iterable.iterate()
    while (w_item := w_iterator.pour_into(until)) is not None:
        if space.truth(w_item) == until.wanted:
            return True
    return False


@BUILTINS.function()
@inline
def sorted_(w_iterable: W_Root, /, *, w_key: W_Root = w_None, reverse: int = 0) -> W_Root:
    w_list = lists.list_from(w_iterable)
    list_methods.sort(w_list, w_key=w_key, reverse=reverse)
    return w_list


@BUILTINS.function()
@inline
def sum_(w_iterable: W_Root, /, w_start: W_Root = _w_zero) -> W_Root:
    if sketching():
        w_item = w_iterable.iterate().next()
        return w_start if w_item is None else space.binary(ops.ADD, w_start, w_item)
    if can_pour(w_iterable) and _is_unboxed(w_start):
        total = _Total(w_start)
        if (w_item := pour(w_iterable, total)) is None:
            return total.get()
        return _sum_rest(w_iterable, space.binary(ops.ADD, total.get(), w_item))
    return _sum(w_iterable, w_start)


@inline
def _is_unboxed(w_number: W_Root) -> bool:
    return is_single(w_number) and (isinstance(w_number, W_Int) or isinstance(w_number, W_Float))


def _sum(w_iterable: W_Root, w_start: W_Root) -> W_Root:
    if isinstance(w_iterable, W_List):
        w_sum = _sum_unboxed(w_iterable, w_start)
        if w_sum is not None:
            return w_sum
    w_iterator = w_iterable.iterate()
    if isinstance(w_start.plain(), W_Str):
        raise errors.type_error("sum() can't sum strings [use ''.join(seq) instead]")
    if isinstance(w_start.plain(), W_Bytes):
        raise errors.type_error("sum() can't sum bytes [use b''.join(seq) instead]")
    if w_start.type_of().is_subtype(types.BYTEARRAY):
        raise errors.type_error("sum() can't sum bytearray [use b''.join(seq) instead]")
    return _sum_rest(w_iterator, w_start)


def _sum_rest(w_iterator: W_Root, w_start: W_Root) -> W_Root:
    total = _Total(w_start)
    while (w_item := w_iterator.pour_into(total)) is not None:
        if not total.take(w_item):
            total.set(space.binary(ops.ADD, total.get(), w_item))
    return total.get()


def _sum_unboxed(w_list: W_List, w_start: W_Root) -> W_Root | None:
    words, floats = w_list.words, w_list.floats
    if words is not None and isinstance(w_start, W_Int):
        total = w_start.value
        for index in range(w_list.size):
            if _overflows(total, words[index]):
                return None
            total += words[index]
        return new_int(total)
    if floats is None or w_list.size == 0:
        return None
    if not isinstance(w_start, W_Int) and not isinstance(w_start, W_Float):
        return None
    real = space.to_float(w_start)
    for index in range(w_list.size):
        real += floats[index]
    return new_float(real)


@inline
def _overflows(a: int, b: int) -> bool:
    total = wrap_add(a, b)
    return (a ^ total) & (b ^ total) < 0


@BUILTINS.function()
@inline
def min_(rest: Array[W_Root], *, w_key: W_Root = w_None, w_default: W_Root | None = None) -> W_Root:
    return _extreme(ops.LT, rest, w_key, w_default)


@BUILTINS.function()
@inline
def max_(rest: Array[W_Root], *, w_key: W_Root = w_None, w_default: W_Root | None = None) -> W_Root:
    return _extreme(ops.GT, rest, w_key, w_default)


@inline
def _extreme(op: int, args: Array[W_Root], w_key: W_Root, w_default: W_Root | None) -> W_Root:
    """The first item that no later one beats by `op`."""
    name, count = "min" if op == ops.LT else "max", promote(len(args))
    if count == 0:
        raise errors.type_error(f"{name} expected at least 1 argument, got 0")
    if count > 1 and w_default is not None:
        raise errors.type_error(
            f"Cannot specify a default for {name}() with multiple positional arguments"
        )
    if count > 1 and isinstance(w_key, W_None) and is_constant(count):
        w_leader = args[0]
        for index in range(1, count):
            w_leader = _better(op, w_leader, args[index])
        return w_leader
    w_items = args[0] if count == 1 else W_Tuple(args)
    if sketching():
        w_best = _sketch_best(op, w_items, w_key)
    elif isinstance(w_key, W_None) and can_pour(w_items):
        w_best = _best_poured(op, w_items)
    elif not isinstance(w_key, W_None) and is_single(w_items) and can_take_turns():
        w_best = _search_best(op, w_items.iterate(), w_key, None)
    else:
        w_best = _best(op, w_items, w_key, None)
    if w_best is not None:
        return w_best
    if w_default is None:
        raise errors.value_error(f"{name}() arg is an empty sequence")
    return w_default


@inline
def _better(op: int, w_leader: W_Root, w_rival: W_Root) -> W_Root:
    if is_single(w_leader) and is_single(w_rival):
        if isinstance(w_leader, W_Int) and isinstance(w_rival, W_Int):
            # With no branch, since it would go either way by chance.
            leader, rival = w_leader.value, w_rival.value
            wins = -int(compare_words(op, rival, leader))
            return new_int(natural_like(leader ^ (leader ^ rival) & wins, leader, rival))
    return w_rival if space.truth(space.compare(op, w_rival, w_leader)) else w_leader


@inline
def _rank(w_key: W_Root, w_item: W_Root) -> W_Root:
    return w_item if isinstance(w_key, W_None) else space.call1(w_key, w_item)


@inline
def _sketch_best(op: int, w_items: W_Root, w_key: W_Root) -> W_Root | None:
    w_item = w_items.iterate().next()
    if w_item is not None:
        w_rank = _rank(w_key, w_item)
        space.compare(op, w_rank, w_rank)
    return w_item


class _Leader(W_Root):
    """The best item so far, for as long as all are words or all are floats."""

    op: Final[int]
    word: int
    real: float
    has_word: bool
    has_real: bool

    @inline
    def __init__(self, op: int) -> None:
        self.op = op
        self.word, self.real = 0, 0.0
        self.has_word = self.has_real = False

    @inline
    def get(self) -> W_Root | None:
        if self.has_word:
            return new_int(self.word)
        return new_float(self.real) if self.has_real else None

    @inline
    def take_word(self, value: int) -> bool:
        if self.has_real:
            return False
        if not self.has_word or compare_words(self.op, value, self.word):
            self.word = value
        self.has_word = True
        return True

    @inline
    def take_float(self, value: float) -> bool:
        if self.has_word:
            return False
        if not self.has_real or compare_floats(self.op, value, self.real):
            self.real = value
        self.has_real = True
        return True


@inline
def _best_poured(op: int, w_iterator: W_Root) -> W_Root | None:
    leader = _Leader(op)
    if (w_item := pour(w_iterator, leader)) is None:
        return leader.get()
    return _best_of_rest(op, w_iterator, leader.get(), w_item)


def _best_of_rest(
    op: int, w_rest: W_Root, w_leader: W_Root | None, w_item: W_Root
) -> W_Root | None:
    return _best(op, w_rest, w_None, w_item if w_leader is None else _better(op, w_leader, w_item))


def _best(op: int, w_items: W_Root, w_key: W_Root, w_first: W_Root | None) -> W_Root | None:
    if isinstance(w_items, W_List) and isinstance(w_key, W_None):
        if w_items.words is not None or w_items.floats is not None:
            return None if w_items.size == 0 else _best_unboxed(op, w_items)
        if (w_text := _best_text(op, w_items)) is not None:
            return w_text
    return _search_best(op, w_items.iterate(), w_key, w_first)


class _Contest(Turns):
    op: Final[int]
    w_iterator: Final[W_Root]
    w_key: Final[W_Root]
    w_best: W_Root
    w_best_rank: W_Root

    @inline
    def __init__(self, op: int, w_iterator: W_Root, w_key: W_Root, w_first: W_Root) -> None:
        self.op = op
        self.w_iterator = w_iterator
        self.w_key = w_key
        self.w_best = w_first
        self.w_best_rank = _rank(w_key, w_first)

    @inline
    def turn(self) -> bool:
        w_item = next_in_turn(self.w_iterator)
        if w_item is None:
            return False
        w_rank = _rank(self.w_key, w_item)
        if space.truth(space.compare(self.op, w_rank, self.w_best_rank)):
            self.w_best, self.w_best_rank = w_item, w_rank
        return True


@inline
def _search_best(
    op: int, w_iterator: W_Root, w_key: W_Root, w_first: W_Root | None
) -> W_Root | None:
    if w_first is None:
        get_ready(w_iterator)
        if (w_first := w_iterator.next()) is None:
            return None
    contest = _Contest(op, w_iterator, w_key, w_first)
    take_turns(contest)
    return contest.w_best


def _best_text(op: int, w_list: W_List) -> W_Str | None:
    """None unless there are items, and all are strings."""
    w_best: W_Str | None = None
    for index in range(w_list.size):
        w_item = w_list.load(index)
        if not isinstance(w_item, W_Str):
            return None
        if w_best is None or compare_words(op, code_points.order(w_item.text, w_best.text), 0):
            w_best = w_item
    return w_best


def _best_unboxed(op: int, w_list: W_List) -> W_Root:
    words, floats = w_list.words, w_list.floats
    if words is not None:
        word = words[0]
        for index in range(1, w_list.size):
            word = min(word, words[index]) if op == ops.LT else max(word, words[index])
        return new_int(word)
    assert floats is not None
    real = floats[0]
    for index in range(1, w_list.size):
        real = min(real, floats[index]) if op == ops.LT else max(real, floats[index])
    return new_float(real)
