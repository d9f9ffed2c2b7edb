"""`breakpoint` and its hook. The default, `pdb`, needs tracing, which is not supported."""

from __future__ import annotations

from interp import warning
from interp.engine import Engine
from interp.importing import import_by_name, parent_of
from interp.modules.registry import BUILTINS
from interp.modules.system import SYS
from interp.objects import attributes, errors, space
from interp.objects.base import OperationError, W_Root
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, new_str
from translator.restricted import host
from translator.restricted.arrays import Array
from translator.restricted.context import current

_VARIABLE = "PYTHONBREAKPOINT"


@BUILTINS.function()
def breakpoint_(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_hook = current(Engine).w_sys.get_own(new_str("breakpointhook"))
    if w_hook is None:
        raise errors.runtime_error("lost sys.breakpointhook")
    return w_hook.call(args, keywords)


def _setting() -> str:
    """The program's changes to its environment stay in `os.environ`."""
    w_os = current(Engine).modules.get(new_str("os"))
    if w_os is None:
        setting = host.environment(_VARIABLE)
        return "" if setting is None else setting
    w_get = attributes.get_attribute(w_os, new_str("getenv"))
    return space.call2(w_get, new_str(_VARIABLE), new_str("")).to_str()


@SYS.function()
@SYS.function("__breakpointhook__")
def breakpointhook(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    setting = _setting()
    if setting == "0":
        return w_None
    if setting == "" and current(Engine).modules.get(new_str("pdb")) is None:
        raise errors.unsupported("the debugger")
    w_hook = _find("pdb.set_trace" if setting == "" else setting)
    if w_hook is None:
        warning.warn(errors.RUNTIME_WARNING, f'Ignoring unimportable ${_VARIABLE}: "{setting}"')
        return w_None
    return w_hook.call(args, keywords)


def _find(path: str) -> W_Root | None:
    if path.startswith("."):
        return None
    try:
        w_module = import_by_name(parent_of(path) if "." in path else "builtins")
    except OperationError as error:
        if error.matches(errors.IMPORT_ERROR):
            return None
        raise
    return attributes.find_attribute(w_module, new_str(path[path.rfind(".") + 1 :]))
