"""Taking an exception apart and putting it together again: for `copy` and `pickle`."""

from __future__ import annotations

from interp.objects import attributes, errors
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.exception_kinds import FILENAME, FILENAME2, IMPORT_PLACE
from interp.objects.exceptions import W_Exception
from interp.objects.gateway import method
from interp.objects.singletons import w_None
from interp.objects.strings import new_str
from interp.objects.tuples import W_Tuple, new_pair
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import not_none


def _own_state(w_error: W_Exception) -> W_Dict | None:
    return None if w_error.is_tainted() and w_error.storage is None else w_error.get_dict()


def _recipe(w_error: W_Exception, args: Array[W_Root], w_state: W_Dict | None) -> W_Root:
    if w_state is None or w_state.size == 0:
        return new_pair(w_error.w_type, W_Tuple(args))
    return W_Tuple(array_of(W_Root, [w_error.w_type, W_Tuple(args), w_state]))


@method(errors.BASE_EXCEPTION, "__reduce__")
def reduce_exception(self: W_Exception, /) -> W_Root:
    return _recipe(self, self.args, _own_state(self))


@method(errors.OS_ERROR, "__reduce__")
def reduce_os_error(self: W_Exception, /) -> W_Root:
    args, w_file, w_other = self.args, FILENAME.read(self), FILENAME2.read(self)
    if len(args) == 2 and w_file is not w_None:
        if w_other is w_None:
            args = array_of(W_Root, [args[0], args[1], w_file])
        else:
            args = array_of(W_Root, [args[0], args[1], w_file, w_None, w_other])
    return _recipe(self, args, _own_state(self))


@method(errors.IMPORT_ERROR, "__reduce__")
def reduce_import_error(self: W_Exception, /) -> W_Root:
    w_state = W_Dict()
    if (w_own := _own_state(self)) is not None:
        w_state.put_all(w_own)
    for field in IMPORT_PLACE:
        if (w_value := field.read(self)) is not w_None:
            w_state.put(new_str(field.name), w_value)
    return _recipe(self, self.args, w_state)


@method(errors.BASE_EXCEPTION)
def __setstate__(self: W_Exception, w_state: W_Root, /) -> None:
    if w_state is w_None:
        return
    w_dict, entry = w_state.plain(), -1
    if not isinstance(w_dict, W_Dict):
        raise errors.type_error("state is not a dictionary")
    while (entry := w_dict.next_entry(entry + 1)) >= 0:
        name = attributes.to_name(not_none(w_dict.key_at(entry)))
        attributes.set_attribute(self, name, w_dict.value_at(entry))
