"""The `translate` command. Each of its modes imports only what it needs."""

import gc
import os
import signal
import sys
import tempfile
from pathlib import Path
from types import FrameType

from translator import collector, output, running, vms
from translator.arguments import PAGE_SUFFIXES, Arguments, parse
from translator.backends.registry import BUILT_IN, suffix_of
from translator.driver import Driver
from translator.errors import TranslationError


def main() -> int:
    collector.scan_only_once()
    signal.signal(signal.SIGTERM, _leave)
    try:
        arguments = parse(sys.argv[1:])
        _check_assertions()
        for program in arguments.programs:
            _check_input(program, arguments.library or arguments.compare)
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


def _check_assertions() -> None:
    """Restricted Python's `assert` narrows types, and the output must not depend on a flag."""
    if sys.flags.optimize:
        raise TranslationError(
            "translating needs Python's assertions; unset PYTHONOPTIMIZE, and do not give it -O"
        )


def _check_input(program: Path, may_be_folder: bool) -> None:
    if program.is_dir() and not may_be_folder:
        raise TranslationError("this is a folder; name the program's main file", str(program))
    if not program.exists():
        raise TranslationError("there is no such file", str(program))


def _translate_one(arguments: Arguments) -> int:
    (program,) = arguments.programs
    backend = arguments.backend or BUILT_IN[0]  # only a dump may leave it out
    target = arguments.output
    if target is None and not arguments.run and arguments.dump_after is None:
        target = Path(program.stem + suffix_of(backend))
    if target is not None:
        output.check(target, [program], arguments.profiles)
    driver = Driver(arguments)
    if arguments.run:
        with tempfile.TemporaryDirectory(prefix="twinpath-") as folder:
            target = target or Path(folder, "program" + suffix_of(backend))
            command = vms.command(backend, target)
            output.write(target, driver.translate(program, backend, target.name))
            return running.hand_over([*command, *arguments.program_arguments])
    if target is None:
        driver.translate(program, backend, program.stem + suffix_of(backend))
    else:
        output.write(target, driver.translate(program, backend, target.name))
    return 0


def _explain(arguments: Arguments) -> int:
    from translator.explain.page import as_page
    from translator.explain.text import as_text

    (program,), target = arguments.programs, arguments.output
    if target is not None:
        output.check(target, [program], arguments.profiles)
    report = Driver(arguments).explain(program)
    if target is None:
        sys.stdout.buffer.write(as_text(report).encode(sys.stdout.encoding, "backslashreplace"))
    else:
        render = as_page if target.suffix.lower() in PAGE_SUFFIXES else as_text
        output.write(target, {target.name: render(report).encode()})
    return 0


def _compare(arguments: Arguments) -> int:
    from translator.comparison.command import compare

    return compare(arguments)
