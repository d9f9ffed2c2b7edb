"""The modules of the run-time compiler, which run as guest code that the program cannot see.

They have their own table in place of `sys.modules`, and their own copy of the builtins.
"""

from __future__ import annotations

from interp import importing
from interp.engine import Engine
from interp.modules.registry import BUILTINS
from interp.objects import attributes, errors, lists
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.strings import new_str
from translator.restricted.context import current


def import_hidden(name: str) -> W_Root:
    w_module = _find(name)
    if w_module is None:
        raise errors.error(errors.MODULE_NOT_FOUND_ERROR, f"No module named '{name}'")
    return w_module


def import_with_names(name: str, w_names: W_Root) -> W_Root:
    w_module = import_hidden(name)
    if w_names.is_true():
        for w_name in lists.list_from(w_names).to_array():
            w_member = _find(f"{name}.{w_name.to_str()}")
            if w_member is not None:
                attributes.set_attribute(w_module, attributes.to_name(w_name), w_member)
    return w_module


def _find(name: str) -> W_Root | None:
    engine = current(Engine)
    if name == "sys":
        return engine.w_sys
    w_known = importing.finished_module(engine.hidden_modules, new_str(name))
    if w_known is not None:
        return w_known
    for module in engine.program.hidden:
        if module.name.text == name:
            w_builtins = W_Dict()
            w_builtins.put_all(BUILTINS.members)
            w_module = importing.blank_module(module.unshelve(), w_builtins)
            engine.hidden_modules.put(module.name, w_module)
            try:
                importing.run_module(w_module)
            except OperationError:
                engine.hidden_modules.remove(module.name)
                raise
            return w_module
    return None
