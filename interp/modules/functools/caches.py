"""The wrapper that `lru_cache` makes."""

from __future__ import annotations

from typing import Final

from interp.modules.builtins import callable_
from interp.modules.functools.partials import MODULE
from interp.objects import attributes, errors, longs, names, numbers
from interp.objects.base import W_Root
from interp.objects.dict_holders import W_WithDict
from interp.objects.gateway import constructor, method
from interp.objects.ints import W_Bool, new_int
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from interp.objects.with_dict import give_dict
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline, promote, pure, recall, remember

CACHE = give_dict(MODULE.new_type("functools._lru_cache_wrapper", is_member=True))
_UNBOUNDED = -1
_RESULTS = "results"


class Link(W_Root):
    """An entry of a bounded cache, in a ring from the oldest to the newest. No program sees one."""

    w_key: W_Root
    hash: int
    w_result: W_Root
    older: Link
    newer: Link

    def __init__(self, w_key: W_Root, hash_: int, w_result: W_Root) -> None:
        self.w_key = w_key
        self.hash = hash_
        self.w_result = w_result
        self.older = self
        self.newer = self

    def move_before(self, root: Link) -> None:
        self.leave()
        self.older, self.newer = root.older, root
        root.older.newer = self
        root.older = self

    def leave(self) -> None:
        self.older.newer = self.newer
        self.newer.older = self.older


class W_Cache(W_WithDict):
    w_function: Final[W_Root]
    limit: Final[int]
    is_typed: Final[bool]
    w_info_class: Final[W_Root]
    table: Final[W_Table]
    root: Link
    hits: int = 0
    misses: int = 0
    # That of the key which was last looked for. Hashing may run code, so it is done once.
    last_hash: int = 0

    @inline
    def __init__(
        self, w_function: W_Root, limit: int, is_typed: bool, w_info_class: W_Root
    ) -> None:
        self.w_function = w_function
        self.limit = limit
        self.is_typed = is_typed
        self.w_info_class = w_info_class
        self.table = W_Table()
        self.root = Link(w_None, 0, w_None)

    @inline
    def type_of(self) -> W_Type:
        return CACHE

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_key = self._key(args, keywords)
        w_known = self._find(w_key)
        if w_known is not None:
            return recall(self, _RESULTS, w_known)
        hash_ = self.last_hash
        w_result = self.w_function.call(args, keywords)
        remember(self, _RESULTS, w_result)
        self._keep(w_key, hash_, w_result)
        return w_result

    @inline
    def _key(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        if keywords is not None or self.is_typed:
            return self._long_key(args, keywords)
        if promote(len(args)) == 1:
            return _key_for_one(args[0])
        return W_Tuple(args)

    def _long_key(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Tuple:
        parts: list[W_Root] = []
        for w_argument in args:
            parts.append(w_argument)
            if self.is_typed:
                parts.append(w_argument.type_of())
        if keywords is not None:
            parts.append(CACHE)  # no program passes this as an argument in that place
            for name in keywords:
                parts.append(name)
        return W_Tuple(array_of(W_Root, parts))

    def _find(self, w_key: W_Root) -> W_Root | None:
        entry = -1
        if self.limit != 0:
            hash_ = w_key.to_hash()
            entry = self.table.find(w_key, hash_)
            self.last_hash = hash_
        if entry < 0:
            self.misses += 1
            return None
        self.hits += 1
        w_found = self.table.value_at(entry)
        if isinstance(w_found, Link):
            w_found.move_before(self.root)
            return w_found.w_result
        return w_found

    def _keep(self, w_key: W_Root, hash_: int, w_result: W_Root) -> None:
        table = self.table
        if self.limit == _UNBOUNDED:
            table.put_hashed(w_key, hash_, w_result)
        elif self.limit != 0 and table.find(w_key, hash_) < 0:
            if table.size >= self.limit:
                oldest = self.root.newer
                oldest.leave()
                if (entry := table.find(oldest.w_key, oldest.hash)) >= 0:
                    table.remove_at(entry)
            link = Link(w_key, hash_, w_result)
            link.move_before(self.root)
            table.put_hashed(w_key, hash_, link)

    @inline
    def is_method(self) -> bool:
        return True


@pure
def _key_for_one(w_argument: W_Root) -> W_Root:
    if (
        isinstance(w_argument, W_Str)
        or longs.is_int(w_argument)
        and not isinstance(w_argument, W_Bool)
    ):
        return w_argument
    return W_Tuple(array_of(W_Root, [w_argument]))


expose(W_Cache, CACHE)


@constructor(CACHE)
@inline
def new_cache(
    w_user_function: W_Root, w_maxsize: W_Root, typed: bool, w_cache_info_type: W_Root
) -> W_Root:
    if not callable_(w_user_function):
        raise errors.type_error("the first argument must be callable")
    return W_Cache(w_user_function, _limit_of(w_maxsize), typed, w_cache_info_type)


def _limit_of(w_maxsize: W_Root) -> int:
    if w_maxsize is not w_None and not numbers.has_index(w_maxsize):
        raise errors.type_error("maxsize should be integer or None")
    return _UNBOUNDED if w_maxsize is w_None else max(numbers.to_count(w_maxsize), 0)


@method(CACHE)
def cache_info(self: W_Cache, /) -> W_Root:
    w_limit = w_None if self.limit == _UNBOUNDED else new_int(self.limit)
    counts = [new_int(self.hits), new_int(self.misses), w_limit, new_int(self.table.size)]
    return self.w_info_class.call(array_of(W_Root, counts), None)


@method(CACHE)
def cache_clear(self: W_Cache, /) -> None:
    self.table.clear()
    self.root, self.hits, self.misses = Link(w_None, 0, w_None), 0, 0


@method(CACHE)
def __reduce__(self: W_Cache, /) -> W_Root:
    return attributes.get_attribute(self, names.QUALNAME)


@method(CACHE, "__copy__")
@method(CACHE, "__deepcopy__")
def _itself(self: W_Cache, w_memo: W_Root = w_None, /) -> W_Root:
    return self
