"""Expressions and the targets of assignments.

A method that is named after a class of nodes generates them. For an expression it gives the source
of the value, and keeps at most one more temporary, which is then that source.
"""

from __future__ import annotations

from typing import Any

from interp.compiler import cautions, scopes
from interp.compiler import nodes as ast
from interp.compiler.flow_graph import NOTHING, Block
from interp.compiler.folding import constant_set, constant_values
from interp.compiler.generation.unit import Unit
from interp.compiler.options import TOP_LEVEL_AWAIT
from interp.compiler.spelling import SYMBOLS

_MOST_BEFORE_STAR = 255


class ExpressionGenerator(Unit):
    methods: dict[type, Any]

    def value(self, node: Any) -> int:
        outer, self.node = self.node, node
        source: int = self.methods[type(node)](self, node)
        self.node = outer
        return source

    def values(self, nodes: list[Any]) -> list[int]:
        return [self.value(node) for node in nodes]

    def optional(self, node: ast.expr | None, default: int) -> int:
        return default if node is None else self.value(node)

    def value_at(self, top: int, node: ast.expr) -> int:
        """Compute a value in that temporary, and give back all above it."""
        self.top = top
        source = self.value(node)
        return source if source == top else self.replace(top, "move", source)

    def branch(self, node: Any, wanted: bool, label: Block) -> None:
        """Jump if the truth of the node is as wanted."""
        kind, top = type(node), self.top
        if kind is ast.UnaryOp and type(node.op) is ast.Not:
            self.branch(node.operand, not wanted, label)
        elif kind is ast.BoolOp:
            decisive, end = type(node.op) is ast.Or, Block()
            for part in node.values[:-1]:
                self.branch(part, decisive, label if decisive == wanted else end)
            self.branch(node.values[-1], wanted, label)
            self.place(end)
        elif kind is ast.IfExp:
            other, end = Block(), Block()
            self.branch(node.test, False, other)
            self.branch(node.body, wanted, label)
            self.emit("jump", end)
            self.place(other)
            self.branch(node.orelse, wanted, label)
            self.place(end)
        elif kind is ast.Compare:
            outer, self.node, end = self.node, node, Block()
            self.emit("jump_if", int(wanted), self._chain(node, end if wanted else label), label)
            self.place(end)
            self.node = outer
        elif kind is not ast.Constant:
            self.emit("jump_if", int(wanted), self.value(node), label)
        elif bool(node.value) == wanted:
            self.emit("jump", label)
        self.top = top

    def Constant(self, node: ast.Constant) -> int:
        return self.constant(node.value)

    def Name(self, node: ast.Name) -> int:
        return self.load(node.id)

    def NamedExpr(self, node: ast.NamedExpr) -> int:
        source = self.held(self.value(node.value))
        self.assign(node.target, source)
        return source

    def Starred(self, node: ast.Starred) -> int:
        raise self.error("can't use starred expression here")

    def binary_operator(self, op: ast.operator) -> int:
        return self.machine.binary_symbols.index(SYMBOLS[type(op)])

    def BinOp(self, node: ast.BinOp) -> int:
        op = self.binary_operator(node.op)
        return self.replace(self.top, "binary", op, self.value(node.left), self.value(node.right))

    def UnaryOp(self, node: ast.UnaryOp) -> int:
        if type(node.op) is ast.Not:
            return self.replace(self.top, "not", self.value(node.operand))
        op = self.machine.unary_symbols.index("unary " + SYMBOLS[type(node.op)])
        return self.replace(self.top, "unary", op, self.value(node.operand))

    def BoolOp(self, node: ast.BoolOp) -> int:
        result, end = self.top, Block()
        self._short_circuit(node, result, end, end)
        self.place(end)
        return result

    def _short_circuit(
        self, node: ast.BoolOp, result: int, if_false: Block, if_true: Block
    ) -> None:
        """A nested operand that has decided is not tested again."""
        is_or = type(node.op) is ast.Or
        for part in node.values:
            is_last, following = part is node.values[-1], Block()
            if not isinstance(part, ast.BoolOp):
                self.value_at(result, part)
            elif is_last:
                self._short_circuit(part, result, if_false, if_true)
            elif is_or:
                self._short_circuit(part, result, following, if_true)
            else:
                self._short_circuit(part, result, if_false, following)
            if not is_last:
                self.emit("jump_if", int(is_or), result, if_true if is_or else if_false)
                self.place(following)

    def IfExp(self, node: ast.IfExp) -> int:
        result, other, end = self.top, Block(), Block()
        self.branch(node.test, False, other)
        self.value_at(result, node.body)
        self.emit("jump", end)
        self.place(other)
        self.value_at(result, node.orelse)
        self.place(end)
        return result

    def Compare(self, node: ast.Compare) -> int:
        end = Block()
        result = self._chain(node, end)
        self.place(end)
        return result

    def _chain(self, node: ast.Compare, if_false: Block) -> int:
        """The last comparison's result. An earlier one that fails is left there, and jumps."""
        self.caution(cautions.in_comparison(node), node)
        result = self.temporary()
        left = self.value(node.left)
        for index, operand in enumerate(node.comparators):
            if index > 0:
                self.emit("jump_if", 0, result, if_false)
            right = self.value(operand)
            self.compare(SYMBOLS[type(node.ops[index])], left, right, result)
            left = right
        self.top = result + 1
        return result

    def compare(self, symbol: str, left: int, right: int, result: int) -> None:
        if symbol in self.machine.comparison_symbols:
            self.emit("compare", self.machine.comparison_symbols.index(symbol), left, right, result)
        else:
            name = "is" if symbol.startswith("is") else "contains"
            self.emit(name, int("not" in symbol), left, right, result)

    def point_at_name(self, node: ast.Attribute) -> None:
        """In a chain over several lines, an error belongs to the line of the attribute."""
        if self.node.lineno != node.end_lineno:
            self.node = ast.place(ast.Pass(), self.node, self.node)
            self.node.lineno = node.end_lineno
            self.node.col_offset = max((node.end_col_offset or 0) - len(node.attr), 0)

    def Attribute(self, node: ast.Attribute) -> int:
        top, owner = self.top, self.value(node.value)
        self.point_at_name(node)
        return self.replace(top, "get_attribute", owner, self.scope.mangle(node.attr))

    def Subscript(self, node: ast.Subscript) -> int:
        self.caution(cautions.in_subscript(node), node)
        return self.replace(self.top, "get_item", self.value(node.value), self.value(node.slice))

    def Slice(self, node: ast.Slice) -> int:
        top, parts = self.top, (node.lower, node.upper, node.step)
        return self.replace(top, "build_slice", *[self.optional(part, self.none) for part in parts])

    def JoinedStr(self, node: ast.JoinedStr) -> int:
        if len(node.values) == 1:
            return self.value(node.values[0])
        # A tree that a program has built may hold anything.
        for part in node.values:
            is_text = isinstance(part, ast.Constant) and isinstance(part.value, str)
            if not is_text and not isinstance(part, (ast.FormattedValue, ast.JoinedStr)):
                raise TypeError("JoinedStr can only hold strings and formatted values")
        return self.replace(self.top, "build_string", self.values(node.values))

    def FormattedValue(self, node: ast.FormattedValue) -> int:
        top, machine = self.top, self.machine
        ways = {
            -1: machine.AS_IT_IS,
            115: machine.AS_STR,
            114: machine.AS_REPR,
            97: machine.AS_ASCII,
        }
        if node.conversion not in ways:
            raise SystemError(f"Unrecognized conversion character {node.conversion}")
        value, spec = self.value(node.value), self.optional(node.format_spec, self.constant(""))
        return self.replace(top, "format_value", value, spec, ways[node.conversion])

    def _collect(self, items: list[Any], build: str, add: str, extend: str) -> int:
        count = 0
        while count < len(items) and type(items[count]) is not ast.Starred:
            count += 1
        result = self.replace(self.top, build, self.values(items[:count]))
        for item in items[count:]:
            is_starred = type(item) is ast.Starred
            self.emit(
                extend if is_starred else add,
                result,
                self.value(item.value if is_starred else item),
            )
            self.top = result + 1
        return result

    def List(self, node: ast.List) -> int:
        return self._collect(node.elts, "build_list", "list_append", "list_extend")

    def Tuple(self, node: ast.Tuple) -> int:
        return self.tuple_of(node.elts)

    def tuple_of(self, items: list[Any]) -> int:
        top = self.top
        if not has_star(items):
            return self.replace(top, "build_tuple", self.values(items))
        listed = self._collect(items, "build_list", "list_append", "list_extend")
        return self.replace(top, "list_to_tuple", listed)

    def Set(self, node: ast.Set) -> int:
        values = constant_values(node.elts)
        if values is None or len(values) <= 2:
            return self._collect(node.elts, "build_set", "set_add", "set_update")
        # As CPython does, which decides the order of the set.
        result = self.produce("build_set", [])
        self.emit("set_update", result, self.constant(constant_set(values)))
        return result

    def Dict(self, node: ast.Dict) -> int:
        return self.mapping(node.keys, node.values, "dict_update")

    def mapping(self, keys: list[Any], values: list[Any], merge: str, *subject: int) -> int:
        """A key of None is `**`, and that value is given to the instruction `merge`."""
        result, index = self.top, 0
        while True:
            top, pairs, start = self.top, [], index
            while index < len(keys) and keys[index] is not None:
                pairs += [self.value(keys[index]), self.value(values[index])]
                index += 1
            if start == 0 or pairs:
                part = self.replace(top, "build_dict", pairs)
                if start > 0:
                    self.emit(merge, *subject, result, part)
            self.top = result + 1
            if index == len(keys):
                return result
            self.emit(merge, *subject, result, self.value(values[index]))
            index += 1

    def Yield(self, node: ast.Yield) -> int:
        if not self.is_function:
            raise self.error("'yield' outside function")
        return self.yield_value(self.top, self.optional(node.value, self.none))

    def yield_value(self, top: int, source: int) -> int:
        self.emit("yield", self.produce("wrap_yielded", source) if self.scope.awaits else source)
        self.receives = True
        return self.replace(top, "move", self.machine.RESULT_REGISTER)

    def YieldFrom(self, node: ast.YieldFrom) -> int:
        if not self.is_function:
            raise self.error("'yield' outside function")
        if type(self.root) is ast.AsyncFunctionDef:
            raise self.error("'yield from' inside async function")
        return self.delegate(self.replace(self.top, "get_delegate", self.value(node.value)))

    def delegate(self, iterator: int) -> int:
        """The loop of `yield from`. The result replaces the iterator, the topmost temporary."""
        sent, end = self.produce("move", self.none), Block()
        again = self.place(Block())
        self.emit("send", iterator, sent, sent, end)
        self.emit("yield", sent)
        self.graph.delegations.append((self.place(Block()), iterator, end))
        self.emit("move", self.machine.RESULT_REGISTER, sent)
        self.emit("jump", again)
        self.place(end)
        self.receives = True
        return self.replace(iterator, "delegated_result")

    def require_async(self, problem: str) -> None:
        if self.options.flags & TOP_LEVEL_AWAIT and self.scope.kind == scopes.MODULE:
            self.scope.awaits = True
        elif type(self.root) is not ast.AsyncFunctionDef and not self.scope.comprehension:
            raise self.error(problem)

    def Await(self, node: ast.Await) -> int:
        self.require_async(f"'await' outside {'async ' * self.is_function}function")
        return self.wait_for(self.top, self.value(node.value), self.machine.EXPRESSION)

    def wait_for(self, top: int, source: int, origin: int) -> int:
        return self.delegate(self.replace(top, "get_awaitable", source, origin))

    def assign(self, target: Any, source: int) -> None:
        """A source of `NOTHING` deletes."""
        outer, self.node, top, kind = self.node, target, self.top, type(target)
        if kind is ast.Name:
            if source == NOTHING:
                self.delete(target.id)
            else:
                self.store(target.id, source)
        elif kind is ast.Attribute:
            owner = self.value(target.value)
            self.point_at_name(target)
            if source != NOTHING:
                self.check_assignable(target.attr)
            self.emit("set_attribute", source, owner, self.scope.mangle(target.attr))
        elif kind is ast.Subscript:
            place = self.value(target.value), self.value(target.slice)
            if source == NOTHING:
                self.emit("delete_item", *place)
            else:
                self.emit("set_item", source, *place)
        elif kind is ast.Starred:
            raise self.error("starred assignment target must be in a list or tuple")
        elif source == NOTHING:
            for item in target.elts:
                self.assign(item, NOTHING)
        else:
            stars = [n for n, item in enumerate(target.elts) if type(item) is ast.Starred]
            if len(stars) > 1:
                raise self.error("multiple starred expressions in assignment")
            parts = self.unpack(source, len(target.elts), stars[0] if stars else -1, "assignment")
            for item, part in zip(target.elts, parts, strict=True):
                self.assign(item.value if type(item) is ast.Starred else item, part)
        self.node, self.top = outer, top

    def unpack(self, source: int, count: int, star: int, subject: str) -> list[int]:
        parts = [self.temporary() for _ in range(count)]
        if star < 0:
            self.emit("unpack", source, count, parts)
        elif star <= _MOST_BEFORE_STAR:
            self.emit("unpack_star", source, star, count - star - 1, parts)
        else:
            raise self.error(f"too many expressions in star-unpacking {subject}")
        return parts

    def start_turn(self, iterator: int, is_async: bool, done: Block) -> int:
        """The next item of a loop."""
        if not is_async:
            item = self.temporary()
            self.emit("next_item", iterator, item, done)
            return item
        outer, failed, body, error = self.graph.handler, Block(), Block(), self.temporary()
        self.graph.protect((failed, error))
        item = self.delegate(self.produce("next_awaitable", iterator))
        self.graph.protect(outer)
        self.emit("jump", body)
        self.place(failed)
        self.emit("end_async_for", error)
        self.emit("jump", done)
        self.place(body)
        return item

    def iterator(self, iterable: ast.expr, is_async: bool) -> int:
        name = "get_async_iterator" if is_async else "get_iterator"
        return self.replace(self.top, name, self.value(iterable))


def has_star(items: list[Any]) -> bool:
    return ast.Starred in [type(item) for item in items]
