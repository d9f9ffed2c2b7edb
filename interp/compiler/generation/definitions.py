"""What has a code object of its own: modules, functions, classes and comprehensions."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import scopes
from interp.compiler.flow_graph import NOTHING, Block
from interp.compiler.generation.patterns import PatternGenerator
from interp.compiler.generation.unit import Compilation
from interp.compiler.symbols import all_parameters

# The name of the code, and the instructions that start and extend the result.
_COMPREHENSIONS: dict[type, tuple[str, str, str]] = {
    ast.ListComp: ("<listcomp>", "build_list", "list_append"),
    ast.SetComp: ("<setcomp>", "build_set", "set_add"),
    ast.DictComp: ("<dictcomp>", "build_dict", "dict_add"),
    ast.GeneratorExp: ("<genexpr>", "", ""),
}


def generate(tree: Any, compilation: Compilation) -> Any:
    unit = Generator(compilation, tree, "<module>", "<module>")
    unit.node = start = ast.Pass(lineno=1, col_offset=0, end_lineno=1, end_col_offset=0)
    if type(tree) is ast.Expression:
        unit.node = tree.body
        unit.emit("return", unit.value(tree.body))
    else:
        unit.fill_namespace(tree.body)
        unit.end(tree.body or [start], unit.none)
    return unit.finish(1, None, None)


class Generator(PatternGenerator):
    def end(self, body: list[Any], result: int) -> None:
        self.node = body[-1]
        self.emit("return", result)

    def _docstring(self, body: list[ast.stmt]) -> str | None:
        return ast.docstring(body) if self.options.optimize < 2 else None

    def fill_namespace(self, body: list[ast.stmt]) -> None:
        if self.scope.has_annotations:
            self.emit("set_up_annotations", self.namespace)
        doc = None if type(self.root) is ast.Interactive else self._docstring(body)
        if doc is not None:
            self.store("__doc__", self.constant(doc))
        self.run(body)

    def _inner(self, node: ast.AST, name: str) -> Generator:
        scope, qualname = self.scope, name
        if scope.kind != scopes.MODULE and scope.homes.get(scope.mangle(name)) != scopes.GLOBAL:
            has_locals = self.is_function and not scope.comprehension
            qualname = f"{self.qualname}{'.<locals>' * has_locals}.{name}"
        return Generator(self.compilation, node, name, qualname)

    def _make_function(self, top: int, inner: Generator, code: object, *extras: int) -> int:
        """`extras` are the defaults, the keywords' defaults and the annotations."""
        closure = empty = self.constant(())
        if inner.scope.frees:
            closure = self.produce("build_tuple", [self.cell_of(n) for n in inner.scope.frees])
        extras = extras or (empty, NOTHING, NOTHING)
        return self.replace(top, "make_function", self.constant(code), *extras, closure)

    def _defaults(self, args: ast.arguments) -> tuple[int, int]:
        for parameter in all_parameters(args):
            self.check_assignable(parameter.arg)
        positional, pairs = self.tuple_of(args.defaults), []
        for parameter, default in zip(args.kwonlyargs, args.kw_defaults, strict=True):
            if default is not None:
                pairs += [self.constant(self.scope.mangle(parameter.arg)), self.value(default)]
        return positional, self.produce("build_dict", pairs) if pairs else NOTHING

    def _annotations(self, args: ast.arguments, returns: ast.expr | None) -> int:
        pairs = []
        for parameter in [*args.args, *args.posonlyargs, args.vararg, *args.kwonlyargs, args.kwarg]:
            if parameter is not None and parameter.annotation is not None:
                name = self.constant(self.scope.mangle(parameter.arg))
                pairs += [name, self.annotation(parameter.annotation)]
        if returns is not None:
            pairs += [self.constant("return"), self.annotation(returns)]
        return self.produce("build_tuple", pairs) if pairs else NOTHING

    def _define(self, node: Any, decorators: list[int], source: int) -> None:
        for index in range(len(decorators) - 1, -1, -1):
            self.node = node.decorator_list[index]
            source = self.produce("call", decorators[index], NOTHING, [source])
        self.node = node
        self.store(node.name, source)

    def FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        decorators = self.values(node.decorator_list)
        top = self.top
        extras = *self._defaults(node.args), self._annotations(node.args, node.returns)
        inner = self._inner(node, node.name)
        inner.run(node.body)
        inner.end(node.body, inner.none)
        code = inner.finish(_first_line(node), self._docstring(node.body), node.args)
        self._define(node, decorators, self._make_function(top, inner, code, *extras))

    def Lambda(self, node: ast.Lambda) -> int:
        top, defaults = self.top, self._defaults(node.args)
        inner = self._inner(node, "<lambda>")
        inner.emit("return", inner.value(node.body))
        code = inner.finish(node.lineno, None, node.args)
        return self._make_function(top, inner, code, *defaults, NOTHING)

    def ClassDef(self, node: ast.ClassDef) -> None:
        decorators = self.values(node.decorator_list)
        inner = self._inner(node, node.name)
        inner.store("__module__", inner.load("__name__"))
        inner.store("__qualname__", inner.constant(inner.qualname))
        inner.fill_namespace(node.body)
        cell = inner.cell_of("__class__") if inner.scope.cells else inner.none
        if inner.scope.cells:
            inner.store("__classcell__", cell)
        inner.end(node.body, cell)
        code = inner.finish(_first_line(node), None, None)
        builder = self.produce("find_build_class")
        first = [self._make_function(self.top, inner, code), self.constant(node.name)]
        self.check_keywords(node.keywords)
        self._define(
            node, decorators, self.call(builder, builder, first, node.bases, node.keywords)
        )

    def ListComp(self, node: Any) -> int:
        name, build, add = _COMPREHENSIONS[type(node)]
        inner = self._inner(node, name)
        is_awaited = inner.scope.awaits and not inner.scope.yields
        if is_awaited:
            self.require_async("asynchronous comprehension outside of an asynchronous function")
        inner._comprehend(node, inner.produce(build, []) if build else inner.none, add)
        top, first = self.top, node.generators[0]
        function = self._make_function(top, inner, inner.finish(node.lineno, None, None))
        iterator = self.iterator(first.iter, first.is_async)
        result = self.replace(top, "call", function, NOTHING, [iterator])
        return self.wait_for(top, result, self.machine.EXPRESSION) if is_awaited else result

    def _comprehend(self, node: Any, result: int, add: str) -> None:
        loops: list[tuple[Block, Block]] = []
        for loop in node.generators:
            iterator = self.iterator(loop.iter, loop.is_async) if loops else self.load(".0")
            again, done = self.place(Block()), Block()
            loops.append((again, done))
            self.emit("poll")
            self.assign(loop.target, self.start_turn(iterator, loop.is_async, done))
            for condition in loop.ifs:
                self.branch(condition, False, again)
        parts = self.values([node.key, node.value] if type(node) is ast.DictComp else [node.elt])
        if add:
            self.emit(add, result, *parts)
        else:
            self.yield_value(self.top, parts[0])
        for again, done in reversed(loops):
            self.emit("jump", again)
            self.place(done)
        self.emit("return", result)

    AsyncFunctionDef = FunctionDef
    SetComp = DictComp = GeneratorExp = ListComp


def _first_line(node: Any) -> int:
    return int((node.decorator_list or [node])[0].lineno)


Generator.methods = ast.methods_of(Generator)
