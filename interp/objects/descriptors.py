"""Built-in functions and methods, bound methods, and the descriptors of built-in attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from interp.objects import counterparts, errors, space, text_repr, types
from interp.objects import operators as ops
from interp.objects.base import OperationError, W_Root
from interp.objects.dict_holders import W_WithDict
from interp.objects.errors import type_name
from interp.objects.instance import W_Instance
from interp.objects.ints import new_bool
from interp.objects.singletons import w_NotImplemented
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.hints import inline, is_constant, out_of_line, promote, pure
from translator.restricted.host import identity_hash

if TYPE_CHECKING:
    from interp.objects.dicts import W_Dict


class W_Builtin(W_Root):
    """A function in restricted Python. With an owner, it is a method of that type."""

    name: Final[str]
    qualname: Final[str]
    module: Final[str]
    w_owner: Final[W_Type | None]
    is_slot: Final[bool]
    w_home: W_Type | None = None  # of a `__new__`
    function: Final[Callable[[Array[W_Root], Array[W_Str] | None], W_Root]]

    def __init__(
        self,
        qualname: str,
        module: str,
        w_owner: W_Type | None,
        function: Callable[[Array[W_Root], Array[W_Str] | None], W_Root],
    ) -> None:
        self.name = qualname.rpartition(".")[2]
        self.qualname = qualname
        self.module = module
        self.w_owner = w_owner
        self.is_slot = w_owner is not None and counterparts.is_slot_wrapper(qualname)
        self.function = function

    @inline
    def type_of(self) -> W_Type:
        w_self = promote(self)
        if w_self.w_owner is None:
            return types.BUILTIN_FUNCTION
        return types.WRAPPER_DESCRIPTOR if w_self.is_slot else types.METHOD_DESCRIPTOR

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_self = promote(self)
        if is_constant(w_self):
            return w_self._call(args, keywords)
        return w_self._call_any(args, keywords)

    @out_of_line
    def _call_any(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        from interp.engine import enter_builtin, leave_builtin

        enter_builtin()
        try:
            return self._call(args, keywords)
        finally:
            leave_builtin()

    @inline
    def _call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_owner = self.w_owner
        if w_owner is not None:
            if promote(len(args)) == (0 if keywords is None else len(keywords)):
                raise self._lacks_receiver(w_owner)
            if w_owner is not types.OBJECT and not args[0].type_of().is_subtype(w_owner):
                raise self._wrong_owner(w_owner, args[0])
        return self.function(args, keywords)

    @pure
    def _lacks_receiver(self, w_owner: W_Type) -> OperationError:
        subject = f"unbound method {self.qualname}()"
        if self.is_slot:
            subject = f"descriptor '{self.name}' of '{w_owner.name}' object"
        return errors.type_error(f"{subject} needs an argument")

    @pure
    def _wrong_owner(self, w_owner: W_Type, w_self: W_Root) -> OperationError:
        if self.is_slot:
            return errors.type_error(
                f"descriptor '{self.name}' requires a '{w_owner.name}' object "
                f"but received a '{type_name(w_self)}'"
            )
        return errors.type_error(
            f"descriptor '{self.name}' for '{w_owner.name}' objects "
            f"doesn't apply to a '{type_name(w_self)}' object"
        )

    @inline
    def is_method(self) -> bool:
        return promote(self).w_owner is not None

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        if w_instance is None or not self.is_method():
            return self
        return W_Method(self, w_instance)

    @inline
    def is_data_descriptor(self) -> bool:
        return False

    def to_repr(self) -> str:
        if self.w_owner is None:
            return f"<built-in function {self.name}>"
        kind = "slot wrapper" if self.is_slot else "method"
        return f"<{kind} '{self.name}' of '{self.w_owner.name}' objects>"


class W_Method(W_Root):
    w_function: Final[W_Root]
    w_self: Final[W_Root]

    @inline
    def __init__(self, w_function: W_Root, w_self: W_Root) -> None:
        self.w_function = w_function
        self.w_self = w_self

    @inline
    def type_of(self) -> W_Type:
        w_function = self.w_function
        if not isinstance(w_function, W_Builtin):
            return types.METHOD
        return types.METHOD_WRAPPER if promote(w_function).is_slot else types.BUILTIN_FUNCTION

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        return self.w_function.call(space.prepend(self.w_self, args), keywords)

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Method) or (op != ops.EQ and op != ops.NE):
            return w_NotImplemented
        same = self.w_self is w_other.w_self and self.w_function.equals(w_other.w_function)
        return new_bool(same == (op == ops.EQ))

    def to_hash(self) -> int:
        return identity_hash(self.w_self) ^ identity_hash(self.w_function)

    def to_repr(self) -> str:
        from interp.objects import attributes, names

        w_function = self.w_function
        if isinstance(w_function, W_Builtin):
            owner = f"{type_name(self.w_self)} object at {address_of(self.w_self)}"
            if w_function.is_slot:
                return f"<method-wrapper '{w_function.name}' of {owner}>"
            return f"<built-in method {w_function.name} of {owner}>"
        w_name = attributes.find_attribute(w_function, names.QUALNAME)
        if w_name is None:
            w_name = attributes.find_attribute(w_function, names.NAME)
        name = w_name.text if isinstance(w_name, W_Str) else "?"
        return f"<bound method {name} of {self.w_self.to_repr()}>"


class W_GetSet(W_Root):
    """An attribute of a built-in type. The setter gets no value when it is to delete."""

    w_getter: Final[W_Builtin]
    w_setter: W_Builtin | None
    is_member: Final[bool]

    def __init__(self, w_getter: W_Builtin) -> None:
        self.w_getter = w_getter
        self.w_setter = None
        self.is_member = counterparts.is_member(w_getter.qualname)

    @inline
    def type_of(self) -> W_Type:
        return types.MEMBER_DESCRIPTOR if promote(self).is_member else types.GETSET_DESCRIPTOR

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        return self if w_instance is None else space.call1(promote(self).w_getter, w_instance)

    @inline
    def is_data_descriptor(self) -> bool:
        return True

    def assign(self, w_instance: W_Root, w_value: W_Root | None) -> None:
        w_setter = self.w_setter
        if w_setter is None:
            if self.is_member:
                raise errors.attribute_error("readonly attribute")
            name, owner = self.w_getter.name, type_name(w_instance.plain())
            raise errors.attribute_error(f"attribute '{name}' of '{owner}' objects is not writable")
        if w_value is None:
            space.call1(w_setter, w_instance)
        else:
            space.call2(w_setter, w_instance, w_value)

    def to_repr(self) -> str:
        w_owner = self.w_getter.w_owner
        owner = "" if w_owner is None else w_owner.name
        kind = "member" if self.is_member else "attribute"
        return f"<{kind} '{self.w_getter.name}' of '{owner}' objects>"


class W_Slot(W_Root):
    """The descriptor that `__slots__` makes for one name."""

    name: Final[str]
    w_key: Final[W_Str]  # the name after `instance.SLOT_MARK`
    w_owner: Final[W_Type]

    def __init__(self, name: str, w_key: W_Str, w_owner: W_Type) -> None:
        self.name = name
        self.w_key = w_key
        self.w_owner = w_owner

    @inline
    def type_of(self) -> W_Type:
        return types.MEMBER_DESCRIPTOR

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        if w_instance is None:
            return self
        w_value = self._checked(w_instance).get_own(self.w_key)
        if w_value is None:
            owner = type_name(w_instance)
            raise errors.attribute_error(f"'{owner}' object has no attribute '{self.name}'")
        return w_value

    @inline
    def is_data_descriptor(self) -> bool:
        return True

    @inline
    def assign(self, w_instance: W_Root, w_value: W_Root | None) -> None:
        if not self._checked(w_instance).set_own(self.w_key, w_value):
            raise errors.attribute_error(self.name)

    @inline
    def _checked(self, w_instance: W_Root) -> W_Root:
        # The key is a constant only where a plan's lookup found this slot in the instance's class.
        if is_constant(self.w_key):
            return w_instance
        if isinstance(w_instance, W_Instance) and w_instance.w_type.is_subtype(self.w_owner):
            return w_instance
        raise errors.type_error(
            f"descriptor '{self.name}' for '{self.w_owner.name}' objects "
            f"doesn't apply to a '{type_name(w_instance)}' object"
        )

    def to_repr(self) -> str:
        return f"<member '{self.name}' of '{self.w_owner.name}' objects>"


class W_Wrapper(W_WithDict):
    """Its dict starts with the function's names, and is made when it is first needed."""

    w_function: Final[W_Root]

    @inline
    def __init__(self, w_function: W_Root) -> None:
        self.w_function = w_function

    @inline
    def is_data_descriptor(self) -> bool:
        return False

    def get_own(self, name: W_Str) -> W_Root | None:
        return self.own_dict().get(name)

    def own_dict(self) -> W_Dict:
        from interp.objects import properties

        if self.w_dict is None:
            properties.copy_names(self.w_function, super().own_dict())
        return super().own_dict()


class W_ClassMethod(W_Wrapper):
    @inline
    def type_of(self) -> W_Type:
        return types.CLASSMETHOD

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        w_function = self.w_function
        if w_function.is_method() or isinstance(w_function, W_Builtin):
            return W_Method(w_function, w_owner)
        w_bound = w_function.bind(w_owner, w_owner)
        return W_Method(w_function, w_owner) if w_bound is w_function else w_bound


class W_StaticMethod(W_Wrapper):
    @inline
    def type_of(self) -> W_Type:
        return types.STATICMETHOD

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        return self.w_function

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        return self.w_function.call(args, keywords)


def address_of(w_object: W_Root) -> str:
    """How a default `repr` shows an object's identity."""
    return "0x" + text_repr.hex_digits(identity_hash(w_object) << 4, 12)
