"""Instructions that make functions and classes, and call things."""

from __future__ import annotations

from interp.code import Code
from interp.instructions.encoding import instruction
from interp.objects import (
    attributes,
    classes,
    dict_methods,
    errors,
    lists,
    names,
    space,
    special,
    types,
)
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import W_Method
from interp.objects.dicts import KEYS, VALUES, W_Dict
from interp.objects.errors import type_name
from interp.objects.functions import W_Cell, W_Function
from interp.objects.lists import W_List
from interp.objects.strings import W_Str
from interp.objects.supers import new_super
from interp.objects.tuples import W_Tuple, sketch_tuple, unknown_word
from translator.restricted.arrays import Array, copy_items, new_array
from translator.restricted.hints import (
    by_class,
    is_known,
    not_none,
    out_of_line,
    promote,
    rare,
    sketching,
    transfer,
)


@instruction()
def call(w_callable: W_Root, keywords: Array[W_Str] | None, args: Array[W_Root]) -> W_Root:
    return w_callable.call(args, keywords)


@instruction()
def call_method(name: W_Str, keywords: Array[W_Str] | None, args: Array[W_Root]) -> W_Root:
    """For calls whose arguments have no effects. The first of `args` is the receiver."""
    return attributes.call_method(args[0], name, args, keywords)


# Other method calls take three steps, since the method is found before its arguments are computed.
@instruction()
def find_method(w_object: W_Root, name: W_Str) -> W_Root | None:
    return attributes.find_method(w_object, name)


@instruction()
def method_receiver(w_method: W_Root | None, w_object: W_Root, name: W_Str) -> W_Root:
    """The object, or its attribute if that is not a method."""
    if w_method is not None:
        return w_object
    # Compiled code has forgotten which of the object's classes gave no method.
    if is_known(w_object) and attributes.find_method(w_object, name) is not None:
        rare()
    return attributes.get_attribute(w_object, name)


@instruction()
def call_found(
    w_method: W_Root | None, keywords: Array[W_Str] | None, args: Array[W_Root]
) -> W_Root:
    if w_method is None:
        return args[0].call(space.skip(args, 1), keywords)
    return w_method.call(args, keywords)


@instruction()
def call_super(w_callable: W_Root, w_class_cell: W_Root, w_self: W_Root | None) -> W_Root:
    """`super()`, which would otherwise need its caller's frame."""
    if promote(w_callable) is not types.SUPER:
        return space.call0(w_callable)
    assert isinstance(w_class_cell, W_Cell)
    w_class = w_class_cell.w_value
    if w_self is None:
        raise errors.runtime_error("super(): arg[0] deleted")
    if w_class is None:
        raise errors.runtime_error("super(): empty __class__ cell")
    return new_super(w_class, w_self)


@instruction()
def cell_contents(w_cell: W_Root) -> W_Root | None:
    assert isinstance(w_cell, W_Cell)
    return w_cell.w_value


@instruction()
def call_globals(w_function: W_Function, w_callable: W_Root) -> W_Root:
    """`globals()`, which would otherwise need its caller's frame."""
    from interp.modules.builtins_frames import w_globals_function

    return (
        w_function.globals.w_dict if w_callable is w_globals_function else space.call0(w_callable)
    )


@instruction()
def call_spread(w_callable: W_Root, w_args: W_Root, w_options: W_Root | None) -> W_Root:
    args = _spread(w_args, w_callable)
    if w_options is None:
        return w_callable.call(args, None)
    assert isinstance(w_options, W_Dict)
    if sketching():
        if isinstance(w_callable, W_Function):
            w_callable.sketch_call(args, w_options)
        elif isinstance(w_callable, W_Method) and isinstance(w_callable.w_function, W_Function):
            w_callable.w_function.sketch_call(space.prepend(w_callable.w_self, args), w_options)
    return call_with_options(w_callable, args, w_options)


@by_class
def _spread(w_args: W_Root, w_callable: W_Root) -> Array[W_Root]:
    if isinstance(w_args, W_Tuple):
        return w_args.items
    if isinstance(w_args, W_List):
        return sketch_tuple(w_args.item(unknown_word())).items if sketching() else w_args.to_array()
    if not special.is_iterable(w_args):
        raise _bad_call(
            w_callable, f"argument after * must be an iterable, not {type_name(w_args)}"
        )
    return lists.list_from(w_args).to_array()


@out_of_line
def call_with_options(w_callable: W_Root, args: Array[W_Root], w_options: W_Dict) -> W_Root:
    if w_options.size == 0:
        return w_callable.call(args, None)
    keywords = new_array(W_Str, w_options.size)
    all_args = new_array(W_Root, len(args) + len(keywords))
    copy_items(args, 0, all_args, 0, len(args))
    entry = -1
    for index in range(len(keywords)):
        entry = w_options.next_entry(entry + 1)
        w_key = not_none(w_options.key_at(entry)).plain()
        if not isinstance(w_key, W_Str):
            raise errors.type_error("keywords must be strings")
        keywords[index] = w_key
        all_args[len(args) + index] = w_options.value_at(entry)
    return w_callable.call(all_args, keywords)


@instruction()
def merge_options(w_callable: W_Root, w_options: W_Root, w_mapping: W_Root) -> None:
    assert isinstance(w_options, W_Dict)
    transfer(w_mapping, KEYS, w_options, KEYS)
    transfer(w_mapping, VALUES, w_options, VALUES)
    _merge_options(w_callable, w_options, w_mapping)


@out_of_line
def _merge_options(w_callable: W_Root, w_options: W_Dict, w_mapping: W_Root) -> None:
    if (w_dict := dict_methods.readable_dict(w_mapping)) is not None:
        if w_options.size != 0:
            entry = -1
            while (entry := w_dict.next_entry(entry + 1)) >= 0:
                _require_new(w_callable, w_options, not_none(w_dict.key_at(entry)))
        w_options.put_all(w_dict)
    elif (keys := dict_methods.keys_of(w_mapping)) is not None:
        for w_key in keys:
            _require_new(w_callable, w_options, w_key)
            w_options.put(w_key, w_mapping.getitem(w_key))
    else:
        problem = f"argument after ** must be a mapping, not {type_name(w_mapping)}"
        raise _bad_call(w_callable, problem)


def _require_new(w_callable: W_Root, w_options: W_Dict, w_key: W_Root) -> None:
    if w_options.get(w_key) is not None:
        raise _bad_call(w_callable, f"got multiple values for keyword argument '{w_key.to_str()}'")


def _bad_call(w_callable: W_Root, problem: str) -> OperationError:
    w_name = attributes.find_attribute(w_callable, names.QUALNAME)
    if w_name is None:
        return errors.type_error(f"{w_callable.to_str()} {problem}")
    w_module = attributes.find_attribute(w_callable, names.MODULE)
    module = w_module.text if isinstance(w_module, W_Str) else "builtins"
    prefix = "" if module == "builtins" else module + "."
    return errors.type_error(f"{prefix}{w_name.to_str()}() {problem}")


@instruction()
def make_function(
    w_function: W_Function,
    w_code: W_Root,
    w_defaults: W_Root,
    w_keyword_defaults: W_Root | None,
    w_annotations: W_Root | None,
    w_closure: W_Root,
) -> W_Root:
    assert isinstance(w_code, Code)
    assert isinstance(w_defaults, W_Tuple)
    assert isinstance(w_closure, W_Tuple)
    w_new = W_Function(w_code, w_function.globals, w_closure.items, w_defaults.items)
    if w_keyword_defaults is not None:
        assert isinstance(w_keyword_defaults, W_Dict)
        w_new.w_keyword_defaults = w_keyword_defaults
    if w_annotations is not None:
        w_new.w_annotations = w_annotations
    return w_new


@instruction()
def load_build_class() -> W_Root:
    return classes.w_build_class
