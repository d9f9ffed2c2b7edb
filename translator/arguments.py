"""The options of `translate`, and which of them go together."""

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from translator.backends.registry import backend_names

PAGE_SUFFIXES = (".html", ".htm")
SOURCES_OF_TYPES = ("annotations", "usage", "class-analysis")
_DEFAULT_SECONDS = 300.0

_USAGE = """\
%(prog)s --backend=NAME [options] PROGRAM [-o OUTPUT]
       %(prog)s --backend=NAME [options] --run PROGRAM [-- ARGS]
       %(prog)s [options] {--explain PROGRAM [-o PAGE.html] | --compare PATH ... [-- ARGS]}"""
_EXAMPLES = """\
examples:
  translate --backend=jvm app.py       writes app.jar, for `java -jar app.jar`
  translate --backend=clr app.py       writes app.dll, for `dotnet app.dll`
  translate --backend=jvm --run app.py -- input.txt
  translate --backend=jvm --library pricing.py
  translate --compare app.py tests/ --junit report.xml
  translate --explain app.py           shows which lines are fast, and why

Set TWINPATH_CACHE to choose the folder of the translation cache."""


class Arguments(argparse.Namespace):
    programs: list[Path]
    program_arguments: list[str]
    backend: str | None
    output: Path | None
    run: bool
    compare: bool
    jobs: int
    timeout: float
    vms: list[tuple[str, str]]
    junit: Path | None
    json: Path | None
    restricted: bool
    language: Path | None
    include: list[str]
    with_source: bool
    fast_paths: bool
    count_paths: bool
    test_guards: bool
    dump_after: str | None
    explain: bool
    instrument: bool
    profiles: list[Path]
    without: list[str]
    library: bool
    namespace: str | None
    library_version: str | None


def parse(words: Sequence[str]) -> Arguments:
    """Exits with a message, and status 2, if the words are not a valid command."""
    parser = _parser()
    split = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_intermixed_args(words[:split], Arguments())
    arguments.program_arguments = list(words[split + 1 :])
    for conflict in (_language_conflict, _conflict, _comparison_conflict):
        if (problem := conflict(arguments)) is not None:
            parser.error(problem)
    arguments.jobs = arguments.jobs or os.cpu_count() or 1
    arguments.timeout = arguments.timeout or _DEFAULT_SECONDS
    if arguments.dump_after is not None:
        names = _dump_points(arguments.restricted)
        if arguments.dump_after not in names:
            parser.error(f"no pass is named '{arguments.dump_after}'; there are {', '.join(names)}")
    return arguments


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *ignored: Any, **others: Any) -> None:
        print(f"twinpath {version('twinpath')}")
        parser.exit()


def _job_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds above 0")


def _vm(text: str) -> tuple[str, str]:
    backend, _, executable = text.partition("=")
    if backend not in backend_names() or not executable:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not BACKEND=EXECUTABLE, with a backend of {', '.join(backend_names())}"
        )
    return backend, os.path.expanduser(executable)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="translate",
        usage=_USAGE,
        description="Translate a Python 3.11 program into a jar or a .NET assembly.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("programs", metavar="PROGRAM", nargs="+", type=Path, help="the program's main file")
    add("--backend", choices=backend_names(), help="the virtual machine to translate for")
    add("-o", "--output", type=Path, help="default: PROGRAM with the backend's suffix, here")
    add("--run", action="store_true", help="run the result, which is kept only with -o")
    add(
        "--include",
        metavar="MODULE",
        action="append",
        default=[],
        help="add a module that is imported by a computed name; may be repeated",
    )
    add(
        "--no-source",
        dest="with_source",
        action="store_false",
        help="ship no source text, so that tracebacks show only files and lines",
    )
    add("--restricted", action="store_true", help="PROGRAM is in restricted Python")
    add(
        "--language",
        metavar="FILE",
        type=Path,
        help="PROGRAM is in another language, whose interpreter this Python file describes",
    )
    add("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    add = parser.add_argument_group("comparing").add_argument
    add(
        "--compare",
        action="store_true",
        help="run programs, or folders of them, on CPython and on every backend or on --backend; "
        "exit with 1 if they differ",
    )
    add(
        "--jobs", metavar="N", type=_job_count, help="programs at a time; default: one for each CPU"
    )
    add(
        "--timeout",
        metavar="SECONDS",
        type=_seconds,
        help=f"stop a run that takes longer; default: {_DEFAULT_SECONDS:g}",
    )
    add(
        "--vm",
        dest="vms",
        metavar="BACKEND=EXECUTABLE",
        type=_vm,
        action="append",
        default=[],
        help="run on this VM, and not on the one on the PATH; may be repeated",
    )
    add("--junit", metavar="FILE", type=Path, help="write a report in JUnit XML")
    add("--json", metavar="FILE", type=Path, help="write a report in JSON")
    add = parser.add_argument_group("libraries").add_argument
    add(
        "--library",
        action="store_true",
        help="PROGRAM is a module or a package; give it a typed Java or C# API",
    )
    add("--namespace", metavar="NAME", help="its Java package or C# namespace; default: its name")
    add("--library-version", metavar="VERSION", help="default: its __version__, or 1.0.0")
    add = parser.add_argument_group("tuning").add_argument
    add(
        "--explain",
        action="store_true",
        help="print the source with its types, each line marked fast, guarded or generic; "
        "-o writes that to a .txt file, or as a page to a .html file",
    )
    add(
        "--instrument",
        action="store_true",
        help="make each run add its types and failed guards to PROGRAM.profile, "
        "or to the file that TWINPATH_PROFILE names",
    )
    add(
        "--profile",
        dest="profiles",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="compile for the types in a profile; may be repeated",
    )
    add(
        "--without",
        choices=SOURCES_OF_TYPES,
        action="append",
        default=[],
        help="do not use that source of types; may be repeated",
    )
    add = parser.add_argument_group("looking inside").add_argument
    add("--no-fast-paths", dest="fast_paths", action="store_false", help="emit safe paths only")
    add(
        "--count-paths",
        action="store_true",
        help="make the program report its fast entries and guard exits on stderr",
    )
    add(
        "--test-guards",
        action="store_true",
        help="make guards fail: all, or as TWINPATH_FAIL_GUARDS says when the program runs",
    )
    add(
        "--dump-after",
        metavar="PASS",
        help="print the graphs after PASS, and write a file only with -o",
    )
    return parser


def _language_conflict(arguments: Arguments) -> str | None:
    modes = (arguments.compare, arguments.explain, arguments.library, arguments.restricted)
    tuning = (arguments.instrument, arguments.profiles, arguments.without, arguments.include)
    others = (arguments.count_paths, arguments.test_guards, not arguments.with_source)
    if arguments.language and any((*modes, *tuning, *others)):
        return "--language goes only with --backend, -o, --run, --no-fast-paths and --dump-after"
    return None


def _conflict(arguments: Arguments) -> str | None:
    if not arguments.library and (arguments.namespace or arguments.library_version):
        return "--namespace and --library-version need --library"
    if arguments.library and (
        arguments.run or arguments.compare or arguments.restricted or arguments.instrument
    ):
        return "--library does not go with --run, --compare, --restricted or --instrument"
    if arguments.explain:
        if arguments.compare or arguments.run or arguments.dump_after or arguments.instrument:
            return "--explain does not go with --compare, --run, --dump-after or --instrument"
        if arguments.test_guards or arguments.count_paths or not arguments.fast_paths:
            return "--explain does not go with the options for paths and guards"
        if len(arguments.programs) > 1 or arguments.program_arguments:
            return "--explain takes one program, and does not run it"
        if arguments.output and arguments.output.suffix.lower() not in (*PAGE_SUFFIXES, ".txt"):
            return "with --explain, -o names a .html or a .txt file"
    elif arguments.compare:
        if arguments.run or arguments.output or arguments.dump_after is not None:
            return "--compare does not go with --run, -o or --dump-after"
    elif len(arguments.programs) > 1:
        return "only --compare takes several programs; a program's own arguments go after --"
    elif arguments.backend is None and (
        arguments.run or arguments.output or arguments.dump_after is None
    ):
        return "choose " + " or ".join(f"--backend={name}" for name in backend_names())
    elif arguments.program_arguments and not arguments.run:
        return "arguments after -- need --run or --compare"
    shapes_paths = arguments.count_paths or arguments.test_guards or not arguments.fast_paths
    if arguments.restricted and (arguments.include or shapes_paths):
        return "--restricted does not go with --include, or the options for paths and guards"
    if arguments.instrument and not arguments.with_source:
        return "--instrument does not go with --no-source, since a profile quotes the source"
    tunes = arguments.explain or arguments.instrument or arguments.profiles or arguments.without
    if arguments.restricted and tunes:
        return "--restricted does not go with --explain, --instrument, --profile or --without"
    return None


def _comparison_conflict(arguments: Arguments) -> str | None:
    junit, json = arguments.junit, arguments.json
    if not arguments.compare:
        if arguments.jobs or arguments.timeout or arguments.vms or junit or json:
            return "--jobs, --timeout, --vm, --junit and --json need --compare"
    elif os.name != "posix":
        return "--compare needs Linux or macOS"
    elif junit and json and os.path.realpath(junit) == os.path.realpath(json):
        return "--junit and --json name the same file"
    elif arguments.backend and any(name != arguments.backend for name, _ in arguments.vms):
        return f"--vm names another backend than {arguments.backend}"
    return None


def _dump_points(restricted: bool) -> tuple[str, ...]:
    from translator.pipeline import PASS_NAMES

    if restricted:
        return PASS_NAMES
    from translator.python.translation import STAGE_NAMES

    return (*STAGE_NAMES, *PASS_NAMES)
