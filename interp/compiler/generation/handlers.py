"""`try` and `with`. The code that leaves a region is repeated on each way out of it."""

from __future__ import annotations

from collections.abc import Callable

from interp.compiler import nodes as ast
from interp.compiler.flow_graph import NOTHING, Block
from interp.compiler.generation.statements import StatementGenerator


class HandlerGenerator(StatementGenerator):
    def _guard(
        self, leave: Callable[[], None] | None, body: Callable[[], None]
    ) -> tuple[Block, int]:
        """Generate a region. Gives the block for its handler and the exception's register."""
        handler = Block(), self.temporary()
        self.enter(leave, handler)
        body()
        self.exit()
        return handler

    def _handle(self, handler: tuple[Block, int], body: Callable[[Block], None]) -> None:
        """Generate a handler that runs with its exception as the current one. The body jumps to
        the block that it is given to go on after it; otherwise the exception is raised again."""
        end = Block()
        self.emit("jump", end)
        self.place(handler[0])
        previous, handled = self.produce("enter_handler", handler[1]), Block()

        def restore() -> None:
            self.emit("leave_handler", previous)

        def decide() -> None:
            body(handled)
            self.emit("reraise", handler[1])

        failed, error = self._guard(restore, decide)
        self.place(failed)
        restore()
        self.emit("reraise", error)
        self.place(handled)
        restore()
        self.place(end)

    def Try(self, node: ast.Try | ast.TryStar) -> None:
        if not node.finalbody:
            return self._try_except(node)

        def clean_up() -> None:
            self.run(node.finalbody)

        handler = self._guard(clean_up, lambda: self._try_except(node))
        clean_up()
        self._handle(handler, lambda _: clean_up())

    def _try_except(self, node: ast.Try | ast.TryStar) -> None:
        if not node.handlers:
            return self.run(node.body)
        handler = self._guard(None, lambda: self.run(node.body))
        self.run(node.orelse)
        clauses = self._star_clauses if type(node) is ast.TryStar else self._clauses
        self._handle(handler, lambda handled: clauses(node.handlers, handler[1], handled))

    def _clauses(self, clauses: list[ast.ExceptHandler], exception: int, handled: Block) -> None:
        top = self.top
        for clause in clauses:
            self.node, self.top, following = clause, top, Block()
            if clause.type is not None:
                matches = self.produce("match_exception", exception, self.value(clause.type))
                self.emit("jump_if", 0, matches, following)
            elif clause is not clauses[-1]:
                raise self.error("default 'except:' must be last")
            self.emit("reraise", self._clause(clause, exception, handled, False))
            self.place(following)

    def _star_clauses(self, clauses: list[ast.ExceptHandler], whole: int, handled: Block) -> None:
        raised, rest = self.produce("build_list", []), self.produce("move", whole)
        caught = self.temporary()
        for clause in clauses:
            self.node, self.top, following = clause, caught + 1, Block()
            self.emit("match_group", rest, self.optional(clause.type, self.none), [rest, caught])
            self.emit("jump_if_none", 1, caught, following)
            self.emit("list_append", raised, self._clause(clause, caught, following, True))
            self.place(following)
        self.emit("list_append", raised, rest)
        left = self.produce("combine_raised", whole, raised)
        self.emit("jump_if_none", 1, left, handled)
        self.emit("reraise", left)

    def _clause(self, clause: ast.ExceptHandler, exception: int, done: Block, is_star: bool) -> int:
        """The body jumps to `done`. What follows is reached if it raises, and gets the register."""

        def unbind() -> None:
            if clause.name is not None:
                self.store(clause.name, self.none)
                self.delete(clause.name)

        def refuse() -> None:
            raise self.error("'break', 'continue' and 'return' cannot appear in an except* block")

        if clause.name is not None:
            self.store(clause.name, exception)
        failed, error = self._guard(refuse if is_star else unbind, lambda: self.run(clause.body))
        unbind()
        self.emit("jump", done)
        self.place(failed)
        unbind()
        return error

    def With(self, node: ast.With | ast.AsyncWith, index: int = 0) -> None:
        if index == len(node.items):
            return self.run(node.body)
        item, is_async = node.items[index], type(node) is ast.AsyncWith
        if is_async:
            self.require_async("'async with' outside async function")
        manager, prefix = self.value(item.context_expr), "__a" if is_async else "__"
        enter = self.produce("find_context_method", manager, prefix + "enter__")
        exit_ = self.produce("find_context_method", manager, prefix + "exit__")

        def call(origin: int, instruction: str, *operands: object) -> int:
            outer, self.node = self.node, node
            result = self.produce(instruction, *operands)
            result = self.wait_for(result, result, origin) if is_async else result
            self.node = outer
            return result

        def leave() -> None:
            call(self.machine.EXITING, "call", exit_, NOTHING, [self.none] * 3)

        def body() -> None:
            if item.optional_vars is not None:
                self.assign(item.optional_vars, entered)
            self.With(node, index + 1)

        def ask(handled: Block) -> None:
            suppresses = call(self.machine.EXITING, "exit_context", exit_, handler[1])
            self.emit("jump_if", 1, suppresses, handled)

        entered = call(self.machine.ENTERING, "call", enter, NOTHING, [])
        handler = self._guard(leave, body)
        leave()
        self._handle(handler, ask)

    TryStar, AsyncWith = Try, With
