"""The bodies of `__reduce__` and its kin for the built-in types."""

import copyreg
from typing import Any

_SUBCLASSABLE = (object, int, float, complex, str, bytes, tuple, list, dict)
_HEAP_TYPE = 1 << 9


def reduce_for_protocol(self: Any, protocol: int, /) -> Any:
    cls: Any = type(self)
    if cls.__reduce__ is not object.__reduce__:
        return self.__reduce__()
    if protocol < 2:
        return copyreg._reduce_ex(self, protocol)  # type: ignore[attr-defined]
    args, options = _arguments_for_new(self)
    if args is None and _built_in_base(cls) not in _SUBCLASSABLE:
        raise TypeError(f"cannot pickle '{cls.__name__}' object")
    items = iter(self) if isinstance(self, list) else None
    pairs = iter(self.items()) if isinstance(self, dict) else None
    maker = vars(copyreg)["__newobj_ex__" if options else "__newobj__"]
    given = (cls, args, options) if options else (cls, *(args or ()))
    return maker, given, self.__getstate__(), items, pairs


def _built_in_base(cls: Any) -> Any:
    while cls.__flags__ & _HEAP_TYPE:
        cls = cls.__base__
    return cls


def _arguments_for_new(self: Any) -> tuple[Any, Any]:
    if hasattr(type(self), "__getnewargs_ex__"):
        given = _expect(self.__getnewargs_ex__(), tuple, "__getnewargs_ex__ should return")
        if len(given) != 2:
            raise ValueError(f"__getnewargs_ex__ should return a tuple of len 2, not {len(given)}")
        subject = "item of the tuple returned by __getnewargs_ex__ must be"
        args = _expect(given[0], tuple, f"first {subject}")
        return args, _expect(given[1], dict, f"second {subject}")
    if not hasattr(type(self), "__getnewargs__"):
        return None, None
    return _expect(self.__getnewargs__(), tuple, "__getnewargs__ should return"), None


def _expect(value: Any, cls: type, demand: str) -> Any:
    if not isinstance(value, cls):
        raise TypeError(f"{demand} a {cls.__name__}, not '{type(value).__name__}'")
    return value


def with_slots(self: Any, own: Any, /) -> Any:
    names = copyreg._slotnames(type(self))  # type: ignore[attr-defined]
    slots = {name: getattr(self, name) for name in names if hasattr(self, name)}
    return (own, slots) if slots else own


def reduce_object(self: Any, /) -> Any:
    return copyreg._reduce_ex(self, 0)  # type: ignore[attr-defined]


def reduce_set(self: Any, /) -> Any:
    return type(self), (list(self),), self.__getstate__()


reduce_frozenset = reduce_set


def reduce_bytearray(self: bytearray, /) -> Any:
    return type(self), (self.decode("latin-1"), "latin-1") if self else (), self.__getstate__()


def reduce_method(self: Any, /) -> Any:
    return getattr, (self.__self__, self.__name__)


def reduce_descriptor(self: Any, /) -> Any:
    return getattr, (self.__objclass__, self.__name__)


def reduce_builtin_function_or_method(self: Any, /) -> Any:
    return reduce_method(self) if "." in self.__qualname__ else self.__name__


def reduce_ellipsis(self: object, /) -> str:
    return repr(self)


reduce_notimplementedtype = reduce_ellipsis


def reduce_deque(self: Any, /) -> Any:
    args = () if self.maxlen is None else ((), self.maxlen)
    return type(self), args, self.__getstate__(), iter(self)


def reduce_ordered_dict(self: Any, /) -> Any:
    return type(self), (), self.__getstate__(), None, iter(self.items())


def reduce_namespace(self: Any, /) -> Any:
    return type(self), (), vars(self)


def reduce_memory_file(self: Any, /) -> Any:
    return vars(copyreg)["__newobj__"], (type(self),), self.__getstate__()


def state_of_memory_file(self: Any, /) -> Any:
    value = self.getvalue()
    newline = (self._newline(),) if isinstance(value, str) else ()
    return value, *newline, self.tell(), dict(vars(self)) or None


def restore_memory_file(self: Any, state: Any, /) -> None:
    base = _built_in_base(type(self))
    length = 4 if base.__name__ == "StringIO" else 3
    base.tell(self)
    if not isinstance(state, tuple) or len(state) < length:
        given = type(state).__name__
        raise TypeError(
            f"_io.{base.__name__}.__setstate__ argument should be {length}-tuple, got {given}"
        )
    value, *newline, position, attributes = state[:length]
    if newline:
        base.__init__(self, None, *newline)
        base._store(self, value)
    else:
        base.__init__(self, value)
    base.seek(self, position)
    if attributes is not None and not isinstance(attributes, dict):
        raise TypeError(f"last item of state should be a dict, got a {type(attributes).__name__}")
    vars(self).update(attributes or ())
