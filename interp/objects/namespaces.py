"""Giving code a dict that the program has chosen as its globals."""

from __future__ import annotations

from interp.code import CLASS_BODY, Code
from interp.engine import Engine
from interp.objects import errors, names, types
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.errors import type_name
from interp.objects.functions import W_Cell, W_Function
from interp.objects.gateway import constructor
from interp.objects.module import Globals, W_Module
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import array_of
from translator.restricted.context import current


def globals_for(code: Code, w_mapping: W_Root) -> Globals:
    """`w_mapping` is a dict, or an instance of a subclass."""
    engine, w_dict = current(Engine), w_mapping.plain()
    assert isinstance(w_dict, W_Dict)
    watcher = w_dict.watcher
    while isinstance(watcher, Globals):
        if watcher.module is code.module:
            return watcher
        watcher = watcher.next_watcher
    w_fallback, w_standard = w_dict.get(names.BUILTINS), engine.w_builtins.get_dict()
    if w_fallback is None:
        w_fallback = w_standard
    elif isinstance(w_fallback, W_Module):
        w_fallback = w_fallback.get_dict()
    w_builtins = w_fallback.plain()
    found = Globals(code.module, w_dict, w_builtins if isinstance(w_builtins, W_Dict) else W_Dict())
    found.w_mapping, found.w_fallback = w_mapping, w_fallback
    # Code that was compiled at run time has no slots, so nothing needs to know of its globals.
    if len(code.module.slot_names) > 0:
        found.watch()
        if w_builtins is w_standard:
            engine.namespaces.append(found)
    return found


@constructor(types.FUNCTION)
def new_function(
    code: Code,
    w_globals: W_Root,
    w_name: W_Root = w_None,
    w_argdefs: W_Root = w_None,
    w_closure: W_Root = w_None,
) -> W_Root:
    if not isinstance(w_globals.plain(), W_Dict):
        given = type_name(w_globals)
        raise errors.type_error(f"function() argument 'globals' must be dict, not {given}")
    if w_name is not w_None and not isinstance(w_name, W_Str):
        raise errors.type_error("arg 3 (name) must be None or string")
    if w_argdefs is not w_None and not isinstance(w_argdefs, W_Tuple):
        raise errors.type_error("arg 4 (defaults) must be None or tuple")
    if not isinstance(w_closure, W_Tuple) and (w_closure is not w_None or code.free_count > 0):
        allowed = "tuple" if w_closure is w_None else "None or tuple"
        raise errors.type_error(f"arg 5 (closure) must be {allowed}")
    cells = w_closure.items if isinstance(w_closure, W_Tuple) else NO_ARGS
    if len(cells) != code.free_count:
        wanted = f"requires closure of length {code.free_count}, not {len(cells)}"
        raise errors.value_error(f"{code.name.text} {wanted}")
    for w_cell in cells:
        if not isinstance(w_cell, W_Cell):
            raise errors.type_error(f"arg 5 (closure) expected cell, found {type_name(w_cell)}")
    defaults = w_argdefs.items if isinstance(w_argdefs, W_Tuple) else NO_ARGS
    if code.kind == CLASS_BODY:
        # Its one parameter is its namespace.
        defaults = array_of(W_Root, [w_globals])
    w_function = W_Function(code, globals_for(code, w_globals), cells, defaults)
    if isinstance(w_name, W_Str):
        w_function.rename(w_name, w_function.full_name())
    return w_function
