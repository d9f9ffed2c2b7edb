"""Writes the programs that time the cases."""

import ast
import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from bench.cliffs.cases import Case

_HARNESS = Path(__file__).parent.parent / "probes" / "builtin_harness.py"
# Naming one of these changes how a whole program is compiled.
_PERVASIVE = {"globals", "locals", "vars", "dir", "compile", "exec", "eval", "__import__"}


def batches(cases: Sequence[Case]) -> list[list[Case]]:
    """The cases that can share a program."""
    apart = [case for case in cases if _names(case) & _PERVASIVE]
    return [batch for batch in ([case for case in cases if case not in apart], apart) if batch]


def source(cases: Sequence[Case]) -> str:
    functions = [_function(f"case_{index}", case) for index, case in enumerate(cases)]
    entries = [
        f"    (case_{index}, {bool(_names(case) & _sized_inputs())}),\n"
        for index, case in enumerate(cases)
    ]
    harness = _HARNESS.read_text(encoding="utf-8")
    # A large program is compiled in full only where inference sees the calls, and it cannot follow
    # so long a list of functions.
    calls = "".join(f"case_{index}(1)\n" for index in range(len(cases)))
    ending = f"prepare(int(sys.argv[2]))\n{calls}main([\n{''.join(entries)}])\n"
    return "\n\n".join([harness, *functions, ending])


def _function(name: str, case: Case) -> str:
    """The result goes into a global, so that no compiler can drop the work."""
    *statements, last = ast.parse(case.statements).body
    lines = [ast.unparse(statement) for statement in statements]
    if isinstance(last, ast.Expr):
        lines.append(f"kept = {ast.unparse(last)}")
    else:
        lines += [ast.unparse(last), "kept = None"]
    body = textwrap.indent("\n".join(lines), " " * 8)
    return f"def {name}(turns):\n    global kept\n    for _ in range(turns):\n{body}\n"


def _names(case: Case) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(case.statements)) if isinstance(node, ast.Name)}


@cache
def _sized_inputs() -> set[str]:
    nodes = ast.walk(ast.parse(_HARNESS.read_bytes()))
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
