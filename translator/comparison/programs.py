"""Tells the programs in a folder from the modules that only serve them."""

import ast
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from translator.errors import TranslationError


class Selection(NamedTuple):
    programs: list[Path]
    helpers: list[Path]  # modules, and the folders of packages


def select(paths: Sequence[Path], included: Sequence[str]) -> Selection:
    """A file that is named is always a program. `included` modules count as imported."""
    programs: dict[Path, Path] = {}
    helpers: dict[Path, Path] = {}
    for path in paths:
        found = _search(path, included) if path.is_dir() else Selection([path], [])
        if not found.programs:
            raise TranslationError("there is no program in this folder", str(path))
        for known, new in (programs, found.programs), (helpers, found.helpers):
            for each in new:
                known.setdefault(each.absolute(), each)
    return Selection(
        [*programs.values()], [helpers[each] for each in helpers if each not in programs]
    )


def _search(folder: Path, included: Sequence[str]) -> Selection:
    trees = {file: _parse(file) for file in _python_files(folder)}
    imported = set()
    for file, tree in trees.items():
        # A module in a subfolder may import by names that start at its program's folder.
        roots = file.parents[: len(file.relative_to(folder).parts)]
        modules = {_module_file(root, name) for root in roots for name in included}
        imported |= modules | (set(_imported_files(tree, file, roots)) - {file})
    programs = []
    helpers: dict[Path, None] = {}
    for file, tree in trees.items():
        subfolders = file.parents[: len(file.relative_to(folder).parts) - 1]
        if packages := [each for each in subfolders if each / "__init__.py" in trees]:
            helpers[packages[-1]] = None
        elif file.name == "__init__.py" or (file in imported and not _has_main_test(tree)):
            helpers[file] = None
        else:
            programs.append(file)
    return Selection(programs, [*helpers])


def _python_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise error

    files = []
    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        subfolders[:] = [
            name
            for name in subfolders
            if not name.startswith(".") and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        files += [Path(parent, name) for name in names if name.endswith(".py") and name[0] != "."]
    return sorted(files)


def _parse(file: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # translating it, or what imports it, reports the fault


def _imported_files(tree: ast.Module, file: Path, roots: Sequence[Path]) -> Iterator[Path]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (_module_file(root, each.name) for root in roots for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            names = [module, *(f"{module}.{each.name}" for each in node.names)]
            starts = file.parents[node.level - 1 : node.level] if node.level else roots
            yield from (_module_file(start, name) for start in starts for name in names)


def _module_file(root: Path, name: str) -> Path:
    return root.joinpath(*f"{name.replace('.', '/')}.py".split("/"))


def _has_main_test(tree: ast.Module) -> bool:
    tests = (ast.unparse(each.test) for each in tree.body if isinstance(each, ast.If))
    return any(
        "__name__ == '__main__'" in test or "'__main__' == __name__" in test for test in tests
    )
