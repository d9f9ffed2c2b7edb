"""Makes the `__new__` of a named tuple, for which `collections` would need the compiler."""

from typing import Any

import _tuple_makers

_offered: dict[tuple[str, ...], Any] = {}


def offer(function: Any) -> None:
    """One that was compiled beforehand, for the next named tuple that has those fields."""
    function.__defaults__ = None
    _offered[function.__code__.co_varnames[1:]] = function


def new_for(fields: tuple[str, ...]) -> Any:
    if fields in _offered:
        return _offered.pop(fields)
    maker = vars(_tuple_makers).get(f"with_{len(fields)}")
    if maker is None:
        return _binding(fields)
    function = maker(tuple.__new__)
    function.__code__ = function.__code__.replace(co_varnames=("_cls", *fields))
    return function


def _binding(fields: tuple[str, ...]) -> Any:
    """For more fields than any maker has."""

    def __new__(_cls: Any, *args: Any, **named: Any) -> Any:
        if len(args) == len(fields) and not named:
            return tuple.__new__(_cls, args)
        title, defaults = f"{__new__.__qualname__}()", __new__.__defaults__ or ()
        if len(args) > len(fields):
            counts = f"{len(fields) + 1} positional arguments but {len(args) + 1} were given"
            raise TypeError(f"{title} takes {counts}")
        for name in named:
            if name not in fields[len(args) :]:
                problem = "multiple values for" if name in fields else "an unexpected keyword"
                raise TypeError(f"{title} got {problem} argument '{name}'")
        values = dict(zip(fields[::-1], defaults[::-1], strict=False)) | named
        if missing := [repr(name) for name in fields[len(args) :] if name not in values]:
            count, last = len(missing), missing.pop()
            listing = (
                f"s: {', '.join(missing)}{',' * (count > 2)} and {last}" if missing else f": {last}"
            )
            raise TypeError(f"{title} missing {count} required positional argument{listing}")
        return tuple.__new__(_cls, args + tuple(values[name] for name in fields[len(args) :]))

    return __new__
