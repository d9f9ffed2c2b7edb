"""Operators, by precedence climbing, and the lists that expressions form."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import spelling
from interp.compiler.options import FLUFL
from interp.compiler.parsing.cursor import Cursor
from interp.compiler.parsing.targets import describe, make_target
from interp.compiler.spelling import AND, BIT_OR, COMPARISON, FACTOR, LOAD, NOT, OR, STORE
from interp.compiler.tokenizer import Token

_LEVELS = {
    **{symbol: level for symbol, (_, level) in spelling.BINARY.items()},
    **dict.fromkeys([*spelling.COMPARISONS, "not", "<>"], COMPARISON),
    "and": AND,
    "or": OR,
}
# These start an expression and cannot continue one.
_OPERANDS = frozenset("NAME NUMBER STRING { ~ ... lambda not await None True False".split())
STARTS = _OPERANDS | {"(", "[", "-", "+", "*"}
_SOFT_KEYWORDS = ("_", "case", "match")


class OperationParser(Cursor):
    is_explaining = False

    def primary(self) -> Any:
        raise NotImplementedError

    def lambda_(self) -> Any:
        raise NotImplementedError

    def expressions(self) -> Any:
        """One expression, or a tuple with no brackets. Items may be starred."""
        return self.tuple_of(self.star_expression)

    def tuple_of(self, item: Callable[[], Any]) -> Any:
        start = self.token
        first = item()
        if self.kind != ",":
            return first
        return self.finish(ast.Tuple(self.rest_of_list(first, item), LOAD), start)

    def rest_of_list(self, first: ast.expr, item: Callable[[], Any]) -> list[ast.expr]:
        items = [first]
        while self.accept(",") and self.kind in STARTS:
            items.append(item())
        return items

    def starred(self, operand: Callable[[], Any]) -> Any:
        start = self.advance()
        return self.finish(ast.Starred(operand(), LOAD), start)

    def bitwise_or(self) -> Any:
        return self.operation(BIT_OR)

    def star_expression(self) -> Any:
        return self.starred(self.bitwise_or) if self.kind == "*" else self.expression()

    def star_named_expression(self) -> Any:
        return self.starred(self.bitwise_or) if self.kind == "*" else self.named_expression()

    def yield_or_expressions(self) -> Any:
        if self.kind != "yield":
            return self.expressions()
        start = self.advance()
        if self.accept("from"):
            return self.finish(ast.YieldFrom(self.expression()), start)
        return self.finish(ast.Yield(self.expressions() if self.kind in STARTS else None), start)

    def target(self, node: ast.expr, context: ast.expr_context = STORE) -> ast.expr:
        if invalid := make_target(node, context):
            verb = "assign to" if context is STORE else "delete"
            raise self.error(f"cannot {verb} {describe(invalid)}", invalid)
        return node

    def star_target(self) -> Any:
        return self.starred(self.bitwise_or) if self.kind == "*" else self.bitwise_or()

    def loop_target(self) -> ast.expr:
        """What lies between `for` and `in`."""
        target = self.target(self.tuple_of(self.star_target))
        self.expect("in")
        return target

    def assignment_expression(self) -> Any:
        start = self.token
        if self.kind != "NAME" or self.peek() != ":=":
            return self.expression()
        target = self.finish(ast.Name(self.advance().text, STORE), start)
        self.advance()
        return self.finish(ast.NamedExpr(target, self.expression()), start)

    def named_expression(self) -> Any:
        index = self.index
        node = self.assignment_expression()
        if self.kind == "=":
            self.explain_equals(index, node)
        elif self.kind == ":=":
            self.explain_walrus(node)
        return node

    def explain_walrus(self, node: ast.expr) -> None:
        mismatch = self.mismatch()
        self.advance()
        if self.look_ahead(self.expression):
            raise self.error(f"cannot use assignment expressions with {describe(node)}", node)
        raise mismatch

    def explain_equals(self, start: int, node: ast.expr) -> None:
        """Raise an error if the `=` that follows a node looks like a mistaken `==`."""
        index, first = self.index, self.tokens[start]
        is_bare = (node.lineno, node.col_offset) == (first.lineno, first.col_offset)
        is_loose = isinstance(node, (ast.Compare, ast.BoolOp, ast.IfExp, ast.Lambda, ast.NamedExpr))
        if (is_bare and is_loose) or first.kind in ("not", "*", "yield", "None", "True", "False"):
            return
        if isinstance(node, (ast.List, ast.Tuple, ast.GeneratorExp)):
            return
        self.advance()
        value = self.look_ahead(self.bitwise_or)
        if value and self.kind not in ("=", ":="):
            if is_bare and isinstance(node, ast.Name):
                message = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
                raise self.error(message, node, value)
            hint = "Maybe you meant '==' instead of '='?"
            raise self.error(f"cannot assign to {describe(node)} here. {hint}", node)
        self.go_to(index)

    def expression(self) -> Any:
        if self.kind == "lambda":
            return self.lambda_()
        start, index = self.token, self.index
        node = self.operation(OR)
        if self.kind == "if":
            self.advance()
            test = self.operation(OR)
            if not self.accept("else"):
                if self.at(":"):
                    raise self.mismatch()
                raise self.error("expected 'else' after 'if' expression", node, test)
            self.descend()
            node = self.finish(ast.IfExp(test, node, self.expression()), start)
            self.depth -= 1
        elif self.kind in _OPERANDS and not self.is_explaining:
            self._explain_neighbours(index, node)
        return node

    def _explain_neighbours(self, start: int, node: ast.expr) -> None:
        """Two expressions follow each other."""
        index, first = self.index, self.tokens[start]
        is_statement = isinstance(node, ast.Name) and node.id in ("print", "exec")
        is_prefix = first.kind == "NAME" and self.tokens[start + 1].kind == "STRING"
        self.furthest = max(self.furthest, index + (self.kind == "not"))
        self.is_explaining = True
        try:
            following = self.look_ahead(self.expressions if is_statement else self.expression)
        finally:
            self.is_explaining = False
        if following and is_statement:
            problem = f"Missing parentheses in call to '{first.text}'."
            raise self.error(f"{problem} Did you mean {first.text}(...)?", node, following)
        if following and self.tokens[self.index - 1].depth > 0:
            # CPython takes any start of a soft keyword for the keyword.
            if not is_prefix and not any([word.startswith(first.text) for word in _SOFT_KEYWORDS]):
                raise self.error("invalid syntax. Perhaps you forgot a comma?", node, following)
        self.go_to(index)

    def operation(self, lowest: int) -> Any:
        """An expression whose operators bind at least that tightly."""
        start, kind = self.token, self.kind
        if kind in spelling.UNARY and (kind != "not" or lowest <= NOT):
            self.advance()
            operand = self._operand(NOT if kind == "not" else FACTOR)
            node = self.finish(ast.UnaryOp(spelling.UNARY[kind], operand), start)
        elif kind == "await":
            self.advance()
            node = self.finish(ast.Await(self.primary()), start)
        else:
            node = self.primary()
        while (level := _LEVELS.get(self.kind, 0)) >= lowest:
            kind = self.kind
            if level > COMPARISON:
                self.advance()
                right = self._operand(FACTOR, 2) if kind == "**" else self.operation(level + 1)
                node = self.finish(ast.BinOp(node, spelling.BINARY[kind][0], right), start)
            elif level < COMPARISON:
                values = [node]
                while self.accept(kind):
                    values.append(self.operation(level + 1))
                node = self.finish(ast.BoolOp(spelling.BOOLEAN[kind], values), start)
            elif kind != "not" or self.peek() == "in":
                node = self._comparison(node, start)
            else:
                break
        return node

    def _operand(self, lowest: int, levels: int = 1) -> Any:
        self.descend(levels)
        node = self.operation(lowest)
        self.depth -= levels
        return node

    def _comparison(self, left: ast.expr, start: Token) -> Any:
        ops, comparators = [], []
        while _LEVELS.get(self.kind) == COMPARISON and (self.kind != "not" or self.peek() == "in"):
            symbol = self.kind
            if self.options.flags & FLUFL:
                if symbol == "!=":
                    raise self.error("with Barry as BDFL, use '<>' instead of '!='")
            elif symbol == "<>":
                raise self.mismatch()
            self.advance()
            if symbol == "not" or (symbol == "is" and self.kind == "not"):
                symbol += " " + self.advance().kind
            ops.append(spelling.COMPARISONS["!=" if symbol == "<>" else symbol])
            comparators.append(self.operation(BIT_OR))
        return self.finish(ast.Compare(left, ops, comparators), start)
