"""Writes out the busiest methods of a program's plain dataclasses, so that they are compiled.

    @dataclass                class Point:
    class Point:        ->        x: int = 0
        x: int = 0                def __init__(self, x=x): ...
                                  def __eq__(self, other): ...
                              dataclass(Point)

The decorator keeps the methods that a class has, and adds the rest as usual. A class is left alone
unless its fields are plain to see: one with bases, for example, or with `InitVar`.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass

# Globals that no source can spell.
_MARKER, _OBJECT, _HASH = "_<factory>", "_<object>", "_<hash>"
_HIDDEN = {"MARKER_": _MARKER, "OBJECT_": _OBJECT, "HASH_": _HASH}
_OPTIONS = {"frozen", "order", "repr", "eq", "match_args"}
_FIELD_OPTIONS = {"default", "default_factory", "repr", "metadata"}
_PLAIN_DEFAULTS = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple)


@dataclass
class _Field:
    name: str
    annotation: ast.expr
    default: str = ""  # as the class body can spell it
    factory: str = ""


def write_out_methods(tree: ast.Module) -> None:
    """Only the module's own statements are looked at."""
    spellings: dict[str, str] = {}
    has_text_annotations = False
    body: list[ast.stmt] = []
    for statement in tree.body:
        body.append(statement)
        match statement:
            case ast.ImportFrom("__future__", aliases):
                has_text_annotations |= any(alias.name == "annotations" for alias in aliases)
            case ast.ImportFrom("dataclasses" | "typing", aliases, 0):
                spellings |= {alias.asname or alias.name: alias.name for alias in aliases}
            case ast.Import([ast.alias("dataclasses", None)]):
                spellings |= {f"dataclasses.{name}": name for name in ("dataclass", "field")}
            case ast.ClassDef(bases=[], keywords=[], decorator_list=[decorator]):
                options = _options_of(decorator, spellings)
                fields = None if options is None else _fields_of(statement, spellings)
                if options is not None and fields:
                    _add_methods(statement, fields, options, has_text_annotations)
                    statement.decorator_list = []
                    call = ast.Expr(ast.Call(decorator, [ast.Name(statement.name, ast.Load())], []))
                    body[-1:] = [*_placed(_hidden_imports(), statement), statement]
                    body.append(ast.fix_missing_locations(ast.copy_location(call, decorator)))
                spellings.pop(statement.name, None)
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                spellings.pop(name, None)
    tree.body = body


def _options_of(decorator: ast.expr, spellings: dict[str, str]) -> dict[str, bool] | None:
    call = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
    options = {
        keyword.arg: bool(keyword.value.value)
        for keyword in call.keywords
        if keyword.arg in _OPTIONS and isinstance(keyword.value, ast.Constant)
    }
    is_plain = not call.args and len(options) == len(call.keywords)
    return options if is_plain and spellings.get(ast.unparse(call.func)) == "dataclass" else None


def _fields_of(node: ast.ClassDef, spellings: dict[str, str]) -> list[_Field] | None:
    fields: list[_Field] = []
    bound = ["self", "__init__", "__eq__", "__hash__", "__setattr__", "__slots__"]
    for statement in node.body:
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation, value, 1):
                text = ast.unparse(annotation)
                text = spellings.get(text.partition("[")[0].strip("'"), "") + text
                if "InitVar" in text or "KW_ONLY" in text or name.startswith("__"):
                    return None
                if "ClassVar" not in text:
                    if (field := _field(name, annotation, value, spellings)) is None:
                        return None
                    fields.append(field)
                elif not text.removeprefix("typing.").startswith("ClassVar"):
                    return None
                bound.append(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.Assign([ast.Name(name)]):
                bound += [] if name in bound[6:] and name not in _names(fields) else [name]
            case ast.Expr(ast.Constant()) | ast.Pass():
                pass
            case _:
                return None
    has_defaults = [bool(field.default) for field in fields]
    is_clear = len(set(bound)) == len(bound) and not any(each.factory in bound for each in fields)
    return fields if is_clear and has_defaults == sorted(has_defaults) else None


def _names(fields: list[_Field]) -> list[str]:
    return [field.name for field in fields]


def _field(
    name: str, annotation: ast.expr, value: ast.expr | None, spellings: dict[str, str]
) -> _Field | None:
    if value is None or isinstance(value, _PLAIN_DEFAULTS):
        return _Field(name, annotation, "" if value is None else name)
    if not isinstance(value, ast.Call) or spellings.get(ast.unparse(value.func)) != "field":
        return None
    given = {keyword.arg: keyword.value for keyword in value.keywords}
    if value.args or not given.keys() <= _FIELD_OPTIONS:
        return None
    factory = given.get("default_factory")
    if factory is None:
        is_plain = isinstance(given.get("default", ast.Constant(0)), _PLAIN_DEFAULTS)
        default = f"{name}.default" if "default" in given else ""
        return _Field(name, annotation, default) if is_plain else None
    # The name is looked up at each call, so it must be one that nobody binds anew.
    is_fixed = isinstance(factory, ast.Name) and factory.id in ("list", "dict", "set")
    return _Field(name, annotation, "MARKER_", ast.unparse(factory)) if is_fixed else None


def _add_methods(
    node: ast.ClassDef, fields: list[_Field], options: dict[str, bool], has_text_annotations: bool
) -> None:
    parameters, lines = ["self"], []
    for field in fields:
        name = field.name
        shown = (
            ast.unparse(field.annotation) if has_text_annotations else f"__annotations__[{name!r}]"
        )
        parameters.append(f"{name}: {shown}" + (f" = {field.default}" if field.default else ""))
        value = f"{field.factory}() if {name} is MARKER_ else {name}" if field.factory else name
        is_frozen = options.get("frozen")
        lines.append(
            f"OBJECT_.__setattr__(self, {name!r}, {value})"
            if is_frozen
            else f"self.{name} = {value}"
        )
    if any(getattr(each, "name", "") == "__post_init__" for each in node.body):
        lines.append("self.__post_init__()")
    source = f"def __init__({', '.join(parameters)}) -> None: {'; '.join(lines)}\n"
    if has_text_annotations:
        source += "__init__.__annotations__['return'] = None\n"
    own, other = (
        "".join(f"{side}.{name}, " for name in _names(fields)) for side in ("self", "other")
    )
    if options.get("eq", True):
        result = f"({own}) == ({other}) if other.__class__ is self.__class__ else NotImplemented"
        source += f"def __eq__(self, other): return {result}\n"
        source += f"def __hash__(self): return HASH_(({own}))\n" if options.get("frozen") else ""
    node.body += _placed(ast.parse(source).body, node)


def _hidden_imports() -> list[ast.stmt]:
    return [
        ast.ImportFrom("dataclasses", [ast.alias("_HAS_DEFAULT_FACTORY", _MARKER)], 0),
        ast.ImportFrom("builtins", [ast.alias("object", _OBJECT), ast.alias("hash", _HASH)], 0),
    ]


def _placed(statements: list[ast.stmt], origin: ast.ClassDef) -> list[ast.stmt]:
    for node in (each for statement in statements for each in ast.walk(statement)):
        if isinstance(node, ast.Name):
            node.id = _HIDDEN.get(node.id, node.id)
        if isinstance(node, ast.stmt | ast.expr | ast.arg | ast.alias):
            node.lineno = node.end_lineno = origin.lineno
            node.col_offset = node.end_col_offset = 0
    return statements
