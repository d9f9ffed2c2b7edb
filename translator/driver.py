"""Translates programs with the settings of one command line.

The stages take most of start-up to import, so each is imported when it is first needed.
"""

import importlib
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from translator.arguments import Arguments
from translator.cache import Cache
from translator.progress import Progress

if TYPE_CHECKING:
    from translator.explain.report import Report
    from translator.pipeline import Options
    from translator.python.sources.profiles import Profile
    from translator.python.translation import Settings

Files = dict[str, bytes]
Warn = Callable[[str], None]


class Driver:
    def __init__(self, arguments: Arguments) -> None:
        self.arguments = arguments
        self.cache = Cache.default()

    def prepare(self, backends: Iterable[str]) -> None:
        """Do once what every program of a comparison needs, and report a bad profile."""
        if self.arguments.restricted:
            importlib.import_module("translator.annotator.unit")
            return
        with Progress("loading the runtime") as progress:
            from translator.pipeline import Options
            from translator.python.translation import build_runtimes

            self._settings(self.arguments.programs[0], print)
            build_runtimes(backends, self.cache, Options(progress=progress.report))

    def translate(self, program: Path, backend: str, output_name: str) -> Files:
        with Progress(f"translating {program.name} for {backend}") as progress:
            from translator.pipeline import Options

            dump = partial(progress.print_line, stream=sys.stdout)
            options = Options(self.arguments.dump_after, dump, progress=progress.report)
            names = {backend: output_name}
            return self._translate(program, names, options, _warner(progress))[backend]

    def translate_quietly(
        self, program: Path, output_names: Mapping[str, str], warn: Warn
    ) -> dict[str, Files]:
        """The files for each backend of `output_names`."""
        from translator.pipeline import Options

        return self._translate(program, output_names, Options(), warn)

    def explain(self, program: Path) -> "Report":
        with Progress(f"explaining {program.name}") as progress:
            from translator.pipeline import Options
            from translator.python.translation import explain_program

            settings = self._settings(program, _warner(progress))
            return explain_program(program, self.cache, Options(progress=progress.report), settings)

    def _translate(
        self, program: Path, output_names: Mapping[str, str], options: "Options", warn: Warn
    ) -> dict[str, Files]:
        if self.arguments.restricted:
            from translator import pipeline
            from translator.annotator.unit import load_program

            unit = load_program(program, self.cache)
            return {
                backend: pipeline.build(unit, backend, name, self.cache, options)
                for backend, name in output_names.items()
            }
        if (language := self.arguments.language) is not None:
            from translator.languages import translate_program

            translate = partial(translate_program, fast_paths=self.arguments.fast_paths)
            return {
                backend: translate(language, program, backend, name, self.cache, options)
                for backend, name in output_names.items()
            }
        from translator.python.translation import translate_for_each

        settings = self._settings(program, warn)
        return translate_for_each(program, output_names, self.cache, options, settings)

    @cached_property
    def _profile(self) -> "Profile":
        from translator.python.sources.profiles import read_profiles

        return read_profiles(self.arguments.profiles)

    def _settings(self, program: Path, warn: Warn) -> "Settings":
        from translator.python.embedding.bridge import Publication
        from translator.python.translation import Settings

        arguments = self.arguments
        return Settings(
            fast_paths=arguments.fast_paths,
            count_paths=arguments.count_paths,
            test_guards=arguments.test_guards,
            with_source=arguments.with_source,
            include=tuple(arguments.include),
            profile=self._profile,
            recorded_in=f"{program.stem}.profile" if arguments.instrument else None,
            without=arguments.without,
            library=Publication(arguments.namespace, arguments.library_version)
            if arguments.library
            else None,
            warn=cache(warn),  # says each thing once
        )


def _warner(progress: Progress) -> Warn:
    return partial(progress.print_line, stream=sys.stderr)
