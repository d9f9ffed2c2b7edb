"""What compiling gains for Sprig, the second language, over its translated interpreter."""

import time

from bench.measuring import CHECKOUT, Failure, Setup, print_heading, print_row, run, translated

_SPRIG = CHECKOUT / "examples" / "sprig"
_RUNS = 2


def report(setup: Setup) -> bool:
    title = f"Sprig: seconds from launch to exit, as the best of {_RUNS} runs"
    print_heading(title, "program", "interpreted", "compiled", "speed-up")
    for backend in setup.backends:
        interpreter = translated(_SPRIG / "sprig.py", backend, setup.folder, "--restricted")
        for program in sorted(_SPRIG.glob("programs/*.sprig")):
            language = f"--language={_SPRIG / 'language.py'}"
            slow, expected = _best([*interpreter, str(program)])
            fast, printed = _best(translated(program, backend, setup.folder, language))
            if printed != expected:
                raise Failure(f"{program.name} prints something else once it is compiled")
            cells = f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.1f}x"
            print_row(f"{program.stem}, {backend}", *cells)
    return True


def _best(command: list[str]) -> tuple[float, str]:
    runs = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        printed = run(command).stdout
        runs.append((time.perf_counter() - start, printed))
    return min(runs)
