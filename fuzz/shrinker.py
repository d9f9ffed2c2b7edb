"""Makes a program smaller for as long as it keeps its fault."""

import ast
import warnings
from collections.abc import Callable, Iterator
from itertools import islice

# Each value is the source of the tree with one change, which is undone before the next.
_Changes = Callable[[ast.Module], Iterator[str]]


def shrink(source: str, has_fault: Callable[[str], bool]) -> str:
    """Removes statements, then simplifies expressions, until neither keeps the fault."""
    source = ast.unparse(ast.parse(source))
    tried = {source}

    def improves(candidate: str) -> bool:
        if candidate in tried or len(candidate) >= len(source):
            return False
        tried.add(candidate)
        return _compiles(candidate) and has_fault(candidate)

    passes: tuple[_Changes, ...] = (_fewer_statements, _simpler_expressions)
    before = None
    while source != before:
        before = source
        for changes in passes:
            # What failed before a success would mostly fail again, so it waits for the next round.
            done = 0
            while True:
                candidates = enumerate(islice(changes(ast.parse(source)), done, None), done)
                found = next(((at, text) for at, text in candidates if improves(text)), None)
                if found is None:
                    break
                done, source = found
    return source + "\n"


def _compiles(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "candidate", "exec")
    except SyntaxError:
        return False
    return True


def _fewer_statements(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        for block in _blocks(node):
            original = block[:]
            for at in reversed(range(len(original))):
                for replacement in ([], *_blocks(original[at])):
                    block[at : at + 1] = replacement
                    if not block and block is not getattr(node, "orelse", None):
                        block.append(ast.Pass())
                    yield ast.unparse(tree)
                    block[:] = original


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    return [block for name in ("body", "orelse", "finalbody") if (block := _block(node, name))]


def _block(node: ast.AST, name: str) -> list[ast.stmt]:
    block = getattr(node, name, None)
    return block if isinstance(block, list) else []


def _simpler_expressions(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr | ast.pattern):
            continue
        for name, value in ast.iter_fields(node):
            items = value if isinstance(value, list) else [value]
            for at, item in enumerate(items):
                for simpler in _simpler(item):
                    changed = [*items[:at], simpler, *items[at + 1 :]]
                    setattr(node, name, changed if isinstance(value, list) else simpler)
                    yield ast.unparse(tree)
                    setattr(node, name, value)


def _simpler(node: object) -> list[ast.expr]:
    if not isinstance(node, ast.expr) or isinstance(node, ast.Name | ast.Constant):
        return []
    if isinstance(node, ast.JoinedStr):
        return [ast.Constant("")]
    children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    return [ast.Constant(1), *children]
