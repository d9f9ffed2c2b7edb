"""What the instances of a class have room for: slots, a dict and weak references."""

from __future__ import annotations

from interp.objects import ancestry, errors, gateway, lists, names, sorting, text_case, types
from interp.objects.base import W_Root
from interp.objects.descriptors import W_GetSet, W_Slot
from interp.objects.instance import SLOT_MARK
from interp.objects.strings import W_Str, new_str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of
from translator.restricted.hints import not_none

_REFERABLE = (
    " types.GenericAlias"
    " type module function method builtin_function_or_method code set frozenset memoryview"
    " generator coroutine async_generator collections.deque itertools._tee array.array"
    " functools.partial functools._lru_cache_wrapper re.Pattern _struct.Struct"
    " _thread.lock _thread.RLock _thread._local _queue.SimpleQueue pickle.PickleBuffer "
)


def is_referable(w_class: W_Type) -> bool:
    if not w_class.is_builtin:
        return w_class.is_referable
    return f" {w_class.w_solid.name} " in _REFERABLE or w_class.name.startswith("_io.")


def _first_reference(w_self: W_Root) -> W_Root:
    from interp.modules import weak_references

    return weak_references.first_reference(w_self)


_w_references = W_GetSet(gateway.builtin(_first_reference, "object.__weakref__", types.OBJECT))


def lay_out(w_class: W_Type) -> None:
    """Give a new class the descriptors for what it adds to its bases."""
    w_base, w_slots = ancestry.best_base(w_class), w_class.members.get(names.SLOTS)
    w_class.slot_count = w_base.slot_count
    adds_dict = w_slots is None and not w_base.has_dict
    adds_references = w_slots is None and not is_referable(w_base) and not _varies(w_class)
    own = lists.W_List()
    for name in _slot_names(w_class, w_slots):
        if name == names.DICT.text:
            if adds_dict or w_base.has_dict:
                raise errors.type_error("__dict__ slot disallowed: we already got one")
            adds_dict = True
        elif name == names.WEAKREF.text:
            if adds_references or is_referable(w_base):
                raise errors.type_error(
                    "__weakref__ slot disallowed: either we already got one, or __itemsize__ != 0"
                )
            adds_references = True
        else:
            own.add(new_str(mangle(w_class.name, name)))
    sorting.sort_list(own, False)
    for w_name in own.to_array():
        _add_slot(w_class, w_name.to_str())
    for w_other in w_class.bases:
        adds_dict |= w_other.has_dict and not w_base.has_dict
        adds_references |= is_referable(w_other) and not is_referable(w_base)
    adds_references &= not _varies(w_class)
    w_class.has_dict = adds_dict or w_base.has_dict
    w_class.is_referable = adds_references or is_referable(w_base)
    if adds_dict and w_class.members.get(names.DICT) is None:
        w_class.members.put(names.DICT, not_none(types.OBJECT.members.get(names.DICT)))
    if adds_references and w_class.members.get(names.WEAKREF) is None:
        w_class.members.put(names.WEAKREF, _w_references)


def _varies(w_class: W_Type) -> bool:
    """Whether CPython gives each instance its own size, and so nothing can follow the items."""
    return w_class.w_solid in (types.INT, types.TUPLE, types.BYTES)


def _slot_names(w_class: W_Type, w_slots: W_Root | None) -> list[str]:
    found: list[str] = []
    if w_slots is None:
        return found
    is_one = isinstance(w_slots.plain(), W_Str)
    for w_name in array_of(W_Root, [w_slots]) if is_one else lists.list_from(w_slots).to_array():
        if _varies(w_class):
            base = ancestry.best_base(w_class).name
            raise errors.type_error(f"nonempty __slots__ not supported for subtype of '{base}'")
        if not isinstance(w_text := w_name.plain(), W_Str):
            given = errors.type_name(w_name)
            raise errors.type_error(f"__slots__ items must be strings, not '{given}'")
        if not text_case.is_identifier(w_text.text):
            raise errors.type_error("__slots__ must be identifiers")
        found.append(w_text.text)
    return found


def _add_slot(w_class: W_Type, name: str) -> None:
    w_member = w_class.members.get(new_str(name))
    if w_member is not None and not _is_own_slot(w_member, w_class):
        raise errors.value_error(f"'{name}' in __slots__ conflicts with class variable")
    w_class.members.put(new_str(name), W_Slot(name, new_str(SLOT_MARK + name), w_class))
    w_class.slot_count += 1


def _is_own_slot(w_member: W_Root, w_class: W_Type) -> bool:
    return isinstance(w_member, W_Slot) and w_member.w_owner is w_class


def mangle(class_name: str, name: str) -> str:
    start = 0
    while start < len(class_name) and class_name[start] == "_":
        start += 1
    if not name.startswith("__") or name.endswith("__") or start == len(class_name):
        return name
    return "_" + class_name[start:] + name


def are_alike(w_first: W_Type, w_second: W_Type) -> bool:
    """Whether CPython would let an instance of one become an instance of the other."""
    w_a, w_b = _origin(w_first), _origin(w_second)
    if w_a is w_b or w_a.is_builtin or w_b.is_builtin:
        return w_a is w_b
    if _origin(ancestry.best_base(w_a)) is not _origin(ancestry.best_base(w_b)):
        return False
    return _has_same_room(w_a, w_b) and _own_slots(w_a) == _own_slots(w_b)


def _origin(w_class: W_Type) -> W_Type:
    """The ancestor that last added something."""
    while not w_class.is_builtin and _has_same_room(w_class, ancestry.best_base(w_class)):
        w_class = ancestry.best_base(w_class)
    return w_class.w_solid if w_class.is_builtin else w_class


def _has_same_room(w_a: W_Type, w_b: W_Type) -> bool:
    is_same = w_a.has_dict == w_b.has_dict and is_referable(w_a) == is_referable(w_b)
    return is_same and w_a.slot_count == w_b.slot_count


def _own_slots(w_class: W_Type) -> str:
    found, entry = "", -1
    while (entry := w_class.members.next_entry(entry + 1)) >= 0:
        if _is_own_slot(w_class.members.value_at(entry), w_class):
            found += " " + not_none(w_class.members.key_at(entry)).to_str()
    return found
