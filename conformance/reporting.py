"""The table for the docs, and the text of the failures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean

from conformance.campaign import Result


def table(results: Sequence[Result], backends: Sequence[str]) -> str:
    heading = ["Module", "Tests", *(backend.upper() for backend in backends)]
    means = [f"{mean(each.percentage(backend) for each in results):.1f}%" for backend in backends]
    total = sum(len(each.tests) for each in results)
    lines = [_line(heading), "|---|" + "--:|" * (len(heading) - 1), *map(row, results)]
    return "\n".join([*lines, _line(["Mean", str(total), *means])]) + "\n"


def row(result: Result) -> str:
    cells = [f"{result.passed(each)} ({result.percentage(each):.1f}%)" for each in result.failures]
    return _line([f"`{result.module}`", str(len(result.tests)), *cells])


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def failure_texts(result: Result, most_lines: int | None) -> Iterator[str]:
    """The end of each distinct text, under the first few tests that gave it."""
    tests_by_text = defaultdict(list)
    for backend, failures in result.failures.items():
        for test, text in failures.items():
            lines = [line for line in text.splitlines() if line.strip(" ^~")]
            lines = lines[-most_lines:] if most_lines else lines
            tests_by_text["".join(f"\n    {line[:200]}" for line in lines)].append(
                f"{test} ({backend})"
            )
    for text, tests in tests_by_text.items():
        more = f" and {len(tests) - 3} more" if len(tests) > 3 else ""
        yield f"{result.module}: {', '.join(tests[:3])}{more}{text}"
