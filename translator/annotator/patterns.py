"""Types that may hold type variables, and how annotations become them.

A pattern is a machine type, or one of ("var", name), ("array", item), ("type", class),
("function", result, *params) and ("instance", generic class, *arguments).
"""

import abc
import collections.abc
import re
import sys
import textwrap
import types as python_types
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

from translator.annotator.places import Refusal
from translator.flow import types
from translator.flow.types import Type
from translator.restricted import arrays, host

Pattern = str | tuple[Any, ...]

LIST = "translator.restricted.lists.List"
TUPLE = "translator.restricted.tuples.Tuple"  # generated for each sequence of item types
ERROR = "translator.restricted.context.Error"
NEVER = "never"
ANYTHING: Pattern = ("var", "object")

_SIMPLE: dict[object, Pattern] = {
    None: types.VOID,
    type(None): types.VOID,
    bool: types.BOOL,
    int: types.INT,
    float: types.FLOAT,
    str: types.STR,
    object: ANYTHING,
    typing.NoReturn: NEVER,
    typing.Never: NEVER,
    host.Builder: types.BUILDER,
    host.Weak: types.WEAK,
    host.Handle: types.HANDLE,
    arrays.Byte: types.BYTE,
    arrays.Int32: types.INT32,
    arrays.Bytes: types.array_of(types.BYTE),
    arrays.Int32s: types.array_of(types.INT32),
}
_PYTHON_MODULES = {"builtins", "typing", "types", "abc", "collections", "enum", "functools", "re"}
_TYPE_CHECKING_BLOCK = re.compile(r"^if (?:typing\.)?TYPE_CHECKING:.*\n((?:[ \t].*\n|\n)+)", re.M)


def variables_of(pattern: Pattern) -> list[str]:
    if isinstance(pattern, str):
        return []
    if pattern[0] == "var":
        return [pattern[1]]
    return [name for part in pattern[1:] for name in variables_of(part)]


def is_class_parameter(pattern: Pattern) -> bool:
    """A `type[T]` picks the instance of a generic function, and is not passed."""
    return isinstance(pattern, tuple) and pattern[0] == "type"


def instance_name(generic: str, arguments: tuple[Type, ...]) -> str:
    return f"{generic}<{';'.join(arguments)}>".translate(str.maketrans("(),", "{};"))


def own_bases(class_: type) -> list[type]:
    """The bases that are translated, as Python's own are not."""
    return [base for base in class_.__bases__ if base.__module__ not in _PYTHON_MODULES]


def lineage(class_: type) -> list[type]:
    bases = own_bases(class_)
    if len(bases) > 1:
        raise Refusal(f"class {class_.__qualname__} has more than one base")
    return [class_, *(lineage(bases[0]) if bases else ())]


def is_translatable(class_: type) -> bool:
    """Whether all the state of an instance is in fields that its classes declare."""
    stateless = (object, BaseException, Exception, typing.Generic, abc.ABC)
    return class_ not in stateless and all(
        base in stateless or base.__module__ not in _PYTHON_MODULES for base in class_.__mro__
    )


class AnnotationReader:
    def __init__(
        self, name_class: Callable[[type], str], close: Callable[[Pattern], Pattern]
    ) -> None:
        self._name_class = name_class
        self._close = close  # gives the machine type of a pattern with no variables
        self._checking_imports: dict[str, dict[str, Any]] = {}
        self._patterns: dict[tuple[int, str], Pattern] = {}

    def evaluate(self, annotation: Any, namespace: dict[str, Any]) -> Any:
        """The object that a postponed annotation stands for."""
        if isinstance(annotation, typing.ForwardRef):
            annotation = annotation.__forward_arg__
        if not isinstance(annotation, str):
            return annotation
        found: dict[str, Any] = {}
        while True:
            try:
                return self.evaluate(eval(annotation, namespace, found), namespace)
            except NameError as error:
                assert error.name is not None
                found[error.name] = self._missing_name(error.name, namespace)
            except (AttributeError, SyntaxError, TypeError) as error:
                raise Refusal(f"cannot evaluate the annotation `{annotation}`: {error}") from None

    def pattern(self, annotation: Any, namespace: dict[str, Any]) -> Pattern:
        if not isinstance(annotation, str):
            return self._close(self._convert(self.evaluate(annotation, namespace), namespace))
        key = (id(namespace), annotation)
        if key not in self._patterns:
            self._patterns[key] = self.pattern(self.evaluate(annotation, namespace), namespace)
        return self._patterns[key]

    def _convert(self, annotation: Any, namespace: dict[str, Any]) -> Pattern:
        if isinstance(annotation, typing.Hashable) and annotation in _SIMPLE:
            return _SIMPLE[annotation]
        if isinstance(annotation, typing.TypeVar):
            return ("var", annotation.__name__)
        if isinstance(annotation, typing.NewType):
            return self.pattern(annotation.__supertype__, namespace)
        origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)

        def convert(parts: Any) -> list[Pattern]:
            return [self.pattern(part, namespace) for part in parts]

        if origin in (typing.Union, python_types.UnionType):
            return self._union(
                annotation, [self.evaluate(a, namespace) for a in arguments], namespace
            )
        if origin in (typing.Final, typing.Annotated):
            return self.pattern(arguments[0], namespace)
        if origin is typing.Literal:
            return self.pattern(type(arguments[0]), namespace)
        if origin is collections.abc.Callable and isinstance(arguments[0], list):
            result, *params = convert([arguments[1], *arguments[0]])
            return ("function", types.VOID if result == NEVER else result, *params)
        if origin is arrays.Array or origin is type:
            return ("array" if origin is arrays.Array else "type", *convert(arguments))
        if origin is list or (origin is tuple and ... not in arguments):
            return ("instance", LIST if origin is list else TUPLE, *convert(arguments))
        if isinstance(origin, type) and is_translatable(origin):
            return ("instance", self._name_class(origin), *convert(arguments))
        if isinstance(annotation, type) and issubclass(annotation, int):
            return types.INT
        if isinstance(annotation, type) and is_translatable(annotation):
            name = self._name_class(annotation)
            variables = convert(getattr(annotation, "__parameters__", ()))
            return ("instance", name, *variables) if variables else name
        text = annotation.__name__ if isinstance(annotation, type) else annotation
        raise Refusal(f"`{text}` is not a restricted type")

    def _union(self, union: object, members: list[Any], namespace: dict[str, Any]) -> Pattern:
        present = [member for member in members if member not in (None, type(None))]
        if len(present) == 1:
            pattern = self.pattern(present[0], namespace)
            if pattern in types.UNBOXED:
                raise Refusal(f"`{union}` is not a restricted type: a number cannot be None")
            return pattern
        if all(isinstance(member, type) and is_translatable(member) for member in present):
            for base in lineage(present[0]):
                if all(issubclass(member, base) for member in present):
                    return self.pattern(base, namespace)
        raise Refusal(f"`{union}` is not a restricted type: its members have no common base")

    def _missing_name(self, name: str, namespace: dict[str, Any]) -> object:
        module = namespace.get("__name__", "")
        if module not in self._checking_imports:
            imports = self._checking_imports[module] = dict(namespace)
            source = (
                Path(namespace["__file__"]).read_text("utf-8") if "__file__" in namespace else ""
            )
            for block in _TYPE_CHECKING_BLOCK.findall(source):
                try:
                    exec(textwrap.dedent(block), imports)
                except ImportError as error:
                    del self._checking_imports[module]
                    raise Refusal(f"a TYPE_CHECKING import of {module} fails: {error}") from None
        if name in self._checking_imports[module]:
            return self._checking_imports[module][name]
        # A quoted name inside an alias has lost the module that it was written in.
        package = module.partition(".")[0]
        classes = [
            class_
            for other_name, other in list(sys.modules.items())
            if other_name.partition(".")[0] == package or not package
            if isinstance(class_ := getattr(other, "__dict__", {}).get(name), type)
            and class_.__module__ == other_name
        ]
        if len(classes) != 1:
            raise Refusal(f"the name `{name}` in an annotation is not defined")
        return classes[0]
