"""From a Python program's source to the files that run it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from interp import main
from interp.host.loading import LoadError, load_program
from translator import pipeline
from translator.cache import Cache
from translator.errors import TranslationError
from translator.flow import types
from translator.flow.model import Block, Const, Graph, Op, Return, Var
from translator.python.runtime import load_runtime
from translator.specializer.unit import DerivedUnit

STAGE_NAMES = ("specialize",)


@dataclass(frozen=True)
class Settings:
    fast_paths: bool = True
    count_paths: bool = False
    include: tuple[str, ...] = ()
    warn: Callable[[str], None] = print


def translate_program(
    path: Path,
    backend: str,
    output_name: str,
    cache: Cache,
    options: pipeline.Options,
    settings: Settings,
) -> dict[str, bytes]:
    runtime = load_runtime(cache)
    pipeline.build_runtime(runtime, backend, cache, options)
    try:
        loaded = load_program(path, settings.include)
    except LoadError as error:
        raise TranslationError(str(error)) from None
    for warning in loaded.warnings:
        settings.warn(warning)
    unit = DerivedUnit(runtime)
    arguments, status = Var(types.array_of(types.STR)), Var(types.INT)
    program = Const(loaded.program, runtime.class_of(loaded.program))
    call = Op("call", [program, arguments], status, runtime.name_of(main.run_program))
    entry = Block([arguments], [call], Return(status))
    unit.entry = unit.add(Graph(unit.new_name("main"), entry, types.INT))
    return pipeline.build(unit, backend, output_name, cache, options)


if __name__ == "__main__":
    out = Path(sys.argv[3])
    built = translate_program(
        Path(sys.argv[2]), sys.argv[1], out.name, Cache.default(), pipeline.Options(), Settings()
    )
    for name, data in built.items():
        (out.parent / name).write_bytes(data)
