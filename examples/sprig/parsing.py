"""Turns Sprig's tokens into instructions, in one pass. An expression gives its register."""

import machine
import values
from assembler import Assembler, Variable
from machine import Code
from tokens import END, NAME, STRING, SYMBOL, Token, read_source, split
from values import BUILTINS, NIL, OPERATORS, Failure, Float, Int, Shape, Text, new_bool

from translator.restricted import host
from translator.restricted.arrays import array_of

_OR, _AND, _COMPARISON, _SUM, _PRODUCT, _PREFIX = range(6)
_DEEPEST_NESTING = 100


def parse_file(path: str) -> Code:
    return Parser(split(read_source(path))).body(path[path.rfind("/") + 1 :], ["args"], "")


class Parser:
    tokens: list[Token]
    variables: list[Variable]  # those in scope, the innermost last
    shared: list[str]  # names that occur in the functions within the current one
    out: Assembler
    at: int = 0
    nesting: int = 0

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.variables, self.shared, self.out = tokens, [], [], Assembler()

    def fail(self, expected: str) -> Failure:
        token = self.tokens[self.at]
        return Failure(f"expected {expected}, and found {token.text}", token.line)

    def take(self, symbol: str) -> bool:
        token = self.tokens[self.at]
        if not (token.is_symbol(symbol) if symbol else token.kind == END):
            return False
        self.at, self.out.line = self.at + 1, token.line
        return True

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self.fail(symbol)

    def name(self) -> str:
        if self.tokens[self.at].kind != NAME:
            raise self.fail("a name")
        self.at += 1
        return self.tokens[self.at - 1].text

    def has_more(self, count: int, closer: str) -> bool:
        """In a list with commas, after so many items."""
        if count and not self.take(","):
            self.expect(closer)
            return False
        return not self.take(closer)

    def nest(self, levels: int) -> None:
        self.nesting += levels
        if self.nesting > _DEEPEST_NESTING:
            raise Failure("this is nested too deeply", self.tokens[self.at].line)

    def look_ahead(self, declares: bool) -> None:
        """To the end of the block: declare its functions, or note the names that they share."""
        at, depth, inside = self.at, 0, -1
        while depth >= 0 and (token := self.tokens[at]).kind != END:
            at += 1
            if token.is_symbol("fn"):
                inside = depth if inside < 0 else inside
                if declares and depth == 0 and self.tokens[at].kind == NAME:
                    self.declare(self.tokens[at].text, -1)
            elif token.is_symbol("{") or token.is_symbol("}"):
                depth += 1 if token.text == "{" else -1
                inside = -1 if depth == inside else inside
            elif token.kind == NAME and inside >= 0 and not declares:
                self.shared += [] if token.text in self.shared else [token.text]

    def declare(self, name: str, register: int) -> None:
        """With the value in that register, or with -1 none yet."""
        variable = Variable(name, self.out, register, register < 0 or name in self.shared)
        self.variables.append(variable)
        if variable.in_cell:
            variable.register = self.out.compute(self.out.top, machine.NEW_CELL)
            if register >= 0:
                self.out.store(variable, register)

    def find(self, name: str) -> Variable:
        for variable in reversed(self.variables):
            if variable.name == name:
                return variable
        raise Failure(f"{name} is not declared", self.tokens[self.at - 1].line)

    def body(self, name: str, parameters: list[str], closer: str) -> Code:
        known, self.shared = len(self.variables), []
        self.look_ahead(False)
        self.out.top = self.out.register_count = machine.FIRST_PARAMETER + len(parameters)
        for index, parameter in enumerate(parameters):
            self.declare(parameter, machine.FIRST_PARAMETER + index)
        self.block(closer)
        self.out.emit(machine.RETURN, self.out.load_constant(NIL))
        del self.variables[known:]
        return self.out.finish(name, len(parameters))

    def function(self, name: str) -> int:
        parameters: list[str] = []
        self.expect("(")
        while self.has_more(len(parameters), ")"):
            parameters.append(self.name())
        self.expect("{")
        out, shared, inner = self.out, self.shared, Assembler()
        self.out = inner
        code = self.body(name, parameters, "}")
        self.out, self.shared, base = out, shared, out.top
        for index, variable in enumerate(inner.captured):
            out.place(base + index, out.cell_of(variable))
        return out.compute(base, machine.NEW_CLOSURE, base, out.constant(code))

    def block(self, closer: str) -> None:
        known, top = len(self.variables), self.out.top
        self.nest(1)
        self.look_ahead(True)
        while not self.take(closer):
            self.statement()
        self.nesting -= 1
        del self.variables[known:]
        self.out.top = top

    def guarded_block(self) -> int:
        """A condition and a block. Gives the jump that skips the block."""
        base = self.out.top
        skip = self.out.emit(machine.JUMP_UNLESS, self.expression(_OR))
        self.out.top = base
        self.expect("{")
        self.block("}")
        return skip

    def statement(self) -> None:
        out, base, start = self.out, self.out.top, len(self.out.ops)
        if self.take("var"):
            name = self.name()
            self.expect("=")
            out.place(base, self.expression(_OR))
            self.expect(";")
            self.declare(name, base)
            return
        if self.take("if"):
            self.conditional()
        elif self.take("while"):
            skip = self.guarded_block()
            out.emit(machine.JUMP, 0, 0, start)
            out.land(skip)
        elif self.tokens[self.at].is_symbol("fn") and self.tokens[self.at + 1].kind == NAME:
            self.at += 1
            variable = self.find(self.name())
            out.store(variable, self.function(variable.name))
        else:
            if self.take("return"):
                out.emit(machine.RETURN, self.expression(_OR))
            elif self.tokens[self.at].kind == NAME and self.tokens[self.at + 1].is_symbol("="):
                variable = self.find(self.name())
                self.expect("=")
                out.store(variable, self.expression(_OR))
            else:
                self.postfix(True)
            self.expect(";")
        out.top = base

    def conditional(self) -> None:
        skip = self.guarded_block()
        if self.take("else"):
            over = self.out.emit(machine.JUMP, 0)
            self.out.land(skip)
            self.nest(1)
            if self.take("if"):
                self.conditional()
            else:
                self.expect("{")
                self.block("}")
            self.nesting, skip = self.nesting - 1, over
        self.out.land(skip)

    def expression(self, weakest: int) -> int:
        out, base = self.out, self.out.top
        self.nest(1)
        if self.take("not"):
            left = out.compute(base, machine.NOT, self.expression(_COMPARISON))
        elif self.take("-"):
            operand, minus_one = self.expression(_PREFIX), out.load_constant(Int(-1))
            left = out.compute(base, machine.OPERATE + values.TIMES, operand, minus_one)
        else:
            left = self.postfix(False)
        while (token := self.tokens[self.at]).kind == SYMBOL:
            operator = values.position_in(OPERATORS, token.text)
            level = _SUM if operator <= values.MINUS else _PRODUCT
            level = _COMPARISON if operator >= values.LESS else level
            if operator < 0:
                level = _OR if token.text == "or" else _AND if token.text == "and" else -1
            if level < weakest or not self.take(token.text):
                break
            if operator < 0:
                out.place(base, left)
                skip = out.emit(machine.JUMP_IF if level == _OR else machine.JUMP_UNLESS, base)
                out.place(base, self.expression(level + 1))
                out.land(skip)
            else:
                out.compute(base, machine.OPERATE + operator, left, self.expression(level + 1))
            left = base
        self.nesting -= 1
        return left

    def arguments(self, closer: str) -> int:
        """Puts them in the next free registers, and gives their number."""
        base, count = self.out.top, 0
        while self.has_more(count, closer):
            self.out.place(base + count, self.expression(_OR))
            count += 1
        return count

    def postfix(self, may_assign: bool) -> int:
        out, base = self.out, self.out.top
        value = self.primary()
        while True:
            if self.take("("):
                out.place(base, value)
                value = out.compute(base, machine.CALL, base, self.arguments(")"))
                continue
            if self.take("."):
                op, key = machine.GET_FIELD, out.name(self.name())
            elif self.take("["):
                op, key = machine.GET_ITEM, self.expression(_OR)
                self.expect("]")
            else:
                return value
            if may_assign and self.take("="):
                op = machine.SET_FIELD if op == machine.GET_FIELD else machine.SET_ITEM
                out.emit(op, value, self.expression(_OR), key)
                return value
            value = out.compute(base, op, value, key)

    def primary(self) -> int:
        out, base, token = self.out, self.out.top, self.tokens[self.at]
        if self.take("("):
            value = self.expression(_OR)
            self.expect(")")
            return value
        if self.take("["):
            return out.compute(base, machine.NEW_LIST, base, self.arguments("]"))
        if self.take("{"):
            names: list[str] = []
            while self.has_more(len(names), "}"):
                names.append(self.name())
                self.expect(":")
                out.place(base + len(names) - 1, self.expression(_OR))
            shape = out.constant(Shape(array_of(str, names)))
            return out.compute(base, machine.NEW_OBJECT, base, shape)
        if self.take("fn"):
            return self.function("fn")
        if self.take("nil") or self.take("true") or self.take("false"):
            return out.load_constant(NIL if token.text == "nil" else new_bool(token.text == "true"))
        if token.kind == SYMBOL or token.kind == END:
            raise self.fail("an expression")
        self.at, out.line = self.at + 1, token.line
        if token.kind != NAME:
            return out.load_constant(Text(token.text) if token.kind == STRING else _number(token))
        builtin = values.position_in(BUILTINS, token.text)
        if builtin < 0 or not self.take("("):
            return out.load(self.find(token.text))
        value = self.expression(_OR)
        self.expect(")")
        return out.compute(base, machine.BUILTIN, value, builtin)


def _number(token: Token) -> values.Value:
    if "." in token.text:
        return Float(host.float_parse(token.text))
    if len(token.text) > 18:
        raise Failure("an int is written with at most 18 digits", token.line)
    value = 0
    for digit in token.text:
        value = 10 * value + ord(digit) - ord("0")
    return Int(value)
