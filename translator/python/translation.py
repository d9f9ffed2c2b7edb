"""From a Python program's source to the files that run it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from interp.host.loading import LoadError
from translator import pipeline
from translator.backends.interface import Extras
from translator.cache import Cache
from translator.errors import TranslationError
from translator.explain.report import Report
from translator.python.embedding.bridge import HostBridge
from translator.python.library_cache import load_with
from translator.python.runtime import load_runtime
from translator.python.specialization import Settings as Settings
from translator.python.specialization import Specialization
from translator.specializer.unit import DerivedUnit

STAGE_NAMES = (pipeline.SPECIALIZATION,)


def translate_for_each(
    path: Path,
    output_names: Mapping[str, str],
    cache: Cache,
    options: pipeline.Options,
    settings: Settings,
) -> dict[str, dict[str, bytes]]:
    """The files for each backend. They share one unit, unless the program calls its host."""
    build_runtimes(output_names, cache, options)
    outputs, bridge, lowering = {}, None, options
    for backend, output_name in output_names.items():
        if bridge is None or bridge.depends_on_backend:
            specialization = _specialization(path, cache, options, settings, backend, output_name)
            unit, bridge = specialization.compile(), specialization.bridge
            lowering = pipeline.after_specializing(unit.graphs.values(), options)
        extras = Extras(unit.notices.encode(), bridge.facade(), bridge.package)
        outputs[backend] = pipeline.build(unit, backend, output_name, cache, lowering, extras)
    return outputs


def build_runtimes(backends: Iterable[str], cache: Cache, options: pipeline.Options) -> None:
    """Specializing a program runs the runtime's code, so every runtime must be built first."""
    for backend in backends:
        pipeline.build_runtime(load_runtime(cache), backend, cache, options)


def specialize_program(
    path: Path, cache: Cache, options: pipeline.Options, settings: Settings
) -> DerivedUnit:
    """The unit serves every backend whose runtime is built, unless the program calls its host."""
    return _specialization(path, cache, options, settings).compile()


def explain_program(
    path: Path, cache: Cache, options: pipeline.Options, settings: Settings
) -> Report:
    return _specialization(path, cache, options, settings).explain()


def _specialization(
    path: Path,
    cache: Cache,
    options: pipeline.Options,
    settings: Settings,
    backend: str = "jvm",
    output_name: str = "",
) -> Specialization:
    runtime = load_runtime(cache)
    bridge = HostBridge(runtime, backend)
    try:
        if settings.library is not None:
            path = path.resolve()
            bridge.publish(path, Path(output_name or path).stem, settings.library)
        loaded = load_with(cache, path, settings.include, bridge)
    except LoadError as error:
        raise TranslationError(str(error)) from None
    for warning in loaded.warnings:
        settings.warn(warning)
    return Specialization(runtime, loaded, settings, options.progress, bridge)
