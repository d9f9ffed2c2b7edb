"""The stages of the compiler, in their order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from interp.compiler import nodes as ast
from interp.compiler import source
from interp.compiler.folding import fold
from interp.compiler.future import read_future_statements
from interp.compiler.generation.definitions import generate
from interp.compiler.generation.unit import Compilation
from interp.compiler.machine import InstructionSet
from interp.compiler.options import ALL_FLAGS, ONLY_AST, TYPE_COMMENTS, Options
from interp.compiler.parsing.statements import Parser
from interp.compiler.symbols import find_scopes

if TYPE_CHECKING:
    from interp.compiler.machine import Machine


class Compiler:
    def __init__(self, machine: Machine) -> None:
        self.instructions = InstructionSet(machine)

    def compile(
        self, given: Any, filename: str, mode: str, flags: int, optimize: int, depth: int
    ) -> Any:
        """A code object, or a syntax tree if the flags ask for one."""
        options = Options(filename, mode, flags, max(optimize, 0), depth)
        _check_request(mode, flags, optimize)
        if not isinstance(given, ast.AST):
            tree = _parse(given, options)
        elif flags & ONLY_AST:
            return given
        else:
            from interp.compiler.validation import checked_copy

            tree = checked_copy(given, options)
        if flags & ONLY_AST:
            return tree
        read_future_statements(tree, options)
        tree = fold(tree, options)
        return generate(tree, Compilation(self.instructions, options, find_scopes(tree, options)))


def _check_request(mode: str, flags: int, optimize: int) -> None:
    if flags & ~ALL_FLAGS:
        raise ValueError("compile(): unrecognised flags")
    if not -1 <= optimize <= 2:
        raise ValueError("compile(): invalid optimize value")
    if mode == "func_type" and not flags & ONLY_AST:
        raise ValueError("compile() mode 'func_type' requires flag PyCF_ONLY_AST")
    if mode not in ("exec", "eval", "single", "func_type"):
        others = "'eval', 'single' or 'func_type'" if flags & ONLY_AST else "'eval' or 'single'"
        raise ValueError(f"compile() mode must be 'exec', {others}")
    if flags & TYPE_COMMENTS:
        raise NotImplementedError("Twinpath does not support type comments yet")


def _parse(given: object, options: Options) -> Any:
    if not isinstance(given, (str, bytes)):
        raise TypeError("compile() arg 1 must be a string, bytes or AST object")
    parser = Parser(source.read(given, options), options)
    tree = parser.parse()
    if len(parser.tokens) > options.depth // 2:
        _check_depth(tree, options)
    return tree


def _check_depth(tree: ast.AST, options: Options) -> None:
    """A chain like `a + b + c` is parsed by a loop, but the later stages recurse."""
    level = [tree]
    for _ in range(options.depth):
        level = [child for node in level for child in ast.children(node)]
        if not level:
            return
    doing = "ast construction" if options.flags & ONLY_AST else "compilation"
    raise RecursionError(f"maximum recursion depth exceeded during {doing}")
