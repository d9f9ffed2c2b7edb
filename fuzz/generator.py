"""Writes a program for a seed: loops that keep their types for some turns, and then do not."""

import ast
import re
import textwrap
import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from random import Random

from fuzz import object_topics, value_topics
from fuzz.grammar import KIND_OF, OPAQUE, VARIABLES, Topic

LENGTHS = range(30, 81)
_TURNS = 9
_HOLE = re.compile(r"\$(\(|[A-Za-z]+\d?)")
_DEFINITION = re.compile(r"( *)(?:async )?def \w+\((.*?)\):(.*)")
_NESTS = re.compile(r"\$block|\$body")
_INDENT = "    "


@dataclass(frozen=True)
class Program:
    name: str
    source: str
    sees_frames: bool = False


def generate(seed: int) -> Program:
    random = Random(seed)
    topics = random.sample(value_topics.TOPICS, random.randint(1, 3))
    topics += random.sample(object_topics.TOPICS, random.randint(0, 2))
    if random.random() < 0.06:
        topics.append(object_topics.FRAMES)
    topics = [topic for at, topic in enumerate(topics) if topic not in topics[:at]]
    for attempt in count(1):
        # Some topics do not fit in one program together.
        chosen = topics[attempt // 20 :]
        source = _tidied(_Writer(random).program(chosen))
        if source.count("\n") in LENGTHS:
            return Program(f"seed_{seed}", source, any(topic.sees_frames for topic in chosen))
    raise AssertionError("the attempts never run out")


def _tidied(lines: list[str]) -> str:
    """Without needless brackets and blank lines. Empty if the holes were filled illegally."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("\n".join(lines))
            compile(tree, "generated", "exec")
    except SyntaxError:
        return ""
    return "".join(f"{line}\n" for line in ast.unparse(tree).splitlines() if line)


@dataclass
class _Scope:
    parameters: list[str]
    # Only the main loop prints: a generator may still run other functions as CPython exits.
    is_main: bool = False
    is_module: bool = False
    has_locals: bool = True
    variables: dict[str, str] = field(default_factory=dict)  # with their first values


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.leaves: dict[str, list[str]] = defaultdict(list)
        self.expressions: dict[str, list[str]] = defaultdict(list)
        # By topic, so that each gets its share however few templates it has.
        self.statements: list[list[str]] = []
        self.surprises: list[list[str]] = []
        self.scope = _Scope([], has_locals=False)
        self.numbers = count()
        self.nesting = 0

    def program(self, topics: list[Topic]) -> list[str]:
        lines = ["KEPT, TRACE = [], []"]
        for topic in (value_topics.CORE, *topics):
            lines += self._definitions(textwrap.dedent(topic.definitions).strip().splitlines())
            self._learn(topic)
        return [*lines, *self._main(), "print(len(TRACE), TRACE[:20], TRACE[-20:])"]

    def _learn(self, topic: Topic) -> None:
        for kind, text in topic.leaves.items():
            self.leaves[kind] += _templates(text)
        for kind, text in topic.expressions.items():
            templates = _templates(text)
            self.expressions[kind] += templates * max(1, 8 // len(templates))
        self.statements += [_templates(topic.statements)] if topic.statements else []
        self.surprises += [_templates(topic.surprises)] if topic.surprises else []

    def _definitions(self, lines: list[str]) -> list[str]:
        written: list[str] = []
        while lines:
            line = lines.pop(0)
            if (match := _DEFINITION.fullmatch(line)) is None:
                self.scope = _Scope([], has_locals=False)
                written.append(self._fill(line, 0, {}))
                continue
            indent = match[1] + _INDENT
            body = []
            while lines and lines[0].startswith(indent):
                body.append(lines.pop(0))
            names = [name for name in re.findall(r"\w+", match[2]) if name in KIND_OF]
            self.scope = _Scope(names, has_locals="$block" in "".join(body))
            self.nesting = 1
            header, *rest = self._lines([line, *body])
            written += [header, *_indented(self._first_values(), indent), *rest]
        return written

    def _main(self) -> list[str]:
        random = self.random
        is_module = random.random() < 0.25
        self.scope, self.nesting = _Scope([] if is_module else ["a"], True, is_module), 0
        parts = [self._statement(self.statements) for _ in range(random.randint(2, 6))]
        for _ in range(random.randint(1, 3)):
            parts.insert(random.randint(0, len(parts)), self._surprise())
        body = [line for part in parts for line in part]
        shown = [name for name in self._variables() if KIND_OF[name] not in OPAQUE]
        report = f"print({', '.join(name for name in shown if random.random() < 0.8)})"
        if random.random() < 0.5:
            body.append(report)
        if random.random() < 0.5:
            body = _reporting_errors(body)
        loop = [*self._first_values(), f"for turn in range({_TURNS}):", *_indented(body), report]
        if is_module:
            return _reporting_errors(loop)
        last = self._fill("$(5¦-9¦$odd)", 0, {})
        calls = _indented(_reporting_errors(["main(argument)"]))
        return ["def main(a):", *_indented(loop), f"for argument in [1, 12, {last}]:", *calls]

    def _variables(self) -> list[str]:
        return [*self.scope.parameters, *self.scope.variables]

    def _first_values(self) -> list[str]:
        variables = self.scope.variables
        return [f"{', '.join(variables)} = {', '.join(variables.values())}"] if variables else []

    def _surprise(self) -> list[str]:
        return [self._fill("if $late:", 1, {}), *_indented(self._statement(self.surprises))]

    def _statement(self, by_topic: list[list[str]]) -> list[str]:
        templates = self.random.choice(by_topic)
        if self.nesting >= 2:
            templates = [each for each in templates if not _NESTS.search(each)] or ["$Int += $int"]
        return self._lines(self.random.choice(templates).splitlines())

    def _block(self, in_loop: bool) -> list[str]:
        self.nesting += 1
        lines = self._statement(self.statements)
        luck = self.random.random()
        if luck < 0.25:
            lines += self._statement(self.statements)
        elif luck < 0.4:
            lines += self._surprise()
        elif luck < 0.6 and (in_loop or self.scope.is_main):
            lines.append(self._fill("if $bool: $(break¦continue¦continue)", 1, {}))
        elif luck < 0.7 and not self.scope.is_main:
            lines.append(self._fill("if $bool: return $int", 1, {}))
        self.nesting -= 1
        return lines

    def _lines(self, template: list[str]) -> list[str]:
        bound: dict[str, str] = {}
        lines = []
        for line in template:
            if line.strip() in ("$block", "$body"):
                lines += _indented(self._block("$body" in line), line.partition("$")[0])
            else:
                lines.append(self._fill(line, self.random.choice((1, 1, 2)), bound))
        return lines

    def _fill(self, text: str, depth: int, bound: dict[str, str]) -> str:
        """With a negative depth, the text uses no variables."""
        while (match := _HOLE.search(text)) is not None:
            hole, end = match[1], match.end()
            if hole == "(":
                choices, end = _choices(text, end)
                filling = self.random.choice(choices)
            elif hole[-1].isdigit():
                filling = bound[hole] = bound.get(hole) or self._filling(hole[:-1], depth)
            else:
                filling = self._filling(hole, depth)
            text = text[: match.start()] + filling + text[end:]
        return text

    def _filling(self, hole: str, depth: int) -> str:
        scope = self.scope
        match hole:
            case "new":
                return f"name{next(self.numbers)}"
            case "outer":
                return "global" if scope.is_module else "nonlocal"
            case "say":
                return "print" if scope.is_main else "TRACE.append"
            case "late" if scope.is_main:
                return f"turn == {self.random.randint(3, _TURNS - 2)}"
            case "late":
                return f"$Int % 13 == {self.random.randrange(13)}"
        if hole[0].isupper():
            return self._variable(hole.lower())
        random, templates = self.random, self.expressions[hole]
        if templates and (not self.leaves[hole] or (depth > 0 and random.random() < 0.7)):
            return self._fill(random.choice(templates), max(depth - 1, 0), {})
        if hole in VARIABLES and depth >= 0 and random.random() < 0.75:
            if hole == "int" and scope.is_main and random.random() < 0.3:
                return "turn"
            return self._variable(hole)
        return self._leaf(hole)

    def _leaf(self, kind: str) -> str:
        leaf = self._fill(self.random.choice(self.leaves[kind]), -1, {})
        return f"({leaf})"

    def _variable(self, kind: str) -> str:
        scope = self.scope
        if not scope.has_locals:
            names = [name for name in scope.parameters if KIND_OF[name] == kind]
            return self.random.choice(names) if names else self._leaf(kind)
        name = self.random.choice(VARIABLES[kind])
        if name not in self._variables():
            scope.variables[name] = self._leaf(kind)
        return name


def _templates(text: str) -> list[str]:
    return [textwrap.dedent(template).strip() for template in text.split(";;")]


def _choices(text: str, start: int) -> tuple[list[str], int]:
    """The alternatives in the bracket that opens before `start`, and where it ends."""
    choices, depth = [""], 0
    for at in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        if depth < 0:
            return choices, at + 1
        if text[at] == "¦" and depth == 0:
            choices.append("")
        else:
            choices[-1] += text[at]
    raise ValueError(f"a bracket is not closed in {text!r}")


def _indented(lines: list[str], indent: str = _INDENT) -> list[str]:
    return [indent + line for line in lines]


def _reporting_errors(lines: list[str]) -> list[str]:
    return ["try:", *_indented(lines), "except Exception as problem:", "    print(repr(problem))"]
