"""The names of cached bytecode files. `sys.implementation.cache_tag` says that there are none."""

from typing import NoReturn


def cache_from_source(path: str, *args: object, **options: object) -> NoReturn:
    raise NotImplementedError("sys.implementation.cache_tag is None")


source_from_cache = cache_from_source
