"""Reads the future statements at the start of a module into the options."""

from __future__ import annotations

from interp.compiler import nodes as ast
from interp.compiler.options import ANNOTATIONS, FLUFL, Options

LATE_FUTURE = "from __future__ imports must occur at the beginning of the file"
_MANDATORY = (
    "nested_scopes generators division absolute_import with_statement print_function "
    "unicode_literals generator_stop"
)
_FLAGS = {
    **dict.fromkeys(_MANDATORY.split(), 0),
    "annotations": ANNOTATIONS,
    "barry_as_FLUFL": FLUFL,
}


def read_future_statements(tree: ast.mod, options: Options) -> None:
    if not isinstance(tree, (ast.Module, ast.Interactive)):
        return
    for statement in tree.body[ast.docstring(tree.body) is not None :]:
        if not isinstance(statement, ast.ImportFrom) or statement.module != "__future__":
            return
        for alias in statement.names:
            if alias.name not in _FLAGS:
                problem = f"future feature {alias.name} is not defined"
                problem = "not a chance" if alias.name == "braces" else problem
                error = options.scope_error(problem, statement)
                error.end_lineno, error.end_offset = error.lineno, None
                raise error
            options.flags |= _FLAGS[alias.name]
        options.futures.append(statement)
