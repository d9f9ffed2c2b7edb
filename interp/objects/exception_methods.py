"""The methods and attributes of `BaseException`, which all exceptions have."""

from __future__ import annotations

from interp.objects import attributes, errors, space
from interp.objects.base import W_Root
from interp.objects.errors import BASE_EXCEPTION
from interp.objects.exceptions import W_Exception, W_Traceback
from interp.objects.gateway import getter, method, setter, static_method
from interp.objects.instantiation import allocate, class_to_make
from interp.objects.ints import W_Bool
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple
from interp.objects.type_methods import get_name
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline

NOTES = intern("__notes__")


@inline
def positional(args: Array[W_Root], keywords: Array[W_Str] | None) -> Array[W_Root]:
    """The arguments after the first and before the keywords."""
    return space.skip(space.without_keywords(args, keywords), 1)


@inline
def new_exception(w_class: W_Type, args: Array[W_Root]) -> W_Exception:
    w_exception = allocate(w_class)
    assert isinstance(w_exception, W_Exception)
    w_exception.start_exception(args)
    return w_exception


@static_method(BASE_EXCEPTION, "__new__")
@inline
def exception_new(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return new_exception(class_to_make(BASE_EXCEPTION, args), positional(args, keywords))


@method(BASE_EXCEPTION, "__init__")
@inline
def exception_init(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    w_self = args[0]
    assert isinstance(w_self, W_Exception)
    refuse_keywords(w_self, keywords)
    w_self.args = space.skip(args, 1)


@inline
def refuse_keywords(w_self: W_Exception, keywords: Array[W_Str] | None) -> None:
    if keywords is not None:
        raise errors.type_error(f"{errors.type_name(w_self)}() takes no keyword arguments")


@method(BASE_EXCEPTION, "__str__")
def exception_str(self: W_Exception, /) -> str:
    if len(self.args) == 0:
        return ""
    return self.args[0].to_str() if len(self.args) == 1 else W_Tuple(self.args).to_repr()


@method(BASE_EXCEPTION, "__repr__")
def exception_repr(self: W_Exception, /) -> str:
    name = get_name(self.w_type)
    if len(self.args) == 1:
        return f"{name}({self.args[0].to_repr()})"
    return name + W_Tuple(self.args).to_repr()


def _assigned(attribute: str, w_value: W_Root | None) -> W_Root:
    if w_value is None:
        raise errors.type_error(f"{attribute} may not be deleted")
    return w_value


@getter(BASE_EXCEPTION, "args")
@inline
def get_args(self: W_Exception) -> W_Root:
    return W_Tuple(self.args)


@setter(BASE_EXCEPTION, "args")
def set_args(self: W_Exception, w_value: W_Root | None = None) -> None:
    self.args = tuple_from(_assigned("args", w_value)).items


@getter(BASE_EXCEPTION, "__traceback__")
def get_traceback(self: W_Exception) -> W_Root:
    return self.traceback_or_none()


@setter(BASE_EXCEPTION, "__traceback__")
def set_traceback(self: W_Exception, w_value: W_Root | None = None) -> None:
    if isinstance(w_value, W_Traceback):
        self.w_traceback = w_value
    elif _assigned("__traceback__", w_value) is w_None:
        self.w_traceback = None
    else:
        raise errors.type_error("__traceback__ must be a traceback or None")


@method(BASE_EXCEPTION)
def with_traceback(self: W_Exception, w_traceback: W_Root, /) -> W_Root:
    set_traceback(self, w_traceback)
    return self


def _assigned_link(kind: str, w_value: W_Root | None) -> W_Exception | None:
    if isinstance(w_value, W_Exception):
        return w_value
    if _assigned(f"__{kind}__", w_value) is not w_None:
        raise errors.type_error(f"exception {kind} must be None or derive from BaseException")
    return None


@getter(BASE_EXCEPTION, "__cause__")
def get_cause(self: W_Exception) -> W_Root:
    return w_None if self.w_cause is None else self.w_cause


@setter(BASE_EXCEPTION, "__cause__")
def set_cause(self: W_Exception, w_value: W_Root | None = None) -> None:
    self.w_cause = _assigned_link("cause", w_value)
    self.suppress_context = True


@getter(BASE_EXCEPTION, "__context__")
def get_context(self: W_Exception) -> W_Root:
    return w_None if self.w_context is None else self.w_context


@setter(BASE_EXCEPTION, "__context__")
def set_context(self: W_Exception, w_value: W_Root | None = None) -> None:
    self.w_context = _assigned_link("context", w_value)


@getter(BASE_EXCEPTION, "__suppress_context__")
def get_suppress_context(self: W_Exception) -> bool:
    return self.suppress_context


@setter(BASE_EXCEPTION, "__suppress_context__")
def set_suppress_context(self: W_Exception, w_value: W_Root | None = None) -> None:
    if w_value is None:
        raise errors.type_error("can't delete numeric/char attribute")
    if not isinstance(w_value, W_Bool):
        raise errors.type_error("attribute value type must be bool")
    self.suppress_context = w_value.value


@method(BASE_EXCEPTION)
def add_note(self: W_Exception, w_note: W_Root, /) -> None:
    if not isinstance(w_note.plain(), W_Str):
        raise errors.type_error(f"note must be a str, not '{errors.type_name(w_note)}'")
    w_notes = attributes.find_attribute(self, NOTES)
    if w_notes is None:
        w_notes = W_List()
        attributes.set_attribute(self, NOTES, w_notes)
    w_list = w_notes.plain()
    if not isinstance(w_list, W_List):
        raise errors.type_error("Cannot add note: __notes__ is not a list")
    w_list.add(w_note)
