"""Compositional inference: guesses a function's parameters from what its body does with them.

    def total(prices, n):                prices: list[int] or list[float]
        for i in range(n):          ->   n: int
            ... prices[i] * 0.5

Each function is summarized alone, and its summary serves those that pass their parameters on to it.
"""

import ast
from dataclasses import dataclass, field

from interp.code import Code
from interp.objects import types
from interp.objects.instance import SLOT_MARK
from interp.objects.strings import intern
from translator.python.classes import Classes, PredictedClass
from translator.python.sources.kinds import OPEN, Expected, Kind, union
from translator.python.sources.syntax import Function, Source, last_name, own_nodes, parameters_of

_BUILT_IN = {"list": types.LIST, "str": types.STR, "dict": types.DICT, "set": types.SET}
_ARITHMETIC = (ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)
_SHIFTS = (ast.LShift, ast.RShift)
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_OF_INTS = ("range", "chr", "hex", "bin", "gcd", "isqrt", "factorial")
_OF_NUMBERS = ("abs", "round", "divmod", "sqrt", "exp", "log", "sin", "cos", "floor", "ceil")
_OF_SEQUENCES = ("len", "sorted", "reversed", "enumerate", "zip", "sum")
_MOST_CLASSES = 4
_DEEPEST = 3


@dataclass(eq=False)
class _Usage:
    """What is done with a value: "int", "number", "str", "sequence" or "mapping"; its attributes
    that are named; and the same for its items."""

    roles: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    item: "_Usage | None" = None
    # The parameters that it is passed as.
    passed_as: list["_Usage"] = field(default_factory=list)

    def of_item(self, role: str = "sequence") -> "_Usage":
        self.roles.add(role)
        self.item = self.item or _Usage()
        return self.item


class Guesser:
    def __init__(self, sources: list[Source], classes: Classes) -> None:
        self.classes = classes
        self._sources = {source.builder.module: source for source in sources}
        self._summaries: dict[Function, list[_Usage]] = {}
        self._unread: list[tuple[Source, Function]] = []

    def guesses(self, code: Code) -> list[list[Expected]]:
        """Likely kinds of the parameters: with numbers as ints, and with numbers as floats."""
        source = self._sources.get(code.module)
        function = None if source is None else source.definition_of(code)
        if source is None or not isinstance(function, Function):
            return []
        usages = self._summary(source, function)
        while self._unread:
            self._read(*self._unread.pop())
        named = usages[: code.positional + code.keyword_only]
        found: list[list[Expected]] = []
        for number in ("int", "float"):
            guess = [self._kind([usage], number, 0) for usage in named]
            if guess not in found and any(expected != OPEN for expected in guess):
                found.append(guess)
        return found

    def _summary(self, source: Source, function: Function) -> list[_Usage]:
        if function not in self._summaries:
            self._summaries[function] = [_Usage() for _ in parameters_of(function)]
            self._unread.append((source, function))
        return self._summaries[function]

    def _read(self, source: Source, function: Function) -> None:
        names = [arg.arg for arg in parameters_of(function)]
        reader = _Reader(dict(zip(names, self._summaries[function], strict=True)))
        positional = [*function.args.posonlyargs, *function.args.args]
        for arg, default in zip(
            reversed(positional), reversed(function.args.defaults), strict=False
        ):
            reader.note(ast.Name(arg.arg), _role_of(default))
        nodes = list(own_nodes(function))
        for node in nodes:
            reader.bind(node)
        for node in nodes:
            reader.use(node)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                if (callee := source.functions.get(node.func.id)) is not None:
                    for given, usage in zip(node.args, self._summary(source, callee), strict=False):
                        if (own := reader.usage_of(given)) is not None:
                            own.passed_as.append(usage)

    def _kind(self, usages: list[_Usage], number: str, depth: int) -> Expected:
        for usage in usages:
            usages += [other for other in usage.passed_as if other not in usages]
        roles = {role for usage in usages for role in usage.roles}
        attributes = {name for usage in usages for name in usage.attributes}
        items = [usage.item for usage in usages if usage.item is not None]
        if attributes:
            fitting = [
                name
                for name, w_type in _BUILT_IN.items()
                if all(w_type.search(intern(each), 0) is not None for each in attributes)
            ]
            if not fitting:
                own = [c for c in self.classes.all.values() if self._offers(c, attributes)]
                return union(Kind(c.name) for c in own) if 0 < len(own) <= _MOST_CLASSES else OPEN
            name = "dict" if "mapping" in roles and "dict" in fitting else fitting[0]
        elif "str" in roles or "mapping" in roles:
            name = "str" if "str" in roles else "dict"
        elif "sequence" in roles:
            name = "list"
        else:
            return (Kind("int" if "int" in roles else number),) if roles else OPEN
        held = self._kind(items, number, depth + 1) if items and depth < _DEEPEST else OPEN
        if held != OPEN and name == "list":
            # The entry of a function cannot tell lists apart, so one guess must serve for both.
            is_number = held == (Kind(number),) and all("int" not in item.roles for item in items)
            return (Kind(name, ((Kind("float"), Kind("int")) if is_number else held,)),)
        return (Kind(name),)

    def _offers(self, predicted: PredictedClass, attributes: set[str]) -> bool:
        fields = {name.text.removeprefix(SLOT_MARK) for name in predicted.fields}
        return bool(fields or predicted.is_instantiated) and all(
            name in fields or self.classes.look_up(predicted, None, intern(name))[1]
            for name in attributes
        )


class _Reader:
    def __init__(self, variables: dict[str, _Usage]) -> None:
        self.variables = variables
        self.counters: set[str] = set()  # the targets of loops over ranges

    def usage_of(self, node: ast.expr, depth: int = 0) -> _Usage | None:
        if isinstance(node, ast.Name):
            return self.variables.get(node.id)
        if isinstance(node, ast.Subscript) and depth < _DEEPEST:
            owner = self.usage_of(node.value, depth + 1)
            if owner is None or isinstance(node.slice, ast.Slice):
                return owner
            return owner.of_item("mapping" if _role_of(node.slice) == "str" else "sequence")
        return None

    def note(self, node: ast.expr, role: str | None) -> None:
        if role is not None and (usage := self.usage_of(node)) is not None:
            usage.roles.add(role)

    def bind(self, node: ast.AST) -> None:
        """Follow a parameter, or an item of one, into a variable."""
        match node:
            case ast.For(target, iterable) | ast.comprehension(target, iterable):
                match target, iterable:
                    case ast.Name(name), ast.Call(ast.Name("range")):
                        self.counters.add(name)
                    case ast.Tuple([_, item]), ast.Call(ast.Name("enumerate"), [items, *_]):
                        self._bind_item(item, items)
                    case ast.Tuple(targets), ast.Call(ast.Name("zip"), iterables):
                        for item, items in zip(targets, iterables, strict=False):
                            self._bind_item(item, items)
                    case _:
                        self._bind_item(target, iterable)
            case ast.Assign([ast.Name(name)], value):
                if (usage := self.usage_of(value)) is not None:
                    self.variables.setdefault(name, usage)

    def _bind_item(self, target: ast.expr, iterable: ast.expr) -> None:
        if isinstance(target, ast.Name) and (usage := self.usage_of(iterable)) is not None:
            self.variables.setdefault(target.id, usage.of_item())

    def use(self, node: ast.AST) -> None:
        match node:
            case ast.Attribute(owner, name):
                if (usage := self.usage_of(owner)) is not None:
                    usage.attributes.add(name)
            case ast.Subscript(_, ast.Slice(lower, upper)):
                for bound in filter(None, (lower, upper)):
                    self.note(bound, "int")
            case ast.Subscript():
                self.usage_of(node)
            case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
                self._operands(left, op, right)
            case ast.Compare(left, [op, *_], [right, *_]) if not isinstance(op, ast.In | ast.NotIn):
                self._operands(left, op, right)
            case ast.UnaryOp(ast.USub(), operand):
                self.note(operand, "number")
            case ast.Call(callee, arguments):
                for argument in arguments:
                    self._argument(last_name(callee), argument)

    def _operands(self, left: ast.expr, op: ast.AST, right: ast.expr) -> None:
        for operand, other in ((left, right), (right, left)):
            role = _role_of(other)
            is_counter = isinstance(other, ast.Name) and other.id in self.counters
            if isinstance(op, _SHIFTS) or (isinstance(op, _BITWISE) and role == "number"):
                role = "int"
            elif isinstance(op, ast.Mod) and _role_of(left) == "str":
                role = None
            elif isinstance(op, ast.Mult) and (role == "str" or isinstance(other, ast.List)):
                role = "int"
            elif role is None and (is_counter or isinstance(op, _ARITHMETIC)):
                role = "number"
            elif role is None and isinstance(op, _ORDERINGS + (ast.Add,)):
                role = "number" if isinstance(other, ast.BinOp) else None
            self.note(operand, role)

    def _argument(self, callee: str, argument: ast.expr) -> None:
        if callee in _OF_INTS:
            parts = (
                [argument.left, argument.right] if isinstance(argument, ast.BinOp) else [argument]
            )
            for part in parts:
                self.note(part, "int")
        elif callee in _OF_NUMBERS or callee == "ord":
            self.note(argument, "str" if callee == "ord" else "number")
        elif callee in _OF_SEQUENCES and (usage := self.usage_of(argument)) is not None:
            usage.of_item().roles.update(["number"] if callee == "sum" else [])


def _role_of(node: ast.expr) -> str | None:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float, str):
        return "str" if isinstance(node.value, str) else "number"
    return None
