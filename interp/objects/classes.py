"""Making classes: the `class` statement and `type(name, bases, namespace)`."""

from __future__ import annotations

from interp.objects import (
    adoption,
    attributes,
    errors,
    exceptions,
    gateway,
    lists,
    names,
    plans,
    space,
    types,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import W_ClassMethod, W_Slot, W_StaticMethod
from interp.objects.dicts import W_Dict
from interp.objects.functions import W_Cell, W_Function
from interp.objects.gateway import method, static_method
from interp.objects.instance import SLOT_MARK
from interp.objects.instantiation import class_to_make
from interp.objects.module import likeliest_globals
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.hints import inline, not_none, predicted

_METACLASS, _MRO = intern("metaclass"), intern("mro")


class Options:
    """The keywords of a class statement, less `metaclass`."""

    values: list[W_Root]
    names: list[W_Str]
    w_metaclass: W_Root | None

    def __init__(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
        self.values = []
        self.names = []
        self.w_metaclass = None
        if keywords is not None:
            for index, name in enumerate(keywords):
                w_value = args[len(args) - len(keywords) + index]
                if name.text == _METACLASS.text:
                    self.w_metaclass = w_value
                else:
                    self.names.append(name)
                    self.values.append(w_value)

    def pass_to(self, w_callable: W_Root, first: Array[W_Root]) -> W_Root:
        if len(self.names) == 0:
            return w_callable.call(first, None)
        args = new_array(W_Root, len(first) + len(self.names))
        keywords = new_array(W_Str, len(self.names))
        copy_items(first, 0, args, 0, len(first))
        for index, name in enumerate(self.names):
            keywords[index] = name
            args[len(first) + index] = self.values[index]
        return w_callable.call(args, keywords)


@predicted
def build_class(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_body, w_name = args[0], args[1]
    assert isinstance(w_body, W_Function)
    options = Options(args, keywords)
    given = new_array(W_Root, len(args) - 2 - (0 if keywords is None else len(keywords)))
    copy_items(args, 2, given, 0, len(given))
    w_given = W_Tuple(given)
    w_bases = _resolve_bases(w_given)
    w_metaclass = options.w_metaclass
    if w_metaclass is None:
        w_metaclass = types.TYPE if len(w_bases.items) == 0 else w_bases.items[0].type_of()
    if isinstance(w_metaclass, W_Type):
        w_metaclass = _most_derived_metaclass(w_metaclass, w_bases.items)
    w_prepare = attributes.find_attribute(w_metaclass, names.PREPARE)
    w_namespace: W_Root = W_Dict()
    if w_prepare is not None:
        w_namespace = options.pass_to(w_prepare, array_of(W_Root, [w_name, w_bases]))
    space.call1(w_body, w_namespace)
    if w_bases is not w_given:
        w_namespace.setitem(new_str("__orig_bases__"), w_given)
    plan = w_body.code.plan
    if plan is not None and plan.adopter == plans.UNFINISHED:
        adoption.await_class(plan)
    w_class = options.pass_to(w_metaclass, array_of(W_Root, [w_name, w_bases, w_namespace]))
    if plan is not None and plan.adopter == plans.COPY:
        adoption.await_class(plan)
    elif plan is not None and isinstance(w_class, W_Type) and _is_unclaimed(w_class):
        adoption.adopt(w_class, plan)
    return w_class


def _is_unclaimed(w_class: W_Type) -> bool:
    """A metaclass may return any class at all."""
    return not w_class.is_builtin and w_class.origin is None


w_build_class = gateway.builtin(build_class, "__build_class__")


def _resolve_bases(w_given: W_Tuple) -> W_Tuple:
    w_resolved = lists.W_List()
    changed = False
    for w_base in w_given.items:
        w_entries = None
        if not isinstance(w_base, W_Type):
            w_entries = attributes.find_attribute(w_base, names.MRO_ENTRIES)
        if w_entries is None:
            w_resolved.add(w_base)
        else:
            w_resolved.extend(space.call1(w_entries, w_given))
            changed = True
    return W_Tuple(w_resolved.to_array()) if changed else w_given


def _most_derived_metaclass(w_metaclass: W_Type, bases: Array[W_Root]) -> W_Type:
    for w_base in bases:
        w_other = w_base.type_of()
        if w_other.is_subtype(w_metaclass):
            w_metaclass = w_other
        elif not w_metaclass.is_subtype(w_other):
            raise errors.type_error(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) "
                "subclass of the metaclasses of all its bases"
            )
    return w_metaclass


@inline
def call_type(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if len(args) == 1 and keywords is None:
        return args[0].type_of()
    return _make_class(args, keywords)


def _make_class(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class = type_new(space.prepend(types.TYPE, args), keywords)
    if isinstance(w_class, W_Type) and w_class.w_type is not types.TYPE:
        w_init = not_none(w_class.w_type.search(names.INIT, 0))
        space.call_bound(w_init, space.prepend(w_class, args), keywords)
    return w_class


types.TYPE.w_factory = gateway.builtin(call_type, "type")


@method(types.TYPE, "__init__")
def type_init(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    pass


@static_method(types.TYPE, "__new__")
def type_new(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_metaclass = class_to_make(types.TYPE, args)
    if len(args) - (0 if keywords is None else len(keywords)) != 4:
        raise errors.type_error("type() takes 1 or 3 arguments")
    w_name, w_bases, w_namespace = args[1].plain(), args[2].plain(), args[3].plain()
    if not isinstance(w_name, W_Str):
        raise _bad_argument(1, "str", args[1])
    if not isinstance(w_bases, W_Tuple):
        raise _bad_argument(2, "tuple", args[2])
    if not isinstance(w_namespace, W_Dict):
        raise _bad_argument(3, "dict", args[3])
    w_asked, w_metaclass = w_metaclass, _most_derived_metaclass(w_metaclass, w_bases.items)
    w_new = not_none(w_metaclass.search(names.NEW, 0))
    if w_metaclass is not w_asked and w_new is not types.TYPE.members.get(names.NEW):
        passed = space.prepend(w_metaclass, space.skip(args, 1))
        return w_new.bind(None, w_metaclass).call(passed, keywords)
    if w_metaclass.search(_MRO, 0) is not types.TYPE.members.get(_MRO):
        raise errors.unsupported("a metaclass that overrides mro()")
    w_class = W_Type(w_name.text, checked_bases(w_bases.items))
    w_class.w_type = w_metaclass
    w_class.w_solid = common_solid(w_class.bases)
    w_class.mro = linearize(w_class)
    w_class.members.put_all(w_namespace)
    _complete_members(w_class)
    for w_base in w_class.bases:
        add_subclass(w_base, w_class)
    adoption.class_made(w_class)
    _set_names(w_class)
    w_hook = not_none(w_class.search(names.INIT_SUBCLASS, 1))
    Options(args, keywords).pass_to(w_hook.bind(None, w_class), new_array(W_Root, 0))
    return w_class


def _bad_argument(position: int, expected: str, w_given: W_Root) -> OperationError:
    given = errors.type_name(w_given)
    return errors.type_error(f"type.__new__() argument {position} must be {expected}, not {given}")


def checked_bases(given: Array[W_Root]) -> Array[W_Type]:
    if len(given) == 0:
        return array_of(W_Type, [types.OBJECT])
    bases = new_array(W_Type, len(given))
    for index, w_base in enumerate(given):
        if not isinstance(w_base, W_Type):
            raise errors.type_error("bases must be types")
        if not w_base.can_subclass:
            raise errors.type_error(f"type '{w_base.name}' is not an acceptable base type")
        for earlier in range(index):
            if bases[earlier] is w_base:
                raise errors.type_error(f"duplicate base class {w_base.name}")
        bases[index] = w_base
    return bases


def common_solid(bases: Array[W_Type]) -> W_Type:
    w_solid = types.OBJECT
    for w_base in bases:
        if w_solid is types.OBJECT:
            w_solid = w_base.w_solid
        elif w_base.w_solid is not w_solid and w_base.w_solid is not types.OBJECT:
            raise errors.type_error("multiple bases have instance lay-out conflict")
    return w_solid


def add_subclass(w_base: W_Type, w_class: W_Type) -> None:
    if w_base.is_builtin:
        return
    subclasses = w_base.subclasses
    if subclasses is None:
        subclasses = w_base.subclasses = []
    subclasses.append(w_class)


def linearize(w_class: W_Type) -> Array[W_Type]:
    """The C3 order: a merge of the bases' own orders and of the list of the bases."""
    count = len(w_class.bases) + 1
    heads = new_array(int, count)
    merged = [w_class]
    while (w_next := _next_in_order(w_class, heads)) is not None:
        merged.append(w_next)
        for which in range(count):
            if _head(w_class, heads, which) is w_next:
                heads[which] += 1
    stuck: list[str] = []
    for which in range(count):
        w_head = _head(w_class, heads, which)
        if w_head is not None and w_head.name not in stuck:
            stuck.append(w_head.name)
    if len(stuck) > 0:
        raise errors.type_error(
            "Cannot create a consistent method resolution\norder (MRO) for bases "
            + ", ".join(stuck)
        )
    mro = new_array(W_Type, len(merged))
    for index, w_entry in enumerate(merged):
        mro[index] = w_entry
    return mro


def _order(w_class: W_Type, which: int) -> Array[W_Type]:
    return w_class.bases[which].mro if which < len(w_class.bases) else w_class.bases


def _head(w_class: W_Type, heads: Array[int], which: int) -> W_Type | None:
    order = _order(w_class, which)
    return order[heads[which]] if heads[which] < len(order) else None


def _next_in_order(w_class: W_Type, heads: Array[int]) -> W_Type | None:
    for which in range(len(heads)):
        w_head = _head(w_class, heads, which)
        blocked = w_head is None
        for other in range(len(heads)):
            order = _order(w_class, other)
            for index in range(heads[other] + 1, len(order)):
                blocked |= order[index] is w_head
        if not blocked:
            return w_head
    return None


def _complete_members(w_class: W_Type) -> None:
    members = w_class.members
    w_qualname = members.remove(names.QUALNAME)
    if w_qualname is not None:
        w_class.qualname = attributes.to_name(w_qualname).text
    w_cell = members.remove(names.CLASSCELL)
    if isinstance(w_cell, W_Cell):
        w_cell.w_value = w_class
    w_new = members.get(names.NEW)
    if isinstance(w_new, W_Function):
        members.put(names.NEW, W_StaticMethod(w_new))
    for name in array_of(W_Str, [names.INIT_SUBCLASS, names.CLASS_GETITEM]):
        w_hook = members.get(name)
        if isinstance(w_hook, W_Function):
            members.put(name, W_ClassMethod(w_hook))
    if members.get(names.MODULE) is None:
        members.put(names.MODULE, likeliest_globals().module_name())
    _add_slots(w_class)
    if members.get(names.DOC) is None:
        members.put(names.DOC, w_None)
    if members.get(names.EQ) is not None and members.get(names.HASH) is None:
        members.put(names.HASH, w_None)


def _add_slots(w_class: W_Type) -> None:
    w_slots = w_class.members.get(names.SLOTS)
    w_class.has_dict = w_slots is None
    for w_base in w_class.bases:
        w_class.has_dict |= w_base.has_dict
    if w_slots is None:
        return
    is_one = isinstance(w_slots, W_Str)
    for w_name in array_of(W_Root, [w_slots]) if is_one else lists.list_from(w_slots).to_array():
        if not isinstance(w_name, W_Str):
            given = errors.type_name(w_name)
            raise errors.type_error(f"__slots__ items must be strings, not '{given}'")
        if w_name.text == names.DICT.text:
            w_class.has_dict = True
        elif w_name.text != names.WEAKREF.text:
            name = mangle(w_class.name, w_name.text)
            w_member = w_class.members.get(new_str(name))
            is_repeated = isinstance(w_member, W_Slot) and w_member.w_owner is w_class
            if w_member is not None and not is_repeated:
                raise errors.value_error(f"'{name}' in __slots__ conflicts with class variable")
            w_class.members.put(new_str(name), W_Slot(name, new_str(SLOT_MARK + name), w_class))


def mangle(class_name: str, name: str) -> str:
    start = 0
    while start < len(class_name) and class_name[start] == "_":
        start += 1
    if not name.startswith("__") or name.endswith("__") or start == len(class_name):
        return name
    return "_" + class_name[start:] + name


def _set_names(w_class: W_Type) -> None:
    w_members = W_Dict()
    w_members.put_all(w_class.members)
    for entry in range(w_members.used):
        w_name, w_member = not_none(w_members.key_at(entry)), w_members.value_at(entry)
        w_hook = w_member.type_of().lookup(names.SET_NAME)
        if w_hook is None:
            continue
        try:
            space.call_bound(w_hook, array_of(W_Root, [w_member, w_class, w_name]), None)
        except OperationError as error:
            subject = f"'{errors.type_name(w_member)}' instance {w_name.to_repr()}"
            message = f"Error calling __set_name__ on {subject} in '{w_class.name}'"
            raise exceptions.caused_by(errors.runtime_error(message), error)  # noqa: B904
