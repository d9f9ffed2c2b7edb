"""Compiles one source file into a `ModuleCode`."""

from __future__ import annotations

import ast
import inspect
import struct
from collections.abc import Callable, Iterable, Iterator
from importlib.util import resolve_name
from types import CodeType
from typing import Any

from interp import code as codes
from interp import frame
from interp.code import Code, ModuleCode
from interp.compiler.options import ALL_FUTURES
from interp.compiler.source import is_plain_latin
from interp.host.adaptations import COLD_HELPERS, COLD_MODULES, adapt, name_path_module
from interp.host.anchors import find_anchors
from interp.host.bytecode311 import HostCode, indexed_attribute
from interp.host.constants import prebuilt_constant
from interp.host.generated_methods import offer_methods
from interp.host.lookups import Lookups, find_lookups
from interp.host.named_tuples import add_models
from interp.host.normalizer import Normalizer
from interp.host.reach import CompilerUse, Import, find_compiler_use, find_public_names
from interp.host.usage import Part, outline
from interp.importing import package_of
from interp.modules.registry import BuiltinModule
from interp.objects import generators
from interp.objects.base import W_Root
from interp.objects.ints import W_Int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, encode_text, intern
from interp.objects.table import W_Table
from translator.restricted.arrays import array_of, new_int32s

# A program that spells one of these may look at frames.
_FRAME_NAMES = frozenset({"_getframe", "locals", "tb_frame", "gi_frame", "cr_frame", "ag_frame"})
_OWN_FRAME_NAMES = frozenset({"_getframe", "locals", "exec", "eval"})
_FLAVORS = {
    inspect.CO_GENERATOR: codes.GENERATOR,
    inspect.CO_COROUTINE: codes.COROUTINE,
    inspect.CO_ASYNC_GENERATOR: codes.ASYNC_GENERATOR,
}


class ModuleBuilder:
    def __init__(self, name: str, filename: str, is_package: bool) -> None:
        self.name = name
        self.filename = filename
        self.module = module = ModuleCode()
        module.name = intern(name)
        module.filename = encode_text(filename)
        module.source = ""
        module.anchors = new_int32s(0)
        module.is_package = is_package
        module.body = module.builtin = None
        self.codes: list[Code] = []
        self.imports: list[Import] = []
        self.stored: set[str] = set()
        self.mentioned: set[str] = set()
        self.public_names: list[str] = []
        self.is_hosts = False  # read from the translating CPython
        self.is_standard = False  # of the standard library
        self.is_library = False  # of that, or of an installed package
        self.outline = Part(name, "")
        # The first lines of the codes that may look at frames.
        self.frame_lines: set[int] = set()
        self.own_frame_users: set[Code] = set()
        # Whether compiling one of its literals could take `unicodedata`.
        self.quotes_unicode = False
        self.compiler_use = CompilerUse()
        self.lookups = Lookups()
        self._slots: dict[str, int] = {}
        self._constants: dict[object, W_Root] = {}

    def from_builtin(self, builtin: BuiltinModule) -> None:
        self.module.builtin = builtin
        for w_name in builtin.members.pairs[: 2 * builtin.members.used : 2]:
            if isinstance(w_name, W_Str):
                self.slot(w_name.text)
        self._finish()

    def from_source(self, source: str, path: str) -> ModuleBuilder:
        """Raises SyntaxError."""
        tree = ast.parse(source, path)
        if self.module.name.text != "__main__":
            adapt(tree, self.module.name.text, path)
        if "os.path" in source:
            name_path_module(tree)
        self.module.source = encode_text(source)
        self.module.anchors = find_anchors(tree, source)
        if "dataclass" in source and not self.is_standard:
            offer_methods(tree)
        if "namedtuple" in source.lower() and not self.is_standard:
            add_models(tree)
        self.from_tree(tree, path)
        if not self.is_standard:
            self.lookups = find_lookups(tree, self.name, package_of(self.module))
        self.public_names = find_public_names(tree)
        self.compiler_use = find_compiler_use(tree, source, self._slots)
        self.frame_lines |= self.compiler_use.frame_lines
        self.outline = outline(self.module.name.text, tree, is_whole=not self.is_standard)
        return self

    def from_tree(self, tree: ast.Module, path: str, optimize: int = -1) -> ModuleBuilder:
        host = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        self.module.features = host.co_flags & ALL_FUTURES
        self.module.body = self._code(host, True)
        self._finish()
        return self

    @property
    def is_installed(self) -> bool:
        return self.is_library and not self.is_standard

    def makes_modules(self) -> bool:
        return "meta_path" in self.mentioned and not self.is_standard

    def drop_source(self) -> None:
        self.module.source, self.module.anchors = "", new_int32s(0)

    def _finish(self) -> None:
        module = self.module
        module.slot_names = array_of(W_Str, map(intern, self._slots))
        self._constants.clear()
        module.slots = W_Table()
        for slot, name in enumerate(module.slot_names):
            module.slots.put(name, W_Int(slot))

    def slot(self, name: str, *, stored: bool = False) -> int:
        if stored:
            self.stored.add(name)
        return self._slots.setdefault(name, len(self._slots))

    def note_import(self, code: Code, line: int, name: str, names: Any, level: int) -> None:
        self.imports.append(Import(name, names or (), level, line))

    def cold_import(self, name: str, names: Any, level: int) -> str | None:
        """The module's full name, if the import is one that inference is not to follow."""
        if self.module.is_hidden or (level > 0 and not self.is_standard):
            return None
        full_name = resolve_name("." * level + name, package_of(self.module))
        wanted = {full_name, *(f"{full_name}.{each}" for each in names or ())}
        cold = COLD_MODULES | (COLD_HELPERS if self.is_library else set())
        return None if cold.isdisjoint(wanted) else full_name

    def note_frame_use(self, code: Code) -> None:
        self.own_frame_users.add(code)
        self.frame_lines.add(code.first_line)

    def constant(self, value: object) -> W_Root:
        if isinstance(value, str | bytes) and not self.quotes_unicode:
            text = value if isinstance(value, str) else value.decode("utf-8", "ignore")
            self.quotes_unicode = "\\N{" in text or not is_plain_latin(text)
        if isinstance(value, str):
            return intern(value)
        # Numbers that are equal may yet differ: 1, 1.0 and True, or 0.0 and -0.0.
        key = (type(value), struct.pack("d", value) if isinstance(value, float) else id(value))
        if key not in self._constants:
            self._constants[key] = (
                self._code(value, False)
                if isinstance(value, CodeType)
                else prebuilt_constant(value, self.constant)
            )
        return self._constants[key]

    def _code(self, host: CodeType, is_module: bool) -> Code:
        code = Code()
        self.codes.append(code)
        self.mentioned.update(host.co_names)
        if not _OWN_FRAME_NAMES.isdisjoint(host.co_names):
            self.own_frame_users.add(code)
        if not _FRAME_NAMES.isdisjoint(host.co_names) or "_getframe" in _strings(host.co_consts):
            self.frame_lines.add(host.co_firstlineno)
        is_function = bool(host.co_flags & inspect.CO_OPTIMIZED)
        if not is_function:
            code.kind = codes.MODULE_BODY if is_module else codes.CLASS_BODY
        elif flag := host.co_flags & sum(_FLAVORS):
            code.kind, code.flavor = codes.GENERATOR_BODY, _FLAVORS[flag]
        else:
            code.kind = codes.FUNCTION_BODY
        code.name, code.qualname = intern(host.co_name), intern(host.co_qualname)
        doc = host.co_consts[0] if is_function and host.co_consts else None
        code.w_doc = intern(doc) if isinstance(doc, str) else w_None
        code.module, code.first_line = self.module, host.co_firstlineno
        _set_variables(code, host)
        code.receives = False
        code.plan = code.fast_path = None
        is_generator = code.kind == codes.GENERATOR_BODY
        code.entry = generators.start_generator if is_generator else frame.call_in_frame
        code.safe_path = frame.interpret
        bound_count = code.parameter_count() if is_function else 0
        normalizer = Normalizer(code, HostCode(host, bound_count), host.co_consts, self)
        normalizer.run()
        return code


# Gives the module that is built from those inputs, perhaps without building it again.
Keep = Callable[[tuple[str, ...], Callable[[], ModuleBuilder]], ModuleBuilder]


def build_anew(inputs: tuple[str, ...], build: Callable[[], ModuleBuilder]) -> ModuleBuilder:
    return build()


def _strings(constants: Iterable[object]) -> Iterator[str]:
    for constant in constants:
        if isinstance(constant, str):
            yield constant
        elif isinstance(constant, tuple | frozenset):
            yield from _strings(constant)


def _set_variables(code: Code, host: CodeType) -> None:
    namespace = [".namespace"] if code.kind == codes.CLASS_BODY else []
    cells = [name for name in host.co_cellvars if name not in host.co_varnames]
    own = [*namespace, *host.co_varnames, *cells]
    code.variables = array_of(W_Str, map(intern, [*own, *host.co_freevars]))
    code.free_count = len(host.co_freevars)
    is_cell = [name in host.co_cellvars for name in own]
    code.is_cell = array_of(bool, is_cell + [True] * code.free_count)
    code.positional_only = host.co_posonlyargcount
    code.positional = host.co_argcount + len(namespace)
    code.keyword_only = host.co_kwonlyargcount
    code.has_rest = bool(host.co_flags & inspect.CO_VARARGS)
    code.has_options = bool(host.co_flags & inspect.CO_VARKEYWORDS)
    code.plain_count = code.positional if code.positional == code.parameter_count() else -1
    if code.plain_count == 2 and (attribute := indexed_attribute(host)) is not None:
        code.indexed_attribute = intern(attribute)
