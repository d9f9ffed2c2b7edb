"""What a program needs of packages besides the modules that its import statements name: modules
that are imported by computed names, data files, metadata and licence notices."""

from __future__ import annotations

import pkgutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path, PurePosixPath

from interp.host.distributions import TEST_FOLDERS, Distribution, distributions_in, normalized
from interp.host.extensions import needed_extension
from interp.host.modules import ModuleBuilder

_NEVER_BY_NAME = TEST_FOLDERS | {"__main__", "conftest", "setup"}
_RULE = "\n\n" + "=" * 79 + "\n\n"


def find_in(name: str, folders: Iterable[str]) -> ModuleSpec | None:
    spec = PathFinder.find_spec(name, list(folders))
    if spec is not None and isinstance(spec.loader, ExtensionFileLoader):
        # What mypyc or Cython has compiled often comes with its source.
        compiled = Path(spec.loader.path)
        if (source := compiled.with_name(compiled.name.partition(".")[0] + ".py")).is_file():
            spec.origin, spec.loader = str(source), SourceFileLoader(name, str(source))
    if spec is not None and spec.submodule_search_locations is not None:
        # A namespace package's path is computed afresh from `sys.path` on each later use.
        spec.submodule_search_locations = list(spec.submodule_search_locations)
    return spec


class Packages:
    def __init__(
        self,
        search_path: list[str],
        builders: dict[str, ModuleBuilder],
        specs: dict[str, ModuleSpec],
    ) -> None:
        self.search_path = search_path
        self._locate = cache(self._find)
        self.builders = builders
        self.specs = specs
        self.installed = distributions_in(search_path)
        self._owners: dict[str, Distribution] = {}  # by module

    def is_installed(self, name: str, path: Path, filename: str) -> bool:
        for each in self.installed:
            if each.root / filename == path and each.has(filename):
                self._owners[name] = each
                return True
        return any(folder.name in ("site-packages", "dist-packages") for folder in path.parents)

    def extension_under(self, name: str, filename: str) -> str | None:
        """The C extension that an installed top-level module cannot do without."""
        if any(each.has(filename) and each.has_extensions for each in self.installed):
            return needed_extension(name, self._locate)
        return None

    def _written(self) -> list[ModuleBuilder]:
        return [each for each in self.builders.values() if not each.is_standard]

    def _own_names(self) -> set[str]:
        own = (each for each in self._written() if not each.is_library)
        return {name for each in own for name in each.lookups.names}

    def computed_modules(self) -> list[str]:
        """Those that may be imported by name. Some may not exist."""
        written = self._written()
        patterns = {pattern for each in written for pattern in each.lookups.modules}
        importers = {_top(each) for each in written if each.lookups.is_computed}
        for builder in written if importers else ():
            for name in builder.lookups.names:
                top, dot, _ = (name := name.partition(":")[0]).partition(".")
                # A name from a table: within the package that imports it, or in the importer.
                if dot and (top in importers or builder.lookups.is_computed):
                    patterns.add(name)
                    patterns.update([name.rpartition(".")[0]] if top in self._owners else ())
            if builder.lookups.is_computed and builder.is_library:
                patterns.update(self._aliased(builder))
        found = {name for pattern in patterns for name in self._matching(pattern)}
        found.update(child for package in self._listed() for child in self._children(package))
        found.update(module for _, module in self._entry_points())
        found.update(self._data_packages())
        return sorted(name for name in found if all(map(str.isidentifier, name.split("."))))

    def likely_modules(self, computed: list[str]) -> list[str]:
        """Of those, the program's own and the ones that it names in any way."""
        words = {word for name in self._own_names() for word in (name, name.rpartition(".")[2])}
        return [
            name
            for name in computed
            if name in self.builders
            and (not self.builders[name].is_library or name.rpartition(".")[2] in words)
        ]

    def _aliased(self, importer: ModuleBuilder) -> Iterator[str]:
        """The standard modules in its table of aliases, for the aliases that others use."""
        users = [
            each
            for each in self._written()
            if any(statement.name.partition(".")[0] == _top(importer) for statement in each.imports)
        ]
        used = {word for each in users for name in each.mentioned for word in name.split(".")}
        for row in importer.lookups.rows:
            if row[0] in used:
                yield from (
                    name for name in row if name.partition(".")[0] in sys.stdlib_module_names
                )

    def _matching(self, pattern: str) -> list[str]:
        """Only what exists, since a literal such as "keys.json" must not bring in `keys.py`."""
        if "*" not in pattern and not pattern.endswith("."):
            is_standard = pattern.partition(".")[0] in sys.stdlib_module_names
            return [pattern] if is_standard or self._locate(pattern) else []
        package, _, start = pattern.partition("*")[0].rpartition(".")
        children = self._children(package) if "*" in pattern else []
        fitting = [name for name in children if name.startswith(f"{package}.{start}")]
        return [package, *fitting] if self._folders(package) else []

    def _find(self, name: str) -> ModuleSpec | None:
        parent, _, last = name.rpartition(".")
        folders = self._folders(parent) if parent else self.search_path
        return find_in(last, folders) if last.isidentifier() else None

    def _folders(self, package: str) -> list[str]:
        spec = self.specs.get(package) or self._locate(package)
        return [] if spec is None else list(spec.submodule_search_locations or ())

    def _children(self, package: str) -> list[str]:
        names = [each.name for each in pkgutil.iter_modules(self._folders(package))]
        return [f"{package}.{name}" for name in names if name not in _NEVER_BY_NAME]

    def _listed(self) -> list[str]:
        """The packages whose modules may be listed, and the packages within those."""
        words = {word for each in self._written() for word in each.lookups.listed}
        return [
            name
            for name, builder in self.builders.items()
            if builder.module.is_package
            and not builder.is_standard
            and not words.isdisjoint(name.split("."))
        ]

    def _entry_points(self) -> Iterator[tuple[Distribution, str]]:
        """The modules in each group that code which asks for entry points names."""
        askers = [each for each in self._written() if "entry_points" in each.mentioned]
        groups = {name for each in askers for name in each.lookups.names}
        for distribution in self.installed if askers else ():
            for point in distribution.recorded.entry_points:
                if point.group in groups:
                    yield distribution, point.module

    def _installed_data(self) -> dict[str, Path]:
        packages = dict.fromkeys(
            (each, name.partition(".")[0]) for name, each in self._owners.items()
        )
        return {
            str(file): each.root / file for each, top in packages for file in each.data_files(top)
        }

    def _data_packages(self) -> Iterator[str]:
        """Those that only hold files. `importlib.resources` imports one to read it."""
        for name, folder in {
            PurePosixPath(name).parent: path.parent for name, path in self._installed_data().items()
        }.items():
            marker = folder / "__init__.py"
            if marker.is_file() and b"import" not in marker.read_bytes():
                yield ".".join(name.parts)

    def _own_data(self) -> Iterator[tuple[str, Path]]:
        """The files in the program's packages that it builds a path to. Hidden files, and links
        that lead elsewhere, may be secret."""
        own = [each for each in self._written() if not each.is_library]
        patterns = {pattern for each in own for pattern in each.lookups.files}
        if any(not pattern.strip("*/") for pattern in patterns):
            patterns |= {name for name in self._own_names() if "." in name and "*" not in name}
        patterns = {pattern for pattern in patterns if pattern.strip("*/.")}
        for top in dict.fromkeys(map(_top, own)) if patterns else ():
            for folder in map(Path, self._folders(top)):
                for path in sorted(folder.rglob("*")):
                    inner = PurePosixPath(path.relative_to(folder))
                    is_hidden = any(part.startswith((".", "__pycache__")) for part in inner.parts)
                    if is_hidden or path.suffix == ".py" or not path.is_file():
                        continue
                    places = [top / each for each in (inner, *inner.parents[:-1])]
                    if any(place.match(pattern) for place in places for pattern in patterns):
                        if path.resolve().is_relative_to(folder.resolve()):
                            yield f"{top}/{inner}", path

    def files(self) -> dict[str, bytes]:
        """By their paths from the import root. A package that has any, or looks into its folder,
        also shows its modules, whose contents are left empty. Raises OSError."""
        paths = self._installed_data() | dict(self._own_data())
        files = {name: path.read_bytes() for name, path in paths.items()}
        shown = {name.partition("/")[0] for name in files}
        shown |= {name.partition(".")[0] for name in self._listed()}
        shown |= {_top(each) for each in self._written() if each.lookups.uses_own_path}
        for builder in self.builders.values():
            if _top(builder) in shown:
                builder.module.is_shown = True
                files.update({builder.filename: b""} if builder.filename else {})
        if "importlib.metadata" in self.builders:
            named = set(map(normalized, self._own_names()))
            wanted = {*self._owners.values(), *(each for each, _ in self._entry_points())}
            for each in self.installed:
                files |= each.metadata_files() if each in wanted or each.name in named else {}
        return files

    def notices(self) -> str:
        """The licences of the libraries that the program carries."""
        texts = [each.notice() for each in self.installed if each in self._owners.values()]
        if any(each.is_hosts for each in self.builders.values()):
            licence = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
            text = licence.read_text("utf-8") if licence.is_file() else "Under the PSF License."
            texts.insert(0, f"Python's standard library, in part and with changes\n\n{text}")
        return _RULE.join(texts)


def _top(builder: ModuleBuilder) -> str:
    return builder.name.partition(".")[0]
