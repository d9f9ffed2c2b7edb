"""The `_local_zone` module: the VM's time zone, or the one that `time.tzset` has chosen."""

from __future__ import annotations

from interp import arguments
from interp.engine import Engine
from interp.modules.registry import BuiltinModule
from interp.objects import space
from interp.objects.base import W_Root
from interp.objects.ints import new_int
from translator.restricted import surroundings
from translator.restricted.context import current

MODULE = BuiltinModule("_local_zone", home=__name__)
_OFFSET, _IS_SUMMER, _NAME = range(3)
# The hosts know zones for the years 1 to 9999.
_EARLIEST, _LATEST = -62135500000, 253402200000


@MODULE.function()
def choose(w_rule: W_Root, /) -> None:
    """It takes the seconds since 1970, and gives a tuple of the three answers below."""
    current(Engine).w_zone_rule = w_rule


def _ruling(seconds: int, part: int) -> W_Root | None:
    w_rule = current(Engine).w_zone_rule
    return None if w_rule is None else space.call1(w_rule, new_int(seconds)).getitem(new_int(part))


def _within_reach(seconds: int) -> int:
    return min(max(seconds, _EARLIEST), _LATEST)


@MODULE.function()
def offset_at(seconds: int, /) -> int:
    """In seconds east of Greenwich."""
    w_offset = _ruling(seconds, _OFFSET)
    if w_offset is None:
        return surroundings.zone_offset(_within_reach(seconds))
    return space.to_word(w_offset)


@MODULE.function()
def is_summer_at(seconds: int, /) -> bool:
    w_is_summer = _ruling(seconds, _IS_SUMMER)
    if w_is_summer is None:
        return surroundings.zone_is_in_summer(_within_reach(seconds))
    return w_is_summer.is_true()


@MODULE.function()
def name_at(seconds: int, /) -> str:
    w_name = _ruling(seconds, _NAME)
    if w_name is not None:
        return w_name.to_str()
    name = arguments.from_utf16(surroundings.zone_name(is_summer_at(seconds)))
    if name == "Coordinated Universal Time":
        return "UTC"
    initials = name[: min(len(name), 1)]
    for index in range(1, len(name)):
        initials += name[index] if name[index - 1] == " " else ""
    return initials if " " in name else name
