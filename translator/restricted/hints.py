"""What an interpreter tells the specializer. No hint changes what a program computes."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

# In the name of a slot for `remember` and `recall`, this comes before the name of one part of it.
PART = "/"


def _mark(target: Any, hint: str) -> None:
    target._hints_ = vars(target).get("_hints_", frozenset()) | {hint}


def inline(function: F) -> F:
    """Specialize this function into its callers. Its loops are unrolled, so reach them only
    where `is_constant` holds for their bounds."""
    _mark(function, "inline")
    return function


def by_class(function: F) -> F:
    """`inline` where the class of the first argument is known, and otherwise a call: through an
    inferred interface if that argument is predicted to be one of many native classes."""
    _mark(function, "by_class")
    return inline(function)


def specialized(function: F) -> F:
    """Call this function, but as a copy that is specialized to the constants among its arguments,
    and takes its numbers unboxed."""
    _mark(function, "specialized")
    return function


def out_of_line(function: F) -> F:
    """Where this function is called, keep HotSpot from inlining it. That inlines whatever has run
    a hundred times, and is then too busy with copies of slow paths to compile what matters."""
    _mark(function, "out_of_line")
    return function


def pure(function: F) -> F:
    """A call changes nothing that its caller can see, and runs no interpreted code. It may
    allocate and raise. Guards can follow it, and what they proved survives it."""
    _mark(function, "pure")
    return function


def search(function: F) -> F:
    """`pure`, and only a call that is not can change what it gives for the same arguments."""
    _mark(function, "search")
    return pure(function)


def contained(function: F) -> F:
    """A call runs no interpreted code, writes no field or array that is `stable`, and breaks none
    of the language's assumptions."""
    _mark(function, "contained")
    return function


def foldable(function: F) -> F:
    """`pure`, and with constant arguments the translator may call it and keep the result."""
    _mark(function, "foldable")
    return pure(function)


def boxes(function: F) -> F:
    """This function wraps its one argument as the only field of an immutable final class whose
    identity means nothing. Compiled code carries the bare value, and calls this when it must."""
    _mark(function, "boxes")
    return pure(function)


def predicted(function: F) -> F:
    """The language's own part of the translator may replace calls of this function with code that
    does the same, given what it predicts about the whole program."""
    _mark(function, "predicted")
    return function


def baked(function: Callable[[], T]) -> Callable[[], T]:
    """The body is ordinary Python, run once while translating; a call is its constant result."""
    cached = cache(function)
    _mark(cached, "baked")
    return cached


def stable(class_: C) -> C:
    """The fields of this class change only in inlined code or in calls that are not `contained`."""
    _mark(class_, "stable")
    return class_


def extensible(class_or_method: T) -> T:
    """A later unit may subclass this class, or override this method of such a class."""
    _mark(class_or_method, "extensible")
    return class_or_method


def on_demand(instance: T, module: str) -> T:
    """Rebuild this prebuilt object, and the constants of that module or package, only when one of
    them is first needed."""
    vars(instance)["_on_demand_"] = module
    return instance


def rare() -> None:
    """This branch is seldom taken: leave the fast path here, if nothing has been changed yet."""


def unpredicted() -> None:
    """`rare`, unless this instruction's result is predicted to be anything at all."""


def stop_inlining() -> None:
    """Too little is known from here on for inlining to pay, for the rest of this instruction."""


def often_caught() -> None:
    """This branch raises, and that is not rare where the running code has a handler."""


def promote(value: T) -> T:
    """Compile what follows once for each constant that `value` is predicted to be."""
    return value


def settle(value: T) -> T:
    """`promote`, only if just one constant is predicted."""
    return value


def is_constant(value: object) -> bool:
    """Whether the specializer knows `value`. Both answers must lead to the same result."""
    return False


def is_known(value: object) -> bool:
    """Whether the specializer knows the exact class of `value`, once it has compiled what follows
    for each class that it predicts. Both answers must lead to the same result."""
    return False


def is_single(value: object) -> bool:
    """`is_known`, only if just one class is predicted."""
    return False


def are_known(first: object, second: object) -> bool:
    """`is_known` for both values, unless that would take too many cases."""
    return False


def is_virtual(value: object) -> bool:
    """Whether compiled code has just made this object and has not had to allocate it. Both answers
    must lead to the same result."""
    return False


def is_mixed(value: object) -> bool:
    """Whether compiled code carries this as a bare float, which stands for a word at times. Both
    answers must lead to the same result. The next three are for such values alone."""
    return False


def mixed_mark(value: object, zero: T) -> T:
    """0 if it is a float. The marks of words have a bit in common."""
    return zero


def mixed_as_float(value: object, zero: T) -> T:
    return zero


def mixed_word(real: float, example: T) -> T:
    """The word that equals this float, as a mixed value."""
    return example


def expect_numbers(first: object, second: object) -> None:
    """If these are predicted to be numbers or anything, and one to be a float, expect numbers."""


def is_quiet_turn() -> bool:
    """Whether this turn of the innermost loop is known to have run no other loop, made no call
    and allocated nothing. Both answers must lead to the same result."""
    return False


def is_view(value: object) -> bool:
    """Whether compiled code holds this as one of the classes that only the specializer has."""
    return False


def is_natural(value: int) -> bool:
    """Whether the specializer knows that `value` is not negative. Both answers must lead to the
    same result."""
    return False


def natural(value: T) -> T:
    """State, unchecked when translated, that this int is not negative."""
    assert isinstance(value, int) and value >= 0
    return value


def within(low: int, high: int, value: T) -> T:
    """State, unchecked when translated, that this int is in that range, ends included."""
    assert isinstance(value, int) and low <= value <= high
    return value


def cannot_wrap(result: int) -> bool:
    """Whether the specializer knows that the `wrap_` operation that has just given this result did
    not wrap around. Both answers must lead to the same result."""
    return False


def unwrapped(result: T) -> T:
    """State that the `wrap_` operation that has just given this result did not wrap around."""
    return result


def remember(owner: object, slot: str, value: object) -> None:
    """Tell inference that `value` goes into `owner`, by way of code that is not inlined."""


def recall(owner: object, slot: str, value: T) -> T:
    """Predict that `value` is one of the things that were remembered in that slot of `owner`."""
    return value


def transfer(source: object, slot: str, target: object, target_slot: str) -> None:
    """Remember in a slot of `target` all that is remembered in a slot of `source`."""


def recalls(owner: object, slot: str, class_: type) -> bool:
    """Whether an instance of `class_` is among the things remembered in that slot of `owner`."""
    return False


def recalls_only(owner: object, slot: str, class_: type) -> bool:
    """Whether all things remembered in that slot of `owner` are instances of `class_`."""
    return False


def recalls_boxes(owner: object, slot: str) -> bool:
    """Whether all things remembered in that slot of `owner` are made by functions that box."""
    return False


def fresh(value: T) -> T:
    """Predict that `value`, the result of a call that is not inlined, is a new object that holds
    only what is remembered in it. Other such results are taken to hold anything."""
    return value


def sketching() -> bool:
    """True during inference alone, which then follows a sketch of what a call that is not inlined
    does: typically one turn of its loop. The sketch never runs."""
    return False


def not_none(value: T | None) -> T:
    """State, unchecked when translated, that `value` is not None."""
    assert value is not None
    return value
