"""The tables from which each engine makes its own copy of a built-in module."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from interp.objects import gateway, types
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.strings import intern
from interp.objects.table import W_Table
from interp.objects.typeobject import W_Type
from translator.restricted.hints import not_none, on_demand

F = TypeVar("F", bound=Callable[..., Any])

# Filled while the interpreter is imported.
MODULES: dict[str, BuiltinModule] = {}


class BuiltinModule:
    name: str
    home: str
    members: W_Table
    # Adds the members that differ between engines.
    start: Callable[[W_Dict], None] | None

    def __init__(
        self, name: str, start: Callable[[W_Dict], None] | None = None, home: str = ""
    ) -> None:
        """`home` is the module or package that defines it, if not every program needs it."""
        self.name = name
        self.home = home
        self.members = W_Table()
        self.start = start
        MODULES[name] = on_demand(self, home)

    def new_type(
        self, name: str, *bases: W_Type, can_subclass: bool = False, is_member: bool | None = None
    ) -> W_Type:
        """By default a member, unless the last part of its name starts with an underscore."""
        w_type = on_demand(types.builtin_type(name, *bases, can_subclass=can_subclass), self.home)
        if not w_type.qualname.startswith("_") if is_member is None else is_member:
            self.constant(w_type.qualname, w_type)
        return w_type

    def new_exception(self, name: str, w_base: W_Type) -> W_Type:
        w_type = self.new_type(name, w_base, can_subclass=True)
        w_type.has_dict = w_type.by_identity = True
        w_type.w_solid = w_base.w_solid
        return w_type

    def constant(self, name: str, w_value: W_Root) -> None:
        gateway.define(self.members, name, w_value)

    def member(self, name: str) -> W_Root:
        return not_none(self.members.get(intern(name)))

    def function(self, name: str = "") -> Callable[[F], F]:
        def register(body: F) -> F:
            public = name or gateway.public_name(body.__name__)
            self.constant(public, gateway.builtin(body, public, module=self.name))
            return body

        return register


BUILTINS = BuiltinModule("builtins")
