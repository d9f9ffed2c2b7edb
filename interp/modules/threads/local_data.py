"""What each thread has of its own: the attributes of a `threading.local`, and a context."""

from __future__ import annotations

from typing import Final

from interp.engine import MAIN_THREAD, Engine
from interp.modules.threads.locks import MODULE
from interp.objects import attributes, errors, names, space, special
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import method, static_method
from interp.objects.instantiation import class_to_make, derive, w_object_init
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from interp.threads import Strand
from translator.restricted import process
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none
from translator.restricted.host import Weak

LOCAL = MODULE.new_type("_thread._local", can_subclass=True, is_member=True)


class W_Local(W_Root):
    # For `__init__`, which runs again in each thread.
    args: Final[Array[W_Root]]
    keywords: Final[Array[W_Str] | None]
    dicts: Final[list[W_Dict | None]]  # by the number of the thread

    def __init__(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
        self.args = args
        self.keywords = keywords
        self.dicts = []

    @inline
    def type_of(self) -> W_Type:
        return LOCAL

    def add_dict(self) -> W_Dict:
        engine, w_dict = current(Engine), W_Dict()
        number = engine.thread_number
        while len(self.dicts) <= number:
            self.dicts.append(None)
        self.dicts[number] = w_dict
        if number != MAIN_THREAD:
            _note_use(not_none(engine.threads).running.locals_used, self)
        return w_dict


def _note_use(used: list[Weak], w_local: W_Local) -> None:
    # Looking for the dead each time the length doubles takes constant time on average.
    if len(used) & (len(used) - 1) == 0:
        handles = used.copy()
        used.clear()
        for handle in handles:
            if process.weak_get(handle, W_Local) is not None:
                used.append(handle)
    used.append(process.weak_new(w_local))


def forget_thread(strand: Strand) -> None:
    for handle in strand.locals_used:
        w_local = process.weak_get(handle, W_Local)
        if w_local is not None:
            w_local.dicts[strand.number] = None


@static_method(LOCAL, "__new__")
def new_local(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = class_to_make(LOCAL, args)
    if len(args) > 1 and w_class.lookup(names.INIT) is w_object_init:
        raise errors.type_error("Initialization arguments are not supported")
    w_local = W_Local(space.skip(args, 1), keywords)
    w_local.add_dict()
    return w_local if w_class is LOCAL else derive(w_class, w_local)


def _own_dict(w_self: W_Root) -> W_Dict:
    w_local, number = w_self.plain(), current(Engine).thread_number
    assert isinstance(w_local, W_Local)
    w_dict = w_local.dicts[number] if number < len(w_local.dicts) else None
    if w_dict is None:
        w_dict = w_local.add_dict()
        w_init = not_none(special.find(w_self, names.INIT))
        try:
            space.call_bound(w_init, space.prepend(w_self, w_local.args), w_local.keywords)
        except OperationError:
            w_local.dicts[number] = None
            raise
    return w_dict


def _is_managed(w_self: W_Root, name: W_Str) -> bool:
    w_member = w_self.type_of().lookup(name)
    return w_member is not None and w_member.is_data_descriptor()


@method(LOCAL, "__getattribute__")
def load(w_self: W_Root, w_name: W_Root, /) -> W_Root:
    name, w_dict = attributes.to_name(w_name), _own_dict(w_self)
    w_value = w_dict.get(name)
    if w_value is not None and not _is_managed(w_self, name):
        return w_value
    return w_dict if name.text == "__dict__" else attributes.object_getattribute(w_self, name)


@method(LOCAL, "__delattr__")
def delete(w_self: W_Root, w_name: W_Root, /) -> None:
    _assign(w_self, attributes.to_name(w_name), None)


@method(LOCAL, "__setattr__")
def store(w_self: W_Root, w_name: W_Root, w_value: W_Root, /) -> None:
    _assign(w_self, attributes.to_name(w_name), w_value)


def _assign(w_self: W_Root, name: W_Str, w_value: W_Root | None) -> None:
    w_dict = _own_dict(w_self)
    if name.text == "__dict__":
        owner = errors.type_name(w_self)
        raise errors.attribute_error(f"'{owner}' object attribute '__dict__' is read-only")
    if _is_managed(w_self, name):
        attributes.set_instance_attribute(w_self, w_self.type_of(), name, w_value)
    elif w_value is not None:
        w_dict.put(name, w_value)
    elif w_dict.remove(name) is None:
        raise attributes.no_attribute(w_self, name)


@MODULE.function()
@inline
def _get_context() -> W_Root:
    w_context = current(Engine).w_context
    return w_None if w_context is None else w_context


@MODULE.function()
@inline
def _set_context(w_context: W_Root, /) -> None:
    current(Engine).w_context = w_context
