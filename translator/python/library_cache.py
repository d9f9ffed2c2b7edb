"""Keeps each library module's instructions and syntax analyses, so that it is compiled once."""

import io
import pickle
import sys
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import Any

import interp
from interp.host.loading import Bridging, LoadedProgram, load_program
from interp.host.modules import ModuleBuilder
from interp.modules.registry import BUILTINS
from interp.objects import types
from interp.objects.ints import W_Int, new_int, w_False, w_True
from interp.objects.singletons import w_Ellipsis, w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuples import w_empty_tuple
from translator.cache import Cache, digest, source_digest, toolchain_digest
from translator.python.sources.syntax import plain_text

# The objects of the runtime that instructions may hold, and that must keep their identity.
_SHARED = [w_None, w_Ellipsis, w_True, w_False, w_empty_tuple, *types.ALL, *BUILTINS.members.pairs]
_SHARED_INDEXES = {id(each): index for index, each in enumerate(_SHARED)}


def load_with(
    store: Cache, path: Path, include: Collection[str] = (), bridging: Bridging | None = None
) -> LoadedProgram:
    def keep(inputs: tuple[str, ...], build: Callable[[], ModuleBuilder]) -> ModuleBuilder:
        key = digest("module", _compiler_digest(), *inputs)
        if (data := store.get(key)) is None:
            _Pickler(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(build())
            store.put(key, data := stream.getvalue())
        # A new module is read back too, so that the output never depends on what was cached.
        builder: ModuleBuilder = pickle.loads(data)
        return builder

    return load_program(path, include, keep=keep, bridging=bridging)


@cache
def _compiler_digest() -> str:
    own = toolchain_digest("restricted", "python/library_cache.py")
    return digest(own, str(sys.flags.optimize), source_digest(Path(interp.__file__).parent))


def _shared(index: int) -> object:
    return _SHARED[index]


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, W_Str):
            return intern, (plain_text(value.text),)
        if id(value) in _SHARED_INDEXES:
            return _shared, (_SHARED_INDEXES[id(value)],)
        return (new_int, (value.value,)) if isinstance(value, W_Int) else NotImplemented
