"""Modules and their globals.

The dict is the truth. `Globals` watches it and mirrors the names that have slots in arrays, which
is what instructions read.
"""

from __future__ import annotations

from typing import Final

from interp.code import ModuleCode
from interp.engine import Engine
from interp.objects import names, types
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.instance import TAINTED, W_Instance
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.table import Watcher
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array, nullable_array
from translator.restricted.context import current
from translator.restricted.hints import (
    contained,
    inline,
    is_constant,
    out_of_line,
    predicted,
    promote,
    rare,
    recall,
    remember,
    settle,
)

_NOWHERE = 1 << 40


class Globals(Watcher):
    module: Final[ModuleCode]
    w_dict: Final[W_Dict]
    w_builtins: Final[W_Dict]
    own: Final[Array[W_Root | None]]
    visible: Final[Array[W_Root | None]]  # the builtin, where the module has no value of its own
    entries: Final[Array[int]]  # where in the dict each name was last seen
    # The globals and the builtins as the program gave them, which need not be exact dicts.
    w_mapping: W_Root
    w_fallback: W_Root
    # A dict has several watchers if the program gives it to the code of another module.
    next_watcher: Watcher | None
    is_shared: bool = False

    def __init__(self, module: ModuleCode, w_dict: W_Dict, w_builtins: W_Dict) -> None:
        count = len(module.slot_names)
        self.module = module
        self.w_dict = w_dict
        self.w_builtins = w_builtins
        self.own = nullable_array(W_Root, count)
        self.visible = nullable_array(W_Root, count)
        self.entries = new_array(int, count)
        for slot in range(count):
            self.entries[slot] = _NOWHERE
        self.w_mapping = w_dict
        self.w_fallback = w_builtins
        self.next_watcher = None

    def watch(self) -> None:
        from interp import assumptions

        for slot, name in enumerate(self.module.slot_names):
            w_value = self.own[slot] = self.w_dict.get(name)
            self.visible[slot] = self.w_builtins.get(name) if w_value is None else w_value
        self.next_watcher = self.w_dict.watcher
        self.w_dict.watcher = self
        assumptions.globals_made(self)
        if self.next_watcher is not None:
            watcher: Watcher | None = self
            while isinstance(watcher, Globals):
                watcher.stop_shortcuts()
                watcher = watcher.next_watcher

    def stop_shortcuts(self) -> None:
        """Make every store go through the dict, which tells all of its watchers."""
        self.is_shared = True
        for slot in range(len(self.entries)):
            self.entries[slot] = _NOWHERE

    @out_of_line
    def changed(self, w_key: W_Root, w_value: W_Root | None) -> None:
        from interp import assumptions

        slot = self.module.slot_of(w_key)
        if slot >= 0:
            self.own[slot] = w_value
            self.visible[slot] = self.w_builtins.get(w_key) if w_value is None else w_value
            assumptions.global_changed(self, slot)
        if self.w_dict is self.w_builtins:
            for other in current(Engine).namespaces:
                slot = other.module.slot_of(w_key)
                if slot >= 0 and other.own[slot] is None:
                    other.visible[slot] = w_value
                    assumptions.global_changed(other, slot)
        if self.next_watcher is not None:
            self.next_watcher.changed(w_key, w_value)

    @contained
    def store(self, slot: int, w_value: W_Root) -> None:
        w_dict, name, entry = self.w_dict, self.module.slot_names[slot], self.entries[slot]
        if entry < w_dict.used and w_dict.key_at(entry) is name:
            w_dict.pairs[2 * entry + 1] = w_value
            self.own[slot] = w_value
            self.visible[slot] = w_value
        else:
            from interp import assumptions

            w_dict.put(name, w_value)
            if not self.is_shared and not assumptions.global_changed(self, slot):
                self.entries[slot] = w_dict.find(name, name.to_hash())

    def module_name(self) -> W_Root:
        w_name = self.w_dict.get(names.NAME)
        return w_None if w_name is None else w_name


class W_Module(W_Instance):
    # None for a module that the program made itself, or whose class it has changed.
    module: ModuleCode | None
    globals: Globals

    def __init__(self, w_type: W_Type) -> None:
        self.start(w_type, TAINTED)
        self.module = None

    @inline
    def known_module(self) -> ModuleCode | None:
        module = promote(self.module)
        return module if is_constant(module) else None

    @inline
    def type_of(self) -> W_Type:
        return self.w_type if self.known_module() is None else types.MODULE

    @inline
    def get_own(self, name: W_Str) -> W_Root | None:
        module = self.known_module()
        if module is not None and is_constant(name) and module.slot_of(name) >= 0:
            w_value = own_global(self.globals, module, module.slot_of(name))
            if w_value is not None:
                return w_value
            rare()
        return self._get_own(name)

    @inline
    def set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        module = self.known_module()
        if module is not None and w_value is not None and is_constant(name):
            remember(module, name.text, w_value)
        return self._set_own(name, w_value)


@predicted
@inline
def visible_global(globals_: Globals, module: ModuleCode, slot: int) -> W_Root | None:
    return settle(recall(module, module.slot_names[slot].text, globals_.visible[slot]))


@predicted
@inline
def own_global(globals_: Globals, module: ModuleCode, slot: int) -> W_Root | None:
    return settle(recall(module, module.slot_names[slot].text, globals_.own[slot]))


@predicted
@inline
def assign_global(globals_: Globals, module: ModuleCode, slot: int, w_value: W_Root) -> None:
    remember(module, module.slot_names[slot].text, w_value)
    globals_.store(slot, w_value)


def likeliest_globals() -> Globals:
    """Those of the running frame. Without frames, those of the module whose body is running."""
    from interp.callers import innermost_frame

    engine, frame = current(Engine), innermost_frame()
    if frame is not None:
        return frame.function().globals
    return engine.loading[-1].globals if engine.loading else engine.w_builtins.globals
