"""Puts one program through CPython, the translator and each machine."""

import sys
import tempfile
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from translator import output, vms
from translator.arguments import Arguments
from translator.backends.registry import suffix_of
from translator.comparison.differences import judge, with_relative_paths
from translator.comparison.observing import Outcome, observe
from translator.comparison.results import Machine, Result, Run
from translator.driver import Driver
from translator.errors import TranslationError
from translator.running import exit_status


@dataclass
class Trial:
    arguments: Arguments
    driver: Driver
    machines: Sequence[Machine]
    scratch: Path
    stdin: Path

    def run(self, program: Path) -> Result:
        result = Result(program)
        try:
            with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
                self._fill(result, Path(folder))
        except (TranslationError, OSError) as error:
            self._fail(result, str(error))
        except Exception:
            self._fail(result, f"the translator has failed:\n{traceback.format_exc()}")
        return result

    def lost(self, program: Path, return_code: int) -> Result:
        result = Result(program)
        self._fail(result, f"the translator has died with status {exit_status(return_code)}")
        return result

    def _fail(self, result: Result, error: str) -> None:
        result.error, result.runs = error, [Run(machine, "error") for machine in self.machines]

    def _fill(self, result: Result, folder: Path) -> None:
        # CPython goes first: translating a restricted program imports it, with no time limit.
        expected = self._on_cpython(result.program)
        result.cpython_seconds = expected.seconds
        if expected.stopped is not None:
            return self._fail(result, f"CPython {expected.stopped}, and was stopped")
        start = time.monotonic()
        targets = self._translate(result, folder)
        result.translation_seconds = time.monotonic() - start
        for machine in self.machines:
            command = vms.command(machine.backend, targets[machine.backend], machine.executable)
            # A restricted program that fails shows the VM's own trace.
            with_traceback = not self.arguments.restricted
            result.runs.append(judge(machine, expected, self._observe(command), with_traceback))

    def _translate(self, result: Result, folder: Path) -> dict[str, Path]:
        names = {each.backend: "program" + suffix_of(each.backend) for each in self.machines}
        targets = {backend: folder / backend / name for backend, name in names.items()}
        outputs = self.driver.translate_quietly(result.program, names, result.warnings.append)
        for backend, target in targets.items():
            target.parent.mkdir()
            output.write(target, outputs[backend])
        return targets

    def _on_cpython(self, program: Path) -> Outcome:
        # A frozen module would have neither a path nor source lines in a traceback.
        python = [sys.executable, "-B", "-X", "frozen_modules=off"]
        runner = ["-P", "-m", "translator.untranslated"] if self.arguments.restricted else ["--"]
        outcome = self._observe([*python, *runner, str(program)])
        return outcome._replace(stderr=with_relative_paths(outcome.stderr, program))

    def _observe(self, command: Sequence[str]) -> Outcome:
        arguments = self.arguments
        return observe([*command, *arguments.program_arguments], self.stdin, arguments.timeout)
