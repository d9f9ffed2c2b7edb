"""One code object in the making: its registers, constants and variables.

A value is known by its source operand. Temporary registers are taken and given back like a stack.
"""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import scopes
from interp.compiler.assembler import assemble
from interp.compiler.flow_graph import NOTHING, Block, FlowGraph, Step
from interp.compiler.machine import InstructionSet
from interp.compiler.options import ALL_FUTURES, Options
from interp.compiler.scopes import CELL, FREE, GLOBAL, IMPLICIT, LOCAL, Scope


class Compilation:
    """What all the units of one source share."""

    def __init__(
        self, instructions: InstructionSet, options: Options, scope_of: dict[ast.AST, Scope]
    ) -> None:
        self.instructions = instructions
        self.options = options
        self.scope_of = scope_of


class Unit:
    def __init__(self, compilation: Compilation, root: Any, name: str, qualname: str) -> None:
        self.compilation = compilation
        self.options = compilation.options
        self.machine = compilation.instructions.machine
        self.instructions = compilation.instructions.by_name
        self.scope = scope = compilation.scope_of[root]
        self.root = root
        self.name = name
        self.qualname = qualname
        # What the next instruction is attributed to.
        self.node = root
        self.graph = FlowGraph()
        self.constants: list[object] = [None]
        self.constant_sources: dict[object, int] = {}
        self.keyword_constants: list[int] = []
        self.receives = False
        self.is_function = scope.kind == scopes.FUNCTION
        # A module's or class's body gets its namespace as its one parameter.
        self.namespace = first = self.machine.FIRST_VARIABLE
        self.parameters = scope.parameters if self.is_function else [".namespace"]
        own = list(self.parameters)
        if self.is_function:
            own += [name for name, home in scope.homes.items() if home == LOCAL]
        own = list(dict.fromkeys(own + scope.cells))
        self.variables = own + scope.frees
        self.registers = {name: first + index for index, name in enumerate(own)}
        self.free_registers = {name: first + i for i, name in enumerate(scope.frees, len(own))}
        self.top = self.first_temporary = self.register_count = first + len(self.variables)
        self.none = self.constant(None)
        for index, name in enumerate(scope.frees):
            self.emit("load_closure", index, self.free_registers[name])
        for name in scope.cells:
            register = self.registers[name]
            self.emit("make_cell", register if name in self.parameters else NOTHING, register)

    def error(self, message: str, node: ast.AST | None = None) -> SyntaxError:
        return self.options.error(message, node or self.node)

    def caution(self, message: str | None, node: ast.AST) -> None:
        if message is not None:
            self.options.warn(SyntaxWarning, self.error(message, node))

    def emit(self, name: str, *operands: Any) -> None:
        self.graph.last.steps.append(Step(self.instructions[name], list(operands), self.node))

    def place(self, block: Block) -> Block:
        return self.graph.place(block)

    def temporary(self) -> int:
        self.top += 1
        if self.top > self.register_count:
            self.register_count = self.top
        return self.top - 1

    def produce(self, name: str, *operands: Any) -> int:
        target = self.temporary()
        self.emit(name, *operands, target)
        return target

    def replace(self, top: int, name: str, *operands: Any) -> int:
        """Give back the temporaries from `top` on, and produce a value in the first."""
        self.top = top
        return self.produce(name, *operands)

    def held(self, source: int) -> int:
        """The value, where no assignment to a variable can change it."""
        return self.produce("move", source) if 0 <= source < self.first_temporary else source

    def constant(self, value: object) -> int:
        key = _identity(value)
        if key not in self.constant_sources:
            self.constant_sources[key] = ~len(self.constants)
            self.constants.append(value)
        return self.constant_sources[key]

    def keyword_names(self, names: list[Any]) -> int:
        if not names:
            return NOTHING
        self.keyword_constants.append(len(self.constants))
        self.constants.append(tuple(names))
        return ~self.keyword_constants[-1]

    def cell_of(self, name: str) -> int:
        """The register of the cell that scopes inside this one know by that name."""
        return self.registers[name] if name in self.scope.cells else self.free_registers[name]

    def load(self, name: str) -> int:
        name = self.scope.mangle(name)
        home = self.scope.homes.get(name, IMPLICIT)
        if home == FREE and not self.is_function:
            return self.produce("load_class_cell", self.namespace, self.free_registers[name], name)
        if home == CELL or home == FREE:
            return self.produce("load_cell", self.cell_of(name), name, int(home == FREE))
        if home == GLOBAL or (home == IMPLICIT and self.is_function):
            return self.produce("find_global", name)
        if not self.is_function:
            return self.produce("find_name", self.namespace, name)
        self.emit("check_bound", self.registers[name], name)
        if self.scope.uses[name] & scopes.ASSIGNED_INLINE:
            return self.held(self.registers[name])
        return self.registers[name]

    def check_assignable(self, name: str | None, node: ast.AST | None = None) -> None:
        if name == "__debug__":
            raise self.error("cannot assign to __debug__", node)

    def store(self, name: str, source: int) -> None:
        self.check_assignable(name)
        name = self.scope.mangle(name)
        home = self.scope.homes.get(name, IMPLICIT)
        if home == CELL or home == FREE:
            self.emit("store_cell", self._own_cell(name, home), source)
        elif home == GLOBAL:
            self.emit("put_global", name, source)
        elif self.is_function:
            self.emit("move", source, self.registers[name])
        else:
            self.emit("store_name", self.namespace, name, source)

    def delete(self, name: str) -> None:
        if name == "__debug__":
            raise self.error("cannot delete __debug__")
        name = self.scope.mangle(name)
        home = self.scope.homes.get(name, IMPLICIT)
        if home == CELL or home == FREE:
            self.produce("load_cell", self._own_cell(name, home), name, int(home == FREE))
            self.emit("store_cell", self._own_cell(name, home), NOTHING)
        elif home == GLOBAL:
            self.emit("delete_global", name)
        elif self.is_function:
            self.emit("check_bound", self.registers[name], name)
            self.emit("move", NOTHING, self.registers[name])
        else:
            self.emit("delete_name", self.namespace, name)

    def _own_cell(self, name: str, home: int) -> int:
        return self.free_registers[name] if home == FREE else self.registers[name]

    def finish(self, first_line: int, doc: str | None, args: ast.arguments | None) -> Any:
        machine, scope = self.machine, self.scope
        bound = (1 << machine.FIRST_VARIABLE + len(self.parameters)) - 1
        self.graph.simplify(bound, self.first_temporary)
        flavor = machine.GENERATOR
        if scope.awaits:
            flavor = machine.ASYNC_GENERATOR if scope.yields else machine.COROUTINE
        kind = machine.GENERATOR_BODY if scope.yields or scope.awaits else machine.FUNCTION_BODY
        return machine.new_code(
            name=self.name,
            qualname=self.qualname,
            doc=doc,
            filename=self.options.filename,
            features=self.options.flags & ALL_FUTURES,
            first_line=first_line,
            kind=kind if self.is_function else machine.CLASS_BODY,
            flavor=flavor,
            positional_only=len(args.posonlyargs) if args else 0,
            positional=len(args.posonlyargs + args.args) if args else 1,
            keyword_only=len(args.kwonlyargs) if args else 0,
            has_rest=bool(args and args.vararg),
            has_options=bool(args and args.kwarg),
            variables=self.variables,
            cells=[self.registers[name] - machine.FIRST_VARIABLE for name in scope.cells],
            free_count=len(scope.frees),
            register_count=self.register_count,
            constants=self.constants,
            keyword_constants=self.keyword_constants,
            receives=self.receives,
            **assemble(self.graph),
        )


def _identity(value: object) -> object:
    """Equal constants may yet differ: 1, 1.0 and True, or 0.0 and -0.0."""
    if type(value) is str:
        return value
    if isinstance(value, (tuple, frozenset)):
        return type(value), *[_identity(item) for item in value]
    return type(value), repr(value) if isinstance(value, (float, complex)) else value
