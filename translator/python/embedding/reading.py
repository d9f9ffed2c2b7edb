"""Reads a library's API from its source."""

import ast
import builtins
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from translator.python.embedding import api
from translator.python.embedding.api import (
    ANY,
    BOOL,
    NONE,
    STR,
    Attribute,
    Class,
    Function,
    Library,
    Module,
    Parameter,
    Shape,
)
from translator.python.embedding.scopes import (
    Defined,
    Scope,
    assigned_names,
    read_scopes,
    statements,
)
from translator.python.embedding.shaping import Shaper, standard_name

_FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_ENUMS = {"Enum", "IntEnum", "StrEnum"}


def read_library(path: Path) -> Library:
    scopes, reader, modules = read_scopes(path), _Reader(), []
    for scope in scopes.values():
        if not any(part.startswith("_") for part in scope.name.split(".")[1:]):
            modules.append(reader.module(scope))
    name = path.stem if path.is_file() else path.name
    version = scopes[name].literal("__version__") if name in scopes else None
    imports = {each for scope in scopes.values() for each in scope.imports}
    return Library(
        name, version if isinstance(version, str) else None, modules, reader.finish(), imports
    )


class _Reader:
    def __init__(self) -> None:
        self.shaper = Shaper(self._class_shape, self._function)
        self.classes: dict[Defined, Class] = {}
        self.filled: set[Class] = set()
        self.functions: dict[Defined, Function] = {}

    def module(self, scope: Scope) -> Module:
        members: api.Members = {}
        for name, found in scope.exports().items():
            if isinstance(found.node, ast.ClassDef):
                if self._class_shape(found).name != "dict":
                    self.classes[found].home = self.classes[found].home or (scope.name, name)
            elif isinstance(found.node, _FunctionNode):
                members[name] = replace(self._function(found), name=name)
            elif name[0] != "_" and (shape := self._variable(found.node, found.scope)) is not None:
                members[name] = Attribute(name, shape, not name.isupper(), is_static=True)
        return Module(scope.name, _doc(scope.tree), members)

    def finish(self) -> dict[Shape, Class]:
        while unfilled := [
            each for each, class_ in self.classes.items() if class_ not in self.filled
        ]:
            for found in unfilled:
                self._fill(found)
        return {each.shape: each for each in self.classes.values()}

    def _variable(self, node: ast.Assign | ast.AnnAssign, scope: Scope) -> Shape | None:
        """None for what is probably an alias or a detail: it has no type that can be seen."""
        if isinstance(node, ast.AnnAssign) and not ast.unparse(node.annotation).endswith("Final"):
            if standard_name(scope.meaning(node.annotation)) == "TypeAlias":
                return None
            return self._parameter_shape(node.annotation, None, scope, ANY)
        shape = self.shaper.expression(node.value, scope, {})
        return None if shape in (ANY, NONE) else shape

    def _function(self, found: Defined) -> Function:
        if found not in self.functions:
            assert isinstance(found.node, _FunctionNode)
            self.functions[found] = Function(found.name, [], ANY)  # to its own recursive calls
            self.functions[found] = self._signature(found.node, found.scope, None, {})
        return self.functions[found]

    def _signature(
        self, node: _FunctionNode, scope: Scope, owner: Class | None, known: Mapping[str, Shape]
    ) -> Function:
        own, given = ANY if owner is None else owner.shape, node.args
        decorators = _decorators(node, scope)
        positional = given.posonlyargs + given.args
        defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults]
        listed = [
            (each, api.POSITIONAL, value) for each, value in zip(positional, defaults, strict=True)
        ]
        listed += [(given.vararg, api.REST, None)] if given.vararg else []
        listed += [
            (each, api.KEYWORD, value)
            for each, value in zip(given.kwonlyargs, given.kw_defaults, strict=True)
        ]
        listed += [(given.kwarg, api.OPTIONS, None)] if given.kwarg else []
        parameters = []
        for argument, kind, default in listed:
            shape = self._parameter_shape(argument.annotation, default, scope, own)
            if kind in (api.REST, api.OPTIONS):
                shape = Shape("row", (shape,)) if kind == api.REST else Shape("dict", (STR, shape))
            parameters.append(Parameter(argument.arg, shape, kind, default))
        known = {**known, **{each.name: each.shape for each in parameters}}
        if owner is not None and "staticmethod" not in decorators and positional:
            known[parameters.pop(0).name] = ANY if "classmethod" in decorators else own
        if isinstance(node, ast.AsyncFunctionDef) or "contextmanager" in " ".join(
            map(ast.unparse, node.decorator_list)
        ):
            result = ANY
        elif node.returns is not None:
            result = self.shaper.annotation(node.returns, scope, own)
        else:
            is_stub = owner is not None and owner.is_interface or "abstractmethod" in decorators
            result = ANY if is_stub else self.shaper.result_of(node, scope, known)
        is_static = owner is None or bool({"staticmethod", "classmethod"} & decorators.keys())
        doc = _doc(node)
        return Function(
            node.name, parameters, result, doc, is_static, "abstractmethod" in decorators
        )

    def _parameter_shape(
        self, annotation: ast.expr | None, default: ast.expr | None, scope: Scope, own: Shape
    ) -> Shape:
        evident = ANY if default is None else self.shaper.expression(default, scope, {})
        if annotation is None:
            return evident if evident in (BOOL, STR) else ANY  # a default of 1 may stand for 1.5
        shape = self.shaper.annotation(annotation, scope, own)
        return ANY if shape == NONE else api.optional(shape) if evident == NONE else shape

    def _class_shape(self, found: Defined) -> Shape:
        if found in self.classes:
            return self.classes[found].shape
        node = found.node
        assert isinstance(node, ast.ClassDef)
        class_ = self.classes[found] = Class(found.scope.name, node.name, _doc(node))
        for base in node.bases:
            meaning = found.scope.meaning(base.value if isinstance(base, ast.Subscript) else base)
            name, shape = standard_name(meaning), ANY
            if (
                isinstance(meaning, Defined)
                and isinstance(meaning.node, ast.ClassDef)
                and meaning != found
            ):
                if (shape := self._class_shape(meaning)).name != "dict":
                    class_.bases.append(inherited := self.classes[meaning])
                    if inherited.kind in (api.ENUM, api.EXCEPTION):
                        class_.kind = inherited.kind
            builtin = getattr(builtins, name, None)
            if name == "TypedDict" or shape.name == "dict":
                del self.classes[found]
                return Shape("dict", (STR, ANY))
            if isinstance(builtin, type) and issubclass(builtin, BaseException):
                class_.kind, class_.builtin_base = (
                    api.EXCEPTION,
                    class_.builtin_base or builtin.__name__,
                )
            elif name in _ENUMS or name == "Protocol":
                class_.kind = api.PROTOCOL if name == "Protocol" else api.ENUM
        return class_.shape

    def _fill(self, found: Defined) -> None:
        class_, node, scope = self.classes[found], found.node, found.scope
        assert isinstance(node, ast.ClassDef)
        if class_ in self.filled:
            return
        self.filled.add(class_)
        for base in reversed(class_.bases):
            self._fill(next(key for key, each in self.classes.items() if each is base))
            class_.members |= base.members
            class_.fields |= base.fields
        options = _decorators(node, scope).get("dataclass")
        if any(standard_name(scope.meaning(each)) == "NamedTuple" for each in node.bases):
            options = {"frozen": True}
        body = list(statements(node.body))
        for each in body:
            if isinstance(each, ast.Assign | ast.AnnAssign):
                self._add_variable(class_, each, scope, options)
        if options is not None and options.get("init", True):
            class_.members["__init__"] = Function("__init__", list(class_.fields.values()), NONE)
        methods = [each for each in body if isinstance(each, _FunctionNode)]
        for method in sorted(methods, key=lambda each: each.name != "__init__"):
            self._add_method(class_, method, scope)
        if class_.kind == api.PLAIN and any(each.is_abstract for each in class_.members.values()):
            class_.kind = api.ABSTRACT
        if class_.kind == api.ENUM:
            values = [self.shaper.expression(each, scope, {}) for each in class_.constants.values()]
            shape = api.union(values)
            class_.members.setdefault(
                "value", Attribute("value", ANY if shape == NONE else shape, False)
            )

    def _add_variable(
        self,
        class_: Class,
        node: ast.Assign | ast.AnnAssign,
        scope: Scope,
        options: dict[str, object] | None,
    ) -> None:
        shape = self._variable(node, scope)
        written = ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else "ClassVar"
        for name in assigned_names(node):
            if class_.kind == api.ENUM and node.value is not None:
                class_.constants |= {} if name[0] == "_" else {name: node.value}
            elif shape is not None and "ClassVar" in written:
                class_.members[name] = Attribute(name, shape, False, is_static=name.isupper())
            elif shape is not None and not written.endswith("KW_ONLY"):
                is_frozen = "Final" in written or bool(options and options.get("frozen"))
                if "InitVar" not in written:
                    class_.members[name] = Attribute(name, shape, not is_frozen)
                if options is not None:
                    _add_field(class_, Parameter(name, shape, api.KEYWORD, node.value), scope)

    def _add_method(self, class_: Class, node: _FunctionNode, scope: Scope) -> None:
        members = class_.members
        known = {
            f"self.{name}": each.shape
            for name, each in members.items()
            if isinstance(each, Attribute)
        }
        function = self._signature(node, scope, class_, known)
        written = [ast.unparse(each) for each in node.decorator_list]
        if {"property", "cached_property"} & _decorators(node, scope).keys():
            shape = ANY if function.result == NONE else function.result
            members[node.name] = Attribute(
                node.name, shape, False, function.doc, False, function.is_abstract
            )
        elif f"{node.name}.setter" in written or f"{node.name}.deleter" in written:
            if (
                isinstance(attribute := members.get(node.name), Attribute)
                and f"{node.name}.setter" in written
            ):
                members[node.name] = replace(attribute, is_writable=True)
        else:
            members[node.name] = function
        if node.name == "__init__":
            self._add_stored(
                class_, node, scope, {each.name: each.shape for each in function.parameters}
            )

    def _add_stored(
        self, class_: Class, node: _FunctionNode, scope: Scope, known: dict[str, Shape]
    ) -> None:
        """What `__init__` stores. Only an annotation says what an attribute holds later on."""
        for each in ast.walk(node):
            match each:
                case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation):
                    shape = self._parameter_shape(annotation, None, scope, class_.shape)
                    class_.members[name] = Attribute(name, shape, True)
                case ast.Assign([ast.Attribute(ast.Name("self"), name)], value):
                    shape = self.shaper.expression(value, scope, known)
                    is_vague = shape == NONE or shape == api.INT and isinstance(value, ast.Constant)
                    class_.members.setdefault(
                        name, Attribute(name, ANY if is_vague else shape, True)
                    )


def _doc(node: _FunctionNode | ast.ClassDef | ast.Module) -> str:
    return _NOT_IN_XML.sub("\ufffd", ast.get_docstring(node) or "")


def _add_field(class_: Class, parameter: Parameter, scope: Scope) -> None:
    value = parameter.default
    if isinstance(value, ast.Call) and standard_name(scope.meaning(value.func)) == "field":
        given = {each.arg: each.value for each in value.keywords}
        if "init" in given and ast.unparse(given["init"]) == "False":
            return
        parameter = parameter._replace(
            default=given.get("default", value if "default_factory" in given else None)
        )
    class_.fields[parameter.name] = parameter


def _decorators(node: _FunctionNode | ast.ClassDef, scope: Scope) -> dict[str, dict[str, object]]:
    """The standard ones, with their literal options."""
    found: dict[str, dict[str, object]] = {}
    for each in node.decorator_list:
        callee, keywords = (each.func, each.keywords) if isinstance(each, ast.Call) else (each, [])
        found[standard_name(scope.meaning(callee))] = {
            str(keyword.arg): keyword.value.value
            for keyword in keywords
            if isinstance(keyword.value, ast.Constant)
        }
    return found
