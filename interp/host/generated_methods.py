"""Compiles beforehand what `dataclasses` will pass to `exec`.

The translating CPython's `dataclasses` is run on a skeleton of each class, which has its names and
options and none of its code. Each text that it makes becomes a function of the module, and is
offered to `_generated_methods`. At run time that function is used only for the very same text.
"""

from __future__ import annotations

import ast
import builtins
import importlib.util
import typing
from collections.abc import Iterator
from dataclasses import KW_ONLY, InitVar, dataclass, field
from functools import cache
from typing import Any

MAKER = "__create_fn__"
_FIELDLESS_BASES = {"ABC", "Generic", "Protocol", *vars(builtins)}


@dataclass
class Dataclass:
    """What the decorator is expected to do to one class statement."""

    node: ast.ClassDef
    skeleton: type
    texts: dict[str, str] = field(default_factory=dict)  # by the method that each makes
    # By field, with inherited ones: its default or the factory of that.
    defaults: dict[str, ast.expr] = field(default_factory=dict)
    is_sure: bool = True  # that no option, and no field of a base, is out of sight


def offer_methods(tree: ast.Module) -> None:
    """Start the module with a definition of each of `texts_of`, in that order."""
    added: list[ast.stmt] = []
    for text, node in texts_of(find_dataclasses(tree)).items():
        offer = ast.parse(f"_generated_methods_offer_({text!r}, {MAKER})").body[0]
        added += [_placed(_maker(text), node), _placed(offer, node)]
    if added:
        first = ast.parse("from _generated_methods import offer as _generated_methods_offer_")
        last = ast.parse(f"del _generated_methods_offer_, {MAKER}")
        start = int(ast.get_docstring(tree, clean=False) is not None)
        start += sum(getattr(each, "module", "") == "__future__" for each in tree.body)
        origin = tree.body[start]
        added = [_placed(first.body[0], origin), *added, _placed(last.body[0], origin)]
        tree.body[start:start] = added


def texts_of(found: list[Dataclass]) -> dict[str, ast.ClassDef]:
    return {text: each.node for each in found for text in each.texts.values()}


def _maker(text: str) -> ast.stmt:
    """Its annotations are set apart, since the module may be one that keeps them as strings."""
    maker = ast.parse(text).body[0]
    assert isinstance(maker, ast.FunctionDef)
    method = maker.body[0]
    assert isinstance(method, ast.FunctionDef)
    args = [*method.args.args, *method.args.kwonlyargs]
    annotations = {arg.arg: arg.annotation for arg in args} | {"return": method.returns}
    method.returns = None
    for arg in args:
        arg.annotation = None
    if items := [f"{name!r}: {ast.unparse(node)}" for name, node in annotations.items() if node]:
        maker.body[1:1] = ast.parse(f"{method.name}.__annotations__ = {{{','.join(items)}}}").body
    return maker


def _placed(statement: ast.stmt, origin: ast.stmt) -> ast.stmt:
    """On the origin's line. The line within the text, which tracebacks show, is its column."""
    for node in ast.walk(statement):
        if isinstance(node, ast.stmt | ast.expr | ast.arg | ast.alias | ast.keyword):
            node.col_offset = node.end_col_offset = node.lineno
            node.lineno = node.end_lineno = origin.lineno
    return statement


def find_dataclasses(tree: ast.Module) -> list[Dataclass]:
    found: list[Dataclass] = []
    # The dataclasses that each class so far is or derives from, or None if they are not known.
    ancestors: dict[str, list[Dataclass] | None] = {name: [] for name in _FIELDLESS_BASES}
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    for node in sorted(nodes, key=lambda node: node.lineno):
        inherited = [ancestors.get(_last_name(base)) for base in node.bases]
        bases = list({id(base): base for each in inherited for base in each or ()}.values())
        if (own := _rehearse(node, bases)) is not None:
            options = getattr(node.decorator_list[-1], "keywords", ())
            is_literal = all(isinstance(each.value, ast.Constant) for each in options)
            own.is_sure = is_literal and None not in inherited
            found.append(own)
        ancestors[node.name] = None if None in inherited else [own] if own else bases
    return found


def _rehearse(node: ast.ClassDef, bases: list[Dataclass]) -> Dataclass | None:
    if not node.decorator_list or _last_name(decorator := node.decorator_list[-1]) != "dataclass":
        return None
    library, texts = _library()
    defaults = {name: value for base in bases[::-1] for name, value in base.defaults.items()}
    try:
        namespace = dict(_members(node, defaults))
        skeleton = type(node.name, tuple(base.skeleton for base in bases), namespace)
        own = Dataclass(node, library.dataclass(skeleton, **_constants(decorator)), {}, defaults)
    except (TypeError, ValueError, SyntaxError):
        return None  # as the program will find
    for name, member in vars(own.skeleton).items():
        code = getattr(getattr(member, "__wrapped__", member), "__code__", None)
        if code in texts:
            own.texts[name] = texts[code]
    return own


def _members(node: ast.ClassDef, defaults: dict[str, ast.expr]) -> Iterator[tuple[str, object]]:
    library = _library()[0]
    annotations: dict[str, object] = {}
    special = {"ClassVar": typing.ClassVar, "InitVar": InitVar, "KW_ONLY": KW_ONLY}
    yield from {"__module__": "", "__doc__": node.name, "__annotations__": annotations}.items()
    for statement in node.body:
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation, value, 1):
                if name.startswith("__") and not name.endswith("__"):
                    name = f"_{node.name.lstrip('_')}{name}"
                kind = ast.unparse(annotation).strip("'").partition("[")[0].rpartition(".")[2]
                annotations[name] = special.get(kind, object)
                if isinstance(value, ast.Call) and _last_name(value) == "field":
                    options: dict[str, object] = dict(_constants(value))
                    for keyword in value.keywords:
                        if keyword.arg in ("default", "default_factory"):
                            options[keyword.arg], defaults[name] = object, keyword.value
                    yield name, library.field(**options)
                elif value is not None:
                    defaults[name] = value
                    yield name, object
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) if name != "__slots__":
                yield name, object


def _constants(node: ast.expr) -> dict[str, Any]:
    keywords = node.keywords if isinstance(node, ast.Call) else []
    return {k.arg: k.value.value for k in keywords if k.arg and isinstance(k.value, ast.Constant)}


def _last_name(node: ast.expr) -> str:
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


class _ByIdentity:
    """The text that each code was made from. Codes of different texts can be equal."""

    def __init__(self) -> None:
        self.entries: dict[int, tuple[object, str]] = {}

    def __contains__(self, code: object) -> bool:
        return id(code) in self.entries

    def __getitem__(self, code: object) -> str:
        return self.entries[id(code)][1]


@cache
def _library() -> tuple[Any, _ByIdentity]:
    """A private instance of `dataclasses`, and what it has passed to `exec`."""
    spec = importlib.util.find_spec("dataclasses")
    assert spec is not None and spec.loader is not None
    library: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(library)
    texts = _ByIdentity()

    def record(text: str, globals_: dict[str, Any] | None, namespace: dict[str, Any]) -> None:
        exec(compile(text, "<string>", "exec", dont_inherit=True), {}, namespace)
        for constant in namespace[MAKER].__code__.co_consts:
            if hasattr(constant, "co_code"):
                texts.entries[id(constant)] = (constant, text)

    library.exec = record
    return library, texts
