"""The members that `Decimal` has from the class of that name in `_pydecimal`."""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.modules.decimals import coefficients, contexts
from interp.modules.decimals.contexts import LARGEST_EXPONENT
from interp.modules.decimals.values import DECIMAL, MODULE, Unusual, W_Decimal, from_limbs
from interp.objects import attributes, gateway, space
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import getter
from interp.objects.ints import W_Int, new_int
from interp.objects.slots import expose
from interp.objects.strings import W_Str, intern
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import inline, not_none, promote

MEMBER = MODULE.new_type("method_descriptor", is_member=False)
_SIGN, _INT, _EXP, _IS_SPECIAL = map(intern, ("_sign", "_int", "_exp", "_is_special"))


def borrowed(name: W_Str) -> W_Root:
    return not_none(contexts.library().w_class.lookup(name))


class W_Member(W_Root):
    """Acts as the built-in version if there is one, and describes itself as the borrowed one."""

    name: Final[W_Str]
    w_builtin: Final[W_Root | None]

    def __init__(self, name: W_Str, w_builtin: W_Root | None) -> None:
        self.name = name
        self.w_builtin = w_builtin

    @inline
    def type_of(self) -> W_Type:
        return MEMBER

    @inline
    def _target(self) -> W_Root:
        w_builtin = promote(self).w_builtin
        return borrowed(self.name) if w_builtin is None else w_builtin

    @inline
    def is_method(self) -> bool:
        w_builtin = promote(self).w_builtin
        return w_builtin is not None and w_builtin.is_method()

    @inline
    def is_data_descriptor(self) -> bool:
        return False

    @inline
    def bind(self, w_instance: W_Root | None, w_owner: W_Type) -> W_Root:
        return self._target().bind(w_instance, w_owner)

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        return self._target().call(args, keywords)


def _describe(attribute: W_Str, self: W_Member) -> W_Root:
    return attributes.get_attribute(borrowed(self.name).bind(None, DECIMAL), attribute)


expose(W_Member, MEMBER)
for _name in ("__name__", "__qualname__", "__module__", "__doc__"):
    gateway.add_attribute(MEMBER, _name, _describe, None, intern(_name))


@MODULE.function()
def borrow_from(w_class: W_Type, w_globals: W_Dict, /) -> None:
    current(Engine).decimals = contexts.Library(w_class, w_globals)


@MODULE.function()
def forget_settings(w_context: W_Root, /) -> None:
    contexts.library().forget(w_context)


@MODULE.function()
def from_fields(sign: bool, digits: str, w_exponent: W_Root, special: bool = False) -> W_Decimal:
    if not special and isinstance(w_exponent, W_Int):
        if -LARGEST_EXPONENT < w_exponent.value < LARGEST_EXPONENT:
            return from_limbs(sign, coefficients.from_text(digits), w_exponent.value)
    number = W_Decimal(sign, 0 if digits == "0" and not special else -1, None, 0)
    number.unusual = Unusual(digits, w_exponent, special)
    return number


def as_decimal(w_result: W_Root) -> W_Decimal:
    """What a borrowed method has given. `__new__` fills an instance of its own class."""
    w_plain = w_result.plain()
    if isinstance(w_plain, W_Decimal):
        return w_plain
    return from_fields(
        space.truth(attributes.get_attribute(w_result, _SIGN)),
        attributes.get_attribute(w_result, _INT).to_str(),
        attributes.get_attribute(w_result, _EXP),
        space.truth(attributes.get_attribute(w_result, _IS_SPECIAL)),
    )


@getter(DECIMAL)
def _sign(self: W_Decimal) -> int:
    return int(self.is_negative)


@getter(DECIMAL)
def _int(self: W_Decimal) -> str:
    return self.digits()


@getter(DECIMAL)
def _exp(self: W_Decimal) -> W_Root:
    return new_int(self.exponent) if self.unusual is None else self.unusual.w_exponent


@getter(DECIMAL)
def _is_special(self: W_Decimal) -> bool:
    return self.unusual is not None and self.unusual.is_special
