"""Importing this module fills the tables of all built-in types and modules."""

# ruff: noqa: F401
from interp.instructions import dispatch
from interp.modules import (
    builtins,
    builtins_async,
    builtins_code,
    builtins_frames,
    builtins_loops,
    builtins_text,
    machine,
    math,
    streams,
    system,
    time,
)
from interp.objects import (
    adapters,
    aliases,
    bytes_methods,
    classes,
    complex_methods,
    dict_methods,
    exception_kinds,
    float_methods,
    frame_methods,
    function_methods,
    generators,
    int_methods,
    list_methods,
    namespaces,
    object_methods,
    properties,
    ranges,
    set_methods,
    str_methods,
    supers,
    text_iterators,
    text_methods,
    type_methods,
)
