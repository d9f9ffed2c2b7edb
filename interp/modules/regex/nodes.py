"""A backtracking matcher. Each node matches its part and then calls the one that follows; when
that fails, it undoes what it did and tries its next choice. Positions are offsets in units.
"""

from __future__ import annotations

from typing import Final

from interp import interrupts
from interp.modules.regex import characters
from interp.modules.regex import opcodes as op
from interp.modules.regex.characters import TABLE_SIZE, CharacterSet
from interp.objects import errors
from interp.objects.code_points import offset_before, point_at, width_at
from translator.restricted import host
from translator.restricted.arrays import Array, Bytes, copy_items, new_array, new_bytes
from translator.restricted.hints import not_none, out_of_line

# Each turn of a repeated group stays on the stack.
_MOST_TURNS = 1_100_000
_MOST_SKIPPED = 127
_NO_LOOPS = new_array(int, 0)


class Run:
    """The state of matching one text."""

    text: Final[str]
    end: Final[int]
    # The start and the end of each group, or -1. The first two are those of the whole match.
    marks: Array[int]
    last_group: int = 0
    # For each repeated group, its count of turns and where the last one began.
    loops: Final[Array[int]]
    turns: int = 0
    # Where a match may not end, because it would repeat an empty one.
    barred: int = -1
    must_reach_end: bool = False
    # Where the last match of a pattern or an enclosed part ended.
    stop: int = 0

    def __init__(self, text: str, end: int, group_count: int, loop_count: int) -> None:
        self.text = text
        self.end = end
        self.loops = _NO_LOOPS if loop_count == 0 else new_array(int, 2 * loop_count)
        self.clear_marks(2 * group_count + 2)

    def clear_marks(self, count: int) -> None:
        marks = self.marks = new_array(int, count)
        for index in range(count):
            marks[index] = -1
        self.last_group = 0

    def saved(self) -> Array[int]:
        count = len(self.marks)
        copy = new_array(int, count + 1)
        copy_items(self.marks, 0, copy, 0, count)
        copy[count] = self.last_group
        return copy

    def restore(self, copy: Array[int] | None) -> bool:
        if copy is not None:
            copy_items(copy, 0, self.marks, 0, len(self.marks))
            self.last_group = copy[len(self.marks)]
        return False

    def has_group(self, group: int) -> bool:
        return 0 <= self.marks[2 * group] <= self.marks[2 * group + 1]


class Node:
    # 1 for each of the first characters that a match from here may start with. None if it may be
    # empty, or if that is not known.
    starts: Bytes | None = None

    def match(self, run: Run, at: int) -> bool:
        return False

    def prefix(self) -> str:
        """Text that every match starts with."""
        return ""

    def is_anchored(self) -> bool:
        return False

    def leading_set(self) -> CharacterSet | None:
        """If a match from here starts with an unbounded run of some characters, their set."""
        return None


def may_start(starts: Bytes | None, run: Run, at: int) -> bool:
    if starts is None:
        return True
    if at >= run.end:
        return False
    unit = ord(run.text[at])
    return unit >= TABLE_SIZE or starts[unit] != 0


def _either(first: Bytes | None, second: Bytes | None) -> Bytes | None:
    if first is None or second is None:
        return None
    union = new_bytes(TABLE_SIZE)
    for unit in range(TABLE_SIZE):
        union[unit] = first[unit] | second[unit]
    return union


class Accept(Node):
    def match(self, run: Run, at: int) -> bool:
        run.stop = at
        return at != run.barred and (at == run.end or not run.must_reach_end)


class Finish(Node):
    """The end of a part that is matched on its own."""

    def match(self, run: Run, at: int) -> bool:
        run.stop = at
        return True


class Literal(Node):
    text: Final[str]
    next: Final[Node]

    def __init__(self, text: str, next_: Node) -> None:
        self.text = text
        self.next = next_
        starts = self.starts = new_bytes(TABLE_SIZE)
        if ord(text[0]) < TABLE_SIZE:
            starts[ord(text[0])] = 1

    def match(self, run: Run, at: int) -> bool:
        text, wanted = run.text, self.text
        if len(wanted) > run.end - at:
            return False
        for offset in range(len(wanted)):
            if ord(text[at + offset]) != ord(wanted[offset]):
                return False
        return self.next.match(run, at + len(wanted))

    def prefix(self) -> str:
        return self.text


class OneOf(Node):
    members: Final[CharacterSet]
    next: Final[Node]

    def __init__(self, members: CharacterSet, next_: Node) -> None:
        self.members = members
        self.next = next_
        self.starts = members.table

    def match(self, run: Run, at: int) -> bool:
        return (
            at < run.end
            and (at := self.members.step(run.text, at)) >= 0
            and self.next.match(run, at)
        )


class Span(Node):
    """A repeated character."""

    members: Final[CharacterSet]
    least: Final[int]
    most: Final[int]
    next: Final[Node]

    def __init__(self, members: CharacterSet, least: int, most: int, next_: Node) -> None:
        self.members = members
        self.least = least
        self.most = most
        self.next = next_
        self.starts = members.table if least > 0 else _either(members.table, next_.starts)

    def leading_set(self) -> CharacterSet | None:
        return self.members if self.most == op.MAXREPEAT else None

    def after_least(self, run: Run, at: int) -> int:
        for _ in range(self.least):
            if at >= run.end or (at := self.members.step(run.text, at)) < 0:
                return -1
        return at

    def after_most(self, run: Run, at: int) -> int:
        text, table, left = run.text, self.members.table, self.most - self.least
        while True:
            start, limit = at, min(run.end, at + left)
            while at < limit and (unit := ord(text[at])) < TABLE_SIZE:
                if table[unit] == 0:
                    return at
                at += 1
            if at >= limit or (after := self.members.step(text, at)) < 0:
                return at
            left -= at - start + 1
            at = after


class GreedySpan(Span):
    @out_of_line
    def match(self, run: Run, at: int) -> bool:
        floor = self.after_least(run, at)
        if floor < 0:
            return False
        at, next_ = self.after_most(run, floor), self.next
        while not (may_start(next_.starts, run, at) and next_.match(run, at)):
            if at <= floor:
                interrupts.poll_without_switching()
                return False
            at = offset_before(run.text, at)
        return True


class LazySpan(Span):
    @out_of_line
    def match(self, run: Run, at: int) -> bool:
        at, left, next_ = self.after_least(run, at), self.most - self.least, self.next
        while at >= 0:
            if may_start(next_.starts, run, at) and next_.match(run, at):
                return True
            at = self.members.step(run.text, at) if left > 0 and at < run.end else -1
            left -= 1
        interrupts.poll_without_switching()
        return False


class PossessiveSpan(Span):
    def match(self, run: Run, at: int) -> bool:
        at = self.after_least(run, at)
        return at >= 0 and self.next.match(run, self.after_most(run, at))


class Step(Node):
    """A node that takes no characters."""

    next: Final[Node]

    def __init__(self, next_: Node) -> None:
        self.next = next_
        self.starts = next_.starts

    def prefix(self) -> str:
        return self.next.prefix()

    def is_anchored(self) -> bool:
        return self.next.is_anchored()


class Mark(Step):
    index: Final[int]

    def __init__(self, index: int, next_: Node) -> None:
        super().__init__(next_)
        self.index = index

    def leading_set(self) -> CharacterSet | None:
        return self.next.leading_set()

    def match(self, run: Run, at: int) -> bool:
        index = self.index
        old, last_group = run.marks[index], run.last_group
        run.marks[index] = at
        if index & 1 != 0:
            run.last_group = index >> 1
        if self.next.match(run, at):
            return True
        run.marks[index], run.last_group = old, last_group
        return False


class Edge(Step):
    kind: Final[int]

    def __init__(self, kind: int, next_: Node) -> None:
        super().__init__(next_)
        self.kind = kind

    def is_anchored(self) -> bool:
        return self.kind == op.AT_BEGINNING or self.kind == op.AT_BEGINNING_STRING

    def match(self, run: Run, at: int) -> bool:
        return self._holds(run.text, at, run.end) and self.next.match(run, at)

    @out_of_line
    def _holds(self, text: str, at: int, end: int) -> bool:
        kind = self.kind
        if kind == op.AT_BEGINNING or kind == op.AT_BEGINNING_STRING:
            return at == 0
        if kind == op.AT_BEGINNING_LINE:
            return at == 0 or ord(text[at - 1]) == 10
        if kind == op.AT_END_STRING:
            return at == end
        if kind == op.AT_END or kind == op.AT_END_LINE:
            return at == end or (
                at < end and ord(text[at]) == 10 and (at + 1 == end or kind == op.AT_END_LINE)
            )
        is_unicode = kind == op.AT_UNI_BOUNDARY or kind == op.AT_UNI_NON_BOUNDARY
        before = at > 0 and characters.is_word(point_at(text, offset_before(text, at)), is_unicode)
        after = at < end and characters.is_word(point_at(text, at), is_unicode)
        wanted = kind == op.AT_BOUNDARY or kind == op.AT_UNI_BOUNDARY or kind == op.AT_LOC_BOUNDARY
        return end > 0 and (before != after) == wanted


class Look(Step):
    """A part that must match, or must not, here or some characters back."""

    body: Final[Node]
    back: Final[int]
    wanted: Final[bool]
    has_marks: Final[bool]

    def __init__(self, body: Node, back: int, wanted: bool, has_marks: bool, next_: Node) -> None:
        super().__init__(next_)
        self.body = body
        self.back = back
        self.wanted = wanted
        self.has_marks = has_marks

    def match(self, run: Run, at: int) -> bool:
        start, left = at, self.back
        while 0 < left <= start:
            start, left = offset_before(run.text, start), left - 1
        saved = run.saved() if self.has_marks else None
        is_there = left == 0 and self.body.match(run, start)
        return (is_there == self.wanted and self.next.match(run, at)) or run.restore(saved)


class Choice(Node):
    options: Final[Array[Node]]
    # For each of the first characters, how many options can be skipped, up to what a byte holds.
    first_options: Final[Bytes]

    def __init__(self, options: Array[Node]) -> None:
        self.options = options
        self.starts = options[0].starts
        for option in options:
            self.starts = _either(self.starts, option.starts)
        skips = self.first_options = new_bytes(TABLE_SIZE)
        for index in range(min(len(options), _MOST_SKIPPED)):
            starts = options[index].starts
            if starts is None:
                break
            for unit in range(TABLE_SIZE):
                skips[unit] += int(skips[unit] == index and starts[unit] == 0)

    @out_of_line
    def match(self, run: Run, at: int) -> bool:
        options, unit = self.options, ord(run.text[at]) if at < run.end else TABLE_SIZE
        for index in range(self.first_options[unit] if unit < TABLE_SIZE else 0, len(options)):
            option = options[index]
            starts = option.starts
            if (starts is None or unit >= TABLE_SIZE or starts[unit] != 0) and option.match(
                run, at
            ):
                return True
        return False


class Loop(Node):
    """Follows each turn of a repeated group. As in CPython, an empty turn is the last."""

    slot: Final[int]
    least: Final[int]
    most: Final[int]
    is_greedy: Final[bool]
    next: Final[Node]
    body: Node | None = None

    def __init__(self, number: int, least: int, most: int, is_greedy: bool, next_: Node) -> None:
        self.slot = 2 * number
        self.least = least
        self.most = most
        self.is_greedy = is_greedy
        self.next = next_

    @out_of_line
    def match(self, run: Run, at: int) -> bool:
        loops, slot, body = run.loops, self.slot, not_none(self.body)
        count, last = loops[slot], loops[slot + 1]
        is_due = count < self.least
        if not is_due and not self.is_greedy and self.next.match(run, at):
            return True
        if (is_due or (count < self.most and at != last)) and may_start(body.starts, run, at):
            interrupts.poll_without_switching()
            if run.turns >= _MOST_TURNS:
                message = "maximum recursion depth exceeded while matching a repeated group"
                raise errors.error(errors.RECURSION_ERROR, message)
            loops[slot], loops[slot + 1] = count + 1, last if is_due else at
            run.turns += 1
            is_matched = body.match(run, at)
            run.turns -= 1
            if is_matched:
                return True
            loops[slot], loops[slot + 1] = count, last
        return not is_due and self.is_greedy and self.next.match(run, at)


class LoopEntry(Node):
    loop: Final[Loop]

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        starts = not_none(loop.body).starts
        self.starts = starts if loop.least > 0 else _either(starts, loop.next.starts)

    def match(self, run: Run, at: int) -> bool:
        loops, slot = run.loops, self.loop.slot
        count, last = loops[slot], loops[slot + 1]
        loops[slot], loops[slot + 1] = 0, -1
        if self.loop.match(run, at):
            return True
        loops[slot], loops[slot + 1] = count, last
        return False


class Possession(Node):
    """Turns of a group, none of which is given back. An atomic group has just one."""

    body: Final[Node]
    least: Final[int]
    most: Final[int]
    has_marks: Final[bool]
    next: Final[Node]

    def __init__(self, body: Node, least: int, most: int, has_marks: bool, next_: Node) -> None:
        self.body = body
        self.least = least
        self.most = most
        self.has_marks = has_marks
        self.next = next_
        self.starts = body.starts if least > 0 else _either(body.starts, next_.starts)

    def match(self, run: Run, at: int) -> bool:
        saved = run.saved() if self.has_marks else None
        count, last = 0, -1
        while count < self.most and at != last and self.body.match(run, at):
            last = at if count >= self.least else -1
            count, at = count + 1, run.stop
        return (count >= self.least and self.next.match(run, at)) or run.restore(saved)


class BackReference(Node):
    group: Final[int]
    rule: Final[int]
    next: Final[Node]

    def __init__(self, group: int, rule: int, next_: Node) -> None:
        self.group = group
        self.rule = rule
        self.next = next_

    def match(self, run: Run, at: int) -> bool:
        if not run.has_group(self.group):
            return False
        text, offset = run.text, run.marks[2 * self.group]
        while offset < run.marks[2 * self.group + 1]:
            wanted = characters.lower(point_at(text, offset), self.rule)
            if at >= run.end or characters.lower(point_at(text, at), self.rule) != wanted:
                return False
            offset, at = offset + width_at(text, offset), at + width_at(text, at)
        return self.next.match(run, at)


class Condition(Node):
    group: Final[int]
    then: Final[Node]
    otherwise: Final[Node]

    def __init__(self, group: int, then: Node, otherwise: Node) -> None:
        self.group = group
        self.then = then
        self.otherwise = otherwise

    def match(self, run: Run, at: int) -> bool:
        return (self.then if run.has_group(self.group) else self.otherwise).match(run, at)


class Matcher:
    first: Final[Node]
    group_count: Final[int]
    loop_count: Final[int]
    prefix: Final[str]
    is_anchored: Final[bool]
    shortest: Final[int]
    # A match that fails at one of these characters fails at the rest of their run too, since it
    # has tried every end that they could.
    leading_set: Final[CharacterSet | None]

    def __init__(
        self, first: Node, group_count: int, loop_count: int, shortest: int, refers_back: bool
    ) -> None:
        self.shortest = shortest
        self.first = first
        self.group_count = group_count
        self.loop_count = loop_count
        self.prefix = first.prefix()
        self.is_anchored = first.is_anchored()
        self.leading_set = None if refers_back else first.leading_set()

    def may_match_at(self, text: str, at: int, end: int) -> bool:
        starts = self.first.starts
        if starts is None:
            return at <= end
        return at < end and ((unit := ord(text[at])) >= TABLE_SIZE or starts[unit] != 0)

    def next_start(self, text: str, at: int, end: int) -> int:
        """The first offset from `at` on where a match may start, or -1."""
        starts = self.first.starts
        if self.is_anchored:
            return 0 if at == 0 and self.may_match_at(text, 0, end) else -1
        if starts is None or at > end:
            return at if at <= end else -1
        # The host's search is the quickest, but cannot be told where to stop.
        if len(self.prefix) > 0 and end == len(text):
            return host.str_find(text, self.prefix, at)
        while at < end and (unit := ord(text[at])) < TABLE_SIZE and starts[unit] == 0:
            at += 1
        return at if at < end else -1

    def match_at(self, run: Run, at: int) -> bool:
        if run.end - at < self.shortest or not self.first.match(run, at):
            return False
        run.marks[0], run.marks[1] = at, run.stop
        return True

    @out_of_line
    def search_from(self, run: Run, at: int) -> bool:
        """`at` is what `next_start` gave."""
        text, end, leading = run.text, run.end, self.leading_set
        while at >= 0 and not self.match_at(run, at):
            if leading is not None:
                while at < end and (after := leading.step(text, at)) >= 0:
                    at = after
            at = -1 if at == end else self.next_start(text, at + width_at(text, at), end)
        return at >= 0
