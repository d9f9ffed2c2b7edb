"""`make check-compiler`: the whole standard library, and much mangled source."""

import sys
import warnings

from tests.compiler import mangling, oracle

MANGLED = 100_000


def main():
    warnings.simplefilter("ignore")
    files, failures = oracle.library_files(), 0
    cases = [(path, path.read_bytes(), "exec") for path in files]
    cases += [(ascii(source), source, mode) for source, mode in mangling.mangled(1, MANGLED)]
    for label, source, mode in cases:
        if problem := oracle.difference(source, mode):
            print(f"{label} ({mode}): {problem}", flush=True)
            failures += 1
    print(f"{len(files)} files and {MANGLED} mangled sources: {failures} differ from CPython")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
