"""Each protocol of `W_Root` in terms of the special methods of the object's type."""

from __future__ import annotations

from interp.objects import errors, names, operators, space, types
from interp.objects.base import OperationError, W_Root
from interp.objects.errors import type_name
from interp.objects.instance import W_Instance
from interp.objects.ints import W_Bool, W_Int, hash_word
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.strings import W_Str, new_str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline, not_none, rare, sketching
from translator.restricted.host import identity_hash


@inline
def invoke(w_method: W_Root, w_self: W_Root) -> W_Root:
    return space.call_bound(w_method, array_of(W_Root, [w_self]), None)


@inline
def invoke1(w_method: W_Root, w_self: W_Root, w_a: W_Root) -> W_Root:
    return space.call_bound(w_method, array_of(W_Root, [w_self, w_a]), None)


@inline
def invoke2(w_method: W_Root, w_self: W_Root, w_a: W_Root, w_b: W_Root) -> W_Root:
    return space.call_bound(w_method, array_of(W_Root, [w_self, w_a, w_b]), None)


@inline
def find(w_self: W_Root, name: W_Str) -> W_Root | None:
    return w_self.type_of().lookup(name)


@inline
def operator(w_self: W_Root, name: W_Str, w_other: W_Root) -> W_Root:
    w_method = find(w_self, name)
    if w_method is None:
        return w_NotImplemented
    if w_method.is_method():
        return space.call2(w_method, w_self, w_other)
    return _operate_by_descriptor(w_method, w_self, name, w_other)


def _operate_by_descriptor(
    w_method: W_Root, w_self: W_Root, name: W_Str, w_other: W_Root
) -> W_Root:
    """A comparison that cannot be bound counts as missing."""
    try:
        w_bound = w_method.bind(w_self, w_self.type_of())
    except OperationError:
        for comparison in names.COMPARISON:
            if comparison is name:
                return w_NotImplemented
        raise
    return space.call_counted(w_bound, array_of(W_Root, [w_other]), None)


@inline
def unary(w_self: W_Root, op: int) -> W_Root:
    w_method = find(w_self, names.UNARY[op])
    if w_method is None:
        symbol = operators.UNARY_SYMBOLS[op]
        raise errors.type_error(f"bad operand type for {symbol}: '{type_name(w_self)}'")
    return invoke(w_method, w_self)


@inline
def is_true(w_self: W_Root) -> bool:
    w_method = find(w_self, names.BOOL)
    if w_method is None:
        return find(w_self, names.LEN) is None or w_self.length() != 0
    w_result = invoke(w_method, w_self)
    if isinstance(w_result, W_Bool):
        return w_result.value
    raise errors.type_error(f"__bool__ should return bool, returned {type_name(w_result)}")


def to_hash(w_self: W_Root) -> int:
    if isinstance(w_self, W_Instance) and w_self.w_type.by_identity:
        return identity_hash(w_self)
    w_method = not_none(find(w_self, names.HASH))
    if w_method is w_None:
        raise errors.type_error(f"unhashable type: '{type_name(w_self)}'")
    w_result = invoke(w_method, w_self).plain()
    if isinstance(w_result, W_Int):
        return hash_word(-1) if w_result.value == -1 else w_result.value
    if not w_result.type_of().is_subtype(types.INT):
        raise errors.type_error("__hash__ method should return an integer")
    return w_result.to_hash()


def to_text(w_self: W_Root, name: W_Str) -> str:
    w_plain = text_object(w_self, name).plain()
    assert isinstance(w_plain, W_Str)
    return w_plain.text


def text_object(w_self: W_Root, name: W_Str) -> W_Root:
    """What `__str__` or `__repr__` returns, which may be of a subclass of `str`."""
    w_result = invoke(not_none(find(w_self, name)), w_self)
    if isinstance(w_result.plain(), W_Str):
        return w_result
    raise errors.type_error(f"{name.text} returned non-string (type {type_name(w_result)})")


@inline
def usually_exact(w_text: W_Root) -> W_Root:
    """Predict that a string, which a call has just given, is of no subclass."""
    if sketching():
        return new_str(w_text.to_str())
    if isinstance(w_text, W_Str):
        return w_text
    rare()
    return w_text


def to_format(w_self: W_Root, spec: str) -> str:
    w_result = invoke1(not_none(find(w_self, names.FORMAT)), w_self, new_str(spec))
    w_plain = w_result.plain()
    if isinstance(w_plain, W_Str):
        return w_plain.text
    raise errors.type_error(f"__format__ must return a str, not {type_name(w_result)}")


@inline
def length(w_self: W_Root) -> int:
    w_method = find(w_self, names.LEN)
    if w_method is None:
        raise errors.type_error(f"object of type '{type_name(w_self)}' has no len()")
    w_count = invoke(w_method, w_self)
    count = w_count.value if isinstance(w_count, W_Int) else _unusual_length(w_count)
    if count < 0:
        raise errors.value_error("__len__() should return >= 0")
    return count


def _unusual_length(w_count: W_Root) -> int:
    from interp.objects import numbers

    w_int = numbers.to_index(w_count)
    return -1 if numbers.sign_of(w_int) < 0 else numbers.to_count(w_int)


@inline
def getitem(w_self: W_Root, w_key: W_Root) -> W_Root:
    w_method = find(w_self, names.GETITEM)
    if w_method is None:
        if not isinstance(w_self, W_Type):
            raise errors.type_error(f"'{type_name(w_self)}' object is not subscriptable")
        return _subscript_class(w_self, w_key)
    return invoke1(w_method, w_self, w_key)


def _subscript_class(w_self: W_Type, w_key: W_Root) -> W_Root:
    from interp.objects import aliases, types

    if w_self is types.TYPE:
        return aliases.new_alias(w_self, w_key)
    w_method = w_self.lookup(names.CLASS_GETITEM)
    if w_method is None or w_method is w_None:
        raise errors.type_error(f"type '{w_self.name}' is not subscriptable")
    return space.call1(w_method.bind(None, w_self), w_key)


@inline
def setitem(w_self: W_Root, w_key: W_Root, w_value: W_Root) -> None:
    w_method = find(w_self, names.SETITEM)
    if w_method is None:
        raise errors.type_error(f"'{type_name(w_self)}' object does not support item assignment")
    invoke2(w_method, w_self, w_key, w_value)


def delitem(w_self: W_Root, w_key: W_Root) -> None:
    w_method = find(w_self, names.DELITEM)
    if w_method is None:
        is_sequence = isinstance(w_key, W_Int) and find(w_self, names.LEN) is not None
        verb = "doesn't" if is_sequence else "does not"
        raise errors.type_error(f"'{type_name(w_self)}' object {verb} support item deletion")
    invoke1(w_method, w_self, w_key)


@inline
def contains(w_self: W_Root, w_item: W_Root) -> bool:
    w_method = find(w_self, names.CONTAINS)
    if w_method is None:
        return _search(w_self, w_item)
    if w_method is w_None:
        raise errors.type_error(f"'{type_name(w_self)}' object is not a container")
    return space.truth(invoke1(w_method, w_self, w_item))


def _search(w_self: W_Root, w_item: W_Root) -> bool:
    if not is_iterable(w_self):
        raise errors.type_error(f"argument of type '{type_name(w_self)}' is not iterable")
    w_iterator = w_self.iterate()
    while (w_next := w_iterator.next()) is not None:
        if space.same_or_equal(w_next, w_item):
            return True
    return False


@inline
def is_iterable(w_self: W_Root) -> bool:
    return find(w_self, names.ITER) is not None or find(w_self, names.GETITEM) is not None


@inline
def iterate(w_self: W_Root) -> W_Root:
    w_method = find(w_self, names.ITER)
    if w_method is None and find(w_self, names.GETITEM) is not None:
        from interp.objects.iterators import W_SequenceIterator

        return W_SequenceIterator(w_self)
    if w_method is None or w_method is w_None:
        raise errors.type_error(f"'{type_name(w_self)}' object is not iterable")
    w_iterator = invoke(w_method, w_self)
    if find(w_iterator, names.NEXT) is None:
        raise errors.type_error(f"iter() returned non-iterator of type '{type_name(w_iterator)}'")
    return w_iterator


@inline
def next_item(w_self: W_Root) -> W_Root | None:
    w_method = find(w_self, names.NEXT)
    if w_method is None:
        raise errors.type_error(f"'{type_name(w_self)}' object is not an iterator")
    try:
        return invoke(w_method, w_self)
    except OperationError as error:
        if error.matches(errors.STOP_ITERATION):
            return None
        raise


@inline
def call(w_self: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_method = find(w_self, names.CALL)
    if w_method is None:
        raise errors.type_error(f"'{type_name(w_self)}' object is not callable")
    if isinstance(w_method, W_Instance):
        return _call_counted(w_method, space.prepend(w_self, args), keywords)
    return space.call_bound(w_method, space.prepend(w_self, args), keywords)


def _call_counted(w_method: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    """For a `__call__` that has a `__call__` in turn, with no frame to count the depth."""
    from interp.engine import enter_builtin, leave_builtin

    enter_builtin()
    try:
        return space.call_bound(w_method, args, keywords)
    finally:
        leave_builtin()


@inline
def bind(w_self: W_Root, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
    w_method = find(w_self, names.GET)
    if w_method is None:
        return w_self
    w_target = w_None if w_instance is None else w_instance
    return w_method.call(array_of(W_Root, [w_self, w_target, w_owner]), None)


@inline
def is_data_descriptor(w_self: W_Root) -> bool:
    return find(w_self, names.SET) is not None or find(w_self, names.DELETE) is not None


@inline
def assign(w_self: W_Root, w_instance: W_Root, w_value: W_Root | None) -> None:
    name = names.DELETE if w_value is None else names.SET
    w_method = find(w_self, name)
    if w_method is None:
        raise errors.attribute_error(name.text)
    if w_value is None:
        invoke1(w_method, w_self, w_instance)
    else:
        invoke2(w_method, w_self, w_instance, w_value)
