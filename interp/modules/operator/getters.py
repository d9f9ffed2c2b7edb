"""`itemgetter`, `attrgetter` and `methodcaller`. With one argument, a getter dissolves."""

from __future__ import annotations

from typing import Final

from interp.modules.functools.partials import PARTIAL
from interp.modules.operator.functions import MODULE
from interp.objects import attributes, errors, sequences, space
from interp.objects.base import W_Root
from interp.objects.gateway import constructor, method
from interp.objects.slots import expose
from interp.objects.strings import W_Str, new_str
from interp.objects.tuples import W_Tuple, new_pair, w_empty_tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import foldable, inline, is_constant, promote, pure

ITEM_GETTER = MODULE.new_type("operator.itemgetter")
ATTRIBUTE_GETTER = MODULE.new_type("operator.attrgetter")
METHOD_CALLER = MODULE.new_type("operator.methodcaller")


class W_Getter(W_Root):
    keys: Final[Array[W_Root]]

    @inline
    def __init__(self, keys: Array[W_Root]) -> None:
        self.keys = keys

    def fetch(self, w_object: W_Root, w_key: W_Root) -> W_Root:
        raise AssertionError

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_object, keys = _only_argument(self, args, keywords), self.keys
        count = promote(len(keys))
        if count == 1:
            return self.fetch(w_object, promote(keys[0]))
        if not is_constant(count):
            return self._fetch_all(w_object)
        items = new_array(W_Root, count)
        for index in range(count):
            items[index] = self.fetch(w_object, promote(keys[index]))
        return W_Tuple(items)

    def _fetch_all(self, w_object: W_Root) -> W_Tuple:
        items = new_array(W_Root, len(self.keys))
        for index, w_key in enumerate(self.keys):
            items[index] = self.fetch(w_object, w_key)
        return W_Tuple(items)

    def to_repr(self) -> str:
        return _call_repr(self, self.keys, None)


class W_ItemGetter(W_Getter):
    @inline
    def type_of(self) -> W_Type:
        return ITEM_GETTER

    @inline
    def fetch(self, w_object: W_Root, w_key: W_Root) -> W_Root:
        return w_object.getitem(w_key)


class W_AttributeGetter(W_Getter):
    @inline
    def type_of(self) -> W_Type:
        return ATTRIBUTE_GETTER

    @inline
    def fetch(self, w_object: W_Root, w_key: W_Root) -> W_Root:
        if isinstance(w_key, W_Str) and not _is_dotted(w_key):
            return attributes.get_attribute(w_object, w_key)
        return _follow(w_object, attributes.to_name(w_key).text)


@foldable
def _is_dotted(name: W_Str) -> bool:
    return "." in name.text


def _follow(w_object: W_Root, path: str) -> W_Root:
    while (dot := path.find(".")) >= 0:
        w_object, path = attributes.get_attribute(w_object, new_str(path[:dot])), path[dot + 1 :]
    return attributes.get_attribute(w_object, new_str(path))


class W_MethodCaller(W_Root):
    args: Final[Array[W_Root]]  # the name first
    keywords: Final[Array[W_Str] | None]

    @inline
    def __init__(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
        self.args = args
        self.keywords = keywords

    @inline
    def type_of(self) -> W_Type:
        return METHOD_CALLER

    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        w_object, name = _only_argument(self, args, keywords), attributes.to_name(self.args[0])
        return attributes.get_attribute(w_object, name).call(
            space.skip(self.args, 1), self.keywords
        )

    def to_repr(self) -> str:
        return _call_repr(self, self.args, self.keywords)


@inline
def _only_argument(w_self: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    if keywords is not None:
        raise errors.type_error(f"{w_self.type_of().qualname}() takes no keyword arguments")
    if promote(len(args)) != 1:
        raise errors.type_error(f"{w_self.type_of().qualname} expected 1 argument, got {len(args)}")
    return args[0]


def _call_repr(w_self: W_Root, args: Array[W_Root], keywords: Array[W_Str] | None) -> str:
    parts = ["..."]
    if sequences.enter_repr(w_self):
        try:
            parts = []
            for index, w_argument in enumerate(args):
                named = -1 if keywords is None else index - len(args) + len(keywords)
                prefix = "" if keywords is None or named < 0 else keywords[named].text + "="
                parts.append(prefix + w_argument.to_repr())
        finally:
            sequences.leave_repr()
    return f"{errors.type_name(w_self)}({', '.join(parts)})"


@inline
def _keys(name: str, args: Array[W_Root], keywords: Array[W_Str] | None) -> Array[W_Root]:
    if keywords is not None:
        raise errors.type_error(f"{name}() takes no keyword arguments")
    if promote(len(args)) == 0:
        raise errors.type_error(f"{name} expected 1 argument, got 0")
    return args


@constructor(ITEM_GETTER)
@inline
def new_item_getter(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    return W_ItemGetter(_keys("itemgetter", args, keywords))


@constructor(ATTRIBUTE_GETTER)
@inline
def new_attribute_getter(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    _check_names(_keys("attrgetter", args, keywords))
    return W_AttributeGetter(args)


@pure
def _check_names(args: Array[W_Root]) -> None:
    for w_name in args:
        if not isinstance(w_name.plain(), W_Str):
            raise errors.type_error("attribute name must be a string")


@constructor(METHOD_CALLER)
def new_method_caller(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_MethodCaller:
    if len(args) == (0 if keywords is None else len(keywords)):
        raise errors.type_error("methodcaller needs at least one argument, the method name")
    if not isinstance(args[0].plain(), W_Str):
        raise errors.type_error("method name must be a string")
    return W_MethodCaller(args, keywords)


@method(ITEM_GETTER)
@method(ATTRIBUTE_GETTER)
def __reduce__(self: W_Getter, /) -> W_Root:
    return new_pair(self.type_of(), W_Tuple(self.keys))


@method(METHOD_CALLER, "__reduce__")
def reduce_caller(self: W_MethodCaller, /) -> W_Root:
    if self.keywords is None:
        return new_pair(METHOD_CALLER, W_Tuple(self.args))
    w_maker = PARTIAL.call(space.prepend(METHOD_CALLER, self.args), self.keywords)
    return new_pair(w_maker, w_empty_tuple)


expose(W_ItemGetter, ITEM_GETTER)
expose(W_AttributeGetter, ATTRIBUTE_GETTER)
expose(W_MethodCaller, METHOD_CALLER)
