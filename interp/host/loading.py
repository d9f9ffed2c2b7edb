"""Finds the modules that a program imports, as `python app.py` would, and compiles them."""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, resolve_name
from pathlib import Path
from typing import Protocol

from interp.code import CARRIED_ROOT, Code, ModuleCode, Program
from interp.host import adaptations, unicode_tables
from interp.host.adaptations import OWN_LIBRARY
from interp.host.hidden import build_hidden_modules
from interp.host.modules import Keep, ModuleBuilder, build_anew
from interp.host.packages import Packages, find_in
from interp.host.reach import Import
from interp.host.usage import Usage
from interp.importing import MACHINERY, WRITTEN_IN_C, package_of
from interp.modules import time
from interp.modules.filesystem.paths import to_host
from interp.modules.registry import MODULES
from interp.objects.strings import encode_text
from translator.restricted.arrays import array_of

_GENERATED = {"_unicode_tables": unicode_tables.source, "_tuple_makers": adaptations.tuple_makers}
# The built-in methods of these names have their bodies in `_reduction`.
_REDUCING = frozenset({"__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "copyreg"})
# With these, a program gets at the variables of frames that the library finds for it.
_VARIABLE_READERS = frozenset({"f_locals", "capture_locals", "getargvalues"})
_FRAME_FINDERS = frozenset({"_getframe", "f_back", "currentframe"})
_FRAME_USERS = _VARIABLE_READERS | _FRAME_FINDERS
_MACHINERY_NAMES = frozenset({"__spec__", "__loader__", "meta_path"})


class LoadError(Exception):
    """A file that cannot be read or compiled. The message names it."""


@dataclass
class LoadedProgram:
    program: Program
    builders: dict[str, ModuleBuilder]
    warnings: list[str]
    likely: list[str]  # the modules that it is expected to import by computed names
    notices: str


class Bridging(Protocol):
    """The sources that are generated for one host."""

    main: str | None  # of a library, whose own modules are imported by it

    def source_of(self, name: str) -> str | None: ...

    def package_source(self, name: str) -> str | None:
        """For a module that stands for a package of the host's, if the name may be one's."""


@contextmanager
def reporting_faults(path: Path) -> Iterator[None]:
    """Around the reading and compiling of a file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except OSError as error:
        raise LoadError(f"{path}: {error.strerror}") from error
    except SyntaxError as error:
        place = f"{path}:{error.lineno}" if error.lineno else str(path)
        raise LoadError(f"{place}: {type(error).__name__}: {error.msg}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LoadError(f"{path}:{line}: SyntaxError: {error}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise LoadError(f"{path}: cannot be compiled: {error or 'too complex'}") from error


def load_program(
    path: Path,
    include: Collection[str] = (),
    with_source: bool = True,
    keep: Keep = build_anew,
    bridging: Bridging | None = None,
) -> LoadedProgram:
    loader = _Loader(path, keep, bridging)
    loader.insisted = {name.partition(".")[0] for name in include}
    if bridging is None or bridging.main is None:
        loader.add_file("__main__", path, path.name, is_package=False)
    else:
        loader.add_generated("__main__", bridging.main, path)
    for name in ("builtins", "sys"):
        loader.require(name)
    for name in include:
        if not loader.require(name):
            raise LoadError(f"{path}: cannot include '{name}': no such Python module")
    loader.follow_imports()
    builders = loader.builders
    hidden = []
    if "_ast" in builders or any(
        loader.may_run(each, each.compiler_use.lines) for each in builders.values()
    ):
        hidden = build_hidden_modules(
            OWN_LIBRARY, loader.quotes_unicode or "unicodedata" in builders, keep
        )
        # What is compiled at run time may import these, and they are in the runtime anyway.
        for name in MODULES:
            if "." not in name:
                loader.require(name)
    for builder in () if with_source else builders.values():
        builder.drop_source()
    program = Program()
    program.modules = array_of(ModuleCode, [builder.module for builder in builders.values()])
    program.hidden = array_of(ModuleCode, [builder.module for builder in hidden])
    number_codes(program, [code for builder in builders.values() for code in builder.codes])
    program.tracks_frames = any(
        loader.may_run(each, each.frame_lines) for each in builders.values()
    )
    compiling = {
        name.partition(".")[0] for name, each in builders.items() if each.compiler_use.lines
    }
    program.notes_positions = program.tracks_frames and not any(
        _needs_variables(builder, compiling) for builder in builders.values()
    )
    program.extensions = array_of(str, map(encode_text, sorted(loader.extensions)))
    program.plan_count = 0
    program.shows_specs = loader.shows_specs()
    try:
        _add_files(program, loader.packages.files())
        notices = loader.packages.notices()
    except OSError as error:
        raise LoadError(f"{error.filename}: {error.strerror}") from error
    likely = loader.packages.likely_modules(list(loader.computed))
    return LoadedProgram(program, builders, loader.warnings, likely, notices)


def number_codes(program: Program, codes: list[Code]) -> None:
    program.codes = array_of(Code, codes)
    for number, code in enumerate(codes):
        code.number = number


def _add_files(program: Program, files: dict[str, bytes]) -> None:
    names = sorted(files, key=lambda name: name.split("/"))
    paths = (to_host(encode_text(f"{CARRIED_ROOT}/{name}")) for name in names)
    program.file_paths = array_of(str, paths)
    program.file_contents = array_of(str, (files[name].decode("latin-1") for name in names))


def _needs_variables(builder: ModuleBuilder, compiling: Container[str]) -> bool:
    """Whether it may look at the variables of a compiled function that is not its own. A package
    that compiles code, and reads them from tracebacks alone, is after that code's."""
    mentioned = builder.mentioned
    if not builder.is_library:
        return bool(builder.frame_lines) or not _FRAME_USERS.isdisjoint(mentioned)
    if builder.is_standard or _VARIABLE_READERS.isdisjoint(mentioned):
        return False
    return builder.name.partition(".")[0] not in compiling or bool(_FRAME_FINDERS & mentioned)


class _Loader:
    def __init__(self, main: Path, keep: Keep, bridging: Bridging | None) -> None:
        self.bridging = bridging
        self.keep = keep
        # The first entry of `sys.path` belongs to the program that is running, not to this one.
        self.search_path = [
            str(main.resolve().parent),
            str(OWN_LIBRARY),
            *sys.path[0 if sys.flags.safe_path else 1 :],
        ]
        self.builders: dict[str, ModuleBuilder] = {}
        self.specs: dict[str, ModuleSpec] = {}
        self.packages = Packages(self.search_path, self.builders, self.specs)
        self.computed: dict[str, None] = {}  # the names that may be imported without a statement
        self.unfollowed: list[tuple[ModuleBuilder, Path]] = []
        self.warnings: list[str] = []
        self.extensions: list[str] = []
        self.built_on: dict[str, str] = {}  # packages that are left out, with their C extensions
        self.insisted: set[str] = set()  # packages that are carried all the same
        self.quotes_unicode = False
        self.quotes_names = False  # as in \N{...}
        self.usage = Usage()
        # The standard library's imports that nothing is yet known to reach.
        self.deferred: dict[ModuleBuilder, list[Import]] = {}

    def add_file(self, name: str, path: Path, filename: str, is_package: bool) -> None:
        builder = ModuleBuilder(name, filename, is_package)
        builder.is_hosts = adaptations.is_hosts(str(path))
        builder.is_standard = builder.is_hosts or path.is_relative_to(OWN_LIBRARY)
        builder.is_library = builder.is_standard or self.packages.is_installed(name, path, filename)
        with reporting_faults(path):
            source = decode_source(path.read_bytes())
            keep = self.keep if builder.is_library else build_anew
            builder = keep(
                (name, str(path), source), partial(builder.from_source, source, str(path))
            )
        self.builders[name] = builder
        self.unfollowed.append((builder, path))

    def add_generated(self, name: str, source: str, path: Path, is_package: bool = False) -> None:
        builder = self.builders[name] = ModuleBuilder(name, "<glue>", is_package)
        builder.is_library = builder.is_standard = name != "__main__"
        builder.from_source(source, "<glue>").drop_source()
        self.unfollowed.append((builder, path))

    def _add_host_package(self, name: str) -> bool:
        if self.bridging is None or self.builders.keys().isdisjoint(("jpype", "clr")):
            return False
        if name in self.builders:
            return True
        source, parent = self.bridging.package_source(name), name.rpartition(".")[0]
        if source is None or (parent and not self._add_host_package(parent)):
            return False
        self.add_generated(name, source, Path(name), is_package=True)
        return True

    def require(self, name: str) -> bool:
        """Add a module and its packages. False if there is no such module in Python source."""
        if name in self.builders:
            return True
        if name in MODULES and "." not in name and not self._is_shadowed(name):
            self.builders[name] = ModuleBuilder(name, "", is_package=False)
            self.builders[name].from_builtin(MODULES[name])
            return True
        if name in _GENERATED:
            builder = ModuleBuilder(name, f"{name}.py", is_package=False)
            builder.is_library = True
            self.builders[name] = self.keep(
                (name,), lambda: builder.from_tree(ast.parse(_GENERATED[name]()), name)
            )
            return True
        if self.bridging is not None and (source := self.bridging.source_of(name)) is not None:
            self.add_generated(name, source, Path(name))
            return True
        if name == adaptations.TWIN_OF_DATETIME:
            path = adaptations.HOST_LIBRARY / "datetime.py"
            self.add_file(name, path, path.name, is_package=False)
            return True
        parent, _, last = name.rpartition(".")
        search_path: Iterable[str] | None = self.search_path
        if parent:
            found = self.require(parent) and parent in self.specs
            search_path = self.specs[parent].submodule_search_locations if found else None
        elif name in sys.builtin_module_names:
            # No file of the program can hide a module that is linked into CPython.
            search_path = [str(OWN_LIBRARY)]
        elif name == "twinpath":
            # An editable installation puts it on no path.
            search_path = [*self.search_path, str(OWN_LIBRARY.parent.parent)]
        if search_path is None:
            return False
        spec = find_in(last, search_path)
        if spec is None or not (spec.origin is None or isinstance(spec.loader, SourceFileLoader)):
            is_compiled = spec is not None and isinstance(spec.loader, ExtensionFileLoader)
            if (is_compiled or name in sys.builtin_module_names) and name not in self.extensions:
                self.extensions.append(name)
            return False
        is_package = spec.submodule_search_locations is not None
        if name == "importlib" and spec.submodule_search_locations is not None:
            spec.submodule_search_locations.append(str(adaptations.HOST_LIBRARY / name))
        filename = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        if not parent and name not in self.insisted and self._is_built_on_c(name, filename):
            return False
        self.specs[name] = spec
        if spec.origin is None:
            self.builders[name] = ModuleBuilder(name, "", is_package)
            self.builders[name].from_source("", filename)
        else:
            self.add_file(name, Path(spec.origin), filename, is_package)
        return True

    def _is_built_on_c(self, name: str, filename: str) -> bool:
        if name not in self.built_on:
            if (extension := self.packages.extension_under(name, filename)) is None:
                return False
            self.built_on[name] = extension
            self.extensions.append(name)
        return True

    def _is_shadowed(self, name: str) -> bool:
        """A file beside the program hides a module that CPython has as an extension."""
        spec = PathFinder.find_spec(name, self.search_path[:1])
        return name not in sys.builtin_module_names and spec is not None and spec.origin is not None

    def follow_imports(self) -> None:
        while self.unfollowed:
            while self.unfollowed:
                self._follow_all(*self.unfollowed.pop(0))
            for builder, statements in self.deferred.items():
                unused = self.usage.unused_lines(builder.outline) if statements else set()
                for statement in statements:
                    if statement.line not in unused:
                        self._follow(builder, statement)
                statements[:] = [each for each in statements if each.line in unused]
            self._add_companions()
            if not self.unfollowed:
                self._add_computed()

    def _add_computed(self) -> None:
        while new := [
            name for name in self.packages.computed_modules() if name not in self.computed
        ]:
            for name in new:
                self.computed[name] = None
                # The name may not be meant as a module's at all.
                with suppress(LoadError):
                    self.require(name)

    def shows_specs(self) -> bool:
        written = (each for each in self.builders.values() if not each.is_standard)
        return any(not _MACHINERY_NAMES.isdisjoint(each.mentioned) for each in written)

    def _add_companions(self) -> None:
        """The modules that built-in code, or a rare case of the library, imports."""
        if not _REDUCING.isdisjoint(self.usage.attributes):
            self.require("_reduction")
        if "_codec_classes" in self.builders and "base64" in self.usage.attributes:
            self.require("encodings.base64_codec")
        if self.shows_specs():
            self.require(MACHINERY.text)
        if "typing" in self.builders:
            self.require("_type_variables")
        if "time" in self.builders and not time.CALENDAR_NAMES.isdisjoint(self.usage.attributes):
            self.require(time.CALENDAR)
        if (
            self.quotes_names
            and "re" in self.builders
            or self.quotes_unicode
            and "traceback" in self.builders
        ):
            self.require("unicodedata")

    def may_run(self, builder: ModuleBuilder, lines: set[int]) -> bool:
        return bool(lines and lines - self.usage.unused_lines(builder.outline))

    def _follow_all(self, builder: ModuleBuilder, path: Path) -> None:
        is_standard = builder.is_standard
        self.usage.add(builder.outline)
        optional = adaptations.OPTIONAL_IMPORTS.get(builder.module.name.text, ())
        imports = [each for each in builder.imports if each.name not in optional]
        if is_standard:
            self.deferred[builder] = imports
        else:
            self.usage.add_names(builder.compiler_use.words)
            for statement in imports:
                if not self._follow(builder, statement) and self._is_missed(builder, statement):
                    self.warnings.append(
                        f"{path}:{statement.line}: warning: {self._lack(statement)}"
                    )
        self.quotes_names |= "\\N{" in builder.module.source and not is_standard
        self.quotes_unicode |= builder.quotes_unicode and not is_standard
        for quoted in () if is_standard else builder.compiler_use.imports:
            # The string may not be meant as code at all.
            with suppress(LoadError):
                self._follow(builder, quoted)

    def _is_missed(self, importer: ModuleBuilder, statement: Import) -> bool:
        """Packages try modules that may be absent, and some make submodules as they run."""
        if importer.is_library:
            is_optional = statement.line in importer.lookups.optional_lines
            return not is_optional and WRITTEN_IN_C in self._lack(statement)
        top = self.builders.get(statement.name.partition(".")[0])
        return top is None or not top.makes_modules()

    def _lack(self, statement: Import) -> str:
        name = "." * statement.level + statement.name
        if (top := name.partition(".")[0]) in self.built_on:
            return f"package '{top}' needs '{self.built_on[top]}', {WRITTEN_IN_C}"
        for extension in self.extensions:
            if f".{extension}." in f".{name}." or extension.endswith(f".{statement.name}"):
                return f"module '{extension}' is {WRITTEN_IN_C}"
        return f"module '{name}' is missing"

    def _follow(self, importer: ModuleBuilder, statement: Import) -> bool:
        try:
            name = resolve_name("." * statement.level + statement.name, package_of(importer.module))
        except ImportError:
            return False
        if not self.require(name) and (importer.is_standard or not self._add_host_package(name)):
            return False
        for member in statement.names:
            for submodule in self.builders[name].public_names if member == "*" else [member]:
                self.require(f"{name}.{submodule}")
        return True
