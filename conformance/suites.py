"""The test modules that the docs report on."""


def _modules(names: str) -> list[str]:
    return [f"test_{name}" for name in names.split()]


SUITES = {
    "language": _modules(
        "grammar int long float complex bool list tuple dict dictviews set unicode bytes range"
        " slice iter generators yield_from coroutines asyncgen exceptions exception_group"
        " except_star raise with scope class descr super property patma fstring format builtin"
        " sort binop richcmp"
    ),
    "library": _modules(
        "math itertools functools collections deque heapq re json struct array csv dataclasses"
        " enum typing decimal datetime random contextlib pickle memoryio pathlib argparse traceback"
    ),
}
