"""Runs the driver, and again after each crash or hang, until every test has an outcome."""

import ast
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DRIVER = Path(__file__).with_name("driver.py")
_EXCERPT = 1500


class Event(NamedTuple):
    kind: str
    test: str
    details: str


def run_once(
    command: Sequence[str], module: str, tests: Sequence[str] | None, patience: float
) -> tuple[list[Event], str]:
    """The driver's report, and how the process ended. It is stopped once it has reported nothing
    for `patience` seconds."""
    with tempfile.TemporaryDirectory(prefix="twinpath-conformance-") as name:
        report, selection, log, home = (
            Path(name, each) for each in ("report", "tests", "log", "d")
        )
        report.touch()
        home.mkdir()
        arguments = [f"test.{module}", str(report)]
        if tests is not None:
            selection.write_text("\n".join(tests), encoding="utf-8")
            arguments.append(str(selection))
        with log.open("wb") as stream:
            process = subprocess.Popen(
                [*command, *arguments],
                cwd=home,
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                start_new_session=True,
            )
        ending = _wait(process, report, patience)
        lines = report.read_text().split("\n")[:-1]
        output = log.read_text(errors="replace")
        if len(output) > 2 * _EXCERPT:
            output = f"{output[:_EXCERPT]}\n...\n{output[-_EXCERPT:]}"
        return [Event(*ast.literal_eval(line)) for line in lines], f"{output}{ending}"


def _wait(process: subprocess.Popen[bytes], report: Path, patience: float) -> str:
    started = time.time()
    try:
        while time.time() < max(started, report.stat().st_mtime) + patience:
            with suppress(subprocess.TimeoutExpired):
                return f"the process ended with status {process.wait(1)}"
        return f"no progress in {patience:g} seconds"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def failures_of(
    command: Sequence[str], module: str, tests: Sequence[str], patience: float
) -> dict[str, str]:
    """The tests that do not pass, each with the reason."""
    failures: dict[str, str] = {}
    while tests:
        events, ending = run_once(command, module, tests, patience)
        last = {event.test: event for event in events if event.test}
        for test, event in last.items():
            if event.kind != "passed":
                failures[test] = ending if event.kind == "started" else event.details
        tests = [test for test in tests if test not in last]
        if not last or events[-1].kind == "imported":
            reasons = [
                event.details for event in events if not event.test and event.kind != "imported"
            ]
            return failures | dict.fromkeys(tests, "\n".join(["not run", *(reasons or [ending])]))
    return failures
