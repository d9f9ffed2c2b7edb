"""Exception instances and tracebacks, and what `raise` and `except` do."""

from __future__ import annotations

from typing import Final, NoReturn

from interp.code import Code
from interp.engine import Engine
from interp.objects import errors, types
from interp.objects.base import NO_ARGS, OperationError, W_Root
from interp.objects.instance import TAINTED, W_Instance
from interp.objects.ints import W_Bool, new_bool
from interp.objects.singletons import w_None
from interp.objects.strings import new_str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.context import current
from translator.restricted.hints import contained, extensible, inline, out_of_line, pure, stable


class W_Traceback(W_Root):
    code: Final[Code]
    pc: Final[int]
    w_frame: Final[W_Root | None]  # only in a program that can look at frames
    w_next: W_Traceback | None

    def __init__(
        self, code: Code, pc: int, w_frame: W_Root | None, w_next: W_Traceback | None
    ) -> None:
        self.code = code
        self.pc = pc
        self.w_frame = w_frame
        self.w_next = w_next

    @inline
    def type_of(self) -> W_Type:
        return types.TRACEBACK


@extensible
@stable
class W_Exception(W_Instance):
    args: Array[W_Root]
    # What the built-in `__init__` was given, for a kind that has attributes; see `exception_kinds`.
    initial_args: Array[W_Root] | None = None
    w_traceback: W_Traceback | None
    w_cause: W_Exception | None
    w_context: W_Exception | None
    suppress_context: bool

    @inline
    def start_exception(self, args: Array[W_Root]) -> None:
        self.args = args
        self.w_traceback = None
        self.w_cause = None
        self.w_context = None
        self.suppress_context = False

    def traceback_or_none(self) -> W_Root:
        return w_None if self.w_traceback is None else self.w_traceback


def from_message(w_type: W_Type, message: str | None) -> W_Exception:
    return _new(w_type, NO_ARGS if message is None else array_of(W_Root, [new_str(message)]))


def with_argument(w_type: W_Type, w_argument: W_Root) -> OperationError:
    return with_arguments(w_type, array_of(W_Root, [w_argument]))


def with_arguments(w_type: W_Type, args: Array[W_Root]) -> OperationError:
    """An error of a built-in type."""
    return OperationError(w_type, None, _new(w_type, args))


def _new(w_type: W_Type, args: Array[W_Root]) -> W_Exception:
    w_exception = W_Exception()
    w_exception.start(w_type, TAINTED)
    w_exception.start_exception(args)
    w_exception.initial_args = args
    w_exception.w_context = current(Engine).current_exception()
    return w_exception


def caused_by(replacement: OperationError, error: OperationError) -> OperationError:
    w_replacement = replacement.instance()
    w_replacement.w_cause = w_replacement.w_context = error.instance()
    w_replacement.suppress_context = True
    return replacement


def normalize(w_raised: W_Root, complaint: str) -> W_Exception:
    """The instance that `raise w_raised` means."""
    if isinstance(w_raised, W_Exception):
        return w_raised
    if not isinstance(w_raised, W_Type) or not w_raised.is_subtype(errors.BASE_EXCEPTION):
        raise errors.type_error(complaint)
    return instantiate(w_raised, NO_ARGS)


def instantiate(w_class: W_Type, args: Array[W_Root]) -> W_Exception:
    w_made = w_class.call(args, None)
    if isinstance(w_made, W_Exception):
        return w_made
    raise errors.type_error(
        f"calling {w_class.to_repr()} should have returned an instance of BaseException, "
        f"not {w_made.type_of().to_repr()}"
    )


def raise_value(w_raised: W_Root, w_cause: W_Root | None) -> NoReturn:
    w_exception = normalize(w_raised, "exceptions must derive from BaseException")
    if w_cause is not None:
        w_exception.w_cause = None
        if w_cause is not w_None:
            complaint = "exception causes must derive from BaseException"
            w_exception.w_cause = normalize(w_cause, complaint)
        w_exception.suppress_context = True
    set_context(w_exception, current(Engine).current_exception())
    raise OperationError(w_exception.w_type, None, w_exception)


def set_context(w_exception: W_Exception, w_context: W_Exception | None) -> None:
    if w_context is None or w_context is w_exception:
        return
    # Cut the chain where it would become a cycle; `w_slow` detects one that is there already.
    w_link = w_slow = w_context
    move_slow = False
    while (w_next := w_link.w_context) is not None:
        if w_next is w_exception:
            w_link.w_context = None
            break
        w_link = w_next
        if w_link is w_slow:
            break
        if move_slow and w_slow.w_context is not None:
            w_slow = w_slow.w_context
        move_slow = not move_slow
    w_exception.w_context = w_context


def reraise(w_given: W_Root | None) -> NoReturn:
    w_exception = current(Engine).current_exception() if w_given is None else w_given
    if w_exception is None:
        raise errors.runtime_error("No active exception to reraise")
    assert isinstance(w_exception, W_Exception)
    error = OperationError(w_exception.w_type, None, w_exception)
    error.reraised = True
    raise error


@contained
def restore_handling(w_previous: W_Root | None) -> None:
    current(Engine).w_handling = w_previous if isinstance(w_previous, W_Exception) else None


@contained
@out_of_line
def note_traceback(error: OperationError, code: Code, pc: int) -> W_Exception:
    w_exception = error.instance()
    if error.reraised:
        error.reraised = False
    elif not code.module.is_hidden:
        engine = current(Engine)
        w_frame = engine.frame
        if engine.program.notes_positions and w_frame is not None:
            w_frame = w_frame if w_frame.depth == engine.depth() else None
        w_exception.w_traceback = W_Traceback(code, pc, w_frame, w_exception.w_traceback)
    return w_exception


@inline
def matches(w_exception: W_Root, w_classes: W_Root) -> W_Bool:
    return new_bool(_matches(w_exception.type_of(), w_classes))


@pure
def _matches(w_type: W_Type, w_classes: W_Root) -> bool:
    w_plain = w_classes.plain()
    if not isinstance(w_plain, W_Tuple):
        return w_type.is_subtype(_catchable(w_classes))
    found = False
    for w_class in w_plain.items:
        found |= w_type.is_subtype(_catchable(w_class))
    return found


def _catchable(w_class: W_Root) -> W_Type:
    if isinstance(w_class, W_Type) and w_class.w_solid is errors.BASE_EXCEPTION:
        return w_class
    raise errors.type_error(
        "catching classes that do not inherit from BaseException is not allowed"
    )
