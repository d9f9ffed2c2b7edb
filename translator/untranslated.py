"""`python -m translator.untranslated tool.py ARGS` runs a restricted program on CPython."""

import importlib.util
import sys
import traceback
from pathlib import Path

from translator.optimizer.entry import INTERNAL_ERROR_STATUS
from translator.restricted.arrays import array_of
from translator.restricted.context import Context, activate

_RECURSION_LIMIT = 10**6  # translated, a program has a stack of a gigabyte


def run(path: Path, arguments: list[str]) -> int:
    sys.path.insert(0, str(path.parent))
    sys.setrecursionlimit(_RECURSION_LIMIT)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    try:
        activate(next(iter(Context.__subclasses__()), Context)())
        status: int = module.main(array_of(str, [_in_utf16_units(each) for each in arguments]))
    except Exception:
        traceback.print_exc()
        return INTERNAL_ERROR_STATUS
    return status


def _in_utf16_units(text: str) -> str:
    return "".join(map(chr, memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H")))


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1]).resolve(), sys.argv[2:]))
