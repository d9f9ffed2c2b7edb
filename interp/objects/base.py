"""The root of all Python objects, and the wrapper that their exceptions travel in.

Each method of `W_Root` is one of Python's protocols. By default it finds the special method in
the object's type, which is all that instances of user classes need. A built-in type overrides it
instead, and `gateway.expose` derives the special method from the override.

The classes of built-in values are final, so `isinstance(w, W_List)` means exactly `list`. An
instance of a user's subclass of `list` holds a `W_List`, which `plain` gives.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from translator.restricted.arrays import Array, new_array
from translator.restricted.context import Error
from translator.restricted.hints import by_class, inline, out_of_line

if TYPE_CHECKING:
    from interp.objects.exceptions import W_Exception
    from interp.objects.strings import W_Str
    from interp.objects.typeobject import W_Type


class W_Root:
    def type_of(self) -> W_Type:
        raise AssertionError

    @inline
    def plain(self) -> W_Root:
        """The built-in value inside an instance of a subclass of a built-in type, else itself."""
        return self

    # The operator methods may return `w_NotImplemented`. Overrides get a `plain` operand.
    @by_class
    def binary(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import names, special

        return special.operator(self, names.BINARY[op], w_other)

    @by_class
    def reflected(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import names, special

        return special.operator(self, names.REFLECTED[op], w_other)

    @by_class
    def inplace(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import names, special

        return special.operator(self, names.INPLACE[op], w_other)

    @by_class
    def compare(self, op: int, w_other: W_Root) -> W_Root:
        from interp.objects import names, special

        return special.operator(self, names.COMPARISON[op], w_other)

    @by_class
    def unary(self, op: int) -> W_Root:
        from interp.objects import special

        return special.unary(self, op)

    def equals(self, w_other: W_Root) -> bool:
        """The truth of `self == w_other`. Override it only to get there faster."""
        from interp.objects import operators, space

        return space.compare(operators.EQ, self, w_other).is_true()

    @by_class
    def is_true(self) -> bool:
        from interp.objects import special

        return special.is_true(self)

    def to_hash(self) -> int:
        from interp.objects import special

        return special.to_hash(self)

    def to_repr(self) -> str:
        from interp.objects import names, special

        return special.to_text(self, names.REPR)

    def to_str(self) -> str:
        from interp.objects import names, special

        return special.to_text(self, names.STR)

    def to_format(self, spec: str) -> str:
        from interp.objects import special

        return special.to_format(self, spec)

    @by_class
    def length(self) -> int:
        from interp.objects import special

        return special.length(self)

    @by_class
    def getitem(self, w_key: W_Root) -> W_Root:
        from interp.objects import special

        return special.getitem(self, w_key)

    @by_class
    def setitem(self, w_key: W_Root, w_value: W_Root) -> None:
        from interp.objects import special

        special.setitem(self, w_key, w_value)

    def delitem(self, w_key: W_Root) -> None:
        from interp.objects import special

        special.delitem(self, w_key)

    @by_class
    def contains(self, w_item: W_Root) -> bool:
        from interp.objects import special

        return special.contains(self, w_item)

    @by_class
    def iterate(self) -> W_Root:
        from interp.objects import special

        return special.iterate(self)

    @by_class
    def next(self) -> W_Root | None:
        """The iterator's next item, or None when it is exhausted."""
        from interp.objects import special

        return special.next_item(self)

    @by_class
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        """`keywords` names the last arguments. The callee may keep `args` but not change it."""
        from interp.objects import special

        return special.call(self, args, keywords)

    # A generator expression hands its items straight to a consumer that will `take` them, which
    # saves suspending it for each. False refuses an item, which is then yielded as usual.
    def take(self, w_item: W_Root) -> bool:
        return False

    def take_word(self, value: int) -> bool:
        return False

    def take_float(self, value: float) -> bool:
        return False

    def pour_into(self, w_consumer: W_Root) -> W_Root | None:
        """`next`, after any number of items that the consumer has taken."""
        return self.next()

    @inline
    def ends_soon(self) -> bool:
        """Whether this iterator has no more items than memory could hold."""
        return False

    @inline
    def is_method(self) -> bool:
        """Whether calling what `bind` gives is calling this with the instance put first."""
        return False

    @by_class
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        """`__get__`; an object that is no descriptor gives itself."""
        from interp.objects import special
        from interp.objects.descriptors import W_Method

        if self.is_method():
            return self if w_instance is None else W_Method(self, w_instance)
        return special.bind(self, w_instance, w_owner)

    @by_class
    def is_data_descriptor(self) -> bool:
        from interp.objects import special

        return not self.is_method() and special.is_data_descriptor(self)

    @by_class
    def assign(self, w_instance: W_Root, w_value: W_Root | None) -> None:
        """A data descriptor's `__set__`, or its `__delete__` when the value is None."""
        from interp.objects import special

        special.assign(self, w_instance, w_value)

    @inline
    def get_own(self, name: W_Str) -> W_Root | None:
        """The attribute in the object's own `__dict__`."""
        return None

    @inline
    def set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        """Store in the object's own `__dict__`, or delete if the value is None. False if there is
        no `__dict__`, or nothing to delete."""
        return False


NO_ARGS = new_array(W_Root, 0)


class OperationError(Error):
    """A Python exception on its way up. Its instance is made only if something asks for it."""

    w_type: Final[W_Type]
    message: Final[str | None]
    w_value: W_Exception | None
    # An exception that is raised again gains no traceback entry in the frame that does it.
    reraised: bool

    def __init__(self, w_type: W_Type, message: str | None, w_value: W_Exception | None) -> None:
        self.w_type = w_type
        self.message = message
        self.w_value = w_value
        self.reraised = False

    def matches(self, w_type: W_Type) -> bool:
        return self.w_type.is_subtype(w_type)

    @out_of_line
    def instance(self) -> W_Exception:
        from interp.objects import exceptions

        w_value = self.w_value
        if w_value is None:
            w_value = self.w_value = exceptions.from_message(self.w_type, self.message)
        return w_value
