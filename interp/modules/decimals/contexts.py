"""What an engine knows of `_pydecimal`: its `Decimal`, and the settings of the contexts in use."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.objects import attributes, errors, space
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.ints import W_Int, w_False, w_True
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of
from translator.restricted.context import current
from translator.restricted.hints import not_none, out_of_line

HALF_EVEN, HALF_UP, HALF_DOWN, DOWN, UP, FLOOR, CEILING, ZERO_FIVE_UP = range(8)
_ROUNDINGS = array_of(
    str,
    [f"ROUND_{name}" for name in "HALF_EVEN HALF_UP HALF_DOWN DOWN UP FLOOR CEILING 05UP".split()],
)
# A few such numbers add up to a word.
LARGEST_EXPONENT = 1 << 60

_PREC, _ROUNDING, _EMIN, _EMAX = map(intern, ("prec", "rounding", "Emin", "Emax"))
_TRAPS, _FLAGS, _IGNORED = map(intern, ("traps", "flags", "_ignored_flags"))
_INEXACT, _ROUNDED, _GETCONTEXT = map(intern, ("Inexact", "Rounded", "getcontext"))
_CONTEXT, _VARIABLE, _VALUES = map(intern, ("Context", "_current_context_var", "_values"))


class Item:
    """Of a dict that the program may change at any time. It is found again without hashing."""

    w_dict: Final[W_Dict]
    w_key: Final[W_Root]
    entry: int = 0

    def __init__(self, w_dict: W_Root, w_key: W_Root) -> None:
        self.w_dict = w_dict if isinstance(w_dict, W_Dict) else W_Dict()
        self.w_key = w_key

    def value(self) -> W_Root | None:
        w_dict = self.w_dict
        if self.entry >= w_dict.used or w_dict.key_at(self.entry) is not self.w_key:
            if (entry := w_dict.locate(self.w_key)) < 0:
                return None
            self.entry = entry
        return w_dict.value_at(self.entry)


class Signal:
    trap: Final[Item]
    flag: Final[Item]

    def __init__(self, w_context: W_Root, w_class: W_Root) -> None:
        self.trap = Item(attributes.get_attribute(w_context, _TRAPS), w_class)
        self.flag = Item(attributes.get_attribute(w_context, _FLAGS), w_class)

    def is_quiet(self) -> bool:
        w_trap = self.trap.value()
        return w_trap is w_False or (isinstance(w_trap, W_Int) and w_trap.value == 0)

    def set_flag(self) -> None:
        if self.flag.value() is not w_True:
            self.flag.w_dict.put(self.flag.w_key, w_True)


class Settings:
    w_context: Final[W_Root]
    precision: Final[int]
    rounding: Final[int]
    # A result with an exponent in this range is not subnormal, too large or clamped.
    least_exponent: Final[int]
    most_exponent: Final[int]
    inexact: Final[Signal]
    rounded: Final[Signal]

    def __init__(self, w_context: W_Root, w_globals: W_Dict) -> None:
        self.w_context = w_context
        self.precision = _limit(w_context, _PREC)
        self.rounding = rounding_of(attributes.get_attribute(w_context, _ROUNDING))
        self.least_exponent = _limit(w_context, _EMIN)
        is_usual = self.precision > 0 and self.rounding >= 0
        is_usual &= not attributes.get_attribute(w_context, _IGNORED).is_true()
        top = _limit(w_context, _EMAX) - self.precision + 1
        self.most_exponent = top if is_usual else self.least_exponent - 1
        self.inexact = Signal(w_context, w_globals.getitem(_INEXACT))
        self.rounded = Signal(w_context, w_globals.getitem(_ROUNDED))

    def allows(self, exponent: int) -> bool:
        return self.least_exponent <= exponent <= self.most_exponent

    def note_rounding(self, is_inexact: bool) -> bool:
        """False, with no flag set, if a trap has to be sprung."""
        if not self.rounded.is_quiet() or (is_inexact and not self.inexact.is_quiet()):
            return False
        self.rounded.set_flag()
        if is_inexact:
            self.inexact.set_flag()
        return True


def _limit(w_context: W_Root, name: W_Str) -> int:
    w_limit = attributes.get_attribute(w_context, name)
    limit = w_limit.value if isinstance(w_limit, W_Int) else 0
    return max(-LARGEST_EXPONENT, min(limit, LARGEST_EXPONENT))


def rounding_of(w_name: W_Root) -> int:
    """-1 if it names none."""
    if isinstance(w_name, W_Str):
        for rounding in range(len(_ROUNDINGS)):
            if _ROUNDINGS[rounding] == w_name.text:
                return rounding
    return -1


class Library:
    w_class: Final[W_Type]
    w_globals: Final[W_Dict]
    # The context variables that were last in force, decimal's among them, and its settings.
    w_variables: W_Root | None = None
    variable: Item | None = None
    ambient: Settings | None = None
    # Those of the last context that was passed as an argument.
    given: Settings | None = None

    def __init__(self, w_class: W_Type, w_globals: W_Dict) -> None:
        self.w_class = w_class
        self.w_globals = w_globals

    def forget(self, w_context: W_Root) -> None:
        if self.ambient is not None and self.ambient.w_context is w_context:
            self.ambient = None
        if self.given is not None and self.given.w_context is w_context:
            self.given = None


def library() -> Library:
    found = current(Engine).decimals
    if found is None:
        raise errors.runtime_error("decimal has not been imported")
    return found


def settings_of(w_context: W_Root) -> Settings | None:
    """Of the thread's context, if that is `None`. None if it is not a context."""
    known = library()
    if w_context is w_None:
        settings = known.ambient
        if settings is not None and known.w_variables is current(Engine).w_context:
            if not_none(known.variable).value() is settings.w_context:
                return settings
        return _find_ambient(known)
    if known.given is None or known.given.w_context is not w_context:
        known.given = _read_settings(known, w_context)
    return known.given


def _read_settings(known: Library, w_context: W_Root) -> Settings | None:
    w_class = known.w_globals.getitem(_CONTEXT)
    is_context = isinstance(w_class, W_Type) and w_context.type_of().is_subtype(w_class)
    return Settings(w_context, known.w_globals) if is_context else None


@out_of_line
def _find_ambient(known: Library) -> Settings | None:
    settings = _read_settings(known, space.call0(known.w_globals.getitem(_GETCONTEXT)))
    if (w_variables := current(Engine).w_context) is not None:
        w_values = attributes.get_attribute(w_variables, _VALUES)
        known.variable = Item(w_values, known.w_globals.getitem(_VARIABLE))
        known.w_variables, known.ambient = w_variables, settings
    return settings
