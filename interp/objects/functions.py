"""Python functions, their cells, and binding a call's arguments to their parameters."""

from __future__ import annotations

from typing import Final

from interp.code import Code
from interp.objects import argument_errors, space, types
from interp.objects.base import W_Root
from interp.objects.descriptors import address_of
from interp.objects.dicts import W_Dict, values_under
from interp.objects.ints import compare_words, new_bool
from interp.objects.module import Globals
from interp.objects.singletons import w_NotImplemented
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple, either, sketch_tuple, unknown_word, w_empty_tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, as_nullable, new_array
from translator.restricted.hints import (
    foldable,
    inline,
    is_constant,
    out_of_line,
    predicted,
    promote,
    recall,
    sketching,
    stable,
)


class W_Cell(W_Root):
    w_value: W_Root | None

    @inline
    def __init__(self, w_value: W_Root | None) -> None:
        self.w_value = w_value

    @inline
    def type_of(self) -> W_Type:
        return types.CELL

    def compare(self, op: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Cell):
            return w_NotImplemented
        w_mine, w_theirs = self.w_value, w_other.w_value
        if w_mine is None or w_theirs is None:
            return new_bool(compare_words(op, int(w_mine is not None), int(w_theirs is not None)))
        return space.compare(op, w_mine, w_theirs)


class Details:
    """What few functions ever have changed."""

    w_doc: W_Root
    w_module: W_Root
    w_dict: W_Dict

    def __init__(self, code: Code, w_module: W_Root) -> None:
        self.w_doc = code.w_doc
        self.w_module = w_module
        self.w_dict = W_Dict()


@stable
class W_Function(W_Root):
    code: Code  # after changing it, call `adoption.check_all`
    globals: Final[Globals]
    closure: Final[Array[W_Root]]
    defaults: Array[W_Root]
    w_keyword_defaults: W_Dict | None
    # A tuple of names and values in turn, until it is asked for.
    w_annotations: W_Root | None
    details: Details | None
    # Its name and qualified name, where they are not its code's. Its generators share the array.
    names: Array[W_Str] | None

    @inline
    def __init__(
        self, code: Code, globals_: Globals, closure: Array[W_Root], defaults: Array[W_Root]
    ) -> None:
        self.code = code
        self.globals = globals_
        self.closure = closure
        self.defaults = defaults
        self.w_keyword_defaults = None
        self.w_annotations = None
        self.details = None
        self.names = None

    @inline
    def type_of(self) -> W_Type:
        return types.FUNCTION

    @inline
    def call(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        if is_constant(keywords) and is_constant(promote(len(args))):
            code = promote(self.code)
            if is_constant(code):
                return invoke(self, code, self._bind(code, args, keywords))
        elif sketching() and is_constant(promote(self.code)):
            return invoke(self, self.code, self._sketch_binding(self.code, args))
        return self._call_any(args, keywords)

    @inline
    def sketch_call(self, args: Array[W_Root], w_options: W_Dict) -> None:
        """For a sketch of a call with `**`."""
        if is_constant(code := promote(self.code)):
            invoke(self, code, self._sketch_binding(code, args, w_options))

    @inline
    def _sketch_binding(
        self, code: Code, args: Array[W_Root], w_options: W_Dict | None = None
    ) -> Array[W_Root]:
        """With an unknown count, a parameter may get any argument that could be in its place."""
        bound = new_array(W_Root, code.parameter_count())
        for position in range(code.positional + code.keyword_only):
            w_value = self.default_for(code, position)
            if not is_constant(promote(len(args))) or position < len(args):
                w_value = _either_of(w_value, args[position])
            if w_options is not None and not w_options.never_has(code.variables[position]):
                w_named = recall(
                    w_options, values_under(code.variables[position]), w_options.value_at(0)
                )
                w_value = _either_of(w_value, w_named)
            if w_value is None:
                raise argument_errors.missing(self, bound)
            bound[position] = w_value
        if code.has_rest:
            bound[code.positional + code.keyword_only] = sketch_tuple(args[unknown_word()])
        if code.has_options:
            bound[len(bound) - 1] = W_Dict() if w_options is None else w_options
        return bound

    def _call_any(self, args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
        code = self.code
        if keywords is not None or len(args) != code.plain_count:
            args = self._bind_any(code, args, keywords)
        return code.entry(self, args)

    @out_of_line
    def _bind_any(
        self, code: Code, args: Array[W_Root], keywords: Array[W_Str] | None
    ) -> Array[W_Root]:
        return self._bind(code, args, keywords)

    @inline
    def _bind(
        self, code: Code, args: Array[W_Root], keywords: Array[W_Str] | None
    ) -> Array[W_Root]:
        """The value of each parameter."""
        total = promote(len(args))
        if keywords is None and total == code.plain_count:
            return args
        given = total - (0 if keywords is None else len(keywords))
        bound = new_array(W_Root, code.parameter_count())
        taken = min(given, code.positional)
        space.copy_arguments(args, 0, bound, 0, taken)
        named = code.positional + code.keyword_only
        if code.has_rest:
            bound[named] = _rest(args, taken, given - taken)
        w_options = W_Dict() if code.has_options else None
        if w_options is not None:
            bound[len(bound) - 1] = w_options
        if keywords is not None:
            for index in range(len(keywords)):
                position = _position_of(code, keywords[index])
                if position >= 0 and as_nullable(bound)[position] is None:
                    bound[position] = args[given + index]
                elif position < 0 and w_options is not None:
                    w_options.setitem(keywords[index], args[given + index])
                else:
                    raise argument_errors.bad_keyword(self, keywords, index, position >= 0)
        if given > taken and not code.has_rest:
            raise argument_errors.too_many(self, given, bound)
        for position in range(taken, named):
            if as_nullable(bound)[position] is None:
                w_default = self.default_for(code, position)
                if w_default is None:
                    raise argument_errors.missing(self, bound)
                bound[position] = w_default
        return bound

    @inline
    def default_for(self, code: Code, position: int) -> W_Root | None:
        if position < code.positional:
            defaults = self.defaults
            index = position - code.positional + promote(len(defaults))
            return None if index < 0 else defaults[index]
        w_defaults = self.w_keyword_defaults
        return None if w_defaults is None else w_defaults.lookup(code.variables[position])

    @inline
    def is_method(self) -> bool:
        return True

    def get_details(self) -> Details:
        details = self.details
        if details is None:
            details = self.details = Details(self.code, self.globals.module_name())
        return details

    def qualname(self) -> str:
        return self.full_name().text

    def short_name(self) -> W_Str:
        return self.code.name if self.names is None else self.names[0]

    def full_name(self) -> W_Str:
        return self.code.qualname if self.names is None else self.names[1]

    def rename(self, short_name: W_Str, full_name: W_Str) -> None:
        self.names = array_of(W_Str, [short_name, full_name])

    def get_own(self, name: W_Str) -> W_Root | None:
        return None if self.details is None else self.details.w_dict.get(name)

    def set_own(self, name: W_Str, w_value: W_Root | None) -> bool:
        w_dict = self.get_details().w_dict
        if w_value is None:
            return w_dict.remove(name) is not None
        w_dict.put(name, w_value)
        return True

    def to_repr(self) -> str:
        return f"<function {self.qualname()} at {address_of(self)}>"


@predicted
def invoke(w_function: W_Function, code: Code, bound: Array[W_Root]) -> W_Root:
    """Call a function whose code is `code`. The translator makes this a direct call."""
    return code.entry(w_function, bound)


@inline
def _either_of(w_first: W_Root | None, w_second: W_Root) -> W_Root:
    return w_second if w_first is None else either(w_first, w_second)


@inline
def _rest(args: Array[W_Root], start: int, count: int) -> W_Tuple:
    if count == 0:
        return w_empty_tuple
    items = new_array(W_Root, count)
    space.copy_arguments(args, start, items, 0, count)
    return W_Tuple(items)


@foldable
def _position_of(code: Code, keyword: W_Str) -> int:
    for position in range(code.positional_only, code.positional + code.keyword_only):
        if code.variables[position].text == keyword.text:
            return position
    return -1
