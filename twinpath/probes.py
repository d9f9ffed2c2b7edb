"""A look inside the dicts of a translated program."""

try:
    import _twinpath  # type: ignore[import-not-found]
except ImportError:
    _twinpath = None


def dict_probes(mapping: "dict[object, object]") -> "tuple[int, list[tuple[object, int, int]]]":
    """The number of slots in the dict's table, and `(key, slot, collisions)` for each key in order.
    A key's collisions are the other slots that a search for it tries first.

    CPython does not show its tables, so there this raises NotImplementedError.
    """
    if _twinpath is None:
        raise NotImplementedError("dict_probes works only in a program that Twinpath runs")
    probes: tuple[int, list[tuple[object, int, int]]] = _twinpath.dict_probes(mapping)
    return probes
