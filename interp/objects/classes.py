"""Making classes: the `class` statement and `type(name, bases, namespace)`."""

from __future__ import annotations

from interp.objects import (
    adoption,
    ancestry,
    attributes,
    dict_methods,
    errors,
    exceptions,
    gateway,
    layouts,
    lists,
    names,
    plans,
    space,
    special,
    subclasses,
    text_codecs,
    types,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import W_ClassMethod, W_StaticMethod
from interp.objects.dicts import W_Dict
from interp.objects.functions import W_Cell, W_Function
from interp.objects.gateway import method, static_method
from interp.objects.instantiation import class_to_make
from interp.objects.module import likeliest_globals
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, copy_items, new_array
from translator.restricted.hints import inline, not_none, predicted

_METACLASS = intern("metaclass")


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
    if len(args) - (0 if keywords is None else len(keywords)) < 2:
        raise errors.type_error("__build_class__: not enough arguments")
    w_body, w_name = args[0], args[1]
    if not isinstance(w_body, W_Function):
        raise errors.type_error("__build_class__: func must be a function")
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
        if special.find(w_namespace, names.GETITEM) is None:
            owner = w_metaclass.name if isinstance(w_metaclass, W_Type) else "<metaclass>"
            returned = errors.type_name(w_namespace)
            raise errors.type_error(f"{owner}.__prepare__() must return a mapping, not {returned}")
    w_cell = space.call1(w_body, w_namespace)
    if w_bases is not w_given:
        w_namespace.setitem(new_str("__orig_bases__"), w_given)
    plan = w_body.code.plan
    if plan is not None and plan.adopter == plans.UNFINISHED:
        adoption.await_class(plan)
    w_class = options.pass_to(w_metaclass, array_of(W_Root, [w_name, w_bases, w_namespace]))
    if isinstance(w_cell, W_Cell) and isinstance(w_class, W_Type):
        _check_class_cell(w_cell.w_value, w_name, w_class)
    if plan is not None and plan.adopter == plans.COPY:
        adoption.await_class(plan)
    elif plan is not None and isinstance(w_class, W_Type) and _is_unclaimed(w_class):
        adoption.adopt(w_class, plan)
    return w_class


def _check_class_cell(w_held: W_Root | None, w_name: W_Root, w_class: W_Type) -> None:
    if w_held is w_class:
        return
    subject = f"defining {w_name.to_repr()} as {w_class.to_repr()}"
    if w_held is not None:
        raise errors.type_error(f"__class__ set to {w_held.to_repr()} {subject}")
    raise errors.runtime_error(
        f"__class__ not set {subject}. Was __classcell__ propagated to type.__new__?"
    )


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
            if not isinstance(w_more := space.call1(w_entries, w_given).plain(), W_Tuple):
                raise errors.type_error("__mro_entries__ must return a tuple")
            w_resolved.extend(w_more)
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
    count = len(args) - (0 if keywords is None else len(keywords))
    if count != 3:
        takes = "no keyword arguments" if count == 1 else "1 or 3 arguments"
        raise errors.type_error(f"type() takes {takes}")
    w_class = type_new(space.prepend(types.TYPE, args), keywords)
    if isinstance(w_class, W_Type) and w_class.w_type is not types.TYPE:
        w_init = not_none(w_class.w_type.search(names.INIT, 0))
        space.call_bound(w_init, space.prepend(w_class, args), keywords)
    return w_class


types.TYPE.w_factory = gateway.builtin(call_type, "type")


@method(types.TYPE, "__init__")
def type_init(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    count = len(args) - 1 - (0 if keywords is None else len(keywords))
    if count == 1 and keywords is not None:
        raise errors.type_error("type.__init__() takes no keyword arguments")
    if count != 1 and count != 3:
        raise errors.type_error("type.__init__() takes 1 or 3 arguments")


@static_method(types.TYPE, "__new__")
def type_new(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_metaclass = class_to_make(types.TYPE, args)
    if (count := len(args) - 1 - (0 if keywords is None else len(keywords))) != 3:
        raise errors.type_error(f"type.__new__() takes exactly 3 arguments ({count} given)")
    w_name, w_bases, w_namespace = args[1].plain(), args[2].plain(), args[3].plain()
    if not isinstance(w_name, W_Str):
        raise _bad_argument(1, "str", args[1])
    if not isinstance(w_bases, W_Tuple):
        raise _bad_argument(2, "tuple", args[2])
    if not isinstance(w_namespace, W_Dict):
        raise _bad_argument(3, "dict", args[3])
    for w_base in w_bases.items:
        if not isinstance(w_base, W_Type):
            if attributes.find_attribute(w_base, names.MRO_ENTRIES) is not None:
                raise errors.type_error(
                    "type() doesn't support MRO entry resolution; use types.new_class()"
                )
    w_asked, w_metaclass = w_metaclass, _most_derived_metaclass(w_metaclass, w_bases.items)
    w_new = not_none(w_metaclass.search(names.NEW, 0))
    if w_metaclass is not w_asked and w_new is not types.TYPE.members.get(names.NEW):
        passed = space.prepend(w_metaclass, space.skip(args, 1))
        return w_new.bind(None, w_metaclass).call(passed, keywords)
    w_class = W_Type(checked_name(w_name.text), ancestry.checked_bases(w_bases.items))
    w_class.w_type = w_metaclass
    w_class.w_solid = ancestry.common_solid(w_class.bases)
    w_class.mro = new_array(W_Type, 0)
    w_class.members.put_all(dict_methods.as_exact(args[3]))
    _complete_members(w_class)
    ancestry.find_order(w_class)
    subclasses.add(w_class)
    adoption.class_made(w_class)
    _set_names(w_class)
    w_hook = w_class.search(names.INIT_SUBCLASS, w_class.position_of(w_class) + 1)
    if w_hook is not None:
        Options(args, keywords).pass_to(w_hook.bind(None, w_class), new_array(W_Root, 0))
    return w_class


def checked_name(name: str) -> str:
    if "\0" in text_codecs.encode(name, "utf-8", "strict"):
        raise errors.value_error("type name must not contain null characters")
    return name


def _bad_argument(position: int, expected: str, w_given: W_Root) -> OperationError:
    given = errors.type_name(w_given)
    return errors.type_error(f"type.__new__() argument {position} must be {expected}, not {given}")


def _complete_members(w_class: W_Type) -> None:
    members = w_class.members
    w_qualname = members.remove(names.QUALNAME)
    if w_qualname is not None:
        if not isinstance(w_text := w_qualname.plain(), W_Str):
            given = errors.type_name(w_qualname)
            raise errors.type_error(f"type __qualname__ must be a str, not {given}")
        w_class.qualname = w_text.text
    w_cell = members.remove(names.CLASSCELL)
    if isinstance(w_cell, W_Cell):
        w_cell.w_value = w_class
    elif w_cell is not None:
        given = w_cell.type_of().to_repr()
        raise errors.type_error(f"__classcell__ must be a nonlocal cell, not {given}")
    w_new = members.get(names.NEW)
    if isinstance(w_new, W_Function):
        members.put(names.NEW, W_StaticMethod(w_new))
    for name in array_of(W_Str, [names.INIT_SUBCLASS, names.CLASS_GETITEM]):
        w_hook = members.get(name)
        if isinstance(w_hook, W_Function):
            members.put(name, W_ClassMethod(w_hook))
    if members.get(names.MODULE) is None:
        members.put(names.MODULE, likeliest_globals().module_name())
    layouts.lay_out(w_class)
    if (w_doc := members.get(names.DOC)) is None:
        members.put(names.DOC, w_None)
    elif isinstance(w_doc, W_Str):
        text_codecs.encode_string(w_doc, "utf-8", "strict")  # which refuses surrogates
    if members.get(names.EQ) is not None and members.get(names.HASH) is None:
        members.put(names.HASH, w_None)


def _set_names(w_class: W_Type) -> None:
    w_members = W_Dict()
    w_members.put_all(w_class.members)
    entry = -1
    while (entry := w_members.next_entry(entry + 1)) >= 0:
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
