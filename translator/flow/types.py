"""The machine types of flow graphs.

A type is a string, so that it hashes, compares and pickles cheaply: one of the names below, a
class name ("interp.objects.base.W_Root"), an array ("[int") or a function ("(int,str)bool").
Every reference type includes null.
"""

from functools import cache

Type = str

VOID = "void"
BOOL = "bool"
INT = "int"  # a signed 64-bit word
FLOAT = "float"
STR = "str"  # the host's string of UTF-16 units
HANDLE = "handle"  # any other object of the host's library
WEAK = "weak"  # the host's weak reference
BUILDER = "builder"  # the host's string builder
NULL = "null"  # the type of the constant None, which fits every reference type

# Storage for array items only. Reading one gives an INT.
BYTE = "byte"  # unsigned
INT32 = "int32"

UNBOXED = frozenset({BOOL, INT, FLOAT})
_NOT_CLASSES = UNBOXED | {VOID, STR, BUILDER, HANDLE, WEAK, NULL, BYTE, INT32}


def array_of(item: Type) -> Type:
    return "[" + item


def is_array(type_: Type) -> bool:
    return type_[0] == "["


def item_of(array: Type) -> Type:
    """The type of the value that reading an item of `array` gives."""
    item = array[1:]
    return INT if item in (BYTE, INT32) else item


def function_of(params: tuple[Type, ...], result: Type) -> Type:
    return f"({','.join(params)}){result}"


def is_function(type_: Type) -> bool:
    return type_[0] == "("


@cache
def signature_of(function: Type) -> tuple[tuple[Type, ...], Type]:
    """Undo `function_of`. Class names hold no parentheses or commas."""
    params: list[Type] = []
    depth, start = 0, 1
    for index, char in enumerate(function):
        depth += (char == "(") - (char == ")")
        if (char == "," and depth == 1) or depth == 0:
            if index > start:
                params.append(function[start:index])
            start = index + 1
        if depth == 0:
            break
    return tuple(params), function[start:]


def is_class(type_: Type) -> bool:
    return type_ not in _NOT_CLASSES and type_[0] not in "[("


def is_reference(type_: Type) -> bool:
    return type_ not in UNBOXED and type_ != VOID
