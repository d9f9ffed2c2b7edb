"""Changes to the trees of imported modules, which keep a program from paying for what it does
not use. None changes what the module does."""

from __future__ import annotations

import ast
import sysconfig
from pathlib import Path

OWN_LIBRARY = Path(__file__).parent.parent / "library"
_HOST_LIBRARY, _PACKAGES = (Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))

_FOR_TYPES_ONLY = ("__future__", "typing", "collections.abc")
# Widely used modules of the standard library that import a large one for a rarely used function.
_DEFERRED_IMPORTS = {"contextlib": "os"}


def is_hosts(path: str) -> bool:
    """Whether the file belongs to the translating CPython's standard library."""
    return Path(path).is_relative_to(_HOST_LIBRARY) and not Path(path).is_relative_to(_PACKAGES)


def adapt(tree: ast.Module, module: str, path: str) -> None:
    if Path(path).is_relative_to(OWN_LIBRARY):
        WithoutTypes().visit(tree)
    _drop_main_blocks(tree)
    if not is_hosts(path):
        return
    if module in _DEFERRED_IMPORTS:
        _defer_import(tree, _DEFERRED_IMPORTS[module])


class WithoutTypes(ast.NodeTransformer):
    """Removes what only a type checker reads."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module in _FOR_TYPES_ONLY else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        is_for_types = isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
        return node.orelse if is_for_types else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)


def _drop_main_blocks(tree: ast.Module) -> None:
    """Empty `if __name__ == "__main__":` in an imported module. Such blocks tend to import test
    frameworks, which would otherwise be shipped."""
    for statement in tree.body:
        if (
            isinstance(statement, ast.If)
            and ast.unparse(statement.test) == "__name__ == '__main__'"
        ):
            statement.body = [ast.copy_location(ast.Pass(), statement.body[0])]


def _defer_import(tree: ast.Module, name: str) -> None:
    """Move `import name` into the functions that use it, if nothing else does."""

    def uses(root: ast.AST) -> set[ast.AST]:
        return {node for node in ast.walk(root) if isinstance(node, ast.Name) and node.id == name}

    imports = [
        statement
        for statement in tree.body
        if isinstance(statement, ast.Import) and ast.unparse(statement) == f"import {name}"
    ]
    users = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and uses(node)]
    if imports and uses(tree) <= {use for user in users for use in uses(user)}:
        tree.body.remove(imports[0])
        for user in users:
            user.body.insert(ast.get_docstring(user) is not None, imports[0])
