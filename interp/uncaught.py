"""Reporting the exception that ends a program."""

from __future__ import annotations

from interp import suggestions, syntax_errors, tracebacks
from interp.engine import Engine
from interp.modules import streams
from interp.objects import errors, exception_groups, numbers, space, type_methods
from interp.objects.base import OperationError, W_Root
from interp.objects.exception_kinds import ATTRIBUTE_OWNER, EXIT_CODE, SYNTAX_MESSAGE
from interp.objects.exception_methods import NOTES
from interp.objects.exceptions import W_Exception
from interp.objects.ints import W_Int
from interp.objects.lists import W_List
from interp.objects.records import new_record, record_type
from interp.objects.set_table import W_SetTable
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import array_of
from translator.restricted.context import current
from translator.restricted.host import identity_hash

_HOOK, _IGNORING_HOOK = intern("excepthook"), intern("unraisablehook")
_IGNORED = record_type(
    "UnraisableHookArgs", ["exc_type", "exc_value", "exc_traceback", "err_msg", "object"]
)
_HEADING = "Traceback (most recent call last):\n"
_CAUSED = "The above exception was the direct cause of the following exception:"
_DURING = "During handling of the above exception, another exception occurred:"
_RULE = "-" * 16
_WIDEST_GROUP, _DEEPEST_GROUP = 15, 10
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


def report_ignored(error: OperationError, w_culprit: W_Root, role: str = "") -> None:
    """Give an exception that has nowhere to go to `sys.unraisablehook`."""
    w_record = _describe_ignored(error, w_culprit, role)
    w_hook = current(Engine).w_sys.get_own(_IGNORING_HOOK)
    if w_hook is None or w_hook is w_None:
        display_ignored(w_record)
        return
    try:
        space.call1(w_hook, w_record)
    except OperationError as failure:
        display_ignored(_describe_ignored(failure, w_hook, " sys.unraisablehook"))


def _describe_ignored(error: OperationError, w_culprit: W_Root, role: str) -> W_Root:
    w_error = error.instance()
    w_message = w_None if role == "" else new_str(f"Exception ignored in{role}")
    items = [w_error.w_type, w_error, w_error.traceback_or_none(), w_message, w_culprit]
    return new_record(_IGNORED, W_Tuple(array_of(W_Root, items)))


def display_ignored(w_record: W_Root) -> None:
    w_items = w_record.plain()
    if w_record.type_of() is not _IGNORED or not isinstance(w_items, W_Tuple):
        raise errors.type_error("sys.unraisablehook argument type must be UnraisableHookArgs")
    w_error, w_message, w_culprit = w_items.items[1], w_items.items[3], w_items.items[4]
    assert isinstance(w_error, W_Exception)
    try:
        culprit = w_culprit.to_repr()
    except OperationError:
        culprit = "<object repr() failed>"
    _write(f"{'Exception ignored in' if w_message is w_None else w_message.to_str()}: {culprit}\n")
    Printer().print_alone(w_error, _HEADING)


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
    Printer().print_chain(w_exception)


class Printer:
    seen: W_SetTable
    depth: int  # of nested exception groups
    owes_closing_rule: bool

    def __init__(self) -> None:
        self.seen = W_SetTable()
        self.depth = 0
        self.owes_closing_rule = False

    def margin(self) -> str:
        return "" if self.depth == 0 else "  " * self.depth + "| "

    def print_chain(self, w_exception: W_Exception) -> None:
        chain, seen, owed = [w_exception], self.seen, self.owes_closing_rule
        seen.insert(w_exception, identity_hash(w_exception))
        while (w_earlier := _predecessor(chain[-1])) is not None:
            if seen.holds(w_earlier, identity_hash(w_earlier)):
                break
            seen.insert(w_earlier, identity_hash(w_earlier))
            chain.append(w_earlier)
        margin = self.margin()
        for index in range(len(chain) - 1, -1, -1):
            w_link = chain[index]
            self.owes_closing_rule = owed
            if index < len(chain) - 1:
                link = _DURING if w_link.w_cause is None else _CAUSED
                _write(f"{margin}\n{margin}{link}\n{margin}\n")
            if exception_groups.is_group(w_link):
                self._print_group(w_link)
            else:
                self.print_alone(w_link, margin + _HEADING)

    def print_alone(self, w_exception: W_Exception, heading: str) -> None:
        margin = self.margin()
        if w_exception.w_traceback is not None:
            lookup_failed = w_exception.get_own(ATTRIBUTE_OWNER.key) is not None
            _write(heading + tracebacks.describe(w_exception.w_traceback, lookup_failed, margin))
        w_message: W_Root = w_exception
        if place := syntax_errors.describe_place(w_exception, margin):
            w_message = SYNTAX_MESSAGE.read(w_exception)
        _write(place + margin + _summary(w_exception, w_message) + _notes(w_exception, margin))

    def _print_group(self, w_group: W_Exception) -> None:
        outer_depth = self.depth
        if outer_depth > _DEEPEST_GROUP:
            _write(f"{self.margin()}... (max_group_depth is {_DEEPEST_GROUP})\n")
            return
        depth = self.depth = max(outer_depth, 1)
        corner = "  + " if depth == 1 else self.margin()
        self.print_alone(w_group, f"{corner}Exception Group {_HEADING}")
        members = exception_groups.members_of(w_group)
        shown = min(len(members), _WIDEST_GROUP + 1)
        self.depth = depth + 1
        for index in range(shown):
            self.owes_closing_rule = index == shown - 1
            title = "..." if index == _WIDEST_GROUP else str(index + 1)
            _write(f"{'  ' * depth}{'+-' if index == 0 else '  '}+{_RULE} {title} {_RULE}\n")
            w_member, left = members[index], len(members) - index
            assert isinstance(w_member, W_Exception)
            if index < _WIDEST_GROUP:
                self.print_chain(w_member)
            else:
                _write(f"{self.margin()}and {left} more exception{'s' if left > 1 else ''}\n")
        if self.owes_closing_rule:
            _write(f"{'  ' * self.depth}+{_RULE}----{_RULE}\n")
        self.owes_closing_rule = False
        self.depth = outer_depth


def _predecessor(w_exception: W_Exception) -> W_Exception | None:
    if w_exception.w_cause is not None or w_exception.suppress_context:
        return w_exception.w_cause
    return w_exception.w_context


def _summary(w_exception: W_Exception, w_message: W_Root) -> str:
    name = w_exception.w_type.qualname
    w_module = type_methods.get_module(w_exception.w_type)
    if not isinstance(w_module, W_Str):
        name = "<unknown>." + name
    elif w_module.text != "builtins" and w_module.text != "__main__":
        name = f"{w_module.text}.{name}"
    message = "" if w_message is w_None else _text_or(w_message, "<exception str() failed>")
    suggestion = suggestions.suggest(w_exception)
    hint = "" if suggestion is None else f". Did you mean: '{suggestion}'?"
    return f"{name}{hint}\n" if message == "" else f"{name}: {message}{hint}\n"


def _notes(w_exception: W_Exception, margin: str) -> str:
    w_notes = w_exception.get_own(NOTES)
    if w_notes is None:
        return ""
    if not isinstance(w_notes, W_List) and not isinstance(w_notes, W_Tuple):
        return margin + _text_or(w_notes, "<__notes__ repr() failed>")
    lines: list[str] = []
    for w_note in tuple_from(w_notes).items:
        lines.append(tracebacks.indented(_text_or(w_note, "<note str() failed>"), margin) + "\n")
    return "".join(lines)


def _text_or(w_object: W_Root, fallback: str) -> str:
    try:
        return w_object.to_str()
    except OperationError:
        return fallback


def _write(text: str) -> None:
    try:
        streams.write_to(streams.standard(streams.STDERR), new_str(text))
    except OperationError:
        streams.write_error(text)
