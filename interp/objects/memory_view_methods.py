"""The methods and attributes of `memoryview`."""

from __future__ import annotations

from interp.objects import (
    bytes_methods,
    errors,
    space,
)
from interp.objects.base import W_Root
from interp.objects.byte_strings import W_Bytes
from interp.objects.gateway import getter, method
from interp.objects.ints import new_int
from interp.objects.lists import W_List
from interp.objects.memory_views import BYTE_FORMATS, FORMATS, W_MemoryView
from interp.objects.singletons import w_None
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, w_empty_tuple
from interp.objects.types import MEMORYVIEW
from translator.restricted.arrays import Array, array_of


@method(MEMORYVIEW)
def cast(self: W_MemoryView, /, format_: str, w_shape: W_Root | None = None) -> W_Root:
    if not self.is_contiguous():
        raise errors.type_error("memoryview: casts are restricted to C-contiguous views")
    kind = format_[1:] if format_.startswith("@") else format_
    if len(kind) != 1 or kind not in FORMATS or kind == "w":
        raise errors.value_error(
            "memoryview: destination format must be a native single character format "
            "prefixed with an optional '@'"
        )
    if kind not in BYTE_FORMATS and self.kind not in BYTE_FORMATS:
        raise errors.type_error("memoryview: cannot cast between two non-byte formats")
    w_view = self.clone()
    w_view.set_format(format_)
    if nbytes(self) % w_view.stride != 0:
        raise errors.type_error("memoryview: length is not a multiple of itemsize")
    w_view.count = nbytes(self) // w_view.stride
    if w_shape is not None:
        dimensions = tuple_from(w_shape).items
        if len(dimensions) != 1:
            raise errors.unsupported("a memoryview that does not have one dimension")
        if space.to_word(dimensions[0]) != w_view.count:
            raise errors.type_error("memoryview: product(shape) * itemsize != buffer size")
    return w_view


@method(MEMORYVIEW)
def tobytes(self: W_MemoryView, /, w_order: W_Root = w_None) -> W_Bytes:
    if w_order is not w_None and w_order.to_str() not in ("C", "F", "A"):
        raise errors.value_error("order must be 'C', 'F' or 'A'")
    return self.snapshot()


@method(MEMORYVIEW)
def tolist(self: W_MemoryView, /) -> W_Root:
    w_items = W_List()
    if self.kind == "B":
        data = self.snapshot().text
        for index in range(len(data)):
            w_items.add_word(ord(data[index]))
        return w_items
    for index in range(self.length()):
        w_items.add(self.item(index))
    return w_items


@method(MEMORYVIEW, "hex")
def to_hex(self: W_MemoryView, /, w_sep: W_Root | None = None, bytes_per_sep: int = 1) -> str:
    return bytes_methods.to_hex(self.snapshot(), w_sep, bytes_per_sep)


@method(MEMORYVIEW)
def toreadonly(self: W_MemoryView, /) -> W_Root:
    w_view = self.clone()
    w_view.is_readonly = True
    return w_view


@method(MEMORYVIEW)
def release(self: W_MemoryView, /) -> None:
    self.is_released = True


@method(MEMORYVIEW)
def __enter__(self: W_MemoryView, /) -> W_Root:
    return self.live()


@method(MEMORYVIEW)
def __exit__(self: W_MemoryView, rest: Array[W_Root], /) -> None:
    release(self)


@getter(MEMORYVIEW)
def nbytes(self: W_MemoryView) -> int:
    return self.byte_length()


@getter(MEMORYVIEW)
def obj(self: W_MemoryView) -> W_Root:
    return self.live().w_owner


@getter(MEMORYVIEW)
def readonly(self: W_MemoryView) -> bool:
    return self.live().is_readonly


@getter(MEMORYVIEW)
def format_(self: W_MemoryView) -> str:
    return self.live().format


@getter(MEMORYVIEW)
def itemsize(self: W_MemoryView) -> int:
    return self.live().item_size


@getter(MEMORYVIEW)
def shape(self: W_MemoryView) -> W_Tuple:
    return W_Tuple(array_of(W_Root, [new_int(self.length())]))


@getter(MEMORYVIEW)
def ndim(self: W_MemoryView) -> int:
    return len(shape(self).items)


@getter(MEMORYVIEW)
def strides(self: W_MemoryView) -> W_Root:
    return W_Tuple(array_of(W_Root, [new_int(self.live().stride)]))


@getter(MEMORYVIEW)
def suboffsets(self: W_MemoryView) -> W_Root:
    self.live()
    return w_empty_tuple


@getter(MEMORYVIEW)
@getter(MEMORYVIEW, "c_contiguous")
@getter(MEMORYVIEW, "f_contiguous")
def contiguous(self: W_MemoryView) -> bool:
    return self.is_contiguous()
