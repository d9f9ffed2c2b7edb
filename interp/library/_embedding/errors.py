"""Exceptions that cross between Python and the host, and those of failed conversions."""

from typing import Any, NoReturn

import _host
import _host_calls as host
import _host_dialect as dialect
from _host import string

# For a class of exceptions, the operation that makes the host's from a link and a cause.
MAKERS: dict[type, int] = {}
# Ties a new host exception to Python's. A library's glue sets it.
adopt: Any = None
_MOST_CAUSES, _MOST_PLACES = 20, 1024


def mismatch(value: object, expected: str) -> NoReturn:
    raise TypeError(f"expected {expected}, got {type(value).__name__}")


def foreign(expected: str) -> NoReturn:
    raise TypeError(f"expected a {expected} of this engine, got one of another")


def present(handle: Any) -> Any:
    if handle is None:
        raise TypeError("expected a value, got null")
    return handle


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return "<exception str() failed>"


def to_thrown(error: BaseException, depth: int = 0) -> Any:
    """An exception that has crossed before is the same object again."""
    thrown = _host.host_for(error, "exception")
    if thrown is not None:
        return thrown
    if isinstance(error, _host.Cancelled):
        make = host.timeout if str(error) == _host.TIME_IS_UP else host.cancellation
        thrown = make(string(str(error)))
        error.link = _host.new_link(error, "exception")
        _host.attach(error.link, thrown)
    else:
        cause = error.__cause__ if error.__suppress_context__ else error.__context__
        inner = None if cause is None or depth > _MOST_CAUSES else to_thrown(cause, depth + 1)
        number = next(MAKERS[each] for each in type(error).__mro__ if each in MAKERS)
        _host.put(0, None)
        _host.put(2, inner)
        _host.perform(number)
        adopt(thrown := _host.take(0), error)
    places = [each for each in reversed(_host.places_of(error)) if not _is_glue(each[0])]
    dialect.add_stack(thrown, places[:_MOST_PLACES])
    return thrown


def _is_glue(module: str) -> bool:
    return module in ("__main__", "_host_calls") or module.startswith("_embedding.")
