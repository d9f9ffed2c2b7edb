"""What a module can reach: other modules, and the run-time compiler."""

from __future__ import annotations

import ast
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

COMPILER_NAMES = ("exec", "eval", "compile")


@dataclass(frozen=True)
class Import:
    name: str
    names: tuple[str, ...]
    level: int
    line: int


@dataclass
class CompilerUse:
    lines: set[int] = field(default_factory=set)
    # Where `exec` or `eval` may be left to find its caller's variables.
    frame_lines: set[int] = field(default_factory=set)
    # The words in its string literals.
    words: set[str] = field(default_factory=set)
    # The import statements in its string literals.
    imports: list[Import] = field(default_factory=list)


def find_compiler_use(tree: ast.Module, source: str, globals_: Container[str]) -> CompilerUse:
    """`globals_` are the names that the module's code looks up as globals."""
    use = CompilerUse()
    names = {name for name in COMPILER_NAMES if name in globals_ and not _is_own(name, tree)}
    if not names and not ("builtins" in source and any(name in source for name in COMPILER_NAMES)):
        return use
    nodes = list(ast.walk(tree))
    holders = {"builtins", "__builtins__"}
    holders |= {n.asname or "" for n in nodes if isinstance(n, ast.alias) and n.name == "builtins"}
    given_globals = {
        node.func
        for node in nodes
        if isinstance(node, ast.Call)
        and len(node.args) > 1
        and not isinstance(node.args[1], ast.Constant)
        and not any(isinstance(argument, ast.Starred) for argument in node.args[:2])
    }
    for node in nodes:
        for name in _builtins_named(node, names, holders):
            if name in COMPILER_NAMES:
                assert isinstance(node, ast.expr | ast.stmt)
                use.lines.add(node.lineno)
                if name != "compile" and node not in given_globals:
                    use.frame_lines.add(node.lineno)
    for node in nodes if use.lines else ():
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            use.words.update(re.findall(r"\w+", node.value))
            use.imports += _imports_in(node.value, node.lineno)
            if "\\N{" in node.value or not node.value.isascii():
                use.imports.append(Import("unicodedata", (), 0, node.lineno))
    return use


def find_public_names(tree: ast.Module) -> list[str]:
    """The strings in the top-level statements that name `__all__`."""
    found = []
    for statement in tree.body:
        if isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.If):
            nodes = list(ast.walk(statement))
            if any(isinstance(node, ast.Name) and node.id == "__all__" for node in nodes):
                constants = (node.value for node in nodes if isinstance(node, ast.Constant))
                found += [
                    text for text in constants if isinstance(text, str) and text.isidentifier()
                ]
    return found


def _is_own(name: str, tree: ast.Module) -> bool:
    """Whether the module defines the name, as `re` does, before its top level can use it."""
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if statement.name == name:
                return True
        elif isinstance(statement, ast.ImportFrom):
            if any((alias.asname or alias.name) == name for alias in statement.names):
                return True
        else:
            uses = [n for n in ast.walk(statement) if isinstance(n, ast.Name) and n.id == name]
            if uses:
                return isinstance(statement, ast.Assign) and uses == statement.targets
    return False


def _builtins_named(node: ast.AST, names: set[str], holders: set[str]) -> list[object]:
    match node:
        case ast.Name(name, ast.Load()) if name in names:
            return [name]
        case ast.ImportFrom("builtins", aliases):
            return [alias.name for alias in aliases]
        case ast.Attribute(ast.Name(holder), name, ast.Load()) if holder in holders:
            return [name]
        case ast.Subscript(
            ast.Name(holder) | ast.Attribute(ast.Name(holder)), ast.Constant(key)
        ) | ast.Call(ast.Name("getattr"), [ast.Name(holder), ast.Constant(key), *_]) if (
            holder in holders
        ):
            return [key]
    return []


def _imports_in(text: str, number: int) -> Iterator[Import]:
    """Line by line, since the text may be a fragment or a template."""
    for line in text.replace(";", "\n").splitlines() if "import " in text else ():
        if line.lstrip().startswith(("import ", "from ")):
            try:
                statement = ast.parse(line.strip()).body[0]
            except (SyntaxError, ValueError):
                continue
            if isinstance(statement, ast.ImportFrom):
                names = tuple(alias.name for alias in statement.names)
                yield Import(statement.module or "", names, statement.level, number)
            elif isinstance(statement, ast.Import):
                yield from (Import(alias.name, (), 0, number) for alias in statement.names)
