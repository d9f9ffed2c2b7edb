"""The types of `None`, `NotImplemented` and `Ellipsis`."""

from __future__ import annotations

from interp.objects import (
    types,
)
from interp.objects.base import W_Root
from interp.objects.gateway import constructor
from interp.objects.singletons import (
    W_Ellipsis,
    W_None,
    W_NotImplemented,
    w_Ellipsis,
    w_None,
    w_NotImplemented,
)
from interp.objects.slots import expose

expose(W_None, types.NONE)
expose(W_NotImplemented, types.NOT_IMPLEMENTED)
expose(W_Ellipsis, types.ELLIPSIS)


@constructor(types.NONE)
def new_none() -> W_Root:
    return w_None


@constructor(types.NOT_IMPLEMENTED)
def new_not_implemented() -> W_Root:
    return w_NotImplemented


@constructor(types.ELLIPSIS)
def new_ellipsis() -> W_Root:
    return w_Ellipsis
