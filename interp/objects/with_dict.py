"""Getting and replacing an object's `__dict__`."""

from __future__ import annotations

from interp.objects import attributes, errors, names
from interp.objects.base import W_Root
from interp.objects.dict_holders import W_WithDict
from interp.objects.dicts import W_Dict
from interp.objects.gateway import getter, setter
from interp.objects.instance import W_Instance
from interp.objects.typeobject import W_Type


def _as_instance(w_self: W_Root) -> W_Instance:
    if not isinstance(w_self, W_Instance) or not w_self.w_type.has_dict:
        raise attributes.no_attribute(w_self, names.DICT)
    return w_self


def as_instance_dict(w_value: W_Root) -> W_Dict:
    """Attributes bypass the methods of a subclass of `dict`."""
    if isinstance(w_dict := w_value.plain(), W_Dict):
        return w_dict
    given = errors.type_name(w_value)
    raise errors.type_error(f"__dict__ must be set to a dictionary, not a '{given}'")


def dict_of(w_self: W_Root) -> W_Dict:
    return w_self.own_dict() if isinstance(w_self, W_WithDict) else _as_instance(w_self).get_dict()


def set_dict_of(w_self: W_Root, w_value: W_Root) -> None:
    if isinstance(w_self, W_WithDict):
        w_self.w_dict = as_instance_dict(w_value)
    else:
        _as_instance(w_self).set_dict(as_instance_dict(w_value), w_value)


def give_dict(w_type: W_Type) -> W_Type:
    """Not restricted Python."""
    w_type.has_dict = True
    getter(w_type, "__dict__")(dict_of)
    setter(w_type, "__dict__")(set_dict_of)
    return w_type
