"""Makes a program record a profile, by adding a call of a `Probe` after the instructions that
bring values in. The result is compiled like any other code, so its guards are the real ones."""

import json
from collections import defaultdict

from interp.code import DELEGATION_SIZE, HANDLER_SIZE, POSITION_SIZE, Code
from interp.host.loading import LoadedProgram
from interp.instructions.encoding import BY_NAME, Operand, decode
from interp.objects.base import W_Root
from interp.objects.singletons import w_None
from interp.objects.strings import encode_text
from interp.profiling import Legend, Probe
from translator.python.classes import Classes
from translator.python.sources.places import Place, Places
from translator.python.sources.profiles import opening_of
from translator.python.sources.syntax import Source, plain_text
from translator.restricted.arrays import array_of, as_nullable, new_int32s

# These give no value, but may taint an object, which the next probe reports.
_CHANGING = ("set_attribute", "set_item")


class Instrumentation:
    def __init__(self, loaded: LoadedProgram, sources: list[Source], file_name: str) -> None:
        self.legend = legend = Legend()
        legend.file_name = encode_text(file_name)
        self._numbers: dict[Place, int] = {}
        first_lines = [-1] * len(loaded.program.codes)
        for source in sources:
            places = Places(source)
            first = len(self._numbers)
            for place in places.lines.values():
                self._number(place)
            for code in source.builder.codes:
                first_lines[code.number] = first
                self._add_probes(code, places)
        legend.first_lines = array_of(int, first_lines)
        legend.openings = array_of(str, map(opening_of, self._numbers))

    def finish(self, classes: Classes) -> Legend:
        names = (json.dumps(plain_text(each.name))[1:-1] for each in classes.all.values())
        self.legend.class_names = array_of(str, names)
        return self.legend

    def _number(self, place: Place) -> int:
        return self._numbers.setdefault(place, len(self._numbers))

    def _add_probes(self, code: Code, places: Places) -> None:
        constants: list[W_Root | None] = [*code.constants, None, w_None]
        nothing, none = ~(len(constants) - 2), ~(len(constants) - 1)
        # By the pc of the instruction that they come before; no jump leads to them.
        added: dict[int, list[int]] = defaultdict(list)

        def probe(pc: int, line: int, place: Place | None, source: int) -> None:
            line_number = self._number(places.lines[max(line, 1)])
            constants.append(Probe(-1 if place is None else self._number(place), line_number))
            operands = [~(len(constants) - 1), nothing, 1, source, code.register_count]
            added[pc] += [BY_NAME["call"].opcode, *operands]

        for after, register, place in places.watches(code):
            line = code.line_at(-1 if after is None else after.pc)
            probe(0 if after is None else after.next_pc, line, place, register)
        for decoded in decode(code):
            if decoded.instruction.name in _CHANGING:
                probe(decoded.next_pc, code.line_at(decoded.pc), None, none)
        _insert(code, added)
        code.constants = as_nullable(array_of(W_Root, constants))  # type: ignore[arg-type]
        code.register_count += 1


def _insert(code: Code, added: dict[int, list[int]]) -> None:
    ops: list[int] = []
    moved: dict[int, int] = {}
    labels = []
    for decoded in decode(code):
        ops += added.get(decoded.pc, ())
        # A position is also recorded one past the start of a method call.
        moved[decoded.pc + 1] = len(ops) + 1
        moved[decoded.pc] = len(ops)
        ops += code.ops[decoded.pc : decoded.next_pc]
        if decoded.label is not None:
            assert decoded.instruction.operands[-1] is Operand.LABEL
            labels.append(len(ops) - 1)
    moved[len(code.ops)] = len(ops)
    for at in labels:
        ops[at] = moved[ops[at]]
    code.ops = new_int32s(0)
    code.ops.extend(ops)
    for table, size, columns in (
        (code.handlers, HANDLER_SIZE, (0, 1, 2)),
        (code.positions, POSITION_SIZE, (0,)),
        (code.delegations, DELEGATION_SIZE, (0, 2)),
    ):
        for at in range(len(table)):
            if at % size in columns:
                table[at] = moved[table[at]]
    code.positions[0] = 0
