"""Chooses among the host's methods of one name, and converts the arguments for it."""

from typing import Any

import _host_calls as host
import _host_dialect as dialect
from _embedding import values
from _host import text_of

_NO_FIT = 1 << 30
_GATHERING = 1000  # variable arguments are the last resort


class Overload:
    def __init__(self, member: Any) -> None:
        self.member = member
        self._classes: list[Any] | None = None

    @property
    def classes(self) -> list[Any]:
        if self._classes is None:
            self._classes = dialect.parameter_classes(self.member)
        return self._classes

    def fits(self, arguments: tuple[object, ...]) -> list[tuple[int, tuple[object, ...]]]:
        """The ways to pass the arguments, with their costs. The host fills in those left out."""
        count, ways = len(self.classes), []
        if len(arguments) == count:
            ways.append((0, arguments))
        elif len(arguments) < count and dialect.is_optional(self.member, len(arguments)):
            ways.append((1, arguments))
        if 0 < count <= len(arguments) + 1 and dialect.takes_any_number(self.member):
            ways.append((_GATHERING, (*arguments[: count - 1], arguments[count - 1 :])))
        return [(cost + sum(map(_cost, passed, self.classes)), passed) for cost, passed in ways]


def _name(class_: Any) -> str:
    return str(text_of(host.class_name(class_)))


def _cost(value: object, class_: Any) -> int:
    """An int prefers 32 bits, as a literal would. A more general class costs more."""
    kind: str
    bits: int
    kind, bits = dialect.PRIMITIVES.get(_name(class_), ("", 0))
    if kind:
        if isinstance(value, bool) or kind == "bool":
            return 0 if isinstance(value, bool) and kind == "bool" else _NO_FIT
        if kind == "char":
            return (
                5
                if isinstance(value, str) and len(value) == 1 and ord(value) >> bits == 0
                else _NO_FIT
            )
        if kind == "float":
            return int(bits == 32) + (
                0 if isinstance(value, float) else 6 if isinstance(value, int) else _NO_FIT
            )
        lowest = 0 if kind == "unsigned" else -1 << bits - 1
        if isinstance(value, int) and lowest <= value < lowest + (1 << bits):
            return {32: 0, 64: 1}.get(bits, 2) + 3 * (kind == "unsigned")
        return _NO_FIT
    if isinstance(value, list | tuple) and (item_class := host.item_class_of(class_)):
        return 5 + max([_cost(each, item_class) for each in value], default=0)
    if value is None:
        return 1
    if isinstance(value, list | tuple | dict) and _name(class_) in dialect.COLLECTIONS:
        return 7 if isinstance(value, dialect.COLLECTIONS[_name(class_)]) else _NO_FIT
    try:
        handle = values.to_host(value)
    except TypeError:
        return _NO_FIT
    if not host.is_instance(class_, handle):
        return _NO_FIT
    return (
        0
        if host.equals(class_, host.class_of(handle))
        else 9
        if _name(class_) == dialect.OBJECT
        else 8
    )


def converted(value: Any, class_: Any) -> Any:
    if _cost(value, class_) >= _NO_FIT:
        raise TypeError(f"expected {_name(class_)}, got {type(value).__name__}")
    kind = dialect.PRIMITIVES.get(_name(class_))
    if kind == ("float", 64):
        return host.box_float(value)
    if kind is not None and kind not in (("int", 64), ("bool", 1)):
        return dialect.primitive(value, kind, class_)
    if isinstance(value, list | tuple) and (item_class := host.item_class_of(class_)):
        return array_of(item_class, [converted(each, item_class) for each in value])
    if isinstance(value, list | tuple | dict) and _name(class_) in dialect.COLLECTIONS:
        return dialect.new_collection(value, values.to_host)
    return values.to_host(value)


def array_of(class_: Any, handles: list[Any]) -> Any:
    array = host.new_array(class_, len(handles))
    for index, handle in enumerate(handles):
        dialect.set_array_item(array, index, handle)
    return array


def call(
    name: str,
    overloads: list[Overload],
    receiver: Any,
    arguments: tuple[object, ...],
    is_new: bool = False,
) -> Any:
    best, lowest, passed = None, _NO_FIT, arguments
    for each in overloads:
        if is_new or receiver is not None or dialect.is_static(each.member):
            for cost, way in each.fits(arguments):
                if cost < lowest:
                    best, lowest, passed = each, cost, way
    if best is None:
        raise TypeError(
            f"no overload of {name} takes ({', '.join(type(each).__name__ for each in arguments)})"
        )
    handles = list(map(converted, passed, best.classes))
    handles += [dialect.left_out() for _ in best.classes[len(passed) :]]
    array = array_of(dialect.find_class(dialect.OBJECT), handles)
    try:
        result = (
            host.construct(best.member, array)
            if is_new
            else host.invoke(best.member, receiver, array)
        )
    except Exception as error:
        if not (isinstance(error, values.Borrowed) and host.is_call_failure(error._handle)):
            raise
        failure = values.from_host(host.cause_of(error._handle))
    else:
        return values.from_host(result)
    raise failure
