"""Finds the installed packages that cannot be imported, because they are built on a C extension.

Carrying one would also bring in all that it imports, and none of that could ever run.
"""

import ast
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, SourceFileLoader
from importlib.util import resolve_name
from pathlib import Path

_CATCH_A_FAILED_IMPORT = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


def needed_extension(name: str, locate: Callable[[str], ModuleSpec | None]) -> str | None:
    """A C extension that importing this module is sure to import."""
    seen = {name}
    for each in (work := [name]):
        spec = None if each.partition(".")[0] in sys.stdlib_module_names else locate(each)
        if spec is not None and isinstance(spec.loader, ExtensionFileLoader):
            return each
        if spec is not None and isinstance(spec.loader, SourceFileLoader):
            for imported in _imports_of(each, spec):
                if imported not in seen:
                    seen.add(imported)
                    work.append(imported)
    return None


def _imports_of(name: str, spec: ModuleSpec) -> Iterator[str]:
    parent = name.rpartition(".")[0]
    package = parent if spec.submodule_search_locations is None else name
    yield from [parent] if parent else []
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(Path(str(spec.origin)).read_bytes())
        for statement in _sure_statements(tree.body):
            if isinstance(statement, ast.Import):
                yield from (each.name for each in statement.names)
            elif isinstance(statement, ast.ImportFrom):
                module = resolve_name("." * statement.level + (statement.module or ""), package)
                yield from (module, *(f"{module}.{each.name}" for each in statement.names))
    except (OSError, SyntaxError, ValueError, ImportError):
        pass  # loading the module reports its fault


def _sure_statements(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """Those that run when the module is imported, and whose failure nothing makes up for."""
    for statement in body:
        if isinstance(statement, ast.Try):
            if all(_lets_through(handler) for handler in statement.handlers):
                yield from _sure_statements(statement.body)
        elif isinstance(statement, ast.If):
            if all(_is_complaint(each) for each in statement.body):
                yield from _sure_statements(statement.orelse)
        else:
            yield statement


def _lets_through(handler: ast.ExceptHandler) -> bool:
    if isinstance(handler.body[-1], ast.Raise):
        return True
    caught = () if handler.type is None else ast.walk(handler.type)
    names = {each.id for each in caught if isinstance(each, ast.Name)}
    return bool(names) and names.isdisjoint(_CATCH_A_FAILED_IMPORT)


def _is_complaint(statement: ast.stmt) -> bool:
    """It raises or prints, and so offers no other way to get the module's contents."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return ast.unparse(statement.value.func) in ("print", "sys.stderr.write", "sys.exit")
    return isinstance(statement, ast.Raise)
