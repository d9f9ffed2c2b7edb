"""The least and the greatest value that a word can have, on one path."""

from collections.abc import Callable, Hashable

from translator.flow.model import Const
from translator.restricted.words import WORD_MAX, WORD_MIN
from translator.specializer.values import FALSE, TRUE, Bounds, State, Value, key_of

ANY_WORD = (WORD_MIN, WORD_MAX)
NATURAL = (0, WORD_MAX)


def bounds_of(state: State, value: Value) -> Bounds:
    value = state.resolve(value)
    if isinstance(value, Const):
        return (value.value, value.value)
    return state.bounds.get(value.key, ANY_WORD)


def restrict(state: State, value: Value, low: int, high: int) -> None:
    if not isinstance(value, Const):
        old_low, old_high = state.bounds.get(value.key, ANY_WORD)
        if low > old_low or high < old_high:
            # They can cross on a path that never runs, where any bounds will do.
            low, high = max(low, old_low), min(high, old_high)
            state.bounds[value.key] = (low, high) if low <= high else (old_low, old_high)


def joined_bounds(all_bounds: list[Bounds]) -> Bounds:
    return min(low for low, _ in all_bounds), max(high for _, high in all_bounds)


def _corners(operation: Callable[[int, int], int], a: Bounds, b: Bounds) -> Bounds:
    results = [operation(x, y) for x in a for y in b]
    return min(results), max(results)


def _bitwise(a: Bounds, b: Bounds) -> Bounds:
    width = max((~each if each < 0 else each).bit_length() for each in (*a, *b))
    return (0 if min(a[0], b[0]) >= 0 else -1 << width), (1 << width) - 1


def _and(a: Bounds, b: Bounds) -> Bounds:
    highs = [high for low, high in (a, b) if low >= 0]
    return (0, min(highs)) if highs else _bitwise(a, b)


def _remainder(a: Bounds, b: Bounds) -> Bounds:
    most = max(-b[0], b[1], 1) - 1
    return max(min(a[0], 0), -most), min(max(a[1], 0), most)


def _counts(b: Bounds) -> Bounds:
    return min(max(b[0], 0), 63), max(min(b[1], 63), 0)


# What each operation would give if words did not wrap around.
_EXACT: dict[str, Callable[[Bounds, Bounds], Bounds]] = {
    "int_add": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "int_sub": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "int_mul": lambda a, b: _corners(int.__mul__, a, b),
    "int_div": lambda a, b: (min(a[0], 0), max(a[1] // b[0], 0)) if b[0] > 0 else ANY_WORD,
    "int_rem": _remainder,
    "int_and": _and,
    "int_or": _bitwise,
    "int_xor": _bitwise,
    "int_shl": lambda a, b: _corners(int.__lshift__, a, _counts(b)),
    "int_shr": lambda a, b: _corners(int.__rshift__, a, _counts(b)),
    "int_ushr": lambda a, b: (
        (0, a[1]) if a[0] >= 0 else (0, 2**64 - 1 >> _counts(b)[0]) if b[0] > 0 else ANY_WORD
    ),
}
_MAY_WRAP = ("int_add", "int_sub", "int_mul", "int_shl")


def note_result(state: State, name: str, first: Value, last: Value, result: Value) -> Value:
    """The result of an operation, which is a constant if it can have only one value."""
    if name == "bool_to_int":
        restrict(state, result, 0, 1)
    elif name in _EXACT and not isinstance(result, Const):
        low, high = exact = _EXACT[name](bounds_of(state, first), bounds_of(state, last))
        if name in _MAY_WRAP:
            state.bounds[_unwrapped(result)] = exact
        if WORD_MIN <= low <= high <= WORD_MAX:
            if low == high:
                return Const(low, result.type)
            restrict(state, result, low, high)
    return result


def _unwrapped(value: Value) -> Hashable:
    return ("unwrapped", key_of(value))


def unwrapped_bounds(state: State, result: Value) -> Bounds | None:
    """Those of the true result of the operation that gave this word."""
    return state.bounds.get(_unwrapped(result))


# Each comparison as `a < b` or its negation: whether the operands swap, and whether it is negated.
_AS_LESS = {
    "int_lt": (False, False),
    "int_gt": (True, False),
    "int_ge": (False, True),
    "int_le": (True, True),
}
COMPARISONS = frozenset({*_AS_LESS, "int_eq", "int_ne", "uint_lt"})


def decide(state: State, name: str, first: Value, last: Value) -> Const | None:
    """The result of a comparison, if bounds or an earlier comparison give it."""
    if name in _AS_LESS:
        swaps, negates = _AS_LESS[name]
        truth = _is_less(state, *((last, first) if swaps else (first, last)))
    elif name == "uint_lt":
        return None
    else:
        differ = _is_less(state, first, last) or _is_less(state, last, first)
        truth, negates = True if differ else None, name == "int_eq"
    return None if truth is None else TRUE if truth != negates else FALSE


def _is_less(state: State, first: Value, last: Value) -> bool | None:
    (a_low, a_high), (b_low, b_high) = bounds_of(state, first), bounds_of(state, last)
    if a_high < b_low or a_low >= b_high:
        return a_high < b_low
    known = state.facts.get(("less", key_of(first), key_of(last)))
    return None if known is None else known is TRUE


def learn(state: State, name: str, first: Value, last: Value, truth: bool) -> None:
    """Narrow the operands of a comparison whose result is now known."""
    a, b = bounds_of(state, first), bounds_of(state, last)
    if name in _AS_LESS:
        swaps, negates = _AS_LESS[name]
        if swaps:
            first, last, a, b = last, first, b, a
        if truth != negates:
            restrict(state, first, WORD_MIN, b[1] - 1)
            restrict(state, last, a[0] + 1, WORD_MAX)
        else:
            restrict(state, first, b[0], WORD_MAX)
            restrict(state, last, WORD_MIN, a[1])
        if not isinstance(first, Const) and not isinstance(last, Const):
            state.facts["less", first.key, last.key] = TRUE if truth != negates else FALSE
    elif name == "uint_lt":
        if truth and b[0] >= 0:
            restrict(state, first, 0, b[1] - 1)
    elif truth == (name == "int_eq"):
        restrict(state, first, *b)
        restrict(state, last, *a)
    elif b[0] == b[1]:
        restrict(state, first, a[0] + (a[0] == b[0]), a[1] - (a[1] == b[0]))
