"""Scopes, and where each name that one mentions lives."""

from __future__ import annotations

from interp.compiler import nodes as ast
from interp.compiler.options import Options

MODULE, CLASS, FUNCTION, ANNOTATION = range(4)

# What a scope does with a name.
USED, ASSIGNED, PARAMETER, IMPORTED, ANNOTATED, ITERATED = 1, 2, 4, 8, 16, 32
SAID_GLOBAL, SAID_NONLOCAL, ASSIGNED_INLINE = 64, 128, 256
BOUND = ASSIGNED | PARAMETER | IMPORTED

# Where it lives. A name that is nowhere in `Scope.homes` is `IMPLICIT`ly global.
LOCAL, CELL, FREE, GLOBAL, IMPLICIT = range(5)


class Scope:
    def __init__(self, kind: int, parent: Scope | None) -> None:
        self.kind = kind
        self.parent = parent
        self.children: list[Scope] = []
        # The class whose name goes into private names.
        self.class_name: str = parent.class_name if parent else ""
        self.uses: dict[str, int] = {}
        self.parameters: list[str] = []
        self.declarations: dict[str, ast.AST] = {}
        # For a comprehension, what errors call it.
        self.comprehension = ""
        self.yields = self.awaits = self.has_annotations = False
        self.homes: dict[str, int] = {}
        self.cells: list[str] = []
        self.frees: list[str] = []

    def mangle(self, name: str) -> str:
        if not self.class_name or name[:2] != "__" or name[-2:] == "__" or "." in name:
            return name
        stem = self.class_name.lstrip("_")
        return f"_{stem}{name}" if stem else name

    def resolve(self, outer: set[str], options: Options) -> None:
        """`outer` holds the variables of the functions around this scope."""
        homes = self.homes
        for name, use in self.uses.items():
            if use & SAID_NONLOCAL:
                self._check_nonlocal(name, outer, options)
                homes[name] = FREE
            elif use & SAID_GLOBAL:
                homes[name] = GLOBAL
            elif use & BOUND:
                homes[name] = LOCAL
            elif name in outer:
                homes[name] = FREE
        own = {"__class__"} if self.kind == CLASS else set()
        if self.kind == FUNCTION and self.children:
            own = {name for name in homes if homes[name] == LOCAL}
            outer = {name for name in outer if homes.get(name) != GLOBAL}
        visible, wanted = outer | own, set()
        for child in self.children:
            child.resolve(visible, options)
            wanted.update(child.frees)
        self.cells = sorted(wanted & own)
        self.frees = sorted((wanted - own) | {name for name in homes if homes[name] == FREE})
        if self.kind == FUNCTION:
            homes.update(dict.fromkeys(self.cells, CELL))

    def _check_nonlocal(self, name: str, outer: set[str], options: Options) -> None:
        if self.uses[name] & SAID_GLOBAL:
            problem = f"name '{name}' is nonlocal and global"
        elif self.kind == MODULE:
            problem = "nonlocal declaration not allowed at module level"
        elif name not in outer:
            problem = f"no binding for nonlocal '{name}' found"
        else:
            return
        raise options.scope_error(problem, self.declarations[name])
