"""Units whose graphs are written by hand, for what restricted Python cannot say."""

from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Op, Return, Var
from translator.flow.program import ClassDef, Field, Function
from translator.flow.types import BOOL, FLOAT, INT, STR, VOID
from translator.restricted.arrays import Byte, Int32

CONTEXT = "translator.restricted.context.Context"
ERROR = "translator.restricted.context.Error"
_TYPES = {bool: BOOL, int: INT, float: FLOAT, str: STR, Byte: "byte", Int32: "int32"}


def constant(value):
    return value if isinstance(value, Var | Const) else Const(value, _TYPES[type(value)])


class Instance:
    """A prebuilt object."""

    def __init__(self, class_name, **fields):
        self.class_name = class_name
        vars(self).update(fields)


class Writer:
    """Appends operations to its current block."""

    def __init__(self, graph):
        self.block = graph.entry
        self.params = graph.entry.params

    def op(self, name, *args, result=None, attr=None, link=None):
        variable = None if result in (None, VOID) else Var(result)
        self.block.ops.append(Op(name, [constant(arg) for arg in args], variable, attr, link))
        return variable

    def say(self, value):
        """Print a string of ASCII, or a number or bool as an integer."""
        value = constant(value)
        if value.type == FLOAT:
            value = self.op("host", value, result=INT, attr="float_to_bits")
        elif value.type == BOOL:
            value = self.op("bool_to_int", value, result=INT)
        if value.type == INT:
            value = self.op("host", value, result=STR, attr="str_from_int")
        self.op("call", value, attr="support.say")

    def give(self, value=None):
        self.block.exit = Return(None if value is None else constant(value))


class HandUnit:
    def __init__(self, base=None, entry="main"):
        self.name = "hand"
        self.base = base
        self.entry = entry
        self.context_class = CONTEXT
        self.classes, self.functions, self.graphs = {}, {}, {}
        self.objects, self.baked, self.keys = {}, {}, {}
        self.loaded = []
        if base is None:
            self.add_class(ERROR, module="support")
            self.add_class(CONTEXT, module="support", pending=ERROR)
            self._add_say()

    def add_class(self, name, base=None, module="m", options=None, **fields):
        declared = {field: Field(type_) for field, type_ in fields.items()}
        self.classes[name] = ClassDef(name, module, base, declared, **(options or {}))

    def declare(self, name, params, result, module="m", method=None, **options):
        owner = params[0] if method else None
        self.functions[name] = Function(name, module, tuple(params), result, owner, **options)
        if method:
            self.classes[owner].methods[method] = name

    def define(self, name, params, result, **options):
        self.declare(name, params, result, **options)
        self.graphs[name] = Graph(name, Block([Var(type_) for type_ in params]), result)
        return Writer(self.graphs[name])

    def main(self):
        return self.define("main", ["[str"], INT)

    def graph(self, function):
        self.loaded.append(function)
        return self.graphs[function]

    def module_key(self, module):
        return self.keys.get(module)

    def prebuilt(self):
        self.loaded.append("prebuilt")
        return self.objects | self.baked

    def exported(self):
        return self.objects

    def class_of(self, instance):
        if isinstance(instance, Instance):
            return instance.class_name
        return "[" + _TYPES.get(instance.item_type, instance.item_type)

    def name_of(self, function):
        return function.__name__

    def _add_say(self):
        say = self.define("support.say", [STR], VOID, module="support", can_raise=False)
        line = say.op("host", say.params[0], "\n", result=STR, attr="str_concat")
        size = say.op("host", line, result=INT, attr="str_len")
        data = say.op("new_array", size, result="[byte")
        index = Var(INT)
        loop, body, end = Block([index]), Block(), Block()
        say.block.exit, say.block = Goto(Link(loop, [constant(0)])), loop
        loop.exit = Branch(
            say.op("int_lt", index, size, result=BOOL), Link(body, []), Link(end, [])
        )
        say.block = body
        say.op("array_set", data, index, say.op("host", line, index, result=INT, attr="str_unit"))
        body.exit = Goto(Link(loop, [say.op("int_add", index, 1, result=INT)]))
        say.block = end
        say.op("host", 1, data, size, result=BOOL, attr="write_stream")
        say.give()


def lines(result):
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout.decode().splitlines()
