"""What the built-in functions call. Only this module cannot run on CPython.

The stages are loaded when there is something to compile, since `import ast` needs none of them.
"""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes, options

# Programs tend to evaluate the same few strings many times.
_MOST_KEPT, _LONGEST_KEPT = 256, 2000
_kept: dict[tuple[object, str, int], object] = {}
_compilers: list[Any] = []


def compile_source(
    given: object, filename: Any, mode: str, flags: int, optimize: int, depth: int
) -> object:
    if not _compilers:
        from interp.compiler.driver import Compiler
        from interp.modules import machine

        described: Any = machine
        _compilers.append(Compiler(described))
    return _compilers[0].compile(_text(given), _path(filename), mode, flags, optimize, depth)


def prepare(given: Any, mode: str, flags: int, depth: int) -> object:
    """The code for `exec` or `eval`, which is the mode."""
    text = _text(given)
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"{mode}() arg 1 must be a string, bytes or code object")
    if mode == "eval":
        text = text.lstrip(" \t") if isinstance(text, str) else text.lstrip(b" \t")
    code = _kept.get((text, mode, flags))
    if code is None:
        code = compile_source(text, "<string>", mode, flags, -1, depth)
        if len(_kept) == _MOST_KEPT:
            _kept.clear()
        if len(text) <= _LONGEST_KEPT:
            _kept[text, mode, flags] = code
    return code


def export_ast() -> dict[str, object]:
    return {
        **nodes.CLASSES,
        "PyCF_ONLY_AST": options.ONLY_AST,
        "PyCF_TYPE_COMMENTS": options.TYPE_COMMENTS,
        "PyCF_ALLOW_TOP_LEVEL_AWAIT": options.TOP_LEVEL_AWAIT,
    }


def _text(given: object) -> object:
    if isinstance(given, str):
        return str.__str__(given)
    return bytes(given) if isinstance(given, (bytes, bytearray, memoryview)) else given


def _path(filename: Any) -> str:
    if not isinstance(filename, (str, bytes)):
        if not hasattr(filename, "__fspath__"):
            given = type(filename).__name__
            raise TypeError(f"expected str, bytes or os.PathLike object, not {given}")
        filename = filename.__fspath__()
    return filename.decode("utf-8", "surrogateescape") if isinstance(filename, bytes) else filename
