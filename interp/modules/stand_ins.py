"""The `_stand_ins` module, which makes a function of `interp/library/` act as a built-in one."""

from __future__ import annotations

from typing import Final

from interp.modules.registry import BuiltinModule
from interp.objects import attributes, gateway, names
from interp.objects.base import W_Root
from interp.objects.gateway import getter, method
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

MODULE = BuiltinModule("_stand_ins", home=__name__)
STAND_IN = MODULE.new_type("builtin_function_or_method", is_member=False)


class W_StandIn(W_Root):
    """It is no descriptor, so a class that holds it, as `logging` does `time.localtime`, has no
    method by that."""

    w_function: Final[W_Root]

    @inline
    def __init__(self, w_function: W_Root) -> None:
        self.w_function = w_function

    @inline
    def type_of(self) -> W_Type:
        return STAND_IN

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        return self.w_function.call(args, keywords)

    def to_repr(self) -> str:
        return f"<built-in function {_attribute(names.NAME, self).to_str()}>"


def _attribute(name: W_Str, self: W_StandIn) -> W_Root:
    return attributes.get_attribute(self.w_function, name)


expose(W_StandIn, STAND_IN)
for _name in ("__name__", "__qualname__", "__module__", "__doc__"):
    gateway.add_attribute(STAND_IN, _name, _attribute, None, intern(_name))


@getter(STAND_IN)
def __wrapped__(self: W_StandIn) -> W_Root:
    return self.w_function


@method(STAND_IN)
def __reduce__(self: W_StandIn, /) -> W_Root:
    return _attribute(names.NAME, self)


@MODULE.function()
@inline
def _as_builtin(w_function: W_Root, /) -> W_Root:
    return W_StandIn(w_function)
