"""The classes of syntax trees, which programs see as `_ast`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

# A heading is an abstract class, with "@" if its nodes have positions. A node under "AST" stands
# alone. A field's type ends in "*" for a list and in "?" if it may be None.
_FUNCTION = "name:identifier args:arguments body:stmt* decorator_list:expr* returns:expr?"
_LOOP = "target:expr iter:expr body:stmt* orelse:stmt*"
_TRY = "body:stmt* handlers:excepthandler* orelse:stmt* finalbody:stmt*"
_COMMENT = "type_comment:string?"
_GRAMMAR = {
    "mod": "Module body:stmt* type_ignores:type_ignore*, Interactive body:stmt*,"
    "Expression body:expr, FunctionType argtypes:expr* returns:expr",
    "stmt@": f"FunctionDef {_FUNCTION} {_COMMENT}, AsyncFunctionDef {_FUNCTION} {_COMMENT},"
    "ClassDef name:identifier bases:expr* keywords:keyword* body:stmt* decorator_list:expr*,"
    f"Return value:expr?, Delete targets:expr*, Assign targets:expr* value:expr {_COMMENT},"
    "AugAssign target:expr op:operator value:expr,"
    "AnnAssign target:expr annotation:expr value:expr? simple:int,"
    f"For {_LOOP} {_COMMENT}, AsyncFor {_LOOP} {_COMMENT},"
    "While test:expr body:stmt* orelse:stmt*, If test:expr body:stmt* orelse:stmt*,"
    f"With items:withitem* body:stmt* {_COMMENT}, AsyncWith items:withitem* body:stmt* {_COMMENT},"
    "Match subject:expr cases:match_case*, Raise exc:expr? cause:expr?,"
    f"Try {_TRY}, TryStar {_TRY}, Assert test:expr msg:expr?, Import names:alias*,"
    "ImportFrom module:identifier? names:alias* level:int?, Global names:identifier*,"
    "Nonlocal names:identifier*, Expr value:expr, Pass, Break, Continue",
    "expr@": "BoolOp op:boolop values:expr*, NamedExpr target:expr value:expr,"
    "BinOp left:expr op:operator right:expr, UnaryOp op:unaryop operand:expr,"
    "Lambda args:arguments body:expr, IfExp test:expr body:expr orelse:expr,"
    "Dict keys:expr* values:expr*, Set elts:expr*, ListComp elt:expr generators:comprehension*,"
    "SetComp elt:expr generators:comprehension*,"
    "DictComp key:expr value:expr generators:comprehension*,"
    "GeneratorExp elt:expr generators:comprehension*, Await value:expr, Yield value:expr?,"
    "YieldFrom value:expr, Compare left:expr ops:cmpop* comparators:expr*,"
    "Call func:expr args:expr* keywords:keyword*,"
    "FormattedValue value:expr conversion:int format_spec:expr?, JoinedStr values:expr*,"
    "Constant value:constant kind:string?, Attribute value:expr attr:identifier ctx:expr_context,"
    "Subscript value:expr slice:expr ctx:expr_context, Starred value:expr ctx:expr_context,"
    "Name id:identifier ctx:expr_context, List elts:expr* ctx:expr_context,"
    "Tuple elts:expr* ctx:expr_context, Slice lower:expr? upper:expr? step:expr?",
    "expr_context": "Load, Store, Del",
    "boolop": "And, Or",
    "operator": "Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd,"
    "FloorDiv",
    "unaryop": "Invert, Not, UAdd, USub",
    "cmpop": "Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn",
    "excepthandler@": "ExceptHandler type:expr? name:identifier? body:stmt*",
    "pattern@": "MatchValue value:expr, MatchSingleton value:constant,"
    "MatchSequence patterns:pattern*, MatchMapping keys:expr* patterns:pattern* rest:identifier?,"
    "MatchClass cls:expr patterns:pattern* kwd_attrs:identifier* kwd_patterns:pattern*,"
    "MatchStar name:identifier?, MatchAs pattern:pattern? name:identifier?,"
    "MatchOr patterns:pattern*",
    "type_ignore": "TypeIgnore lineno:int tag:string",
    "AST": "comprehension target:expr iter:expr ifs:expr* is_async:int,"
    "arguments posonlyargs:arg* args:arg* vararg:arg? kwonlyargs:arg* kw_defaults:expr* kwarg:arg?"
    " defaults:expr*, withitem context_expr:expr optional_vars:expr?,"
    "match_case pattern:pattern guard:expr? body:stmt*",
    "AST@": f"arg arg:identifier annotation:expr? {_COMMENT}, keyword arg:identifier? value:expr,"
    "alias name:identifier asname:identifier?",
}
POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")

CLASSES: dict[str, Any] = {}
# For each concrete class, the name and the type of each field.
FIELDS: dict[type, list[list[str]]] = {}
# Of those, the names of the fields that can hold nodes with fields of their own.
BRANCHES: dict[type, list[str]] = {}
_LEAVES = "identifier string int constant expr_context boolop operator unaryop cmpop".split()


def _initialize(self: Any, /, *values: object, **named: object) -> None:
    fields = self._fields
    if len(values) > len(fields):
        limit = f"at most {len(fields)} positional argument{'' if len(fields) == 1 else 's'}"
        raise TypeError(f"{type(self).__name__} constructor takes {limit}")
    for index, value in enumerate(values):
        setattr(self, fields[index], value)
    for name in named:
        if name in fields[: len(values)]:
            raise TypeError(f"{type(self).__name__} got multiple values for argument '{name}'")
        setattr(self, name, named[name])


def _reduce(self: Any) -> object:
    return type(self), (), self.__dict__


def _define(name: str, base: type, fields: list[list[str]], members: dict[str, object]) -> type:
    names = tuple([field for field, _ in fields])
    members = {"__module__": "ast", "_fields": names, "__match_args__": names, **members}
    for field, kind in fields:
        if kind[-1] == "?":
            members[field] = None
    defined = CLASSES[name] = type(name, (base,), members)
    return defined


def _define_all() -> None:
    methods = {"__init__": _initialize, "__reduce__": _reduce, "_attributes": ()}
    root = _define("AST", object, [], methods)
    for heading, rules in _GRAMMAR.items():
        members: dict[str, object] = {"_attributes": POSITION if heading[-1] == "@" else ()}
        if heading[-1] == "@" and heading != "pattern@":
            members["end_lineno"] = members["end_col_offset"] = None
        base = root
        if not heading.startswith("AST"):
            base, members = _define(heading.rstrip("@"), root, [], members), {}
        for rule in rules.split(","):
            name, *words = rule.split()
            fields = [word.split(":") for word in words]
            signature = ", ".join([f"{kind} {field}" for field, kind in fields])
            members["__doc__"] = f"{name}({signature})" if fields else name
            class_ = _define(name, base, fields, members)
            FIELDS[class_] = fields
            BRANCHES[class_] = [field for field, kind in fields if kind.rstrip("*?") not in _LEAVES]


_define_all()
if TYPE_CHECKING:
    from ast import *  # noqa: F403
else:
    globals().update(CLASSES)


def children(node: Any) -> list[Any]:
    found = []
    for field in BRANCHES[type(node)]:
        value = getattr(node, field)
        if type(value) is list:
            found += value
        else:
            found.append(value)
    return [child for child in found if child is not None] if None in found else found


def place(node: Any, first: Any, last: Any) -> Any:
    """Make the node span from one node or token to another."""
    node.lineno = first.lineno
    node.col_offset = first.col_offset
    node.end_lineno = last.end_lineno
    node.end_col_offset = last.end_col_offset
    return node


def docstring(body: list[Any]) -> str | None:
    if body and type(body[0]) is CLASSES["Expr"] and type(body[0].value) is CLASSES["Constant"]:
        value = body[0].value.value
        return value if type(value) is str else None
    return None


def methods_of(visitor: type) -> dict[type, Any]:
    """A class's methods that are named after classes of nodes, by those classes."""
    return {
        kind: getattr(visitor, name) for name, kind in CLASSES.items() if hasattr(visitor, name)
    }
