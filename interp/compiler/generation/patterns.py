"""`match`. A pattern keeps its temporaries, and its names are bound once all of it has matched."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler.flow_graph import Block
from interp.compiler.generation.handlers import HandlerGenerator


class Attempt:
    def __init__(self, failure: Block, may_always_match: bool, captures: dict[str, int]) -> None:
        self.failure = failure
        self.may_always_match = may_always_match
        self.captures = captures


class PatternGenerator(HandlerGenerator):
    def Match(self, node: ast.Match) -> None:
        subject, end = self.value_at(self.top, node.subject), Block()
        for case in node.cases:
            attempt = Attempt(Block(), case.guard is not None or case is node.cases[-1], {})
            self._match(case.pattern, subject, attempt)
            for name, source in attempt.captures.items():
                self.store(name, source)
            self.top = subject + 1
            if case.guard is not None:
                self.branch(case.guard, False, attempt.failure)
            self.run(case.body)
            self.emit("jump", end)
            self.place(attempt.failure)
        self.place(end)

    def _match(self, pattern: ast.pattern, subject: int, attempt: Attempt) -> None:
        self.node = pattern
        self.methods[type(pattern)](self, pattern, subject, attempt)

    def _match_parts(self, patterns: list[ast.pattern], parts: list[int], whole: Attempt) -> None:
        for pattern, part in zip(patterns, parts, strict=True):
            self._match(pattern, part, Attempt(whole.failure, True, whole.captures))

    def _require(self, symbol: str, left: int, right: int, attempt: Attempt) -> None:
        result = self.temporary()
        self.compare(symbol, left, right, result)
        self.emit("jump_if", 0, result, attempt.failure)

    def _require_length(self, symbol: str, count: int, subject: int, attempt: Attempt) -> None:
        self._require(symbol, self.produce("get_length", subject), self.constant(count), attempt)

    def _capture(self, name: str | None, source: int, attempt: Attempt) -> None:
        self.check_assignable(name)
        if name in attempt.captures:
            raise self.error(f"multiple assignments to name {name!r} in pattern")
        if name is not None:
            attempt.captures[name] = source

    def MatchValue(self, node: ast.MatchValue, subject: int, attempt: Attempt) -> None:
        if not isinstance(node.value, (ast.Constant, ast.Attribute)):
            raise self.error("patterns may only match literals and attribute lookups")
        self._require("==", subject, self.value(node.value), attempt)

    def MatchSingleton(self, node: ast.MatchSingleton, subject: int, attempt: Attempt) -> None:
        self._require("is", subject, self.constant(node.value), attempt)

    def MatchStar(self, node: ast.MatchStar, subject: int, attempt: Attempt) -> None:
        self._capture(node.name, subject, attempt)

    def MatchAs(self, node: ast.MatchAs, subject: int, attempt: Attempt) -> None:
        if node.pattern is not None:
            self._match(node.pattern, subject, attempt)
        elif not attempt.may_always_match:
            culprit = f"name capture {node.name!r}" if node.name else "wildcard"
            raise self.error(f"{culprit} makes remaining patterns unreachable")
        self._capture(node.name, subject, attempt)

    def MatchOr(self, node: ast.MatchOr, subject: int, attempt: Attempt) -> None:
        common: dict[str, int] = {}
        end = Block()
        for pattern in node.patterns:
            option = Attempt(Block(), attempt.may_always_match and pattern is node.patterns[-1], {})
            self._match(pattern, subject, option)
            if pattern is node.patterns[0]:
                common = {name: self.temporary() for name in option.captures}
            elif set(common) != set(option.captures):
                raise self.error("alternative patterns bind different names")
            for name, register in common.items():
                self.emit("move", option.captures[name], register)
            self.emit("jump", end)
            self.place(option.failure)
        self.emit("jump", attempt.failure)
        self.place(end)
        for name, register in common.items():
            self._capture(name, register, attempt)

    def MatchSequence(self, node: ast.MatchSequence, subject: int, attempt: Attempt) -> None:
        patterns, count = node.patterns, len(node.patterns)
        stars = [index for index in range(count) if type(patterns[index]) is ast.MatchStar]
        if len(stars) > 1:
            raise self.error("multiple starred names in sequence pattern")
        star = stars[0] if stars else -1
        self.emit("jump_if", 0, self.produce("match_sequence", subject), attempt.failure)
        if star < 0 or count > 1:
            self._require_length("==" if star < 0 else ">=", count - len(stars), subject, attempt)
        wanted = [index for index in range(count) if not _is_wildcard(patterns[index])]
        if wanted and (star < 0 or star in wanted):
            parts = self.unpack(subject, count, star, "sequence pattern")
            return self._match_parts(patterns, parts, attempt)
        # What `*_` skips is never read.
        for index in wanted:
            key = self.constant(index if index < star else index - count)
            if index > star:
                add, length = self.binary_operator(ast.Add()), self.produce("get_length", subject)
                key = self.produce("binary", add, length, key)
            self._match_parts([patterns[index]], [self.produce("get_item", subject, key)], attempt)

    def MatchMapping(self, node: ast.MatchMapping, subject: int, attempt: Attempt) -> None:
        seen = set()
        for key in node.keys:
            if isinstance(key, ast.Constant):
                if key.value in seen:
                    raise self.error(f"mapping pattern checks duplicate key ({key.value!r})")
                seen.add(key.value)
            elif not isinstance(key, ast.Attribute):
                raise self.error(
                    "mapping pattern keys may only match literals and attribute lookups"
                )
        self.emit("jump_if", 0, self.produce("match_mapping", subject), attempt.failure)
        keys = []
        if node.keys:
            self._require_length(">=", len(node.keys), subject, attempt)
            keys = self.values(node.keys)
            found = self.produce("match_keys", subject, self.produce("build_tuple", keys))
            self._match_found(node.patterns, found, attempt)
        if node.rest is not None:
            rest = self.produce("build_dict", [])
            self.emit("dict_update", rest, subject)
            for source in keys:
                self.emit("delete_item", rest, source)
            self._capture(node.rest, rest, attempt)

    def MatchClass(self, node: ast.MatchClass, subject: int, attempt: Attempt) -> None:
        for index, name in enumerate(node.kwd_attrs):
            self.check_assignable(name, node.kwd_patterns[index])
            if name in node.kwd_attrs[:index]:
                problem = f"attribute name repeated in class pattern: {name}"
                raise self.error(problem, node.kwd_patterns[index])
        class_, names = self.value(node.cls), self.constant(tuple(node.kwd_attrs))
        found = self.produce("match_class", subject, class_, names, len(node.patterns))
        self._match_found(node.patterns + node.kwd_patterns, found, attempt)

    def _match_found(self, patterns: list[ast.pattern], found: int, attempt: Attempt) -> None:
        self.emit("jump_if_none", 1, found, attempt.failure)
        self._match_parts(patterns, self.unpack(found, len(patterns), -1, "pattern"), attempt)


def _is_wildcard(pattern: Any) -> bool:
    return type(pattern) in (ast.MatchAs, ast.MatchStar) and pattern.name is None
