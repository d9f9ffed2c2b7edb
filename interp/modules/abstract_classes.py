"""The `_abc` module, behind `abc.ABCMeta`."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.modules.registry import BuiltinModule
from interp.modules.weak_references import REFERENCE
from interp.objects import attributes, errors, lists, names, space, subtyping, types
from interp.objects.base import W_Root
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Bool, W_Int, new_int, w_False, w_True
from interp.objects.singletons import w_NotImplemented
from interp.objects.strings import W_Str, intern
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted import process
from translator.restricted.arrays import Array, array_of, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import inline
from translator.restricted.host import Weak, identity_hash

MODULE = BuiltinModule("_abc", home=__name__)
DATA = MODULE.new_type("_abc._abc_data")
_IMPL, _IS_ABSTRACT = intern("_abc_impl"), intern("__isabstractmethod__")
_HOOK, _SUBCLASSES = intern("__subclasshook__"), intern("__subclasses__")
_FLAGS, _SEQUENCE_AND_MAPPING = intern("__abc_tpflags__"), 0x60


class Member:
    reference: Final[Weak]
    following: Final[Member | None]

    def __init__(self, w_class: W_Root, following: Member | None) -> None:
        self.reference = process.weak_new(w_class)
        self.following = following


class ClassSet:
    """It does not keep them alive."""

    chains: Array[Member | None]
    count: int = 0

    def __init__(self) -> None:
        self.chains = nullable_array(Member, 1)

    def holds(self, w_class: W_Root) -> bool:
        member = self.chains[identity_hash(w_class) & (len(self.chains) - 1)]
        while member is not None and process.weak_get(member.reference, W_Root) is not w_class:
            member = member.following
        return member is not None

    def add(self, w_class: W_Root) -> None:
        if self.holds(w_class):
            return
        if self.count >= len(self.chains):
            classes, size = self.classes(), 4
            while size < 2 * len(classes):
                size *= 2
            self.chains, self.count = nullable_array(Member, size), 0
            for w_kept in classes:
                self.add(w_kept)
        index = identity_hash(w_class) & (len(self.chains) - 1)
        self.chains[index] = Member(w_class, self.chains[index])
        self.count += 1

    def classes(self) -> list[W_Root]:
        found: list[W_Root] = []
        for first in self.chains:
            member = first
            while member is not None:
                if (w_class := process.weak_get(member.reference, W_Root)) is not None:
                    found.append(w_class)
                member = member.following
        return found


class W_AbcData(W_Root):
    registered: ClassSet
    accepted: ClassSet
    refused: ClassSet
    # A refusal lapses when a class is registered anywhere.
    registration_count: int = 0

    def __init__(self) -> None:
        self.registered, self.accepted, self.refused = ClassSet(), ClassSet(), ClassSet()

    @inline
    def type_of(self) -> W_Type:
        return DATA

    def has_refused(self, w_class: W_Root) -> bool:
        if self.registration_count != get_cache_token():
            self.refused, self.registration_count = ClassSet(), get_cache_token()
        return self.refused.holds(w_class)


def _data(w_self: W_Root) -> W_AbcData:
    w_data = w_self.lookup(_IMPL) if isinstance(w_self, W_Type) else None
    if w_data is None:
        w_data = attributes.get_attribute(w_self, _IMPL)
    if not isinstance(w_data, W_AbcData):
        raise errors.type_error("_abc_impl is set to a wrong type")
    return w_data


def _is_abstract(w_member: W_Root | None) -> bool:
    w_mark = None if w_member is None else attributes.find_attribute(w_member, _IS_ABSTRACT)
    return w_mark is not None and w_mark.is_true()


@MODULE.function()
def get_cache_token() -> int:
    return current(Engine).abc_registration_count


@MODULE.function()
def _abc_init(w_self: W_Root, /) -> None:
    w_names, w_members = lists.W_List(), attributes.get_attribute(w_self, names.DICT)
    for w_name in tuple_from(w_members).items:
        if _is_abstract(w_members.getitem(w_name)):
            w_names.add(w_name)
    for w_base in tuple_from(attributes.get_attribute(w_self, names.BASES)).items:
        w_inherited = attributes.find_attribute(w_base, names.ABSTRACTMETHODS)
        if w_inherited is not None:
            for w_name in tuple_from(w_inherited).items:
                if _is_abstract(attributes.find_attribute(w_self, attributes.to_name(w_name))):
                    w_names.add(w_name)
    attributes.set_attribute(w_self, names.ABSTRACTMETHODS, space.call1(types.FROZENSET, w_names))
    attributes.set_attribute(w_self, _IMPL, W_AbcData())
    w_flags = w_self.members.get(_FLAGS) if isinstance(w_self, W_Type) else None
    if isinstance(w_flags, W_Int) and ~w_flags.value & _SEQUENCE_AND_MAPPING == 0:
        raise errors.type_error(
            "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING"
        )


@MODULE.function()
def _abc_register(w_self: W_Root, w_subclass: W_Root, /) -> W_Root:
    if not isinstance(w_subclass, W_Type):
        raise errors.type_error("Can only register classes")
    if not subtyping.is_subclass(w_subclass, w_self):
        if subtyping.is_subclass(w_self, w_subclass):
            raise errors.runtime_error("Refusing to create an inheritance cycle")
        _data(w_self).registered.add(w_subclass)
        current(Engine).abc_registration_count += 1
    return w_subclass


def _ask(w_self: W_Root, name: W_Str, w_class: W_Root) -> W_Root:
    return space.call1(attributes.get_attribute(w_self, name), w_class)


@MODULE.function()
def _abc_instancecheck(w_self: W_Root, w_instance: W_Root, /) -> W_Root:
    w_data, w_type = _data(w_self), w_instance.type_of()
    w_class: W_Root = w_type
    if isinstance(w_instance, W_Instance):
        w_class = attributes.get_attribute(w_instance, names.CLASS)
    if w_data.accepted.holds(w_class):
        return w_True
    if w_class is w_type:
        return w_False if w_data.has_refused(w_type) else _ask(w_self, names.SUBCLASSCHECK, w_type)
    w_answer = _ask(w_self, names.SUBCLASSCHECK, w_class)
    return w_answer if w_answer.is_true() else _ask(w_self, names.SUBCLASSCHECK, w_type)


@MODULE.function()
def _abc_subclasscheck(w_self: W_Root, w_subclass: W_Root, /) -> bool:
    if not isinstance(w_subclass, W_Type):
        raise errors.type_error("issubclass() arg 1 must be a class")
    w_data = _data(w_self)
    if w_data.accepted.holds(w_subclass):
        return True
    if w_data.has_refused(w_subclass):
        return False
    is_accepted = _decide(w_self, w_data, w_subclass)
    (w_data.accepted if is_accepted else w_data.refused).add(w_subclass)
    return is_accepted


def _decide(w_self: W_Root, w_data: W_AbcData, w_subclass: W_Type) -> bool:
    w_verdict = _ask(w_self, _HOOK, w_subclass)
    if isinstance(w_verdict, W_Bool):
        return w_verdict.value
    if w_verdict is not w_NotImplemented:
        message = "__subclasshook__ must return either False, True, or NotImplemented"
        raise errors.error(errors.ASSERTION_ERROR, message)
    if isinstance(w_self, W_Type) and w_subclass.is_subtype(w_self):
        return True
    for w_registered in w_data.registered.classes():
        if subtyping.is_subclass(w_subclass, w_registered):
            return True
    w_heirs = space.call0(attributes.get_attribute(w_self, _SUBCLASSES)).plain()
    if not isinstance(w_heirs, lists.W_List):
        raise errors.type_error("__subclasses__() must return a list")
    for w_heir in w_heirs.to_array():
        if subtyping.is_subclass(w_subclass, w_heir):
            return True
    return False


@MODULE.function()
def _reset_registry(w_self: W_Root, /) -> None:
    _data(w_self).registered = ClassSet()


@MODULE.function()
def _reset_caches(w_self: W_Root, /) -> None:
    w_data = _data(w_self)
    w_data.accepted, w_data.refused = ClassSet(), ClassSet()


def _references(classes: ClassSet) -> W_Root:
    w_references = lists.W_List()
    for w_class in classes.classes():
        w_references.add(space.call1(REFERENCE, w_class))
    return space.call1(types.SET, w_references)


@MODULE.function()
def _get_dump(w_self: W_Root, /) -> W_Root:
    w_data = _data(w_self)
    sets = [
        _references(w_data.registered),
        _references(w_data.accepted),
        _references(w_data.refused),
    ]
    return W_Tuple(array_of(W_Root, sets + [new_int(w_data.registration_count)]))
