"""What a module looks up by a name that no import statement has: modules, and its package's files.

A name is sketched as a pattern, with `*` for each part that is computed.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from dataclasses import dataclass, field

_IMPORTERS = frozenset({"__import__", "find_spec", "resolve_name"})
# These take a package and then the name of one of its files.
_READERS = frozenset(
    "get_data open_binary open_text read_binary read_text path is_resource PackageLoader".split()
)
# These take files beside the module that calls them.
_DOCTEST_READERS = frozenset({"DocFileSuite", "testfile"})
_LISTERS = frozenset({"iter_modules", "walk_packages", "listdir", "scandir", "iterdir", "glob"})
_JOINERS = frozenset({"joinpath", "with_name", "glob", "rglob"})
_NEARBY = frozenset({"__file__", "__path__"})
_NAME = re.compile(r"[\w./:*-]{1,200}")
_HOLE = re.compile(r"%\(?\w*\)?[sdr]|\{[^{}]*\}")


@dataclass
class Lookups:
    # Patterns of the modules that it asks for, by their full names. One that ends in a dot is a
    # package's.
    modules: set[str] = field(default_factory=set)
    # The last names of the packages whose contents it may list.
    listed: set[str] = field(default_factory=set)
    # Patterns of the ends of paths that start in a package.
    files: set[str] = field(default_factory=set)
    uses_own_path: bool = False
    # Its literals and patterns that could be the name of a module or a file.
    names: set[str] = field(default_factory=set)
    # The arguments of calls that take several such names, as in a table of other names for modules.
    rows: list[tuple[str, ...]] = field(default_factory=list)
    # Where an import may fail and the module still load.
    optional_lines: set[int] = field(default_factory=set)

    @property
    def is_computed(self) -> bool:
        return any("*" in pattern for pattern in self.modules)


def find_lookups(tree: ast.Module, module: str, package: str) -> Lookups:
    return _Scanner(module, package).scan(tree)


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


class _Scanner:
    def __init__(self, module: str, package: str) -> None:
        self.module = module
        self.package = package
        self.found = Lookups()
        self.holders: set[str] = set()  # the variables that hold a path in a package
        self.package_folders: set[str] = set()  # those of them that go no further into it
        self.constants: dict[str, str] = {}  # the globals that are assigned a string, and once
        self._inner: set[ast.AST] = set()  # the parts of longer paths

    def scan(self, tree: ast.Module) -> Lookups:
        nodes = list(ast.walk(tree))
        has_paths = any(_last_name(node) in ("files", *_NEARBY) for node in nodes)
        assignments = [node for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign)]
        stores = Counter(
            n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        for statement in tree.body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant(str(text))) if stores[name] == 1:
                    self.constants[name] = text
        for each in sorted(assignments, key=lambda each: each.lineno) if has_paths else ():
            if each.value is not None and self._is_in_package(each.value):
                targets = each.targets if isinstance(each, ast.Assign) else [each.target]
                names = set(filter(None, map(_last_name, targets)))
                self.holders |= names
                if not self._sketch(each.value).strip("*/."):
                    self.package_folders |= names
        for node in nodes:
            if isinstance(node, ast.Try | ast.If | ast.FunctionDef | ast.AsyncFunctionDef):
                self.found.optional_lines.update(range(node.lineno, (node.end_lineno or 0) + 1))
            if isinstance(node, ast.Call):
                self._note_call(node)
            if isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp | ast.Call):
                self._note_name(node, has_paths)
        return self.found

    def _note_name(self, node: ast.expr, has_paths: bool) -> None:
        if node in self._inner:
            return
        pattern = self._sketch(node)
        if _NAME.fullmatch(pattern):
            self.found.names.add(pattern)
        if has_paths and "/" in pattern and self._is_in_package(node):
            self._inner.update(each for each in ast.walk(node) if "/" in self._sketch(each))
            self.found.files.add(re.sub(r"^(\*/|\.\.?/)+", "", pattern).strip("/"))

    def _note_call(self, call: ast.Call) -> None:
        name = _last_name(call.func)
        arguments = [self._sketch(each) for each in (*call.args, *(k.value for k in call.keywords))]
        if sum("*" not in each and bool(_NAME.fullmatch(each)) for each in arguments) > 1:
            self.found.rows.append(tuple(arguments))
        if name != "print" and any(_last_name(each) == "__file__" for each in call.args):
            self.found.uses_own_path = self.package != ""
        if name in _LISTERS and "__file__" not in map(_last_name, call.args):
            for node in ast.walk(call):
                if isinstance(node, ast.Attribute) and node.attr in _NEARBY:
                    self.found.listed.add(_last_name(node.value))
                elif isinstance(node, ast.Name) and node.id in _NEARBY | self.package_folders:
                    self.found.listed.add(self.package.rpartition(".")[2])
        if not arguments:
            return
        if name in _DOCTEST_READERS:
            self.found.files.update(arguments[: len(call.args)])
        elif name in _IMPORTERS or name == "files" or name.startswith("import_"):
            self.found.modules.add(self._absolute(*arguments[:2]))
        elif name in _READERS and (len(call.args) > 1 or name == "PackageLoader"):
            self.found.modules.add(arguments[0] if "*" in arguments[0] else f"{arguments[0]}.")
            self.found.files.add([*arguments, "templates"][1])

    def _absolute(self, pattern: str, package: str = "*") -> str:
        relative = pattern.lstrip(".")
        if not (level := len(pattern) - len(relative)):
            return pattern
        base = (self.package if package == "*" else package).rsplit(".", level - 1)[0]
        return f"{base}.{relative}".rstrip(".")

    def _is_in_package(self, root: ast.AST) -> bool:
        return any(
            (isinstance(node, ast.Name) and node.id in _NEARBY and self.package != "")
            or (isinstance(node, ast.Attribute) and node.attr in _NEARBY)
            or (isinstance(node, ast.Call) and _last_name(node.func) == "files")
            or _last_name(node) in self.holders
            for node in ast.walk(root)
        )

    def _sketch(self, node: ast.AST) -> str:
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name("__name__"):
                return self.module
            case ast.Name("__package__"):
                return self.package
            case ast.Name(name) if name in self.constants:
                return self.constants[name]
            case ast.Attribute(_, "sep"):
                return "/"
            case ast.JoinedStr(parts):
                return "".join(map(self._sketch, parts))
            case ast.FormattedValue(value):
                return self._sketch(value)
            case ast.BinOp(left, ast.Add(), right):
                return self._sketch(left) + self._sketch(right)
            case ast.BinOp(left, ast.Div(), right):
                return f"{self._sketch(left)}/{self._sketch(right)}"
            case ast.BinOp(ast.Constant(str(text)), ast.Mod()) | ast.Call(
                ast.Attribute(ast.Constant(str(text)), "format")
            ):
                return _HOLE.sub("*", text)
            case ast.Call(ast.Attribute(base, name), parts) if name in _JOINERS:
                return "/".join(map(self._sketch, [base, *parts]))
            case ast.Call(callee, [_, _, *_] as parts) if _last_name(callee) in ("join", "Path"):
                return "/".join(map(self._sketch, parts))
        return "*"
