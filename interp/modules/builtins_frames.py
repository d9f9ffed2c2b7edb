"""The built-in functions that look at their caller's variables."""

from __future__ import annotations

from interp.modules.registry import BUILTINS
from interp.objects import attributes, errors, lists, names, sorting, space, special
from interp.objects.base import W_Root
from interp.objects.frame_methods import f_globals, f_locals, running_frame
from interp.objects.strings import intern
from translator.restricted.hints import not_none

_KEYS = intern("keys")


@BUILTINS.function()
def globals_() -> W_Root:
    return f_globals(running_frame("globals"))


w_globals_function = not_none(BUILTINS.members.get(intern("globals")))


@BUILTINS.function()
def locals_() -> W_Root:
    return f_locals(running_frame("locals"))


@BUILTINS.function()
def vars_(w_object: W_Root | None = None, /) -> W_Root:
    if w_object is None:
        return f_locals(running_frame("vars"))
    w_dict = attributes.find_attribute(w_object, names.DICT)
    if w_dict is None:
        raise errors.type_error("vars() argument must have __dict__ attribute")
    return w_dict


@BUILTINS.function()
def dir_(w_object: W_Root | None = None, /) -> W_Root:
    if w_object is None:
        w_locals = f_locals(running_frame("dir"))
        w_names = space.call0(attributes.get_attribute(w_locals, _KEYS))
    else:
        w_names = special.invoke(not_none(special.find(w_object, names.DIR)), w_object)
    w_sorted = lists.list_from(w_names)
    sorting.sort_list(w_sorted, False)
    return w_sorted
