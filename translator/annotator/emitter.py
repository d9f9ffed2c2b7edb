"""Appending typed operations to a graph: conversions, joins of types, and narrowing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from translator.annotator.declarations import Bindings, Declarations, Member, list_of
from translator.annotator.patterns import LIST, TUPLE, Pattern
from translator.annotator.places import Refusal, Route
from translator.annotator.values import (
    NONE,
    Abstract,
    Items,
    Static,
    TypeValue,
    constant,
    description,
    integer,
    is_known,
    type_text,
)
from translator.flow import types
from translator.flow.builder import UNBOUND
from translator.flow.model import Block, Const, FunctionRef, Link, Op, Value, Var
from translator.flow.operations import OPERATIONS
from translator.flow.serialize import External
from translator.flow.types import BOOL, FLOAT, INT, NULL, STR, VOID, Type
from translator.flow.verifier import function_fits
from translator.restricted.words import WORD_MAX, WORD_MIN

_NUMBERS = (BOOL, INT, FLOAT)  # each converts to those after it

# A variable -> the same value cast to a subclass. A key (object, field) records a test of a field.
Narrowings = dict[Any, Var]


class Restart(Exception):
    """An assumption has widened, so the function must be inferred again."""


class BlockEnded(Exception):
    """Nothing follows the last operation."""


@dataclass
class Assumptions:
    """What earlier attempts at one function have shown. These types only widen."""

    loop_types: dict[Var, Type] = field(default_factory=dict)
    item_types: dict[object, Type] = field(default_factory=dict)  # by list display
    changed: bool = False


class Emitter:
    def __init__(self, world: Declarations, bindings: Bindings, assumptions: Assumptions) -> None:
        self.world = world
        self.bindings = bindings
        self.assumptions = assumptions
        self.facts: dict[tuple[Any, ...], Any] = {}
        self.block = Block()
        self.line = 0
        self.narrowings: Narrowings = {}
        self.in_try = False
        self.failures: list[Block] = []  # where the current operation goes if it raises
        self.definitions: dict[Value, Op] = {}
        self.sites: dict[Value, tuple[object, ...]] = {}  # the displays that a list comes from
        self.unknown_lists: list[int] = []  # lines of displays with no item type yet
        self.expected: dict[Value, Type] = {}  # what a test of the same field has found
        self.receiver: tuple[Value, Type] | None = None  # for `super()`

    def ask(self, *query: Any) -> Any:
        answer = self.facts[query] = self.world.ask(query)
        return answer

    def close(self, pattern: Pattern, bindings: Bindings = ()) -> Type:
        return pattern if isinstance(pattern, str) else self.ask("close", pattern, bindings)

    def load(self, route: Route) -> Abstract:
        kind, detail = self.ask("describe", route)
        if kind == "constant":
            return constant(self.world.places.resolve(route))
        if kind == "tuple":
            return Items(tuple(self.load((*route, ("item", i))) for i in range(detail)))
        if kind == "object":
            return Const(External(route), detail)
        if kind == "missing":
            raise Refusal(f"`{route[-1][1]}` is not defined: {detail}")
        return Static(kind, detail, (("module", detail),) if kind == "module" else route)

    # Operations.
    def emit(
        self, name: str, args: Sequence[Value], result: Type = VOID, attr: Any = None
    ) -> Value:
        op = Op(name, list(args), None if result == VOID else Var(result), attr, None, self.line)
        self.block.ops.append(op)
        if op.result is None:
            return NONE
        self.definitions[op.result] = op
        return op.result

    def primitive(self, name: str, *operands: Abstract) -> Value:
        """An operation with fixed types, folded if its operands are known."""
        operation = OPERATIONS[name]
        assert operation.params and operation.result and operation.fold
        if len(operands) != len(operation.params):
            raise Refusal(f"expected {len(operation.params)} arguments, not {len(operands)}")
        args = list(map(self.coerce, operands, operation.params))
        known = [arg.value for arg in args if is_known(arg)]
        if len(known) == len(args):
            try:
                return Const(operation.fold(*known), operation.result)
            except (ArithmeticError, ValueError) as error:
                raise Refusal(f"this operation on constants fails: {error}") from None
        return self.emit(name, args, operation.result)

    def may_fail(self) -> None:
        """Send an exception from the last operation to the enclosing handler, if there is one."""
        if self.in_try:
            self.failures.append(Block())
            self.block.ops[-1].link = Link(self.failures[-1], [])

    def producer(self, value: Abstract, name: str, attr: Any = None) -> Op | None:
        """The operation that defines `value`, if it is of that kind."""
        op = self.definitions.get(value) if isinstance(value, Var) else None
        return op if op and op.name == name and attr in (None, op.attr) else None

    def new_array(self, item: Type, items: Sequence[Abstract]) -> Value:
        array_type = types.array_of(item)
        values = [self.coerce(value, types.item_of(array_type)) for value in items]
        array = self.emit("new_array", [integer(len(values))], array_type)
        for index, value in enumerate(values):
            self.emit("array_set", [array, integer(index), value])
        return array

    def get_field(self, instance: Value, name: str) -> Value:
        member: Member = self.ask("member", instance.type, name)
        holder = self.coerce(instance, member.owner)
        value = self.emit("getfield", [holder], member.target, (member.owner, name))
        if member.promised != member.target:
            value = self.emit("checked_cast", [value], member.promised)
        if (tested := self.narrowings.get((self.identity(instance), name))) is not None:
            self.expected[value] = tested.type
        return value

    # Types.
    def fits(self, type_: Type, target: Type) -> bool:
        """Whether a value of one type is also one of the other, as it stands."""
        if type_ == target or (type_ == NULL and types.is_reference(target)):
            return True
        return types.is_class(type_) and target in self.ask("ancestors", type_)

    def arguments_of(self, type_: Type, generic: str) -> tuple[Type, ...] | None:
        return self.ask("parts", type_)[1] if type_.startswith(generic + "<") else None

    def list_item(self, type_: Type) -> Type | None:
        arguments = self.arguments_of(type_, LIST)
        return arguments[0] if arguments else None

    def join(self, a: Type, b: Type) -> Type | None:
        """The narrowest type that both convert to."""
        if self.fits(b, a):
            return a
        if self.fits(a, b):
            return b
        if a in _NUMBERS and b in _NUMBERS:
            return max(a, b, key=_NUMBERS.index)
        if not (types.is_class(a) and types.is_class(b)):
            return None
        left, right = self.arguments_of(a, TUPLE), self.arguments_of(b, TUPLE)
        if left and right and len(left) == len(right):
            items = list(map(self.join, left, right))
            return None if None in items else self.close(("instance", TUPLE, *items))
        return next((base for base in self.ask("ancestors", a) if self.fits(b, base)), None)

    def common_type(self, values: Sequence[Abstract], start: Type | None = None) -> Type:
        """The type in which the values meet. List displays adapt to the other lists."""
        displays = [value for value in values if self.sites_of(value)]
        for value in values:
            if not self.sites_of(value):
                start = self.widened(start, self.type_of(value))
        if not displays or (start is not None and self.list_item(start)):
            return start or NULL
        item = None
        for value in displays:
            item = self.widened(item, self.list_item(self.type_of(value)) or NULL, in_list=True)
        return self.widened(start, self.close(list_of(item or NULL)))

    def widened(self, old: Type | None, new: Type, in_list: bool = False) -> Type:
        # The items of a list that is still empty have the type of None.
        if old is None or (in_list and old == NULL):
            return new
        joined = old if in_list and new == NULL else self.join(old, new)
        if joined is None:
            raise Refusal(f"{type_text(old)} and {type_text(new)} have no common type")
        return joined

    def type_of(self, value: Abstract) -> Type:
        if value is UNBOUND:
            raise Refusal("this variable has no value here")
        if isinstance(value, Var | Const):
            return value.type
        if isinstance(value, Items) and value.site is None:
            return self.close(("instance", TUPLE, *map(self.type_of, value.items)))
        if isinstance(value, Items):
            item = self.common_type(value.items, self.assumptions.item_types.get(value.site))
            return self.close(list_of(item))
        if isinstance(value, Static) and value.kind == "function":
            return str(self.ask("function_type", value.name))
        if isinstance(value, Static) and value.kind == "other":
            raise Refusal(f"a {value.name} cannot be prebuilt; use an Array or a class")
        raise Refusal(f"{description(value)} is not a value in restricted Python")

    def as_type(self, value: Abstract) -> Type:
        if isinstance(value, TypeValue):
            return value.type
        if isinstance(value, Static) and value.kind in ("class", "other"):
            return self.close(self.ask("pattern_at", value.route), self.bindings)
        raise Refusal(f"expected a class, not {description(value)}")

    # Conversions.
    def value(self, value: Abstract) -> Value:
        """As a machine value of its own type."""
        type_ = self.type_of(value)
        if isinstance(value, Var):
            return value
        result = self.coerce(value, type_)
        if isinstance(value, Items) and value.site is not None:
            self.sites[result] = (value.site,)
            if self.list_item(type_) == NULL:
                self.unknown_lists.append(self.line)
        return result

    def coerce(self, value: Abstract, target: Type) -> Value:
        if isinstance(value, Items):
            return self._build(value, target)
        type_ = self.type_of(value)
        if isinstance(value, Static):
            value = Const(FunctionRef(value.name), type_)
        assert isinstance(value, Var | Const)
        if self.fits(type_, target):
            if isinstance(value, Const):
                _check_constant(value)
            # The original will do, and then the cast may not be needed at all.
            while (source := self.uncast(value)) and self.fits(source.type, target):
                value = source
            return value
        if type_ in _NUMBERS and target in _NUMBERS[_NUMBERS.index(type_) :]:
            step = "bool_to_int" if type_ == BOOL else "int_to_float"
            return self.coerce(self.primitive(step, value), target)
        if value in self.expected and self.fits(self.expected[value], target):
            return self.emit("checked_cast", [value], self.expected[value])
        if isinstance(value, Const) and isinstance(value.value, FunctionRef):
            if function_fits(type_, target, self.fits):
                return Const(value.value, target)
        if value in self.sites and (item := self.list_item(target)):
            self.widen_items(value, item)
        if self.arguments_of(type_, TUPLE) and self.arguments_of(target, TUPLE):
            return self._build(Items(self.unpack(value)), target)
        raise Refusal(f"expected {type_text(target)}, not {type_text(type_)}", *self.origin(value))

    def origin(self, value: Value) -> list[tuple[str, int]]:
        op = self.definitions.get(value)
        if op is None or op.line == self.line:
            return []
        return [(f"the {type_text(value.type)} comes from here", op.line)]

    def unpack(self, value: Abstract) -> tuple[Abstract, ...]:
        if isinstance(value, Items):
            return value.items
        packed = self.value(value)
        items = self.arguments_of(packed.type, TUPLE)
        if items is None:
            raise Refusal(f"expected a tuple, not {description(value)}")
        return tuple(self.get_field(packed, f"item{index}") for index in range(len(items)))

    def sites_of(self, value: Abstract) -> tuple[object, ...]:
        if isinstance(value, Items):
            return (value.site,) if value.site else ()
        return self.sites.get(value, ()) if isinstance(value, Var) else ()

    def widen_items(self, list_: Value, item: Type) -> None:
        """Make the displays that `list_` comes from hold `item` too."""
        current = self.list_item(list_.type) or NULL
        if list_ in self.sites and (wider := self.widened(current, item, True)) != current:
            assumed = self.assumptions.item_types
            updated = {s: self.widened(assumed.get(s), wider, True) for s in self.sites[list_]}
            if not updated.items() <= assumed.items():
                assumed.update(updated)
                raise Restart

    def _build(self, value: Items, target: Type) -> Value:
        arguments = self.arguments_of(target, LIST if value.site else TUPLE)
        if arguments is None or (not value.site and len(arguments) != len(value.items)):
            raise Refusal(f"expected {type_text(target)}, not {type_text(self.type_of(value))}")
        if value.site:
            items = self.new_array(arguments[0], value.items)
            fields = {"items": items, "length": integer(len(value.items))}
        else:
            values = map(self.coerce, value.items, arguments)
            fields = {f"item{index}": item for index, item in enumerate(values)}
        instance = self.emit("new", [], target)
        for name, content in fields.items():
            self.emit("setfield", [instance, content], attr=(target, name))
        return instance

    # Narrowing.
    def uncast(self, value: Value) -> Value | None:
        op = self.definitions.get(value)
        return op.args[0] if op and op.name in ("cast", "checked_cast") else None

    def original(self, value: Value) -> Value:
        while source := self.uncast(value):
            value = source
        return value

    def identity(self, value: Value) -> object:
        """The same for two reads of one variable, or of one chain of fields."""
        value = self.original(value)
        if read := self.producer(value, "getfield"):
            return (self.identity(read.args[0]), read.attr[1])
        return value.value if isinstance(value, Const) else value

    def narrowed(self, value: Abstract) -> Abstract:
        if self.narrowings and isinstance(value, Var | Const):
            narrower = self.narrowings.get(self.original(value))
            if narrower is not None and self.fits(narrower.type, value.type):
                return narrower
        return value

    def narrow(self, value: Value, class_: Type, operation: str) -> None:
        """From here on, `value` is an instance of `class_`."""
        current = self.narrowed(value)
        if isinstance(current, Var | Const) and not self.fits(current.type, class_):
            original = self.original(current)
            cast = self.emit(operation, [original], class_)
            assert isinstance(cast, Var)
            self.narrowings = {**self.narrowings, original: cast, self.identity(original): cast}


def _check_constant(value: Const) -> None:
    if is_known(value):
        if value.type == INT and not WORD_MIN <= value.value <= WORD_MAX:
            raise Refusal(f"the constant {value.value} does not fit a signed 64-bit word")
        if value.type == STR and not value.value.isascii() and max(value.value) > "\uffff":
            raise Refusal("a string may hold no character above U+FFFF; write its surrogates")
