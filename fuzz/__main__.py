"""Compare generated programs on CPython and both VMs, and shrink those that differ."""

import argparse
import multiprocessing
import sys
import time
from functools import cache, partial
from pathlib import Path

from fuzz.campaign import Batch, batches, save
from fuzz.runner import Runner
from translator import vms
from translator.backends.registry import BUILT_IN
from translator.cache import Cache
from translator.errors import TranslationError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m fuzz",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--seed", type=int, default=0, help="of the first program; the others count up from it")
    add("--count", type=int, default=5000, help="of programs")
    add("--jobs", type=int, default=2, help="batches to check at once")
    add("--shrink-seconds", type=float, default=180, help="at most, for each fault")
    add("--folder", type=Path, default=Path("build/fuzz"), help="for the programs that differ")
    arguments = parser.parse_args()
    if arguments.count < 1 or arguments.jobs < 1 or arguments.seed < 0:
        parser.error("--count and --jobs must be at least 1, and --seed at least 0")
    return arguments


@cache
def shared_runner() -> Runner:
    """Made before the workers are forked, which then have the runtime loaded."""
    return Runner(Cache.default())


def check(arguments: argparse.Namespace, batch: Batch) -> tuple[int, list[str]]:
    runner = shared_runner()
    reports = []
    for program, fault in runner.check(batch.programs, batch.targets).items():
        path = save(runner, program, fault, arguments.folder, arguments.shrink_seconds)
        reports.append(f"{path}: on {fault.target}, {fault.kind}")
    return len(batch.programs), reports


def main() -> int:
    arguments = parse_arguments()
    try:
        for backend in BUILT_IN:
            vms.command(backend, "")
    except TranslationError as error:
        print(error, file=sys.stderr)
        return 1
    shared_runner()
    work = batches(range(arguments.seed, arguments.seed + arguments.count))
    start, done, faults = time.monotonic(), 0, 0
    with multiprocessing.get_context("fork").Pool(arguments.jobs) as pool:
        for count, reports in pool.imap_unordered(partial(check, arguments), work):
            done, faults = done + count, faults + len(reports)
            progress = f"{done} of {arguments.count} in {time.monotonic() - start:.0f} s"
            print(*reports, progress, sep="\n", flush=True)
    print(f"{done - faults} programs agree with CPython, and {faults} differ")
    return 1 if faults else 0


sys.exit(main())
