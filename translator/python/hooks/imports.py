"""Lets inference follow imports, and tells it what a new module holds."""

from functools import partial

from interp import importing
from interp.code import ModuleCode
from interp.host.modules import ModuleBuilder
from interp.modules.registry import BUILTINS, MODULES
from interp.objects.base import OperationError
from interp.objects.module import W_Module
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from translator.annotator.predictions import ANY, Prediction
from translator.python.hooks.shared import HookGroup, Hooks, live_value
from translator.specializer.evaluator import Evaluator
from translator.specializer.inference import Inference
from translator.specializer.values import (
    VOID,
    Outcomes,
    State,
    Value,
)

# By importer: modules that are slow to infer, and serve nothing that is busy.
_IDLE_IMPORTS = {("enum", "functools"), ("enum", "operator")}


def _always(expected: Prediction, found: Prediction) -> Prediction:
    return expected


class Imports(HookGroup):
    def __init__(self, hooks: Hooks) -> None:
        super().__init__(hooks)
        self._is_unfinished = False  # whether a module that is being imported has yet to end
        for builder in hooks.loaded.builders.values():
            self._seed_globals(builder.module, builder.stored)
            self._expect_accelerated(builder)
        hooks.install(
            {importing.import_statement: self._import, importing.import_star: self._import_star}
        )

    def _import(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        if not evaluator.inferring:
            return None
        self._is_unfinished = False
        importer, name, w_names, level = (live_value(state, arg) for arg in args[1:])
        if self.hooks.is_skimming(evaluator) or (importer.name.text, name.text) in _IDLE_IMPORTS:
            return [(state, self.hooks.unknown(ANY))]
        try:
            full_name = importing.absolute_name(importing.package_of(importer), name.text, level)
        except OperationError:
            return []
        if not self._run_module(evaluator, state, full_name):
            top = self.hooks.loaded.builders.get(full_name.partition(".")[0])
            may_be_made = top is not None and top.makes_modules()
            return [(state, self.hooks.unknown(ANY))] if may_be_made else []
        if isinstance(w_names, W_Tuple):
            for w_name in w_names.items:
                self._run_module(evaluator, state, f"{full_name}.{w_name.to_str()}")
        else:
            full_name = full_name.partition(".")[0]
        # A name that is read before its module has stored it would count as unknown for good.
        assert isinstance(evaluator, Inference)
        if self._is_unfinished and evaluator.waits_for((evaluator.heap.reader, "import")):
            return []
        return [
            (
                state,
                self.hooks.unknown(self._module_atom(self.hooks.loaded.builders[full_name].module)),
            )
        ]

    def _run_module(self, evaluator: Evaluator, state: State, name: str) -> bool:
        if name not in self.hooks.loaded.builders:
            return False
        module = self.hooks.loaded.builders[name].module
        parent, _, last = name.rpartition(".")
        if parent and self._run_module(evaluator, state, parent):
            package = self.hooks.atom_of(self.hooks.loaded.builders[parent].module)
            self.heap.write((package, last), self._module_atom(module))
        if module.body is not None:
            callee: list[Value] = [self.hooks.unknown(self.hooks.function_atom(module.body))]
            ends = evaluator.call_routine(
                state, self.hooks.routine(module.body), callee, lambda side: []
            )
            is_within_library = self.hooks.builder_of(self.hooks.position()[0]).is_standard
            is_within_library &= self.hooks.loaded.builders[name].is_standard
            self._is_unfinished |= not ends and not is_within_library
        return True

    def _import_star(
        self, evaluator: Evaluator, state: State, args: list[Value]
    ) -> Outcomes | None:
        if not evaluator.inferring:
            return None
        importer: ModuleCode = live_value(state, args[1])
        for atom in self.atoms.each(evaluator.predict(state, args[2])):
            if isinstance(atom.site, ModuleCode):
                for name in importer.slot_names:
                    if atom.site.slot_of(name) >= 0 and not name.text.startswith("_"):
                        held = self.heap.read((self.hooks.atom_of(atom.site), name.text))
                        self.heap.write((self.hooks.atom_of(importer), name.text), held)
        return [(state, VOID)]

    def _seed_globals(self, module: ModuleCode, stored: set[str]) -> None:
        members = BUILTINS.members if module.builtin is None else module.builtin.members
        text = self.world.predict_type(self.runtime.class_name(W_Str))
        for name in module.slot_names:
            w_value = None if name.text in stored else members.get(name)
            if name.text in ("__name__", "__file__"):
                self.heap.write((self.hooks.atom_of(module), name.text), text)
            elif w_value is not None:
                self.heap.write(
                    (self.hooks.atom_of(module), name.text), self.hooks.atom_of(w_value)
                )

    def _expect_accelerated(self, builder: ModuleBuilder) -> None:
        """A standard module defines in Python what it then replaces from its built-in twin."""
        for statement in builder.imports if builder.is_hosts else ():
            if statement.name == f"_{builder.name}" and statement.name in MODULES:
                for name in builder.module.slot_names:
                    w_value = MODULES[statement.name].members.get(name)
                    if w_value is not None and not {"*", name.text}.isdisjoint(statement.names):
                        cell, atom = (
                            (self.hooks.atom_of(builder.module), name.text),
                            self.hooks.atom_of(w_value),
                        )
                        self.heap.filters[cell] = partial(_always, atom)
                        self.hooks.replaced.add((builder.module, name.text))

    def _module_atom(self, module: ModuleCode) -> Prediction:
        return self.hooks.atom_holding(W_Module, module, "module", module)
