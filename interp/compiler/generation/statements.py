"""Simple statements, `if` and loops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.compiler import cautions, scopes
from interp.compiler import nodes as ast
from interp.compiler.flow_graph import NOTHING, Block
from interp.compiler.future import LATE_FUTURE
from interp.compiler.generation.calls import CallGenerator
from interp.compiler.generation.unit import Compilation
from interp.compiler.options import ANNOTATIONS
from interp.compiler.unparsing import unparse

_MOST_REGIONS = 20


class Region:
    """A part of a statement that `break`, `continue` or `return` may leave."""

    def __init__(self, handler: tuple[Block, int] | None, leave: Callable[[], None] | None) -> None:
        # The handler around the region, and what generates the code that leaves it.
        self.handler = handler
        self.leave = leave
        # For a loop, where `continue` and `break` go.
        self.labels: tuple[Block, Block] | None = None


class StatementGenerator(CallGenerator):
    def __init__(self, compilation: Compilation, root: Any, name: str, qualname: str) -> None:
        super().__init__(compilation, root, name, qualname)
        self.regions: list[Region] = []

    def run(self, body: list[ast.stmt]) -> None:
        outer, top = self.node, self.top
        for statement in body:
            self.node = statement
            self.methods[type(statement)](self, statement)
            self.top = top
        self.node = outer

    def enter(
        self, leave: Callable[[], None] | None, handler: tuple[Block, int] | None = None
    ) -> Region:
        if len(self.regions) >= _MOST_REGIONS:
            raise self.error("too many statically nested blocks")
        self.regions.append(Region(self.graph.handler, leave))
        self.graph.protect(handler or self.graph.handler)
        return self.regions[-1]

    def exit(self) -> None:
        self.graph.protect(self.regions.pop().handler)

    def _escape(self, depth: int, instruction: str, operand: object) -> None:
        """Leave all but that many regions, and then jump or return."""
        regions, handler = self.regions, self.graph.handler
        self.regions = list(regions)
        while len(self.regions) > depth:
            leave = self.regions[-1].leave
            self.exit()
            if leave is not None:
                leave()
        self.emit(instruction, operand)
        self.regions = regions
        self.graph.protect(handler)

    def Return(self, node: ast.Return) -> None:
        if not self.is_function:
            raise self.error("'return' outside function")
        if node.value is not None and self.scope.awaits and self.scope.yields:
            raise self.error("'return' with value in async generator")
        source = self.optional(node.value, self.none)
        self._escape(0, "return", self.held(source) if self.regions else source)

    def Break(self, node: ast.Break | ast.Continue) -> None:
        is_break = type(node) is ast.Break
        for depth in range(len(self.regions), 0, -1):
            if labels := self.regions[depth - 1].labels:
                return self._escape(depth, "jump", labels[is_break])
        self._escape(0, "return", self.none)
        raise self.error("'break' outside loop" if is_break else "'continue' not properly in loop")

    def Pass(self, node: ast.stmt) -> None:
        pass

    def Expr(self, node: ast.Expr) -> None:
        source = self.value(node.value)
        if type(self.root) is ast.Interactive:
            self.emit("display_value", source)

    def Assign(self, node: ast.Assign) -> None:
        source = self.value(node.value)
        if len(node.targets) > 1:
            source = self.held(source)
        for target in node.targets:
            self.assign(target, source)

    def Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.assign(target, NOTHING)

    def AugAssign(self, node: ast.AugAssign) -> None:
        self.node = target = node.target
        place: tuple[object, ...]
        if isinstance(target, ast.Name):
            old = self.load(target.id)
        elif isinstance(target, ast.Attribute):
            place = self.value(target.value), self.scope.mangle(target.attr)
            self.point_at_name(target)
            old = self.produce("get_attribute", *place)
        elif isinstance(target, ast.Subscript):
            place = self.value(target.value), self.value(target.slice)
            old = self.produce("get_item", *place)
        else:
            raise SystemError("invalid node type for augmented assignment")
        position, self.node = self.node, node
        new = self.produce("inplace", self.binary_operator(node.op), old, self.value(node.value))
        self.node = position
        if isinstance(target, ast.Name):
            self.store(target.id, new)
        else:
            self.emit("set_item" if type(target) is ast.Subscript else "set_attribute", new, *place)

    def annotation(self, node: ast.expr) -> int:
        if self.options.flags & ANNOTATIONS:
            return self.constant(unparse(node))
        if isinstance(node, ast.Starred):
            return self.unpack(self.value(node.value), 1, -1, "annotation")[0]
        return self.value(node)

    def AnnAssign(self, node: ast.AnnAssign) -> None:
        target = node.target
        if node.value is not None:
            self.assign(target, self.value(node.value))
        self.check_assignable(getattr(target, "id", None) or getattr(target, "attr", None))
        if node.value is None and not isinstance(target, ast.Name):
            self.values(ast.children(target))
        if self.is_function:
            return
        annotation = self.annotation(node.annotation)
        if node.simple and isinstance(target, ast.Name):
            key = self.constant(self.scope.mangle(target.id))
            table = self.produce("find_name", self.namespace, "__annotations__")
            self.emit("set_item", annotation, table, key)

    def Raise(self, node: ast.Raise) -> None:
        if node.exc is None:
            self.emit("reraise", NOTHING)
        else:
            self.emit("raise", self.value(node.exc), self.optional(node.cause, NOTHING))

    def Assert(self, node: ast.Assert) -> None:
        self.caution(cautions.in_assertion(node), node)
        if self.options.optimize > 0:
            return
        end, error = Block(), self.constant(AssertionError)
        self.branch(node.test, True, end)
        if node.msg is not None:
            error = self.produce("call", error, NOTHING, [self.value(node.msg)])
        self.emit("raise", error, NOTHING)
        self.place(end)

    def _import(self, name: str, members: tuple[str, ...] | None, level: int) -> int:
        namespace = self.none if self.is_function else self.namespace
        name = self.scope.mangle(name)
        return self.produce("call_import", name, namespace, self.constant(members), level)

    def Import(self, node: ast.Import) -> None:
        for alias in node.names:
            module = self._import(alias.name, None, 0)
            package, *path = alias.name.split(".")
            for part in path if alias.asname else ():
                self.emit("import_from", module, part, module)
            self.store(alias.asname or package, module)

    def ImportFrom(self, node: ast.ImportFrom) -> None:
        if node.module == "__future__" and node not in self.options.futures:
            raise self.error(LATE_FUTURE)
        members = tuple([alias.name for alias in node.names])
        module = self._import(node.module or "", members, node.level or 0)
        for alias in node.names:
            if alias.name == "*" and self.scope.kind == scopes.MODULE:
                self.emit("import_all", self.namespace, module)
            else:
                member = self.produce("import_from", module, self.scope.mangle(alias.name))
                self.store(alias.asname or alias.name, member)

    def If(self, node: ast.If) -> None:
        other, end = Block(), Block()
        self.branch(node.test, False, other)
        self.run(node.body)
        if node.orelse:
            self.emit("jump", end)
        self.place(other)
        self.run(node.orelse)
        self.place(end)

    def While(self, node: ast.While) -> None:
        again, done = self.place(Block()), Block()
        self.emit("poll")
        self.branch(node.test, False, done)
        self._loop(node, again, done)

    def For(self, node: ast.For | ast.AsyncFor) -> None:
        is_async = type(node) is ast.AsyncFor
        if is_async:
            self.require_async("'async for' outside async function")
        iterator = self.iterator(node.iter, is_async)
        again, done = self.place(Block()), Block()
        self.emit("poll")
        self.assign(node.target, self.start_turn(iterator, is_async, done))
        self.top = iterator + 1
        self._loop(node, again, done)

    def _loop(self, node: ast.While | ast.For | ast.AsyncFor, again: Block, done: Block) -> None:
        end = Block()
        self.enter(None).labels = again, end
        self.run(node.body)
        self.exit()
        self.emit("jump", again)
        self.place(done)
        self.run(node.orelse)
        self.place(end)

    Continue, AsyncFor = Break, For
    Global = Nonlocal = Pass
