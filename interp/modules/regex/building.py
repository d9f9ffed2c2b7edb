"""Links the operations of a compiled pattern into nodes, from the last to the first."""

from __future__ import annotations

from typing import Final

from interp.modules.regex import characters, nodes
from interp.modules.regex import opcodes as op
from interp.modules.regex.characters import CharacterSet
from interp.modules.regex.nodes import Matcher, Node
from interp.objects.code_points import add_point
from translator.restricted import host
from translator.restricted.arrays import Array, array_of

_SHORTEST = 3  # in the INFO block that every pattern starts with


def build(code: Array[int], group_count: int) -> Matcher:
    builder = _Builder(code)
    first = builder.sequence(0, len(code) - 1, nodes.Accept())
    return Matcher(first, group_count, builder.loop_count, code[_SHORTEST], builder.refers_back)


class _Builder:
    code: Final[Array[int]]
    loop_count: int = 0
    mark_count: int = 0
    refers_back: bool = False

    def __init__(self, code: Array[int]) -> None:
        self.code = code

    def sequence(self, start: int, stop: int, next_: Node) -> Node:
        code = self.code
        positions: list[int] = []
        while start < stop:
            positions.append(start)
            start = self._after(start)
        while len(positions) > 0:
            first = last = positions.pop()
            if code[last] != op.LITERAL:
                next_ = self._node(last, next_)
                continue
            while len(positions) > 0 and code[positions[-1]] == op.LITERAL:
                first = positions.pop()
            text = host.builder_new()
            for at in range(first, last + 1, 2):
                add_point(text, code[at + 1])
            next_ = nodes.Literal(host.builder_text(text), next_)
        return next_

    def _after(self, at: int) -> int:
        code = self.code
        opcode = characters.plain_operation(code[at])
        if opcode in (op.ANY, op.ANY_ALL, op.FAILURE, op.SUCCESS):
            return at + 1
        if opcode in (op.LITERAL, op.NOT_LITERAL, op.CATEGORY, op.MARK, op.AT, op.GROUPREF):
            return at + 2
        if opcode == op.BRANCH:
            at += 1
            while code[at] != 0:
                at += code[at]
            return at + 1
        if opcode == op.GROUPREF_EXISTS:
            otherwise = at + 1 + code[at + 2]
            return otherwise - 1 + code[otherwise - 1] if self._has_else(at) else otherwise
        return at + 1 + code[at + 1] + int(opcode == op.REPEAT or opcode == op.POSSESSIVE_REPEAT)

    def _has_else(self, condition: int) -> bool:
        """A jump over it ends the first branch. Only a walk tells that from an operand."""
        at, otherwise = condition + 3, condition + 1 + self.code[condition + 2]
        while at < otherwise and self.code[at] != op.JUMP:
            at = self._after(at)
        return at < otherwise

    def _node(self, at: int, next_: Node) -> Node:
        code = self.code
        opcode = characters.plain_operation(code[at])
        if opcode == op.INFO or opcode == op.SUCCESS:
            return next_
        if opcode == op.FAILURE:
            return Node()
        if opcode == op.MARK:
            self.mark_count += 1
            return nodes.Mark(code[at + 1] + 2, next_)
        if opcode == op.AT:
            return nodes.Edge(code[at + 1], next_)
        if opcode == op.BRANCH:
            return self._choice(at + 1, next_)
        if opcode == op.GROUPREF:
            self.refers_back = True
            return nodes.BackReference(code[at + 1] + 1, characters.case_rule(code[at]), next_)
        if opcode == op.GROUPREF_EXISTS:
            otherwise = at + 1 + code[at + 2]
            then = self.sequence(at + 3, otherwise - 2 * int(self._has_else(at)), next_)
            return nodes.Condition(
                code[at + 1] + 1, then, self.sequence(otherwise, self._after(at), next_)
            )
        if opcode in (op.REPEAT_ONE, op.MIN_REPEAT_ONE, op.POSSESSIVE_REPEAT_ONE):
            return self._span(at, next_)
        if opcode == op.REPEAT:
            return self._loop(at, next_)
        if opcode in (op.ASSERT, op.ASSERT_NOT, op.ATOMIC_GROUP, op.POSSESSIVE_REPEAT):
            return self._enclosed(at, next_)
        return nodes.OneOf(CharacterSet(code, at), next_)

    def _choice(self, at: int, next_: Node) -> Node:
        options: list[Node] = []
        while (skip := self.code[at]) != 0:
            options.append(self.sequence(at + 1, at + skip - 2, next_))
            at += skip
        return nodes.Choice(array_of(Node, options)) if len(options) > 0 else Node()

    def _span(self, at: int, next_: Node) -> Node:
        code = self.code
        members, least, most = CharacterSet(code, at + 4), code[at + 2], code[at + 3]
        if code[at] == op.REPEAT_ONE:
            return nodes.GreedySpan(members, least, most, next_)
        if code[at] == op.MIN_REPEAT_ONE:
            return nodes.LazySpan(members, least, most, next_)
        return nodes.PossessiveSpan(members, least, most, next_)

    def _loop(self, at: int, next_: Node) -> Node:
        code = self.code
        until, least, most = at + 1 + code[at + 1], code[at + 2], code[at + 3]
        is_greedy = code[until] == op.MAX_UNTIL
        if least == 0 and most == 1:
            body = self.sequence(at + 4, until, next_)
            return nodes.Choice(array_of(Node, [body, next_] if is_greedy else [next_, body]))
        loop = nodes.Loop(self.loop_count, least, most, is_greedy, next_)
        self.loop_count += 1
        loop.body = self.sequence(at + 4, until, loop)
        return nodes.LoopEntry(loop)

    def _enclosed(self, at: int, next_: Node) -> Node:
        code, earlier_marks = self.code, self.mark_count
        opcode = code[at]
        start = at + (
            2 if opcode == op.ATOMIC_GROUP else 4 if opcode == op.POSSESSIVE_REPEAT else 3
        )
        body = self.sequence(start, self._after(at) - 1, nodes.Finish())
        has_marks = self.mark_count > earlier_marks
        if opcode == op.ATOMIC_GROUP:
            return nodes.Possession(body, 1, 1, has_marks, next_)
        if opcode == op.POSSESSIVE_REPEAT:
            return nodes.Possession(body, code[at + 2], code[at + 3], has_marks, next_)
        return nodes.Look(body, code[at + 2], opcode == op.ASSERT, has_marks, next_)
