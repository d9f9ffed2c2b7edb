"""Atoms, displays, calls, subscripts, and the parameters of functions."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.parsing import literals
from interp.compiler.parsing.operations import STARTS, OperationParser
from interp.compiler.parsing.strings import parse_strings
from interp.compiler.source import Source
from interp.compiler.spelling import LOAD, OR
from interp.compiler.tokenizer import Token

SINGLETONS: dict[str, Any] = {"None": None, "True": True, "False": False, "...": ...}
_LOOPS = ("for", "async")


class ExpressionParser(OperationParser):
    def primary(self) -> Any:
        start = self.token
        if self.kind == "NAME":
            node = ast.place(ast.Name(self.advance().text, LOAD), start, start)
        else:
            node = self.atom()
        while True:
            kind = self.kind
            if kind == ".":
                self.advance()
                node = ast.Attribute(node, self.expect("NAME").text, LOAD)
            elif kind == "(":
                node = ast.Call(node, *self.arguments(True))
            elif kind == "[":
                node = ast.Subscript(node, self._slices(), LOAD)
            else:
                return node
            self.finish(node, start)

    def atom(self) -> Any:
        start, kind = self.token, self.kind
        if kind == "STRING":
            return parse_strings(self, self._parse_field)
        if kind == "NUMBER":
            return self.finish(ast.Constant(self._number(), None), start)
        if kind in SINGLETONS:
            return self.finish(ast.Constant(SINGLETONS[self.advance().kind], None), start)
        if kind == "(":
            return self._parenthesized(self.advance())
        if kind == "[" or kind == "{":
            self.advance()
            return self.finish(self._list() if kind == "[" else self._braces(), start)
        raise self.mismatch()

    def _number(self) -> int | float | complex:
        token = self.advance()
        try:
            return literals.number(token.text)
        except ValueError as error:
            problem = str(error)
        advice = (
            "Consider hexadecimal for huge integer literals to avoid decimal conversion limits."
        )
        raise self.source.error(f"{problem} - {advice}", (token.lineno, 0, token.lineno, 0), True)

    def _parse_field(self, source: Source, column: int) -> Any:
        parser = ExpressionParser(source, self.options)
        parser.shift(column)
        return parser.run(parser.expressions)

    def _parenthesized(self, start: Token) -> Any:
        if self.accept(")"):
            return self.finish(ast.Tuple([], LOAD), start)
        if self.kind == "**":
            mismatch, stars = self.mismatch(), self.advance()
            if self.look_ahead(self.expression) and self.at(")"):
                raise self.error("cannot use double starred expression here", stars)
            raise mismatch
        if self.kind == "yield":
            first = self.yield_or_expressions()
            self.expect(")")
            return first
        first = self.star_named_expression()
        if self.kind == ")":
            if isinstance(first, ast.Starred):
                raise self.error("cannot use starred expression here", first)
            self.advance()
            return first
        if self.kind in _LOOPS:
            node: ast.expr = ast.GeneratorExp(first, self._generators(first))
        else:
            node = ast.Tuple(self.rest_of_list(first, self.star_named_expression), LOAD)
        self.expect(")")
        return self.finish(node, start)

    def _list(self) -> ast.expr:
        if self.accept("]"):
            return ast.List([], LOAD)
        first = self.star_named_expression()
        if self.kind not in _LOOPS:
            return ast.List(self._display(first, "]"), LOAD)
        node = ast.ListComp(first, self._generators(first))
        self.expect("]")
        return node

    def _display(self, first: ast.expr, closer: str) -> list[ast.expr]:
        items = self.rest_of_list(first, self.star_named_expression)
        if self.kind in _LOOPS:
            mismatch = self.mismatch()
            last = items[-1] if len(items) > 1 else self.tokens[self.index - 1]
            if self.look_ahead(self._generators):
                message = "did you forget parentheses around the comprehension target?"
                raise self.error(message, first, last)
            raise mismatch
        self.expect(closer)
        return items

    def _braces(self) -> ast.expr:
        if self.kind == "}" or self.kind == "**":
            return self._dict([], [])
        is_key = self.kind != "*" and self.peek() != ":="
        first = self.star_named_expression()
        node: ast.expr
        if self.kind == ":" and is_key:
            value = self._dict_value()
            if not self.at("for") and not self.at("async"):
                return self._dict([first], [value])
            node = ast.DictComp(first, value, self._generators())
        elif self.kind in _LOOPS:
            node = ast.SetComp(first, self._generators(first))
        else:
            return ast.Set(self._display(first, "}"))
        self.expect("}")
        return node

    def _dict(self, keys: list[ast.expr | None], values: list[ast.expr]) -> ast.expr:
        while (not keys or self.accept(",")) and self.kind != "}":
            start = self.token
            if self.accept("**"):
                keys.append(None)
                values.append(self.bitwise_or())
                if self.kind in _LOOPS and len(keys) == 1:
                    raise self.error("dict unpacking cannot be used in dict comprehension", start)
                continue
            # A missing colon is likelier here than a missing comma.
            was_explaining, self.is_explaining = self.is_explaining, True
            key = self.expression()
            self.is_explaining = was_explaining
            if self.kind != ":":
                end = Token("", "", key.lineno, key.end_col_offset - 1, -1, 0)
                raise self.error("':' expected after dictionary key", end)
            keys.append(key)
            values.append(self._dict_value())
        self.expect("}")
        return ast.Dict(keys, values)

    def _dict_value(self) -> Any:
        colon = self.advance()
        if self.kind == "}" or self.kind == ",":
            raise self.error("expression expected after dictionary key and ':'", colon)
        if self.kind == "*":
            value = self.star_expression()
            raise self.error("cannot use a starred expression in a dictionary value", value)
        return self.expression()

    def _generators(self, item: ast.expr | None = None) -> list[ast.comprehension]:
        generators = []
        while self.kind in _LOOPS:
            is_async = int(self.accept("async"))
            self.expect("for")
            target, iterable, conditions = self.loop_target(), self.operation(OR), []
            while self.accept("if"):
                conditions.append(self.operation(OR))
            generators.append(ast.comprehension(target, iterable, conditions, is_async))
        if isinstance(item, ast.Starred):
            raise self.error("iterable unpacking cannot be used in comprehension", item)
        return generators

    def _slices(self) -> Any:
        self.advance()
        start = self.token
        node = self._slice()
        if self.kind == "," or isinstance(node, ast.Starred):
            items = [node]
            while self.accept(",") and self.kind != "]":
                items.append(self._slice())
            node = self.finish(ast.Tuple(items, LOAD), start)
        self.expect("]")
        return node

    def _slice(self) -> Any:
        start, lower = self.token, None
        if self.kind == "*":
            return self.starred(self.expression)
        if self.kind != ":":
            is_assignment = self.peek() == ":="
            lower = self.named_expression()
            if is_assignment or not self.at(":"):
                return lower
        self.advance()
        upper = self.expression() if self.kind in STARTS else None
        step = self.expression() if self.accept(":") and self.kind in STARTS else None
        return self.finish(ast.Slice(lower, upper, step), start)

    def arguments(self, is_call: bool) -> tuple[list[ast.expr], list[ast.keyword]]:
        opener = self.advance()
        args: list[ast.expr] = []
        keywords: list[ast.keyword] = []
        has_mapping, misplaced = False, ""
        while self.kind != ")":
            if self.kind == "**" or (self.kind == "NAME" and self.peek() == "="):
                has_mapping |= self.kind == "**"
                keywords.append(self._keyword())
            else:
                if self.kind == "*":
                    if has_mapping:
                        message = "iterable argument unpacking follows keyword argument unpacking"
                        raise self.error(message)
                    value = self.starred(self.expression)
                else:
                    value = self._positional()
                    if keywords and not misplaced:
                        misplaced = "keyword argument" + " unpacking" * has_mapping
                if self.kind in _LOOPS:
                    mismatch, loops = self.mismatch(), self._generators(value)
                    if is_call and not args and not keywords and self.accept(")"):
                        return [self.finish(ast.GeneratorExp(value, loops), opener)], []
                    if not args and not keywords and not self.at(","):
                        raise mismatch
                    last = loops[-1].ifs[-1] if loops[-1].ifs else loops[-1].iter
                    raise self.error("Generator expression must be parenthesized", value, last)
                args.append(value)
            if not self.accept(","):
                break
        if misplaced:
            raise self.error(f"positional argument follows {misplaced}")
        self.expect(")")
        return args, keywords

    def _positional(self) -> Any:
        start = self.token
        if self.kind in ("True", "False", "None") and self.peek() == "=":
            raise self.error(f"cannot assign to {self.advance().kind}", start, self.token)
        value = self.assignment_expression()
        if self.kind == "=":
            message = 'expression cannot contain assignment, perhaps you meant "=="?'
            raise self.error(message, value, self.token)
        return value

    def _keyword(self) -> Any:
        start = self.advance()
        if start.kind == "**":
            return self.finish(ast.keyword(None, self.expression()), start)
        equals = self.advance()
        node = self.finish(ast.keyword(start.text, self.expression()), start)
        if self.kind in _LOOPS and self.look_ahead(self._generators):
            message = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
            raise self.error(message, start, equals)
        return node

    def lambda_(self) -> Any:
        start = self.advance()
        self.descend(2)
        node = ast.Lambda(self.parameters(":"), self.expression())
        self.depth -= 2
        return self.finish(node, start)

    def parameters(self, closer: str) -> ast.arguments:
        """Up to and including the token that ends them."""
        found = ast.arguments([], [], None, [], [], None, [])
        star: Token | None = None
        while self.kind != closer:
            if found.kwarg is not None and self.kind in ("NAME", "*", "**", "/"):
                raise self.error("arguments cannot follow var-keyword argument")
            if self.kind == "/":
                self._slash(found, star is not None)
            elif self.kind == "*":
                if star is not None:
                    raise self.error("* argument may appear only once")
                star = self.advance()
                if not self.at(",") and not self.at(closer):
                    found.vararg = self._rest_parameter(closer, "var-positional")
                elif self.at(closer) or self.peek() in (closer, "**"):
                    place = star if closer == ")" else self.tokens[self.index + self.at(",")]
                    raise self.error("named arguments must follow bare *", place)
            elif self.accept("**"):
                found.kwarg = self._rest_parameter(closer, "var-keyword")
            else:
                self._named_parameter(found, closer, star is not None)
            if not self.accept(","):
                break
        self.expect(closer)
        return found

    def _slash(self, found: ast.arguments, follows_star: bool) -> None:
        if follows_star:
            raise self.error("/ must be ahead of *")
        if found.posonlyargs:
            raise self.error("/ may appear only once")
        if not found.args:
            if self.peek() == ",":
                raise self.error("at least one argument must precede /")
            raise self.mismatch()
        self.advance()
        if self.kind == "*":
            raise self.error("expected comma between / and *")
        found.posonlyargs, found.args = found.args, []

    def _named_parameter(self, found: ast.arguments, closer: str, is_keyword: bool) -> None:
        if self.kind == "(" and not (is_keyword or found.defaults or found.posonlyargs):
            mismatch, opener = self.mismatch(), self.advance()
            if self.at("NAME") and self.look_ahead(lambda: self.parameters(")")):
                owner = "Function" if closer == ")" else "Lambda expression"
                last = self.tokens[self.index - 1]
                raise self.error(f"{owner} parameters cannot be parenthesized", opener, last)
            raise mismatch
        parameter, default = self._parameter(closer, False), None
        if self.kind == "=":
            if self.peek() in (")", ","):
                raise self.error("expected default value expression")
            self.advance()
            default = self.expression()
        if is_keyword:
            found.kwonlyargs.append(parameter)
            found.kw_defaults.append(default)
            return
        found.args.append(parameter)
        if default is not None:
            found.defaults.append(default)
        elif found.defaults and self.kind in (",", closer):
            raise self.error("non-default argument follows default argument", parameter)

    def _rest_parameter(self, closer: str, what: str) -> Any:
        parameter = self._parameter(closer, what == "var-positional")
        if self.kind == "=":
            raise self.error(f"{what} argument cannot have default value")
        return parameter

    def _parameter(self, closer: str, may_be_starred: bool) -> Any:
        name, annotation = self.expect("NAME"), None
        if closer == ")" and self.accept(":"):
            annotation = self.star_expression() if may_be_starred else self.expression()
        return self.finish(ast.arg(name.text, annotation, None), name)
