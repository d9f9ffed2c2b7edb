"""Run CPython's own test modules as translated programs, and count the tests that pass."""

import argparse
import sys
from pathlib import Path

from conformance import reporting
from conformance.building import MODES, Builder
from conformance.campaign import check
from conformance.oracle import OracleError
from conformance.suites import SUITES
from translator import vms
from translator.backends.registry import BUILT_IN
from translator.cache import Cache
from translator.errors import TranslationError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m conformance", description=__doc__)
    add = parser.add_argument
    add("modules", nargs="*", help=f"such as test_int, or {' or '.join(SUITES)}; default: both")
    add("-k", dest="words", action="append", default=[], help="only tests with this in their name")
    add("--backend", choices=BUILT_IN, help="default: both")
    add("--mode", choices=MODES, default="fast", help="the best code to make; default: fast paths")
    add("--together", action="store_true", help="translate all the modules as one program")
    add("--show", type=int, default=0, metavar="LINES", help="print the end of each failure's text")
    add("--patience", type=float, default=120, metavar="SECONDS", help="until a test is a hang")
    add("--folder", type=Path, default=Path("build/conformance"), help="for programs and reports")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    modules = [each for name in arguments.modules or SUITES for each in SUITES.get(name, [name])]
    backends = [arguments.backend] if arguments.backend else list(BUILT_IN)
    for backend in backends:
        vms.command(backend, "")
    builder, folder = Builder(Cache.default(), arguments.mode, backends), arguments.folder
    results = []
    for group in [modules] if arguments.together else [[module] for module in modules]:
        for result in check(builder, group, arguments.words, folder, arguments.patience):
            results.append(result)
            texts = "".join(f"{text}\n" for text in reporting.failure_texts(result, None))
            (folder / f"{result.module}.txt").write_text(texts, errors="backslashreplace")
            for text in reporting.failure_texts(result, arguments.show) if arguments.show else ():
                print(text.encode(errors="backslashreplace").decode())
            print(reporting.row(result), flush=True)
    if not results:
        raise OracleError("no test that counts was selected")
    table = reporting.table(results, backends)
    (folder / "table.md").write_text(table)
    print(f"{table.splitlines()[-1]}\nThe table and each module's failures are in {folder}.")


try:
    run(parse_arguments())
except (OracleError, TranslationError) as error:
    sys.exit(str(error))
