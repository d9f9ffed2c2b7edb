"""The iterators that count, repeat, join, cut, filter and map."""

from __future__ import annotations

from typing import Final

from interp.modules.itertools.base import W_Tool, giving_items_of, tool_type
from interp.objects import aliases, errors, instantiation, names, numbers, space, special
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.complexes import W_Complex
from interp.objects.gateway import class_method, constructor, method
from interp.objects.ints import W_Int
from interp.objects.iterators import remember_items
from interp.objects.lists import ITEMS, W_List
from interp.objects.singletons import w_None
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_TupleIterator
from interp.objects.type_methods import get_name
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import fresh, inline, remember, sketching
from translator.restricted.words import WORD_MAX

_W_ZERO, _W_ONE = W_Int(0), W_Int(1)


class W_Count(W_Tool):
    w_next: W_Root
    w_step: Final[W_Root]

    def __init__(self, w_start: W_Root, w_step: W_Root) -> None:
        self.w_next = _number(w_start)
        self.w_step = _number(w_step)

    @inline
    def type_of(self) -> W_Type:
        return COUNT

    def advance(self) -> W_Root | None:
        w_item = self.w_next
        self.w_next = space.binary(ops.ADD, w_item, self.w_step)
        return w_item


def _number(w_value: W_Root) -> W_Root:
    is_integral = special.find(w_value, names.INT) is not None
    if not (numbers.is_real(w_value) or is_integral or isinstance(w_value.plain(), W_Complex)):
        raise errors.type_error("a number is required")
    return w_value


COUNT = tool_type("count", W_Count)


@constructor(COUNT)
@inline
def new_count(w_start: W_Root = _W_ZERO, w_step: W_Root = _W_ONE) -> W_Root:
    w_count = fresh(W_Count(w_start, w_step))
    remember(w_count, ITEMS, w_start)
    remember(w_count, ITEMS, w_step)
    return w_count


@method(COUNT, "__repr__")
def count_repr(w_self: W_Root, /) -> str:
    w_count = w_self.plain()
    assert isinstance(w_count, W_Count)
    w_step = w_count.w_step
    step = "" if isinstance(w_step, W_Int) and w_step.value == 1 else ", " + w_step.to_repr()
    return f"{get_name(w_self.type_of())}({w_count.w_next.to_repr()}{step})"


class W_Repeat(W_Tool):
    w_item: Final[W_Root]
    left: int  # negative for ever

    def __init__(self, w_item: W_Root, left: int) -> None:
        self.w_item = w_item
        self.left = left

    @inline
    def type_of(self) -> W_Type:
        return REPEAT

    def advance(self) -> W_Root | None:
        if self.left == 0:
            return None
        self.left -= int(self.left > 0)
        return self.w_item


REPEAT = tool_type("repeat", W_Repeat)


@constructor(REPEAT)
@inline
def new_repeat(w_object: W_Root, w_times: W_Root | None = None) -> W_Root:
    w_repeat = fresh(W_Repeat(w_object, -1 if w_times is None else max(space.to_word(w_times), 0)))
    remember(w_repeat, ITEMS, w_object)
    return w_repeat


@method(REPEAT, "__repr__")
def repeat_repr(w_self: W_Root, /) -> str:
    w_repeat = w_self.plain()
    assert isinstance(w_repeat, W_Repeat)
    times = "" if w_repeat.left < 0 else f", {w_repeat.left}"
    return f"{get_name(w_self.type_of())}({w_repeat.w_item.to_repr()}{times})"


@method(REPEAT, "__length_hint__")
def repeats_left(self: W_Repeat, /) -> int:
    if self.left < 0:
        raise errors.type_error("len() of unsized object")
    return self.left


class W_Cycle(W_Tool):
    w_source: W_Root | None
    w_saved: W_List
    is_full: bool = False  # whether a copy was given all of them, those to come too
    index: int

    def __init__(self, w_source: W_Root) -> None:
        self.w_source = w_source
        self.w_saved = W_List()
        self.index = 0

    @inline
    def type_of(self) -> W_Type:
        return CYCLE

    def advance(self) -> W_Root | None:
        if self.w_source is not None:
            w_item = self.w_source.next()
            if w_item is not None:
                if not self.is_full:
                    self.w_saved.add(w_item)
                return w_item
            self.w_source = None
        if self.w_saved.size == 0:
            return None
        index = self.index if self.index < self.w_saved.size else 0
        self.index = index + 1
        return self.w_saved.load(index)


CYCLE = tool_type("cycle", W_Cycle)


@constructor(CYCLE)
@inline
def new_cycle(w_iterable: W_Root, /) -> W_Root:
    w_source = w_iterable.iterate()
    return giving_items_of(W_Cycle(w_source), w_source)


class W_Chain(W_Tool):
    w_sources: W_Root | None
    w_active: W_Root | None

    def __init__(self, w_sources: W_Root) -> None:
        self.w_sources = w_sources
        self.w_active = None

    @inline
    def type_of(self) -> W_Type:
        return CHAIN

    def advance(self) -> W_Root | None:
        while (w_sources := self.w_sources) is not None:
            w_active = self.w_active
            if w_active is None:
                try:
                    w_iterable = w_sources.next()
                    w_active = None if w_iterable is None else w_iterable.iterate()
                except OperationError:
                    self.w_sources = None
                    raise
                if w_active is None:
                    self.w_sources = None
                    break
                self.w_active = w_active
            w_item = w_active.next()
            if w_item is not None:
                return w_item
            self.w_active = None
        return None


CHAIN = tool_type("chain", W_Chain)
class_method(CHAIN, "__class_getitem__")(aliases.new_alias)


@inline
def _chained(w_sources: W_Root) -> W_Root:
    w_chain = fresh(W_Chain(w_sources))
    if sketching():
        w_iterable = w_sources.next()
        if w_iterable is not None:
            remember_items(w_chain, ITEMS, w_iterable)
    return w_chain


@constructor(CHAIN)
@inline
def new_chain(rest: Array[W_Root], /) -> W_Root:
    return _chained(W_TupleIterator(rest))


@class_method(CHAIN)
@inline
def from_iterable(w_class: W_Type, w_iterable: W_Root, /) -> W_Root:
    w_chain = _chained(w_iterable.iterate())
    return w_chain if w_class is CHAIN else instantiation.derive(w_class, w_chain)


class W_Slice(W_Tool):
    w_source: W_Root | None
    taken: int
    wanted: int
    stop: int
    step: int

    def __init__(self, w_source: W_Root, start: int, stop: int, step: int) -> None:
        self.w_source = w_source
        self.taken = 0
        self.wanted = start
        self.stop = stop
        self.step = step

    @inline
    def type_of(self) -> W_Type:
        return ISLICE

    def advance(self) -> W_Root | None:
        w_source = self.w_source
        if w_source is None:
            return None
        while self.taken < self.wanted and w_source.next() is not None:
            self.taken += 1
        w_item = w_source.next() if self.wanted <= self.taken < self.stop else None
        if w_item is None:
            self.w_source = None
            return None
        self.taken += 1
        self.wanted += min(self.step, self.stop - self.wanted)
        return w_item


ISLICE = tool_type("islice", W_Slice)


def _bound(w_bound: W_Root, omitted: int, least: int, complaint: str) -> int:
    w_index = numbers.find_index(w_bound)
    if isinstance(w_index, W_Int) and w_index.value >= least:
        return w_index.value
    if w_bound is w_None:
        return omitted
    raise errors.value_error(complaint)


@constructor(ISLICE)
@inline
def new_slice(
    w_iterable: W_Root, w_first: W_Root, w_second: W_Root | None = None, w_step: W_Root = w_None, /
) -> W_Root:
    allowed = "islice() must be None or an integer: 0 <= x <= sys.maxsize."
    w_stop = w_first if w_second is None else w_second
    stop = _bound(w_stop, WORD_MAX, 0, "Stop argument for " + allowed)
    start = 0 if w_second is None else _bound(w_first, 0, 0, "Indices for " + allowed)
    step = _bound(w_step, 1, 1, "Step for islice() must be a positive integer or None.")
    w_source = w_iterable.iterate()
    return giving_items_of(W_Slice(w_source, start, stop, step), w_source)


class W_Applier(W_Tool):
    """An iterator that takes a function, or selectors, and one source."""

    w_helper: Final[W_Root]
    w_source: Final[W_Root]
    has_turned: bool

    def __init__(self, w_helper: W_Root, w_source: W_Root) -> None:
        self.w_helper = w_helper
        self.w_source = w_source
        self.has_turned = False

    def accepts(self, w_item: W_Root) -> bool:
        return space.call1(self.w_helper, w_item).is_true()


class W_TakeWhile(W_Applier):
    @inline
    def type_of(self) -> W_Type:
        return TAKEWHILE

    def advance(self) -> W_Root | None:
        w_item = None if self.has_turned else self.w_source.next()
        if w_item is None or self.accepts(w_item):
            return w_item
        self.has_turned = True
        return None


class W_DropWhile(W_Applier):
    @inline
    def type_of(self) -> W_Type:
        return DROPWHILE

    def advance(self) -> W_Root | None:
        while (w_item := self.w_source.next()) is not None:
            if self.has_turned or not self.accepts(w_item):
                self.has_turned = True
                return w_item
        return None


class W_FilterFalse(W_Applier):
    @inline
    def type_of(self) -> W_Type:
        return FILTERFALSE

    def advance(self) -> W_Root | None:
        while (w_item := self.w_source.next()) is not None:
            if not (w_item.is_true() if self.w_helper is w_None else self.accepts(w_item)):
                return w_item
        return None


class W_Compress(W_Applier):
    @inline
    def type_of(self) -> W_Type:
        return COMPRESS

    def advance(self) -> W_Root | None:
        while (w_item := self.w_source.next()) is not None:
            w_selector = self.w_helper.next()
            if w_selector is None:
                break
            if w_selector.is_true():
                return w_item
        return None


class W_StarMap(W_Applier):
    @inline
    def type_of(self) -> W_Type:
        return STARMAP

    def advance(self) -> W_Root | None:
        w_args = self.w_source.next()
        return None if w_args is None else self.w_helper.call(tuple_from(w_args).items, None)


TAKEWHILE = tool_type("takewhile", W_TakeWhile)
DROPWHILE = tool_type("dropwhile", W_DropWhile)
FILTERFALSE = tool_type("filterfalse", W_FilterFalse)
COMPRESS = tool_type("compress", W_Compress)
STARMAP = tool_type("starmap", W_StarMap)


@constructor(TAKEWHILE)
@inline
def new_take_while(w_test: W_Root, w_iterable: W_Root, /) -> W_Root:
    w_source = w_iterable.iterate()
    return giving_items_of(W_TakeWhile(w_test, w_source), w_source)


@constructor(DROPWHILE)
@inline
def new_drop_while(w_test: W_Root, w_iterable: W_Root, /) -> W_Root:
    w_source = w_iterable.iterate()
    return giving_items_of(W_DropWhile(w_test, w_source), w_source)


@constructor(FILTERFALSE)
@inline
def new_filter_false(w_test: W_Root, w_iterable: W_Root, /) -> W_Root:
    w_source = w_iterable.iterate()
    return giving_items_of(W_FilterFalse(w_test, w_source), w_source)


@constructor(COMPRESS)
@inline
def new_compress(w_data: W_Root, w_selectors: W_Root) -> W_Root:
    w_source = w_data.iterate()
    return giving_items_of(W_Compress(w_selectors.iterate(), w_source), w_source)


@constructor(STARMAP)
def new_star_map(w_function: W_Root, w_iterable: W_Root, /) -> W_StarMap:
    return W_StarMap(w_function, w_iterable.iterate())


class W_Accumulate(W_Applier):
    w_total: W_Root | None = None

    @inline
    def type_of(self) -> W_Type:
        return ACCUMULATE

    def advance(self) -> W_Root | None:
        if not self.has_turned and self.w_total is not None:
            self.has_turned = True
            return self.w_total
        self.has_turned = True
        w_item, w_total = self.w_source.next(), self.w_total
        if w_item is None:
            return None
        if w_total is None:
            self.w_total = w_item
        elif self.w_helper is w_None:
            self.w_total = space.binary(ops.ADD, w_total, w_item)
        else:
            self.w_total = space.call2(self.w_helper, w_total, w_item)
        return self.w_total


ACCUMULATE = tool_type("accumulate", W_Accumulate)


@constructor(ACCUMULATE)
def new_accumulate(
    w_iterable: W_Root, w_func: W_Root = w_None, *, w_initial: W_Root = w_None
) -> W_Accumulate:
    w_sums = W_Accumulate(w_func, w_iterable.iterate())
    w_sums.w_total = None if w_initial is w_None else w_initial
    return w_sums
