"""`pickle.PickleBuffer`."""

from __future__ import annotations

from interp.modules.registry import BuiltinModule
from interp.objects import errors, memory_views
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.memory_views import W_MemoryView
from interp.objects.typeobject import W_Type
from translator.restricted.hints import inline

MODULE = BuiltinModule("_pickle_buffers", home=__name__)
PICKLE_BUFFER = MODULE.new_type("pickle.PickleBuffer")


class W_PickleBuffer(W_MemoryView):
    """A view of this is a view of the same owner."""

    @inline
    def type_of(self) -> W_Type:
        return PICKLE_BUFFER

    def live(self) -> W_MemoryView:
        if self.is_released:
            raise errors.value_error("operation forbidden on released PickleBuffer object")
        return self


@constructor(PICKLE_BUFFER)
def new_pickle_buffer(w_source: W_Root, /) -> W_Root:
    w_view = memory_views.new_view(w_source)
    w_buffer = W_PickleBuffer(w_view.w_owner)
    w_buffer.offset, w_buffer.stride, w_buffer.count = w_view.offset, w_view.stride, w_view.count
    w_buffer.format, w_buffer.is_readonly = w_view.format, w_view.is_readonly
    return w_buffer


@method(PICKLE_BUFFER)
def raw(self: W_PickleBuffer, /) -> W_Root:
    if not self.is_contiguous():
        message = "cannot extract raw buffer from non-contiguous buffer"
        raise errors.error(errors.BUFFER_ERROR, message)
    w_view = self.clone()
    w_view.count, w_view.stride, w_view.format = self.byte_length(), 1, "B"
    return w_view


@method(PICKLE_BUFFER)
def release(self: W_PickleBuffer, /) -> None:
    self.is_released = True
