"""The shape that an annotation gives, or that an expression evidently has."""

import ast
from collections.abc import Callable, Mapping

from translator.python.embedding.api import (
    ANY,
    BIG_INT,
    BOOL,
    BYTES,
    FLOAT,
    INT,
    NONE,
    STR,
    Function,
    Shape,
    optional,
    union,
)
from translator.python.embedding.scopes import Defined, Meaning, Scope

_STANDARD = ("builtins", "typing", "typing_extensions", "collections.abc", "collections")
_SCALARS = {
    **{f"builtins.{each.name}": each for each in (BOOL, INT, FLOAT, STR, BYTES)},
    **{f"datetime.{name}": Shape(name) for name in ("date", "datetime", "time", "timedelta")},
    **{"decimal.Decimal": Shape("decimal"), "twinpath.BigInt": BIG_INT},
    **{"typing.NoReturn": NONE, "typing.Never": NONE, "typing.LiteralString": STR},
}
_GENERIC = {
    alias: name
    for name, aliases in {
        "list": "list List MutableSequence",
        "set": "set Set MutableSet",
        "frozenset": "frozenset FrozenSet AbstractSet",
        "dict": "dict Dict Mapping MutableMapping",
        "sequence": "Sequence",
        "iterable": "Iterable",
        "iterator": "Iterator Generator",
    }.items()
    for alias in aliases.split()
}
_TRANSPARENT = ("Annotated", "Final", "ClassVar", "InitVar")
_LITERALS = {type(None): NONE, bool: BOOL, int: INT, float: FLOAT, str: STR, bytes: BYTES}
_BUILTIN_RESULTS = {
    **dict.fromkeys(("len", "ord", "hash"), INT),
    **dict.fromkeys(("repr", "format", "chr", "hex"), STR),
    **dict.fromkeys(("isinstance", "any", "all", "hasattr", "callable"), BOOL),
}
_TEXT_METHODS = ("join", "format", "upper", "lower", "strip", "replace", "title")
_LONGEST_TUPLE, _MOST_ARGUMENTS = 7, 15


def standard_name(meaning: Meaning) -> str:
    module, _, name = meaning.rpartition(".") if isinstance(meaning, str) else ("", "", "")
    return name if module in (*_STANDARD, "abc", "dataclasses", "enum", "functools") else ""


class Shaper:
    def __init__(
        self, class_shape: Callable[[Defined], Shape], function: Callable[[Defined], Function]
    ) -> None:
        self._class_shape = class_shape
        self._function = function
        self._expanding: list[Meaning] = []

    def annotation(self, node: ast.expr | None, scope: Scope, own: Shape = ANY) -> Shape:
        """`own` is what `Self` means."""
        match node:
            case ast.Constant(None):
                return NONE
            case ast.Constant(str(text)):
                try:
                    return self.annotation(ast.parse(text.strip(), mode="eval").body, scope, own)
                except SyntaxError:
                    return ANY
            case ast.BinOp(left, ast.BitOr(), right):
                return union([self.annotation(each, scope, own) for each in (left, right)])
            case ast.Subscript(origin, index):
                items = index.elts if isinstance(index, ast.Tuple) else [index]
                return self._applied(scope.meaning(origin), items, scope, own)
            case ast.Name() | ast.Attribute():
                return self._applied(scope.meaning(node), [], scope, own)
            case ast.Call(callee, [_, base]) if standard_name(scope.meaning(callee)) == "NewType":
                return self.annotation(base, scope)
        return ANY

    def _applied(self, origin: Meaning, items: list[ast.expr], scope: Scope, own: Shape) -> Shape:
        if isinstance(origin, Defined):
            return self._defined(origin)
        name = "AbstractSet" if origin == "collections.abc.Set" else standard_name(origin)
        if name == "Literal":
            return union([self.expression(each, scope, {}) for each in items])
        if name == "Callable" and items and isinstance(items[0], ast.List):
            *params, result = [
                self.annotation(each, scope, own) for each in (*items[0].elts, items[-1])
            ]
            return (
                Shape("callable", (*map(_held, params), result))
                if len(params) <= _MOST_ARGUMENTS
                else ANY
            )
        shapes = [self.annotation(each, scope, own) for each in items] or [ANY]
        if name in _GENERIC:
            count = 2 if _GENERIC[name] == "dict" else 1
            return Shape(_GENERIC[name], tuple(map(_held, [*shapes, ANY][:count])))
        if name in ("tuple", "Tuple"):
            if not items or ast.unparse(items[-1]) == "...":
                return Shape("row", (_held(shapes[0]),))
            return _tuple(shapes)
        if name in ("Optional", "Union"):
            return optional(shapes[0]) if name == "Optional" else union(shapes)
        return (
            own
            if name == "Self"
            else shapes[0]
            if name in _TRANSPARENT
            else _SCALARS.get(origin, ANY)
        )

    def _defined(self, found: Defined) -> Shape:
        if isinstance(found.node, ast.ClassDef):
            return self._class_shape(found)
        if found in self._expanding or not isinstance(found.node, ast.Assign | ast.AnnAssign):
            return ANY
        self._expanding.append(found)
        shape = self.annotation(found.node.value, found.scope)
        self._expanding.pop()
        return shape

    def expression(self, node: ast.expr | None, scope: Scope, known: Mapping[str, Shape]) -> Shape:
        """`known` has the variables that hide the module's, and attributes such as "self.x"."""

        def of(each: ast.expr) -> Shape:
            return self.expression(each, scope, known)

        match node:
            case None:
                return NONE
            case ast.Constant(value):
                is_big = isinstance(value, int) and value >> 63
                return BIG_INT if is_big else _LITERALS.get(type(value), ANY)
            case ast.Name() | ast.Attribute():
                return known.get(ast.unparse(node), ANY)
            case ast.JoinedStr():
                return STR
            case ast.UnaryOp(ast.Not()):
                return BOOL
            case ast.UnaryOp(_, operand) if of(operand) in (INT, FLOAT):
                return of(operand)
            case ast.Compare(left, operators, others):
                is_test = all(
                    isinstance(each, ast.Is | ast.IsNot | ast.In | ast.NotIn) for each in operators
                )
                is_plain = all(of(each) in _LITERALS.values() for each in (left, *others))
                return BOOL if is_test or is_plain else ANY
            case ast.IfExp(_, first, second):
                return union([of(first), of(second)])
            case ast.BoolOp(_, values):
                return union(list(map(of, values)))
            case ast.BinOp(left, operator, right):
                return _arithmetic(of(left), operator, of(right))
            case ast.Tuple(items) if not any(isinstance(each, ast.Starred) for each in items):
                return _tuple(list(map(of, items)))
            case ast.List() | ast.ListComp():
                return Shape("list", (ANY,))
            case ast.Dict() | ast.DictComp():
                return Shape("dict", (ANY, ANY))
            case ast.Call(ast.Attribute(owner, name)) if name in _TEXT_METHODS and of(owner) == STR:
                return STR
            case ast.Call(callee) if ast.unparse(callee).partition(".")[0] not in known:
                return self._result(scope.meaning(callee))
        return ANY

    def _result(self, callee: Meaning) -> Shape:
        if isinstance(callee, str):
            return _BUILTIN_RESULTS.get(standard_name(callee)) or _SCALARS.get(callee, ANY)
        if isinstance(callee.node, ast.ClassDef):
            return self._class_shape(callee)
        return self._function(callee).result if isinstance(callee.node, ast.FunctionDef) else ANY

    def result_of(self, node: ast.FunctionDef, scope: Scope, known: Mapping[str, Shape]) -> Shape:
        """Of a function that has no annotation for it."""
        inner = _own_nodes(node)
        changed = {
            each.id
            for each in inner
            if isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Load)
        }
        known = {**known, **dict.fromkeys(changed, ANY)}
        if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inner):
            yielded = [
                self.expression(each.value, scope, known) if isinstance(each, ast.Yield) else ANY
                for each in inner
                if isinstance(each, ast.Yield | ast.YieldFrom)
            ]
            return Shape("iterator", (_held(union(yielded)),))
        returned = [
            self.expression(each.value, scope, known)
            for each in inner
            if isinstance(each, ast.Return)
        ]
        if not returned and isinstance(node.body[-1], ast.Raise):
            return ANY  # it is there to be overridden
        return union(returned + [NONE] * _may_fall_through(node.body))


def _held(shape: Shape) -> Shape:
    return ANY if shape == NONE else shape


def _tuple(items: list[Shape]) -> Shape:
    if 1 <= len(items) <= _LONGEST_TUPLE:
        return Shape("tuple", tuple(map(_held, items)))
    return Shape("row", (_held(union(items)),))


def _arithmetic(left: Shape, operator: ast.operator, right: Shape) -> Shape:
    if {left, right} <= {INT, FLOAT} and not isinstance(operator, ast.Pow):
        return FLOAT if FLOAT in (left, right) or isinstance(operator, ast.Div) else INT
    return STR if left == STR and (right in (STR, INT) or isinstance(operator, ast.Mod)) else ANY


def _own_nodes(function: ast.FunctionDef) -> list[ast.AST]:
    found: list[ast.AST] = list(function.body)
    for node in found:
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef):
            found += ast.iter_child_nodes(node)
    return found


def _may_fall_through(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.If(_, first, second)]:
            return _may_fall_through(first) or _may_fall_through(second)
        case [ast.Return() | ast.Raise()]:
            return False
    return True
