"""Takes test modules through CPython, the translator and the VMs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.building import Builder
from conformance.oracle import expectation
from conformance.running import failures_of
from translator import vms


@dataclass
class Result:
    module: str
    tests: list[str]
    failures: dict[str, dict[str, str]]  # by backend and test

    def passed(self, backend: str) -> int:
        return len(self.tests) - len(self.failures[backend])

    def percentage(self, backend: str) -> float:
        return 100 * self.passed(backend) / len(self.tests)


def check(
    builder: Builder, modules: Sequence[str], words: Sequence[str], folder: Path, patience: float
) -> Iterator[Result]:
    """The modules make one program. With `words`, only tests that have one in their name run."""
    expected = {module: expectation(module, builder.cache) for module in modules}
    includes = sorted({name for each in expected.values() for name in each.includes})
    programs = builder.build(includes, folder)
    for module, (tests, _) in expected.items():
        tests = [test for test in tests if not words or any(word in test for word in words)]
        failures = dict.fromkeys(builder.backends, dict.fromkeys(tests, "translation failed"))
        for backend, program in programs.items():
            failures[backend] = failures_of(vms.command(backend, program), module, tests, patience)
        if tests:
            yield Result(module, tests, failures)
