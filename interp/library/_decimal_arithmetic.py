"""`Decimal`, with its coefficient as an int and the common operations done on that.

`_pydecimal` works on strings of digits. It gives this class all its other methods, and handles what
is unusual here: special values, extreme sizes, and conditions that are trapped.
"""

from _contextvars import ContextVar
from typing import Any

CONTEXT: Any = ContextVar("decimal_context")
_MOST_DIGITS, _WORD_DIGITS = 60, 18
# With exponents this small, no result comes near the limits of a context that allows these.
_LARGEST_EXPONENT, _ROOMY = 400, 2000
_POWERS: list[int] = [10**count for count in range(3 * _MOST_DIGITS + 3)]
_WORD_POWERS: list[int] = [10**count for count in range(_WORD_DIGITS + 1)]
_LARGEST_WORD = 10**_WORD_DIGITS
_HALF_EVEN, _HALF_UP, _HALF_DOWN, _DOWN, _UP, _FLOOR, _CEILING = 0, 1, 2, 3, 4, 5, 6
_ROUNDINGS = {
    f"ROUND_{name}": number
    for number, name in enumerate("HALF_EVEN HALF_UP HALF_DOWN DOWN UP FLOOR CEILING".split())
}
# What `_pydecimal` has under each name: its module's globals, and its class's methods.
_general: dict[str, Any] = {}


class _Settings:
    """A context's, in typed fields."""

    def __init__(self, context: Any) -> None:
        self.context = context
        self.precision = min(int(context.prec), _MOST_DIGITS + 1)
        self.rounding = _rounding_of(context.rounding)
        is_roomy = context.Emax >= _ROOMY and context.Emin <= -_ROOMY
        self.is_plain = bool(
            is_roomy and self.precision <= _MOST_DIGITS and not context._ignored_flags
        )
        self.traps, self.flags = context.traps, context.flags
        self.inexact, self.rounded = _general["Inexact"], _general["Rounded"]


class _Recent:
    def __init__(self) -> None:
        self.settings: _Settings | None = None


_recent = _Recent()


def _rounding_of(name: Any) -> int:
    return int(_ROUNDINGS.get(name, -1)) if type(name) is str else -1


def watch(context_class: Any) -> None:
    change = context_class.__setattr__

    def __setattr__(self: Any, name: str, value: Any) -> None:
        change(self, name, value)
        _recent.settings = None

    context_class.__setattr__ = __setattr__


def adopt(original: Any, namespace: dict[str, Any]) -> Any:
    for name, member in vars(original).items():
        if name in _OWN_METHODS:
            _general[name] = getattr(original, name)
            own = getattr(Decimal, name)
            own.__doc__, own.__module__ = _general[name].__doc__, "decimal"
        elif name not in (*original.__slots__, "__slots__"):
            setattr(Decimal, name, member)
    _general.update((name, namespace[name]) for name in ("getcontext", "Inexact", "Rounded"))
    return Decimal


def _new(sign: int, value: int, exponent: int) -> Any:
    number = object.__new__(Decimal)
    _fill(number, sign, value, exponent)
    return number


def _fill(number: Any, sign: int, value: int, exponent: int) -> None:
    number._sign = sign
    number._value = value
    number._exp = exponent
    number._is_special = False
    number._digits = ""


def _is_plain(number: Any) -> Any:
    if number._is_special or number._value < 0:
        return False
    return -_LARGEST_EXPONENT < number._exp < _LARGEST_EXPONENT


def _operand(other: Any) -> Any:
    """None if it is not a plain one."""
    if type(other) is Decimal:
        return other if _is_plain(other) else None
    if type(other) is int and -_LARGEST_WORD < other < _LARGEST_WORD:
        return _new(1 if other < 0 else 0, abs(other), 0)
    return None


def _plain_settings(context: Any) -> _Settings | None:
    if context is None and (context := CONTEXT.get(None)) is None:
        context = _general["getcontext"]()
    settings = _recent.settings
    if settings is None or settings.context is not context:
        settings = _recent.settings = _Settings(context)
    return settings if settings.is_plain else None


def _power(count: int) -> int:
    return _WORD_POWERS[count] if count <= _WORD_DIGITS else _POWERS[count]


def _digit_count(value: int) -> int:
    estimate = value.bit_length() * 1233 >> 12
    return estimate + 1 if value >= _power(estimate) else estimate


def _shortened(sign: int, value: int, count: int, rounding: int, settings: _Settings) -> int:
    """Without so many of its last digits, or -1 if the context has to be asked."""
    if rounding < 0 or settings.traps[settings.inexact] or settings.traps[settings.rounded]:
        return -1
    settings.flags[settings.rounded] = 1
    unit = _power(count)
    kept, rest = divmod(value, unit)
    if rest == 0:
        return kept
    settings.flags[settings.inexact] = 1
    if rounding > _HALF_DOWN:
        is_up = rounding == _UP or rounding == (_FLOOR if sign else _CEILING)
    elif (lack := unit - rest) == rest:
        is_up = rounding == _HALF_UP or (rounding == _HALF_EVEN and kept & 1 == 1)
    else:
        is_up = lack < rest
    return kept + 1 if is_up else kept


def _result(sign: int, value: int, exponent: int, settings: _Settings) -> Any:
    precision = settings.precision
    if (value < _LARGEST_WORD and precision >= _WORD_DIGITS) or value < _power(precision):
        return _new(sign, value, exponent)
    excess = _digit_count(value) - precision
    value = _shortened(sign, value, excess, settings.rounding, settings)
    if value == _power(precision):
        return _new(sign, value // 10, exponent + excess + 1)
    return None if value < 0 else _new(sign, value, exponent + excess)


def _aligned(number: Any, exponent: int) -> Any:
    """As a signed count of units of a place that is no higher than its last."""
    value = (
        number._value if number._exp == exponent else number._value * _power(number._exp - exponent)
    )
    return -value if number._sign else value


def _sum(left: Any, right: Any, flip: int, context: Any) -> Any:
    if left is None or right is None or abs(left._exp - right._exp) > _MOST_DIGITS:
        return None
    if (settings := _plain_settings(context)) is None:
        return None
    exponent = min(left._exp, right._exp)
    second = _aligned(right, exponent)
    total = _aligned(left, exponent) + (-second if flip else second)
    if total == 0:
        sign = left._sign if left._sign == right._sign ^ flip else int(settings.rounding == _FLOOR)
        return _new(sign, 0, exponent)
    return _result(1 if total < 0 else 0, abs(total), exponent, settings)


def _product(left: Any, right: Any, context: Any) -> Any:
    if left is None or right is None or (settings := _plain_settings(context)) is None:
        return None
    return _result(
        left._sign ^ right._sign, left._value * right._value, left._exp + right._exp, settings
    )


def _quotient(left: Any, right: Any, context: Any) -> Any:
    if left is None or right is None or right._value == 0:
        return None
    if (settings := _plain_settings(context)) is None:
        return None
    sign, ideal = left._sign ^ right._sign, left._exp - right._exp
    if left._value % right._value == 0:
        return _result(sign, left._value // right._value, ideal, settings)
    shift = max(settings.precision + 1 + _digit_count(right._value) - _digit_count(left._value), 0)
    value, rest = divmod(left._value * _power(shift), right._value)
    if rest != 0:
        # A further digit, so that rounding sees that something is left.
        return _result(sign, value * 10 + 1, ideal - shift - 1, settings)
    for step in (16, 4, 1):
        while shift >= step and value % _WORD_POWERS[step] == 0:
            value, shift = value // _WORD_POWERS[step], shift - step
    return _result(sign, value, ideal - shift, settings)


def _quantized(number: Any, model: Any, rounding: Any, context: Any) -> Any:
    if number is None or model is None or abs(excess := model._exp - number._exp) > _MOST_DIGITS:
        return None
    if (settings := _plain_settings(context)) is None:
        return None
    value = number._value
    if value == 0:
        return _new(number._sign, 0, model._exp)
    if value >= _power(max(settings.precision + excess - 1, 0)):
        return None
    if excess <= 0:
        return _new(number._sign, value * _power(-excess), model._exp)
    mode = settings.rounding if rounding is None else _rounding_of(rounding)
    value = _shortened(number._sign, value, excess, mode, settings)
    return None if value < 0 else _new(number._sign, value, model._exp)


def _order(left: Any, right: Any) -> Any:
    if left is None or right is None or abs(left._exp - right._exp) > _MOST_DIGITS:
        return None
    exponent = min(left._exp, right._exp)
    first, second = _aligned(left, exponent), _aligned(right, exponent)
    return -1 if first < second else 0 if first == second else 1


def _own(number: Any) -> Any:
    return number if _is_plain(number) else None


class Decimal:
    __module__ = "decimal"
    # The value is -1 where there are too many digits. They are empty until they are asked for.
    __slots__ = ("_sign", "_value", "_exp", "_is_special", "_digits")
    _value: int
    _is_special: bool
    _digits: str

    def __new__(cls, value: Any = "0", context: Any = None) -> Any:
        if type(value) is int and -_LARGEST_WORD < value < _LARGEST_WORD:
            _fill(number := object.__new__(cls), 1 if value < 0 else 0, abs(value), 0)
            return number
        if type(value) is str and len(value) <= _WORD_DIGITS and value.isascii():
            sign = 1 if value.startswith("-") else 0
            whole, _, fraction = value[sign:].partition(".")
            if (digits := whole + fraction).isdigit():
                _fill(number := object.__new__(cls), sign, int(digits), -len(fraction))
                return number
        return _general["__new__"](cls, value, context)

    @property
    def _int(self) -> str:
        if not self._digits and self._value >= 0:
            self._digits = str(self._value)
        return self._digits

    @_int.setter
    def _int(self, digits: str) -> None:
        self._value = int(digits) if 0 < len(digits) <= _MOST_DIGITS else -1
        self._digits = digits

    def __bool__(self) -> bool:
        return self._is_special or self._value != 0

    def __add__(self, other: Any, context: Any = None) -> Any:
        result = _sum(_own(self), _operand(other), 0, context)
        return _general["__add__"](self, other, context) if result is None else result

    __radd__ = __add__

    def __sub__(self, other: Any, context: Any = None) -> Any:
        result = _sum(_own(self), _operand(other), 1, context)
        return _general["__sub__"](self, other, context) if result is None else result

    def __rsub__(self, other: Any, context: Any = None) -> Any:
        result = _sum(_operand(other), _own(self), 1, context)
        return _general["__rsub__"](self, other, context) if result is None else result

    def __mul__(self, other: Any, context: Any = None) -> Any:
        result = _product(_own(self), _operand(other), context)
        return _general["__mul__"](self, other, context) if result is None else result

    __rmul__ = __mul__

    def __truediv__(self, other: Any, context: Any = None) -> Any:
        result = _quotient(_own(self), _operand(other), context)
        return _general["__truediv__"](self, other, context) if result is None else result

    def quantize(self, exp: Any, rounding: Any = None, context: Any = None) -> Any:
        result = _quantized(_own(self), _operand(exp), rounding, context)
        return _general["quantize"](self, exp, rounding, context) if result is None else result

    def __eq__(self, other: Any, context: Any = None) -> Any:
        order = _order(_own(self), _operand(other))
        return _general["__eq__"](self, other, context) if order is None else order == 0

    def __lt__(self, other: Any, context: Any = None) -> Any:
        order = _order(_own(self), _operand(other))
        return _general["__lt__"](self, other, context) if order is None else order < 0

    def __le__(self, other: Any, context: Any = None) -> Any:
        order = _order(_own(self), _operand(other))
        return _general["__le__"](self, other, context) if order is None else order <= 0

    def __gt__(self, other: Any, context: Any = None) -> Any:
        order = _order(_own(self), _operand(other))
        return _general["__gt__"](self, other, context) if order is None else order > 0

    def __ge__(self, other: Any, context: Any = None) -> Any:
        order = _order(_own(self), _operand(other))
        return _general["__ge__"](self, other, context) if order is None else order >= 0

    def __hash__(self) -> Any:
        return _general["__hash__"](self)


_OWN_METHODS = [name for name in vars(Decimal) if callable(getattr(Decimal, name))]
