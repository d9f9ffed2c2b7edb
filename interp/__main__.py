"""`python -m interp app.py ARGS` runs a program on the untranslated interpreter."""

import sys
import threading
from pathlib import Path

from interp.engine import Engine
from interp.host.loading import LoadError, load_program
from interp.main import run_program
from translator.restricted import process
from translator.restricted.arrays import array_of
from translator.restricted.context import activate


def main() -> int:
    if len(sys.argv) < 2:
        print("usage: python -m interp PROGRAM [ARGS...]", file=sys.stderr)
        return 2
    try:
        program = load_program(Path(sys.argv[1])).program
    except LoadError as error:
        print(error, file=sys.stderr)
        return 1
    # As the VMs give them: in UTF-16 units.
    units = [argument.encode("utf-16-le", "surrogatepass") for argument in sys.argv[2:]]
    arguments = array_of(str, ["".join(map(chr, memoryview(data).cast("H"))) for data in units])
    statuses = []

    def run() -> None:
        activate(Engine())
        statuses.append(run_program(program, arguments))

    # Each interpreted call takes a dozen of the host's.
    sys.setrecursionlimit(10**7)
    threading.stack_size(1 << 29)
    thread = threading.Thread(target=run, daemon=True)
    process.catch_interrupts()
    thread.start()
    thread.join()
    return statuses[0] if statuses else 70


sys.exit(main())
