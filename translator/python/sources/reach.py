"""How a program could get hold of its classes, which it must do to change them.

Inference only predicts, so this reads the syntax. A class's name gives it away unless each use is a
harmless one, such as a call. Any reflection gives every class away: `exec`, a metaclass, or a
module or a special name that is not known to be harmless. A store through the bare name, as in
`Node.count += 1`, reaches only that attribute.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from interp.host.loading import LoadedProgram
from interp.objects.strings import encode_text
from translator.python.sources.syntax import (
    OWN_PACKAGE,
    Source,
    last_name,
    parameters_of,
    plain_text,
)

# They neither give out the class of a value that they are given, nor set attributes by name.
_HARMLESS_MODULES = frozenset(
    """builtins sys _twinpath __future__ math cmath time itertools heapq _heapq bisect _bisect
    array atexit keyword""".split()
)
_REFLECTIVE_BUILTINS = frozenset(
    "exec eval compile vars globals locals delattr breakpoint help".split()
)
# The error of a failed lookup holds the object in `obj`.
_REFLECTIVE_ATTRIBUTES = frozenset(
    """mro obj modules _getframe _current_frames settrace setprofile addaudithook tb_frame gi_frame
    cr_frame ag_frame""".split()
)
_OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor".split()
_HARMLESS_SPECIALS = frozenset(
    f"__{name}__"
    for name in [prefix + operator for operator in _OPERATORS for prefix in ("", "r", "i")]
    + """init del call repr str format bytes hash bool eq ne lt le gt ge neg pos abs invert int
    float complex index round trunc floor ceil len length_hint getitem setitem delitem missing
    contains iter next reversed enter exit aiter anext aenter aexit await getattr slots name
    qualname module doc file all version author cause context traceback""".split()
)
_TESTS = ("isinstance", "issubclass", "super")
_GENERIC_BUILTINS = ("list", "dict", "set", "frozenset", "tuple")
_FROZEN = "FrozenType"
_SETTERS = ("__setattr__", "__delattr__", "__set__")
_REBINDING = ("__class__", "__code__", "__bases__")


class Cause(NamedTuple):
    """Why a class may change."""

    what: str
    file: str = ""
    line: int = 0


class Reach:
    def __init__(self, loaded: LoadedProgram, sources: list[Source], names: set[str]) -> None:
        self.names = names
        self.reflection: Cause | None = None  # by which any class may be reached
        self.bypass: Cause | None = None  # by which a frozen one may be changed
        self.escapes: dict[str, Cause] = {}
        self._stores: dict[str, set[str]] = {}
        nodes = [node for source in sources for node in source.nodes]
        self._bound = {name for node in nodes for name in _bound_by(node)}
        # The first parameters of class methods, which may be any class.
        self._receivers = {name for node in nodes if (name := _class_parameter(node))}
        for source in sources:
            self._scan(source)
        for name, builder in loaded.builders.items():
            is_own = any(builder is source.builder for source in sources)
            is_library = builder.is_library and not name.startswith(OWN_PACKAGE)
            is_library |= builder.module.builtin is not None
            if is_library and not is_own and name not in _HARMLESS_MODULES:
                self.reflection = self.reflection or Cause(f"the program carries {name}")

    def stored_in(self, name: str) -> set[str]:
        owners = [name, *self._receivers]
        return {encode_text(each) for owner in owners for each in self._stores.get(owner, ())}

    def cause_for(self, name: str) -> Cause | None:
        """How the program could come to hold the class of that name."""
        causes = (self.escapes.get(each) for each in (name, *sorted(self._receivers)))
        return self.reflection or next(filter(None, causes), None)

    def _scan(self, source: Source) -> None:
        parents = {child: node for node in source.nodes for child in ast.iter_child_nodes(node)}
        globals_ = {name.text for name in source.builder.module.slot_names}
        file = plain_text(source.builder.module.filename)
        for node in source.nodes:
            line = getattr(node, "lineno", 0)
            if self.bypass is None and (word := _bypass(node)):
                self.bypass = Cause(f"{word} gets around FrozenType", file, line)
            if self.reflection is None and (word := self._reflection(node, parents, globals_)):
                self.reflection = Cause(f"{word} could reach any class", file, line)
            for name in self._escaping(node, parents):
                self.escapes.setdefault(name, Cause(f"{name} is used as a value", file, line))

    def _reflection(
        self, node: ast.AST, parents: dict[ast.AST, ast.AST], globals_: set[str]
    ) -> str | None:
        parent = parents.get(node)
        if _FROZEN in (last_name(node), getattr(node, "arg", None)):
            # Any other use could derive a metaclass from it, or put one in its place.
            return (
                None
                if isinstance(parent, ast.keyword)
                and parent.arg == "metaclass"
                and isinstance(parents[parent], ast.ClassDef)
                else _FROZEN
            )
        match node:
            case ast.Name("type", ast.Load()) if "type" in globals_:
                is_query = isinstance(parent, ast.Call) and _takes(parent, node, 1)
                is_harmless = is_query and parent is not None and self._is_glance(parent, parents)
                return None if is_harmless else "type"
            case ast.Attribute(_, "__class__", ast.Load()):
                return None if self._is_glance(node, parents) else "__class__"
            case ast.Name("classmethod"):
                is_last = isinstance(parent, ast.FunctionDef) and node in parent.decorator_list[-1:]
                return None if is_last and _class_parameter(parent) else "classmethod"
            case ast.Name("getattr" | "setattr" as name):
                key = None
                if isinstance(parent, ast.Call) and _takes(parent, node, 2, 3):
                    key = parent.args[1]
                if not isinstance(key, ast.Constant) or not isinstance(key.value, str):
                    return name
                return (
                    name
                    if _is_reflective(key.value) or key.value in (*self.names, _FROZEN)
                    else None
                )
            case ast.Name(name) if name in _REFLECTIVE_BUILTINS:
                return name if name in globals_ else None
            case ast.Name(name) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                return (
                    name
                    if name == _FROZEN or (_is_special(name) and _is_reflective(name))
                    else None
                )
            case ast.Attribute(_, name):
                return name if _is_reflective(name) else None
            case ast.MatchClass(kwd_attrs=attributes):
                return next(
                    (a for a in attributes if _is_reflective(a) or a in (*self.names, _FROZEN)),
                    None,
                )
            case ast.ClassDef(name, keywords=keywords):
                if any(last_name(each.value) != _FROZEN for each in keywords):
                    return "a metaclass"
                return name if _is_special(name) or name == _FROZEN else None
            case ast.alias(name, alias):
                words = [*name.split("."), alias or ""]
                if name == "*" and isinstance(parent, ast.ImportFrom) and parent.module == "sys":
                    return "sys"
                if _FROZEN in words and alias:
                    return _FROZEN
                return next((w for w in words if w == "builtins" or _is_reflective(w)), None)
            case ast.ImportFrom("builtins"):
                return "builtins"
        return next(
            (name for name in _bound_by(node) if _is_reflective(name) and _is_special(name)), None
        )

    def _is_glance(self, node: ast.AST, parents: dict[ast.AST, ast.AST]) -> bool:
        """Whether a class that could be any, even `type`, is only looked at."""
        match parents[node]:
            case ast.Compare(ops=ops):
                return all(isinstance(op, ast.Is | ast.IsNot) for op in ops)
            case ast.Attribute(_, "__name__" | "__qualname__", ast.Load()):
                return True
            case ast.Call(ast.Name("isinstance"), [_, class_]):
                return class_ is node and "isinstance" not in self._bound
        return False

    def _escaping(self, node: ast.AST, parents: dict[ast.AST, ast.AST]) -> Iterator[str]:
        if isinstance(node, ast.alias) and node.asname and node.name in self.names:
            yield node.name
        name = last_name(node)
        is_class = name in self.names or (isinstance(node, ast.Name) and name in self._receivers)
        if not is_class or not isinstance(node, ast.Name | ast.Attribute):
            return
        parent = parents[node]
        if not isinstance(node.ctx, ast.Load):
            if isinstance(parent, ast.AugAssign):
                yield name
        elif isinstance(parent, ast.Attribute):
            if not isinstance(parent.ctx, ast.Load):
                self._stores.setdefault(name, set()).add(parent.attr)
                if parent.attr.startswith("__"):
                    yield name
        elif not self._is_harmless(node, parents):
            yield name

    def _is_harmless(self, node: ast.AST, parents: dict[ast.AST, ast.AST]) -> bool:
        parent = parents[node]
        match parent:
            case ast.Call(callee) if callee is node:
                return True
            case ast.Call(ast.Name(test), [first, second]) if test in _TESTS:
                is_plain = test not in self._bound and not isinstance(first, ast.Starred)
                return is_plain and (node is first if test == "super" else node in (first, second))
            case ast.ClassDef(bases=bases):
                return node in bases
            case ast.MatchClass():
                return True
            case ast.Compare():
                return self._is_glance(node, parents)
            case ast.Tuple():
                call = parents[parent]
                if isinstance(call, ast.Call) and last_name(call.func) in _TESTS[:2]:
                    return self._is_harmless(parent, parents)
        return self._is_annotation(node, parents)

    def _is_annotation(self, node: ast.AST, parents: dict[ast.AST, ast.AST]) -> bool:
        """Whether it is one, or part of one that the program's own code has no hand in."""
        while True:
            parent = parents[node]
            if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
                return True
            match parent:
                case ast.Subscript(ast.Name(generic)) if generic in _GENERIC_BUILTINS:
                    if generic in self._bound:
                        return False
                case ast.BinOp(op=ast.BitOr()):
                    if not self._bound.isdisjoint(("__or__", "__ror__")):
                        return False
                case ast.Tuple():
                    pass
                case _:
                    return False
            node = parent


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _is_reflective(attribute: str) -> bool:
    is_unknown = _is_special(attribute) and attribute not in _HARMLESS_SPECIALS
    return is_unknown or attribute in _REFLECTIVE_ATTRIBUTES


def _takes(call: ast.Call, callee: ast.AST, *counts: int) -> bool:
    is_plain = not call.keywords and not any(isinstance(arg, ast.Starred) for arg in call.args)
    return call.func is callee and is_plain and len(call.args) in counts


def _class_parameter(node: ast.AST | None) -> str | None:
    if isinstance(node, ast.FunctionDef) and (node.args.posonlyargs or node.args.args):
        if any(last_name(each) == "classmethod" for each in node.decorator_list):
            return parameters_of(node)[0].arg
    return None


def _bound_by(node: ast.AST) -> list[str]:
    """The names that a node gives a value, as variables or as attributes."""
    match node:
        case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()) | ast.arg(name):
            return [name]
        case ast.alias(name, alias):
            return [alias or name]
        case ast.Call(ast.Name("setattr"), [_, ast.Constant(str(name)), *_]):
            return [name]
    names = (getattr(node, "name", None), getattr(node, "rest", None))
    return [name for name in names if isinstance(name, str)]


def _bypass(node: ast.AST) -> str | None:
    """What this node spells, if a class could be changed with it despite its metaclass."""
    match node:
        case ast.Attribute(ast.Name("object") | ast.Call(ast.Name("super"), []), name, ast.Load()):
            return None
        case ast.Attribute(owner, name, context):
            is_store = not isinstance(context, ast.Load)
            is_rebinding = is_store and (name in _REBINDING or last_name(owner) == _FROZEN)
            return name if is_rebinding or name in _SETTERS else None
        case ast.Constant(str(text)):
            return next((name for name in (*_SETTERS, *_REBINDING) if name in text), None)
    return None
