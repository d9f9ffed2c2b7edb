"""The program that runs one test module, on CPython or translated.

Its arguments are the module, a report file, and a file that lists the tests to run, if not all.
Each line of the report is flushed at once, so that a crash shows which test was running.
"""

import sys
import unittest
from collections.abc import Iterator
from importlib import import_module
from typing import Any, TextIO

from test import support


class Reporter(unittest.TestResult):
    def __init__(self, report: TextIO, names: dict[int, str]) -> None:
        super().__init__()
        self.report = report
        self.names = names
        self.has_passed = False

    def write(self, event: str, name: str, details: str = "") -> None:
        print(ascii((event, name, details)), file=self.report, flush=True)

    def startTest(self, test: unittest.TestCase) -> None:
        self.write_problems("")
        self.has_passed = False
        self.write("started", self.names.get(id(test), test.id()))

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.has_passed = True

    def stopTest(self, test: unittest.TestCase) -> None:
        name = self.names.get(id(test), test.id())
        if self.has_passed:
            self.write("passed", name)
        else:
            self.write_problems(name)

    def write_problems(self, name: str) -> None:
        """Those of a class's or module's set-up have no name."""
        problems = [text for _, text in self.errors + self.failures + self.expectedFailures]
        if problems or self.unexpectedSuccesses:
            self.write("failed", name, "\n".join(problems[:3]))
        elif self.skipped:
            self.write("skipped", name, f"skipped: {self.skipped[0][1]}")
        self.errors, self.failures, self.skipped = [], [], []
        self.expectedFailures, self.unexpectedSuccesses = [], []


def cases_in(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from cases_in(each) if isinstance(each, unittest.TestSuite) else [each]


def main(module_name: str, report_path: str, selection_path: str = "") -> None:
    # As CPython's own runner has it: no network, and nothing that takes very long.
    support.use_resources, support.verbose = [], 0
    del sys.argv[1:]
    cases: dict[str, unittest.TestCase] = {}
    for case in cases_in(unittest.TestLoader().loadTestsFromModule(import_module(module_name))):
        name = case.id().removeprefix(module_name + ".")
        while name in cases:
            name += "'"
        cases[name] = case
    if selection_path:
        with open(selection_path, encoding="utf-8") as selection:
            wanted = set(selection.read().split("\n"))
        cases = {name: case for name, case in cases.items() if name in wanted}
    with open(report_path, "w", encoding="ascii") as report:
        reporter = Reporter(report, {id(case): name for name, case in cases.items()})
        unittest.TestSuite(cases.values()).run(reporter)
        reporter.write_problems("")
        reporter.write("imported", "", " ".join(sys.modules))


if __name__ == "__main__":
    main(*sys.argv[1:])
