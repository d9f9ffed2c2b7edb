"""Context variables."""

from _thread import _get_context, _set_context  # type: ignore[attr-defined]
from collections.abc import Iterator
from typing import Any


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING: Any = _Missing()


def _refuse_subclass(cls: type) -> None:
    raise TypeError(f"type '_contextvars.{cls.__mro__[1].__name__}' is not an acceptable base type")


class Context:
    __slots__ = ("__weakref__", "_is_entered", "_values")
    __init_subclass__: Any = classmethod(_refuse_subclass)

    def __init__(self, /, *args: Any, **options: Any) -> None:
        if args or options:
            raise TypeError("Context() does not accept any arguments")
        self._values: dict[ContextVar, Any] = {}
        self._is_entered = False

    def run(self, function: Any, /, *args: Any, **options: Any) -> Any:
        if self._is_entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        outer, self._is_entered = _get_context(), True
        _set_context(self)
        try:
            return function(*args, **options)
        finally:
            _set_context(outer)
            self._is_entered = False

    def copy(self) -> "Context":
        context = Context()
        context._values.update(self._values)
        return context

    def __getitem__(self, variable: Any) -> Any:
        return self._values[_checked(variable)]

    def __contains__(self, variable: Any) -> bool:
        return _checked(variable) in self._values

    def get(self, variable: Any, default: Any = None, /) -> Any:
        return self._values.get(_checked(variable), default)

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return iter(list(self._values))

    def __eq__(self, other: object) -> Any:
        return self._values == other._values if isinstance(other, Context) else NotImplemented

    def keys(self) -> Any:
        return dict(self._values).keys()

    def values(self) -> Any:
        return dict(self._values).values()

    def items(self) -> Any:
        return dict(self._values).items()


def _checked(variable: Any) -> Any:
    if not isinstance(variable, ContextVar):
        raise TypeError(f"a ContextVar key was expected, got {variable!r}")
    return variable


class Token:
    __slots__ = ("_context", "_is_used", "old_value", "var")
    __init_subclass__: Any = classmethod(_refuse_subclass)
    MISSING = _MISSING

    def __init__(self, variable: "ContextVar") -> None:
        self.var = variable
        self.old_value = _current()._values.get(variable, _MISSING)
        self._context = _current()
        self._is_used = False

    def __repr__(self) -> str:
        return f"<Token {'used ' * self._is_used}var={self.var!r} at {id(self):#x}>"

    __class_getitem__: Any = classmethod(type(list[int]))


class ContextVar:
    __slots__ = ("_default", "_name")
    __init_subclass__: Any = classmethod(_refuse_subclass)

    def __init__(self, /, *args: Any, default: Any = _MISSING) -> None:
        if len(args) != 1:
            raise TypeError(f"ContextVar() takes exactly 1 positional argument ({len(args)} given)")
        if not isinstance(name := args[0], str):
            raise TypeError("context variable name must be a str")
        self._name = name
        self._default = default

    @property
    def name(self) -> str:
        return self._name

    def get(self, default: Any = _MISSING, /) -> Any:
        value = _current()._values.get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        token = Token(self)
        _current()._values[self] = value
        return token

    def reset(self, token: Token, /) -> None:
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._is_used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not _current():
            raise ValueError(f"{token!r} was created in a different Context")
        token._is_used = True
        if token.old_value is _MISSING:
            del _current()._values[self]
        else:
            _current()._values[self] = token.old_value

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"

    __class_getitem__: Any = classmethod(type(list[int]))


def _current() -> Context:
    context: Context | None = _get_context()
    if context is None:
        _set_context(context := Context())
    return context


def copy_context() -> Context:
    return _current().copy()
