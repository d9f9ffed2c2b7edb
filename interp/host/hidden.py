"""Builds the hidden modules: the run-time compiler, and what it imports."""

from __future__ import annotations

import ast
from pathlib import Path

from interp.code import POSITION_SIZE
from interp.host import unicode_tables
from interp.host.adaptations import WithoutTypes
from interp.host.modules import Keep, ModuleBuilder
from interp.modules.builtins_code import COMPILER
from interp.modules.registry import MODULES

_ROOT = Path(__file__).parent.parent.parent


def build_hidden_modules(library: Path, with_unicode: bool, keep: Keep) -> list[ModuleBuilder]:
    """The tables of `unicodedata` are large, and few sources need them."""
    builders: dict[str, ModuleBuilder] = {}
    wanted = [COMPILER]
    while wanted:
        name = wanted.pop()
        if name == "unicodedata" and not with_unicode:
            continue
        if name not in builders and (builder := _build(name, library, keep)):
            builders[name] = builder
            for statement in builder.imports:
                wanted += [statement.name, *(f"{statement.name}.{n}" for n in statement.names)]
    return list(builders.values())


def _build(name: str, library: Path, keep: Keep) -> ModuleBuilder | None:
    builder = ModuleBuilder(name, "<compiler>", is_package=False)
    builder.module.is_hidden = True
    if name in MODULES:
        builder.from_builtin(MODULES[name])
        return builder
    if name == "_unicode_tables":
        return keep(
            ("hidden", name), lambda: builder.from_tree(ast.parse(unicode_tables.source()), name)
        )
    stem = (_ROOT if name.startswith("interp.") else library).joinpath(*name.split("."))
    path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    return keep(("hidden", name), lambda: _compile(builder, path)) if path.is_file() else None


def _compile(builder: ModuleBuilder, path: Path) -> ModuleBuilder:
    tree = WithoutTypes().visit(ast.parse(path.read_bytes()))
    builder.from_tree(tree, "<compiler>", optimize=2)
    for code in builder.codes:
        # No traceback shows this code.
        del code.positions[POSITION_SIZE:]
    return builder
