"""The iterators that pair, group and duplicate the items of others."""

from __future__ import annotations

from typing import Final

from interp import memory
from interp.modules.itertools.base import MODULE, W_Tool, tool_type
from interp.objects import attributes, errors, space
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.lists import ITEMS
from interp.objects.singletons import w_None
from interp.objects.strings import intern
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.hints import fresh, inline, remember, sketching

_COPY = intern("__copy__")


class W_Pairwise(W_Tool):
    w_source: W_Root | None
    w_last: W_Root | None

    def __init__(self, w_source: W_Root) -> None:
        self.w_source = w_source
        self.w_last = None

    @inline
    def type_of(self) -> W_Type:
        return PAIRWISE

    def advance(self) -> W_Root | None:
        w_source = self.w_source
        if w_source is None:
            return None
        w_first = self.w_last
        if w_first is None:
            # The source may itself step this iterator.
            w_first = self.w_last = w_source.next()
        w_second = None if w_first is None or self.w_source is None else w_source.next()
        self.w_last = w_second
        if w_first is None or w_second is None:
            self.w_source = None
            return None
        return new_pair(w_first, w_second)


PAIRWISE = tool_type("pairwise", W_Pairwise)


@constructor(PAIRWISE)
@inline
def new_pairwise(w_iterable: W_Root, /) -> W_Root:
    w_source = w_iterable.iterate()
    w_pairs = fresh(W_Pairwise(w_source))
    if sketching():
        w_item = w_source.next()
        if w_item is not None:
            remember(w_pairs, ITEMS, new_pair(w_item, w_item))
    return w_pairs


class W_ZipLongest(W_Tool):
    sources: Final[Array[W_Root | None]]
    w_filler: W_Root
    active: int

    def __init__(self, iterables: Array[W_Root], w_filler: W_Root) -> None:
        self.sources = nullable_array(W_Root, len(iterables))
        self.w_filler = w_filler
        self.active = len(iterables)
        for index, w_iterable in enumerate(iterables):
            self.sources[index] = w_iterable.iterate()

    @inline
    def type_of(self) -> W_Type:
        return ZIP_LONGEST

    def advance(self) -> W_Root | None:
        items = new_array(W_Root, len(self.sources))
        for index, w_source in enumerate(self.sources):
            w_item = None if w_source is None else w_source.next()
            if w_item is None and self.sources[index] is not None:
                self.sources[index] = None
                self.active -= 1
            items[index] = self.w_filler if w_item is None else w_item
        return W_Tuple(items) if self.active > 0 else None


ZIP_LONGEST = tool_type("zip_longest", W_ZipLongest)


@constructor(ZIP_LONGEST)
def new_zip_longest(rest: Array[W_Root], *, w_fillvalue: W_Root = w_None) -> W_ZipLongest:
    return W_ZipLongest(rest, w_fillvalue)


class W_GroupBy(W_Tool):
    w_source: Final[W_Root]
    w_function: Final[W_Root]
    # The item that has been read and not yet given, and its key.
    w_item: W_Root | None
    w_key: W_Root
    w_group: W_Group | None
    w_group_key: W_Root | None

    def __init__(self, w_source: W_Root, w_function: W_Root) -> None:
        self.w_source = w_source
        self.w_function = w_function
        self.w_item = None
        self.w_key = w_None
        self.w_group = None
        self.w_group_key = None

    @inline
    def type_of(self) -> W_Type:
        return GROUPBY

    def has_item(self) -> bool:
        if self.w_item is None:
            w_item = self.w_source.next()
            if w_item is None:
                return False
            w_function = self.w_function
            self.w_key = w_item if w_function is w_None else space.call1(w_function, w_item)
            self.w_item = w_item
        return True

    def is_in_group(self) -> bool:
        return self.w_group_key is not None and space.same_or_equal(self.w_group_key, self.w_key)

    def advance(self) -> W_Root | None:
        self.w_group = None
        while self.has_item():
            if not self.is_in_group():
                self.w_group_key = self.w_key
                w_group = self.w_group = W_Group(self)
                return new_pair(self.w_key, w_group)
            self.w_item = None
        return None


class W_Group(W_Tool):
    w_parent: Final[W_GroupBy]

    def __init__(self, w_parent: W_GroupBy) -> None:
        self.w_parent = w_parent

    @inline
    def type_of(self) -> W_Type:
        return GROUPER

    def advance(self) -> W_Root | None:
        w_parent = self.w_parent
        if w_parent.w_group is not self or not w_parent.has_item() or not w_parent.is_in_group():
            return None
        w_item = w_parent.w_item
        w_parent.w_item = None
        return w_item


GROUPBY = tool_type("groupby", W_GroupBy)
GROUPER = tool_type("_grouper", W_Group)


@constructor(GROUPBY)
def new_group_by(w_iterable: W_Root, w_key: W_Root = w_None) -> W_GroupBy:
    return W_GroupBy(w_iterable.iterate(), w_key)


@constructor(GROUPER)
def new_group(w_parent: W_GroupBy, w_key: W_Root, /) -> W_Group:
    w_group = w_parent.w_group = W_Group(w_parent)
    w_parent.w_group_key = w_key
    return w_group


class Link:
    """The last link is empty, and the first iterator to reach it fills it."""

    w_item: W_Root | None = None
    following: Link | None = None
    is_filling: bool = False


class W_TeeSource(W_Root):
    """What the iterators of one `tee` share."""

    w_iterator: Final[W_Root]
    last: Link

    def __init__(self, w_iterator: W_Root) -> None:
        self.w_iterator = w_iterator
        self.last = Link()

    @inline
    def type_of(self) -> W_Type:
        return TEE_SOURCE


class W_Tee(W_Tool):
    w_source: W_TeeSource
    link: Link

    def __init__(self, w_source: W_TeeSource, link: Link) -> None:
        self.w_source = w_source
        self.link = link

    @inline
    def type_of(self) -> W_Type:
        return TEE

    def advance(self) -> W_Root | None:
        link = self.link
        following = link.following
        if following is None:
            if link.is_filling:
                raise errors.runtime_error("cannot re-enter the tee iterator")
            link.is_filling = True
            try:
                link.w_item = self.w_source.w_iterator.next()
            finally:
                link.is_filling = False
            if link.w_item is None:
                return None
            following = link.following = self.w_source.last = Link()
        self.link = following
        return link.w_item


TEE = tool_type("_tee", W_Tee)
TEE_SOURCE = MODULE.new_type("itertools._tee_dataobject", is_member=True)


@constructor(TEE_SOURCE)
def new_tee_source(w_iterator: W_Root, /) -> W_TeeSource:
    return W_TeeSource(w_iterator)


@constructor(TEE)
def new_tee(w_iterable: W_Root, /) -> W_Root:
    w_iterator = w_iterable.iterate()
    if isinstance(w_iterator, W_Tee):
        return __copy__(w_iterator)
    w_source = W_TeeSource(w_iterator)
    return W_Tee(w_source, w_source.last)


@method(TEE)
def __copy__(self: W_Tee, /) -> W_Root:
    return W_Tee(self.w_source, self.link)


@MODULE.function()
def tee(w_iterable: W_Root, count: int = 2, /) -> W_Tuple:
    if count < 0:
        raise errors.value_error("n must be >= 0")
    memory.require(count, 32)
    copies = new_array(W_Root, count)
    if count > 0:
        copies[0] = w_iterable.iterate()
        if attributes.find_attribute(copies[0], _COPY) is None:
            copies[0] = new_tee(copies[0])
    for index in range(1, count):
        copies[index] = space.call0(attributes.get_attribute(copies[0], _COPY))
    return W_Tuple(copies)
