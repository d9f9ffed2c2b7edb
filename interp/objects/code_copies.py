"""`code.replace`, for the changes that leave a code's instructions as they are."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interp import code as codes
from interp.code import Code
from interp.objects import attributes, errors, space
from interp.objects.base import W_Root
from interp.objects.frame_methods import co_flags
from interp.objects.gateway import method
from interp.objects.strings import W_Str
from interp.objects.tuples import W_Tuple
from interp.objects.types import CODE
from translator.restricted.arrays import Array, new_array

_ITERABLE_COROUTINE = 0x100


def _copier() -> Callable[[Code], Code]:
    """Generated, so that it misses no field. Not restricted Python."""
    lines = [f"copy.{name} = code.{name}" for name in Code.__annotations__]
    scope: dict[str, Any] = {"__name__": __name__, "Code": Code}
    heading = ["def _copy(code: Code) -> Code:", "copy = Code()"]
    exec("\n    ".join([*heading, *lines, "return copy"]), scope)
    copier: Callable[[Code], Code] = scope["_copy"]
    return copier


_copy = _copier()


@method(CODE)
def replace(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    code = args[0]
    assert isinstance(code, Code)
    if len(args) - (0 if keywords is None else len(keywords)) > 1:
        raise errors.type_error("replace() takes no positional arguments")
    copy = _copy(code)
    if keywords is not None:
        for index, keyword in enumerate(keywords):
            _change(copy, keyword.text, args[1 + index])
    return copy


def _rename_variables(code: Code, names: Array[W_Root]) -> None:
    if len(names) != code.parameter_count() or len(names) != len(code.variables) - code.free_count:
        raise errors.unsupported("renaming a code's variables unless they are all parameters")
    variables = new_array(W_Str, len(code.variables))
    for index, name in enumerate(code.variables):
        variables[index] = attributes.to_name(names[index]) if index < len(names) else name
    code.variables = variables


def _change(code: Code, field: str, w_value: W_Root) -> None:
    if field == "co_name" and isinstance(w_value, W_Str):
        code.name = w_value
    elif field == "co_qualname" and isinstance(w_value, W_Str):
        code.qualname = w_value
    elif field == "co_varnames" and isinstance(w_value, W_Tuple):
        _rename_variables(code, w_value.items)
    elif field != "co_flags":
        raise errors.unsupported(f"replacing a code's {field}")
    elif space.to_word(w_value) != co_flags(code):
        is_generator = code.kind == codes.GENERATOR_BODY and code.flavor == codes.GENERATOR
        if not is_generator or space.to_word(w_value) != co_flags(code) | _ITERABLE_COROUTINE:
            raise errors.unsupported("replacing a code's flags")
        code.flavor = codes.AWAITABLE_GENERATOR
