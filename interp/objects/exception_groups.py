"""Exception groups, and what `except*` does with them."""

from __future__ import annotations

from typing import Final

from interp.engine import enter_call, leave_call
from interp.objects import (
    aliases,
    attributes,
    errors,
    exceptions,
    gateway,
    lists,
    names,
    space,
    special,
)
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.errors import BASE_EXCEPTION_GROUP, EXCEPTION_GROUP
from interp.objects.exception_methods import NOTES, new_exception, positional
from interp.objects.exceptions import W_Exception
from interp.objects.functions import W_Function
from interp.objects.gateway import getter, method, static_method
from interp.objects.instance import SLOT_MARK
from interp.objects.instantiation import class_to_make
from interp.objects.lists import W_List
from interp.objects.set_table import W_SetTable
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import not_none
from translator.restricted.host import identity_hash

_MESSAGE, _MEMBERS = intern(SLOT_MARK + "message"), intern(SLOT_MARK + "exceptions")
_DERIVE, _SPLIT = intern("derive"), intern("split")


def is_group(w_object: W_Root) -> bool:
    return w_object.type_of().is_subtype(BASE_EXCEPTION_GROUP)


def members_of(w_group: W_Root) -> Array[W_Root]:
    w_members = w_group.get_own(_MEMBERS)
    assert isinstance(w_members, W_Tuple)
    return w_members.items


def _is_sequence(w_object: W_Root) -> bool:
    has_items = special.find(w_object, names.GETITEM) is not None
    return has_items and not isinstance(w_object.plain(), W_Dict)


@static_method(BASE_EXCEPTION_GROUP, "__new__")
def group_new(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class, given = class_to_make(BASE_EXCEPTION_GROUP, args), positional(args, keywords)
    callee = "BaseExceptionGroup.__new__()"
    if len(given) != 2:
        raise errors.type_error(f"{callee} takes exactly 2 arguments ({len(given)} given)")
    if not isinstance(given[0].plain(), W_Str):
        actual = "None" if given[0] is w_None else errors.type_name(given[0])
        raise errors.type_error(f"{callee} argument 1 must be str, not {actual}")
    if not _is_sequence(given[1]):
        raise errors.type_error("second argument (exceptions) must be a sequence")
    w_members = tuple_from(given[1])
    w_group = new_exception(_class_for(w_class, w_members.items), given)
    w_group.set_own(_MESSAGE, given[0])
    w_group.set_own(_MEMBERS, w_members)
    return w_group


def _class_for(w_asked: W_Type, members: Array[W_Root]) -> W_Type:
    if len(members) == 0:
        raise errors.value_error("second argument (exceptions) must be a non-empty sequence")
    are_ordinary = True
    for index, w_member in enumerate(members):
        if not isinstance(w_member, W_Exception):
            raise errors.value_error(
                f"Item {index} of second argument (exceptions) is not an exception"
            )
        are_ordinary &= w_member.w_type.is_subtype(errors.EXCEPTION)
    if are_ordinary:
        return EXCEPTION_GROUP if w_asked is BASE_EXCEPTION_GROUP else w_asked
    if w_asked.is_subtype(errors.EXCEPTION):
        holder = "an ExceptionGroup" if w_asked is EXCEPTION_GROUP else f"'{w_asked.name}'"
        raise errors.type_error(f"Cannot nest BaseExceptions in {holder}")
    return w_asked


def _new_group(w_message: W_Root, w_members: W_Root) -> W_Root:
    return space.call2(BASE_EXCEPTION_GROUP, w_message, w_members)


gateway.class_method(BASE_EXCEPTION_GROUP, "__class_getitem__")(aliases.new_alias)


@getter(BASE_EXCEPTION_GROUP)
def message(self: W_Exception) -> W_Root:
    return not_none(self.get_own(_MESSAGE))


@getter(BASE_EXCEPTION_GROUP, "exceptions")
def get_members(self: W_Exception) -> W_Root:
    return not_none(self.get_own(_MEMBERS))


@method(BASE_EXCEPTION_GROUP, "__str__")
def group_str(self: W_Exception, /) -> str:
    count = len(members_of(self))
    return f"{message(self).to_str()} ({count} sub-exception{'s' if count > 1 else ''})"


@method(BASE_EXCEPTION_GROUP)
def derive(self: W_Exception, w_members: W_Root, /) -> W_Root:
    return _new_group(message(self), w_members)


class Condition:
    def accepts(self, w_exception: W_Root) -> bool:
        raise AssertionError


class Asked(Condition):
    """A function, an exception class, or a tuple of such classes."""

    w_test: Final[W_Root]

    def __init__(self, w_test: W_Root) -> None:
        self.w_test = w_test
        if isinstance(w_test, W_Function):
            return
        classes = w_test.items if isinstance(w_test, W_Tuple) else array_of(W_Root, [w_test])
        for w_class in classes:
            if not isinstance(w_class, W_Type) or not w_class.is_subtype(errors.BASE_EXCEPTION):
                raise errors.type_error(
                    "expected a function, exception type or tuple of exception types"
                )

    def accepts(self, w_exception: W_Root) -> bool:
        if isinstance(self.w_test, W_Function):
            return space.call1(self.w_test, w_exception).is_true()
        return exceptions.matches(w_exception, self.w_test).value


class Among(Condition):
    """Being one of the leaves of some groups."""

    leaves: Final[W_SetTable]

    def __init__(self) -> None:
        self.leaves = W_SetTable()

    def add_leaves(self, w_root: W_Root) -> None:
        waiting = [w_root]
        while waiting:
            w_exception = waiting.pop()
            if is_group(w_exception):
                for w_member in members_of(w_exception):
                    waiting.append(w_member)
            else:
                self.leaves.insert(w_exception, identity_hash(w_exception))

    def accepts(self, w_exception: W_Root) -> bool:
        return self.leaves.holds(w_exception, identity_hash(w_exception))


def _split(w_exception: W_Root, condition: Condition, keeps_rest: bool) -> tuple[W_Root, W_Root]:
    """The part that meets the condition, and the rest. Either may be `w_None`."""
    w_nothing: W_Root = w_None
    if condition.accepts(w_exception):
        return w_exception, w_nothing
    if not is_group(w_exception):
        return w_nothing, w_exception if keeps_rest else w_nothing
    w_matched, w_others = W_List(), W_List()
    enter_call(" in exceptiongroup_split_recursive")
    try:
        for w_member in members_of(w_exception):
            w_match, w_rest = _split(w_member, condition, keeps_rest)
            if w_match is not w_None:
                w_matched.add(w_match)
            if w_rest is not w_None:
                w_others.add(w_rest)
    finally:
        leave_call()
    return _subset(w_exception, w_matched), _subset(w_exception, w_others)


def _subset(w_group: W_Root, w_members: W_List) -> W_Root:
    if w_members.size == 0:
        return w_None
    assert isinstance(w_group, W_Exception)
    w_part = space.call1(attributes.get_attribute(w_group, _DERIVE), w_members)
    if not isinstance(w_part, W_Exception) or not is_group(w_part):
        raise errors.type_error("derive must return an instance of BaseExceptionGroup")
    if w_group.w_traceback is not None:
        w_part.w_traceback = w_group.w_traceback
    w_part.w_context = w_group.w_context
    w_part.w_cause = w_group.w_cause
    w_part.suppress_context = True
    w_notes = attributes.find_attribute(w_group, NOTES)
    if w_notes is not None and _is_sequence(w_notes):
        attributes.set_attribute(w_part, NOTES, lists.list_from(w_notes))
    return w_part


@method(BASE_EXCEPTION_GROUP)
def split(self: W_Exception, w_test: W_Root, /) -> W_Root:
    w_match, w_rest = _split(self, Asked(w_test), True)
    return new_pair(w_match, w_rest)


@method(BASE_EXCEPTION_GROUP)
def subgroup(self: W_Exception, w_test: W_Root, /) -> W_Root:
    return _split(self, Asked(w_test), False)[0]


def catch_part(w_exception: W_Root, w_classes: W_Root) -> Array[W_Root]:
    """What an `except*` clause leaves of the exception, and what it catches."""
    is_caught = exceptions.matches(w_exception, w_classes).value
    w_plain = w_classes.plain()
    for w_class in w_plain.items if isinstance(w_plain, W_Tuple) else array_of(W_Root, [w_classes]):
        if isinstance(w_class, W_Type) and w_class.is_subtype(BASE_EXCEPTION_GROUP):
            raise errors.type_error(
                "catching ExceptionGroup with except* is not allowed. Use except instead."
            )
    parts = array_of(W_Root, [w_exception, w_None])
    if is_caught:
        parts[0], parts[1] = w_None, w_exception
        if not is_group(w_exception):
            parts[1] = _new_group(new_str(""), W_Tuple(array_of(W_Root, [w_exception])))
    elif is_group(w_exception):
        w_split = space.call1(attributes.get_attribute(w_exception, _SPLIT), w_classes)
        pair = tuple_from(w_split).items
        if len(pair) != 2:
            raise errors.type_error("split must return a pair")
        if pair[0] is not w_None:
            parts[0], parts[1] = pair[1], pair[0]
    if parts[1] is not w_None:
        exceptions.restore_handling(parts[1])
    return parts


def combine_raised(w_original: W_Root, w_left: W_List) -> W_Root:
    """What a `try` raises after its `except*` clauses, or `w_None`. `w_left` has what they raised,
    and then what none of them caught."""
    if not is_group(w_original):
        return w_left.load(0)
    assert isinstance(w_original, W_Exception)
    w_raised, raised_again = W_List(), Among()
    for w_each in w_left.to_array():
        if not isinstance(w_each, W_Exception):
            continue
        if (
            w_each.w_traceback is w_original.w_traceback
            and w_each.w_cause is w_original.w_cause
            and w_each.w_context is w_original.w_context
        ):
            raised_again.add_leaves(w_each)
        else:
            w_raised.add(w_each)
    w_kept = _split(w_original, raised_again, False)[0]
    if w_kept is not w_None or w_raised.size == 0:
        w_raised.add(w_kept)
    return w_raised.load(0) if w_raised.size == 1 else _new_group(new_str(""), w_raised)
