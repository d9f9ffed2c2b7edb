"""Remembers, for each class and name, how the attribute was found last time.

It serves code that knows nothing about the object. One table stands for a cache at each site, and
is as polymorphic as any site needs. An entry lapses when its class changes, with its version.
"""

from __future__ import annotations

from interp.engine import Engine
from interp.objects import names
from interp.objects.base import W_Root
from interp.objects.descriptors import W_Slot
from interp.objects.instance import W_Instance, field_index
from interp.objects.learned_fields import W_Learner
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from interp.objects.typeobject import W_Type
from translator.restricted.context import current
from translator.restricted.hints import not_none, out_of_line

SIZE = 1 << 11


class Route:
    version: int
    name: W_Str
    # The name under which the instance itself holds what is read, or None if more is to be done.
    key: W_Str | None = None
    is_writable: bool = False
    field: int = -1  # of an instance that is not tainted
    learned_field: int = -1  # likewise, of one that was made without a plan
    entry: int = 0  # where it was last seen in the dict of one that is
    w_seen: W_Root  # the key there, which need only equal this one
    w_method: W_Root | None = None  # unless the instance has its own
    w_shared: W_Root | None = None  # likewise, a value of the class that is no descriptor
    w_computed: W_Root | None = None  # a property or the like, which has the last word

    def __init__(self, version: int, name: W_Str) -> None:
        self.version = version
        self.name = name
        self.w_seen = name


def _route(w_type: W_Type, name: W_Str) -> Route:
    routes, version = current(Engine).routes, w_type.version
    slot = (version * 37 + name.cached_hash) & (SIZE - 1)
    route = routes[slot]
    if route is None or route.version != version or route.name is not name:
        return _other_route(w_type, name, slot)
    return route


@out_of_line
def _other_route(w_type: W_Type, name: W_Str, slot: int) -> Route:
    """A route that another has displaced is kept in the neighbouring slot."""
    routes = current(Engine).routes
    for place in (slot ^ 1, slot):
        route = routes[place]
        if route is not None and route.version == w_type.version and route.name.text == name.text:
            return route
    route = _new_route(w_type, name)
    routes[slot ^ 1], routes[slot] = routes[slot], route
    return route


def _new_route(w_type: W_Type, name: W_Str) -> Route:
    from interp.objects import attributes

    route, w_member = Route(w_type.version, name), w_type.lookup(name)
    if w_type.lookup(names.GETATTRIBUTE) is not attributes.w_object_getattribute:
        return route
    if isinstance(w_member, W_Slot):
        route.key = w_member.w_key if w_type.is_subtype(w_member.w_owner) else None
    elif w_member is None or w_member.is_method():
        route.key, route.w_method = name, w_member
    elif not isinstance(w_member, W_Instance) and w_member.type_of().lookup(names.GET) is None:
        route.key, route.w_shared = name, w_member
    elif not isinstance(w_member, W_Instance) and w_member.is_data_descriptor():
        route.w_computed = w_member if w_type.lookup(names.GETATTR) is None else None
    if route.key is not None:
        route.is_writable = w_type.lookup(names.SETATTR) is attributes.w_object_setattr
        if w_type.origin is not None:
            route.field = field_index(w_type.origin, route.key)
        if w_type.learned is not None:
            route.learned_field = field_index(w_type.learned, route.key)
    return route


def own_attribute(w_object: W_Root, name: W_Str) -> W_Root | None:
    """None if it takes the whole protocol to find it."""
    if not isinstance(w_object, W_Instance):
        w_type = w_object.type_of()
        w_computed = _route(w_type, name).w_computed
        return None if w_computed is None else w_computed.bind(w_object, w_type)
    route = _route(w_object.w_type, name)
    if (w_value := _own(w_object, route)) is not None:
        return w_value
    if route.w_computed is not None:
        return route.w_computed.bind(w_object, w_object.w_type)
    return route.w_shared


def held_attribute(w_instance: W_Instance, name: W_Str) -> W_Root | None:
    """None unless the instance itself holds it, so that reading it runs no code."""
    return _own(w_instance, _route(w_instance.w_type, name))


def _own(w_instance: W_Instance, route: Route) -> W_Root | None:
    key = route.key
    if key is None:
        return None
    if not w_instance.is_tainted():
        if isinstance(w_instance, W_Learner):
            field = route.learned_field
            is_set = field >= 0 and w_instance.present >> field & 1 != 0
            return w_instance.load_field(field) if is_set else None
        if route.field >= 0 and w_instance.present >> route.field & 1 != 0:
            return w_instance.load_field(route.field)
        return None if w_instance.w_type.origin is not None else w_instance.get_own(key)
    table = _table_of(w_instance, route)
    if table is None:
        return w_instance.get_own(key)
    if route.entry >= table.used or table.key_at(route.entry) is not route.w_seen:
        if (entry := table.locate(key)) < 0:
            return None
        w_key = table.key_at(entry)
        route.entry, route.w_seen = entry, w_key if isinstance(w_key, W_Str) else key
    return table.value_at(route.entry)


def _table_of(w_instance: W_Instance, route: Route) -> W_Table | None:
    storage = w_instance.storage
    if storage is None:
        return None
    return storage.w_dict if route.key is route.name else storage.slots


def method_of(w_object: W_Root, name: W_Str) -> W_Root | None:
    """None if it takes the whole protocol to tell."""
    if not isinstance(w_object, W_Instance):
        w_method = _route(w_object.type_of(), name).w_method
        return w_method if w_method is not None and w_object.get_own(name) is None else None
    route = _route(w_object.w_type, name)
    return route.w_method if route.w_method is not None and _own(w_object, route) is None else None


def set_own_attribute(w_object: W_Root, name: W_Str, w_value: W_Root) -> bool:
    """False if it takes the whole protocol."""
    if (
        not isinstance(w_object, W_Instance)
        or not (route := _route(w_object.w_type, name)).is_writable
    ):
        return False
    field = route.learned_field if isinstance(w_object, W_Learner) else route.field
    if field >= 0 and not w_object.is_tainted() and w_object.set_field(field, w_value):
        return True
    return w_object.set_own(not_none(route.key), w_value)
