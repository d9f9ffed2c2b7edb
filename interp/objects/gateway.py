"""Makes Python's built-in functions and methods out of annotated restricted functions.

This module runs while the interpreter is imported, and is not restricted Python. For

    @method(types.LIST)
    def insert(self: W_List, index: int, w_item: W_Root, /) -> None: ...

it generates a restricted wrapper that checks the count, matches keywords, converts each argument
and boxes the result. A parameter's annotation chooses its conversion:

    W_Root            as it is                 int     by `__index__`, and must fit a word
    any other class   `plain`, and checked     float   any real number
    str               a string's text          bool    its truth
    X | None = None   None when it is omitted  rest    (by this name) the other positionals

Python sees a function's name less any `w_` before it and `_` after it, and likewise its
parameters. A function whose parameters end in `args, keywords` gets them as they come.
"""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable
from functools import cache
from types import CodeType, NoneType
from typing import Any, TypeVar

from interp.objects import space
from interp.objects.base import W_Root
from interp.objects.descriptors import W_Builtin, W_ClassMethod, W_GetSet
from interp.objects.floats import new_float
from interp.objects.ints import new_bool, new_int
from interp.objects.signatures import Signature
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern, new_str
from interp.objects.table import W_Table
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, as_nullable
from translator.restricted.hints import inline, not_none, promote

F = TypeVar("F", bound=Callable[..., Any])

_CONVERTERS = {int: space.to_word, float: space.to_float, bool: space.truth}
_BOXES = {int: new_int, float: new_float, bool: new_bool, str: new_str}
_HELPERS = {"as_nullable": as_nullable, "not_none": not_none, "promote": promote, "w_None": w_None}
_taken_names: set[str] = set()


def define(members: W_Table, name: str, w_value: W_Root) -> None:
    members.put(intern(name), w_value)


def own(w_type: W_Type, name: str) -> W_Root:
    """A member that a built-in type already has."""
    return not_none(w_type.members.get(intern(name)))


def method(w_type: W_Type, name: str = "") -> Callable[[F], F]:
    def register(body: F) -> F:
        w_method = builtin(body, _qualified(w_type, name, body), w_type)
        define(w_type.members, w_method.name, w_method)
        return body

    return register


def class_method(w_type: W_Type, name: str = "") -> Callable[[F], F]:
    """The first parameter is the class."""

    def register(body: F) -> F:
        w_function = builtin(body, _qualified(w_type, name, body), hidden=1)
        define(w_type.members, w_function.name, W_ClassMethod(w_function))
        return body

    return register


def static_method(w_type: W_Type, name: str = "") -> Callable[[F], F]:
    def register(body: F) -> F:
        w_function = builtin(body, _qualified(w_type, name, body))
        w_function.w_home = w_type if w_function.name == "__new__" else None
        define(w_type.members, w_function.name, w_function)
        return body

    return register


def getter(w_type: W_Type, name: str = "") -> Callable[[F], F]:
    def register(body: F) -> F:
        w_getter = builtin(body, _qualified(w_type, name, body), w_type)
        define(w_type.members, w_getter.name, W_GetSet(w_getter))
        return body

    return register


def setter(w_type: W_Type, name: str) -> Callable[[F], F]:
    """Follows the attribute's getter. If the value may be omitted, that is `del`."""

    def register(body: F) -> F:
        w_attribute = own(w_type, name)
        assert isinstance(w_attribute, W_GetSet)
        w_attribute.w_setter = builtin(body, _qualified(w_type, name, body), w_type)
        return body

    return register


def add_method(w_type: W_Type, name: str, body: Callable[..., Any], *fixed: object) -> None:
    """`method`, for a function that serves many and takes the `fixed` arguments first."""
    define(w_type.members, name, builtin(body, f"{w_type.qualname}.{name}", w_type, fixed=fixed))


def add_attribute(
    w_type: W_Type,
    name: str,
    get: Callable[..., Any],
    set_: Callable[..., Any] | None,
    *fixed: object,
) -> None:
    """`getter` and `setter`, likewise."""
    qualname = f"{w_type.qualname}.{name}"
    w_attribute = W_GetSet(builtin(get, qualname, w_type, fixed=fixed))
    if set_ is not None:
        w_attribute.w_setter = builtin(set_, qualname, w_type, fixed=fixed)
    define(w_type.members, name, w_attribute)


def constructor(w_type: W_Type, empty: Callable[..., W_Root] | None = None) -> Callable[[F], F]:
    """What calling the type does; it makes a value of exactly that type. `__new__` does the same,
    or calls `empty(args, keywords)` for a type that `__init__` fills, and wraps the value if it is
    given a subclass."""
    from interp.objects.instantiation import construct, construct_by_position

    def register(body: F) -> F:
        w_type.w_factory = builtin(body, w_type.qualname)
        w_maker = w_type.w_factory if empty is None else builtin(empty, w_type.qualname)
        params = inspect.signature(empty or body).parameters.values()
        is_positional = all(param.kind is param.POSITIONAL_ONLY for param in params)
        new = construct_by_position if is_positional else construct
        w_new = builtin(new, f"{w_type.qualname}.__new__", fixed=(w_type, w_maker))
        w_new.w_home = w_type
        define(w_type.members, "__new__", w_new)
        return body

    return register


def builtin(
    body: Callable[..., Any],
    qualname: str,
    w_owner: W_Type | None = None,
    *,
    module: str = "builtins",
    hidden: int = 0,
    fixed: tuple[object, ...] = (),
) -> W_Builtin:
    """Wrap a function. Python's arguments come after the `fixed` ones."""
    hidden = 1 if w_owner is not None else hidden
    return W_Builtin(qualname, module, w_owner, wrap(body, qualname, hidden, fixed))


def renamed(w_method: W_Root, qualname: str) -> W_Builtin:
    """The same method, under another name in its complaints about arguments."""
    assert isinstance(w_method, W_Builtin)
    return builtin(w_method.function.__globals__["body"], qualname, w_method.w_owner)


def public_name(name: str) -> str:
    return name if name.endswith("__") else name.removeprefix("w_").removesuffix("_")


def _qualified(w_type: W_Type, name: str, body: Callable[..., Any]) -> str:
    return f"{w_type.qualname}.{name or public_name(body.__name__)}"


def wrap(body: Callable[..., Any], qualname: str, hidden: int, fixed: tuple[object, ...]) -> Any:
    params = list(inspect.signature(body).parameters.values())[len(fixed) :]
    hints = {name: _evaluate(text, body) for name, text in body.__annotations__.items()}
    scope: dict[str, Any] = {"__name__": body.__module__, "body": body, **_HELPERS}
    scope.update((f"fixed{index}", value) for index, value in enumerate(fixed))
    arguments = [f"fixed{index}" for index in range(len(fixed))]
    if [param.name for param in params] == ["args", "keywords"]:
        lines: list[str] = []
        arguments += ["args", "keywords"]
    else:
        lines = _parse_arguments(params, hints, qualname, hidden, scope, arguments)
    call = f"body({', '.join(arguments)})"
    if hints["return"] is None:
        lines += [call, "return w_None"]
    elif hints["return"] in _BOXES:
        scope["box"] = _BOXES[hints["return"]]
        lines.append(f"return box({call})")
    else:
        lines.append(f"return {call}")
    exec(_compile("\n    ".join(["def wrapper(args, keywords):", *lines])), scope)
    wrapper = scope["wrapper"]
    name = f"{body.__name__}_as_{qualname.replace('.', '_')}"
    while f"{body.__module__}.{name}" in _taken_names:
        name += "_"
    _taken_names.add(f"{body.__module__}.{name}")
    wrapper.__name__ = wrapper.__qualname__ = name
    wrapper.__annotations__ = {
        "args": Array[W_Root],
        "keywords": Array[W_Str] | None,
        "return": W_Root,
    }
    return inline(wrapper)


def _parse_arguments(
    params: list[inspect.Parameter],
    hints: dict[str, Any],
    qualname: str,
    hidden: int,
    scope: dict[str, Any],
    arguments: list[str],
) -> list[str]:
    """The lines that put each argument in a local; adds to `scope` and `arguments` as it goes."""
    named = [param for param in params if param.name != "rest"]
    has_rest = len(named) < len(params)
    positional = sum(param.kind is not param.KEYWORD_ONLY for param in named)
    required = sum(param.default is param.empty for param in named)
    positional_only = max(hidden, sum(param.kind is param.POSITIONAL_ONLY for param in named))
    public = array_of(str, [public_name(param.name) for param in named])
    scope["signature"] = Signature(
        qualname, public, hidden, positional_only, positional, required, has_rest
    )
    lines = [
        "given = as_nullable(args)",
        "count = promote(len(args))",
        "if keywords is not None:",
        "    given = signature.arrange(args, keywords)",
        f"    count = {len(named)}",
        f"elif count < {required}" + (":" if has_rest else f" or count > {positional}:"),
        "    raise signature.count_error(count)",
    ]
    for param in params:
        prefix = f"{param.name}=" if param.kind is param.KEYWORD_ONLY else ""
        if param.name == "rest":
            arguments.append(prefix + "signature.rest(args, keywords)")
            continue
        index = named.index(param)
        arguments.append(f"{prefix}a{index}")
        conversion = _convert(index, hints[param.name], scope)
        if param.default is param.empty:
            lines += [f"w = not_none(given[{index}])", *conversion]
            continue
        scope[f"default{index}"] = param.default
        is_given = f"count > {index}" if index < positional else "keywords is not None"
        lines += [f"w = given[{index}] if {is_given} else None", "if w is None:"]
        lines += [f"    a{index} = default{index}", "else:"]
        lines += ["    " + line for line in conversion]
    return lines


def _convert(index: int, hint: Any, scope: dict[str, Any]) -> list[str]:
    """The lines that convert `w` into the local for that argument."""
    hint = next(arg for arg in typing.get_args(hint) or [hint] if arg is not NoneType)
    if hint is W_Root:
        return [f"a{index} = w"]
    if hint in _CONVERTERS:
        scope[f"convert{index}"] = _CONVERTERS[hint]
        return [f"a{index} = convert{index}(w)"]
    scope[f"Class{index}"] = W_Str if hint is str else hint
    expected = hint.__name__.removeprefix("W_").lower()
    return [
        "plain = w.plain()",
        f"if not isinstance(plain, Class{index}):",
        f"    raise signature.type_error({index}, {expected!r}, w)",
        f"a{index} = plain" + (".text" if hint is str else ""),
    ]


def _evaluate(annotation: Any, body: Callable[..., Any]) -> Any:
    if isinstance(annotation, str):
        return eval(_compile(annotation, "eval"), body.__globals__)
    return annotation


@cache
def _compile(source: str, mode: str = "exec") -> CodeType:
    code: CodeType = compile(source, "<gateway>", mode)
    return code
