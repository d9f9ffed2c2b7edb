"""The statements that fit on one logical line."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import spelling
from interp.compiler.parsing.operations import STARTS
from interp.compiler.parsing.patterns import PatternParser
from interp.compiler.parsing.targets import SINGLE_TARGETS, describe, make_target
from interp.compiler.spelling import DELETE, STORE
from interp.compiler.tokenizer import Token

_AUGMENTED = {symbol + "=": op for symbol, (op, _) in spelling.BINARY.items()}
_BARE = {"pass": ast.Pass, "break": ast.Break, "continue": ast.Continue}
_KEYWORDS = frozenset("return raise del assert global nonlocal import from".split())


class SimpleStatementParser(PatternParser):
    def simple_statements(self) -> list[ast.stmt]:
        statements = [self._simple_statement()]
        while self.accept(";") and self.kind != "NEWLINE":
            statements.append(self._simple_statement())
        self.expect("NEWLINE")
        return statements

    def _simple_statement(self) -> Any:
        start, kind = self.token, self.kind
        if kind in _BARE:
            return self.finish(_BARE[self.advance().kind](), start)
        if kind in _KEYWORDS:
            return self.finish(getattr(self, "_" + self.advance().kind)(), start)
        return self.finish(self._assignment_or_expression(), start)

    def _assignment_or_expression(self) -> ast.stmt:
        start, index = self.token, self.index
        first = self.yield_or_expressions()
        if self.kind == "=":
            return self._assignment(first, index)
        if self.kind == ":":
            return self._annotated(first, start)
        if self.kind in _AUGMENTED:
            mismatch, op = self.mismatch(), _AUGMENTED[self.advance().kind]
            if isinstance(first, SINGLE_TARGETS):
                first.ctx = STORE
                return ast.AugAssign(first, op, self.yield_or_expressions())
            if not self.look_ahead(self.yield_or_expressions):
                raise mismatch
            problem = "is an illegal expression for augmented assignment"
            raise self.error(f"'{describe(first)}' {problem}", first)
        if self.kind == ":=" and not isinstance(first, ast.Name):
            self.explain_walrus(first)
        return ast.Expr(first)

    def _assignment(self, first: ast.expr, index: int) -> ast.stmt:
        targets, value, start, equals = [], first, self.tokens[index], self.index
        while self.kind == "=":
            if make_target(value, STORE):
                if start.kind == "yield":
                    raise self.error("assignment to yield expression not possible", value)
                here = self.index
                self.go_to(equals)
                self._explain_first_equals(first, index)
                self.go_to(here)
                self.target(value)
            targets.append(value)
            self.advance()
            start = self.token
            value = self.yield_or_expressions()
        return ast.Assign(targets, value, None)

    def _explain_first_equals(self, target: ast.expr, index: int) -> None:
        if isinstance(target, ast.Tuple) and target.elts:
            last = target.elts[-1]
            if last.end_col_offset == self.tokens[self.index - 1].end_col_offset:
                target = last
                while self.tokens[index].lineno < last.lineno or (
                    self.tokens[index].col_offset < last.col_offset
                ):
                    index += 1
        self.explain_equals(index, target)

    def _annotated(self, target: ast.expr, start: Token) -> ast.stmt:
        mismatch = self.mismatch() if not _can_be_annotated(target, start) else None
        self.advance()
        if mismatch is not None:
            if isinstance(target, (ast.Starred, ast.Yield)) or not self.look_ahead(self.expression):
                raise mismatch
            if not isinstance(target, (ast.Tuple, ast.List)):
                raise self.error("illegal target for annotation", target)
            is_bare = isinstance(target, ast.Tuple) and start.kind != "("
            problem = f"only single target (not {describe(target)}) can be annotated"
            raise self.error(problem, target.elts[0] if is_bare else target)
        assert isinstance(target, SINGLE_TARGETS)
        target.ctx = STORE
        annotation = self.expression()
        value = self.yield_or_expressions() if self.accept("=") else None
        is_simple = isinstance(target, ast.Name) and start.kind == "NAME"
        return ast.AnnAssign(target, annotation, value, int(is_simple))

    # These follow the keyword that they are named after.
    def _return(self) -> ast.stmt:
        return ast.Return(self.expressions() if self.kind in STARTS else None)

    def _raise(self) -> ast.stmt:
        if self.kind not in STARTS:
            return ast.Raise(None, None)
        return ast.Raise(self.expression(), self.expression() if self.accept("from") else None)

    def _del(self) -> ast.stmt:
        targets = self.rest_of_list(self.star_expression(), self.star_expression)
        return ast.Delete([self.target(target, DELETE) for target in targets])

    def _assert(self) -> ast.stmt:
        return ast.Assert(self.expression(), self.expression() if self.accept(",") else None)

    def _global(self) -> ast.stmt:
        return ast.Global(self._names(","))

    def _nonlocal(self) -> ast.stmt:
        return ast.Nonlocal(self._names(","))

    def _import(self) -> ast.stmt:
        aliases = [self._alias(True)]
        while self.accept(","):
            aliases.append(self._alias(True))
        return ast.Import(aliases)

    def _from(self) -> ast.stmt:
        level = 0
        while self.kind == "." or self.kind == "...":
            level += len(self.advance().kind)
        module = None if level and self.kind == "import" else ".".join(self._names("."))
        self.expect("import")
        start = self.token
        if self.accept("*"):
            return ast.ImportFrom(module, [self.finish(ast.alias("*", None), start)], level)
        is_enclosed = self.accept("(")
        aliases = [self._alias(False)]
        while self.accept(",") and not (is_enclosed and self.kind == ")"):
            if self.kind == "NEWLINE":
                raise self.error("trailing comma not allowed without surrounding parentheses")
            aliases.append(self._alias(False))
        if is_enclosed:
            self.expect(")")
        return ast.ImportFrom(module, aliases, level)

    def _alias(self, is_dotted: bool) -> Any:
        start = self.token
        name = ".".join(self._names(".")) if is_dotted else self.expect("NAME").text
        other = self.expect("NAME").text if self.accept("as") else None
        return self.finish(ast.alias(name, other), start)

    def _names(self, separator: str) -> list[str]:
        names = [self.expect("NAME").text]
        while self.accept(separator):
            names.append(self.expect("NAME").text)
        return names


def _can_be_annotated(target: Any, start: Token) -> bool:
    if not isinstance(target, SINGLE_TARGETS):
        return False
    # CPython takes the `(a)` of `(a).b: int` for the whole target, and then finds no colon.
    node: Any = target
    while (node.lineno, node.col_offset) == (start.lineno, start.col_offset):
        if not isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
            return True
        node = node.func if isinstance(node, ast.Call) else node.value
    return node is target or not isinstance(node, SINGLE_TARGETS)
