"""The built-in exception types, and shorthands for raising the commonest."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interp.objects.base import OperationError, W_Root
from interp.objects.typeobject import W_Type
from interp.objects.types import builtin_type
from translator.restricted.hints import pure

if TYPE_CHECKING:
    from interp.objects.exceptions import W_Exception


def _exception(name: str, *bases: W_Type) -> W_Type:
    w_type = builtin_type(name, *bases, can_subclass=True, has_dict=True)
    w_type.w_solid = bases[0].w_solid if bases else w_type
    w_type.by_identity = True
    return w_type


BASE_EXCEPTION = _exception("BaseException")
EXCEPTION = _exception("Exception", BASE_EXCEPTION)
ARITHMETIC_ERROR = _exception("ArithmeticError", EXCEPTION)
FLOATING_POINT_ERROR = _exception("FloatingPointError", ARITHMETIC_ERROR)
OVERFLOW_ERROR = _exception("OverflowError", ARITHMETIC_ERROR)
ZERO_DIVISION_ERROR = _exception("ZeroDivisionError", ARITHMETIC_ERROR)
ASSERTION_ERROR = _exception("AssertionError", EXCEPTION)
ATTRIBUTE_ERROR = _exception("AttributeError", EXCEPTION)
BUFFER_ERROR = _exception("BufferError", EXCEPTION)
EOF_ERROR = _exception("EOFError", EXCEPTION)
IMPORT_ERROR = _exception("ImportError", EXCEPTION)
MODULE_NOT_FOUND_ERROR = _exception("ModuleNotFoundError", IMPORT_ERROR)
LOOKUP_ERROR = _exception("LookupError", EXCEPTION)
INDEX_ERROR = _exception("IndexError", LOOKUP_ERROR)
KEY_ERROR = _exception("KeyError", LOOKUP_ERROR)
MEMORY_ERROR = _exception("MemoryError", EXCEPTION)
NAME_ERROR = _exception("NameError", EXCEPTION)
UNBOUND_LOCAL_ERROR = _exception("UnboundLocalError", NAME_ERROR)
OS_ERROR = _exception("OSError", EXCEPTION)
BLOCKING_IO_ERROR = _exception("BlockingIOError", OS_ERROR)
CHILD_PROCESS_ERROR = _exception("ChildProcessError", OS_ERROR)
CONNECTION_ERROR = _exception("ConnectionError", OS_ERROR)
BROKEN_PIPE_ERROR = _exception("BrokenPipeError", CONNECTION_ERROR)
CONNECTION_ABORTED_ERROR = _exception("ConnectionAbortedError", CONNECTION_ERROR)
CONNECTION_REFUSED_ERROR = _exception("ConnectionRefusedError", CONNECTION_ERROR)
CONNECTION_RESET_ERROR = _exception("ConnectionResetError", CONNECTION_ERROR)
FILE_EXISTS_ERROR = _exception("FileExistsError", OS_ERROR)
FILE_NOT_FOUND_ERROR = _exception("FileNotFoundError", OS_ERROR)
INTERRUPTED_ERROR = _exception("InterruptedError", OS_ERROR)
IS_A_DIRECTORY_ERROR = _exception("IsADirectoryError", OS_ERROR)
NOT_A_DIRECTORY_ERROR = _exception("NotADirectoryError", OS_ERROR)
PERMISSION_ERROR = _exception("PermissionError", OS_ERROR)
PROCESS_LOOKUP_ERROR = _exception("ProcessLookupError", OS_ERROR)
TIMEOUT_ERROR = _exception("TimeoutError", OS_ERROR)
REFERENCE_ERROR = _exception("ReferenceError", EXCEPTION)
RUNTIME_ERROR = _exception("RuntimeError", EXCEPTION)
NOT_IMPLEMENTED_ERROR = _exception("NotImplementedError", RUNTIME_ERROR)
RECURSION_ERROR = _exception("RecursionError", RUNTIME_ERROR)
STOP_ASYNC_ITERATION = _exception("StopAsyncIteration", EXCEPTION)
STOP_ITERATION = _exception("StopIteration", EXCEPTION)
SYNTAX_ERROR = _exception("SyntaxError", EXCEPTION)
INDENTATION_ERROR = _exception("IndentationError", SYNTAX_ERROR)
TAB_ERROR = _exception("TabError", INDENTATION_ERROR)
SYSTEM_ERROR = _exception("SystemError", EXCEPTION)
TYPE_ERROR = _exception("TypeError", EXCEPTION)
VALUE_ERROR = _exception("ValueError", EXCEPTION)
UNICODE_ERROR = _exception("UnicodeError", VALUE_ERROR)
UNICODE_DECODE_ERROR = _exception("UnicodeDecodeError", UNICODE_ERROR)
UNICODE_ENCODE_ERROR = _exception("UnicodeEncodeError", UNICODE_ERROR)
UNICODE_TRANSLATE_ERROR = _exception("UnicodeTranslateError", UNICODE_ERROR)
WARNING = _exception("Warning", EXCEPTION)
BYTES_WARNING = _exception("BytesWarning", WARNING)
DEPRECATION_WARNING = _exception("DeprecationWarning", WARNING)
ENCODING_WARNING = _exception("EncodingWarning", WARNING)
FUTURE_WARNING = _exception("FutureWarning", WARNING)
IMPORT_WARNING = _exception("ImportWarning", WARNING)
PENDING_DEPRECATION_WARNING = _exception("PendingDeprecationWarning", WARNING)
RESOURCE_WARNING = _exception("ResourceWarning", WARNING)
RUNTIME_WARNING = _exception("RuntimeWarning", WARNING)
SYNTAX_WARNING = _exception("SyntaxWarning", WARNING)
UNICODE_WARNING = _exception("UnicodeWarning", WARNING)
USER_WARNING = _exception("UserWarning", WARNING)
BASE_EXCEPTION_GROUP = _exception("BaseExceptionGroup", BASE_EXCEPTION)
EXCEPTION_GROUP = _exception("ExceptionGroup", BASE_EXCEPTION_GROUP, EXCEPTION)
GENERATOR_EXIT = _exception("GeneratorExit", BASE_EXCEPTION)
KEYBOARD_INTERRUPT = _exception("KeyboardInterrupt", BASE_EXCEPTION)
SYSTEM_EXIT = _exception("SystemExit", BASE_EXCEPTION)


class LookupFailure(OperationError):
    """A NameError or an AttributeError, whose instance tells what was looked for and where."""

    w_name: Final[W_Root]
    w_owner: Final[W_Root | None]

    def __init__(
        self, w_type: W_Type, message: str, w_name: W_Root, w_owner: W_Root | None
    ) -> None:
        super().__init__(w_type, message, None)
        self.w_name = w_name
        self.w_owner = w_owner

    def instance(self) -> W_Exception:
        from interp.objects import exception_kinds

        if self.w_value is None:
            exception_kinds.note_lookup(super().instance(), self.w_name, self.w_owner)
        return super().instance()


@pure
def error(w_type: W_Type, message: str) -> OperationError:
    return OperationError(w_type, message, None)


@pure
def type_error(message: str) -> OperationError:
    return OperationError(TYPE_ERROR, message, None)


@pure
def value_error(message: str) -> OperationError:
    return OperationError(VALUE_ERROR, message, None)


@pure
def index_error(message: str) -> OperationError:
    return OperationError(INDEX_ERROR, message, None)


@pure
def attribute_error(message: str) -> OperationError:
    return OperationError(ATTRIBUTE_ERROR, message, None)


@pure
def overflow_error(message: str) -> OperationError:
    return OperationError(OVERFLOW_ERROR, message, None)


@pure
def zero_division_error(message: str) -> OperationError:
    return OperationError(ZERO_DIVISION_ERROR, message, None)


@pure
def runtime_error(message: str) -> OperationError:
    return OperationError(RUNTIME_ERROR, message, None)


@pure
def memory_error() -> OperationError:
    return OperationError(MEMORY_ERROR, None, None)


def key_error(w_key: W_Root) -> OperationError:
    from interp.objects import exceptions

    return exceptions.with_argument(KEY_ERROR, w_key)


@pure
def unsupported(feature: str) -> OperationError:
    return OperationError(NOT_IMPLEMENTED_ERROR, f"Twinpath does not support {feature} yet", None)


@pure
def type_name(w_object: W_Root) -> str:
    return w_object.type_of().name
