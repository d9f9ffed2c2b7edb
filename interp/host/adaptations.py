"""Changes to the trees of imported modules, which keep a program from paying for what it does
not use. None changes what the module does."""

from __future__ import annotations

import ast
import datetime
import dis
import re
import sysconfig
from copy import copy
from pathlib import Path

from interp.host import ready_patterns

OWN_LIBRARY = Path(__file__).parent.parent / "library"
HOST_LIBRARY, _PACKAGES = (Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))

TWIN_OF_DATETIME = "_pydatetime"
_FOR_TYPES_ONLY = ("__future__", "typing", "collections.abc")
# Widely used modules of the standard library that import a large one for a rarely used function.
_DEFERRED_IMPORTS = {
    "contextlib": "os",
    "inspect": "_ClassFinder ast dis importlib linecache os token tokenize",
    "random": "_Sequence",
}

# Statements of the standard library, by their first lines, that import much for what cannot happen
# here or for a name that a smaller module has too.
_REPLACEMENTS = {
    "collections": {
        "__new__ = eval(code, namespace)": "from _named_tuples import new_for\n"
        "__new__ = new_for(field_names)"
    },
    "_collections_abc": {
        "MutableSequence.register(list)": "MutableSequence.register(list)\n"
        "if 'array' in sys.modules: MutableSequence.register(sys.modules['array'].array)"
    },
    # No signal handler can be set.
    "asyncio.runners": {"signal.signal(signal.SIGINT, sigint_handler)": "raise ValueError"},
    "dataclasses": {
        "exec(txt, globals, ns)": "from _generated_methods import supply\n"
        "if not supply(txt, globals, ns): exec(txt, globals, ns)"
    },
    "decimal": {
        "from _decimal import *": "raise ImportError",
        "from _pydecimal import *": "from _pydecimal import *\n"
        "from _decimal_numbers import Decimal",
    },
    "_pydecimal": {
        "_numbers.Number.register(Decimal)": "from _decimal_numbers import borrow_from as _borrow\n"
        "_borrow(Decimal, globals())\n"
        "from _decimal_numbers import Decimal, from_fields as _dec_from_triple\n"
        "_numbers.Number.register(Decimal)",
        "import re": "import re\nfrom _decimal_contexts import watch as _watch\n_watch(Context)",
    },
    "codecs": {"if _false:": "pass"},
    # CPython fills in these names as it starts.
    "importlib._bootstrap": {
        "_thread = None": "import sys, _imp, _thread",
        "_warnings = None": "import warnings as _warnings",
        "_weakref = None": "import _weakref",
    },
    "importlib._bootstrap_external": {
        "_bootstrap = None": "import _importing, sys\nfrom . import _bootstrap\n"
        "_bootstrap._bootstrap_external = sys.modules[__name__]",
        "import _warnings": "import warnings as _warnings",
    },
    "importlib.resources._common": {"import importlib": "import importlib, _importing"},
    "inspect": {
        "for k, v in dis.COMPILER_FLAG_NAMES.items():": "mod_dict.update("
        f"{ {f'CO_{name}': flag for flag, name in dis.COMPILER_FLAG_NAMES.items()} })\n"
        "k = v = None",
        "if os.path.exists(filename):": "from _twinpath import source_of\n"
        "if source_of(filename) or os.path.exists(filename): return filename",
    },
    # The program carries its sources, and a file of the same name may be any other.
    "linecache": {
        "fullname = filename": "from _twinpath import source_of\n"
        "if source := source_of(fullname := filename):\n"
        "    lines = [line + '\\n' for line in source.removesuffix('\\n').split('\\n')]\n"
        "    cache[filename] = (len(source), None, lines, filename)\n"
        "    return lines"
    },
    "pickle": {"from _pickle import PickleBuffer": "from _pickle_buffers import PickleBuffer"},
    "os": {"import ntpath as path": "pass"},
    # CPython's own first filter has a plain name where others have a regular expression.
    "warnings": {
        "_processoptions(sys.warnoptions)": "pass",
        "import linecache": "try: import linecache\nexcept ImportError: linecache = None",
        "linecache.getlines(filename, module_globals)": "pass",
        "if not hasattr(sys, 'gettotalrefcount'):": "filters += ["
        "('default', None, DeprecationWarning, type('str', (str,), {'match': str.__eq__})"
        "('__main__'), 0), *[('ignore', None, category, None, 0) for category in "
        "(DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)]]",
    },
    "re": {
        "p = _compiler.compile(pattern, flags)": "from _sre import as_pattern\n"
        "p = as_pattern(_compiler.compile(pattern, flags))"
    },
    "sysconfig": {
        "_temp = __import__(name, globals(), locals(), ['build_time_vars'], 0)": "return"
    },
    "random": {
        "from warnings import warn as _warn": "def _warn(message, category=None, stacklevel=1):\n"
        "    import warnings\n"
        "    warnings.warn(message, category, stacklevel + 1)",
        "from _collections_abc import Set as _Set, Sequence as _Sequence": (
            "from _collections_abc import Sequence as _Sequence"
        ),
        "from operator import index as _index": "from _operator import index as _index",
        "from bisect import bisect as _bisect": "from _bisect import bisect_right as _bisect",
        "from os import urandom as _urandom": "from _system import urandom as _urandom",
        "from _sha512 import sha512 as _sha512": "from _digests import sha512 as _sha512",
        "from hashlib import sha512 as _sha512": "pass",
        "import os as _os": "pass",
        "if hasattr(_os, 'fork'):": "pass",
    },
}


# Modules that are large and seldom busy. Inference does not follow an import of one, so they cost
# little to translate and are interpreted.
COLD_MODULES = frozenset(
    """argparse asyncio configparser dataclasses doctest gettext importlib.abc importlib.machinery
    importlib.metadata importlib.resources importlib.util inspect linecache locale optparse pathlib
    pdb pickle pkgutil platform shutil sysconfig tempfile test.support tokenize traceback
    typing_extensions unittest unittest.mock warnings zipfile""".split()
)
# The same, where it is a library that imports them.
COLD_HELPERS = frozenset(
    """_importing _pydatetime _pydecimal _strptime _tuple_makers ast codecs difflib dis
    html.entities ipaddress logging pprint re._compiler re._parser signal socket subprocess textwrap
    threading urllib.parse""".split()
)
_WRITTEN_IN_C = frozenset(
    """_calendar_time _codecs _contextvars _csv _signal _string faulthandler grp posix pwd select
    zlib""".split()
)
_MOST_FIELDS = 16
_IDLE_TEST = re.compile(r"__name__ == '__main__'|(\w+\.)?TYPE_CHECKING")
# Imports that serve a rare case or that may fail. They work if the module is carried anyway.
OPTIONAL_IMPORTS = {
    "twinpath": ("translator.hosted.loading",),
    "_codec_classes": ("encodings.base64_codec",),
    "asyncio.base_events": ("ssl",),
    "asyncio.selector_events": ("ssl",),
    "asyncio.sslproto": ("ssl",),
    "copyreg": ("functools", "operator"),
    "encodings": ("encodings.mbcs", "_winapi"),
    "hashlib": ("logging",),
    "logging": ("pickle",),
    "re._parser": ("unicodedata",),
    "shutil": ("bz2", "lzma", "tarfile", "zipfile"),
    "traceback": ("unicodedata",),
    "warnings": ("linecache", "tracemalloc"),
}


def is_hosts(path: str) -> bool:
    """Whether the file belongs to the translating CPython's standard library. The suite that
    is installed with it is a program like any other, whose library is `test.support`."""
    within, suite = Path(path).is_relative_to, HOST_LIBRARY / "test"
    return within(suite / "support") or (
        within(HOST_LIBRARY) and not within(_PACKAGES) and not within(suite)
    )


def adapt(tree: ast.Module, module: str, path: str) -> None:
    if Path(path).is_relative_to(OWN_LIBRARY):
        WithoutTypes().visit(tree)
        if module in _WRITTEN_IN_C:
            _make_functions_builtin(tree)
    _drop_idle_blocks(tree)
    if not is_hosts(path):
        return
    if module in _REPLACEMENTS:
        _Replacer(_REPLACEMENTS[module]).visit(tree)
    if module in ready_patterns.MODULES:
        ready_patterns.compile_patterns(tree, module)
    if module in ("datetime", TWIN_OF_DATETIME):
        _split_twin(tree, module)
    for name in _DEFERRED_IMPORTS.get(module, "").split():
        _defer_import(tree, name)


def name_path_module(tree: ast.Module) -> None:
    """`os` makes `os.path` another name for `posixpath` only when it runs, which is too late for
    finding modules and for inference."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "os.path" and node.level == 0:
            node.module = "posixpath"
        for alias in node.names if isinstance(node, ast.Import) else ():
            if alias.name == "os.path":
                alias.name = "posixpath" if alias.asname else "os"


class _Replacer(ast.NodeTransformer):
    def __init__(self, replacements: dict[str, str]) -> None:
        self.replacements = replacements

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, ast.expr):
            return node
        heading = ""
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Assign | ast.Expr):
            heading = ast.unparse(node) if node.lineno == node.end_lineno else ""
        elif isinstance(node, ast.If):
            heading = f"if {ast.unparse(node.test)}:"
        elif isinstance(node, ast.For):
            heading = ast.unparse(node).partition("\n")[0]
        if heading not in self.replacements:
            return self.generic_visit(node)
        replacement = ast.parse(self.replacements[heading])
        for part in ast.walk(replacement):
            ast.copy_location(part, node)
        return replacement.body


def tuple_makers() -> str:
    """The source of `_tuple_makers`, with a function for each usual number of fields."""
    lists = ("".join(f"a{index}, " for index in range(count)) for count in range(_MOST_FIELDS + 1))
    return "".join(
        f"with_{count} = lambda new: lambda _cls, {names}: new(_cls, ({names}))\n"
        for count, names in enumerate(lists)
    )


class WithoutTypes(ast.NodeTransformer):
    """Removes what only a type checker reads."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module in _FOR_TYPES_ONLY else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        is_for_types = isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
        return node.orelse if is_for_types else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)


def _make_functions_builtin(tree: ast.Module) -> None:
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef) and not statement.name.startswith("_"):
            decorator = ast.Name("_as_builtin", ast.Load())
            statement.decorator_list.insert(0, ast.copy_location(decorator, statement))
    tree.body[1:1] = ast.parse("from _stand_ins import _as_builtin").body


def _drop_idle_blocks(tree: ast.Module) -> None:
    """Empty `if __name__ == "__main__":` and `if TYPE_CHECKING:` in an imported module. Such blocks
    tend to import test frameworks and the like, which would otherwise be shipped."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("TYPE_CHECKING")], value) if ast.unparse(value) != "False":
                return
        if isinstance(statement, ast.If) and _IDLE_TEST.fullmatch(ast.unparse(statement.test)):
            statement.body = [ast.copy_location(ast.Pass(), statement.body[0])]


def _split_twin(tree: ast.Module, module: str) -> None:
    """`datetime` defines its classes, and ends by importing built-in ones in their place. The
    definitions become a module of their own, for a program that blocks that import."""
    *definitions, attempt = tree.body
    assert isinstance(attempt, ast.Try)
    if module == TWIN_OF_DATETIME:
        tree.body = [*ast.parse("__name__ = 'datetime'").body, *definitions]
        return
    fallback = f"import {TWIN_OF_DATETIME} as twin; globals().update(vars(twin)); del twin"
    attempt.handlers[0].body, attempt.orelse = ast.parse(fallback).body, []
    # Inference knows only the globals that a module names.
    attempt.body = ast.parse(f"from _datetime import {', '.join(datetime.__all__)}").body
    tree.body = [*definitions[:2], *ast.parse("import sys").body, attempt]


def _defer_import(tree: ast.Module, name: str) -> None:
    """Move the import of just that name, or its class statement, into the functions that use it,
    if nothing else does."""

    def uses(root: ast.AST) -> set[ast.AST]:
        return {node for node in ast.walk(root) if isinstance(node, ast.Name) and node.id == name}

    imports = [
        statement
        for statement in tree.body
        if isinstance(statement, ast.Import | ast.ImportFrom)
        and [alias.asname or alias.name.partition(".")[0] for alias in statement.names] == [name]
        or (isinstance(statement, ast.ClassDef) and statement.name == name)
    ]
    users = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and uses(node)]
    if imports and uses(tree) <= {use for user in users for use in uses(user)}:
        tree.body.remove(imports[0])
        for user in users:
            if any(isinstance(node, ast.arg) and node.arg == name for node in ast.walk(user.args)):
                continue  # there it is a parameter
            moved = ast.copy_location(copy(imports[0]), user.body[-1])
            user.body.insert(ast.get_docstring(user) is not None, moved)
