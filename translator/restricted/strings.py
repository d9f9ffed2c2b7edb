"""The operators and methods of `str` that are more than one host primitive."""

from translator.restricted import host
from translator.restricted.arrays import new_array
from translator.restricted.hints import foldable, inline, pure

# Beyond this many units, copying a slice for the host to compare beats a loop.
_SHORT = 16


@inline
@foldable
def is_true(text: str | None) -> bool:
    return text is not None and len(text) != 0


@foldable
def from_bool(value: bool) -> str:
    return "True" if value else "False"


@foldable
def repeat(text: str, times: int) -> str:
    return host.str_repeat(text, max(times, 0))


@foldable
def startswith(text: str, prefix: str, start: int = 0) -> bool:
    if start + len(prefix) > len(text):
        return False
    if len(prefix) > _SHORT:
        return text[start] == prefix[0] and text[start : start + len(prefix)] == prefix
    for index in range(len(prefix)):
        if text[start + index] != prefix[index]:
            return False
    return True


@foldable
def endswith(text: str, suffix: str) -> bool:
    return len(suffix) <= len(text) and startswith(text, suffix, len(text) - len(suffix))


@inline
@foldable
def find(text: str, part: str, start: int = 0) -> int:
    return -1 if start > len(text) else host.str_find(text, part, start)


@foldable
def rfind(text: str, part: str) -> int:
    for start in range(len(text) - len(part), -1, -1):
        if startswith(text, part, start):
            return start
    return -1


@pure
def join(separator: str, parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    if len(parts) == 2:
        return host.str_concat3(parts[0], separator, parts[1])
    if len(parts) == 3 and len(separator) == 0:
        return host.str_concat3(parts[0], parts[1], parts[2])
    array = new_array(str, len(parts))
    for index, part in enumerate(parts):
        array[index] = part
    return host.str_join(separator, array)
