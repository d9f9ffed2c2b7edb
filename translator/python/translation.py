"""From a Python program's source to the files that run it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from interp.host.loading import LoadError, load_program
from translator import pipeline
from translator.cache import Cache
from translator.errors import TranslationError
from translator.flow.printer import format_graph
from translator.python.runtime import load_runtime
from translator.python.specialization import specialize
from translator.specializer.compiler import Testing
from translator.specializer.unit import DerivedUnit

STAGE_NAMES = ("specialize",)


@dataclass(frozen=True)
class Settings:
    fast_paths: bool = True
    count_paths: bool = False
    test_guards: bool = False
    with_source: bool = True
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
    pipeline.build_runtime(load_runtime(cache), backend, cache, options)
    unit = specialize_program(path, cache, options, settings)
    if options.dump_after in STAGE_NAMES:
        for graph in unit.graphs.values():
            options.dump(format_graph(graph))
        options = replace(options, dump_after=None)
    return pipeline.build(unit, backend, output_name, cache, options)


def specialize_program(
    path: Path, cache: Cache, options: pipeline.Options, settings: Settings
) -> DerivedUnit:
    """The unit serves every backend whose runtime has been built beforehand."""
    try:
        loaded = load_program(path, settings.include, settings.with_source)
    except LoadError as error:
        raise TranslationError(str(error)) from None
    for warning in loaded.warnings:
        settings.warn(warning)
    return specialize(
        load_runtime(cache),
        loaded,
        fast_paths=settings.fast_paths,
        testing=Testing(settings.count_paths, settings.test_guards),
        progress=options.progress,
    )
