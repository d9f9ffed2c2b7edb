"""The built-in type objects that the core of the interpreter refers to."""

from interp.objects.typeobject import W_Type
from translator.restricted.arrays import array_of

# Every built-in type, in the order of its making. Not restricted Python.
ALL: list[W_Type] = []


def builtin_type(
    name: str, *bases: W_Type, can_subclass: bool = False, has_dict: bool = False
) -> W_Type:
    """Make a prebuilt type while the interpreter is being imported. A dotted name has a module."""
    w_type = W_Type(name, array_of(W_Type, bases or ALL[:1]))
    inherited = [w_class for w_base in w_type.bases for w_class in w_base.mro]
    # Among built-in types, keeping the last of equal entries gives the C3 order.
    unique = [w for index, w in enumerate(inherited) if w not in inherited[index + 1 :]]
    w_type.mro = array_of(W_Type, [w_type, *unique])
    w_type.qualname = name.rpartition(".")[2]
    w_type.is_builtin = True
    w_type.can_subclass = can_subclass
    w_type.has_dict = has_dict
    ALL.append(w_type)
    w_type.version = len(ALL)
    if len(ALL) > 1:
        w_type.w_type = ALL[1]
    return w_type


OBJECT = builtin_type("object", can_subclass=True)
TYPE = OBJECT.w_type = builtin_type("type", can_subclass=True, has_dict=True)
OBJECT.by_identity = TYPE.by_identity = True
MODULE = builtin_type("module", can_subclass=True, has_dict=True)
FUNCTION = builtin_type("function", has_dict=True)
NONE = builtin_type("NoneType")
NOT_IMPLEMENTED = builtin_type("NotImplementedType")
ELLIPSIS = builtin_type("ellipsis")
INT = builtin_type("int", can_subclass=True)
BOOL = builtin_type("bool", INT)
FLOAT = builtin_type("float", can_subclass=True)
COMPLEX = builtin_type("complex", can_subclass=True)
STR = builtin_type("str", can_subclass=True)
BYTES = builtin_type("bytes", can_subclass=True)
TUPLE = builtin_type("tuple", can_subclass=True)
LIST = builtin_type("list", can_subclass=True)
DICT = builtin_type("dict", can_subclass=True)
SET = builtin_type("set", can_subclass=True)
FROZENSET = builtin_type("frozenset", can_subclass=True)
RANGE = builtin_type("range")
SLICE = builtin_type("slice")
BUILTIN_FUNCTION = builtin_type("builtin_function_or_method")
METHOD_DESCRIPTOR = builtin_type("method_descriptor")
WRAPPER_DESCRIPTOR = builtin_type("wrapper_descriptor")
METHOD_WRAPPER = builtin_type("method-wrapper")
GETSET_DESCRIPTOR = builtin_type("getset_descriptor")
MEMBER_DESCRIPTOR = builtin_type("member_descriptor")
METHOD = builtin_type("method")
CELL = builtin_type("cell")
CODE = builtin_type("code")
GENERATOR = builtin_type("generator")
SUPER = builtin_type("super", can_subclass=True)
PROPERTY = builtin_type("property", can_subclass=True)
CLASSMETHOD = builtin_type("classmethod", can_subclass=True)
STATICMETHOD = builtin_type("staticmethod", can_subclass=True)
FRAME = builtin_type("frame")
TRACEBACK = builtin_type("traceback")
BYTEARRAY = builtin_type("bytearray", can_subclass=True)
MEMORYVIEW = builtin_type("memoryview")

# The values are those that `collections.abc` declares.
SEQUENCE_KIND, MAPPING_KIND = 1 << 5, 1 << 6
for _w_type in (TUPLE, LIST, RANGE, MEMORYVIEW):
    _w_type.collection_kind = SEQUENCE_KIND
DICT.collection_kind = MAPPING_KIND
