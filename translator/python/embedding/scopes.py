"""Finds what a name means in a library's source, which is read and never run."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from importlib.util import decode_source, resolve_name
from pathlib import Path
from typing import NamedTuple

from interp.host.loading import reporting_faults

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


class Defined(NamedTuple):
    scope: Scope
    name: str
    node: Definition


# A `str` is the dotted name of a module, or of something outside the library.
Meaning = Defined | str


def statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those that run on import, or that a type checker sees."""
    for node in body:
        if isinstance(node, ast.If):
            if "__main__" not in ast.unparse(node.test):
                yield from statements(node.orelse + node.body)
        elif isinstance(node, ast.Try):
            yield from statements(node.body + node.orelse)
        else:
            yield node


def assigned_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return [each.id for each in targets if isinstance(each, ast.Name)]
    return []


class Scope:
    """One module."""

    def __init__(self, name: str, path: Path, modules: dict[str, Scope]) -> None:
        self.name = name
        self.modules = modules
        self.is_package = path.name == "__init__.py"
        with reporting_faults(path):
            self.tree = ast.parse(decode_source(path.read_bytes()), path)
        self.bindings: dict[str, Meaning] = {}
        self.starred: list[str] = []
        self.imports: set[str] = set()
        for node in statements(self.tree.body):
            self._bind(node)

    def _bind(self, node: ast.stmt) -> None:
        if isinstance(node, Definition):
            self.bindings |= {name: Defined(self, name, node) for name in assigned_names(node)}
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                self.bindings[alias.asname or top] = alias.name if alias.asname else top
                self.imports.add(alias.name)
        elif isinstance(node, ast.ImportFrom):
            package = self.name if self.is_package else self.name.rpartition(".")[0]
            try:
                source = resolve_name("." * node.level + (node.module or ""), package)
            except ImportError:
                return  # the module raises this again when it runs
            self.imports.add(source)
            for alias in node.names:
                if alias.name == "*":
                    self.starred.append(source)
                else:
                    self.bindings[alias.asname or alias.name] = f"{source}.{alias.name}"

    def meaning(self, node: ast.expr) -> Meaning:
        if isinstance(node, ast.Name):
            return self.lookup(node.id) or f"builtins.{node.id}"
        if isinstance(node, ast.Attribute) and isinstance(owner := self.meaning(node.value), str):
            return self._follow(f"{owner}.{node.attr}", frozenset())
        return ""

    def lookup(self, name: str, seen: frozenset[str] = frozenset()) -> Meaning:
        if (dotted := f"{self.name}.{name}") in seen:
            return ""
        if (found := self.bindings.get(name)) is not None:
            return self._follow(found, seen | {dotted}) if isinstance(found, str) else found
        for source in self.starred:
            if source in self.modules or source == "typing" and name[0].isupper():
                if found := self._follow(f"{source}.{name}", seen | {dotted}):
                    return found
        return ""

    def _follow(self, dotted: str, seen: frozenset[str]) -> Meaning:
        module, _, name = dotted.rpartition(".")
        if module not in self.modules or dotted in self.modules:
            return dotted
        return self.modules[module].lookup(name, seen)

    def literal(self, name: str) -> object:
        found = self.lookup(name)
        if isinstance(found, Defined) and isinstance(found.node, ast.Assign | ast.AnnAssign):
            try:
                return found.node.value and ast.literal_eval(found.node.value)
            except ValueError:
                pass
        return None

    def exports(self, seen: frozenset[str] = frozenset()) -> dict[str, Defined]:
        """What `__all__` lists, or else the public names: a package's, and a module's own."""
        listed = self.literal("__all__") if "__all__" in self.bindings else None
        names = [name for name in self.bindings if name[0] != "_"]
        if isinstance(listed, list | tuple):
            names = list(map(str, listed))
        elif self.is_package:
            for source in sorted(set(self.starred) & self.modules.keys() - seen):
                names += sorted(self.modules[source].exports(seen | {source}))
        else:
            names = [name for name in names if isinstance(self.bindings[name], Defined)]
        return {name: found for name in names if isinstance(found := self.lookup(name), Defined)}


def read_scopes(path: Path) -> dict[str, Scope]:
    """A module, or those of a package with the outer ones first."""
    modules: dict[str, Scope] = {}
    files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    found = {}
    for file in files:
        parts = file.relative_to(path.parent).with_suffix("").parts
        if all(map(str.isidentifier, parts)) and parts[-1] != "__main__":
            found[parts[:-1] if parts[-1] == "__init__" else parts] = file
    for parts in sorted(found, key=len):
        modules[".".join(parts)] = Scope(".".join(parts), found[parts], modules)
    return modules
