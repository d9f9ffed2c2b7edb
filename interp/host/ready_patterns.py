"""Compiles the regular expressions that a few standard modules make as they are imported, since the
compiler of `re` is slow on a VM that has just started."""

from __future__ import annotations

import ast
import importlib
import re
from typing import Any

# Importing these here has no effects.
MODULES = frozenset({"json.decoder", "json.encoder", "json.scanner"})
_COMPILER: Any = importlib.import_module("re._compiler")
_PARSER: Any = importlib.import_module("re._parser")


def compile_patterns(tree: ast.Module, module: str) -> None:
    tree.body[1:1] = ast.parse("import _sre").body
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name("re"), "compile"))):
                made = _making(getattr(importlib.import_module(module), name))
                for node in ast.walk(made):
                    ast.copy_location(node, statement.value)
                statement.value = made


def _making(pattern: re.Pattern[Any]) -> ast.expr:
    assert not pattern.groupindex
    parsed = _PARSER.parse(pattern.pattern, pattern.flags)
    code = list(map(int, _COMPILER._code(parsed, pattern.flags)))
    names = (None,) * (pattern.groups + 1)
    arguments: object = (pattern.pattern, int(pattern.flags), code, pattern.groups, {}, names)
    return ast.parse(f"_sre.compile{arguments!r}", mode="eval").body
