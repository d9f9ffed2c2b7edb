"""`partial` and `reduce`."""

from __future__ import annotations

from typing import Final

from interp.engine import enter_call, leave_call
from interp.modules.builtins import callable_
from interp.modules.registry import BuiltinModule
from interp.objects import aliases, errors, sequences, space, special
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.dict_holders import W_WithDict
from interp.objects.dicts import W_Dict
from interp.objects.gateway import class_method, constructor, getter, method, setter
from interp.objects.iterators import get_ready
from interp.objects.pouring import next_in_turn
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from interp.objects.with_dict import dict_of, give_dict, set_dict_of
from interp.turns import Turns, can_take_turns, take_turns
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.hints import (
    inline,
    is_constant,
    is_single,
    not_none,
    promote,
    rare,
    recall,
    recalls_only,
    remember,
    sketching,
)

MODULE = BuiltinModule("_functools", home=__package__)
PARTIAL = give_dict(MODULE.new_type("functools.partial", can_subclass=True))
_FUNCTION, _ARGUMENTS = "function", "arguments"


class W_Partial(W_WithDict):
    w_function: W_Root
    w_arguments: W_Tuple
    w_keywords: W_Dict

    @inline
    def __init__(self, w_function: W_Root, w_arguments: W_Tuple, w_keywords: W_Dict) -> None:
        self.w_function = w_function
        self.w_arguments = w_arguments
        self.w_keywords = w_keywords

    @inline
    def type_of(self) -> W_Type:
        return PARTIAL

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        """Only a partial that was made of a function and positional arguments dissolves."""
        if recalls_only(self, _ARGUMENTS, W_Tuple):
            w_arguments = recall(self, _ARGUMENTS, self.w_arguments)
            if is_constant(promote(len(w_arguments.items))) and is_constant(promote(len(args))):
                if sketching() or self.w_keywords.size == 0:
                    w_function = recall(self, _FUNCTION, self.w_function)
                    return w_function.call(_joined(w_arguments.items, args), keywords)
                rare()
        return self._call_any(args, keywords)

    def _call_any(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        enter_call(" while calling a Python object")
        try:
            if self.w_keywords.size == 0:
                return self.w_function.call(_joined(self.w_arguments.items, args), keywords)
            return self._call_with_keywords(args, keywords)
        finally:
            leave_call()

    def _call_with_keywords(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_named, fixed = self.w_keywords, self.w_arguments.items
        if keywords is not None:
            w_named = _with_keywords(w_named, args, keywords)
        count = len(args) - (0 if keywords is None else len(keywords))
        names, values = (
            new_array(W_Str, w_named.size),
            new_array(W_Root, len(fixed) + count + w_named.size),
        )
        copy_items(fixed, 0, values, 0, len(fixed))
        copy_items(args, 0, values, len(fixed), count)
        entry = -1
        for index in range(len(names)):
            entry = w_named.next_entry(entry + 1)
            w_name = not_none(w_named.key_at(entry)).plain()
            if not isinstance(w_name, W_Str):
                raise errors.type_error("keywords must be strings")
            names[index], values[len(fixed) + count + index] = w_name, w_named.value_at(entry)
        return self.w_function.call(values, names)


@inline
def _joined(first: Array[W_Root], second: Array[W_Root]) -> Array[W_Root]:
    count, more = promote(len(first)), promote(len(second))
    items = new_array(W_Root, count + more)
    copy_items(first, 0, items, 0, count)
    copy_items(second, 0, items, count, more)
    return items


def _with_keywords(w_known: W_Dict, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Dict:
    w_named = W_Dict()
    w_named.put_all(w_known)
    if keywords is not None:
        for index, name in enumerate(keywords):
            w_named.put(name, args[len(args) - len(keywords) + index])
    return w_named


expose(W_Partial, PARTIAL)
class_method(PARTIAL, "__class_getitem__")(aliases.new_alias)


@constructor(PARTIAL)
@inline
def new_partial(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if keywords is None and promote(len(args)) > 0:
        if not isinstance(args[0], W_Partial) and callable_(args[0]):
            w_partial = W_Partial(args[0], W_Tuple(space.skip(args, 1)), W_Dict())
            remember(w_partial, _FUNCTION, w_partial.w_function)
            remember(w_partial, _ARGUMENTS, w_partial.w_arguments)
            return w_partial
    return _new_partial(args, keywords)


def _new_partial(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Partial:
    count = len(args) - (0 if keywords is None else len(keywords))
    if count == 0:
        raise errors.type_error("type 'partial' takes at least one argument")
    w_function, fixed, w_named, own = args[0], NO_ARGS, W_Dict(), new_array(W_Root, count - 1)
    if isinstance(w_function, W_Partial) and w_function.w_dict is None:
        fixed, w_named = w_function.w_arguments.items, w_function.w_keywords
        w_function = w_function.w_function
    if not callable_(w_function):
        raise errors.type_error("the first argument must be callable")
    copy_items(args, 1, own, 0, count - 1)
    return W_Partial(
        w_function, W_Tuple(_joined(fixed, own)), _with_keywords(w_named, args, keywords)
    )


def _refuse_change(w_self: W_Root, w_value: W_Root = w_None) -> None:
    raise errors.attribute_error("readonly attribute")


@getter(PARTIAL)
def func(self: W_Partial) -> W_Root:
    return self.w_function


@getter(PARTIAL, "args")
def arguments(self: W_Partial) -> W_Root:
    return self.w_arguments


@getter(PARTIAL, "keywords")
def named(self: W_Partial) -> W_Root:
    return self.w_keywords


for _name in ("func", "args", "keywords"):
    setter(PARTIAL, _name)(_refuse_change)


def _partial_in(w_self: W_Root) -> W_Partial:
    w_partial = w_self.plain()
    assert isinstance(w_partial, W_Partial)
    return w_partial


@method(PARTIAL)
def __repr__(w_self: W_Root, /) -> str:
    self = _partial_in(w_self)
    if not sequences.enter_repr(self):
        return "..."
    try:
        parts = [self.w_function.to_repr()]
        for w_argument in self.w_arguments.items:
            parts.append(w_argument.to_repr())
        entry = -1
        while (entry := self.w_keywords.next_entry(entry + 1)) >= 0:
            w_name, w_value = (
                not_none(self.w_keywords.key_at(entry)),
                self.w_keywords.value_at(entry),
            )
            parts.append(f"{w_name.to_str()}={w_value.to_repr()}")
        return f"{errors.type_name(w_self)}({', '.join(parts)})"
    finally:
        sequences.leave_repr()


@method(PARTIAL)
def __reduce__(w_self: W_Root, /) -> W_Root:
    self = _partial_in(w_self)
    w_own = w_None if self is w_self and self.w_dict is None else dict_of(w_self)
    w_state = W_Tuple(array_of(W_Root, [self.w_function, self.w_arguments, self.w_keywords, w_own]))
    w_call = W_Tuple(array_of(W_Root, [self.w_function]))
    return W_Tuple(array_of(W_Root, [w_self.type_of(), w_call, w_state]))


@method(PARTIAL)
def __setstate__(w_self: W_Root, w_state: W_Root, /) -> None:
    self, w_parts = _partial_in(w_self), w_state.plain()
    if isinstance(w_parts, W_Tuple) and len(w_parts.items) == 4 and callable_(w_parts.items[0]):
        w_arguments, w_named = w_parts.items[1].plain(), w_parts.items[2].plain()
        w_named = W_Dict() if w_named is w_None else w_named
        if isinstance(w_arguments, W_Tuple) and isinstance(w_named, W_Dict):
            self.w_function, self.w_arguments, self.w_keywords = (
                w_parts.items[0],
                w_arguments,
                w_named,
            )
            set_dict_of(w_self, W_Dict() if w_parts.items[3] is w_None else w_parts.items[3])
            return
    raise errors.type_error("invalid partial state")


@MODULE.function()
@inline
def reduce(w_function: W_Root, w_iterable: W_Root, w_initial: W_Root | None = None, /) -> W_Root:
    if not sketching():
        if is_single(w_iterable) and can_take_turns():
            return _reduce(w_function, w_iterable, w_initial)
        return _reduce_any(w_function, w_iterable, w_initial)
    w_item = w_iterable.iterate().next()
    if w_item is None:
        raise errors.type_error("")
    # The owner of the slot is the function, whose results come round again.
    remember(w_function, "reduced", w_item if w_initial is None else w_initial)
    w_result = recall(w_function, "reduced", w_item)
    remember(w_function, "reduced", space.call2(w_function, w_result, w_item))
    return w_result


class _Folding(Turns):
    w_function: Final[W_Root]
    w_iterator: Final[W_Root]
    w_result: W_Root

    @inline
    def __init__(self, w_function: W_Root, w_iterator: W_Root, w_first: W_Root) -> None:
        self.w_function = w_function
        self.w_iterator = w_iterator
        self.w_result = w_first

    @inline
    def turn(self) -> bool:
        w_item = next_in_turn(self.w_iterator)
        if w_item is None:
            return False
        self.w_result = space.call2(self.w_function, self.w_result, w_item)
        return True


def _reduce_any(w_function: W_Root, w_iterable: W_Root, w_first: W_Root | None) -> W_Root:
    return _reduce(w_function, w_iterable, w_first)


@inline
def _reduce(w_function: W_Root, w_iterable: W_Root, w_first: W_Root | None) -> W_Root:
    if not special.is_iterable(w_iterable):
        raise errors.type_error("reduce() arg 2 must support iteration")
    w_iterator = w_iterable.iterate()
    get_ready(w_iterator)
    if w_first is None and (w_first := w_iterator.next()) is None:
        raise errors.type_error("reduce() of empty iterable with no initial value")
    folding = _Folding(w_function, w_iterator, w_first)
    take_turns(folding)
    return folding.w_result
