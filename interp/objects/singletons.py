"""`None`, `NotImplemented` and `Ellipsis`."""

from __future__ import annotations

from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline

# Constant, so that a prebuilt frozenset can hold them.
_NONE_HASH, _ELLIPSIS_HASH = 0xFCA86420, 0xECA86421


class W_None(W_Root):
    @inline
    def type_of(self) -> W_Type:
        return types.NONE

    @inline
    def is_true(self) -> bool:
        return False

    def to_hash(self) -> int:
        return _NONE_HASH

    def to_repr(self) -> str:
        return "None"


class W_NotImplemented(W_Root):
    @inline
    def type_of(self) -> W_Type:
        return types.NOT_IMPLEMENTED

    def is_true(self) -> bool:
        from interp import warning

        warning.deprecate("NotImplemented should not be used in a boolean context")
        return True

    def to_repr(self) -> str:
        return "NotImplemented"


class W_Ellipsis(W_Root):
    @inline
    def type_of(self) -> W_Type:
        return types.ELLIPSIS

    def to_hash(self) -> int:
        return _ELLIPSIS_HASH

    def to_repr(self) -> str:
        return "Ellipsis"


w_None: W_Root = W_None()
w_NotImplemented: W_Root = W_NotImplemented()
w_Ellipsis: W_Root = W_Ellipsis()
