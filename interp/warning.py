"""Warnings that built-in code gives."""

from __future__ import annotations

from interp.callers import innermost_frame
from interp.engine import Engine
from interp.objects import attributes, dict_methods, errors
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.frame_methods import f_lineno
from interp.objects.ints import new_int
from interp.objects.module import likeliest_globals
from interp.objects.strings import intern, new_str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of
from translator.restricted.context import current

_MODULE, _ISSUE = intern("warnings"), intern("warn_explicit")
_REGISTRY = intern("__warningregistry__")


def warn(w_category: W_Type, message: str) -> None:
    """Only a program that has imported `warnings` hears of it."""
    w_warnings = current(Engine).modules.get(_MODULE)
    w_issue = None if w_warnings is None else attributes.find_attribute(w_warnings, _ISSUE)
    if w_issue is None:
        return
    frame, globals_ = innermost_frame(), likeliest_globals()
    w_file = new_str((globals_.module if frame is None else frame.code.module).file())
    w_line = new_int(0 if frame is None else f_lineno(frame))
    w_module = new_str(globals_.module_name().to_str())
    w_registry = dict_methods.setdefault(globals_.w_dict, _REGISTRY, W_Dict())
    args = [new_str(message), w_category, w_file, w_line, w_module, w_registry]
    w_issue.call(array_of(W_Root, args), None)


def deprecate(message: str) -> None:
    warn(errors.DEPRECATION_WARNING, message)
