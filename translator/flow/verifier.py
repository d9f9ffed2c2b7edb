"""The invariants of a typed flow graph.

1. Nothing links to the entry block, whose parameters are those of the function's declaration.
2. A variable is defined once, and on every path to each of its uses. The link of an operation
   leaves before that operation's result is defined.
3. A link has one argument for each parameter of its target, and each fits the parameter's type.
4. Each operation is in `OPERATIONS`, with the operands and the result that its kind asks for.
5. Only calls and guards have a link, and every guard has one.
6. A branch tests a bool, a switch tests an int, and a return fits the graph's result.
"""

from collections.abc import Callable, Sequence

from translator.flow import types
from translator.flow.model import Block, Branch, Graph, Link, Op, Return, Switch, Value, Var
from translator.flow.operations import OPERATIONS, Effect
from translator.flow.printer import Printer
from translator.flow.program import Scope
from translator.flow.types import BOOL, INT, NULL, VOID, Type
from translator.restricted import context, hints, host

_ERROR = f"{context.Error.__module__}.{context.Error.__qualname__}"


class VerificationError(AssertionError):
    """A stage of the toolchain has made a broken graph."""


class _Broken(Exception):
    pass


def function_fits(type_: Type, target: Type, fits: Callable[[Type, Type], bool]) -> bool:
    """Whether a function can be called as one of type `target`. Only constants rely on this."""
    if not (types.is_function(type_) and types.is_function(target)):
        return False
    (params, result), (passed, expected) = types.signature_of(type_), types.signature_of(target)
    return len(params) == len(passed) and all(map(fits, passed, params)) and fits(result, expected)


def verify(graph: Graph, scope: Scope) -> None:
    _Verifier(graph, scope).run()


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise _Broken(problem)


class _Verifier:
    def __init__(self, graph: Graph, scope: Scope) -> None:
        self.graph = graph
        self.scope = scope
        self.blocks = list(graph.blocks())
        self.bits: dict[Var, int] = {}
        self.culprit: Op | Block | None = None

    def run(self) -> None:
        try:
            self.check_declaration()
            self.number_variables()
            for block, defined in self.defined_on_entry().items():
                self.check_block(block, defined)
        except (_Broken, KeyError) as error:
            problem = f"{error} is not declared" if isinstance(error, KeyError) else str(error)
            printer, culprit = Printer(self.graph), self.culprit
            place = "its entry"
            if culprit is not None:
                place = (
                    printer.op(culprit) if isinstance(culprit, Op) else printer.exit(culprit.exit)
                )
            raise VerificationError(f"in {self.graph.name}, at `{place}`: {problem}") from None

    def check_declaration(self) -> None:
        if any(self.graph.name in unit.functions for unit in self.scope.units):
            function = self.scope.function(self.graph.name)
            params = tuple(param.type for param in self.graph.entry.params)
            matches = (params, self.graph.result) == (function.params, function.result)
            _require(matches, "the parameters or the result differ from the declaration")

    def number_variables(self) -> None:
        for block in self.blocks:
            definitions: list[tuple[Op | Block, Var]] = [(block, param) for param in block.params]
            definitions += [(op, op.result) for op in block.ops if op.result is not None]
            for self.culprit, variable in definitions:
                _require(variable not in self.bits, "a variable is defined twice")
                self.bits[variable] = 1 << len(self.bits)

    def defined_on_entry(self) -> dict[Block, int]:
        """For each block, the variables that all paths to it define, as a bit set."""
        entering = dict.fromkeys(self.blocks, -1) | {self.graph.entry: 0}
        before = None
        while before != entering:
            before = dict(entering)
            for block in self.blocks:
                defined = entering[block] | sum(self.bits[param] for param in block.params)
                for op in block.ops:
                    if op.link is not None:
                        entering[op.link.target] &= defined
                    if op.result is not None:
                        defined |= self.bits[op.result]
                for link in block.exit_links():
                    entering[link.target] &= defined
        return entering

    def check_block(self, block: Block, defined: int) -> None:
        defined |= sum(self.bits[param] for param in block.params)
        for op in block.ops:
            self.culprit = op
            self.check_defined(op.args, defined)
            self.check_op(op)
            if op.link is not None:
                self.check_link(op.link, defined)
            if op.result is not None:
                defined |= self.bits[op.result]
        self.culprit = block
        operands = block.exit_operands()
        self.check_defined(operands, defined)
        if isinstance(block.exit, Branch | Switch):
            self.check_values(operands, [BOOL if isinstance(block.exit, Branch) else INT])
        elif isinstance(block.exit, Return):
            self.check_values(operands, [] if self.graph.result == VOID else [self.graph.result])
        for link in block.exit_links():
            self.check_link(link, defined)

    def check_defined(self, values: list[Value], defined: int) -> None:
        for value in values:
            if isinstance(value, Var):
                _require(
                    self.bits.get(value, 0) & defined, "a use is not dominated by its definition"
                )

    def check_link(self, link: Link, defined: int) -> None:
        _require(link.target is not self.graph.entry, "a link leads to the entry block")
        self.check_defined(link.args, defined)
        self.check_values(link.args, [param.type for param in link.target.params])

    def fits(self, type_: Type, target: Type) -> bool:
        if type_ == target or (type_ == NULL and types.is_reference(target)):
            return True
        return types.is_class(type_) and self.scope.is_subclass(type_, target)

    def check_values(self, values: Sequence[Value], expected: Sequence[Type]) -> None:
        _require(
            len(values) == len(expected), f"expected {len(expected)} values, not {len(values)}"
        )
        for value, type_ in zip(values, expected, strict=True):
            _require(self.fits(value.type, type_), f"expected {type_}, not {value.type}")

    def check_op(self, op: Op) -> None:
        _require(op.name in OPERATIONS, "there is no such operation")
        operation = OPERATIONS[op.name]
        if operation.effect is not Effect.CALLS:
            _require(
                (op.link is not None) == (op.name == "guard"), "only calls and guards have links"
            )
        params, result = (
            self.signature(op) if operation.params is None else (operation.params, operation.result)
        )
        self.check_values(op.args, params)
        result = operation.result or result
        if op.result is not None and result is not None:
            _require(self.fits(result, op.result.type), f"gives {result}, not {op.result.type}")

    def signature(self, op: Op) -> tuple[Sequence[Type], Type | None]:
        """The types of the operands, and of the result unless the operation chooses it."""
        given = [arg.type for arg in op.args]
        first = given[0] if given else VOID
        made = op.result.type if op.result else VOID
        match op.name:
            case "call":
                function = self.scope.function(op.attr)
                return function.params, function.result
            case "call_method":
                function = self.scope.method(*op.attr)
                return function.params, function.result
            case "call_indirect":
                _require(types.is_function(first), f"cannot call {first}")
                params, result = types.signature_of(first)
                return (first, *params), result
            case "getfield" | "setfield":
                field = self.scope.class_def(op.attr[0]).fields[op.attr[1]]
                return (op.attr[0], field.type)[: 1 if op.name == "getfield" else 2], field.type
            case "array_len" | "array_get" | "array_set" | "array_copy":
                _require(types.is_array(first), f"expected an array, not {first}")
                item = types.item_of(first)
                rest = {
                    "array_get": [INT],
                    "array_set": [INT, item],
                    "array_copy": [INT, first, INT, INT],
                }
                return [first, *rest.get(op.name, [])], item
            case "new_array":
                _require(types.is_array(made), "the result is not an array")
                return [INT], None
            case "new" | "context" | "catch":
                if op.result is not None or op.name == "new":
                    self.scope.class_def(made)
                return [], None
            case "raise":
                return [_ERROR], None
            case "host":
                primitive = host.PRIMITIVES[op.attr]
                widened = {"object": first, types.INT32: INT}
                params = tuple(widened.get(param, param) for param in primitive.params)
                is_generic = primitive.result == "object"
                return params, None if is_generic else widened.get(
                    primitive.result, primitive.result
                )
            case "hint":
                _require(hasattr(hints, op.attr), "there is no such hint")
                return given, None
        assert op.name in ("ref_eq", "isinstance", "cast", "checked_cast"), op.name
        _require(len(given) == (2 if op.name == "ref_eq" else 1), "wrong number of operands")
        _require(all(map(types.is_reference, given)), "expected a reference")
        if op.name == "isinstance":
            self.scope.class_def(op.attr)
        return given, None
