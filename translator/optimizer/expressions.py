"""Write the stack code of expression trees and conditions.

    array_get(v0, array_len(v1))    =>      load 0; load 1; array_len; array_get

An int that the VM gives as an int32 stays one where an int32 will do, and a reference is cast
only where its type does not fit.
"""

from collections.abc import Callable

from translator.flow.model import Const, Op, Value
from translator.flow.operations import COMPARISONS, OPERATIONS, SHIFTS
from translator.flow.types import (
    BOOL,
    BYTE,
    FLOAT,
    INT,
    INT32,
    STR,
    VOID,
    Type,
    is_class,
    is_function,
)
from translator.optimizer.declarations import Declarations
from translator.optimizer.stack_code import MAX_LITERAL, OBJECT, Instruction, float_bits
from translator.restricted.host import PRIMITIVES

_CONDITIONS = {
    **{f"{kind}_{name}": (kind, name) for kind in (INT, FLOAT) for name in COMPARISONS},
    "uint_lt": ("uint", "lt"),
    "ref_eq": ("ref", "eq"),
    "isinstance": ("instance", "ne"),
}
_OPPOSITES = {"lt": "ge", "le": "gt", "eq": "ne", "ne": "eq", "gt": "le", "ge": "lt"}
_NARROW_ARRAYS = ("[" + BYTE, "[" + INT32)
_NARROW, _WIDEN = ("narrow",), ("widen",)


def _stored_as(array: Type) -> Type:
    return INT32 if array in _NARROW_ARRAYS else array[1:]


class ExpressionWriter:
    def __init__(
        self,
        declarations: Declarations,
        nested: dict[Value, Op],
        slot_of: dict[Value, int],
        load_constant: Callable[[Const], Instruction],
    ) -> None:
        self.code: list[Instruction] = []
        self.release: list[Instruction] = []  # lets go of every object that the locals hold
        self.max_depth = 0
        self._declarations = declarations
        self._nested = nested
        self._slot_of = slot_of
        self._load_constant = load_constant

    def push(self, value: Value, wanted: Type, depth: int) -> None:
        """Push `value` as a `wanted`, above `depth` other values."""
        if depth > self.max_depth:
            self.max_depth = depth
        slot = self._slot_of.get(value)
        if slot is not None:
            found = value.type
            self.code.append(("load", slot, found))
        elif isinstance(value, Const):
            found = self._constant(value, wanted)
        else:
            found = self.operation(self._nested[value], depth)
        if found != wanted:
            self.convert(found, wanted)

    def convert(self, found: Type, wanted: Type) -> None:
        if wanted == INT32:
            if found == INT:
                self.code.append(_NARROW)
        elif found == INT32:
            if wanted == INT:
                self.code.append(_WIDEN)
        elif wanted != OBJECT and not self._declarations.fits(found, wanted):
            # Neither VM needs proof of an interface before a call through it.
            if not (is_class(wanted) and self._declarations.shape(wanted).kind == "interface"):
                self.code.append(("cast", wanted))

    def condition(self, value: Value, expected: bool, depth: int = 0) -> tuple[str, str]:
        """Push operands; give the kind and relation that hold of them if `value` is `expected`."""
        op = self._nested.get(value)
        if op is not None and op.name == "bool_not":
            return self.condition(op.args[0], not expected, depth)
        if op is not None and op.name in _CONDITIONS:
            kind, relation = self._comparison(op, depth)
        else:
            self.push(value, BOOL, depth)
            kind, relation = BOOL, "ne"
        if expected:
            return kind, relation
        if kind == FLOAT and relation not in ("eq", "ne"):
            return kind, "not_" + relation
        return kind, _OPPOSITES[relation]

    def operation(self, op: Op, depth: int) -> Type:
        """Write `op`, and give the type of what it leaves on the stack."""
        name, args, code, push = op.name, op.args, self.code, self.push
        result = VOID if op.result is None else op.result.type
        if name == "call":
            target = op.attr.target
            params = target.params
            if target.dispatch != "static":
                params = (target.holder, *params)
            for index, arg in enumerate(args):
                push(arg, params[index], depth + index)
            if "takes_over" in op.attr.hints:
                code += self.release
            code.append(("call", target))
            return str(target.result)
        if name == "getfield" or name == "setfield":
            field = self._declarations.field(*op.attr)
            push(args[0], field[0], depth)
            if name == "setfield":
                push(args[1], field[2], depth + 1)
            code.append((name, *field))
            return field[2] if name == "getfield" else VOID
        if name == "cast":
            push(args[0], args[0].type if result == VOID else result, depth)
            return args[0].type if result == VOID else result
        if name in _CONDITIONS:
            code.append(("test", *self._comparison(op, depth)))
            return BOOL
        if name == "host":
            primitive = PRIMITIVES[op.attr]
            for index, arg in enumerate(args):
                push(arg, primitive.params[index], depth + index)
            code.append((name, op.attr))
            return primitive.result
        if name.startswith("array_"):
            return self._array_operation(op, depth)
        if name in ("new", "new_array", "checked_cast"):
            if result == VOID:
                return self._discard(args, depth)
            if args:
                push(args[0], INT32 if name == "new_array" else OBJECT, depth)
            code.append((name, result))
            return result
        if name == "bool_to_int":
            push(args[0], BOOL, depth)
            return INT32
        declared = OPERATIONS[name]
        assert declared.params is not None and declared.result is not None, name
        push(args[0], declared.params[0], depth)
        if len(args) > 1:
            push(args[1], INT32 if name in SHIFTS else declared.params[1], depth + 1)
        code.append((name,))
        return declared.result

    def _discard(self, args: list[Value], depth: int) -> Type:
        for arg in args:
            self.push(arg, arg.type, depth)
            self.code.append(("pop", arg.type))
        return VOID

    def _array_operation(self, op: Op, depth: int) -> Type:
        name, args, array = op.name, op.args, op.args[0].type
        self.push(args[0], array, depth)
        if name == "array_len":
            self.code.append((name,))
            return INT32
        self.push(args[1], INT32, depth + 1)
        if name == "array_get":
            self.code.append((name, array))
            return _stored_as(array)
        if name == "array_set":
            self.code.append(("array_slot", array))
            self.push(args[2], _stored_as(array), depth + 2)
            self.code.append((name, array))
        else:
            for index, wanted in enumerate((OBJECT, INT32, INT32), 2):
                self.push(args[index], wanted, depth + index)
            self.code.append((name,))
        return VOID

    def _comparison(self, op: Op, depth: int) -> tuple[str, str]:
        kind, relation = _CONDITIONS[op.name]
        args = op.args
        wanted = INT if kind == "uint" else kind
        if kind == "instance":
            self.push(args[0], OBJECT, depth)
            self.code.append(("isinstance", op.attr))
            return kind, relation
        if kind == "ref":
            wanted = OBJECT
            for one, other in (args, args[::-1]):
                if isinstance(one, Const) and one.value is None:
                    self.push(other, OBJECT, depth)
                    return "null", relation
                if isinstance(one, Const) and is_function(other.type):
                    wanted = other.type
        elif kind == INT and self._is_narrow(args[0]) and self._is_narrow(args[1]):
            kind = wanted = INT32
        self.push(args[0], wanted, depth)
        self.push(args[1], wanted, depth + 1)
        return kind, relation

    def _is_narrow(self, value: Value) -> bool:
        if isinstance(value, Const):
            return bool(-(1 << 31) <= value.value < 1 << 31)
        op = self._nested.get(value)
        if op is None:
            return False
        if op.name == "host":
            return PRIMITIVES[op.attr].result == INT32
        if op.name == "array_get":
            return op.args[0].type in _NARROW_ARRAYS
        return op.name in ("array_len", "bool_to_int")

    def _constant(self, constant: Const, wanted: Type) -> Type:
        value, type_ = constant.value, constant.type
        if value is None:
            self.code.append(("null",))
            return wanted
        if type_ == BOOL or (wanted == INT32 and self._is_narrow(constant)):
            self.code.append((INT32, int(value)))
            return wanted
        if type_ == INT:
            self.code.append((INT, int(value)))
        elif type_ == FLOAT:
            self.code.append((FLOAT, float_bits(value)))
        elif type_ == STR and len(value) <= MAX_LITERAL:
            self.code.append((STR, value))
        else:
            if is_function(type_) and is_function(wanted):
                constant, type_ = Const(value, wanted), wanted
            self.code.append(self._load_constant(constant))
        return type_
