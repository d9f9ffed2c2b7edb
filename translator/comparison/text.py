"""The report for people to read. The other reports quote it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from translator.comparison.results import Difference, Result, Run, Verdict

_ORACLE = "CPython"
# What XML forbids, UTF-8 cannot encode, or a terminal would obey.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def describe(result: Result) -> Iterator[str]:
    if result.error is not None:
        yield f"{result.program}: not compared"
        yield from (f"  {line}" for line in result.error.splitlines())
        return
    for run in result.runs:
        times = f"{run.seconds:.2f} s; {_ORACLE} {result.cpython_seconds:.2f} s"
        yield f"{result.program}: {headline(run)} ({times})"
        yield from details(run)


def headline(run: Run) -> str:
    if run.stopped is not None:
        return f"{run.machine.label} {run.stopped}, and was stopped"
    if run.differences:
        return f"{run.machine.label} differs from {_ORACLE}"
    ending = f", and exits with {run.status}" if run.status else ""
    return f"{run.machine.label} agrees with {_ORACLE}{ending}"


def details(run: Run) -> Iterator[str]:
    backend = run.machine.backend
    width = max(len(_ORACLE), len(backend))
    for each in run.differences:
        yield f"  {each.aspect}:" if each.line is None else f"  {each.aspect}, line {each.line}:"
        yield f"    {_ORACLE:{width}}  {_quoted(each, each.expected)}"
        yield f"    {backend:{width}}  {_quoted(each, each.actual)}"
    if run.stderr_end:
        yield f"  stderr of {backend} ends with:"
        yield from (f"    | {line}" for line in run.stderr_end)


def count_verdicts(results: Sequence[Result]) -> dict[str, int]:
    counts = Counter(run.verdict for result in results for run in result.runs)
    return {verdict: counts[verdict] for verdict in get_args(Verdict)}


def summary(results: Sequence[Result], seconds: float) -> str:
    counts = count_verdicts(results)
    words = {"agrees": "the same", "differs": "different", "error": "not compared"}
    parts = [f"{count} {words.get(name, name)}" for name, count in counts.items() if count]
    programs = f"{len(results)} program{'s' * (len(results) != 1)}"
    return f"{programs} in {seconds:.1f} s. Runs: {', '.join(parts)}."


def _quoted(difference: Difference, text: str | None) -> str:
    if text is None:
        return "(no such line)"
    return text if difference.line is None else repr(text)
