"""A class's bases and method resolution order, as they are first found and as they change."""

from __future__ import annotations

from typing import Final

from interp.objects import adoption, errors, lists, special, subclasses, types
from interp.objects.base import OperationError, W_Root
from interp.objects.strings import intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.hints import not_none

_MRO = intern("mro")


def checked_bases(given: Array[W_Root]) -> Array[W_Type]:
    if len(given) == 0:
        return array_of(W_Type, [types.OBJECT])
    bases = new_array(W_Type, len(given))
    for index, w_base in enumerate(given):
        if not isinstance(w_base, W_Type):
            raise errors.type_error("bases must be types")
        if not w_base.can_subclass:
            raise errors.type_error(f"type '{w_base.name}' is not an acceptable base type")
        for earlier in range(index):
            if bases[earlier] is w_base:
                raise errors.type_error(f"duplicate base class {w_base.name}")
        bases[index] = w_base
    return bases


def common_solid(bases: Array[W_Type]) -> W_Type:
    w_solid = types.OBJECT
    for w_base in bases:
        if w_solid is types.OBJECT:
            w_solid = w_base.w_solid
        elif w_base.w_solid is not w_solid and w_base.w_solid is not types.OBJECT:
            raise errors.type_error("multiple bases have instance lay-out conflict")
    return w_solid


def best_base(w_class: W_Type) -> W_Type:
    """The one whose instances the class's own are laid out after."""
    w_best = w_class.bases[0]
    for w_base in w_class.bases:
        if w_base.w_solid is w_class.w_solid:
            if w_best.w_solid is not w_class.w_solid or w_base.slot_count > w_best.slot_count:
                w_best = w_base
    return w_best


def linearize(w_class: W_Type) -> Array[W_Type]:
    """The C3 order: a merge of the bases' own orders and of the list of the bases."""
    for w_base in w_class.bases:
        if len(w_base.mro) == 0:
            raise errors.type_error(f"Cannot extend an incomplete type '{w_base.name}'")
    count = len(w_class.bases) + 1
    heads = new_array(int, count)
    merged = [w_class]
    while (w_next := _next_in_order(w_class, heads)) is not None:
        merged.append(w_next)
        for which in range(count):
            if _head(w_class, heads, which) is w_next:
                heads[which] += 1
    stuck: list[str] = []
    for which in range(count):
        w_head = _head(w_class, heads, which)
        if w_head is not None and w_head.name not in stuck:
            stuck.append(w_head.name)
    if len(stuck) > 0:
        raise errors.type_error(
            "Cannot create a consistent method resolution\norder (MRO) for bases "
            + ", ".join(stuck)
        )
    return array_of(W_Type, merged)


def _order(w_class: W_Type, which: int) -> Array[W_Type]:
    return w_class.bases[which].mro if which < len(w_class.bases) else w_class.bases


def _head(w_class: W_Type, heads: Array[int], which: int) -> W_Type | None:
    order = _order(w_class, which)
    return order[heads[which]] if heads[which] < len(order) else None


def _next_in_order(w_class: W_Type, heads: Array[int]) -> W_Type | None:
    for which in range(len(heads)):
        w_head = _head(w_class, heads, which)
        blocked = w_head is None
        for other in range(len(heads)):
            order = _order(w_class, other)
            for index in range(heads[other] + 1, len(order)):
                blocked |= order[index] is w_head
        if not blocked:
            return w_head
    return None


def find_order(w_class: W_Type) -> bool:
    """Set the order to what the metaclass says. False if asking it has changed the order."""
    before, w_method = w_class.mro, not_none(w_class.w_type.search(_MRO, 0))
    if w_method is types.TYPE.members.get(_MRO):
        order = linearize(w_class)
    else:
        order = _checked_order(w_class, special.invoke(w_method, w_class))
    if w_class.mro is not before:
        return False
    w_class.mro = order
    return True


def _checked_order(w_class: W_Type, w_order: W_Root) -> Array[W_Type]:
    order: list[W_Type] = []
    for w_entry in lists.list_from(w_order).to_array():
        if not isinstance(w_entry, W_Type):
            raise errors.type_error(f"mro() returned a non-class ('{errors.type_name(w_entry)}')")
        if w_entry.w_solid is not w_class.w_solid and w_entry.w_solid is not types.OBJECT:
            raise errors.type_error(
                f"mro() returned base with unsuitable layout ('{w_entry.name}')"
            )
        if w_entry is not w_class and _derives(w_entry, w_class):
            raise errors.unsupported("an mro() that returns a subclass")
        order.append(w_entry)
    if len(order) == 0:
        raise errors.type_error("type MRO must not be empty")
    if w_class not in order:
        raise errors.type_error("super(type, obj): obj must be an instance or subtype of type")
    if types.OBJECT not in order or w_class.w_solid not in order:
        raise errors.unsupported("an mro() that leaves out a built-in base")
    for w_entry in order:
        if w_entry is not w_class and not _derives(w_class, w_entry):
            subclasses.move_last(w_entry, w_class)
    return array_of(W_Type, order)


def _derives(w_class: W_Type, w_ancestor: W_Type) -> bool:
    """This follows the bases, since the order may be out of date."""
    for w_base in w_class.bases:
        if w_base is w_ancestor or _derives(w_base, w_ancestor):
            return True
    return False


class _Reordering:
    w_class: Final[W_Type]
    before: Final[Array[W_Type]]
    after: Final[Array[W_Type]]

    def __init__(self, w_class: W_Type, before: Array[W_Type]) -> None:
        self.w_class = w_class
        self.before = before
        self.after = w_class.mro


def change_bases(w_class: W_Type, given: Array[W_Root]) -> None:
    """An `mro()` may change the bases again meanwhile, and what it does then stands."""
    bases, old_bases = _fitting_bases(w_class, given), w_class.bases
    done: list[_Reordering] = []
    w_class.bases = bases
    try:
        _reorder_family(w_class, done)
    except OperationError:
        for step in reversed(done):
            if step.w_class.mro is step.after:
                step.w_class.mro = step.before
        if w_class.bases is bases:
            w_class.bases = old_bases
        raise
    finally:
        for w_base in w_class.bases:
            subclasses.move_last(w_base, w_class)
        adoption.class_changed(w_class, None)


def _fitting_bases(w_class: W_Type, given: Array[W_Root]) -> Array[W_Type]:
    bases, w_old = checked_bases(given), w_class.bases[0]
    for w_base in bases:
        if w_base is w_class or w_base.is_subtype(w_class) or _derives(w_base, w_class):
            raise errors.type_error("a __bases__ item causes an inheritance cycle")
    if common_solid(bases) is not w_class.w_solid or bases[0].has_dict != w_old.has_dict:
        raise errors.type_error(
            f"__bases__ assignment: '{bases[0].name}' deallocator differs from '{w_old.name}'"
        )
    return bases


def _reorder_family(w_class: W_Type, done: list[_Reordering]) -> None:
    before = w_class.mro
    if find_order(w_class):
        done.append(_Reordering(w_class, before))
        for w_subclass in subclasses.direct(w_class):
            _reorder_family(w_subclass, done)
