"""`cmp_to_key`."""

from __future__ import annotations

from typing import Final

from interp.modules.functools.partials import MODULE
from interp.objects import errors, space
from interp.objects.base import W_Root
from interp.objects.gateway import getter, method
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline

KEY = MODULE.new_type("functools.KeyWrapper", is_member=False)


class W_Key(W_Root):
    w_comparison: Final[W_Root]
    w_object: Final[W_Root]

    @inline
    def __init__(self, w_comparison: W_Root, w_object: W_Root) -> None:
        self.w_comparison = w_comparison
        self.w_object = w_object

    @inline
    def type_of(self) -> W_Type:
        return KEY

    @inline
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Key):
            raise errors.type_error("other argument must be K instance")
        w_order = space.call2(self.w_comparison, self.w_object, w_other.w_object)
        return space.compare(op, w_order, new_int(0))


expose(W_Key, KEY, hashable=False)


@MODULE.function()
@inline
def cmp_to_key(w_mycmp: W_Root) -> W_Root:
    return W_Key(w_mycmp, w_None)


@method(KEY)
@inline
def __call__(self: W_Key, /, w_obj: W_Root) -> W_Root:
    return W_Key(self.w_comparison, w_obj)


@getter(KEY)
def obj(self: W_Key) -> W_Root:
    return self.w_object
