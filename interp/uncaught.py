"""Reporting the exception that ends a program."""

from __future__ import annotations

from interp import suggestions, tracebacks
from interp.modules import streams
from interp.objects import errors, numbers, type_methods
from interp.objects.base import OperationError, W_Root
from interp.objects.exception_kinds import ATTRIBUTE_OWNER, EXIT_CODE
from interp.objects.exception_methods import NOTES
from interp.objects.exceptions import W_Exception
from interp.objects.ints import W_Int
from interp.objects.list_methods import tuple_from
from interp.objects.lists import W_List
from interp.objects.set_table import W_SetTable
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import array_of
from translator.restricted.host import identity_hash

_HOOK = intern("excepthook")
_CAUSED = "\nThe above exception was the direct cause of the following exception:\n\n"
_DURING = "\nDuring handling of the above exception, another exception occurred:\n\n"
# What a shell reports for a process that Ctrl-C ended.
_INTERRUPTED = 130


def report(w_exception: W_Exception) -> int:
    """Print what CPython would, and give the exit status."""
    streams.flush_output()
    if w_exception.w_type.is_subtype(errors.SYSTEM_EXIT):
        return _exit_status(w_exception)
    args = array_of(W_Root, [w_exception.w_type, w_exception, w_exception.traceback_or_none()])
    try:
        streams.standard(_HOOK).call(args, None)
    except OperationError as error:
        if error.matches(errors.SYSTEM_EXIT):
            return _exit_status(error.instance())
        _write("Error in sys.excepthook:\n")
        display(error.instance())
        _write("\nOriginal exception was:\n")
        display(w_exception)
    return _INTERRUPTED if w_exception.w_type.is_subtype(errors.KEYBOARD_INTERRUPT) else 1


def _exit_status(w_exit: W_Exception) -> int:
    w_code = EXIT_CODE.read(w_exit)
    if w_code is w_None:
        return 0
    w_int = numbers.exact_int(w_code)
    if w_int is not None:
        return w_int.value & 0xFF if isinstance(w_int, W_Int) else 0xFF
    _write(_text_or(w_code, "") + "\n")
    return 1


def display(w_exception: W_Exception) -> None:
    """Print an exception, after those that led to it."""
    chain, seen = [w_exception], W_SetTable()
    seen.insert(w_exception, identity_hash(w_exception))
    while (w_earlier := _predecessor(chain[-1])) is not None:
        if seen.holds(w_earlier, identity_hash(w_earlier)):
            break
        seen.insert(w_earlier, identity_hash(w_earlier))
        chain.append(w_earlier)
    for index in range(len(chain) - 1, -1, -1):
        w_link = chain[index]
        if index < len(chain) - 1:
            _write(_DURING if w_link.w_cause is None else _CAUSED)
        lookup_failed = w_link.get_own(ATTRIBUTE_OWNER.key) is not None
        _write(tracebacks.describe(w_link.w_traceback, lookup_failed))
        _write(_summary(w_link) + _notes(w_link))


def _predecessor(w_exception: W_Exception) -> W_Exception | None:
    if w_exception.w_cause is not None or w_exception.suppress_context:
        return w_exception.w_cause
    return w_exception.w_context


def _summary(w_exception: W_Exception) -> str:
    name = w_exception.w_type.qualname
    w_module = type_methods.get_module(w_exception.w_type)
    if not isinstance(w_module, W_Str):
        name = "<unknown>." + name
    elif w_module.text != "builtins" and w_module.text != "__main__":
        name = f"{w_module.text}.{name}"
    message = _text_or(w_exception, "<exception str() failed>")
    suggestion = suggestions.suggest(w_exception)
    hint = "" if suggestion is None else f". Did you mean: '{suggestion}'?"
    return f"{name}{hint}\n" if message == "" else f"{name}: {message}{hint}\n"


def _notes(w_exception: W_Exception) -> str:
    w_notes = w_exception.get_own(NOTES)
    if w_notes is None:
        return ""
    if not isinstance(w_notes, W_List) and not isinstance(w_notes, W_Tuple):
        return _text_or(w_notes, "<__notes__ repr() failed>")
    lines: list[str] = []
    for w_note in tuple_from(w_notes).items:
        lines.append(_text_or(w_note, "<note str() failed>") + "\n")
    return "".join(lines)


def _text_or(w_object: W_Root, fallback: str) -> str:
    try:
        return w_object.to_str()
    except OperationError:
        return fallback


def _write(text: str) -> None:
    try:
        streams.write_to(streams.standard(streams.STDERR), text)
    except OperationError:
        streams.write_error(text)
