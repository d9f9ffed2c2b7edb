"""Generates all that lets a program call its host, and lets a host call a library."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from interp.code import Program
from interp.embedding import calls
from interp.embedding.hosting import Bridge
from translator.annotator.unit import RestrictedUnit
from translator.backends.registry import backend_named
from translator.errors import TranslationError
from translator.facade.model import Class, Package
from translator.facade.notation import using
from translator.facade.wiring import Services, Wiring, call_slot
from translator.flow import types
from translator.flow.model import Block, FunctionRef, Graph, Op, Return, Var
from translator.optimizer.declarations import Declarations
from translator.python.embedding import exceptions
from translator.python.embedding.api import ANY, DYNAMIC, Library, Shape
from translator.python.embedding.classes import LibraryClasses
from translator.python.embedding.conversions import Conversions
from translator.python.embedding.dialect import Dialect
from translator.python.embedding.dotnet import DOTNET
from translator.python.embedding.glue import SLOT_FUNCTIONS, Glue
from translator.python.embedding.java import JAVA
from translator.python.embedding.reading import read_library
from translator.python.embedding.support import FIRST_CANCELLABLE, Support
from translator.restricted import embedding
from translator.specializer.unit import DerivedUnit

DIALECTS = {"java": JAVA, "dotnet": DOTNET}
_PRELUDE = f"""\
import builtins
import sys
from _host import {", ".join(SLOT_FUNCTIONS)}
from _host import attach, byte_array, bytes_of, close, host_for, is_imagined, lift_limit
from _host import limit_calls, linked, new_link, serve, string, text_of, value_for
from _host import list_of_float, list_of_int
from _host_calls import has_next
from _host_dialect import finish_iterator
from _embedding import errors, objects, values
from _embedding.containers import Cursor, Repeatable, add_entry, checked, key_remover, lend
from _embedding.containers import remove_item, replace_item, replace_value, settle, value_at
from _embedding.containers import drop, insert_item
from _embedding.errors import foreign, mismatch, present
from _embedding.output import redirect
from _embedding.values import nanoseconds_in"""
_HOST_PACKAGE = "from _embedding.objects import finder\n__getattr__ = finder(__name__)"
_VERSION = re.compile(r"\d+(\.\d+){0,3}(-[0-9A-Za-z.-]+)?", re.ASCII)
_ENTRIES_PER_LOOP = 40


class Publication(NamedTuple):
    """What the command line says of a library."""

    namespace: str | None = None
    version: str | None = None


class HostBridge:
    """The loader asks it for generated modules. Nothing is generated until then."""

    def __init__(self, runtime: RestrictedUnit, backend: str) -> None:
        self.runtime = runtime
        self._backend = backend
        self.main: str | None = None
        self.package: Package | None = None
        self._namespace = ""
        self._is_used = False
        self.depends_on_backend = False

    @property
    def dialect(self) -> Dialect:
        self.depends_on_backend = True
        if (name := backend_named(self._backend).dialect) not in DIALECTS:
            raise TranslationError(
                f"the backend '{self._backend}' has no dialect, "
                "which a library or a program that calls its host needs"
            )
        return DIALECTS[name]

    @cached_property
    def _glue(self) -> Glue:
        functions = (calls.engine_link, calls.port_for_call, calls.call, calls.recover)
        wiring = Wiring(Declarations(self.runtime), Services(*map(self.runtime.name_of, functions)))
        glue, self._is_used = Glue(self.dialect, wiring, self._namespace), True
        glue.number_of(using(exceptions.refusal(glue)))  # it is `calls.REFUSAL`
        return glue

    def source_of(self, name: str) -> str | None:
        if name == "_host_dialect":
            return f"from {self.dialect.runtime_module} import *"
        if name != "_host_calls":
            return None
        functions = [
            self._glue.caller_source(
                name, self.dialect.notation.operation(text.lstrip("~")), text[0] == "~"
            )
            for name, text in self.dialect.named_operations.items()
        ]
        return "\n".join([f"from _host import {', '.join(SLOT_FUNCTIONS)}", *functions])

    def package_source(self, name: str) -> str | None:
        return _HOST_PACKAGE if self.dialect.is_package(name.partition(".")[0]) else None

    def publish(self, path: Path, artifact: str, publication: Publication) -> None:
        library = read_library(path)
        if not library.modules:
            raise TranslationError(
                "a library is a module or a package that Python can import by its name", str(path)
            )
        own = self.dialect.package_name(library.name)
        self._namespace = publication.namespace or own + "_" * (own in self.dialect.keywords)
        if not all(
            part.isidentifier() and part not in self.dialect.keywords
            for part in self._namespace.split(".")
        ):
            raise TranslationError(f"'{self._namespace}' cannot be a namespace")
        version = publication.version or library.version or "1.0.0"
        if not _VERSION.fullmatch(version):
            raise TranslationError(
                f"'{version}' is not a version such as 1.2.0; give --library-version", str(path)
            )
        summary = library.modules[0].doc.partition("\n")[0] or f"The Python library {library.name}."
        self.package = Package(
            re.sub(r"[^\w.-]", "-", artifact, flags=re.ASCII), self._namespace, version, summary
        )
        self.main = self._main(library)

    def _main(self, library: Library) -> str:
        glue = self._glue
        conversions = Conversions(glue)
        support, classes = Support(conversions), LibraryClasses(conversions, library)
        support.add_all(has_decimals="decimal" in library.imports)
        early = exceptions.add_builtin_exceptions(conversions.entries)
        early.append("errors.adopt = adopt_exception")
        for python, shape in {
            "object": DYNAMIC,
            "list": Shape("list", (ANY,)),
            "tuple": Shape("row", (ANY,)),
            "dict": Shape("dict", (ANY, ANY)),
        }.items():
            early.append(f"values.TO_HOST[{python}] = {conversions.function(shape, 0)}")
        classes.add_all()
        while glue.later:
            glue.later.pop()()
        wanted = {"decimals": "decimal", "dates": "datetime"}
        early += [
            f"from _embedding import {name}"
            for name, module in wanted.items()
            if name in conversions.named or module in library.imports
        ]
        entries = ", ".join(f"entry_{number}" for number in range(len(glue.entries)))
        # Inference must take the entries for busy code, and see what passes from one to another.
        loops = [
            f"def imagine_{start}():\n    while is_imagined():"
            + "".join(
                f"\n        if is_imagined(): entry_{number}()"
                for number in glue.busy_entries[start : start + _ENTRIES_PER_LOOP]
            )
            + f"\nimagine_{start}()"
            for start in range(0, len(glue.busy_entries), _ENTRIES_PER_LOOP)
        ]
        parts = [_PRELUDE, *glue.definitions, *early, *glue.imports(), *classes.registrations]
        return "\n".join([*parts, f"serve([{entries}])", *loops, ""])

    def attach(self, unit: DerivedUnit, program: Program) -> list[str]:
        """Gives the functions that it has added."""
        if not self._is_used:
            return []
        port, number = Var(self._glue.wiring.port.name), Var(types.INT)
        perform = Op("host", [port, number], None, embedding.perform_operation.__name__)
        graph = Graph(
            unit.new_name("perform"), Block([port, number], [perform], Return(None)), types.VOID
        )
        program.bridge = bridge = Bridge()
        bridge.slots, bridge.first_cancellable = call_slot(self._glue.widest), FIRST_CANCELLABLE
        bridge.perform = FunctionRef(unit.add(graph))  # type: ignore[assignment]
        return [graph.name]

    def facade(self) -> list[Class]:
        if not self._is_used:
            return []
        return [*self._glue.classes.values(), self._glue.wiring.bridge(list(self._glue.operations))]
