"""The errors for calls that do not fit a Python function's parameters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.strings import W_Str
from translator.restricted.arrays import Array, as_nullable

if TYPE_CHECKING:
    from interp.objects.functions import W_Function


def bad_keyword(
    w_function: W_Function, keywords: Array[W_Str], index: int, is_repeated: bool
) -> OperationError:
    keyword = keywords[index].text
    if is_repeated:
        return _error(w_function, f"got multiple values for argument '{keyword}'")
    misplaced: list[str] = []
    for position in range(w_function.code.positional_only):
        for other in keywords:
            if other.text == w_function.code.variables[position].text:
                misplaced.append(other.text)
    if len(misplaced) == 0:
        return _error(w_function, f"got an unexpected keyword argument '{keyword}'")
    listed = ", ".join(misplaced)
    problem = f"got some positional-only arguments passed as keyword arguments: '{listed}'"
    return _error(w_function, problem)


def too_many(w_function: W_Function, given: int, bound: Array[W_Root]) -> OperationError:
    code = w_function.code
    takes = _counted(code.positional, "positional argument")
    if len(w_function.defaults) > 0:
        least = code.positional - len(w_function.defaults)
        takes = f"from {least} to {code.positional} positional arguments"
    keyword_only = 0
    for position in range(code.positional, code.positional + code.keyword_only):
        keyword_only += int(as_nullable(bound)[position] is not None)
    got = f"{given} was" if given == 1 else f"{given} were"
    if keyword_only > 0:
        also = _counted(keyword_only, "keyword-only argument")
        got = f"{_counted(given, 'positional argument')} (and {also}) were"
    return _error(w_function, f"takes {takes} but {got} given")


def missing(w_function: W_Function, bound: Array[W_Root]) -> OperationError:
    code = w_function.code
    kind = "positional"
    absent = _absent(w_function, bound, 0, code.positional)
    if len(absent) == 0:
        kind = "keyword-only"
        absent = _absent(w_function, bound, code.positional, code.positional + code.keyword_only)
    count = len(absent)
    listed = absent.pop()
    if count > 1:
        listed = ", ".join(absent) + (" and " if count == 2 else ", and ") + listed
    return _error(w_function, f"missing {_counted(count, f'required {kind} argument')}: {listed}")


def _absent(w_function: W_Function, bound: Array[W_Root], start: int, stop: int) -> list[str]:
    code = w_function.code
    absent: list[str] = []
    for position in range(start, stop):
        if as_nullable(bound)[position] is None and w_function.default_for(code, position) is None:
            absent.append(f"'{code.variables[position].text}'")
    return absent


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _error(w_function: W_Function, problem: str) -> OperationError:
    return errors.type_error(f"{w_function.qualname()}() {problem}")
