"""Compound statements, and whole inputs."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.options import DONT_IMPLY_DEDENT
from interp.compiler.parsing.cursor import Mismatch
from interp.compiler.parsing.simple_statements import SimpleStatementParser
from interp.compiler.tokenizer import LAYOUT, Token

_COMPOUND = frozenset("if while for try with def class".split())


class Parser(SimpleStatementParser):
    def parse(self) -> Any:
        return self.run(getattr(self, f"_{self.options.mode}_input"))

    def _exec_input(self) -> ast.mod:
        return ast.Module(self._statements("END"), [])

    def _eval_input(self) -> ast.mod:
        node = ast.Expression(self.tuple_of(self.expression))
        self._end_input()
        return node

    def _func_type_input(self) -> ast.mod:
        self.expect("(")
        types: list[ast.expr] = []
        stars = ""
        while self.kind != ")" or types:
            if self.kind in ("*", "**") and len(self.kind) > len(stars):
                stars = self.advance().kind
            elif stars:
                raise self.mismatch()
            types.append(self.expression())
            if not self.accept(","):
                break
        self.expect(")")
        self.expect("->")
        node = ast.FunctionType(types, self.expression())
        self._end_input()
        return node

    def _end_input(self) -> None:
        while self.accept("NEWLINE"):
            pass
        if self.kind != "END":
            raise self.mismatch()

    def _single_input(self) -> ast.mod:
        tokens, end = self.tokens, self.tokens[-1]
        if end.kind == "END" and len(tokens) > 1:
            # The end of the input ends its last line, and the blocks that are still open.
            newline = Token("NEWLINE", "", end.lineno, end.col_offset, -2, 0)
            dedent = Token("DEDENT", "", end.lineno, end.col_offset, -2, 0)
            count = 0 if self.options.flags & DONT_IMPLY_DEDENT else len(self.tokenizer.indents) - 1
            tokens[-1:-1] = [newline, *[dedent] * count, newline] if count else [newline]
        compound = self._compound_statement()
        if compound is not None:
            self.expect("NEWLINE")
        body = self.simple_statements() if compound is None else [compound]
        if any([token.kind not in LAYOUT for token in tokens[self.index :]]):
            self.go_to(self.index - 1)
            raise self.error("multiple statements found while compiling a single statement")
        return ast.Interactive(body)

    def _statements(self, closer: str) -> list[ast.stmt]:
        statements = []
        while self.kind != closer:
            compound = self._compound_statement()
            if compound is None:
                statements += self.simple_statements()
            else:
                statements.append(compound)
        return statements

    def _compound_statement(self) -> Any:
        start, kind = self.token, self.kind
        if kind == "@":
            return self._decorated()
        if kind == "async":
            self.advance()
            kind = self.kind
            if kind not in ("def", "for", "with"):
                raise self.mismatch()
        if kind in _COMPOUND:
            return self._close(getattr(self, "_" + self.advance().kind)(start), start)
        if kind == "NAME" and start.text == "match":
            return self._match(start)
        return None

    def _close(self, node: ast.AST, start: Token) -> Any:
        index = self.index - 1
        while self.tokens[index].kind in LAYOUT:
            index -= 1
        return ast.place(node, start, self.tokens[index])

    def _colon(self) -> None:
        if self.kind == "NEWLINE":
            raise self.error("expected ':'")
        self.expect(":")

    def _indent(self, start: Token, subject: str) -> None:
        if not self.accept("INDENT"):
            message = f"expected an indented block after {subject} on line {start.lineno}"
            raise self.error(message, None, None, IndentationError)

    def _block(self, start: Token, subject: str = "") -> list[ast.stmt]:
        """Follows the colon."""
        if not self.accept("NEWLINE"):
            return self.simple_statements()
        self._indent(start, subject or f"'{start.text}' statement")
        if self.kind == "DEDENT":
            raise self.mismatch()
        body = self._statements("DEDENT")
        self.advance()
        return body

    def _clause(self, keyword: str) -> list[ast.stmt]:
        if self.kind != keyword:
            return []
        start = self.advance()
        self.demand(":")
        return self._block(start)

    def _decorated(self) -> Any:
        decorators = []
        while self.accept("@"):
            decorators.append(self.named_expression())
            self.expect("NEWLINE")
        if self.kind != "class" and (self.peek() if self.kind == "async" else self.kind) != "def":
            raise self.mismatch()
        node = self._compound_statement()
        node.decorator_list = decorators
        return node

    # These follow the keyword that they are named after. `start` is that, or `async`.
    def _if(self, start: Token) -> ast.stmt:
        test = self.named_expression()
        self._colon()
        body = self._block(start)
        if self.kind != "elif":
            return ast.If(test, body, self._clause("else"))
        start = self.advance()
        self.descend()
        orelse = self._close(self._if(start), start)
        self.depth -= 1
        return ast.If(test, body, [orelse])

    def _while(self, start: Token) -> ast.stmt:
        test = self.named_expression()
        self._colon()
        return ast.While(test, self._block(start), self._clause("else"))

    def _for(self, start: Token) -> ast.stmt:
        target, iterable = self.loop_target(), self.expressions()
        self._colon()
        body = self._block(start, "'for' statement")
        class_ = ast.AsyncFor if start.kind == "async" else ast.For
        return class_(target, iterable, body, self._clause("else"), None)

    def _with(self, start: Token) -> ast.stmt:
        items = self._enclosed_items() if self.kind == "(" else None
        if items is None:
            items = [self._with_item()]
            while self.accept(","):
                items.append(self._with_item())
        self._colon()
        class_ = ast.AsyncWith if start.kind == "async" else ast.With
        return class_(items, self._block(start, "'with' statement"), None)

    def _enclosed_items(self) -> list[ast.withitem] | None:
        """None if the parenthesis turns out to start an expression."""
        index, items = self.index, []
        self.advance()
        try:
            items.append(self._with_item())
            while self.accept(",") and self.kind != ")":
                items.append(self._with_item())
            self.expect(")")
            if self.kind == ":" or self.kind == "NEWLINE":
                return items
            self.mismatch()
        except Mismatch:
            pass
        self.go_to(index)
        return None

    def _with_item(self) -> ast.withitem:
        manager = self.expression()
        target = self.target(self.star_expression()) if self.accept("as") else None
        return ast.withitem(manager, target)

    def _try(self, start: Token) -> ast.stmt:
        self.demand(":")
        body = self._block(start)
        if self.kind != "except" and self.kind != "finally":
            raise self.error("expected 'except' or 'finally' block")
        is_star = self.kind == "except" and self.peek() == "*"
        handlers = []
        while self.kind == "except":
            handlers.append(self._handler(self.advance(), is_star))
        orelse = self._clause("else") if handlers else []
        class_ = ast.TryStar if is_star else ast.Try
        return class_(body, handlers, orelse, self._clause("finally"))

    def _handler(self, start: Token, is_star: bool) -> Any:
        if self.at("*") != is_star:
            message = "cannot have both 'except' and 'except*' on the same 'try'"
            raise self.error(message, start, start if is_star else self.token)
        if self.accept("*") and self.kind in (":", "NEWLINE"):
            raise self.error("expected one or more exception types")
        classes = name = None
        if self.kind != ":" and self.kind != "NEWLINE":
            classes = self.expression()
            mismatch = self.mismatch() if self.kind == "," else None
            if mismatch and not (self.advance() and self.look_ahead(self.expressions)):
                raise mismatch
            name = self.expect("NAME").text if self.accept("as") else None
            if mismatch and self.at(":"):
                raise self.error_from("multiple exception types must be parenthesized", classes)
            if mismatch:
                raise mismatch
        self._colon()
        body = self._block(start, "'except*' statement" if is_star else "")
        return self._close(ast.ExceptHandler(classes, name, body), start)

    def _def(self, start: Token) -> ast.stmt:
        name = self.expect("NAME").text
        self.demand("(")
        parameters, returns, index = self.parameters(")"), None, self.index
        if self.accept("->") and not (returns := self.look_ahead(self.expression)):
            self.go_to(index)
        self.demand(":")
        class_ = ast.AsyncFunctionDef if start.kind == "async" else ast.FunctionDef
        return class_(
            name, parameters, self._block(start, "function definition"), [], returns, None
        )

    def _class(self, start: Token) -> ast.stmt:
        name = self.expect("NAME").text
        bases, keywords = self.arguments(False) if self.kind == "(" else ([], [])
        self._colon()
        return ast.ClassDef(name, bases, keywords, self._block(start, "class definition"), [])

    def _match(self, start: Token) -> Any:
        """None if `match` is a name here. Only a line that ends in a colon can be the statement."""
        index = end = self.index
        while self.tokens[end].kind not in ("NEWLINE", "END", "ERROR"):
            end += 1
        if self.tokens[end - 1].kind != ":":
            if self.peek() not in ("NAME", "NUMBER", "STRING", "{"):
                return None
        self.advance()
        subject = self.tuple_of(self.star_named_expression)
        if isinstance(subject, ast.Starred):
            self.go_to(index)
            return None
        self._colon()
        self.expect("NEWLINE")
        self._indent(start, "'match' statement")
        cases = [self._case()]
        while not self.accept("DEDENT"):
            cases.append(self._case())
        return self._close(ast.Match(subject, cases), start)

    def _case(self) -> ast.match_case:
        if self.token.text != "case":
            raise self.mismatch()
        start = self.advance()
        pattern, guard = self.patterns(), self.named_expression() if self.accept("if") else None
        self._colon()
        return ast.match_case(pattern, guard, self._block(start))
