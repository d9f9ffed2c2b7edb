"""The `sys` module."""

from __future__ import annotations

import sys
from typing import Any

from interp import arguments, uncaught
from interp.engine import DEEPEST, Engine
from interp.frame import Frame
from interp.modules import streams
from interp.modules.registry import BUILTINS, BuiltinModule
from interp.objects import errors, exceptions, numbers, special
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import MAX_POINT
from interp.objects.dicts import W_Dict
from interp.objects.exceptions import W_Exception
from interp.objects.floats import W_Float
from interp.objects.frame_methods import f_back, running_frame
from interp.objects.instantiation import allocate
from interp.objects.int_text import LOWEST_LIMIT
from interp.objects.ints import W_Int, new_bool
from interp.objects.lists import W_List
from interp.objects.records import prebuilt_record
from interp.objects.simple_namespaces import NAMESPACE
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.words import WORD_MAX

_HIGHEST_LIMIT = (1 << 31) - 1
_LAST_VALUE, _SIZEOF = intern("_"), intern("__sizeof__")


def _start(w_members: W_Dict) -> None:
    engine = current(Engine)
    w_argv = W_List()
    w_argv.add(new_str(engine.program.modules[0].filename))
    for argument in arguments.decode(engine.arguments):
        w_argv.add(new_str(argument))
    w_members.put(new_str("argv"), w_argv)
    w_members.put(new_str("modules"), engine.modules)
    w_path = W_List()
    w_path.add(new_str(""))
    w_members.put(new_str("path"), w_path)
    for list_name in ("warnoptions", "meta_path", "path_hooks"):
        w_members.put(new_str(list_name), W_List())
    for dict_name in ("_xoptions", "path_importer_cache"):
        w_members.put(new_str(dict_name), W_Dict())
    w_implementation = allocate(NAMESPACE)
    w_implementation.set_own(new_str("name"), new_str("twinpath"))
    w_implementation.set_own(new_str("cache_tag"), w_None)
    w_implementation.set_own(new_str("version"), w_members.getitem(new_str("version_info")))
    w_implementation.set_own(new_str("hexversion"), w_members.getitem(new_str("hexversion")))
    w_members.put(new_str("implementation"), w_implementation)
    for descriptor, name in enumerate(array_of(str, ["stdin", "stdout", "stderr"])):
        w_stream = streams.open_stream(descriptor, name)
        w_members.put(new_str(name), w_stream)
        w_members.put(new_str(f"__{name}__"), w_stream)


SYS = BuiltinModule("sys", _start)


def _prebuilt(value: object) -> W_Root:
    if isinstance(value, str):
        return intern(value)
    assert isinstance(value, int | float)
    return W_Int(value) if isinstance(value, int) else W_Float(value)


def _host_record(record: Any) -> W_Root:
    fields = dict(zip(record.__match_args__, map(_prebuilt, record), strict=True))
    return prebuilt_record(f"sys.{type(record).__name__}", fields)


for _name, _value in {
    "maxsize": WORD_MAX,
    "maxunicode": MAX_POINT,
    "byteorder": "little",
    "platform": sys.platform,
    "hexversion": sys.hexversion,
    "version": ".".join(map(str, sys.version_info[:3])) + " (Twinpath)",
    "float_repr_style": "short",
    "dont_write_bytecode": 1,
    "platlibdir": "lib",
    **dict.fromkeys(("executable", "abiflags", "_framework"), ""),
    **dict.fromkeys(("prefix", "exec_prefix", "base_prefix", "base_exec_prefix"), ""),
}.items():
    SYS.constant(_name, _prebuilt(_value))
for _name in ("version_info", "float_info", "int_info", "hash_info"):
    SYS.constant(_name, _host_record(getattr(sys, _name)))
_FLAGS: dict[str, W_Root] = dict.fromkeys(sys.flags.__match_args__, W_Int(0))
_FLAGS |= dict.fromkeys(("dev_mode", "safe_path"), new_bool(False))
SYS.constant("flags", prebuilt_record("sys.flags", _FLAGS | {"int_max_str_digits": W_Int(-1)}))
# The library asks this which system it is on, so it is CPython's.
SYS.constant(
    "builtin_module_names", W_Tuple(array_of(W_Root, map(intern, sys.builtin_module_names)))
)


@SYS.function()
@BUILTINS.function()
@BUILTINS.function("quit")
def exit_(w_status: W_Root = w_None, /) -> None:
    if w_status is w_None:
        raise OperationError(errors.SYSTEM_EXIT, None, None)
    if isinstance(w_status, W_Tuple):
        raise exceptions.with_arguments(errors.SYSTEM_EXIT, w_status.items)
    raise exceptions.with_argument(errors.SYSTEM_EXIT, w_status)


@SYS.function()
def _getframe(depth: int = 0, /) -> W_Root:
    frame = running_frame("_getframe")
    for _ in range(depth):
        w_caller = f_back(frame)
        if not isinstance(w_caller, Frame):
            raise errors.value_error("call stack is not deep enough")
        frame = w_caller
    return frame


@SYS.function()
def exception() -> W_Root:
    w_exception = current(Engine).current_exception()
    return w_None if w_exception is None else w_exception


@SYS.function()
def exc_info() -> W_Root:
    w_exception = current(Engine).current_exception()
    if w_exception is None:
        return W_Tuple(array_of(W_Root, [w_None, w_None, w_None]))
    w_traceback = w_exception.traceback_or_none()
    return W_Tuple(array_of(W_Root, [w_exception.w_type, w_exception, w_traceback]))


@SYS.function()
@SYS.function("__excepthook__")
def excepthook(w_class: W_Root, w_exception: W_Exception, w_traceback: W_Root, /) -> None:
    uncaught.display(w_exception)


@SYS.function()
@SYS.function("__unraisablehook__")
def unraisablehook(w_record: W_Root, /) -> None:
    uncaught.display_ignored(w_record)


@SYS.function()
@SYS.function("__displayhook__")
def displayhook(w_value: W_Root, /) -> None:
    if w_value is not w_None:
        w_builtins = current(Engine).w_builtins.get_dict()
        w_builtins.put(_LAST_VALUE, w_None)
        streams.write_to(streams.standard(streams.STDOUT), new_str(w_value.to_repr() + "\n"))
        w_builtins.put(_LAST_VALUE, w_value)


@SYS.function()
def getrecursionlimit() -> int:
    return current(Engine).recursion_limit


@SYS.function()
def setrecursionlimit(limit: int, /) -> None:
    if limit < 1:
        raise errors.value_error("recursion limit must be greater or equal than 1")
    if limit > _HIGHEST_LIMIT:
        raise errors.overflow_error("Python int too large to convert to C int")
    engine = current(Engine)
    # CPython counts this call too.
    depth = engine.call_depth + 1
    if depth >= limit:
        raise errors.error(
            errors.RECURSION_ERROR,
            f"cannot set the recursion limit to {limit} at the recursion depth {depth}: "
            "the limit is too low",
        )
    engine.shift_depth_limit(min(limit, DEEPEST) - min(engine.recursion_limit, DEEPEST))
    engine.recursion_limit = limit


@SYS.function("intern")
def intern_string(w_string: W_Str, /) -> W_Root:
    interned = current(Engine).interned
    w_known = interned.get(w_string)
    if w_known is not None:
        return w_known
    interned.put(w_string, w_string)
    return w_string


@SYS.function()
@SYS.function("getfilesystemencoding")
def getdefaultencoding() -> str:
    return "utf-8"


@SYS.function()
def getfilesystemencodeerrors() -> str:
    return "surrogateescape"


@SYS.function()
def audit(event: str, rest: Array[W_Root], /) -> None:
    """No hook can be added, so nobody listens."""


@SYS.function("getprofile")
@SYS.function()
def gettrace() -> None:
    """None can be set."""


@SYS.function("setprofile")
@SYS.function()
def settrace(w_hook: W_Root, /) -> None:
    if w_hook is not w_None:
        raise errors.unsupported("tracing and profiling hooks")


@SYS.function()
def getsizeof(w_object: W_Root, w_default: W_Root | None = None) -> W_Root:
    """Only an object that tells its own size has one."""
    if (w_method := special.find(w_object, _SIZEOF)) is not None:
        return numbers.to_index(special.invoke(w_method, w_object))
    if w_default is None:
        raise errors.unsupported("sys.getsizeof of an object that has no __sizeof__")
    return w_default


@SYS.function()
def is_finalizing() -> bool:
    return False


@SYS.function()
def get_int_max_str_digits() -> int:
    return current(Engine).most_digits


@SYS.function()
def set_int_max_str_digits(maxdigits: int) -> None:
    if maxdigits != 0 and maxdigits < LOWEST_LIMIT:
        raise errors.value_error(f"maxdigits must be 0 or larger than {LOWEST_LIMIT}")
    current(Engine).most_digits = maxdigits
