"""The dialects of `csv`. The rows are read and written by a built-in module."""

from typing import Any

from _csv_rows import Error, new_reader, new_writer
from _csv_rows import reader as Reader  # noqa: F401
from _csv_rows import writer as Writer  # noqa: F401

__version__ = "1.0"
QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)
_DEFAULTS: dict[str, Any] = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}
_dialects: dict[str, Any] = {}
_limit = [128 * 1024]


def _check_character(name: str, value: Any, or_none: str) -> None:
    if value is None and or_none:
        return
    if not isinstance(value, str):
        raise TypeError(f'"{name}" must be string{or_none}, not {type(value).__name__}')
    if len(value) != 1:
        raise TypeError(f'"{name}" must be a 1-character string')


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    settings = _DEFAULTS | given
    _check_character("delimiter", settings["delimiter"], "")
    _check_character("escapechar", settings["escapechar"], " or None")
    if not isinstance(settings["lineterminator"], str):
        raise TypeError('"lineterminator" must be a string')
    _check_character("quotechar", settings["quotechar"], " or None")
    if type(settings["quoting"]) is not int:
        raise TypeError('"quoting" must be an integer')
    if not QUOTE_MINIMAL <= settings["quoting"] <= QUOTE_NONE:
        raise TypeError('bad "quoting" value')
    if settings["quotechar"] is None and "quoting" not in given:
        settings["quoting"] = QUOTE_NONE
    if settings["quotechar"] is None and settings["quoting"] != QUOTE_NONE:
        raise TypeError("quotechar must be set if quoting enabled")
    for name in ("doublequote", "skipinitialspace", "strict"):
        settings[name] = bool(settings[name])
    return settings


class Dialect:
    def __new__(cls, dialect: Any = None, **given: Any) -> Any:
        for name in given:
            if name not in _DEFAULTS:
                raise TypeError(f"'{name}' is an invalid keyword argument for this function")
        if isinstance(dialect, str):
            dialect = get_dialect(dialect)
        if isinstance(dialect, Dialect) and not given:
            return dialect
        inherited = {name: getattr(dialect, name) for name in _DEFAULTS if hasattr(dialect, name)}
        self = object.__new__(cls)
        vars(self).update(_checked(inherited | given))
        return self

    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError(f"attribute '{name}' of '_csv.Dialect' objects is not writable")

    __delattr__ = __setattr__

    def __reduce_ex__(self, protocol: Any = None) -> Any:
        raise TypeError("cannot pickle 'Dialect' instances")

    __reduce__ = __reduce_ex__


def reader(lines: Any, dialect: Any = None, /, **settings: Any) -> Any:
    return new_reader(iter(lines), Dialect(settings.pop("dialect", dialect), **settings), _limit)


def writer(file: Any, dialect: Any = None, /, **settings: Any) -> Any:
    write = getattr(file, "write", None)
    if not callable(write):
        raise TypeError('argument 1 must have a "write" method')
    return new_writer(write, Dialect(settings.pop("dialect", dialect), **settings))


def register_dialect(name: str, dialect: Any = None, /, **settings: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = Dialect(settings.pop("dialect", dialect), **settings)


def get_dialect(name: str) -> Any:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


def field_size_limit(new_limit: Any = ...) -> int:
    old_limit = _limit[0]
    if new_limit is not ...:
        if type(new_limit) is not int:
            raise TypeError("limit must be an integer")
        _limit[0] = new_limit
    return old_limit
