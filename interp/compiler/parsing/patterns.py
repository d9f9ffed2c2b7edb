"""The patterns of `case` clauses."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import spelling
from interp.compiler.parsing.expressions import SINGLETONS, ExpressionParser
from interp.compiler.spelling import LOAD

_STARTS = frozenset("NAME NUMBER STRING - ( [ { * None True False".split())


class PatternParser(ExpressionParser):
    def patterns(self) -> Any:
        start = self.token
        first = self._item()
        if self.kind == ",":
            return self.finish(ast.MatchSequence(self._items(first)), start)
        if isinstance(first, ast.MatchStar):
            raise self.mismatch()
        return first

    def _items(self, first: ast.pattern) -> list[ast.pattern]:
        items = [first]
        while self.accept(",") and self.kind in _STARTS:
            items.append(self._item())
        return items

    def _item(self) -> Any:
        start = self.token
        if not self.accept("*"):
            return self._pattern()
        name = self.expect("NAME").text
        return self.finish(ast.MatchStar(None if name == "_" else name), start)

    def _pattern(self) -> Any:
        start = self.token
        options = [self._closed_pattern()]
        while self.accept("|"):
            options.append(self._closed_pattern())
        node = options[0] if len(options) == 1 else self.finish(ast.MatchOr(options), start)
        if not self.accept("as"):
            return node
        if self.token.text == "_":
            raise self.error("cannot use '_' as a target")
        if self.kind != "NAME":
            raise self.error("invalid pattern target", self.expression())
        return self.finish(ast.MatchAs(node, self.advance().text), start)

    def _closed_pattern(self) -> Any:
        start, kind = self.token, self.kind
        node: ast.pattern
        if kind == "NAME":
            if start.text == "_" or self.peek() not in (".", "("):
                self.advance()
                node = ast.MatchAs(None, None if start.text == "_" else start.text)
            else:
                value = self._dotted_name()
                node = self._class_pattern(value) if self.accept("(") else ast.MatchValue(value)
        elif kind == "(" or kind == "[":
            closer = ")" if self.advance().kind == "(" else "]"
            items = [] if self.kind == closer else self._items(self._item())
            is_group = kind == "(" and len(items) == 1 and self.tokens[self.index - 1].kind != ","
            if is_group and isinstance(items[0], ast.MatchStar):
                raise self.mismatch()
            self.expect(closer)
            if is_group:
                return items[0]
            node = ast.MatchSequence(items)
        elif self.accept("{"):
            node = self._mapping_pattern()
        elif kind in ("None", "True", "False"):
            node = ast.MatchSingleton(SINGLETONS[self.advance().kind])
        else:
            node = ast.MatchValue(self._literal())
        return self.finish(node, start)

    def _dotted_name(self) -> Any:
        start = self.advance()
        node = self.finish(ast.Name(start.text, LOAD), start)
        while self.accept("."):
            node = self.finish(ast.Attribute(node, self.expect("NAME").text, LOAD), start)
        return node

    def _literal(self) -> Any:
        if self.kind in ("STRING", "None", "True", "False"):
            return self.atom()
        start = self.token
        is_negative = self.accept("-")
        node = real = self._number_literal()
        if is_negative:
            node = self.finish(ast.UnaryOp(spelling.UNARY["-"], real), start)
        if self.kind not in ("+", "-"):
            return node
        if isinstance(real.value, complex):
            raise self.error("real number required in complex literal", real)
        op, imaginary = spelling.BINARY[self.advance().kind][0], self._number_literal()
        if not isinstance(imaginary.value, complex):
            raise self.error("imaginary number required in complex literal", imaginary)
        return self.finish(ast.BinOp(node, op, imaginary), start)

    def _number_literal(self) -> Any:
        if self.kind != "NUMBER":
            raise self.mismatch()
        return self.atom()

    def _mapping_pattern(self) -> ast.pattern:
        node = ast.MatchMapping([], [], None)
        while self.kind != "}" and node.rest is None:
            if self.accept("**"):
                if self.token.text == "_":
                    raise self.mismatch()
                node.rest = self.expect("NAME").text
            else:
                is_name = self.kind == "NAME"
                node.keys.append(self._dotted_name() if is_name else self._literal())
                if isinstance(node.keys[-1], ast.Name):
                    raise self.mismatch()
                self.expect(":")
                node.patterns.append(self._pattern())
            if not self.accept(","):
                break
        self.expect("}")
        return node

    def _class_pattern(self, class_: ast.expr) -> ast.pattern:
        node = ast.MatchClass(class_, [], [], [])
        while self.kind != ")":
            if self.kind == "NAME" and self.peek() == "=":
                node.kwd_attrs.append(self.advance().text)
                self.advance()
                node.kwd_patterns.append(self._pattern())
            else:
                node.patterns.append(self._pattern())
                if node.kwd_attrs:
                    message = "positional patterns follow keyword patterns"
                    raise self.error(message, node.patterns[-1])
            if not self.accept(","):
                break
        self.expect(")")
        return node
