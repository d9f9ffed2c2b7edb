"""Translates the driver together with the modules that it is to run."""

import multiprocessing
import shutil
from collections.abc import Sequence
from pathlib import Path

from conformance.running import DRIVER
from translator import collector, output, pipeline
from translator.backends.registry import suffix_of
from translator.cache import Cache
from translator.python.library_cache import load_with
from translator.python.runtime import load_runtime
from translator.python.specialization import interpreted_unit
from translator.python.translation import Settings, specialize_program

MODES = ("fast", "safe", "interpreted")
_OPTIONS = pipeline.Options()
_MOST_SECONDS = 1200


class Builder:
    def __init__(self, cache: Cache, mode: str, backends: Sequence[str]) -> None:
        self.cache = cache
        self.mode = mode
        self.backends = backends
        collector.scan_only_once()
        for backend in backends:
            pipeline.build_runtime(load_runtime(cache), backend, cache, _OPTIONS)

    def build(self, includes: Sequence[str], folder: Path) -> dict[str, Path]:
        """The program for each backend that could be translated. That is done in a fork, which
        may crash or hang."""
        folder.mkdir(parents=True, exist_ok=True)
        programs = {backend: folder / f"driver{suffix_of(backend)}" for backend in self.backends}
        for program in programs.values():
            program.unlink(missing_ok=True)
        # Alone in its folder, so that nothing beside it hides a module of the library.
        source = Path(shutil.copy(DRIVER, folder))
        fork = multiprocessing.get_context("fork")
        child = fork.Process(target=self._translate, args=(source, includes, programs))
        child.start()
        child.join(_MOST_SECONDS)
        child.kill()
        return {backend: program for backend, program in programs.items() if program.exists()}

    def _translate(self, source: Path, includes: Sequence[str], programs: dict[str, Path]) -> None:
        if self.mode == "interpreted":
            unit = interpreted_unit(
                load_runtime(self.cache), load_with(self.cache, source, includes).program
            )
        else:
            settings = Settings(self.mode == "fast", include=tuple(includes), warn=lambda _: None)
            unit = specialize_program(source, self.cache, _OPTIONS, settings)
        for backend, program in programs.items():
            output.write(program, pipeline.build(unit, backend, program.name, self.cache, _OPTIONS))
