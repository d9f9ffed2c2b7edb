"""`aiter` and `anext`, and the hooks that an event loop sets for asynchronous generators."""

from __future__ import annotations

from interp.engine import Engine
from interp.modules.builtins import callable_
from interp.modules.registry import BUILTINS
from interp.modules.system import SYS
from interp.objects import errors, special
from interp.objects.async_generators import AITER, ANEXT, W_NextOrDefault
from interp.objects.base import W_Root
from interp.objects.errors import type_name
from interp.objects.records import new_record, record_type
from interp.objects.singletons import w_None
from interp.objects.tuples import new_pair
from translator.restricted.context import current

_HOOKS = record_type("asyncgen_hooks", ["firstiter", "finalizer"])


@BUILTINS.function()
def aiter_(w_iterable: W_Root, /) -> W_Root:
    w_method = special.find(w_iterable, AITER)
    if w_method is None:
        raise errors.type_error(f"'{type_name(w_iterable)}' object is not an async iterable")
    w_iterator = special.invoke(w_method, w_iterable)
    if special.find(w_iterator, ANEXT) is None:
        given = type_name(w_iterator)
        raise errors.type_error(f"aiter() returned not an async iterator of type '{given}'")
    return w_iterator


@BUILTINS.function()
def anext_(w_iterator: W_Root, w_default: W_Root | None = None, /) -> W_Root:
    w_method = special.find(w_iterator, ANEXT)
    if w_method is None:
        raise errors.type_error(f"'{type_name(w_iterator)}' object is not an async iterator")
    w_awaitable = special.invoke(w_method, w_iterator)
    return w_awaitable if w_default is None else W_NextOrDefault(w_awaitable, w_default)


def _hook(role: str, w_hook: W_Root) -> W_Root | None:
    if w_hook is w_None:
        return None
    if not callable_(w_hook):
        raise errors.type_error(f"callable {role} expected, got {type_name(w_hook)}")
    return w_hook


@SYS.function()
def set_asyncgen_hooks(
    w_firstiter: W_Root | None = None, w_finalizer: W_Root | None = None
) -> None:
    engine = current(Engine)
    if w_finalizer is not None:
        engine.w_finalizer_hook = _hook("finalizer", w_finalizer)
    if w_firstiter is not None:
        engine.w_first_iteration_hook = _hook("firstiter", w_firstiter)


@SYS.function()
def get_asyncgen_hooks() -> W_Root:
    engine = current(Engine)
    w_first, w_last = engine.w_first_iteration_hook, engine.w_finalizer_hook
    w_hooks = new_pair(w_None if w_first is None else w_first, w_None if w_last is None else w_last)
    return new_record(_HOOKS, w_hooks)
