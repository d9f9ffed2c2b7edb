"""The `_twinpath` module: a look inside the interpreter."""

from __future__ import annotations

from interp import importing
from interp.code import CARRIED_ROOT
from interp.engine import Engine
from interp.modules.registry import BuiltinModule
from interp.objects import errors, names, namespaces, space, table
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.functions import W_Function
from interp.objects.ints import new_int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import intern, new_str
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted.arrays import array_of, new_array
from translator.restricted.context import current

MODULE = BuiltinModule("_twinpath", home=__name__)
MODULE.constant("CARRIED_ROOT", intern(CARRIED_ROOT))


@MODULE.function()
def dict_probes(w_dict: W_Dict, /) -> W_Tuple:
    """The number of slots, and for each key a tuple of it, its slot and the slots tried before.
    A small dict has no index: its entries are its slots, and are tried from the first."""
    index, w_probes = w_dict.index, W_List()
    size = len(w_dict.hashes) if index is None else len(index)
    slots = new_array(int, w_dict.used)
    for slot in range(w_dict.used if index is None else size):
        entry = slot if index is None else index[slot] - 1
        if entry >= 0:
            slots[entry] = slot
    for entry, slot in enumerate(slots):
        w_key = w_dict.key_at(entry)
        if w_key is not None:
            first = 0 if index is None else table._first_slot(w_dict.hashes[entry], size - 1)
            collisions = new_int((slot - first) % size)
            w_probes.add(W_Tuple(array_of(W_Root, [w_key, new_int(slot), collisions])))
    return new_pair(new_int(size), w_probes)


@MODULE.function()
def source_of(filename: str, /) -> str:
    """That of one of the program's modules, or nothing."""
    for module in current(Engine).program.modules:
        if module.filename == filename or module.file() == filename:
            return module.unshelve().source
    return ""


@MODULE.function()
def describe_module(name: str, /) -> W_Root:
    """Its file and its folder, where it has them. None if the program has no such module."""
    module = importing.find_module(name)
    if module is None:
        return w_None
    folder = importing.folder_of(module) if module.is_package else ""
    return new_pair(new_str(module.file()), new_str(folder))


@MODULE.function()
def run_module(name: str, w_globals: W_Dict, /) -> None:
    """Fill a namespace as importing that module would."""
    module = importing.find_module(name)
    if module is None:
        raise errors.error(errors.IMPORT_ERROR, f"the program does not carry {name}")
    if (body := module.body) is None:
        importing.fill_builtin(module, w_globals)
        return
    if w_globals.get(names.BUILTINS) is None:
        w_globals.put(names.BUILTINS, current(Engine).w_builtins)
    space.call0(W_Function(body, namespaces.globals_for(body, w_globals), NO_ARGS, NO_ARGS))
