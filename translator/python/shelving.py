"""Sets apart the library modules that inference has not seen, so that a program rebuilds one only
when it imports it."""

from collections.abc import Container
from copy import copy

from interp.code import Code, ModuleCode
from interp.host.loading import LoadedProgram, number_codes
from interp.objects.strings import W_Str
from interp.objects.table import W_Table
from translator.flow.model import Block, FunctionRef, Graph, Return
from translator.optimizer.heap import SHELF
from translator.restricted.arrays import array_of, new_int32s
from translator.restricted.hints import on_demand
from translator.specializer.world import World


class Shelves:
    """Make it before any code is compiled, since it numbers the codes anew."""

    def __init__(self, loaded: LoadedProgram, seen: Container[ModuleCode]) -> None:
        self.modules = [module for module in loaded.program.hidden if module.body is not None]
        codes: list[Code] = []
        for builder in loaded.builders.values():
            if builder.is_library and builder.module not in seen:
                self.modules.append(builder.module)
            else:
                codes += builder.codes
        number_codes(loaded.program, codes)

    def fill(self, world: World) -> list[str]:
        """Call this last. Gives the functions that fetch the modules' contents."""
        names, no_names, no_slots, no_anchors = [], array_of(W_Str, []), W_Table(), new_int32s(0)
        for module in self.modules:
            whole = world.constant(on_demand(copy(module), SHELF))
            name = world.unit.new_name(f"{module.name.text}.shelf")
            graph = Graph(name, Block(exit=Return(whole)), whole.type)
            names.append(world.unit.add(graph, can_raise=False))
            module.shelf = FunctionRef(name)  # type: ignore[assignment]
            module.body, module.source, module.anchors = None, "", no_anchors
            module.slot_names, module.slots = no_names, no_slots
        return names
