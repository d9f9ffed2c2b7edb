"""Random flow graphs, with irreducible loops, and a plain interpreter that says what they give."""

import math
import random

from tests.backends.units import ERROR, HandUnit, constant
from translator.flow.model import (
    Block,
    Branch,
    Const,
    Goto,
    Link,
    Propagate,
    Return,
    Switch,
    Var,
)
from translator.flow.operations import OPERATIONS
from translator.flow.types import BOOL, FLOAT, INT
from translator.restricted.words import WORD_MAX, WORD_MIN

CELL = "m.Cell"
INTS = [0, 1, -1, 2, 3, 5, 6, 9, 127, 128, -129, 40000, 1 << 31, -(1 << 31), 1 << 32]
INTS += [WORD_MIN, WORD_MAX]
CONSTANTS = {INT: INTS, BOOL: [True, False], FLOAT: [0.0, -0.0, 1.0, -2.5, math.inf, math.nan]}
_PARTIAL = ("int_div", "int_rem", "int_shl", "int_shr", "int_ushr", "float_to_int")
_TOTAL = [name for name, each in OPERATIONS.items() if each.fold and name not in _PARTIAL]
_PARAMS = [CELL, INT, FLOAT]


def random_unit(seed, functions, blocks=8, ops=8, modules=1, unit=None):
    """Functions f0, f1... each take a cell, an int and a float, and may call the earlier ones."""
    chance = random.Random(seed)
    if unit is None:
        unit = HandUnit()
    if unit.base is None:
        unit.add_class(CELL, module="m0", value=INT, items="[int32")
    names = []
    for number in range(functions):
        name = f"f{seed}_{number}"
        writer = unit.define(name, _PARAMS, INT, module=f"m{number % modules}")
        _Generator(chance, writer, names[:6]).fill(chance.randint(1, blocks), ops)
        names.append(name)
    return unit, names


class _Generator:
    def __init__(self, chance, writer, callees):
        self.chance, self.writer, self.callees = chance, writer, callees
        self.cell = writer.params[0]

    def fill(self, count, ops):
        chance, writer = self.chance, self.writer
        # Each block's first parameter counts down, so that every loop ends.
        self.blocks = [
            Block(
                [
                    Var(INT),
                    *(Var(chance.choice(list(CONSTANTS))) for _ in range(chance.randint(0, 4))),
                ]
            )
            for _ in range(count)
        ]
        self.values, self.fuel = list(writer.params[1:]), constant(12)
        for _ in range(2):
            self.pure()
        writer.block.exit = Branch(self.pick(BOOL), self.link(), self.link())
        shared = self.values
        for block in self.blocks:
            writer.block, self.values = block, shared + block.params
            block.cold = chance.random() < 0.2
            self.fuel = writer.op("int_sub", block.params[0], 1, result=INT)
            alive = writer.op("int_gt", self.fuel, 0, result=BOOL)
            writer.op("guard", alive, True, link=Link(Block(exit=Return(self.pick(INT))), []))
            for _ in range(chance.randint(0, ops)):
                chance.choice([self.pure, self.pure, self.memory, self.memory, self.other])()
            self.finish()

    def pick(self, type_):
        found = [value for value in self.values if value.type == type_]
        if not found or self.chance.random() < 0.2:
            return constant(self.chance.choice(CONSTANTS[type_]))
        value = self.chance.choice(found[-3:] if self.chance.random() < 0.7 else found)
        if self.chance.random() < 0.5:  # values that are used once stay on the stack
            self.values = [each for each in self.values if each is not value]
        return value

    def add(self, *args, **options):
        result = self.writer.op(*args, **options)
        self.values = [*self.values, result]

    def link(self):
        target = self.chance.choice(self.blocks)
        link = Link(target, [self.fuel, *(self.pick(param.type) for param in target.params[1:])])
        if self.chance.random() < 0.3:  # by way of an empty block
            flag = Var(BOOL)
            other = Link(Block(exit=Return(self.pick(INT))), [])
            return Link(Block([flag], exit=Branch(flag, link, other)), [self.pick(BOOL)])
        return link

    def pure(self):
        name = self.chance.choice(_TOTAL)
        self.add(name, *map(self.pick, OPERATIONS[name].params), result=OPERATIONS[name].result)

    def memory(self):
        writer, kind = self.writer, self.chance.randrange(5)
        if kind < 2:
            self.add("getfield", self.cell, result=INT, attr=(CELL, "value"))
        elif kind == 2:
            writer.op("setfield", self.cell, self.pick(INT), attr=(CELL, "value"))
        else:
            items = writer.op("getfield", self.cell, result="[int32", attr=(CELL, "items"))
            index = writer.op("int_and", self.pick(INT), 3, result=INT)
            if kind == 3:
                self.add("array_get", items, index, result=INT)
            else:
                writer.op(
                    "array_set", items, index, writer.op("int_shr", self.pick(INT), 32, result=INT)
                )

    def other(self):
        kind = self.chance.randrange(4)
        if kind == 0 or not self.callees:
            self.writer.op("guard", self.pick(BOOL), self.chance.random() < 0.5, link=self.link())
        elif kind == 1:
            self.add("call", self.cell, self.pick(INT), result=INT, attr="mix")
        else:
            link = None
            if kind == 2:
                link, current = Link(Block(exit=Goto(self.link())), []), self.writer.block
                self.writer.block = link.target
                self.writer.op("catch", result=ERROR)
                self.writer.block = current
            args = (self.cell, self.pick(INT), self.pick(FLOAT))
            self.add("call", *args, result=INT, attr=self.chance.choice(self.callees), link=link)

    def finish(self):
        chance, writer, roll = self.chance, self.writer, self.chance.random()
        if roll < 0.3:
            writer.block.exit = Goto(self.link())
        elif roll < 0.7:
            writer.block.exit = Branch(self.pick(BOOL), self.link(), self.link())
        elif roll < 0.85:
            keys = chance.sample(chance.choice([INTS, range(-2, 8)]), chance.randint(0, 9))
            writer.block.exit = Switch(
                self.pick(INT), {key: self.link() for key in keys}, self.link()
            )
        elif roll < 0.95:
            writer.give(self.pick(INT))
        else:
            writer.op("raise", writer.op("new", result=ERROR))
            writer.block.exit = Propagate()


def add_mix(unit):
    """A call that cannot raise, so may stay on the stack, and whose order shows."""
    mix = unit.define("mix", [CELL, INT], INT, module="m0", can_raise=False)
    cell, value = mix.params
    old = mix.op("getfield", cell, result=INT, attr=(CELL, "value"))
    new = mix.op("int_add", mix.op("int_mul", old, 31, result=INT), value, result=INT)
    mix.op("setfield", cell, new, attr=(CELL, "value"))
    mix.give(old)


def add_main(unit, names):
    """Print what each function gives, or "raised", and what it leaves in the cell."""
    main = unit.main()
    cell = main.op("new", result=CELL)
    main.op("setfield", cell, main.op("new_array", 4, result="[int32"), attr=(CELL, "items"))
    for number, name in enumerate(names):
        handler, after = Block(), Block()
        args = (cell, INTS[number % len(INTS)], CONSTANTS[FLOAT][number % 6])
        main.say(main.op("call", *args, result=INT, attr=name, link=Link(handler, [])))
        main.block.exit = handler.exit = Goto(Link(after, []))
        main.block = handler
        main.op("catch", result=ERROR)
        main.say("raised")
        main.block = after
        main.say(main.op("getfield", cell, result=INT, attr=(CELL, "value")))
    main.give(0)


class Interpreter:
    def __init__(self, unit):
        self.unit, self.pending, self.output = unit, None, []

    def call(self, name, args):
        if name == "support.say":
            return self.output.append(args[0])
        block, known = self.unit.graphs[name].entry, {}

        def value(each):
            return each.value if isinstance(each, Const) else known[each]

        while True:
            known.update(zip(block.params, args, strict=True))
            for op in block.ops:
                args = [value(arg) for arg in op.args]
                known[op.result] = self.execute(op, args)
                if args[0] != args[1] if op.name == "guard" else op.name == "call" and self.pending:
                    link = op.link
                    break
            else:
                match block.exit:
                    case Goto(link):
                        pass
                    case Branch(condition, if_true, if_false):
                        link = if_true if value(condition) else if_false
                    case Switch(key, cases, default):
                        link = cases.get(value(key), default)
                    case Return(result):
                        return value(result)
                    case Propagate():
                        link = None
            if link is None:
                return None
            block, args = link.target, [value(arg) for arg in link.args]

    def execute(self, op, args):
        match op.name:
            case "call":
                return self.call(op.attr, args)
            case "new":
                return {"value": 0}
            case "new_array":
                return [0] * args[0]
            case "getfield":
                return args[0][op.attr[1]]
            case "setfield":
                args[0][op.attr[1]] = args[1]
            case "array_get":
                return args[0][args[1]]
            case "array_set":
                args[0][args[1]] = args[2]
            case "raise" | "catch":
                self.pending = args and args[0]
            case "host":
                return str(args[0])
            case name if name != "guard":
                return OPERATIONS[name].fold(*args)
