"""Marks each line of a program by what was compiled for it, and says why and what would help."""

import ast
from collections import defaultdict

from interp.code import CLASS_BODY, FIRST_VARIABLE, MODULE_BODY, Code
from interp.host.generated_methods import MAKER
from interp.host.named_tuples import MODEL_MARK
from interp.instructions.encoding import Decoded, Flow, decode
from interp.objects.instance import SLOT_MARK
from translator.annotator.predictions import ANY, NOTHING, NULL, Prediction
from translator.explain.report import File, Line, Mark, Report, Topic
from translator.python.explaining.evidence import Remains
from translator.python.explaining.wording import Check, Wording, summary_of
from translator.python.prediction import Predictions
from translator.python.sources.advice import Hint, Origin
from translator.python.sources.kinds import LONG, is_open, spell_kind
from translator.python.sources.places import Places
from translator.python.sources.profiles import Profile
from translator.python.sources.sealing import Verdict
from translator.python.sources.syntax import Source, plain_text, span_at
from translator.specializer.inference import Clone, Edge, Table, combined

_RECORD = "record a profile with `--instrument`"
_MOST_VERSIONS = 4
# These belong to no line in particular.
_INCIDENTAL = ("jump", "poll", "make_cell", "load_closure")
_HANDLING = ("match_exception", "match_group", "raise", "reraise")
_ORDER = list(Mark)


class Explainer:
    def __init__(
        self,
        found: Predictions,
        remains: dict[Code, dict[int, Remains]],
        verdicts: dict[Code, Verdict],
        profile: Profile,
    ) -> None:
        self.found = found
        self.remains = remains
        self.verdicts = verdicts
        self.profile = profile
        self.heap = found.world.heap
        self.advice = found.hooks.follower.advice
        self.wording = Wording(found.hooks.vocabulary)
        self.clones = {routine.code.value: each for routine, each in found.clones.items()}
        self.checks: dict[tuple[Source, int], list[Check]] = defaultdict(list)  # by line
        self.uncalled = {routine.code.value for routine, _ in found.inference.uncalled}

    def report(self, sources: list[Source]) -> Report:
        return Report([self._file(source) for source in sources], self.profile.runs)

    def _file(self, source: Source) -> File:
        texts = source.lines[:-1] if source.lines[-1] == "" else source.lines
        lines = {number: Line(number, text) for number, text in enumerate(texts, 1)}
        places = Places(source)
        for code in source.builder.codes:
            name = code.qualname.text
            if not name.startswith(MAKER) and MODEL_MARK not in name:  # those have no source
                _CodeExplainer(self, source, places, code, lines).run()
        for number, line in lines.items():
            self._add_profile(line, places, number)
            if line.mark is Mark.GUARDED:
                line.say(Topic.CHECKS, summary_of(self.checks[source, number]))
            line.notes.sort(key=lambda note: list(Topic).index(note.topic))
        return File(plain_text(source.builder.module.filename), list(lines.values()))

    def _add_profile(self, line: Line, places: Places, number: int) -> None:
        place = places.lines[number]
        if failures := self.profile.failed_guards[place]:
            line.say(Topic.SEEN, f"a guard failed here {_times(failures)} in the profiled build")
        for name, count in sorted(self.profile.taints.get(place, {}).items()):
            own = sorted(a for class_, a in self.profile.stores if class_ == name)
            stored = f" Stored in them since: {', '.join(f'`{a}`' for a in own[:6])}." * bool(own)
            line.say(
                Topic.SEEN,
                f"{count:,} `{name.rpartition(':')[2]}` object{'s were' if count > 1 else ' was'} "
                f"tainted here: from then on the attributes are in a dict.{stored}",
            )
            line.say(
                Topic.HELP,
                "set every attribute in `__init__`, keep each to one type, and avoid `del`, "
                "`vars()` and `__dict__`",
            )
            failures += count
        line.weight += failures if failures >= 10 else 0


class _CodeExplainer:
    def __init__(
        self, parent: Explainer, source: Source, places: Places, code: Code, lines: dict[int, Line]
    ) -> None:
        self.parent = parent
        self.wording = parent.wording
        self.source = source
        self.places = places
        self.code = code
        self.lines = lines
        self.node = source.definition_of(code)
        self.clones: list[Clone] = parent.clones.get(code, [])
        self.table: Table = combined(self.clones) if self.clones else {}
        self.remains = parent.remains.get(code, {})
        self.instructions = list(decode(code))
        self.loops = [
            (d.label, d.pc) for d in self.instructions if d.label is not None and d.label <= d.pc
        ]
        watches = [each for each in places.watches(code) if each.place in parent.profile.types]
        self.counts: dict[int, int] = defaultdict(int)
        self.overflowing: set[int] = set()
        for after, _, place in watches:
            number = code.line_at(-1 if after is None else after.pc)
            self.counts[number] = max(self.counts[number], parent.profile.types[place].total())
            if LONG in parent.profile.types[place]:
                self.overflowing.add(number)

    def run(self) -> None:
        by_line: dict[int, list[Decoded]] = defaultdict(list)
        for decoded in self.instructions:
            if decoded.instruction.name not in _INCIDENTAL:
                by_line[self.code.line_at(decoded.pc)].append(decoded)
        for number, instructions in by_line.items():
            if number in self.lines:
                self._mark(self.lines[number], instructions)
                self._add_types(self.lines[number], instructions)
        if isinstance(self.node, ast.ClassDef):
            self._describe_class(self.lines[self.node.lineno])
        elif isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef):
            self._describe_function(self.lines[self.node.lineno])

    def _mark(self, line: Line, instructions: list[Decoded]) -> None:
        compiled = [(d, self.remains[d.pc]) for d in instructions if d.pc in self.remains]
        depth = sum(start <= instructions[-1].pc <= end for start, end in self.loops)
        if self.code.kind in (MODULE_BODY, CLASS_BODY) and not compiled and not depth:
            # The line of a `def` would seem to speak for its function.
            if not line.text.lstrip().startswith(("def ", "async def ", "class ")):
                line.mark = line.mark or Mark.ONCE
            return
        generic = [decoded for decoded, remains in compiled if remains.is_generic]
        if generic:
            mark = Mark.GENERIC
            if line.mark is not mark and self._explain_generic(line, generic):
                heat = self.counts[line.number] if self.parent.profile.runs else 10**depth
                line.weight = heat if heat >= 10 else 0
        elif not any(remains.goes_on for _, remains in compiled) or _stops(*compiled[-1]):
            mark = Mark.GENERIC
            if any(decoded.pc in self.table for decoded in instructions):
                line.say(Topic.WHY, "this is expected to be rare, so it is left to the slower code")
            elif self.clones:
                line.say(Topic.WHY, "inference found no way here, so it is left to the slower code")
                line.say(Topic.HELP, f"if it does run often, {_RECORD}")
            elif not isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef):
                line.say(Topic.WHY, "inference found no way into this code, so it is interpreted")
        else:
            checks = [
                self.wording.check_of(guard, decoded.instruction.name, self._source_of(decoded))
                for decoded, remains in compiled
                for guard in remains.guards
            ]
            mark = Mark.GUARDED if checks else Mark.FAST
            self.parent.checks[self.source, line.number] += checks
        if line.mark in (None, Mark.ONCE) or _ORDER.index(mark) > _ORDER.index(line.mark or mark):
            line.mark = mark

    def _explain_generic(self, line: Line, generic: list[Decoded]) -> bool:
        """True if it is for want of types."""
        if generic[0].instruction.name in _HANDLING:
            line.say(Topic.WHY, "the class of an exception is found out as the program runs")
            return False
        for decoded in generic:
            for register in decoded.reads[1:]:
                prediction = self.table.get(decoded.pc, {}).get(register, NOTHING)
                if prediction & ANY or len(self.wording.vocabulary.names_in(prediction)) > 2:
                    self._explain_vague(line, decoded, register, prediction)
                    return True
        subject = self._source_of(generic[0])
        line.say(
            Topic.WHY, f"the types are known, but `{subject}` has no specialized form for them"
        )
        return False

    def _explain_vague(
        self, line: Line, decoded: Decoded, register: int, prediction: Prediction
    ) -> None:
        name, writer = self._variable(register), self._writer(register, decoded.pc)
        subject = name or (self._source_of(writer) if writer else "a value")
        why = f"the type of `{subject}` is not known"
        if not prediction & ANY:
            why = f"`{subject}` has too many possible types: `{self.wording.type_of(prediction)}`"
        position = register - FIRST_VARIABLE
        if name and position < self.code.parameter_count():
            why += "; its callers are out of sight" if self.code in self.parent.uncalled else ""
            remedy = f"annotate the parameter `{name}`"
            if name in ("self", "cls") and position == 0 and prediction & ANY:
                line.say(Topic.WHY, f"the class of `{name}` was not predicted")
                return
            if isinstance(self.node, ast.Lambda):
                remedy = "make it a function with annotations"
        elif name:
            if writer is not None and writer.instruction.name not in ("move", "next_item"):
                origin = self.code.line_at(writer.pc)
                why += f"; it comes from `{self._source_of(writer)}` on line {origin}"
            remedy = f"annotate the variable `{name}`"
        elif writer is not None and writer.instruction.name == "get_attribute":
            remedy = f"annotate the attribute `{subject.rpartition('.')[2]}` in its class"
        elif writer is not None and writer.instruction.name == "get_item":
            remedy = "annotate the container, as in `list[float]`"
        elif writer is not None and writer.instruction.name.startswith("load_"):
            remedy = f"annotate the variable `{subject}`"
        else:
            remedy = "keep it in an annotated variable"
        line.say(Topic.WHY, why)
        if line.number in self.overflowing:
            line.say(Topic.HELP, "the profile saw ints of over 64 bits here; mask them if you can")
        elif self.counts[line.number]:
            line.say(Topic.HELP, "the profile saw several types here; keep to fewer if you can")
        else:
            line.say(Topic.HELP, f"{remedy}, or {_RECORD}")

    def _variable(self, register: int) -> str:
        index = register - FIRST_VARIABLE
        is_named = 0 <= index < len(self.code.variables) and not self.code.is_cell[index]
        name = plain_text(self.code.variables[index].text) if is_named else ""
        return name if name.isidentifier() else ""

    def _writer(self, register: int, pc: int) -> Decoded | None:
        writers = [each for each in self.instructions if register in each.writes and each.pc < pc]
        return writers[-1] if writers else None

    def _source_of(self, decoded: Decoded) -> str:
        span = span_at(self.code, decoded.pc)
        text = " ".join(self.places.text_of(span).split()) if min(span) >= 0 and span[0] else ""
        text = text.replace("`", "'")
        return text if len(text) <= 48 else text[:45] + "..."

    def _add_types(self, line: Line, instructions: list[Decoded]) -> None:
        hints = self.parent.advice.registers.get(self.code, {})
        for decoded in instructions:
            edge: Edge = (decoded.pc, decoded.next_pc)
            named = [(self._variable(register), register) for register in decoded.writes]
            is_store = decoded.instruction.name in ("store_global", "store_cell")
            if is_store and len(decoded.reads) > 1 + (decoded.instruction.name == "store_cell"):
                edge, named = (None, decoded.pc), [(self._source_of(decoded), decoded.reads[-1])]
            for name, register in named:
                hint, prediction = hints.get(edge, {}).get(register), NOTHING
                for clone in self.clones:
                    prediction |= clone.along((None, edge[1]) if hint else edge, register) & ~NULL
                if name.isidentifier() and prediction:
                    text = f"{name}: {self._typed(prediction, hint)}"
                    line.types += [] if text in line.types else [text]

    def _typed(self, prediction: Prediction, hint: Hint | None) -> str:
        if hint is None:
            return self.wording.type_of(prediction)
        if hint.origin is Origin.ANNOTATION or is_open(kinds := self.wording.kinds_of(prediction)):
            return f"{self.wording.type_of(prediction)} (by {hint.origin.value})"
        return plain_text(f"Case({', '.join(map(spell_kind, kinds))}, Any) (by profile)")

    def _describe_function(self, line: Line) -> None:
        if not self.remains:
            line.say(Topic.WHY, "no call of this function was found, so it is only interpreted")
            line.say(Topic.HELP, f"if it does get called, {_RECORD}")
            return
        hints = self.parent.advice.parameters.get(self.code, {})
        names = [plain_text(name.text) for name in self.code.variables]
        for clone in self.clones:
            parameters = ", ".join(
                f"{names[at]}: {self._typed(given, hints.get(at))}"
                for at, given in enumerate(clone.arguments[1:])
                if names[at] != "self" or len(self.clones) > 1
            )
            result = self.parent.heap.read(clone.result_cell)
            text = f"({parameters})"
            if result and not clone.routine.suspends:
                text += f" -> {self.wording.type_of(result)}"
            text += " (guessed from its body)" * (
                clone.guess_round == self.parent.found.usage_round
            )
            line.types += [] if text in line.types else [text]
        if (more := len(line.types) - _MOST_VERSIONS) > 1:
            line.types[_MOST_VERSIONS:] = [f"and {more} more versions"]

    def _describe_class(self, line: Line) -> None:
        predicted = self.parent.found.hooks.classes.all.get(self.code)
        if predicted is None:
            line.say(
                Topic.FACT, "its bases or metaclass were not predicted, so its objects are dicts"
            )
            return
        hints = self.parent.advice.fields.get(self.code, {})
        for name in predicted.fields:
            held = self._typed(
                self.parent.heap.read(predicted.field_cell(name)), hints.get(name.text)
            )
            line.types.append(f".{plain_text(name.text).removeprefix(SLOT_MARK)}: {held}")
        if (verdict := self.parent.verdicts.get(self.code)) is None:
            return
        if (cause := verdict.cause) is None:
            why = "it is frozen" if verdict.is_frozen else "nothing can change it"
            line.say(Topic.FACT, f"its instances need no guard on their class, since {why}")
            return
        where = f" ({cause.file}:{cause.line})" if cause.line else ""
        line.say(Topic.FACT, f"this class is guarded, since {cause.what}{where}")
        if verdict.can_freeze:
            line.say(Topic.HELP, "if it never changes, give it `metaclass=twinpath.FrozenType`")


def _stops(decoded: Decoded, remains: Remains) -> bool:
    """Whether the fast path ends at an instruction that is not meant to raise."""
    return not remains.goes_on and decoded.instruction.flow is not Flow.RAISES


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"
