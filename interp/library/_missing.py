"""Stands for functions that are not built, in modules that much else imports."""

from typing import Any, NoReturn


def missing(module: str, names: str) -> dict[str, Any]:
    """A function for each of the names, which are separated by spaces, that fails when called."""
    return {name: _failing(module, name) for name in names.split()}


def _failing(module: str, name: str) -> Any:
    def fail(*args: object, **options: object) -> NoReturn:
        raise NotImplementedError(f"Twinpath does not support {module}.{name} yet")

    fail.__name__ = fail.__qualname__ = name
    return fail
