"""Turns the host's errors into error numbers, and those into OSError."""

from __future__ import annotations

import errno
import os

from interp.engine import Engine
from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.exceptions import W_Exception
from interp.objects.ints import new_int
from interp.objects.singletons import w_None
from interp.objects.strings import new_str
from translator.restricted import files
from translator.restricted.arrays import array_of
from translator.restricted.context import current

_MESSAGES = array_of(str, map(os.strerror, range(max(errno.errorcode) + 1)))
_BY_CLASS = {
    "NoSuchFileException": errno.ENOENT,
    "NotFoundException": errno.ENOENT,
    "AccessDeniedException": errno.EACCES,
    "UnauthorizedAccessException": errno.EACCES,
    "FileAlreadyExistsException": errno.EEXIST,
    "DirectoryNotEmptyException": errno.ENOTEMPTY,
    "NotDirectoryException": errno.ENOTDIR,
    "PathTooLongException": errno.ENAMETOOLONG,
    "NotSupportedException": errno.ESPIPE,
    "ArgumentException": errno.EINVAL,
    "ArgumentOutOfRangeException": errno.EINVAL,
}
_CLASSES, _NUMBERS = array_of(str, _BY_CLASS), array_of(int, _BY_CLASS.values())


def message_for(number: int) -> str:
    return _MESSAGES[number] if 0 <= number < len(_MESSAGES) else f"Unknown error {number}"


def last_number() -> int:
    """Why the last primitive of `restricted.files` failed."""
    failure = files.file_failure()
    class_name = failure[: failure.find(":")] if ":" in failure else failure
    for index, known in enumerate(_CLASSES):
        if class_name.endswith(known):
            return _NUMBERS[index]
    reason = failure[failure.rfind(": ") + 2 :]
    found = 0
    for number in range(1, len(_MESSAGES)):
        if reason == str(number) or reason == _MESSAGES[number]:
            return number
        if found == 0 and reason.startswith(_MESSAGES[number]):
            found = number
    return errno.EIO if found == 0 else found


def os_error(
    number: int, w_path: W_Root | None = None, w_second_path: W_Root | None = None
) -> OperationError:
    w_number, w_text = new_int(number), new_str(message_for(number))
    if w_path is None:
        return raised(errors.OS_ERROR.call(array_of(W_Root, [w_number, w_text]), None))
    args = array_of(W_Root, [w_number, w_text, w_path])
    if w_second_path is not None:
        args = array_of(W_Root, [w_number, w_text, w_path, w_None, w_second_path])
    return raised(errors.OS_ERROR.call(args, None))


def raised(w_exception: W_Root) -> OperationError:
    assert isinstance(w_exception, W_Exception)
    w_exception.w_context = current(Engine).current_exception()
    return OperationError(w_exception.w_type, None, w_exception)
