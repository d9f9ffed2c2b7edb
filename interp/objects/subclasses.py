"""Which classes derive from a class. It does not keep them alive."""

from __future__ import annotations

from interp.engine import Engine
from interp.objects.typeobject import W_Type
from translator.restricted import process
from translator.restricted.context import current
from translator.restricted.host import Weak

_FIRST_SWEEP = 64


def _handles(w_base: W_Type) -> list[Weak]:
    """Built-in types belong to no engine, and share one list in each."""
    if w_base.is_builtin:
        return current(Engine).heirs_of_builtins
    handles = w_base.heirs
    if handles is None:
        handles = w_base.heirs = []
    return handles


def add(w_class: W_Type) -> None:
    """Enter a new class with each of its bases."""
    is_with_builtins = False
    for w_base in w_class.bases:
        if not (w_base.is_builtin and is_with_builtins):
            handles = _handles(w_base)
            if len(handles) >= _FIRST_SWEEP and len(handles) & (len(handles) - 1) == 0:
                _sweep(handles, None)
            handles.append(process.weak_new(w_class))
        is_with_builtins |= w_base.is_builtin


def move_last(w_base: W_Type, w_class: W_Type) -> None:
    handles = _handles(w_base)
    _sweep(handles, w_class)
    handles.append(process.weak_new(w_class))


def _sweep(handles: list[Weak], w_unwanted: W_Type | None) -> None:
    kept = 0
    for index in range(len(handles)):
        w_class = process.weak_get(handles[index], W_Type)
        if w_class is not None and w_class is not w_unwanted:
            handles[kept] = handles[index]
            kept += 1
    del handles[kept:]


def dependents(w_base: W_Type) -> list[W_Type]:
    """The direct subclasses, and those that a metaclass has given it as an ancestor."""
    found: list[W_Type] = []
    if w_base.is_builtin or w_base.heirs is not None:
        for handle in _handles(w_base):
            w_class = process.weak_get(handle, W_Type)
            if w_class is not None and (is_base(w_base, w_class) or w_class.is_subtype(w_base)):
                found.append(w_class)
    return found


def direct(w_base: W_Type) -> list[W_Type]:
    """Those that the program has made."""
    found: list[W_Type] = []
    for w_class in dependents(w_base):
        if is_base(w_base, w_class):
            found.append(w_class)
    return found


def is_base(w_base: W_Type, w_class: W_Type) -> bool:
    for w_other in w_class.bases:
        if w_other is w_base:
            return True
    return False
