"""`bytes`, held as a host string with a unit for each byte."""

from __future__ import annotations

from interp.objects import errors, numbers, slices, special, types
from interp.objects.base import W_Root
from interp.objects.errors import type_name
from interp.objects.ints import W_Int, new_int
from interp.objects.operators import ADD
from interp.objects.singletons import w_NotImplemented
from interp.objects.strings import W_Str, intern
from interp.objects.text_iterators import W_BytesIterator
from interp.objects.texts import NARROW, W_Text, has_part
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.hints import inline, pure
from translator.restricted.words import unsigned_lt

_BYTES = intern("__bytes__")


class W_Bytes(W_Text):
    @inline
    def type_of(self) -> W_Type:
        return types.BYTES

    @inline
    def is_bytes(self) -> bool:
        return True

    @inline
    def is_like(self, w_other: W_Root) -> bool:
        return isinstance(w_other, W_Bytes)

    @inline
    def like(self, text: str) -> W_Text:
        return new_byte_string(text)

    @inline
    def part(self, text: str) -> W_Text:
        return new_byte_string(text)

    @inline
    def joined(self, w_other: W_Text) -> W_Text:
        return new_byte_string(self.text + w_other.text)

    @inline
    def length(self) -> int:
        return len(self.text)

    @inline
    def item(self, w_key: W_Root) -> W_Root:
        index = slices.from_end(slices.to_position(w_key, "byte"), len(self.text))
        if not unsigned_lt(index, len(self.text)):
            raise errors.index_error("index out of range")
        return new_int(ord(self.text[index]))

    def equals(self, w_other: W_Root) -> bool:
        if isinstance(w_other, W_Bytes):
            return self.text == w_other.text
        return super().equals(w_other)

    @inline
    def contains(self, w_item: W_Root) -> bool:
        if isinstance(w_item, W_Int) or numbers.has_index(w_item):
            return host.str_find_unit(self.text, to_byte(w_item, "byte"), 0) >= 0
        return has_part(self.text, data_of(w_item))

    @inline
    def iterate(self) -> W_Root:
        return W_BytesIterator(self.text)


class W_Buffer(W_Root):
    """A bytes-like object other than `bytes`."""

    def snapshot(self) -> W_Bytes:
        raise AssertionError

    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        if op == ADD and isinstance(w_other, W_Bytes):
            return w_other.joined(self.snapshot())
        return w_NotImplemented


@inline
def is_buffer(w_object: W_Root) -> bool:
    w_plain = w_object.plain()
    return isinstance(w_plain, W_Bytes) or isinstance(w_plain, W_Buffer)


@inline
def frozen(w_object: W_Root) -> W_Root:
    """`plain`, except that any bytes-like object gives `bytes`."""
    w_plain = w_object.plain()
    return w_plain.snapshot() if isinstance(w_plain, W_Buffer) else w_plain


@pure
def new_byte_string(data: str) -> W_Bytes:
    w_bytes = W_Bytes(data)
    w_bytes.offsets = NARROW
    return w_bytes


def prebuilt_bytes(value: bytes) -> W_Bytes:
    """Not restricted Python."""
    w_bytes = new_byte_string(value.decode("latin-1"))
    w_bytes.to_hash()
    return w_bytes


@pure
def data_of(w_object: W_Root) -> str:
    """The contents of a bytes-like object."""
    w_plain = frozen(w_object)
    if isinstance(w_plain, W_Bytes):
        return w_plain.text
    raise errors.type_error(f"a bytes-like object is required, not '{type_name(w_object)}'")


@inline
def to_byte(w_object: W_Root, subject: str) -> int:
    value = numbers.to_clamped(w_object)
    if not unsigned_lt(value, 256):
        raise errors.value_error(f"{subject} must be in range(0, 256)")
    return value


def by_special_method(w_object: W_Root) -> W_Root | None:
    """The result of `__bytes__`, if the object has it. It may be of a subclass of `bytes`."""
    w_method = special.find(w_object, _BYTES)
    if w_method is None:
        return None
    w_result = special.invoke(w_method, w_object)
    if isinstance(w_result.plain(), W_Bytes):
        return w_result
    raise errors.type_error(f"__bytes__ returned non-bytes (type {type_name(w_result)})")


def bytes_from(w_object: W_Root) -> W_Bytes:
    """Convert an object that has `__bytes__`, or an iterable of ints."""
    if (w_bytes := by_special_method(w_object)) is not None:
        return new_byte_string(data_of(w_bytes))
    if is_buffer(w_object):
        return new_byte_string(data_of(w_object))
    if isinstance(w_object.plain(), W_Str) or not special.is_iterable(w_object):
        raise errors.type_error(f"cannot convert '{type_name(w_object)}' object to bytes")
    return new_byte_string(items_of(w_object, "bytes"))


def items_of(w_iterable: W_Root, subject: str) -> str:
    builder = host.builder_new()
    w_iterator = w_iterable.iterate()
    while (w_item := w_iterator.next()) is not None:
        host.builder_add_unit(builder, to_byte(w_item, subject))
    return host.builder_text(builder)


w_empty_bytes = prebuilt_bytes(b"")
