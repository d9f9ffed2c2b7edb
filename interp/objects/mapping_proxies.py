"""`mappingproxy`: a read-only view of a mapping, or of a class's members."""

from __future__ import annotations

from typing import Final

from interp.objects import attributes, errors, gateway, names, space, special, types
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import constructor, method
from interp.objects.lists import W_List
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.table import W_Table
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline

MAPPING_PROXY = types.builtin_type("mappingproxy")
MAPPING_PROXY.collection_kind = types.MAPPING_KIND

_GET = intern("get")


class W_MappingProxy(W_Root):
    w_subject: Final[W_Root]

    def __init__(self, w_subject: W_Root) -> None:
        self.w_subject = w_subject

    @inline
    def type_of(self) -> W_Type:
        return MAPPING_PROXY

    def members(self) -> W_Table | None:
        w_subject = self.w_subject
        if isinstance(w_subject, W_Table) and not isinstance(w_subject, W_Dict):
            return w_subject
        return None

    def mapping(self) -> W_Root:
        """The subject as a Python object: for a class's members, a copy."""
        members = self.members()
        if members is None:
            return self.w_subject
        w_copy = W_Dict()
        w_copy.put_all(members)
        return w_copy

    def length(self) -> int:
        members = self.members()
        return self.w_subject.length() if members is None else members.size

    def getitem(self, w_key: W_Root) -> W_Root:
        members = self.members()
        if members is None:
            return self.w_subject.getitem(w_key)
        w_value = members.get(w_key)
        if w_value is None:
            raise errors.key_error(w_key)
        return w_value

    def contains(self, w_item: W_Root) -> bool:
        members = self.members()
        if members is None:
            return self.w_subject.contains(w_item)
        return members.get(w_item) is not None

    def iterate(self) -> W_Root:
        return self.mapping().iterate()

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        return space.compare(op, self.mapping(), w_other)

    def binary(self, op: int, w_other: W_Root) -> W_Root:
        return space.binary(op, self.mapping(), w_other) if op == ops.OR else w_NotImplemented

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        return space.binary(op, w_other, self.mapping()) if op == ops.OR else w_NotImplemented

    def to_str(self) -> str:
        return self.mapping().to_str()

    def to_repr(self) -> str:
        return f"mappingproxy({self.mapping().to_repr()})"


expose(W_MappingProxy, MAPPING_PROXY, binary=[ops.OR], hashable=False)


@constructor(MAPPING_PROXY)
def new_proxy(w_mapping: W_Root) -> W_Root:
    w_plain = w_mapping.plain()
    is_sequence = isinstance(w_plain, W_List) or isinstance(w_plain, W_Tuple)
    if is_sequence or special.find(w_mapping, names.GETITEM) is None:
        given = errors.type_name(w_mapping)
        raise errors.type_error(f"mappingproxy() argument must be a mapping, not {given}")
    return W_MappingProxy(w_mapping)


@method(MAPPING_PROXY)
def get(self: W_MappingProxy, w_key: W_Root, w_default: W_Root = w_None, /) -> W_Root:
    members = self.members()
    if members is None:
        return space.call2(attributes.get_attribute(self.w_subject, _GET), w_key, w_default)
    w_value = members.get(w_key)
    return w_default if w_value is None else w_value


def _forward(name: W_Str, self: W_MappingProxy, /) -> W_Root:
    return space.call0(attributes.get_attribute(self.mapping(), name))


for _name in ("keys", "values", "items", "copy", "__reversed__"):
    gateway.add_method(MAPPING_PROXY, _name, _forward, intern(_name))
