"""The one piece of mutable state that a translated program can reach from anywhere."""

from typing import Any, TypeVar


class Error(Exception):
    """The base of every exception that restricted Python raises or catches."""


class Context:
    """A program may define one subclass, to hold what would otherwise be mutable globals.

    Translated, every function gets the context as a hidden argument, and the entry point makes
    it by calling the subclass with no arguments. Untranslated, call `activate`.
    """

    pending: Error | None


C = TypeVar("C", bound=Context)
_active: Any = None


def activate(context: Context) -> None:
    global _active
    _active = context


def current(context_class: type[C]) -> C:
    context: C = _active
    return context
