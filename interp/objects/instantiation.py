"""Calling a class, and making its instances."""

from __future__ import annotations

from interp.engine import Engine
from interp.objects import errors, names, space, special, types
from interp.objects.base import OperationError, W_Root
from interp.objects.gateway import method, own, static_method
from interp.objects.instance import TAINTED, W_Derived, W_Instance
from interp.objects.learned_fields import W_Learner, empty_layout
from interp.objects.plans import ClassPlan
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array
from translator.restricted.context import current
from translator.restricted.hints import (
    inline,
    is_constant,
    not_none,
    out_of_line,
    predicted,
    promote,
    pure,
)


@inline
def call_class(w_class: W_Type, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if w_class.is_predicted():
        return _instantiate(w_class, args, keywords)
    return _call_any_class(w_class, args, keywords)


@out_of_line
def _call_any_class(w_class: W_Type, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if w_class.w_type is types.TYPE:
        return _instantiate(w_class, args, keywords)
    return special.call(w_class, args, keywords)


@method(types.TYPE, "__call__")
def type_call(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = args[0]
    assert isinstance(w_class, W_Type)
    if len(w_class.mro) == 0:
        raise errors.type_error(f"cannot create '{w_class.name}' instances")
    return _instantiate(w_class, space.skip(args, 1), keywords)


@inline
def _instantiate(w_class: W_Type, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if w_class.known_plan() is None:
        w_factory = w_class.w_factory
        if w_factory is not None:
            return w_factory.call(args, keywords)
    w_new = not_none(w_class.lookup(names.NEW))
    if not _overrides_new(w_class, w_new):
        _check_plain_new(w_class, promote(len(args)))
        w_instance: W_Root = allocate(w_class)
    else:
        w_instance = w_new.bind(None, w_class).call(space.prepend(w_class, args), keywords)
        if not w_instance.type_of().is_subtype(w_class):
            return w_instance
    w_init = not_none(special.find(w_instance, names.INIT))
    if w_init is not w_object_init:
        w_result = space.call_bound(w_init, space.prepend(w_instance, args), keywords)
        if w_result is not w_None:
            returned = errors.type_name(w_result)
            raise errors.type_error(f"__init__() should return None, not '{returned}'")
    return w_instance


@inline
def _overrides_new(w_class: W_Type, w_new: W_Root | None) -> bool:
    return w_new is not w_object_new or (w_class.known_plan() is None and w_class.overrode_new)


@inline
def _check_plain_new(w_class: W_Type, argument_count: int) -> None:
    if w_class.known_plan() is None and w_class.is_builtin and w_class is not types.OBJECT:
        raise errors.type_error(f"cannot create '{w_class.name}' instances")
    if argument_count > 0 and w_class.lookup(names.INIT) is w_object_init:
        raise errors.type_error(f"{w_class.name}() takes no arguments")
    plan = w_class.known_plan()
    if (plan is None or plan.has_metaclass) and w_class.is_abstract:
        raise _abstract(w_class)


def _abstract(w_class: W_Type) -> OperationError:
    from interp.objects import list_methods, lists

    w_names = lists.list_from(not_none(w_class.members.get(names.ABSTRACTMETHODS)))
    list_methods.sort(w_names)
    lacking: list[str] = []
    for w_name in w_names.to_array():
        lacking.append(w_name.to_str())
    methods = f"method{'s' if len(lacking) > 1 else ''} {', '.join(lacking)}"
    return errors.type_error(
        f"Can't instantiate abstract class {w_class.name} with abstract {methods}"
    )


@inline
def allocate(w_class: W_Type) -> W_Instance:
    """An instance of the right native class, with only the fields of `W_Instance` set."""
    plan = w_class.known_plan()
    if plan is None:
        if is_constant(w_class) and w_class.w_solid is errors.BASE_EXCEPTION:
            from interp.objects.exceptions import W_Exception

            w_exception = W_Exception()
            w_exception.start(w_class, TAINTED)
            return w_exception
        w_instance = _allocate_any(w_class)
        has_finalizer = not is_constant(w_class) and w_class.has_finalizer
    else:
        has_finalizer = w_class.lookup(names.DEL) is not None
        w_instance = new_native(plan, w_class)
        w_instance.start(w_class, 0)
    if has_finalizer:
        w_instance.expect_finalizer()
    return w_instance


@predicted
def new_native(plan: ClassPlan, w_class: W_Type) -> W_Instance:
    return plan.allocate()


@pure
def _allocate_any(w_class: W_Type) -> W_Instance:
    from interp.objects.exceptions import W_Exception

    plan = w_class.plan
    if plan is not None:
        w_instance = new_native(plan, w_class)
    elif w_class.w_solid is errors.BASE_EXCEPTION:
        w_instance = W_Exception()
    elif w_class.w_solid is types.OBJECT or w_class is types.OBJECT:
        # A profile would take learned fields for those of a plan.
        if not w_class.is_builtin and current(Engine).recording is None:
            return _new_learner(w_class)
        w_instance = W_Instance()
    else:
        w_instance = W_Derived()
    w_instance.start(w_class, TAINTED if plan is None else 0)
    return w_instance


def _new_learner(w_class: W_Type) -> W_Instance:
    if w_class.learned is None:
        w_class.learned = empty_layout()
    w_instance = W_Learner()
    w_instance.start(w_class, 0)
    return w_instance


@inline
def class_to_make(w_base: W_Type, args: Array[W_Root]) -> W_Type:
    """The first argument of the `__new__` of a built-in type, checked."""
    if promote(len(args)) == 0:
        raise errors.type_error(f"{w_base.name}.__new__(): not enough arguments")
    w_class = promote(args[0])
    if not isinstance(w_class, W_Type):
        given = errors.type_name(w_class)
        raise errors.type_error(f"{w_base.name}.__new__(X): X is not a type object ({given})")
    if not w_class.is_subtype(w_base):
        name = w_class.name
        raise errors.type_error(
            f"{w_base.name}.__new__({name}): {name} is not a subtype of {w_base.name}"
        )
    return w_class


@inline
def construct(
    w_base: W_Type, w_maker: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None
) -> W_Root:
    """`__new__` for a built-in type whose values `w_maker` makes."""
    w_class = class_to_make(w_base, args)
    if w_class.known_plan() is None and w_class.is_builtin and w_class is not w_base:
        raise _unsafe_new(w_base, w_class)
    w_plain = w_maker.call(space.skip(args, 1), keywords)
    return w_plain if w_class.is_same(w_base) else derive(w_class, w_plain)


@inline
def construct_by_position(
    w_base: W_Type, w_maker: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None
) -> W_Root:
    """`construct` for a type that takes no keywords, and leaves them to a subclass's `__init__`."""
    if keywords is not None and class_to_make(w_base, args).lookup(names.INIT) is not w_object_init:
        return construct(w_base, w_maker, space.without_keywords(args, keywords), None)
    return construct(w_base, w_maker, args, keywords)


@inline
def derive(w_class: W_Type, w_plain: W_Root) -> W_Root:
    """An instance of a subclass of a built-in type, around a value of that type."""
    w_instance = allocate(w_class)
    assert isinstance(w_instance, W_Derived)
    w_instance.w_plain = w_plain.plain()
    return w_instance


def replace_value(w_type: W_Type, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    """`__init__` for a type whose values never change: a subclass's instance gets a new one."""
    w_self = args[0]
    if not isinstance(w_self, W_Derived):
        raise errors.unsupported(f"initializing a {w_type.name} again")
    w_self.w_plain = w_type.call(space.skip(args, 1), keywords)


def _unsafe_new(w_base: W_Type, w_class: W_Type) -> OperationError:
    safe = f"{w_class.w_solid.name}.__new__()"
    return errors.type_error(f"{w_base.name}.__new__({w_class.name}) is not safe, use {safe}")


@static_method(types.OBJECT, "__new__")
@inline
def object_new(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = class_to_make(types.OBJECT, args)
    if w_class.w_solid is not types.OBJECT:
        raise _unsafe_new(types.OBJECT, w_class)
    if len(args) > 1 and _overrides_new(w_class, w_class.lookup(names.NEW)):
        raise errors.type_error(
            "object.__new__() takes exactly one argument (the type to instantiate)"
        )
    _check_plain_new(w_class, len(args) - 1)
    return allocate(w_class)


@method(types.OBJECT, "__init__")
@inline
def object_init(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    if promote(len(args)) > 1:
        w_class = args[0].type_of()
        overrides_init = w_class.lookup(names.INIT) is not w_object_init
        if overrides_init or not _overrides_new(w_class, w_class.lookup(names.NEW)):
            owner = "object" if overrides_init else w_class.name
            raise errors.type_error(
                f"{owner}.__init__() takes exactly one argument (the instance to initialize)"
            )


w_object_new = own(types.OBJECT, "__new__")
w_object_init = own(types.OBJECT, "__init__")
