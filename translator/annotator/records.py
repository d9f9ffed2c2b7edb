"""Typed graphs, kept by module together with the facts that each one rests on."""

import pickle
import sys
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from translator.annotator.declarations import Declarations
from translator.annotator.places import Refusal, Route
from translator.cache import Cache, digest, source_digest, toolchain_digest
from translator.errors import TranslationError
from translator.flow import types
from translator.flow.model import Const, FunctionRef, Graph, Propagate, Value
from translator.flow.serialize import External, dump_graph
from translator.flow.types import Type

Method = tuple[Type, str]  # a receiver's static class, and a name


class Record(NamedTuple):
    """A graph in which every method call is still a `call_method`, and what the linker needs."""

    code: str
    facts: tuple[tuple[tuple[Any, ...], Any], ...]
    graph: bytes
    functions: tuple[str, ...]
    methods: tuple[Method, ...]
    types: tuple[Type, ...]
    constants: tuple[tuple[Route, Type], ...]
    raises: bool  # whatever its direct callees do
    unguarded: tuple[str | Method, ...]  # the callees that are outside any `try`


def front_end_digest() -> str:
    return toolchain_digest("annotator", "flow", "restricted")


class Records:
    def __init__(self, unit: str, world: Declarations, cache: Cache) -> None:
        self._unit = unit
        self._world = world
        self._cache = cache
        self._modules: dict[str, tuple[str, dict[str, Record]]] = {}
        self._changed: dict[str, None] = {}
        self.errors: list[TranslationError] = []

    def get(self, name: str) -> Record:
        function = self._world.live_function(name)
        records = self._module(function.__module__)
        code = _code_digest(function.__code__)
        record = records.get(name)
        if record is None or record.code != code or not self._still_holds(record):
            # Imported late, since reading bytecode is slow to load and seldom needed.
            from translator.annotator.inference import infer

            graph, facts, error = infer(self._world, name)
            if error is not None:
                self.errors.append(error)
                return _summarize(graph, code, facts)
            record = records[name] = _summarize(graph, code, facts)
            self._changed[function.__module__] = None
        return record

    def save(self) -> None:
        for module in self._changed:
            key, records = self._modules[module]
            self._cache.put(key, pickle.dumps(records))

    def _module(self, module: str) -> dict[str, Record]:
        if module not in self._modules:
            file = getattr(sys.modules.get(module), "__file__", None)
            source = source_digest(Path(file)) if file else ""
            key = digest("graphs", front_end_digest(), self._unit, module, source)
            stored = self._cache.get(key)
            self._modules[module] = (key, pickle.loads(stored) if stored else {})
        return self._modules[module][1]

    def _still_holds(self, record: Record) -> bool:
        """Asking in the same order also gives names to all that the graph mentions."""
        ask = self._world.ask
        try:
            return all(ask(query) == answer for query, answer in record.facts)
        except Refusal:
            return False


def _code_digest(code: CodeType) -> str:
    constants = [sorted(map(repr, c)) if isinstance(c, frozenset) else c for c in code.co_consts]
    names = (code.co_names, code.co_varnames, code.co_freevars, code.co_firstlineno)
    return digest(code.co_code, code.co_linetable, code.co_exceptiontable, repr((constants, names)))


def _summarize(graph: Graph, code: str, facts: dict[tuple[Any, ...], Any]) -> Record:
    functions: dict[str, None] = {}
    methods: dict[Method, None] = {}
    mentioned: dict[Type, None] = {}
    constants: dict[Route, Type] = {}
    unguarded: dict[str | Method, None] = {}
    values: list[Value] = []
    raises = False
    for block in graph.blocks():
        raises |= isinstance(block.exit, Propagate)
        values += [*block.params, *block.exit_operands()]
        values += [arg for link in block.links() for arg in link.args]
        for op in block.ops:
            values += [*op.args, op.result] if op.result else op.args
            if op.name in ("call", "call_method"):
                (functions if op.name == "call" else methods)[op.attr] = None
                if op.link is None:
                    unguarded[op.attr] = None
            elif op.name == "call_indirect":
                raises |= op.link is None
            elif op.name == "isinstance":
                mentioned[op.attr] = None
    for value in values:
        mentioned[value.type] = None
        if isinstance(value, Const) and isinstance(value.value, FunctionRef):
            functions[value.value.name] = None
        elif isinstance(value, Const) and isinstance(value.value, External):
            constants[value.value.key] = value.type
    # A hint's class argument is only a string in the graph.
    mentioned.update(
        (answer, None)
        for query, answer in facts.items()
        if query[0] == "pattern_at" and isinstance(answer, str) and types.is_class(answer)
    )
    return Record(
        code,
        tuple(facts.items()),
        dump_graph(graph),
        tuple(functions),
        tuple(methods),
        tuple(mentioned),
        tuple(constants.items()),
        raises,
        tuple(unguarded),
    )
