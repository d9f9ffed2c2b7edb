"""`compile`, `exec`, `eval` and `_ast`, on top of the compiler in `interp/compiler/`."""

from __future__ import annotations

from interp import hidden
from interp.callers import innermost_frame
from interp.code import CLASS_BODY, Code
from interp.engine import Engine
from interp.modules.registry import BUILTINS, BuiltinModule
from interp.objects import attributes, dict_methods, errors, names, namespaces, space, special
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.errors import type_name
from interp.objects.frame_methods import f_globals, f_locals
from interp.objects.functions import W_Cell, W_Function
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.strings import intern, new_str
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current

COMPILER = "interp.compiler.service"
_COMPILE, _PREPARE, _EXPORT = intern("compile_source"), intern("prepare"), intern("export_ast")
# CPython lets a syntax tree be this many times as deep as calls may still nest.
_DEPTH_SCALE, _DEEPEST_TREE = 3, 10_000
# The compiler bounds its own recursion, and stays within this.
_COMPILER_HEADROOM = 100_000


def _ask_compiler(caller: str, w_service: W_Root, args: Array[W_Root]) -> W_Root:
    engine = current(Engine)
    if len(engine.program.hidden) == 0:
        raise errors.runtime_error(
            f"the compiler is shipped only with a program that spells out '{caller}' in its source"
        )
    engine.shift_depth_limit(_COMPILER_HEADROOM)
    try:
        w_compiler = hidden.import_hidden(COMPILER)
        return attributes.get_attribute(w_compiler, attributes.to_name(w_service)).call(args, None)
    finally:
        engine.shift_depth_limit(-_COMPILER_HEADROOM)


def _allowed_depth() -> W_Root:
    engine = current(Engine)
    return new_int(min(_DEPTH_SCALE * (engine.allowed_depth() - engine.call_depth), _DEEPEST_TREE))


def _inherited_features() -> int:
    engine = current(Engine)
    frame = innermost_frame()
    return engine.caller_features if frame is None else frame.code.module.features


@BUILTINS.function()
def compile_(
    w_source: W_Root,
    w_filename: W_Root,
    mode: str,
    flags: int = 0,
    dont_inherit: int = 0,
    optimize: int = -1,
    *,
    _feature_version: int = -1,
) -> W_Root:
    w_flags = new_int(flags if dont_inherit != 0 else flags | _inherited_features())
    args = [w_source, w_filename, new_str(mode), w_flags, new_int(optimize), _allowed_depth()]
    return _ask_compiler("compile", _COMPILE, array_of(W_Root, args))


@BUILTINS.function()
def exec_(
    w_source: W_Root,
    w_globals: W_Root = w_None,
    w_locals: W_Root = w_None,
    /,
    *,
    w_closure: W_Root = w_None,
) -> None:
    if w_globals is not w_None and not isinstance(w_globals.plain(), W_Dict):
        raise errors.type_error(f"exec() globals must be a dict, not {type_name(w_globals)}")
    if w_locals is not w_None and not _is_subscriptable(w_locals):
        raise errors.type_error(f"locals must be a mapping or None, not {type_name(w_locals)}")
    _run("exec", w_source, w_globals, w_locals, _closure_for(w_source, w_closure))


@BUILTINS.function()
def eval_(w_source: W_Root, w_globals: W_Root = w_None, w_locals: W_Root = w_None, /) -> W_Root:
    if w_locals is not w_None and not _is_subscriptable(w_locals):
        raise errors.type_error("locals must be a mapping")
    if w_globals is not w_None and not isinstance(w_globals.plain(), W_Dict):
        if _is_subscriptable(w_globals):
            raise errors.type_error("globals must be a real dict; try eval(expr, {}, mapping)")
        raise errors.type_error("globals must be a dict")
    if isinstance(w_source, Code) and w_source.free_count > 0:
        raise errors.type_error("code object passed to eval() may not contain free variables")
    return _run("eval", w_source, w_globals, w_locals, NO_ARGS)


def _is_subscriptable(w_object: W_Root) -> bool:
    return special.find(w_object, names.GETITEM) is not None


def _closure_for(w_source: W_Root, w_closure: W_Root) -> Array[W_Root]:
    if not isinstance(w_source, Code) or w_source.free_count == 0:
        if w_closure is w_None:
            return NO_ARGS
        if isinstance(w_source, Code):
            raise errors.type_error("cannot use a closure with this code object")
        raise errors.type_error("closure can only be used when source is a code object")
    cells = w_closure.items if isinstance(w_closure, W_Tuple) else NO_ARGS
    fits = len(cells) == w_source.free_count
    for w_cell in cells:
        fits &= isinstance(w_cell, W_Cell)
    if not fits:
        count = w_source.free_count
        raise errors.type_error(f"code object requires a closure of exactly length {count}")
    return cells


def _run(
    caller: str, w_source: W_Root, w_globals: W_Root, w_locals: W_Root, closure: Array[W_Root]
) -> W_Root:
    engine = current(Engine)
    frame, w_features = innermost_frame(), new_int(_inherited_features())
    if w_globals is w_None:
        if frame is None:
            raise errors.runtime_error(
                f"{caller}() needs its caller's variables here, which are kept only for a program "
                "that somewhere calls it with one argument"
            )
        w_globals = f_globals(frame)
        w_locals = f_locals(frame) if w_locals is w_None else w_locals
    w_dict = w_globals.plain()
    assert isinstance(w_dict, W_Dict)
    if w_dict.get(names.BUILTINS) is None:
        w_builtins: W_Root = engine.w_builtins.get_dict()
        if frame is not None:
            w_builtins = frame.function().globals.w_fallback
        w_dict.put(names.BUILTINS, w_builtins)
    # What was shown of the caller is for this function alone.
    engine.caller_features = 0
    if not engine.tracks_frames:
        engine.frame = None
    code = w_source
    if not isinstance(code, Code):
        args = array_of(W_Root, [w_source, new_str(caller), w_features, _allowed_depth()])
        code = _ask_compiler(caller, _PREPARE, args)
    assert isinstance(code, Code)
    w_function = W_Function(code, namespaces.globals_for(code, w_globals), closure, NO_ARGS)
    if code.kind != CLASS_BODY:
        return space.call0(w_function)
    return space.call1(w_function, w_globals if w_locals is w_None else w_locals)


def _start_ast(w_members: W_Dict) -> None:
    dict_methods.update_from(w_members, _ask_compiler("ast", _EXPORT, NO_ARGS))


BuiltinModule("_ast", _start_ast)
