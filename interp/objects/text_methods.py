"""The methods that `str` and `bytes` have in common.

They are thin and inlined, so that the class of a result follows from the class of `self`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from interp.objects import (
    byte_strings,
    errors,
    lists,
    numbers,
    pouring,
    special,
    text_algorithms,
    text_case,
    text_splitting,
    types,
    unicode_data,
)
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import w_empty_bytes
from interp.objects.code_points import point_at
from interp.objects.errors import type_name
from interp.objects.gateway import method
from interp.objects.lists import W_List
from interp.objects.singletons import W_None, w_None, w_NotImplemented
from interp.objects.slices import OMITTED, to_bound
from interp.objects.strings import W_Str, w_empty_str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import array_of
from translator.restricted.hints import inline, pure

F = TypeVar("F", bound=Callable[..., Any])


def shared(name: str = "") -> Callable[[F], F]:
    """Make a function a method of both types. Not restricted Python."""
    return lambda body: method(types.STR, name)(method(types.BYTES, name)(body))


@inline
def _operand(self: W_Text, w_other: W_Root, complaint: str) -> str:
    """The text of an argument of the same type. `complaint` is how `str` begins its refusal."""
    w_plain = w_other.plain()
    if self.is_bytes():
        return byte_strings.data_of(w_other)
    if isinstance(w_plain, W_Str):
        return w_plain.text
    raise _wrong_type(complaint, w_other)


@pure
def _wrong_type(complaint: str, w_given: W_Root) -> OperationError:
    given = "None" if w_given is w_None and "()" in complaint else type_name(w_given)
    return errors.type_error(f"{complaint}, not {given}")


@inline
def _needle(self: W_Text, w_part: W_Root) -> str:
    if self.is_bytes() and not self.is_like(w_part):
        return _byte_needle(w_part)
    return _operand(self, w_part, "must be str")


def _byte_needle(w_part: W_Root) -> str:
    if numbers.has_index(w_part):
        return chr(byte_strings.to_byte(w_part, "byte"))
    if not byte_strings.is_buffer(w_part):
        raise errors.type_error(
            f"argument should be integer or bytes-like object, not '{type_name(w_part)}'"
        )
    return byte_strings.data_of(w_part)


def _start_offset(self: W_Text, start: int) -> int:
    """Beyond the text if the index is, so that not even an empty part is found there."""
    if start == OMITTED:
        return 0
    length = self.length()
    if start > length:
        return self.unit_count() + 1
    return self.offset_of(max(start + length, 0) if start < 0 else start)


def _stop_offset(self: W_Text, stop: int) -> int:
    units = self.unit_count()
    return units if stop == OMITTED else min(_start_offset(self, stop), units)


@pure
def _search(self: W_Text, part: str, start: int, stop: int, backwards: bool) -> int:
    first, last = _start_offset(self, start), _stop_offset(self, stop)
    if first > last:
        return -1
    if backwards:
        found = text_algorithms.find_last(self.text, part, first, last)
    else:
        found = text_algorithms.find(self.text, part, first, last)
    return found if found <= 0 else self.index_of(found)


@inline
def _found(self: W_Text, index: int) -> int:
    if index < 0:
        kind = "subsection" if self.is_bytes() else "substring"
        raise errors.value_error(kind + " not found")
    return index


@shared()
@inline
def find(self: W_Text, w_sub: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /) -> int:
    return _search(self, _needle(self, w_sub), to_bound(w_start), to_bound(w_end), False)


@shared()
@inline
def rfind(self: W_Text, w_sub: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /) -> int:
    return _search(self, _needle(self, w_sub), to_bound(w_start), to_bound(w_end), True)


@shared()
@inline
def index(self: W_Text, w_sub: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /) -> int:
    return _found(self, find(self, w_sub, w_start, w_end))


@shared()
@inline
def rindex(self: W_Text, w_sub: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /) -> int:
    return _found(self, rfind(self, w_sub, w_start, w_end))


@shared()
@inline
def count(self: W_Text, w_sub: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /) -> int:
    return _count(self, _needle(self, w_sub), to_bound(w_start), to_bound(w_end))


@pure
def _count(self: W_Text, part: str, start: int, stop: int) -> int:
    first, last = _start_offset(self, start), _stop_offset(self, stop)
    if first > last:
        return 0
    if len(part) == 0:
        return self.index_of(last) - self.index_of(first) + 1
    return text_algorithms.count(self.text, part, first, last)


@shared()
@inline
def startswith(
    self: W_Text, w_prefix: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /
) -> bool:
    return _has_affix(self, w_prefix, to_bound(w_start), to_bound(w_end), False)


@shared()
@inline
def endswith(
    self: W_Text, w_suffix: W_Root, w_start: W_Root = w_None, w_end: W_Root = w_None, /
) -> bool:
    return _has_affix(self, w_suffix, to_bound(w_start), to_bound(w_end), True)


@pure
def _has_affix(self: W_Text, w_affix: W_Root, start: int, stop: int, at_end: bool) -> bool:
    first, last = _start_offset(self, start), _stop_offset(self, stop)
    w_plain = byte_strings.frozen(w_affix)
    if isinstance(w_plain, W_Text) and self.is_like(w_plain):
        return _is_at_edge(self, w_plain.text, first, last, at_end)
    if not isinstance(w_plain, W_Tuple):
        expected = "bytes or a tuple of bytes" if self.is_bytes() else "str or a tuple of str"
        name = "endswith" if at_end else "startswith"
        raise _wrong_type(f"{name} first arg must be {expected}", w_affix)
    complaint = "tuple for startswith must only contain str"
    if at_end:
        complaint = "tuple for endswith must only contain str"
    for w_item in w_plain.items:
        if _is_at_edge(self, _operand(self, w_item, complaint), first, last, at_end):
            return True
    return False


def _is_at_edge(self: W_Text, affix: str, first: int, last: int, at_end: bool) -> bool:
    if last - first < len(affix):
        return False
    start, flat = last - len(affix) if at_end else first, self.flat
    if flat is None:
        return self.piece(start, start + len(affix)) == affix
    return flat.startswith(affix, start)


@shared()
@inline
def removeprefix(self: W_Text, w_prefix: W_Root, /) -> W_Text:
    prefix = _operand(self, w_prefix, "removeprefix() argument must be str")
    return self.part(text_algorithms.without_prefix(self.text, prefix))


@shared()
@inline
def removesuffix(self: W_Text, w_suffix: W_Root, /) -> W_Text:
    suffix = _operand(self, w_suffix, "removesuffix() argument must be str")
    return self.part(text_algorithms.without_suffix(self.text, suffix))


@shared()
@inline
def replace(self: W_Text, w_old: W_Root, w_new: W_Root, count: int = -1, /) -> W_Text:
    old = _operand(self, w_old, "replace() argument 1 must be str")
    new = _operand(self, w_new, "replace() argument 2 must be str")
    return self.like(text_algorithms.replace(self.text, old, new, count))


@inline
def _strip(self: W_Text, w_chars: W_Root, name: str, left: bool, right: bool) -> W_Text:
    if isinstance(w_chars, W_None):
        return self.part(text_algorithms.strip_spaces(self.text, left, right, self.is_bytes()))
    if not self.is_bytes() and not self.is_like(w_chars.plain()):
        raise errors.type_error(f"{name} arg must be None or str")
    return self.part(text_algorithms.strip_any(self.text, left, right, _operand(self, w_chars, "")))


@shared()
@inline
def strip(self: W_Text, w_chars: W_Root = w_None, /) -> W_Text:
    return _strip(self, w_chars, "strip", True, True)


@shared()
@inline
def lstrip(self: W_Text, w_chars: W_Root = w_None, /) -> W_Text:
    return _strip(self, w_chars, "lstrip", True, False)


@shared()
@inline
def rstrip(self: W_Text, w_chars: W_Root = w_None, /) -> W_Text:
    return _strip(self, w_chars, "rstrip", False, True)


@inline
def _of_parts(self: W_Text, w_parts: W_List) -> W_List:
    if self.is_bytes():
        return lists.holding(w_parts, w_empty_bytes)
    return lists.holding(w_parts, w_empty_str)


@shared()
@inline
def split(self: W_Text, /, w_sep: W_Root = w_None, maxsplit: int = -1) -> W_List:
    if isinstance(w_sep, W_None):
        return _of_parts(self, text_splitting.split_words(self, maxsplit))
    separator = _operand(self, w_sep, "must be str or None")
    return _of_parts(self, text_splitting.split_at(self, separator, maxsplit))


@shared()
@inline
def rsplit(self: W_Text, /, w_sep: W_Root = w_None, maxsplit: int = -1) -> W_List:
    if isinstance(w_sep, W_None):
        return _of_parts(self, text_splitting.split_words_backwards(self, maxsplit))
    separator = _operand(self, w_sep, "must be str or None")
    return _of_parts(self, text_splitting.split_backwards_at(self, separator, maxsplit))


@shared()
@inline
def splitlines(self: W_Text, /, keepends: int = 0) -> W_List:
    return _of_parts(self, text_splitting.split_lines(self, keepends != 0))


@pure
def _find_separator(text: str, separator: str, backwards: bool) -> int:
    text_splitting.require_separator(separator)
    if backwards:
        return text_algorithms.find_last(text, separator, 0, len(text))
    return text_algorithms.find(text, separator, 0, len(text))


@inline
def _partition(self: W_Text, w_sep: W_Root, backwards: bool) -> W_Tuple:
    text, separator = self.text, _operand(self, w_sep, "must be str")
    start = _find_separator(text, separator, backwards)
    # Arithmetic instead of a branch keeps the three parts in one tuple that need not be allocated.
    missing = start >> 63
    start += missing & (1 if backwards else len(text) + 1)
    stop = start + (~missing & len(separator))
    w_before, w_after = self.part(text[:start]), self.part(text[stop:])
    return W_Tuple(array_of(W_Root, [w_before, self.part(text[start:stop]), w_after]))


@shared()
@inline
def partition(self: W_Text, w_sep: W_Root, /) -> W_Tuple:
    return _partition(self, w_sep, False)


@shared()
@inline
def rpartition(self: W_Text, w_sep: W_Root, /) -> W_Tuple:
    return _partition(self, w_sep, True)


@shared()
@inline
def join(self: W_Text, w_iterable: W_Root, /) -> W_Text:
    if isinstance(w_iterable, W_List):
        return self.like(text_splitting.join(self, w_iterable))
    if not pouring.can_pour(w_iterable):
        _require_iterable(w_iterable)
    return self.like(text_splitting.join(self, lists.list_from(w_iterable)))


@pure
def _require_iterable(w_object: W_Root) -> None:
    if not special.is_iterable(w_object):
        raise errors.type_error("can only join an iterable")


@pure
def _fill_of(self: W_Text, w_fill: W_Root | None, name: str) -> int:
    if w_fill is None:
        return ord(" ")
    w_plain = byte_strings.frozen(w_fill)
    if isinstance(w_plain, W_Text) and self.is_like(w_plain) and w_plain.length() == 1:
        return point_at(w_plain.text, 0)
    if self.is_bytes():
        raise _wrong_type(f"{name}() argument 2 must be a byte string of length 1", w_fill)
    if self.is_like(w_plain):
        raise errors.type_error("The fill character must be exactly one character long")
    raise _wrong_type("The fill character must be a unicode character", w_fill)


@pure
def _shortfall(self: W_Text, width: int) -> int:
    return max(width, self.length()) - self.length()


@shared()
@inline
def ljust(self: W_Text, width: int, w_fill: W_Root | None = None, /) -> W_Text:
    fill = _fill_of(self, w_fill, "ljust")
    return self.like(text_algorithms.pad(self.text, 0, _shortfall(self, width), fill))


@shared()
@inline
def rjust(self: W_Text, width: int, w_fill: W_Root | None = None, /) -> W_Text:
    fill = _fill_of(self, w_fill, "rjust")
    return self.like(text_algorithms.pad(self.text, _shortfall(self, width), 0, fill))


@shared()
@inline
def center(self: W_Text, width: int, w_fill: W_Root | None = None, /) -> W_Text:
    fill, missing = _fill_of(self, w_fill, "center"), _shortfall(self, width)
    before = (missing >> 1) + (missing & width & 1)
    return self.like(text_algorithms.pad(self.text, before, missing - before, fill))


@shared()
@inline
def zfill(self: W_Text, width: int, /) -> W_Text:
    return self.part(_with_zeros(self.text, _shortfall(self, width)))


@pure
def _with_zeros(text: str, zeros: int) -> str:
    if text.startswith("-") or text.startswith("+"):
        return text[:1] + text_algorithms.pad(text[1:], zeros, 0, ord("0"))
    return text_algorithms.pad(text, zeros, 0, ord("0"))


@shared()
@inline
def expandtabs(self: W_Text, /, tabsize: int = 8) -> W_Text:
    return self.part(text_algorithms.expand_tabs(self.text, tabsize))


@shared()
@inline
def upper(self: W_Text, /) -> W_Text:
    return self.part(text_case.upper(self.text, self.is_bytes()))


@shared()
@inline
def lower(self: W_Text, /) -> W_Text:
    return self.part(text_case.lower(self.text, self.is_bytes()))


@shared()
@inline
def capitalize(self: W_Text, /) -> W_Text:
    return self.part(text_case.capitalize(self.text, self.is_bytes()))


@shared()
@inline
def title(self: W_Text, /) -> W_Text:
    return self.part(text_case.title(self.text, self.is_bytes()))


@shared()
@inline
def swapcase(self: W_Text, /) -> W_Text:
    return self.part(text_case.swapcase(self.text, self.is_bytes()))


@shared()
@inline
def isalpha(self: W_Text, /) -> bool:
    return text_case.all_have(self.text, unicode_data.ALPHA, self.is_bytes())


@shared()
@inline
def isalnum(self: W_Text, /) -> bool:
    return text_case.all_have(self.text, unicode_data.ALPHANUMERIC, self.is_bytes())


@shared()
@inline
def isdigit(self: W_Text, /) -> bool:
    return text_case.all_have(self.text, unicode_data.DIGIT, self.is_bytes())


@shared()
@inline
def isspace(self: W_Text, /) -> bool:
    return text_case.all_have(self.text, unicode_data.SPACE, self.is_bytes())


@shared()
@inline
def islower(self: W_Text, /) -> bool:
    return text_case.has_only_case(self.text, unicode_data.LOWER, self.is_bytes())


@shared()
@inline
def isupper(self: W_Text, /) -> bool:
    return text_case.has_only_case(self.text, unicode_data.UPPER, self.is_bytes())


@shared()
@inline
def istitle(self: W_Text, /) -> bool:
    return text_case.is_title(self.text, self.is_bytes())


@shared()
@inline
def isascii(self: W_Text, /) -> bool:
    return self.is_ascii()


@shared("__mod__")
@inline
def interpolate(self: W_Text, w_values: W_Root, /) -> W_Root:
    return self.binary(ops.MOD, w_values)


@shared("__rmod__")
def interpolate_into(w_self: W_Root, w_template: W_Root, /) -> W_Root:
    w_plain = w_template.plain()
    if isinstance(w_plain, W_Text) and w_plain.is_like(w_self.plain()):
        return w_plain.binary(ops.MOD, w_self)
    return w_NotImplemented


@shared("__getnewargs__")
def new_arguments(self: W_Text, /) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [self.part(self.text)]))
