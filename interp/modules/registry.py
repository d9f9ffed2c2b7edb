"""The tables from which each engine makes its own copy of a built-in module."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from interp.objects import gateway
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.table import W_Table

F = TypeVar("F", bound=Callable[..., Any])

# Filled while the interpreter is imported.
MODULES: dict[str, BuiltinModule] = {}


class BuiltinModule:
    name: str
    members: W_Table
    # Adds the members that differ between engines.
    start: Callable[[W_Dict], None] | None

    def __init__(self, name: str, start: Callable[[W_Dict], None] | None = None) -> None:
        self.name = name
        self.members = W_Table()
        self.start = start
        MODULES[name] = self

    def constant(self, name: str, w_value: W_Root) -> None:
        gateway.define(self.members, name, w_value)

    def function(self, name: str = "") -> Callable[[F], F]:
        def register(body: F) -> F:
            public = name or gateway.public_name(body.__name__)
            self.constant(public, gateway.builtin(body, public, module=self.name))
            return body

        return register


BUILTINS = BuiltinModule("builtins")
