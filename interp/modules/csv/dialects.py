"""A dialect's settings, which the library has checked."""

from __future__ import annotations

from typing import Final

from interp.modules.registry import BuiltinModule
from interp.objects import attributes, errors, space
from interp.objects.base import OperationError, W_Root
from interp.objects.code_points import point_at
from interp.objects.singletons import w_None
from interp.objects.strings import new_str

MODULE = BuiltinModule("_csv_rows", home=__package__)
ERROR = MODULE.new_exception("_csv.Error", errors.EXCEPTION)
QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)
UNSET = -1


def error(message: str) -> OperationError:
    return errors.error(ERROR, message)


def _setting(w_dialect: W_Root, name: str) -> W_Root:
    return attributes.get_attribute(w_dialect, new_str(name))


def _character(w_dialect: W_Root, name: str) -> int:
    w_text = _setting(w_dialect, name)
    return UNSET if w_text is w_None else point_at(w_text.to_str(), 0)


class Dialect:
    w_dialect: Final[W_Root]
    delimiter: Final[int]
    quote: Final[int]
    escape: Final[int]
    terminator: Final[str]
    quoting: Final[int]
    doubles_quotes: Final[bool]
    skips_spaces: Final[bool]
    is_strict: Final[bool]

    def __init__(self, w_dialect: W_Root) -> None:
        self.w_dialect = w_dialect
        self.delimiter = _character(w_dialect, "delimiter")
        self.quote = _character(w_dialect, "quotechar")
        self.escape = _character(w_dialect, "escapechar")
        self.terminator = _setting(w_dialect, "lineterminator").to_str()
        self.quoting = space.to_word(_setting(w_dialect, "quoting"))
        self.doubles_quotes = _setting(w_dialect, "doublequote").is_true()
        self.skips_spaces = _setting(w_dialect, "skipinitialspace").is_true()
        self.is_strict = _setting(w_dialect, "strict").is_true()
