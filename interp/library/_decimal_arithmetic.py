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
_POWERS = [10**count for count in range(3 * _MOST_DIGITS + 3)]
_WORD_POWERS = [10**count for count in range(_WORD_DIGITS + 1)]
_LARGEST_WORD = 10**_WORD_DIGITS
# What `_pydecimal` has under each name: its module's globals, and its class's methods.
_general: dict[str, Any] = {}


def adopt(original: Any, namespace: dict[str, Any]) -> Any:
    for name, member in vars(original).items():
        if name in _OWN_METHODS:
            _general[name] = getattr(original, name)
            getattr(Decimal, name).__doc__ = _general[name].__doc__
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


def _plain_context(context: Any) -> Any:
    if context is None:
        context = CONTEXT.get(None) or _general["getcontext"]()
    is_roomy = context.Emax >= _ROOMY and context.Emin <= -_ROOMY
    return context if is_roomy and context.prec <= _MOST_DIGITS else None


def _power(count: int) -> int:
    return _WORD_POWERS[count] if count <= _WORD_DIGITS else _POWERS[count]


def _digit_count(value: int) -> int:
    estimate = value.bit_length() * 1233 >> 12
    return estimate + 1 if value >= _power(estimate) else estimate


def _shortened(sign: int, value: int, count: int, rounding: Any, context: Any) -> int:
    """Without so many of its last digits, or -1 if the context has to be asked."""
    inexact, rounded = _general["Inexact"], _general["Rounded"]
    if context.traps[inexact] or context.traps[rounded] or context._ignored_flags:
        return -1
    unit = _power(count)
    kept, rest = divmod(value, unit)
    if rounding == "ROUND_HALF_EVEN":
        is_up = rest + rest > unit or (rest + rest == unit and kept & 1 == 1)
    elif rounding == "ROUND_HALF_UP":
        is_up = rest + rest >= unit
    elif rounding == "ROUND_HALF_DOWN":
        is_up = rest + rest > unit
    elif rounding == "ROUND_DOWN" or rounding == "ROUND_UP":
        is_up = rest != 0 and rounding == "ROUND_UP"
    elif rounding == "ROUND_FLOOR" or rounding == "ROUND_CEILING":
        is_up = rest != 0 and (sign == 1) == (rounding == "ROUND_FLOOR")
    else:
        return -1
    context.flags[rounded] = 1
    if rest != 0:
        context.flags[inexact] = 1
    return kept + 1 if is_up else kept


def _result(sign: int, value: int, exponent: int, context: Any) -> Any:
    precision = context.prec
    if (value < _LARGEST_WORD and precision >= _WORD_DIGITS) or value < _power(precision):
        return _new(sign, value, exponent)
    excess = _digit_count(value) - precision
    value = _shortened(sign, value, excess, context.rounding, context)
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
    if (context := _plain_context(context)) is None:
        return None
    exponent = min(left._exp, right._exp)
    second = _aligned(right, exponent)
    total = _aligned(left, exponent) + (-second if flip else second)
    if total == 0:
        sign = (
            left._sign
            if left._sign == right._sign ^ flip
            else int(context.rounding == "ROUND_FLOOR")
        )
        return _new(sign, 0, exponent)
    return _result(1 if total < 0 else 0, abs(total), exponent, context)


def _product(left: Any, right: Any, context: Any) -> Any:
    if left is None or right is None or (context := _plain_context(context)) is None:
        return None
    return _result(
        left._sign ^ right._sign, left._value * right._value, left._exp + right._exp, context
    )


def _quotient(left: Any, right: Any, context: Any) -> Any:
    if left is None or right is None or right._value == 0:
        return None
    if (context := _plain_context(context)) is None:
        return None
    sign, ideal = left._sign ^ right._sign, left._exp - right._exp
    if left._value % right._value == 0:
        return _result(sign, left._value // right._value, ideal, context)
    shift = max(context.prec + 1 + _digit_count(right._value) - _digit_count(left._value), 0)
    value, rest = divmod(left._value * _power(shift), right._value)
    if rest != 0:
        # A further digit, so that rounding sees that something is left.
        return _result(sign, value * 10 + 1, ideal - shift - 1, context)
    for step in (16, 4, 1):
        while shift >= step and value % _WORD_POWERS[step] == 0:
            value, shift = value // _WORD_POWERS[step], shift - step
    return _result(sign, value, ideal - shift, context)


def _quantized(number: Any, model: Any, rounding: Any, context: Any) -> Any:
    if number is None or model is None or abs(excess := model._exp - number._exp) > _MOST_DIGITS:
        return None
    if (context := _plain_context(context)) is None:
        return None
    value = number._value
    if value == 0:
        return _new(number._sign, 0, model._exp)
    if _digit_count(value) - excess >= context.prec:
        return None
    if excess <= 0:
        return _new(number._sign, value * _power(-excess), model._exp)
    rounding = context.rounding if rounding is None else rounding
    value = _shortened(number._sign, value, excess, rounding, context)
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
        self._digits: str = digits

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
