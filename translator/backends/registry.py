"""Finds backends through entry points. One is imported only when it is used."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from translator.errors import TranslationError

if TYPE_CHECKING:
    from translator.backends.interface import Backend

GROUP = "twinpath.backends"
# The project's own, in the order in which its reports show them.
BUILT_IN = ("jvm", "clr")


@cache
def backend_names() -> tuple[str, ...]:
    installed = _entry_points().keys()
    if not installed:
        raise TranslationError(
            "no backend is registered, so Twinpath's installation is missing or out of date. "
            "In a checkout, run `.venv/bin/pip install -e .` again."
        )
    return (*(name for name in BUILT_IN if name in installed), *sorted(installed - {*BUILT_IN}))


@cache
def backend_named(name: str) -> "Backend":
    from translator.backends.interface import missing_members

    if name not in backend_names():
        known = ", ".join(backend_names())
        raise TranslationError(f"there is no backend '{name}'; there are {known}")
    entry, *rivals = _entry_points()[name]
    if rivals:
        classes = " and ".join(sorted(each.value for each in (entry, *rivals)))
        raise TranslationError(f"the backend '{name}' is registered more than once: {classes}")
    try:
        backend: Backend = entry.load()()
    except Exception as error:
        raise TranslationError(
            f"cannot load the backend '{name}' from {entry.value}: {type(error).__name__}: {error}"
        ) from error
    if missing := missing_members(backend):
        raise TranslationError(f"the backend '{name}' ({entry.value}) lacks {', '.join(missing)}")
    return backend


def suffix_of(name: str) -> str:
    return backend_named(name).suffix


@cache
def _entry_points() -> dict[str, list[EntryPoint]]:
    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=GROUP):
        found.setdefault(entry.name, []).append(entry)
    return found
