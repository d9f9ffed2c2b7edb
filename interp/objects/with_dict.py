"""Built-in objects that have a `__dict__` and yet are no `W_Instance`."""

from __future__ import annotations

from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import getter, setter
from interp.objects.instance import W_Instance
from interp.objects.object_methods import as_instance_dict, get_dict
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline


class W_WithDict(W_Root):
    w_dict: W_Dict | None = None

    @inline
    def get_own(self, name: W_Str) -> W_Root | None:
        w_dict = self.w_dict
        return None if w_dict is None else w_dict.get(name)

    def set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        if w_value is None:
            return self.own_dict().remove(name) is not None
        self.own_dict().put(name, w_value)
        return True

    def own_dict(self) -> W_Dict:
        w_dict = self.w_dict
        if w_dict is None:
            w_dict = self.w_dict = W_Dict()
        return w_dict


def dict_of(w_self: W_Root) -> W_Dict:
    return w_self.own_dict() if isinstance(w_self, W_WithDict) else get_dict(w_self)


def set_dict_of(w_self: W_Root, w_value: W_Root) -> None:
    if isinstance(w_self, W_WithDict):
        w_self.w_dict = as_instance_dict(w_value)
    else:
        assert isinstance(w_self, W_Instance)
        w_self.set_dict(as_instance_dict(w_value))


def give_dict(w_type: W_Type) -> W_Type:
    """Not restricted Python."""
    w_type.has_dict = True
    getter(w_type, "__dict__")(dict_of)
    setter(w_type, "__dict__")(set_dict_of)
    return w_type
