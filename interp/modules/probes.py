"""The `_twinpath` module: a look inside the interpreter."""

from __future__ import annotations

from interp.engine import Engine
from interp.modules.registry import BuiltinModule
from interp.objects import table
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.ints import new_int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import new_str
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted.arrays import array_of, new_array
from translator.restricted.context import current

MODULE = BuiltinModule("_twinpath", home=__name__)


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
        if module.filename == filename:
            return module.source
    return ""


@MODULE.function()
def file_of(name: str, /) -> W_Root:
    """None if the program has no such module, and empty for one that is built in."""
    for module in current(Engine).program.modules:
        if module.name.text == name:
            return new_str(module.filename)
    return w_None
