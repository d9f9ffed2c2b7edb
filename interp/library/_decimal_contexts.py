"""Tells the built-in `Decimal`, which remembers a context's settings, when one is changed."""

from typing import Any

from _decimal_numbers import forget_settings


def watch(context_class: Any) -> None:
    change = context_class.__setattr__

    def __setattr__(self: Any, name: str, value: Any) -> None:
        change(self, name, value)
        forget_settings(self)

    context_class.__setattr__ = __setattr__
