"""Type variables within `list[T]` and `T | None`. It ships with `typing`, which makes them."""

from typing import Any


def parameters(arguments: tuple[Any, ...], /) -> tuple[Any, ...]:
    found: list[Any] = []
    for argument in arguments:
        if not isinstance(argument, type):
            is_variable = hasattr(argument, "__typing_subst__")
            inner = (argument,) if is_variable else getattr(argument, "__parameters__", ())
            found += (
                [each for each in inner if each not in found] if isinstance(inner, tuple) else []
            )
    return tuple(found)


def _unpacked(given: Any) -> tuple[Any, ...]:
    values: list[Any] = []
    for value in given if isinstance(given, tuple) else (given,):
        inner = (
            None
            if isinstance(value, type)
            else getattr(value, "__typing_unpacked_tuple_args__", None)
        )
        values += inner if isinstance(inner, tuple) and inner[-1:] != (...,) else [value]
    return tuple(values)


def substituted(alias: Any, given: Any, /) -> tuple[Any, ...]:
    variables, values = alias.__parameters__, _unpacked(given)
    if not variables:
        raise TypeError(f"{alias!r} is not a generic class")
    for variable in variables:
        if prepare := getattr(variable, "__typing_prepare_subst__", None):
            values = prepare(alias, values)
    if len(values) != len(variables):
        amount = "many" if len(values) > len(variables) else "few"
        counts = f"actual {len(values)}, expected {len(variables)}"
        raise TypeError(f"Too {amount} arguments for {alias!r}; {counts}")
    meanings = dict(zip(variables, values, strict=True))
    arguments: list[Any] = []
    for argument in alias.__args__:
        is_spread = getattr(argument, "__typing_is_unpacked_typevartuple__", False) is True
        if inner := parameters((argument,)):
            if is_spread:
                arguments += meanings[inner[0]]
                continue
            if hasattr(argument, "__typing_subst__"):
                argument = argument.__typing_subst__(meanings[argument])
            else:
                parts = [
                    meanings[each] if hasattr(type(each), "__iter__") else [meanings[each]]
                    for each in inner
                ]
                argument = argument[tuple(each for part in parts for each in part)]
        arguments.append(argument)
    return tuple(arguments)
