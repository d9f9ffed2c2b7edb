"""Instructions for `match`. Those that give a tuple give Python's None for no match."""

from __future__ import annotations

from interp.engine import Engine
from interp.instructions.encoding import instruction
from interp.objects import attributes, errors, sets, space, subtyping, types
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.errors import type_name
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.context import current
from translator.restricted.hints import by_class, foldable, inline, is_constant, promote, pure

_MATCH_ARGS, _GET = intern("__match_args__"), intern("get")
_ABC_KIND, _ABC_MODULE = intern("__abc_tpflags__"), intern("_collections_abc")
_SEQUENCE_ABC, _MAPPING_ABC = intern("Sequence"), intern("Mapping")
# A class pattern for one of these binds its positional sub-pattern to the whole subject.
_MATCH_THEMSELVES = array_of(
    W_Type,
    [
        *(types.INT, types.FLOAT, types.STR, types.BYTES, types.BYTEARRAY),
        *(types.TUPLE, types.LIST, types.DICT, types.SET, types.FROZENSET),
    ],
)


@instruction()
def get_length(w_subject: W_Root) -> W_Root:
    return new_int(w_subject.length())


@instruction()
def match_sequence(w_subject: W_Root) -> W_Root:
    return new_bool(_kind_of(w_subject) == types.SEQUENCE_KIND)


@instruction()
def match_mapping(w_subject: W_Root) -> W_Root:
    return new_bool(_kind_of(w_subject) == types.MAPPING_KIND)


@by_class
def _kind_of(w_subject: W_Root) -> int:
    if isinstance(w_subject, W_Instance):
        return _kind_of_class(w_subject.w_type)
    return _declared_kind(w_subject.type_of())


@foldable
def _declared_kind(w_class: W_Type) -> int:
    for w_base in w_class.mro:
        if w_base.collection_kind != 0:
            return w_base.collection_kind
        w_kind = w_base.members.get(_ABC_KIND)
        if isinstance(w_kind, W_Int):
            return w_kind.value
    return 0


def _kind_of_class(w_class: W_Type) -> int:
    kind = _declared_kind(w_class)
    w_abcs = current(Engine).modules.get(_ABC_MODULE)
    if kind != 0 or w_abcs is None or _matches_itself(w_class):
        return kind
    if subtyping.is_subclass(w_class, attributes.get_attribute(w_abcs, _SEQUENCE_ABC)):
        return types.SEQUENCE_KIND
    is_mapping = subtyping.is_subclass(w_class, attributes.get_attribute(w_abcs, _MAPPING_ABC))
    return types.MAPPING_KIND if is_mapping else 0


@instruction()
def match_keys(w_subject: W_Root, w_keys: W_Root) -> W_Root:
    assert isinstance(w_keys, W_Tuple)
    keys = w_keys.items
    if not isinstance(w_subject, W_Dict) or not is_constant(w_keys):
        return _values_for(w_subject, keys)
    # The compiler has refused equal keys among literals.
    values = new_array(W_Root, len(keys))
    for index in range(len(keys)):
        w_value = w_subject.lookup(keys[index])
        if w_value is None:
            return w_None
        values[index] = w_value
    return W_Tuple(values)


def _values_for(w_subject: W_Root, keys: Array[W_Root]) -> W_Root:
    values, w_seen = new_array(W_Root, len(keys)), sets.W_Set()
    w_get, w_absent = attributes.get_attribute(w_subject, _GET), space.call0(types.OBJECT)
    for index, w_key in enumerate(keys):
        if w_seen.contains(w_key):
            raise errors.value_error(f"mapping pattern checks duplicate key ({w_key.to_repr()})")
        w_seen.add(w_key)
        values[index] = space.call2(w_get, w_key, w_absent)
        if values[index] is w_absent:
            return w_None
    return W_Tuple(values)


@instruction()
def match_class(w_subject: W_Root, w_class: W_Root, w_keywords: W_Root, count: int) -> W_Root:
    """The attributes for `count` positional sub-patterns, and then for those with keywords."""
    assert isinstance(w_keywords, W_Tuple)
    w_type = promote(w_class)
    if not isinstance(w_type, W_Type):
        raise errors.type_error("called match pattern must be a type")
    if not subtyping.is_instance(w_subject, w_type):
        return w_None
    keywords = w_keywords.items
    values = new_array(W_Root, count + len(keywords))
    positional = keywords
    is_whole = False
    if count > 0:
        w_names = attributes.find_attribute(w_type, _MATCH_ARGS)
        if w_names is None:
            is_whole = _matches_itself(w_type)
            if count > int(is_whole):
                raise _too_many(w_type, int(is_whole), count)
            values[0] = w_subject
        else:
            positional = _positional_names(w_type, promote(w_names), w_keywords, count)
    # The bounds must be constant, since compiled code unrolls this loop.
    for index in range(len(values)):
        if index == 0 and is_whole:
            continue
        w_name = positional[index] if index < count else keywords[index - count]
        assert isinstance(w_name, W_Str)
        w_value = attributes.find_attribute(w_subject, w_name)
        if w_value is None:
            return w_None
        values[index] = w_value
    return W_Tuple(values)


@foldable
def _matches_itself(w_class: W_Type) -> bool:
    for w_base in _MATCH_THEMSELVES:
        if w_class.position_of(w_base) >= 0:
            return True
    return False


@inline
def _positional_names(
    w_class: W_Type, w_names: W_Root, w_keywords: W_Tuple, count: int
) -> Array[W_Root]:
    if not isinstance(w_names, W_Tuple) or _first_misfit(w_names, w_keywords, count) >= 0:
        raise _bad_names(w_class, w_names, w_keywords, count)
    return w_names.items


@foldable
def _first_misfit(w_names: W_Tuple, w_keywords: W_Tuple, count: int) -> int:
    """The first positional sub-pattern that has no name, or a name that another has; or -1."""
    names = w_names.items
    if len(names) < count:
        return len(names)
    for index in range(count):
        w_name = names[index]
        if not isinstance(w_name, W_Str):
            return index
        for earlier in range(index):
            if names[earlier].to_str() == w_name.text:
                return index
        for w_keyword in w_keywords.items:
            if w_keyword.to_str() == w_name.text:
                return index
    return -1


@pure
def _bad_names(w_class: W_Type, w_names: W_Root, w_keywords: W_Tuple, count: int) -> OperationError:
    if not isinstance(w_names, W_Tuple):
        given = type_name(w_names)
        return errors.type_error(f"{w_class.name}.__match_args__ must be a tuple (got {given})")
    if len(w_names.items) < count:
        return _too_many(w_class, len(w_names.items), count)
    w_name = w_names.items[_first_misfit(w_names, w_keywords, count)]
    if not isinstance(w_name, W_Str):
        given = type_name(w_name)
        return errors.type_error(f"__match_args__ elements must be strings (got {given})")
    return errors.type_error(
        f"{w_class.name}() got multiple sub-patterns for attribute {w_name.to_repr()}"
    )


@pure
def _too_many(w_class: W_Type, allowed: int, count: int) -> OperationError:
    accepted = f"{allowed} positional sub-pattern{'' if allowed == 1 else 's'}"
    return errors.type_error(f"{w_class.name}() accepts {accepted} ({count} given)")
