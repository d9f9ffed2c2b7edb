"""Reads annotations as advice. None is evaluated, and one that is not understood is ignored."""

import ast
from dataclasses import replace

from interp.code import FIRST_VARIABLE, GENERATOR, GENERATOR_BODY, Code
from interp.instructions.encoding import Decoded, Flow, Operand, decode
from interp.objects.instance import SLOT_MARK
from interp.objects.layouts import mangle
from interp.objects.strings import intern
from translator.python.classes import Classes, PredictedClass
from translator.python.sources.advice import Advice, Hint, Origin
from translator.python.sources.kinds import LONG, NONE, OPEN, Expected, Kind, is_open, union
from translator.python.sources.syntax import (
    Function,
    Source,
    last_name,
    own_nodes,
    parameters_of,
    plain_text,
)
from translator.python.sources.vocabulary import BUILT_IN, SLOTS
from translator.specializer.inference import Edge

_CLASSES = {name: (name,) for name in BUILT_IN if name != LONG} | {
    "List": ("list",),
    "Dict": ("dict",),
    "Set": ("set",),
    "FrozenSet": ("frozenset",),
    "Tuple": ("tuple",),
    "Deque": ("deque",),
    "Sequence": ("list", "tuple"),
    "MutableSequence": ("list",),
    "Mapping": ("dict",),
    "MutableMapping": ("dict",),
}
_WRAPPERS = ("Final", "ClassVar", "Annotated")
_YIELDING = ("Iterator", "Iterable", "Generator")
# What is annotated with a class that has such a base is no instance of it.
_STRUCTURAL_BASES = ("Protocol", "TypedDict")
_DEEPEST = 8


class Annotations:
    def __init__(self, sources: list[Source], classes: Classes) -> None:
        self.sources = sources
        self.classes = classes
        self._names = {source.name: _type_names(source) for source in sources}
        self._by_name: dict[str, list[PredictedClass]] = {}
        for predicted in classes.all.values():
            self._by_name.setdefault(plain_text(predicted.code.name.text), []).append(predicted)
        self._structural = {
            node.name
            for source in sources
            for node in source.nodes
            if isinstance(node, ast.ClassDef)
            for base in node.bases
            if last_name(getattr(base, "value", None)) in _STRUCTURAL_BASES
            or last_name(base) in _STRUCTURAL_BASES
        }

    def advice(self, distrusted: set[Code]) -> Advice:
        advice = Advice()
        for source in self.sources:
            if any(getattr(n, "annotation", getattr(n, "returns", None)) for n in source.nodes):
                globals_ = self._variables(source, source.tree)
                for code in source.builder.codes:
                    if code not in distrusted:
                        self._advise_code(advice, source, code, globals_)
        return advice

    def read(self, source: Source, node: ast.expr | None, depth: int = 0) -> Expected:
        node = _unquoted(node)
        if depth > _DEEPEST:
            return OPEN
        match node:
            case ast.Constant(None):
                return (Kind(NONE),)
            case ast.BinOp(op=ast.BitOr()):
                return self._union(source, _alternatives(node), depth)
            case ast.Subscript(generic, index):
                arguments = index.elts if isinstance(index, ast.Tuple) else [index]
                return self._named(source, generic, arguments, depth)
            case ast.Name() | ast.Attribute():
                return self._named(source, node, [], depth)
        return OPEN

    def _union(self, source: Source, nodes: list[ast.expr], depth: int) -> Expected:
        expected = union(kind for node in nodes for kind in self.read(source, node, depth + 1))
        return OPEN if is_open(expected) or not expected else expected

    def _named(
        self, source: Source, node: ast.expr, arguments: list[ast.expr], depth: int
    ) -> Expected:
        name, module = last_name(node), source.name
        meaning = self._names[module].get(name) if isinstance(node, ast.Name) else None
        if isinstance(meaning, tuple):
            module, name = meaning
            source = next((each for each in self.sources if each.name == module), source)
            meaning = self._names.get(module, {}).get(name) if not arguments else None
        if isinstance(meaning, ast.expr):
            return self.read(source, meaning, depth + 1)
        candidates = self._by_name.get(name, [])
        local = [each for each in candidates if each.name.startswith(module + ":")]
        if name in _CLASSES and not (local and module in self._names):
            kinds = (self._container(source, each, arguments, depth) for each in _CLASSES[name])
            return union(kinds)
        if name in ("Optional", "Union") and arguments:
            none = [ast.Constant(None)] if name == "Optional" else []
            return self._union(source, [*arguments, *none], depth)
        if name in _WRAPPERS and arguments:
            return self.read(source, arguments[0], depth + 1)
        if name == "Literal":
            values = [getattr(each, "value", ...) for each in arguments]
            names = [ast.Name(NONE if v is None else type(v).__name__) for v in values]
            return self._union(source, [*names], depth)
        if name in self._structural:
            return OPEN
        return union(Kind(each.name) for each in self._instantiable(local or candidates)) or OPEN

    def _instantiable(self, named: list[PredictedClass]) -> list[PredictedClass]:
        """Those of their families that are likely to have instances."""
        family = [each for predicted in named for each in self.classes.family_of(predicted)]
        bases = {w_base for each in family for w_base in each.twin.bases}
        return [each for each in family if each.is_instantiated or each.twin not in bases]

    def _container(self, source: Source, name: str, arguments: list[ast.expr], depth: int) -> Kind:
        is_record = name == "tuple" and len(arguments) > 0
        if name == "tuple" and [getattr(each, "value", None) for each in arguments[1:]] == [...]:
            arguments, is_record = arguments[:1], False
        elif name != "tuple" and len(arguments) != len(SLOTS.get(name, ())):
            return Kind(name)
        parts = tuple(self.read(source, each, depth + 1) for each in arguments)
        return Kind(name, parts, is_record)

    def _variables(self, source: Source, scope: Function | ast.Module) -> dict[str, Expected]:
        found: dict[str, Expected] = {}
        for node in own_nodes(scope):
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                earlier = found.get(node.target.id, ())
                found[node.target.id] = union(earlier + self.read(source, node.annotation))
        return found

    def of_parameters(self, source: Source, function: Function) -> list[Expected]:
        found = []
        for arg in parameters_of(function):
            expected = self.read(source, arg.annotation)
            if arg.annotation is not None and arg is function.args.vararg:
                expected = (Kind("tuple", (expected,)),)
            elif arg.annotation is not None and arg is function.args.kwarg:
                expected = (Kind("dict", ((Kind("str"),), expected)),)
            found.append(expected)
        return found

    def _advise_code(
        self, advice: Advice, source: Source, code: Code, globals_: dict[str, Expected]
    ) -> None:
        node = source.definition_of(code)
        if isinstance(node, ast.ClassDef):
            self._advise_class(advice, source, code, node)
            return
        variables, result, item = {}, OPEN, OPEN
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            variables = self._variables(source, node)
            for position, expected in enumerate(self.of_parameters(source, node)):
                if not is_open(expected):
                    hint = Hint(expected, Origin.ANNOTATION)
                    advice.parameters.setdefault(code, {})[position] = hint
            returns = _unquoted(node.returns)
            if code.kind != GENERATOR_BODY or code.flavor != GENERATOR:
                result = self.read(source, returns)
            elif isinstance(returns, ast.Subscript) and last_name(returns.value) in _YIELDING:
                item = self.read(source, getattr(returns.slice, "elts", [returns.slice])[0])
        by_register = {
            FIRST_VARIABLE + index: variables[text]
            for index, name in enumerate(code.variables)
            if (text := plain_text(name.text)) in variables
        }

        def advise(edge: Edge, register: int, expected: Expected) -> None:
            if edge[1] > 0 and register >= FIRST_VARIABLE and not is_open(expected):
                hints = advice.registers.setdefault(code, {}).setdefault(edge, {})
                hints[register] = Hint(expected, Origin.ANNOTATION)

        for decoded in (
            decode(code) if variables or globals_ or (result, item) != (OPEN, OPEN) else ()
        ):
            name, flow = decoded.instruction.name, decoded.instruction.flow
            if flow in (Flow.RETURNS, Flow.YIELDS):
                advise(
                    (None, decoded.pc), decoded.reads[-1], result if flow is Flow.RETURNS else item
                )
            elif name == "store_global":
                slot = code.module.slot_names[_operand(code, decoded, Operand.NUMBER)]
                advise(
                    (None, decoded.pc), decoded.reads[-1], globals_.get(plain_text(slot.text), OPEN)
                )
            elif name == "store_cell" and len(decoded.reads) == 3:
                advise(
                    (None, decoded.pc), decoded.reads[2], by_register.get(decoded.reads[1], OPEN)
                )
            for register in decoded.writes:
                if register in by_register and not code.is_cell[register - FIRST_VARIABLE]:
                    advise((decoded.pc, decoded.next_pc), register, by_register[register])

    def _advise_class(self, advice: Advice, source: Source, code: Code, node: ast.ClassDef) -> None:
        if code not in self.classes.all:
            return
        hints: dict[str, Hint] = {}
        for inner in own_nodes(node):
            if isinstance(inner, ast.AnnAssign) and isinstance(inner.target, ast.Name):
                generic = getattr(_unquoted(inner.annotation), "value", inner.annotation)
                if last_name(generic) != "ClassVar":
                    # Without a decorator, a value in the body is one that instances may share.
                    declares = inner.value is None or bool(node.decorator_list)
                    expected = self.read(source, inner.annotation)
                    hints[inner.target.id] = Hint(expected, Origin.ANNOTATION, declares)
            elif isinstance(inner, ast.FunctionDef) and (parameters := parameters_of(inner)):
                for each in own_nodes(inner):
                    match each:
                        case ast.AnnAssign(ast.Attribute(ast.Name(owner), name), annotation):
                            if owner == parameters[0].arg and name not in hints:
                                hints[name] = Hint(self.read(source, annotation), Origin.ANNOTATION)
        for predicted in self.classes.family_of(self.classes.all[code]) if hints else ():
            fields = advice.fields.setdefault(predicted.code, {})
            for name, hint in hints.items():
                name = mangle(node.name, name)
                is_slot = self.classes.has_slot(predicted, name)
                can_hold = is_slot or predicted.plan.has_dict
                key = intern(SLOT_MARK + name if is_slot else name).text
                if key not in fields or predicted.code is code:
                    fields[key] = replace(hint, declares=hint.declares and can_hold)


def _operand(code: Code, decoded: Decoded, kind: Operand) -> int:
    return code.ops[decoded.pc + 1 + decoded.instruction.operands.index(kind)]


def _type_names(source: Source) -> dict[str, ast.expr | tuple[str, str]]:
    """The module's aliases, and the module and name that each imported name stands for."""
    names: dict[str, ast.expr | tuple[str, str]] = {}
    for node in own_nodes(source.tree):
        match node:
            case ast.ImportFrom(module, aliases):
                names.update((a.asname or a.name, (module or "", a.name)) for a in aliases)
            case ast.Assign([ast.Name(name)], ast.Call(maker, [_, base])):
                if last_name(maker) == "NewType":
                    names[name] = base
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
                if value is not None:
                    names[name] = value
    return names


def _unquoted(node: ast.expr | None) -> ast.expr | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        try:
            return ast.parse(f"({node.value}\n)", mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
    return node


def _alternatives(node: ast.expr) -> list[ast.expr]:
    found = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        found.append(node.right)
        node = node.left
    return [*found, node]
