"""A host object as the generated glue sees it: something to hand back, and no more."""

from __future__ import annotations

from typing import Final

from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline, on_demand
from translator.restricted.host import Handle

HANDLE = on_demand(types.builtin_type("_host.handle"), __package__)


class W_Handle(W_Root):
    handle: Final[Handle]

    @inline
    def __init__(self, handle: Handle) -> None:
        self.handle = handle

    @inline
    def type_of(self) -> W_Type:
        return HANDLE

    @inline
    def is_true(self) -> bool:
        return True
