"""What the translating CPython says about its own built-in types and functions."""

from __future__ import annotations

import builtins
import types

from interp.objects.strings import encode_text
from translator.restricted import host
from translator.restricted.hints import baked

_IMMUTABLE = 1 << 8
_TYPES = {
    each.__name__: each
    for each in (*vars(builtins).values(), *vars(types).values())
    if isinstance(each, type) and each.__flags__ & _IMMUTABLE
}
_MEMBERS = {
    f"{owner}.{name}": member
    for owner, class_ in _TYPES.items()
    for name, member in vars(class_).items()
}
_SLOT_NAMES = {
    each.__name__ for each in _MEMBERS.values() if isinstance(each, types.WrapperDescriptorType)
}


def is_slot_wrapper(qualname: str) -> bool:
    """Not restricted Python."""
    if qualname in _MEMBERS:
        return isinstance(_MEMBERS[qualname], types.WrapperDescriptorType)
    return qualname.rpartition(".")[2] in _SLOT_NAMES


def is_member(qualname: str) -> bool:
    """Whether the attribute is a plain field there. Not restricted Python."""
    return isinstance(_MEMBERS.get(qualname), types.MemberDescriptorType)


@baked
def _docstrings() -> str:
    """For each text, the names that have it between U+0001s, and then the text between nulls."""
    functions = {
        name: each
        for name, each in vars(builtins).items()
        if isinstance(each, types.BuiltinFunctionType)
    }
    names_by_text: dict[str, str] = {}
    for name, each in sorted({**_TYPES, **_MEMBERS, **functions}.items()):
        if (callable(each) or hasattr(each, "__get__")) and isinstance(text := each.__doc__, str):
            names_by_text[text] = names_by_text.get(text, "\1") + name + "\1"
    return encode_text("".join(f"{names}\0{text}\0" for text, names in names_by_text.items()))


def docstring(qualname: str) -> str | None:
    records = _docstrings()
    at = records.find(f"\1{qualname}\1")
    if at < 0:
        return None
    start = host.str_find_unit(records, 0, at) + 1
    return records[start : host.str_find_unit(records, 0, start)]
