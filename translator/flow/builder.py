"""CPython bytecode -> an untyped flow graph in SSA form.

The operations here are Python's own (`getattr`, `binary`, `call`); the annotator replaces them
with those of `operations.OPERATIONS`. A `for` loop becomes a cursor that `iter_start`, `iter_more`,
`iter_item` and `iter_step` work on. `return` and `raise` are operations, so that they have a line.
What has no translation becomes `unsupported`, which is an error only if it can be reached.
"""

from __future__ import annotations

import heapq
from types import CodeType
from typing import Any

from translator.flow.editing import remove_unused
from translator.flow.instructions import Instruction, decode
from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Op, Value, Var
from translator.flow.simplify import remove_trivial_params
from translator.flow.source import source_notes

UNTYPED = ""
UNBOUND = Const(None, "unbound")  # a local with no value, or a stack slot that nothing reads

# Locals by name, and stack slots by depth.
_State = dict[str | int, Value]
_HANDLED = ".handled"  # the local that holds what a bare `raise` raises

_OPERATORS = "+ & // << @ * % | ** >> - / ^".split()
_COMPARISONS = ("lt", "le", "eq", "ne", "gt", "ge")
_IGNORED = {"NOP", "RESUME", "PRECALL", "COPY_FREE_VARS", "EXTENDED_ARG"}
# Instruction -> the operation, how many values it pops, and whether it pushes one.
_PLAIN = {
    "BINARY_SUBSCR": ("getitem", 2, True),
    "STORE_SUBSCR": ("setitem", 3, False),
    "DELETE_SUBSCR": ("delitem", 2, False),
    "UNARY_NEGATIVE": ("negative", 1, True),
    "UNARY_POSITIVE": ("positive", 1, True),
    "UNARY_INVERT": ("invert", 1, True),
    "UNARY_NOT": ("not", 1, True),
    "ASSUME": ("assume", 1, False),
}
_VARIADIC = {
    "BUILD_TUPLE": "tuple",
    "BUILD_LIST": "list",
    "BUILD_SLICE": "slice",
    "BUILD_STRING": "concat",
}
_REFUSED = {
    "closures and comprehensions": "MAKE_CELL MAKE_FUNCTION LOAD_CLOSURE STORE_DEREF",
    "generators": "RETURN_GENERATOR",
    "dicts": "BUILD_MAP BUILD_CONST_KEY_MAP",
    "sets": "BUILD_SET",
    "`with` statements": "BEFORE_WITH",
    "`*` arguments and targets": "CALL_FUNCTION_EX UNPACK_EX LIST_TO_TUPLE LIST_EXTEND",
    "mutable globals": "STORE_GLOBAL DELETE_GLOBAL",
    "class patterns": "MATCH_CLASS",
    "local classes": "LOAD_BUILD_CLASS",
}
_REFUSALS = {name: what for what, names in _REFUSED.items() for name in names.split()}


def build_graph(code: CodeType) -> Graph:
    graph = _Builder(code).build()
    remove_trivial_params(graph)
    # A local that is dead at a join may hold values of different types there.
    remove_unused(graph, lambda op: False)
    return graph


class _Builder:
    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.notes = source_notes(code.co_filename)
        self.instructions = decode(code, self.notes)
        self.leaders: set[int] = set()
        self.loop_headers: set[int] = set()
        for index, instruction in enumerate(self.instructions):
            if instruction.target is not None:
                self.leaders.add(instruction.target)
                if instruction.target <= index:
                    self.loop_headers.add(instruction.target)
        self.waiting: dict[int, list[tuple[Link, _State]]] = {}
        self.queue: list[int] = []
        self.entered: dict[int, tuple[Block, list[str | int]]] = {}
        self.definitions: dict[Value, tuple[Block, Op]] = {}
        self.block = Block()
        self.locals: _State = {}
        self.stack: list[Value] = []
        self.keywords: tuple[str, ...] = ()
        self.line = code.co_firstlineno

    def build(self) -> Graph:
        code, entry = self.code, self.block
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            entry.params.append(Var(UNTYPED))
            self.locals[name] = entry.params[-1]
        entry.exit = Goto(self.link(0, []))
        while self.queue:
            index = heapq.heappop(self.queue)
            self.enter(index)
            while self.step(self.instructions[index], index + 1):
                index += 1
                if index in self.leaders:
                    self.block.exit = Goto(self.link(index, self.stack))
                    break
        return Graph(code.co_qualname, entry, UNTYPED, code.co_filename)

    def link(self, index: int, stack: list[Value], handles: bool = False) -> Link:
        state = self.locals.copy()
        state.update(enumerate(stack))
        if index in self.entered:
            block, slots = self.entered[index]
            return Link(block, [state.get(slot, UNBOUND) for slot in slots])
        if index not in self.waiting:
            heapq.heappush(self.queue, index)
            block = Block(ops=[Op("catch", [], Var(UNTYPED), line=self.line)] if handles else [])
            self.waiting[index] = [(Link(block, []), state)]
        else:
            self.waiting[index].append((Link(self.waiting[index][0][0].target, []), state))
        return self.waiting[index][-1][0]

    def enter(self, index: int) -> None:
        """Start a block. Only loops jump backwards, so all its other predecessors are known."""
        arrivals = self.waiting.pop(index)
        self.block = block = arrivals[0][0].target
        state = arrivals[0][1].copy()
        varying: dict[str | int, None] = {}
        for _, other in arrivals[1:]:
            varying.update((s, None) for s in state | other if state.get(s) is not other.get(s))
        if index in self.loop_headers:
            later = self.instructions[index:]
            varying.update((store.arg, None) for store in later if store.name == "STORE_FAST")
            varying.update((s, None) for s in state if isinstance(s, str) and s[0] == ".")
        for slot in varying:
            block.params.append(Var(UNTYPED))
            for link, other in arrivals:
                link.args.append(other.get(slot, UNBOUND))
            state[slot] = block.params[-1]
        self.entered[index] = (block, list(varying))
        depth = sum(isinstance(slot, int) for slot in state)
        self.stack = [state.pop(slot) for slot in range(depth)]
        self.stack += [catch.result for catch in block.ops if catch.result]
        self.locals = state

    def emit(self, name: str, args: list[Value], attr: Any = None) -> Var:
        result = Var(UNTYPED)
        op = Op(name, args, result, attr, None, self.line)
        self.block.ops.append(op)
        if name in ("list", "const"):
            self.definitions[result] = (self.block, op)
        return result

    def emit_raising(
        self, instruction: Instruction, name: str, args: list[Value], attr: Any = None
    ) -> Var:
        result = self.emit(name, args, attr)
        if (handler := instruction.handler) is not None:
            kept = self.stack[: handler.depth] + [UNBOUND] * handler.pushes_offset
            self.block.ops[-1].link = self.link(handler.target, kept, handles=True)
        return result

    def pop(self, count: int) -> list[Value]:
        start = len(self.stack) - count
        values = self.stack[start:]
        del self.stack[start:]
        return values

    def step(self, instruction: Instruction, following: int) -> bool:
        """Translate one instruction; False if that ends the block."""
        name, arg, stack = instruction.name, instruction.arg, self.stack
        if name in _IGNORED:
            return True
        self.line = instruction.position[0] or self.line
        if instruction.target is not None:
            self.jump(name, instruction.target, following)
            return False
        if self.move(instruction) or self.compute(instruction):
            return True
        if name == "RETURN_VALUE":
            self.emit("return", [stack.pop()])
        elif name == "RERAISE":
            self.emit_raising(instruction, "raise", [stack[-1]])
        elif name == "RAISE_VARARGS":
            error = stack[-arg] if arg else self.locals.get(_HANDLED, UNBOUND)
            self.emit_raising(instruction, "raise", [error])
        elif name != "UNREACHABLE":
            self.emit("unsupported", [], _REFUSALS.get(name, f"{name} instructions"))
        return False

    def move(self, instruction: Instruction) -> bool:
        """Handle an instruction that only moves values between the stack and the locals."""
        arg, stack = instruction.arg, self.stack
        match instruction.name:
            case "LOAD_FAST":
                stack.append(self.locals.get(arg, UNBOUND))
            case "STORE_FAST":
                annotation = self.notes.annotations.get(instruction.position)
                value = stack.pop()
                self.locals[arg] = (
                    self.emit("declare", [value], annotation) if annotation else value
                )
            case "DELETE_FAST":
                self.locals.pop(arg, None)
            case "POP_TOP":
                stack.pop()
            case "PUSH_NULL":
                stack.append(UNBOUND)
            case "COPY":
                stack.append(stack[-arg])
            case "SWAP":
                stack[-1], stack[-arg] = stack[-arg], stack[-1]
            case "KW_NAMES":
                self.keywords = arg
            case "PUSH_EXC_INFO":
                stack.insert(-1, self.locals.get(_HANDLED, UNBOUND))
                self.locals[_HANDLED] = stack[-1]
            case "POP_EXCEPT":
                self.locals[_HANDLED] = stack.pop()
            case _:
                return False
        return True

    def compute(self, instruction: Instruction) -> bool:
        """Handle an instruction that becomes operations and carries on."""
        name, arg, stack = instruction.name, instruction.arg, self.stack
        match name:
            case "LOAD_CONST" if isinstance(arg, CodeType):
                stack.append(UNBOUND)
            case "LOAD_CONST":
                stack.append(self.emit("const", [], arg))
            case "LOAD_GLOBAL":
                stack += [UNBOUND] * arg[0] + [self.emit("global", [], arg[1])]
            case "LOAD_DEREF":
                stack.append(self.emit("cell", [], arg.name))
            case "LOAD_ATTR" | "LOAD_METHOD":
                value = self.emit_raising(instruction, "getattr", [stack.pop()], arg)
                stack += [UNBOUND, value] if name == "LOAD_METHOD" else [value]
            case "STORE_ATTR":
                self.emit("setattr", self.pop(2), arg)
            case "CALL":
                args = self.pop(arg + 2)[1:]
                stack.append(self.emit_raising(instruction, "call", args, self.keywords))
                self.keywords = ()
            case "BINARY_OP":
                in_place, index = divmod(int(arg), len(_OPERATORS))
                kind = "in_place" if in_place else "binary"
                stack.append(self.emit(kind, self.pop(2), _OPERATORS[index]))
            case "COMPARE_OP":
                stack.append(self.emit("compare", self.pop(2), _COMPARISONS[arg]))
            case "IS_OP" | "CONTAINS_OP":
                test = self.emit("is" if name == "IS_OP" else "in", self.pop(2))
                stack.append(self.emit("not", [test]) if arg else test)
            case "CHECK_EXC_MATCH":
                classes = stack.pop()
                stack.append(self.emit("matches", [stack[-1], classes]))
            case "UNPACK_SEQUENCE":
                packed = stack.pop()
                stack += [self.emit("unpack", [packed], (i, arg)) for i in range(arg)][::-1]
            case "FORMAT_VALUE":
                stack.append(self.emit("format", self.pop(2 if arg & 4 else 1), arg & 3))
            case "GET_ITER":
                stack.append(self.emit("iter", [stack.pop()]))
                self.locals[f".cursor{len(stack)}"] = self.emit("iter_start", [stack[-1]])
            case "IMPORT_NAME":
                level, names = (self.definitions[value][1].attr for value in self.pop(2))
                stack.append(self.emit("import", [], ("." * level + arg, bool(names))))
            case "IMPORT_FROM":
                stack.append(self.emit("getattr", [stack[-1]], arg))
            case "LIST_APPEND" if stack[-2] in self.definitions:
                self.lengthen_display([stack.pop()])
            case "LIST_EXTEND" if (items := self.constant_items(stack[-1])) is not None:
                stack.pop()
                self.lengthen_display([self.emit("const", [], item) for item in items])
            case _ if name in _VARIADIC:
                stack.append(self.emit(_VARIADIC[name], self.pop(arg)))
            case _ if name in _PLAIN:
                operation, count, pushes = _PLAIN[name]
                stack += [self.emit(operation, self.pop(count))] * pushes
            case _:
                return False
        return True

    def constant_items(self, value: Value) -> tuple[Any, ...] | None:
        items = self.definitions[value][1].attr if value in self.definitions else None
        return items if isinstance(items, tuple) else None

    def lengthen_display(self, items: list[Value]) -> None:
        """CPython builds long and constant list displays piecemeal; make them one operation."""
        block, display = self.definitions.pop(self.stack.pop())
        block.ops.remove(display)
        self.stack.append(self.emit("list", display.args + items))

    def jump(self, name: str, target: int, following: int) -> None:
        stack = self.stack
        if name == "JUMP":
            self.block.exit = Goto(self.link(target, stack))
        elif name == "FOR_ITER":
            slot = f".cursor{len(stack)}"
            operands = [stack[-1], self.locals[slot]]
            body = Block()
            more = self.emit("iter_more", operands[:])
            self.block.exit = Branch(more, Link(body, []), self.link(target, stack[:-1]))
            self.block = body
            stack.append(self.emit("iter_item", operands[:]))
            self.locals[slot] = self.emit("iter_step", operands[:])
            body.exit = Goto(self.link(following, stack))
        else:
            value = stack.pop()
            if name.endswith("_NONE"):
                condition = self.emit("is", [value, self.emit("const", [], None)])
            else:
                condition = self.emit("truth", [value])
            taken = self.link(target, [*stack, value] if name.endswith("_OR_POP") else stack)
            skipped = self.link(following, stack)
            if "_FALSE" in name or "_NOT_" in name:
                taken, skipped = skipped, taken
            self.block.exit = Branch(condition, taken, skipped)
