"""What annotations evaluate to: `list[int]` and `int | None`."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine, enter_call, leave_call
from interp.objects import adapters, attributes, errors, lists, sets, space, types
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.gateway import class_method, constructor, getter, method
from interp.objects.instance import W_Instance
from interp.objects.ints import new_bool, w_True
from interp.objects.mapping_proxies import MAPPING_PROXY
from interp.objects.singletons import w_Ellipsis, w_None, w_NotImplemented
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple, new_pair, w_empty_tuple
from interp.objects.type_methods import full_name, gather_members
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.hints import inline

ALIAS = types.builtin_type("types.GenericAlias", can_subclass=True)
UNION = types.builtin_type("types.UnionType")
_TYPING, _PARAMETERS, _SUBSTITUTED = map(intern, ("typing", "parameters", "substituted"))
_ORIGINAL_CLASS = intern("__orig_class__")


class W_TypeExpression(W_Root):
    w_arguments: W_Tuple

    def binary(self, op: int, w_other: W_Root) -> W_Root:
        return unite(self, w_other) if op == ops.OR else w_NotImplemented

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return unite(w_other, self) if op == ops.OR else w_NotImplemented

    def getitem(self, w_key: W_Root) -> W_Root:
        if len(parameters(self).items) == 0:
            raise errors.type_error(f"{self.to_repr()} is not a generic class")
        w_given = space.call2(_helper(_SUBSTITUTED), self, w_key)
        assert isinstance(w_given, W_Tuple)
        if isinstance(self, W_Alias):
            return W_Alias(self.w_origin, w_given, self.is_starred)
        w_union = w_given.items[0]
        for w_member in space.skip(w_given.items, 1):
            w_union = space.binary(ops.OR, w_union, w_member)
        return w_union

    def spell_arguments(self, separator: str) -> str:
        parts: list[str] = []
        for w_argument in self.w_arguments.items:
            is_none = isinstance(self, W_Union) and w_argument is types.NONE
            parts.append("None" if is_none else _spell(w_argument))
        return separator.join(parts)


class W_Alias(W_TypeExpression):
    w_origin: Final[W_Root]
    is_starred: bool

    def __init__(self, w_origin: W_Root, w_arguments: W_Tuple, is_starred: bool = False) -> None:
        self.is_starred = is_starred
        self.w_origin = w_origin
        self.w_arguments = w_arguments

    @inline
    def type_of(self) -> W_Type:
        return ALIAS

    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_made = self.w_origin.call(args, keywords)
        if isinstance(w_made, W_Instance):
            try:
                attributes.set_attribute(w_made, _ORIGINAL_CLASS, self)
            except OperationError as error:
                if not error.matches(errors.ATTRIBUTE_ERROR) and not error.matches(
                    errors.TYPE_ERROR
                ):
                    raise
        return w_made

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Alias) or op not in (ops.EQ, ops.NE):
            return w_NotImplemented
        same = self.is_starred == w_other.is_starred and self.w_origin.equals(w_other.w_origin)
        return new_bool((same and self.w_arguments.equals(w_other.w_arguments)) == (op == ops.EQ))

    def to_hash(self) -> int:
        return (self.w_origin.to_hash() ^ self.w_arguments.to_hash()) & ~1

    def to_repr(self) -> str:
        arguments = self.spell_arguments(", ")
        star = "*" if self.is_starred else ""
        return f"{star}{_spell(self.w_origin)}[{'()' if arguments == '' else arguments}]"


class W_Union(W_TypeExpression):
    def __init__(self, w_arguments: W_Tuple) -> None:
        self.w_arguments = w_arguments

    @inline
    def type_of(self) -> W_Type:
        return UNION

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Union) or op not in (ops.EQ, ops.NE):
            return w_NotImplemented
        return sets.as_set(self.w_arguments).compare(op, sets.as_set(w_other.w_arguments))

    def to_hash(self) -> int:
        return sets.as_set(self.w_arguments).content_hash()

    def to_repr(self) -> str:
        return self.spell_arguments(" | ")


def _helper(name: W_Str) -> W_Root:
    from interp.importing import import_by_name

    return attributes.get_attribute(import_by_name("_type_variables"), name)


def _spell(w_object: W_Root) -> str:
    if isinstance(w_object, W_Type):
        return full_name(w_object)
    enter_call(" while getting the repr of an object")
    try:
        return "..." if w_object is w_Ellipsis else w_object.to_repr()
    finally:
        leave_call()


expose(W_Alias, ALIAS, binary=[ops.OR])
expose(W_Union, UNION, binary=[ops.OR])


@constructor(ALIAS)
def new_alias(w_origin: W_Root, w_arguments: W_Root, /) -> W_Root:
    if isinstance(w_arguments, W_Tuple):
        return W_Alias(w_origin, w_arguments)
    return W_Alias(w_origin, W_Tuple(array_of(W_Root, [w_arguments])))


for _w_type in (
    types.LIST,
    types.TUPLE,
    types.DICT,
    types.SET,
    types.FROZENSET,
    adapters.ENUMERATE,
    MAPPING_PROXY,
):
    class_method(_w_type, "__class_getitem__")(new_alias)


@method(types.TYPE, "__or__")
def unite(w_left: W_Root, w_right: W_Root, /) -> W_Root:
    w_members = lists.W_List()
    if not _add_members(w_members, w_left) or not _add_members(w_members, w_right):
        return w_NotImplemented
    return w_members.load(0) if w_members.size == 1 else W_Union(W_Tuple(w_members.to_array()))


@method(types.TYPE, "__ror__")
def unite_reflected(w_right: W_Root, w_left: W_Root, /) -> W_Root:
    return unite(w_left, w_right)


def _add_members(w_members: lists.W_List, w_operand: W_Root) -> bool:
    if isinstance(w_operand, W_Union):
        for w_member in w_operand.w_arguments.items:
            _add_members(w_members, w_member)
        return True
    w_member = types.NONE if w_operand is w_None else w_operand
    if not isinstance(w_member, W_Type) and not isinstance(w_member.plain(), W_Alias):
        return False
    if not w_members.contains(w_member):
        w_members.add(w_member)
    return True


@getter(ALIAS, "__args__")
@getter(UNION, "__args__")
def arguments(self: W_TypeExpression) -> W_Root:
    return self.w_arguments


@getter(ALIAS, "__parameters__")
@getter(UNION, "__parameters__")
def parameters(self: W_TypeExpression) -> W_Tuple:
    if current(Engine).modules.get(_TYPING) is None:
        return w_empty_tuple
    w_found = space.call1(_helper(_PARAMETERS), self.w_arguments)
    assert isinstance(w_found, W_Tuple)
    return w_found


@method(ALIAS, "__iter__")
def starred(self: W_Alias, /) -> W_Root:
    return W_Tuple(array_of(W_Root, [W_Alias(self.w_origin, self.w_arguments, True)])).iterate()


@getter(ALIAS, "__unpacked__")
def is_unpacked(self: W_Alias) -> bool:
    return self.is_starred


@getter(ALIAS, "__typing_unpacked_tuple_args__")
def unpacked_arguments(self: W_Alias) -> W_Root:
    return self.w_arguments if self.is_starred and self.w_origin is types.TUPLE else w_None


@method(ALIAS, "__reduce__")
def reduce_alias(self: W_Alias, /) -> W_Root:
    w_parts = new_pair(self.w_origin, self.w_arguments)
    if not self.is_starred:
        return new_pair(ALIAS, w_parts)
    return W_Tuple(array_of(W_Root, [ALIAS, w_parts, w_True]))


@method(ALIAS, "__setstate__")
def restore_star(self: W_Alias, is_starred: bool, /) -> None:
    self.is_starred = is_starred


@getter(ALIAS, "__origin__")
def origin(self: W_Alias) -> W_Root:
    return self.w_origin


@method(ALIAS, "__mro_entries__")
def mro_entries(self: W_Alias, w_bases: W_Root, /) -> W_Root:
    return W_Tuple(array_of(W_Root, [self.w_origin]))


@method(ALIAS, "__getattr__")
def origin_attribute(self: W_Alias, name: W_Str, /) -> W_Root:
    if f" {name.text} " in " __bases__ __copy__ __deepcopy__ ":
        raise attributes.no_attribute(self, name)
    return attributes.get_attribute(self.w_origin, name)


@method(ALIAS, "__dir__")
def alias_dir(self: W_Alias, /) -> W_Root:
    w_names = gather_members(ALIAS)
    if isinstance(self.w_origin, W_Type):
        w_names.put_all(gather_members(self.w_origin))
    return lists.list_from(w_names)
