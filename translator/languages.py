"""From a program in another language, and that language's interpreter, to the files that run it."""

from pathlib import Path

from translator import pipeline
from translator.annotator.unit import imported, load_library, modules_in
from translator.cache import Cache
from translator.errors import TranslationError
from translator.specializer.interpreters import Derivation, Interpreter


def translate_program(
    language: Path,
    program: Path,
    backend: str,
    output_name: str,
    cache: Cache,
    options: pipeline.Options,
    *,
    fast_paths: bool = True,
) -> dict[str, bytes]:
    """`language` is a Python file that defines `INTERPRETER`."""
    language = language.resolve()
    with imported(language) as module:
        interpreter = getattr(module, "INTERPRETER", None)
        if not isinstance(interpreter, Interpreter):
            raise TranslationError("there is no `INTERPRETER = Interpreter(...)`", str(language))
        modules = sorted(modules_in(language.parent))
        runtime = load_library("language", interpreter.roots, modules, cache)
        pipeline.build_runtime(runtime, backend, cache, options)
        code = interpreter.parse(program)
        unit = Derivation(interpreter, runtime).compile(code, fast_paths=fast_paths)
        lowering = pipeline.after_specializing(unit.graphs.values(), options)
        return pipeline.build(unit, backend, output_name, cache, lowering)
