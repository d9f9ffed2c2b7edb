"""Passes values between CPython and an engine, and stands in for those that stay there."""

import builtins
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

_COLLECTIONS = {f"builtins.{each.__name__}": each for each in (list, tuple, set, frozenset)}
# These cross as their text.
_PARSERS: dict[str, Callable[[str], object]] = {
    "decimal.Decimal": Decimal,
    **{f"datetime.{each.__name__}": each.fromisoformat for each in (date, datetime, time)},
}


class Session:
    """Speaks to one engine through `PythonObject`, so Python's names and numbers hold."""

    engine: Any
    failure: type[BaseException]
    long: Callable[[int], Any]

    def __init__(self) -> None:
        self.exceptions: dict[str, type[BaseException]] = {}

    def spell(self, name: str) -> str:
        return name

    def ask(self, owner: Any, method: str, *arguments: object) -> Any:
        try:
            return getattr(owner, self.spell(method))(*arguments)
        except self.failure as error:
            raised = self.ask(error, "toPython")
            raise self.fetch(self.ask(raised, "get", "__class__"))(self.text(raised)) from None

    def call(self, owner: Any, name: str, *arguments: object) -> Any:
        return self.ask(owner, "callMethod", name, self.array(arguments))

    def array(self, items: tuple[object, ...]) -> Any:
        raise NotImplementedError

    def text(self, remote: Any) -> str:
        return str(self.ask(remote, "toString"))

    def module(self, name: str) -> Any:
        return self.ask(self.engine, "importModule", name)

    def items(self, remote: Any) -> Iterator[Any]:
        listed = self.call(self.module("builtins"), "list", remote)
        for index in range(self.ask(listed, "size")):
            yield self.fetch(self.ask(listed, "getItem", self.long(index)))

    def send(self, value: Any) -> Any:
        if value is None or isinstance(value, bool | float | str):
            return value
        if isinstance(value, Remote):
            return value._object
        kind, own = f"{type(value).__module__}.{type(value).__name__}", self.module("builtins")
        if isinstance(value, int):
            return self.call(own, "int", hex(value), self.long(0))
        if isinstance(value, bytes):
            return self.call(self.ask(own, "get", "bytes"), "fromhex", value.hex())
        if kind in _PARSERS:
            class_ = self.ask(self.module(type(value).__module__), "get", type(value).__name__)
            parse = (
                class_ if isinstance(value, Decimal) else self.ask(class_, "get", "fromisoformat")
            )
            return self.ask(parse, "call", self.array((str(value),)))
        if kind not in (*_COLLECTIONS, "builtins.dict"):
            raise TypeError(f"a {type(value).__name__} cannot be passed to a loaded library")
        listed = self.call(own, "list")
        for item in value.items() if isinstance(value, dict) else value:
            self.call(listed, "append", self.send(item))
        return self.call(own, type(value).__name__, listed)

    def fetch(self, remote: Any) -> Any:
        match kind := remote is not None and str(self.ask(remote, "typeName")):
            case False:
                return None
            case "builtins.bool":
                return bool(self.ask(remote, "asBoolean"))
            case "builtins.float":
                return float(self.ask(remote, "asDouble"))
            case "builtins.str":
                return self.text(remote)
            case "builtins.int":
                return int(self.text(self.call(remote, "__format__", "x")), 16)
            case "builtins.bytes":
                return bytes.fromhex(self.text(self.call(remote, "hex")))
            case "builtins.dict":
                return dict(self.items(self.call(remote, "items")))
            case "builtins.type" if self._is_exception(remote):
                return self._exception(remote)
            case str() if kind in _COLLECTIONS:
                return _COLLECTIONS[kind](self.items(remote))
            case str() if kind in _PARSERS:
                return _PARSERS[kind](self.text(remote))
        return Remote(self, remote)

    def _is_exception(self, class_: Any) -> bool:
        own = self.module("builtins")
        return bool(
            self.fetch(self.call(own, "issubclass", class_, self.ask(own, "get", "BaseException")))
        )

    def _exception(self, class_: Any) -> type[BaseException]:
        if (key := self.text(class_)) not in self.exceptions:
            module, name = (
                self.text(self.ask(class_, "get", each)) for each in ("__module__", "__name__")
            )
            if module == "builtins":
                self.exceptions[key] = getattr(builtins, name)
            else:
                bases = self.fetch(self.ask(class_, "get", "__bases__"))
                bases = tuple(each for each in bases if isinstance(each, type))
                self.exceptions[key] = type(name, bases, {"__module__": module})
        return self.exceptions[key]


class Remote:
    """An object that stays in the VM."""

    __slots__ = ("_object", "_session")
    _object: Any
    _session: Session

    def __init__(self, session: Session, remote: Any) -> None:
        object.__setattr__(self, "_session", session)
        object.__setattr__(self, "_object", remote)

    def _builtin(self, name: str, *others: object) -> Any:
        session = self._session
        arguments = map(session.send, (self, *others))
        return session.fetch(session.call(session.module("builtins"), name, *arguments))

    def __getattr__(self, name: str) -> Any:
        return self._builtin("getattr", name)

    def __setattr__(self, name: str, value: object) -> None:
        self._builtin("setattr", name, value)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        session = self._session
        named = session.send(keywords)
        given = session.array(tuple(map(session.send, arguments)))
        return session.fetch(session.ask(self._object, "callWith", named, given))

    def __iter__(self) -> Iterator[Any]:
        iterator = self._builtin("iter")
        while True:
            try:
                yield iterator._builtin("next")
            except StopIteration:
                return

    def __getitem__(self, key: object) -> Any:
        return self.__getattr__("__getitem__")(key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Remote) and bool(
            self._session.ask(self._object, "equals", other._object)
        )

    def __hash__(self) -> int:
        return int(self._builtin("hash"))

    def __bool__(self) -> bool:
        return bool(self._builtin("bool"))

    def __len__(self) -> int:
        return int(self._builtin("len"))

    def __str__(self) -> str:
        return self._session.text(self._object)

    def __repr__(self) -> str:
        return str(self._builtin("repr"))
