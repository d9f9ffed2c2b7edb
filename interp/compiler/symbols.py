"""Builds the symbol table: a scope for each node that starts one, with the names that it uses."""

from __future__ import annotations

from typing import Any

from interp.compiler import nodes as ast
from interp.compiler import scopes
from interp.compiler.options import ANNOTATIONS, Options
from interp.compiler.scopes import ASSIGNED, ITERATED, SAID_GLOBAL, SAID_NONLOCAL, USED, Scope

_COMPREHENSIONS = {
    "ListComp": "list comprehension",
    "SetComp": "set comprehension",
    "DictComp": "dict comprehension",
    "GeneratorExp": "generator expression",
}


def find_scopes(tree: ast.mod, options: Options) -> dict[ast.AST, Scope]:
    finder = _Finder(options)
    finder.scopes[tree] = finder.module
    finder.visit(tree)
    finder.module.resolve(set(), options)
    return finder.scopes


def all_parameters(args: ast.arguments) -> list[ast.arg]:
    """In the order of their registers."""
    starred = [parameter for parameter in (args.vararg, args.kwarg) if parameter]
    return args.posonlyargs + args.args + args.kwonlyargs + starred


class _Finder:
    """A method that is named after a class of nodes visits them. Parts are visited in the order
    that they run, which becomes the order of a function's variables."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.scope = self.module = Scope(scopes.MODULE, None)
        self.scopes: dict[ast.AST, Scope] = {}
        # Within a comprehension: the scope whose loop target this is, and whether in an iterable.
        self.target_of: Scope | None = None
        self.in_iterable = False

    def visit(self, *nodes: Any) -> None:
        for node in nodes:
            if node is not None:
                method = _METHODS.get(type(node))
                if method is None:
                    self.visit(*ast.children(node))
                else:
                    method(self, node)

    def note(self, name: str, use: int, node: ast.AST, scope: Scope | None = None) -> None:
        scope = scope or self.scope
        key = self.scope.mangle(name)
        earlier = scope.uses.get(key, 0)
        if use & scopes.PARAMETER:
            if earlier & scopes.PARAMETER:
                raise self.options.scope_error(
                    f"duplicate argument '{name}' in function definition", node
                )
            scope.parameters.append(key)
        if scope is self.target_of:
            if (earlier | use) & (SAID_GLOBAL | SAID_NONLOCAL):
                problem = "comprehension inner loop cannot rebind assignment expression target"
                raise self.options.scope_error(f"{problem} '{name}'", node)
            use |= ITERATED
        if use & (SAID_GLOBAL | SAID_NONLOCAL):
            scope.declarations.setdefault(key, node)
        if use & SAID_GLOBAL:
            self.module.uses[key] = self.module.uses.get(key, 0) | SAID_GLOBAL
        scope.uses[key] = earlier | use

    def enter(self, kind: int, node: ast.AST) -> Scope:
        parent = self.scope
        self.scope = self.scopes[node] = Scope(kind, parent)
        parent.children.append(self.scope)
        return parent

    def annotation(self, node: ast.expr | None) -> None:
        outer = self.scope
        if self.options.flags & ANNOTATIONS:
            self.scope = Scope(scopes.ANNOTATION, outer)
        self.visit(node)
        self.scope = outer

    def refuse_in_annotation(self, what: str, node: ast.AST) -> None:
        if self.scope.kind == scopes.ANNOTATION:
            raise self.options.scope_error(f"'{what}' can not be used within an annotation", node)

    def Name(self, node: ast.Name) -> None:
        is_read = type(node.ctx) is ast.Load
        self.note(node.id, USED if is_read else ASSIGNED, node)
        if is_read and node.id == "super" and self.scope.kind == scopes.FUNCTION:
            self.note("__class__", USED, node)

    def Assign(self, node: ast.Assign) -> None:
        self.visit(node.value, *node.targets)

    def For(self, node: ast.For) -> None:
        self.visit(node.iter, node.target, *node.body, *node.orelse)

    def Try(self, node: ast.Try) -> None:
        self.visit(*node.body, *node.orelse, *node.handlers, *node.finalbody)

    def ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self.visit(node.type)
        if node.name:
            self.note(node.name, ASSIGNED, node)
        self.visit(*node.body)

    def MatchAs(self, node: Any) -> None:
        self.visit(*ast.children(node))
        if name := node.rest if type(node) is ast.MatchMapping else node.name:
            self.note(name, ASSIGNED, node)

    def AnnAssign(self, node: ast.AnnAssign) -> None:
        target, scope = node.target, self.scope
        scope.has_annotations = True
        if not isinstance(target, ast.Name):
            self.visit(target)
        elif node.simple:
            use = scope.uses.get(scope.mangle(target.id), 0)
            if use & (SAID_GLOBAL | SAID_NONLOCAL) and scope is not self.module:
                word = "global" if use & SAID_GLOBAL else "nonlocal"
                raise self.options.scope_error(
                    f"annotated name '{target.id}' can't be {word}", node
                )
            self.note(target.id, ASSIGNED | scopes.ANNOTATED, target)
        elif node.value:
            self.note(target.id, ASSIGNED, target)
        self.annotation(node.annotation)
        self.visit(node.value)

    def Global(self, node: ast.Global | ast.Nonlocal) -> None:
        word = type(node).__name__.lower()
        for name in node.names:
            use = self.scope.uses.get(self.scope.mangle(name), 0)
            if use & scopes.PARAMETER:
                problem = f"name '{name}' is parameter and {word}"
            elif use & USED:
                problem = f"name '{name}' is used prior to {word} declaration"
            elif use & scopes.ANNOTATED:
                problem = f"annotated name '{name}' can't be {word}"
            elif use & ASSIGNED:
                problem = f"name '{name}' is assigned to before {word} declaration"
            else:
                self.note(name, SAID_GLOBAL if word == "global" else SAID_NONLOCAL, node)
                continue
            raise self.options.scope_error(problem, node)

    def alias(self, node: ast.alias) -> None:
        if node.name != "*":
            self.note((node.asname or node.name).partition(".")[0], scopes.IMPORTED, node)
        elif self.scope is not self.module:
            raise self.options.scope_error("import * only allowed at module level", node)

    def FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self.visit(*node.args.defaults, *node.args.kw_defaults)
        for parameter in all_parameters(node.args):
            self.annotation(parameter.annotation)
        self.annotation(node.returns)
        self.visit(*node.decorator_list)
        self.note(node.name, ASSIGNED, node)
        self._function(node, node.body)

    def Lambda(self, node: ast.Lambda) -> None:
        self.visit(*node.args.defaults, *node.args.kw_defaults)
        self._function(node, [node.body])

    def _function(self, node: Any, body: list[Any]) -> None:
        outer = self.enter(scopes.FUNCTION, node)
        self.scope.awaits = type(node) is ast.AsyncFunctionDef
        for parameter in all_parameters(node.args):
            self.note(parameter.arg, scopes.PARAMETER, parameter)
        self.visit(*body)
        self.scope = outer

    def ClassDef(self, node: ast.ClassDef) -> None:
        self.visit(*node.bases, *node.keywords, *node.decorator_list)
        self.note(node.name, ASSIGNED, node)
        outer = self.enter(scopes.CLASS, node)
        self.scope.class_name = node.name
        self.visit(*node.body)
        self.scope = outer

    def Yield(self, node: ast.Yield | ast.YieldFrom) -> None:
        self.refuse_in_annotation("yield expression", node)
        self.visit(node.value)
        self.scope.yields = True
        if self.scope.comprehension:
            raise self.options.scope_error(f"'yield' inside {self.scope.comprehension}", node)

    def Await(self, node: ast.Await) -> None:
        self.refuse_in_annotation("await expression", node)
        self.visit(node.value)
        self.scope.awaits = True

    def ListComp(self, node: Any) -> None:
        self._iterable(node.generators[0].iter)
        outer = self.enter(scopes.FUNCTION, node)
        scope = self.scope
        scope.comprehension = _COMPREHENSIONS[type(node).__name__]
        scope.yields = type(node) is ast.GeneratorExp
        self.note(".0", scopes.PARAMETER, node)
        for loop in node.generators:
            enclosing, self.target_of = self.target_of, scope
            self.visit(loop.target)
            self.target_of = enclosing
            if loop is not node.generators[0]:
                self._iterable(loop.iter)
            self.visit(*loop.ifs)
            scope.awaits |= bool(loop.is_async)
        self.visit(*([node.value, node.key] if type(node) is ast.DictComp else [node.elt]))
        self.scope = outer
        outer.awaits |= scope.awaits and not scope.yields

    def _iterable(self, node: ast.expr) -> None:
        was_in_iterable, self.in_iterable = self.in_iterable, True
        self.visit(node)
        self.in_iterable = was_in_iterable

    def NamedExpr(self, node: ast.NamedExpr) -> None:
        self.refuse_in_annotation("named expression", node)
        if self.in_iterable:
            problem = "assignment expression cannot be used in a comprehension iterable expression"
            raise self.options.scope_error(problem, node)
        if self.scope.comprehension:
            self._assign_outside(node.target)
        self.visit(node.value)
        self.note(node.target.id, ASSIGNED | scopes.ASSIGNED_INLINE, node.target)

    def _assign_outside(self, target: ast.Name) -> None:
        """`:=` in a comprehension binds in the scope around it."""
        name, owner = target.id, self.scope
        while owner.parent and (owner.comprehension or owner.kind == scopes.ANNOTATION):
            use = owner.uses.get(name, 0)
            if use & ITERATED and use & ASSIGNED:
                problem = "assignment expression cannot rebind comprehension iteration variable"
                raise self.options.scope_error(f"{problem} '{name}'", target)
            owner = owner.parent
        if owner.kind == scopes.CLASS:
            problem = "assignment expression within a comprehension cannot be used in a class body"
            raise self.options.scope_error(problem, target)
        is_global = owner is self.module or owner.uses.get(name, 0) & SAID_GLOBAL
        self.note(name, SAID_GLOBAL if is_global else SAID_NONLOCAL, target)
        self.note(name, SAID_GLOBAL if owner is self.module else ASSIGNED, target, owner)

    AsyncFor, AsyncFunctionDef, Nonlocal, TryStar, YieldFrom = For, FunctionDef, Global, Try, Yield
    MatchStar = MatchMapping = MatchAs
    SetComp = DictComp = GeneratorExp = ListComp


_METHODS = ast.methods_of(_Finder)
