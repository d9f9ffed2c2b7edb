"""Python classes that mirror the host's, and reach their members by reflection."""

from collections.abc import Callable, Iterator
from typing import Any

import _host
import _host_calls as host
import _host_dialect as dialect
from _embedding import errors, overloads, values
from _host import text_of

_MIRRORS: dict[str, list["HostClass"]] = {}  # classes of several loaders may share a name
_PYTHON_NAMES = {int: "Int32", float: "Double", str: "String", bool: "Boolean", object: "Object"}


class _Members:
    def __init__(self, class_: Any) -> None:
        self.constructors = [
            overloads.Overload(each) for each in values.handles_in(host.constructors_of(class_))
        ]
        self.fields = {
            text_of(host.member_name(each)): each
            for each in values.handles_in(host.fields_of(class_))
        }
        self.methods: dict[str, list[overloads.Overload]] = {}
        # A class that is not public is reached through its supertypes.
        for each in (supertypes := [class_]):
            supertypes += filter(
                None, [host.superclass_of(each), *values.handles_in(host.interfaces_of(each))]
            )
            for method in filter(dialect.is_usable, values.handles_in(host.methods_of(each))):
                if each is class_ or not dialect.is_static(method):
                    name = text_of(host.member_name(method))
                    self.methods.setdefault(name, []).append(overloads.Overload(method))


def _members(class_: Any) -> _Members:
    if class_._members is None:
        type.__setattr__(class_, "_members", _Members(class_._class))
    members: _Members = class_._members
    return members


def _attribute(class_: Any, handle: Any, name: str) -> Any:
    if name.startswith("__") or name in ("_handle", "_link"):
        raise AttributeError(name)
    members = _members(class_)
    if name in members.methods:
        methods = members.methods[name]
        return lambda *arguments: overloads.call(name, methods, handle, arguments)
    if f"get_{name}" in members.methods:
        return _attribute(class_, handle, f"get_{name}")()
    if name in members.fields:
        return values.from_host(host.read_field(members.fields[name], handle))
    for separator in "$+":
        if nested := dialect.find_class(f"{class_.__module__}.{class_.__name__}{separator}{name}"):
            return mirror(nested)
    raise AttributeError(f"'{class_.__module__}.{class_.__name__}' has no attribute '{name}'")


class HostClass(type):
    _class: Any
    _members: Any

    def __call__(cls, *arguments: object) -> Any:
        return overloads.call(
            cls.__name__, _members(cls).constructors, None, arguments, is_new=True
        )

    def __getattr__(cls, name: str) -> Any:
        return _attribute(cls, None, name)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, values.Borrowed) and bool(
            host.is_instance(cls._class, value._handle)
        )

    def __getitem__(cls, arguments: Any) -> "HostClass":
        """An instance of a generic class of .NET."""
        classes = [
            each._class
            if isinstance(each, HostClass)
            else dialect.find_class(f"System.{_PYTHON_NAMES[each]}")
            for each in (arguments if isinstance(arguments, tuple) else [arguments])
        ]
        return mirror(
            host.instantiate(
                cls._class, overloads.array_of(dialect.find_class("System.Type"), classes)
            )
        )


class HostObject(values.Borrowed):  # type: ignore[misc]
    def __getattr__(self, name: str) -> Any:
        return _attribute(type(self), self._handle if name != "_handle" else None, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] == "_":
            object.__setattr__(self, name, value)
        elif (field := _members(type(self)).fields.get(name)) is not None:
            host.write_field(
                field, self._handle, overloads.converted(value, host.field_class(field))
            )
        else:
            getattr(self, f"set_{name}")(value)

    def _operation(self, name: str) -> Any:
        methods = _members(type(self)).methods
        return next(
            (getattr(self, each) for each in dialect.PROTOCOLS[name] if each in methods), None
        )

    def _required(self, name: str) -> Any:
        if (method := self._operation(name)) is None:
            raise TypeError(f"'{type(self).__name__}' object does not support '{name}'")
        return method

    def __str__(self) -> str:
        return str(text_of(host.describe(self._handle)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, values.Borrowed) and bool(host.equals(self._handle, other._handle))

    def __hash__(self) -> int:
        return int(host.hash_code(self._handle))

    def __bool__(self) -> bool:
        return self._operation("len") is None or len(self) > 0

    def __len__(self) -> int:
        return int(self._required("len")())

    def _place(self, key: Any) -> Any:
        """As in JPype, a list's index may count from the end, and a map's key must be there."""
        if self._operation("keys") is None:
            return key + len(self) if dialect.COLLECTIONS and type(key) is int and key < 0 else key
        if key not in self:
            raise KeyError(key)
        return key

    def __getitem__(self, key: object) -> Any:
        return self._required("get")(self._place(key))

    def __setitem__(self, key: object, value: object) -> None:
        self._required("set")(key if self._operation("keys") else self._place(key), value)

    def __delitem__(self, key: object) -> None:
        self._required("delete")(self._place(key))

    def __contains__(self, item: object) -> bool:
        test = self._operation("contains")
        return item in iter(self) if test is None else bool(test(item))

    def __iter__(self) -> Any:
        if not host.is_iterable(self._handle):
            return iter(self._required("keys")())
        return _items(host.iterator_of(self._handle))

    def __enter__(self) -> Any:
        self._required("close")
        return self

    def __exit__(self, *details: object) -> None:
        self._required("close")()


def _arithmetic(name: str, order: int) -> Callable[..., Any]:
    def operate(*operands: Any) -> Any:
        methods = _members(type(operands[0])).methods.get(name)
        if methods is None and len(operands) == 2:
            return NotImplemented
        return overloads.call(name, methods or [], None, operands[::order])

    return operate


def _comparison(signs: tuple[int, ...]) -> Callable[[HostObject, object], Any]:
    def compare(self: HostObject, other: object) -> Any:
        if (method := self._operation("compare")) is None:
            return NotImplemented
        return max(-1, min(method(other), 1)) in signs

    return compare


for _name, _method in dialect.OPERATORS.items():
    setattr(HostObject, f"__{_name}__", _arithmetic(_method, 1))
    setattr(HostObject, f"__r{_name}__", _arithmetic(_method, -1))
for _name, _signs in {"lt": (-1,), "le": (-1, 0), "gt": (1,), "ge": (0, 1)}.items():
    setattr(HostObject, f"__{_name}__", _comparison(_signs))


class HostArray(HostObject):
    def __len__(self) -> int:
        return int(host.array_length(self._handle))

    def __bool__(self) -> bool:
        return len(self) > 0

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        return values.from_host(host.array_item(self._handle, place))

    def __setitem__(self, index: Any, value: object) -> None:
        item = overloads.converted(value, host.item_class_of(host.class_of(self._handle)))
        dialect.set_array_item(self._handle, range(len(self))[index], item)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


def _items(iterator: Any) -> Iterator[Any]:
    while host.has_next(iterator):
        yield values.from_host(host.next_item(iterator))
    dialect.finish_iterator(iterator)


def mirror(class_: Any) -> HostClass:
    name = text_of(host.class_name(class_))
    for known in _MIRRORS.setdefault(name, []):
        if host.equals(known._class, class_):
            return known
    parent = host.superclass_of(class_)
    bases: tuple[type, ...] = (HostObject if parent is None else mirror(parent),)
    if name == dialect.THROWABLE:
        bases += (Exception,)
    elif host.item_class_of(class_) is not None:
        bases = (HostArray, *bases)
    package, _, own = name.partition("[")[0].rpartition(".")
    made = HostClass(
        own or name, bases, {"_class": class_, "_members": None, "__module__": package}
    )
    _MIRRORS[name].append(made)
    return made


def borrow(handle: Any) -> Any:
    class_: Any = mirror(host.class_of(handle))
    is_exception = issubclass(class_, Exception)
    value: Any = (Exception if is_exception else object).__new__(class_)
    value._handle = handle
    value._link = (
        _host.new_link(value, "exception") if is_exception else _host.new_link(value, "any")
    )
    _host.attach(value._link, handle)
    return value


def finder(package: str) -> Callable[[str], HostClass]:
    """The `__getattr__` of a module that stands for one of the host's packages."""

    def find(name: str) -> HostClass:
        found = None if name.startswith("__") else dialect.find_class(f"{package}.{name}")
        if found is None:
            raise AttributeError(f"the host has no class '{package}.{name}'")
        return mirror(found)

    return find


values.borrow = borrow
_host.convert_exceptions(errors.to_thrown, values.from_host)
