"""Which of the standard library's functions a program may call.

Shipping what every function imports would pull in most of the library, and one unused `eval` or
`_getframe` would tax the whole program. So a function counts only once code that counts names it:
as a global of its own module, or as an attribute in a module that imports its package. A method
counts if its class does and any such code names it.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Decorators that do not call the function or keep it anywhere else.
_MILD_DECORATORS = (
    "classmethod",
    "staticmethod",
    "property",
    "abstractmethod",
    "contextmanager",
    "_as_builtin",
)
# The modules whose names are reached through another.
_FRONTS = {
    **dict.fromkeys(("posix", "posixpath", "genericpath", "ntpath"), "os"),
    **{"_codecs": "codecs", "_pydecimal": "decimal", "_collections_abc": "collections"},
    **{"_calendar_time": "time", "_signal": "signal", "_pydatetime": "datetime"},
}
# Special methods that only `copy` and `pickle` call.
_CALLED_BY_NAME = ("__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__deepcopy__")
_ANY_PACKAGE = "*"


def _package_of(module: str) -> str:
    return _FRONTS.get(module, module.partition(".")[0])


@dataclass(eq=False)
class Part:
    """A module, or one of its classes, functions or methods, with all that is nested in it."""

    module: str
    name: str
    owner: Part | None = None  # the class of a method
    lines: range = range(0)  # those of a function
    variables: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    packages: set[str] = field(default_factory=set)  # those that its module imports
    members: list[Part] = field(default_factory=list)
    is_eager: bool = False  # it counts as soon as its module or class does


def outline(module: str, tree: ast.Module, is_whole: bool) -> Part:
    """A module that is taken whole has no members."""
    part = Part(module, "", packages={_package_of(module)})
    _scan(part, tree.body, part, splits=not is_whole, reads_strings=is_whole)
    if is_whole and not {"__import__", "importlib", "modules"}.isdisjoint(
        part.variables | part.attributes
    ):
        part.packages.add(_ANY_PACKAGE)
    if "*" in part.attributes:
        for each in parts_of(part):
            each.attributes |= each.variables
    return part


def parts_of(part: Part) -> Iterator[Part]:
    yield part
    for member in part.members:
        yield from parts_of(member)


def _scan(
    part: Part, nodes: Iterable[ast.AST], top: Part, splits: bool, reads_strings: bool
) -> None:
    work = list(nodes)
    while work:
        node = work.pop()
        if splits and isinstance(node, _DEFINITIONS):
            work += _split_off(part, node, top)
            continue
        match node:
            case ast.Name(name, ast.Load()):
                part.variables.add(name)
            case ast.Attribute(_, name, ast.Load()):
                part.attributes.add(name)
            case ast.Import(aliases):
                part.packages.update(_package_of(alias.name) for alias in aliases)
            case ast.ImportFrom(source, aliases):
                part.packages.add(_package_of(source or ""))
                part.attributes.update(alias.name for alias in aliases)
            case ast.Constant(str(text)) if reads_strings and text.isidentifier():
                part.attributes.add(text)
        work += ast.iter_child_nodes(node)


def _split_off(
    parent: Part, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, top: Part
) -> list[ast.AST]:
    """Gives what is left for the parent: the expressions that it evaluates."""
    part = Part(top.module, node.name, None if parent is top else parent, packages=top.packages)
    part.is_eager = (node.name.endswith("__") and node.name not in _CALLED_BY_NAME) or any(
        not ast.unparse(decorator).endswith(_MILD_DECORATORS) for decorator in node.decorator_list
    )
    parent.members.append(part)
    if isinstance(node, ast.ClassDef):
        # The body runs in any case, but what it names serves only those who use the class.
        _scan(part, [*node.bases, *node.body], top, splits=True, reads_strings=False)
        top.variables |= {
            each.id
            for call in _calls_in(node)
            for each in ast.walk(call)
            if isinstance(each, ast.Name)
        }
        return [*node.decorator_list, *node.keywords]
    part.lines = range(
        min(each.lineno for each in [node, *node.decorator_list]), (node.end_lineno or 0) + 1
    )
    _scan(part, node.body, top, splits=False, reads_strings=True)
    return [*node.decorator_list, node.args]


def _calls_in(node: ast.ClassDef) -> Iterator[ast.AST]:
    """The bases that may run code when they are derived from, and the calls in the body."""
    yield from node.bases
    for statement in node.body:
        if not isinstance(statement, _DEFINITIONS):
            yield from (each for each in ast.walk(statement) if isinstance(each, ast.Call))


class Usage:
    def __init__(self) -> None:
        self.attributes: set[str] = set()
        self._by_package: dict[str, set[str]] = defaultdict(set)
        self._used: set[Part] = set()
        self._variables: dict[str, set[str]] = defaultdict(set)
        self._waiting: dict[str, list[Part]] = defaultdict(list)

    def add(self, part: Part) -> None:
        work = [part]
        while work:
            part = work.pop()
            if part in self._used:
                continue
            self._used.add(part)
            names = part.variables - self._variables[part.module]
            self._variables[part.module] |= part.variables
            self.attributes |= part.attributes
            for package in part.packages:
                names |= part.attributes - self._by_package[package]
                self._by_package[package] |= part.attributes
            for member in part.members:
                self._waiting[member.name].append(member)
            waiting = [each for name in names for each in self._waiting.get(name, ())]
            work += filter(self._is_named, [*part.members, *waiting])

    def add_names(self, names: Iterable[str]) -> None:
        self.add(Part("", "", attributes=set(names), packages={_ANY_PACKAGE}))

    def _is_named(self, part: Part) -> bool:
        if part.is_eager:
            return True
        if part.owner is not None:
            return part.name in self.attributes or part.name in part.owner.variables
        packages = (_package_of(part.module), _ANY_PACKAGE)
        is_attribute = any(part.name in self._by_package[package] for package in packages)
        return is_attribute or part.name in self._variables[part.module]

    def unused_lines(self, module: Part) -> set[int]:
        return {line for part in parts_of(module) if part not in self._used for line in part.lines}
