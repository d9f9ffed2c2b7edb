"""Converting any object to an int or a float."""

from __future__ import annotations

from interp.objects import errors, int_text, longs, names, special
from interp.objects.base import W_Root
from interp.objects.errors import type_name
from interp.objects.float_parts import WORD_LIMIT
from interp.objects.floats import W_Float
from interp.objects.ints import W_Bool, W_Int, expects_long_ints, new_int
from interp.objects.longs import W_Long
from interp.objects.texts import W_Text
from translator.restricted.hints import inline, is_known, pure, rare, sketching, unpredicted
from translator.restricted.host import float_abs


@pure
def exact_int(w_object: W_Root) -> W_Root | None:
    """The value of an instance of `int` or of a subclass, `bool` among them."""
    w_plain = w_object.plain()
    if isinstance(w_plain, W_Int) or isinstance(w_plain, W_Long):
        return w_plain
    return w_plain.as_int() if isinstance(w_plain, W_Bool) else None


@pure
def has_index(w_object: W_Root) -> bool:
    return special.find(w_object, names.INDEX) is not None


def find_index(w_object: W_Root) -> W_Root | None:
    """`operator.index`, or None if the object has no `__index__`."""
    w_int = exact_int(w_object)
    if w_int is not None:
        return w_int
    w_method = special.find(w_object, names.INDEX)
    return None if w_method is None else _call_for_int(w_method, w_object, "__index__")


def _call_for_int(w_method: W_Root, w_object: W_Root, name: str) -> W_Root:
    w_result = special.invoke(w_method, w_object)
    w_int = exact_int(w_result)
    if w_int is None or w_int is not w_result:
        complaint = f"{name} returned non-int (type {type_name(w_result)})"
        if w_int is None:
            raise errors.type_error(complaint)
        deprecate_subclass(complaint, "int")
    return w_int


def deprecate_subclass(complaint: str, base: str) -> None:
    from interp import warning

    warning.deprecate(
        f"{complaint}.  The ability to return an instance of a strict subclass of {base} is "
        "deprecated, and may be removed in a future version of Python."
    )


@inline
def to_index(w_object: W_Root) -> W_Root:
    """`operator.index`."""
    if is_known(w_object) and isinstance(w_object, W_Int):
        return w_object
    return _to_index(w_object)


def _to_index(w_object: W_Root) -> W_Root:
    w_int = find_index(w_object)
    if w_int is None:
        name = type_name(w_object)
        raise errors.type_error(f"'{name}' object cannot be interpreted as an integer")
    return w_int


def index_to_word(w_object: W_Root) -> int:
    return _fit(w_object, "Python int too large to convert to C ssize_t")


@inline
def to_count(w_object: W_Root) -> int:
    """A length, or a number of repetitions."""
    if isinstance(w_object, W_Int):
        return w_object.value
    return _fit(w_object, f"cannot fit '{type_name(w_object)}' into an index-sized integer")


def _fit(w_object: W_Root, message: str) -> int:
    w_int = _to_index(w_object)
    if isinstance(w_int, W_Int):
        return w_int.value
    raise errors.overflow_error(message)


@inline
def to_clamped(w_object: W_Root) -> int:
    """`operator.index`, brought within the words."""
    return w_object.value if isinstance(w_object, W_Int) else longs.clamped(_to_index(w_object))


@inline
def sign_of(w_int: W_Root) -> int:
    return longs.sign_of(w_int)


@inline
def usually_word(w_int: W_Root) -> W_Root:
    """Predict that an int, which a call has just made, fits a word."""
    if sketching():
        return new_int(longs.clamped(w_int))
    if isinstance(w_int, W_Int):
        return w_int
    unpredicted()
    return w_int


@inline
def float_to_int(value: float) -> W_Root:
    if float_abs(value) < WORD_LIMIT:
        return new_int(int(value))
    rare()
    return longs.from_float(value)


@inline
def to_int(w_object: W_Root) -> W_Root:
    """`int(w_object)`."""
    if is_known(w_object):
        if isinstance(w_object, W_Int) or isinstance(w_object, W_Long):
            return w_object
        if isinstance(w_object, W_Float):
            return float_to_int(w_object.value)
        if isinstance(w_object, W_Bool):
            return w_object.as_int()
        if isinstance(w_object, W_Text):
            return usually_word(int_text.parse_int(w_object, 10))
    w_int = _to_int(w_object)
    if expects_long_ints() and not isinstance(w_int, W_Int):
        return w_int
    return usually_word(w_int)


def _to_int(w_object: W_Root) -> W_Root:
    if isinstance(w_object, W_Int):
        return w_object
    if isinstance(w_object, W_Float):
        return float_to_int(w_object.value)
    if isinstance(w_object, W_Text):
        return int_text.parse_int(w_object, 10)
    w_method = special.find(w_object, names.INT)
    if w_method is not None:
        return _call_for_int(w_method, w_object, "__int__")
    w_int = find_index(w_object)
    if w_int is not None:
        return w_int
    w_method = special.find(w_object, names.TRUNC)
    if w_method is not None:
        from interp import warning

        warning.deprecate("The delegation of int() to __trunc__ is deprecated.")
        w_result = special.invoke(w_method, w_object)
        if not has_index(w_result):
            raise errors.type_error(f"__trunc__ returned non-Integral (type {type_name(w_result)})")
        return _to_index(w_result)
    from interp.objects.byte_strings import frozen

    w_plain = frozen(w_object)
    if isinstance(w_plain, W_Text):
        return int_text.parse_int(w_plain, 10)
    raise errors.type_error(
        "int() argument must be a string, a bytes-like object or a real number, "
        f"not '{type_name(w_object)}'"
    )


@pure
def is_real(w_object: W_Root) -> bool:
    return special.find(w_object, names.FLOAT) is not None or has_index(w_object)


def real_to_float(w_object: W_Root) -> float:
    w_plain = w_object.plain()
    return w_plain.value if isinstance(w_plain, W_Float) else convert_to_float(w_object)


def convert_to_float(w_object: W_Root) -> float:
    """The result of `__float__`, or else of `__index__`."""
    if longs.is_int(w_object):
        return longs.to_float(w_object)
    w_method = special.find(w_object, names.FLOAT)
    if w_method is None:
        w_int = find_index(w_object)
        if w_int is None:
            raise errors.type_error(f"must be real number, not {type_name(w_object)}")
        return longs.to_float(w_int)
    w_result = special.invoke(w_method, w_object)
    if isinstance(w_result, W_Float):
        return w_result.value
    complaint = f"{type_name(w_object)}.__float__ returned non-float (type {type_name(w_result)})"
    if not isinstance(w_plain := w_result.plain(), W_Float):
        raise errors.type_error(complaint)
    deprecate_subclass(complaint, "float")
    return w_plain.value
