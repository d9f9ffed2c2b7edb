"""Instructions for code compiled at run time, whose globals and builtins can be anything."""

from __future__ import annotations

from interp import importing
from interp.code import Code
from interp.engine import Engine
from interp.frame import Frame
from interp.instructions.encoding import instruction
from interp.instructions.variables import find_in, undefined
from interp.modules import streams
from interp.objects import errors, gateway, space, types
from interp.objects.base import W_Root
from interp.objects.descriptors import W_Builtin, W_Method
from interp.objects.functions import W_Function
from interp.objects.ints import new_int
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current

_IMPORT, _BUILD_CLASS = intern("__import__"), intern("__build_class__")
_DISPLAY = intern("displayhook")


@instruction()
def find_global(w_function: W_Function, name: W_Str) -> W_Root:
    w_value = find_in(w_function.globals.w_mapping, name)
    return _find_builtin(w_function, name) if w_value is None else w_value


@instruction()
def find_name(w_function: W_Function, w_namespace: W_Root, name: W_Str) -> W_Root:
    w_value = find_in(w_namespace, name)
    if w_value is None:
        w_value = w_function.globals.w_dict.get(name)
    return _find_builtin(w_function, name) if w_value is None else w_value


def _find_builtin(w_function: W_Function, name: W_Str) -> W_Root:
    w_value = find_in(w_function.globals.w_fallback, name)
    if w_value is None:
        raise undefined(name)
    return w_value


@instruction()
def put_global(w_function: W_Function, name: W_Str, w_value: W_Root) -> None:
    w_function.globals.w_dict.put(name, w_value)


@instruction()
def find_build_class(w_function: W_Function) -> W_Root:
    w_builder = find_in(w_function.globals.w_fallback, _BUILD_CLASS)
    if w_builder is None:
        raise errors.error(errors.NAME_ERROR, "__build_class__ not found")
    return w_builder


@instruction()
def call_import(
    w_function: W_Function, name: W_Str, w_locals: W_Root, w_names: W_Root, level: int
) -> W_Root:
    w_import = w_function.globals.w_builtins.get(_IMPORT)
    if w_import is None:
        raise errors.error(errors.IMPORT_ERROR, "__import__ not found")
    w_globals = w_function.globals.w_mapping
    return w_import.call(
        array_of(W_Root, [name, w_globals, w_locals, w_names, new_int(level)]), None
    )


@instruction()
def import_all(w_namespace: W_Root, w_module: W_Root) -> None:
    importing.copy_public_names(w_module, w_namespace)


@instruction()
def display_value(w_value: W_Root) -> None:
    space.call1(streams.standard(_DISPLAY), w_value)


@instruction()
def show_frame(frame: Frame, w_callable: W_Root) -> W_Root:
    """Lets a built-in function see this frame, in a program that does not keep track of them."""
    return _on_behalf_of(frame, w_callable)


@instruction()
def show_features(code: Code, w_callable: W_Root) -> W_Root:
    """Likewise, lets `exec`, `eval` and `compile` inherit translated code's future statements."""
    return _on_behalf_of(code, w_callable)


def _on_behalf_of(w_caller: W_Root, w_callable: W_Root) -> W_Root:
    if current(Engine).tracks_frames:
        return w_callable
    if not isinstance(w_callable, W_Builtin) and w_callable is not types.TYPE:
        return w_callable
    return W_Method(_w_call_on_behalf, new_pair(w_caller, w_callable))


def _call_on_behalf(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    engine, w_pair = current(Engine), args[0]
    assert isinstance(w_pair, W_Tuple)
    w_caller = w_pair.items[0]
    if isinstance(w_caller, Frame):
        engine.frame = w_caller
    elif isinstance(w_caller, Code):
        engine.caller_features = w_caller.module.features
    try:
        return w_pair.items[1].call(space.skip(args, 1), keywords)
    finally:
        engine.frame = None
        engine.caller_features = 0


_w_call_on_behalf = gateway.builtin(_call_on_behalf, "call")
