"""The `translate` command.

The stages take most of start-up to import, so each is imported when it is first needed.
"""

import gc
import os
import signal
import sys
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

from translator import collector, output, running, vms
from translator.arguments import PAGE_SUFFIXES, SUFFIXES, Arguments, parse
from translator.cache import Cache
from translator.errors import TranslationError
from translator.progress import Progress

if TYPE_CHECKING:
    from translator.explain.report import Report
    from translator.python.sources.profiles import Profile
    from translator.python.translation import Settings


def main() -> int:
    collector.scan_only_once()
    signal.signal(signal.SIGTERM, _leave)
    try:
        arguments = parse(sys.argv[1:])
        for program in arguments.programs:
            _check_input(program, arguments.library)
        command = (
            _explain if arguments.explain else _compare if arguments.compare else _translate_one
        )
        status = command(arguments)
        sys.stdout.flush()
        return status
    except TranslationError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("translate: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # The reader has seen enough. Without this, the flush at exit would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(TranslationError(error.strerror or str(error), error.filename or ""), file=sys.stderr)
        return 1
    finally:
        gc.freeze()  # spares the collection that Python makes at exit


def _leave(number: int, frame: FrameType | None) -> None:
    """Unwind, so that temporary files are removed and a running program is stopped."""
    raise SystemExit(128 + number)


def _check_input(program: Path, is_library: bool) -> None:
    if program.is_dir() and not is_library:
        raise TranslationError("this is a folder; name the program's main file", str(program))
    if not program.exists():
        raise TranslationError("there is no such file", str(program))


def _translate_one(arguments: Arguments) -> int:
    (program,) = arguments.programs
    backend = arguments.backend or "jvm"  # only a dump may leave it out
    target = arguments.output
    if target is None and not arguments.run and arguments.dump_after is None:
        target = Path(program.stem + SUFFIXES[backend])
    if target is not None:
        output.check(target, program, arguments.profiles)
    translator = _Translator(arguments)
    if arguments.run:
        with tempfile.TemporaryDirectory(prefix="twinpath-") as folder:
            target = target or _scratch_output(folder, backend)
            command = vms.command(backend, target)
            output.write(target, translator.translate(program, backend, target.name))
            return running.hand_over([*command, *arguments.program_arguments])
    if target is None:
        translator.translate(program, backend, program.stem + SUFFIXES[backend])
    else:
        output.write(target, translator.translate(program, backend, target.name))
    return 0


def _explain(arguments: Arguments) -> int:
    from translator.explain.page import as_page
    from translator.explain.text import as_text

    (program,), target = arguments.programs, arguments.output
    if target is not None:
        output.check(target, program, arguments.profiles)
    report = _Translator(arguments).explain(program)
    if target is None:
        sys.stdout.buffer.write(as_text(report).encode(sys.stdout.encoding, "backslashreplace"))
    else:
        render = as_page if target.suffix.lower() in PAGE_SUFFIXES else as_text
        output.write(target, {target.name: render(report).encode()})
    return 0


def _scratch_output(folder: str, backend: str) -> Path:
    return Path(folder, "program" + SUFFIXES[backend])


def _compare(arguments: Arguments) -> int:
    from translator.compare import Oracle

    backends = [arguments.backend] if arguments.backend else list(SUFFIXES)
    all_agree = True
    with tempfile.TemporaryDirectory(prefix="twinpath-") as folder:
        targets = {backend: _scratch_output(folder, backend) for backend in backends}
        commands = {backend: vms.command(backend, targets[backend]) for backend in backends}
        translator = _Translator(arguments)
        translator.build_runtimes(backends)
        for program in arguments.programs:
            try:
                for backend, target in targets.items():
                    output.write(target, translator.translate(program, backend, target.name))
            except TranslationError as error:
                print(error, file=sys.stderr)
                all_agree = False
                continue
            oracle = Oracle(program, arguments.program_arguments, arguments.restricted)
            all_agree &= oracle.report_on(commands)
            # What survives is mostly the runtime, which later collections need not scan.
            gc.collect()
            gc.freeze()
    return 0 if all_agree else 1


class _Translator:
    """Translates programs with the settings of one command line."""

    def __init__(self, arguments: Arguments) -> None:
        self.arguments = arguments
        self.cache = Cache.default()
        self.warned: set[str] = set()

    def build_runtimes(self, backends: Sequence[str]) -> None:
        """Translating a program runs the runtime's code, so every runtime must be built first."""
        if self.arguments.restricted or len(backends) == 1:
            return
        with Progress("loading the runtime") as progress:
            from translator import pipeline
            from translator.python.runtime import load_runtime

            options = pipeline.Options(progress=progress.report)
            for backend in backends:
                pipeline.build_runtime(load_runtime(self.cache), backend, self.cache, options)

    def translate(self, program: Path, backend: str, output_name: str) -> dict[str, bytes]:
        arguments = self.arguments
        with Progress(f"translating {program.name} for {backend}") as progress:
            from translator import pipeline

            def dump(text: str) -> None:
                progress.print_line(text, sys.stdout)

            options = pipeline.Options(arguments.dump_after, dump, progress=progress.report)
            if arguments.restricted:
                from translator.annotator.unit import load_program

                unit = load_program(program, self.cache)
                return pipeline.build(unit, backend, output_name, self.cache, options)
            from translator.python.translation import translate_program

            settings = self._settings(program, progress)
            return translate_program(program, backend, output_name, self.cache, options, settings)

    def explain(self, program: Path) -> "Report":
        with Progress(f"explaining {program.name}") as progress:
            from translator import pipeline
            from translator.python.translation import explain_program

            options = pipeline.Options(progress=progress.report)
            return explain_program(program, self.cache, options, self._settings(program, progress))

    @cached_property
    def _profile(self) -> "Profile":
        from translator.python.sources.profiles import read_profiles

        return read_profiles(self.arguments.profiles)

    def _settings(self, program: Path, progress: Progress) -> "Settings":
        from translator.python.embedding.bridge import Publication
        from translator.python.translation import Settings

        def warn(text: str) -> None:
            if text not in self.warned:
                self.warned.add(text)
                progress.print_line(text, sys.stderr)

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
            warn=warn,
        )
