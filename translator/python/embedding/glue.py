"""Collects what is generated: Python functions, the host's classes, and the calls between them."""

from collections.abc import Callable, Sequence
from textwrap import dedent

from translator.facade import model
from translator.facade.model import VOID, Class, Field, Member, Method, Parameter, Ref, Step
from translator.facade.notation import Operation
from translator.facade.wiring import OBJECTS, REALS, WORDS, Wiring, channel_of, operation_slot
from translator.python.embedding.dialect import Dialect

_READERS = {WORDS: "word", REALS: "real", OBJECTS: "take"}
_WRITERS = {WORDS: "put_word", REALS: "put_real", OBJECTS: "put"}
SLOT_FUNCTIONS = (*_READERS.values(), *_WRITERS.values(), "perform", "perform_unlocked")


def read_slot(slot: int, type_: Ref) -> str:
    return f"{_READERS[channel_of(type_)]}({slot})" + " != 0" * (type_ == model.BOOL)


def write_slot(slot: int, type_: Ref, value: str) -> str:
    value = f"1 if ({value}) else 0" if type_ == model.BOOL else value
    return f"{_WRITERS[channel_of(type_)]}({slot}, {value})"


class Glue:
    def __init__(self, dialect: Dialect, wiring: Wiring, namespace: str) -> None:
        self.dialect = dialect
        self.wiring = wiring
        self.namespace = namespace
        self.support_package = f"{namespace}.{dialect.package_name('python')}"
        self.operations: dict[Operation, int] = {}
        self.classes: dict[str, Class] = {}
        self.definitions: list[str] = []
        self.entries: dict[str, int] = {}  # by their bodies
        self.busy_entries: list[int] = []
        self.later: list[Callable[[], None]] = []  # what must wait until all classes are complete
        self.widest = 1  # the most values that pass at once
        self._callers: dict[tuple[Operation, bool], str] = {}
        self._modules: dict[str, str] = {}
        self._holders: dict[Ref, Ref] = {}
        self._hidden_count = 0

    def define(self, source: str) -> None:
        self.definitions.append(dedent(source).strip("\n"))

    def module(self, name: str) -> str:
        """The variable that holds a module of the library."""
        return self._modules.setdefault(name, f"module_{len(self._modules)}")

    def imports(self) -> list[str]:
        # A package may hide a submodule behind something else of the same name.
        return [
            f"import {name} as {variable}" + f"\n{variable} = sys.modules[{name!r}]" * ("." in name)
            for name, variable in self._modules.items()
        ]

    def number_of(self, operation: Operation) -> int:
        self.widest = max(self.widest, len(operation.inputs))
        return self.operations.setdefault(operation, len(self.operations))

    def caller_source(self, name: str, operation: Operation, is_unlocked: bool) -> str:
        params = [f"a{number}" for number in range(len(operation.inputs))]
        lines = [
            write_slot(operation_slot(number), type_, params[number])
            for number, type_ in enumerate(operation.inputs)
        ]
        lines.append(f"perform{'_unlocked' * is_unlocked}({self.number_of(operation)})")
        if operation.result != VOID:
            lines.append(f"return {read_slot(operation_slot(0), operation.result)}")
        return function_source(name, params, lines)

    def caller(self, operation: Operation, is_unlocked: bool = False) -> str:
        """The name of a Python function that performs it."""
        if (key := (operation, is_unlocked)) not in self._callers:
            self._callers[key] = name = f"operation_{len(self._callers)}"
            self.define(self.caller_source(name, operation, is_unlocked))
        return self._callers[key]

    def operation(self, text: str, **types: Ref) -> str:
        """As `caller`, for an operation in notation or one of the dialect's."""
        text = self.dialect.operations.get(text, text)
        operation = self.dialect.notation.operation(text.removeprefix("~"), **types)
        return self.caller(operation, text[0] == "~")

    def add_entry(self, lines: list[str], width: int, is_busy: bool) -> int:
        self.widest = max(self.widest, width)
        if (body := "\n".join(lines)) not in self.entries:
            self.entries[body] = number = len(self.entries)
            self.define(function_source(f"entry_{number}", (), lines))
            self.busy_entries += [number] * is_busy
        return self.entries[body]

    def support(self, name: str, kind: int = model.CLASS) -> Ref:
        return Ref(f"{self.support_package}.{name}", kind)

    def dialect_type(self, name: str, **types: Ref) -> Ref:
        return self.dialect.notation.type(self.dialect.types[name], **types)

    def add_class(self, class_: Class) -> Class:
        self.classes[class_.ref.name] = class_
        return class_

    def hidden_class(self, base: Ref, interfaces: Sequence[Ref]) -> Class:
        self._hidden_count += 1
        ref = self.support(f"View{self._hidden_count}")
        return self.add_wrapper(Class(ref, base, list(interfaces), is_hidden=True, is_final=True))

    def add_wrapper(self, class_: Class, is_exception: bool = False) -> Class:
        """Its objects stand for Python's. A hidden constructor takes the link, and any cause."""
        link, this = self.wiring.link, ("argument", 0)
        params = [Parameter("link", link)]
        params += [Parameter("cause", self.dialect_type("cause"))] * is_exception
        passed: list[Step] = [("argument", 1), ("argument", 2)][: len(params)]
        constructor = Method(model.NEW, "", params, VOID, [this], is_hidden=True)
        self._holders[class_.ref] = self._holders.get(class_.base, class_.ref)
        if class_.base in self._holders:
            constructor.code += [*passed, base_constructor(class_.base, constructor.types)]
        else:
            class_.fields.append(Field("link", link))
            types = (model.STRING, constructor.types[1]) if is_exception else ()
            constructor.code += [("null",), passed[1]] if is_exception else []
            constructor.code += [base_constructor(class_.base, types), this, passed[0]]
            constructor.code.append(("use", self.link_field(class_.ref, model.SET)))
        constructor.code.append(("finish",))
        class_.methods.append(constructor)
        return self.add_class(class_)

    def link_field(self, wrapper: Ref, use: int) -> Member:
        return Member(use, self._holders[wrapper], "link", (), self.wiring.link)


def base_constructor(base: Ref, params: tuple[Ref, ...] = ()) -> Step:
    return ("use", Member(model.DIRECT, base, "", params, VOID))


def function_source(name: str, params: Sequence[str], lines: Sequence[str]) -> str:
    return f"def {name}({', '.join(params)}):" + "".join(f"\n    {line}" for line in lines)
