"""From a Python program's source to the files that run it."""

from dataclasses import replace
from pathlib import Path

from interp.host.loading import LoadError
from translator import pipeline
from translator.cache import Cache
from translator.errors import TranslationError
from translator.explain.report import Report
from translator.flow.printer import format_graph
from translator.python.library_cache import load_with
from translator.python.runtime import load_runtime
from translator.python.specialization import Settings as Settings
from translator.python.specialization import Specialization
from translator.specializer.unit import DerivedUnit

STAGE_NAMES = ("specialize",)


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
    files = pipeline.build(unit, backend, output_name, cache, options)
    if unit.notices:
        files |= pipeline.BACKENDS[backend].add_notices(files, output_name, unit.notices.encode())
    return files


def specialize_program(
    path: Path, cache: Cache, options: pipeline.Options, settings: Settings
) -> DerivedUnit:
    """The unit serves every backend whose runtime has been built beforehand."""
    return _specialization(path, cache, options, settings).compile()


def explain_program(
    path: Path, cache: Cache, options: pipeline.Options, settings: Settings
) -> Report:
    return _specialization(path, cache, options, settings).explain()


def _specialization(
    path: Path, cache: Cache, options: pipeline.Options, settings: Settings
) -> Specialization:
    try:
        loaded = load_with(cache, path, settings.include)
    except LoadError as error:
        raise TranslationError(str(error)) from None
    for warning in loaded.warnings:
        settings.warn(warning)
    return Specialization(load_runtime(cache), loaded, settings, options.progress)
