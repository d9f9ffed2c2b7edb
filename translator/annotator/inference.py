"""Strict inference: an untyped flow graph and a signature -> a typed flow graph.

Blocks are typed in reverse postorder, so only a loop's header meets values that are not typed yet.
It assumes their types; if a later edge brings a wider one, the function is typed again.
"""

import importlib.util
import sys
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

from translator.annotator import intrinsics, objects, operators, sequences
from translator.annotator.declarations import Declarations, Signature, value_type
from translator.annotator.emitter import Assumptions, BlockEnded, Emitter, Narrowings, Restart
from translator.annotator.patterns import ERROR, NEVER, is_class_parameter, variables_of
from translator.annotator.places import Refusal, Route
from translator.annotator.values import (
    NONE,
    Abstract,
    Items,
    Special,
    Static,
    TypeValue,
    boolean,
    constant,
    description,
    is_known,
    is_none,
    zero,
)
from translator.errors import Note, TranslationError
from translator.flow.builder import UNBOUND, build_graph
from translator.flow.model import (
    Block,
    Branch,
    Const,
    Goto,
    Graph,
    Link,
    Op,
    Propagate,
    Return,
    Value,
    Var,
)
from translator.flow.simplify import count_uses, same_value, simplify
from translator.flow.types import BOOL, NULL, STR, VOID, Type

_MAX_ATTEMPTS = 200  # a type that contains itself would widen for ever

# Untyped operations whose operands are all that they need.
_PLAIN: dict[str, Any] = {
    "truth": operators.truth,
    "not": operators.negate,
    "negative": operators.negative,
    "positive": operators.positive,
    "invert": operators.invert,
    "is": operators.identical,
    "in": operators.contains,
    "matches": intrinsics.is_instance,
    "getitem": sequences.get_item,
    "setitem": sequences.set_item,
    "delitem": sequences.delete_item,
    "iter": sequences.iterate,
    "iter_start": sequences.first_cursor,
    "iter_more": sequences.has_more,
    "iter_item": sequences.item_at,
    "iter_step": sequences.next_cursor,
}
_OPERATORS: dict[str, Any] = {
    "binary": operators.binary,
    "in_place": operators.in_place,
    "compare": operators.compare,
}


@dataclass(slots=True)
class _Edge:
    """A way into a block. Its own `block` stays open, for conversions of the arguments."""

    block: Block
    narrowings: Narrowings
    args: list[Abstract]
    sources: list[Value]  # the same arguments in the untyped graph
    line: int


@lru_cache(maxsize=256)
def _untyped_blocks(function: Any) -> list[Block]:
    """Kept for the other instances of a generic function."""
    return list(build_graph(function.__code__).blocks())


def infer(
    world: Declarations, name: str
) -> tuple[Graph, dict[tuple[Any, ...], Any], TranslationError | None]:
    """The function's typed graph, and the answers that it rests on, in the order of asking.
    After an error the graph is partial, and serves only to find more functions to check."""
    code = world.live_function(name).__code__
    assumptions = Assumptions()
    for _ in range(_MAX_ATTEMPTS):
        assumptions.changed = False
        attempt = _Attempt(world, name, assumptions)
        try:
            graph = attempt.run()
        except Restart:
            continue
        if assumptions.changed:
            continue
        if attempt.errors:
            return graph, {}, attempt.errors[0]
        simplify(graph)
        return graph, attempt.emitter.facts, None
    message = f"the types in {name} never settle"
    raise TranslationError(message, code.co_filename, code.co_firstlineno)


class _Attempt:
    def __init__(self, world: Declarations, name: str, assumptions: Assumptions) -> None:
        self.name = name
        self.generic_name, bindings = world.specialized.get(name, (name, ()))
        self.function = world.live_function(name)
        self.emitter = Emitter(world, bindings, assumptions)
        self.blocks = _untyped_blocks(self.function)
        self.positions = {block: index for index, block in enumerate(self.blocks)}
        self.loop_headers = {
            link.target
            for block, index in self.positions.items()
            for link in block.links()
            if self.positions[link.target] <= index
        }
        self.values: dict[Value, Abstract] = {}
        self.lines: dict[Value, int] = {}
        self.edges: dict[Block, list[_Edge]] = {}
        self.loops: dict[Block, tuple[Block, list[Var | None]]] = {}
        # An error need not be final: a type that it met may yet widen.
        self.errors: list[TranslationError] = []
        self.result: Type = VOID
        self.returns = True

    def run(self) -> Graph:
        emitter, code = self.emitter, self.function.__code__
        entry = emitter.block
        emitter.line = code.co_firstlineno
        for block in self.blocks:
            try:
                if block is self.blocks[0]:
                    self.enter_function(block)
                elif block in self.edges:
                    self.enter_block(block, self.edges.pop(block))
                else:
                    continue
                self.type_block(block)
            except BlockEnded:
                continue
            except Refusal as refusal:
                self.report(refusal)
        for line in emitter.unknown_lists:
            emitter.line = line
            self.report(Refusal("cannot tell what this list holds; annotate the variable"))
        return Graph(self.name, entry, self.result, code.co_filename)

    def report(self, refusal: Refusal) -> None:
        file = self.function.__code__.co_filename
        notes = [Note(message, file, line) for message, line in refusal.origins]
        message = f"in {self.name}: {refusal}"
        self.errors.append(TranslationError(message, file, self.emitter.line, notes))

    def enter_function(self, block: Block) -> None:
        emitter = self.emitter
        signature: Signature = emitter.ask("signature", self.generic_name)
        self.result = value_type(emitter.close(signature.result, emitter.bindings))
        self.returns = signature.promised != NEVER
        for source, param in zip(block.params, signature.params, strict=True):
            self.lines[source] = emitter.line
            if is_class_parameter(param.pattern):
                self.values[source] = TypeValue(emitter.close(param.pattern[1], emitter.bindings))
            else:
                variable = Var(value_type(emitter.close(param.pattern, emitter.bindings)))
                emitter.block.params.append(variable)
                self.values[source] = variable
        if signature.owner is not None:
            emitter.receiver = (emitter.block.params[0], emitter.block.params[0].type)

    # Joins.
    def enter_block(self, block: Block, edges: list[_Edge]) -> None:
        emitter, is_loop = self.emitter, block in self.loop_headers
        emitter.line = block.ops[0].line if block.ops else edges[0].line
        if len(edges) == 1 and not is_loop:
            emitter.block, emitter.narrowings = edges[0].block, edges[0].narrowings
            self.values.update(zip(block.params, edges[0].args, strict=True))
            return
        params = [self.merge(p, i, edges, is_loop) for i, p in enumerate(block.params)]
        typed = Block([param for param in params if param is not None])
        if is_loop:
            self.loops[block] = (typed, params)
        for edge in edges:
            self.connect(edge, typed, params)
        emitter.block = typed
        self.merge_narrowings(edges, recast=not (block.ops and block.ops[0].name == "catch"))

    def merge(self, source: Var, index: int, edges: list[_Edge], is_loop: bool) -> Var | None:
        """Give a parameter its value, which is a typed parameter unless all edges agree."""
        emitter = self.emitter
        args = [edge.args[index] for edge in edges]
        self.lines[source] = self.lines.get(edges[0].sources[index], edges[0].line)
        if not is_loop and all(self.agree(args[0], arg) for arg in args[1:]):
            self.values[source] = self.shared_value(args, edges)
            return None
        bound = [arg for arg in args if arg is not UNBOUND]
        assumed = emitter.assumptions.loop_types.get(source)
        try:
            type_ = emitter.common_type(bound, assumed)
        except Refusal as refusal:
            raise Refusal(str(refusal), *self.origins(edges, index)) from None
        if type_ == NULL:
            self.values[source] = NONE if bound or assumed else UNBOUND
            return None
        self.values[source] = param = Var(type_)
        if all(emitter.sites_of(arg) or is_none(arg) for arg in bound):
            if sites := tuple(site for arg in bound for site in emitter.sites_of(arg)):
                emitter.sites[param] = sites
        return param

    def shared_value(self, args: list[Abstract], edges: list[_Edge]) -> Abstract:
        """The original of several casts. Each edge keeps its cast as a narrowing."""
        shared = args[0]
        for edge, arg in zip(edges, args, strict=True):
            if isinstance(arg, Var) and (shared := self.emitter.original(arg)) is not arg:
                edge.narrowings = {**edge.narrowings, shared: arg}
        return shared

    def agree(self, a: Abstract, b: Abstract) -> bool:
        if isinstance(a, Var) and isinstance(b, Var):
            return self.emitter.original(a) is self.emitter.original(b)
        return same_value(a, b) or (isinstance(a, Static | TypeValue) and a == b)

    def origins(self, edges: list[_Edge], index: int) -> list[tuple[str, int]]:
        origins = [
            (
                f"here it is {description(edge.args[index])}",
                self.lines.get(edge.sources[index], edge.line),
            )
            for edge in edges
            if edge.args[index] is not UNBOUND
        ]
        return list(dict.fromkeys(origins))

    def merge_narrowings(self, edges: list[_Edge], recast: bool) -> None:
        emitter = self.emitter
        emitter.narrowings = {}
        for key, first in edges[0].narrowings.items():
            versions = [edge.narrowings[key] for edge in edges if key in edge.narrowings]
            if len(versions) < len(edges):
                continue
            if all(version is first for version in versions):
                emitter.narrowings[key] = first
            elif recast and isinstance(key, Var):
                emitter.narrow(key, emitter.common_type(versions), "cast")

    def connect(self, edge: _Edge, target: Block, params: list[Var | None]) -> None:
        emitter = self.emitter
        emitter.block, emitter.narrowings = edge.block, edge.narrowings
        args = [
            zero(param.type) if arg is UNBOUND else emitter.coerce(arg, param.type)
            for arg, param in zip(edge.args, params, strict=True)
            if param is not None
        ]
        edge.block.exit = Goto(Link(target, args))

    def follow(self, link: Link, block: Block, known: dict[Value, Const] | None = None) -> None:
        """Continue from the typed `block` along an untyped link."""
        emitter = self.emitter
        args = [self.read(arg) for arg in link.args]
        if known:
            args = [known.get(arg, arg) if isinstance(arg, Var) else arg for arg in args]
        edge = _Edge(block, emitter.narrowings, args, link.args, emitter.line)
        if link.target not in self.loops:
            self.edges.setdefault(link.target, []).append(edge)
            return
        typed, params = self.loops[link.target]
        holds = True
        for index, (source, arg) in enumerate(zip(link.target.params, args, strict=True)):
            if arg is UNBOUND:
                continue
            current = self.values[source]
            try:
                wider = emitter.common_type([arg] if current is UNBOUND else [current, arg])
            except Refusal as refusal:
                first = (f"here it is {description(current)}", self.lines[source])
                raise Refusal(str(refusal), first, *self.origins([edge], index)) from None
            if current is UNBOUND or wider != emitter.type_of(current):
                if isinstance(current, Var) and (item := emitter.list_item(wider)):
                    emitter.widen_items(current, item)
                emitter.assumptions.loop_types[source] = wider
                emitter.assumptions.changed = True
                holds = False
        if holds:
            self.connect(edge, typed, params)

    # Blocks.
    def read(self, source: Value) -> Abstract:
        return source if isinstance(source, Const) else self.emitter.narrowed(self.values[source])

    def type_block(self, block: Block) -> None:
        emitter = self.emitter
        for op in block.ops:
            assert op.result is not None
            emitter.line = self.lines[op.result] = op.line
            emitter.in_try = op.link is not None
            args = [self.read(arg) for arg in op.args]
            if any(arg is UNBOUND for arg in args):
                raise Refusal("this variable has no value here")
            try:
                self.values[op.result] = self.type_op(block, op, args)
            finally:
                while op.link is not None and emitter.failures:
                    self.follow(op.link, emitter.failures.pop())
        if isinstance(block.exit, Goto):
            self.follow(block.exit.link, emitter.block)
        elif isinstance(block.exit, Branch):
            self.branch(block.exit)

    def branch(self, exit_: Branch) -> None:
        emitter = self.emitter
        condition = emitter.coerce(self.read(exit_.condition), BOOL)
        if_true, if_false = exit_.if_true, exit_.if_false
        if is_known(condition):
            self.follow(if_true if condition.value else if_false, emitter.block)
            return
        holds, fails = {condition: boolean(True)}, {condition: boolean(False)}
        if negation := emitter.producer(condition, "bool_not"):
            condition, if_true, if_false = negation.args[0], if_false, if_true
            holds, fails = fails, holds
        true_block, false_block, narrowings = Block(), Block(), emitter.narrowings
        emitter.block.exit = Branch(condition, Link(true_block, []), Link(false_block, []))
        self.follow(if_false, false_block, fails)
        emitter.block, emitter.narrowings = true_block, narrowings
        if proven := intrinsics.proven_class(emitter, condition):
            emitter.narrow(*proven, "cast")
        self.follow(if_true, true_block, holds)

    def type_op(self, block: Block, op: Op, args: list[Abstract]) -> Abstract:
        emitter, attr = self.emitter, op.attr
        result: Abstract | None = None
        match op.name:
            case "const":
                result = constant(attr)
            case "global":
                result = emitter.load(self.global_route(attr))
            case "getattr":
                result = objects.get_attribute(emitter, args[0], attr)
            case "call":
                count = len(args) - len(attr)
                keywords = dict(zip(attr, args[count:], strict=True))
                result = objects.call(emitter, args[0], args[1:count], keywords)
            case name if name in _PLAIN:
                result = _PLAIN[name](emitter, *args)
            case name if name in _OPERATORS:
                result = _OPERATORS[name](emitter, attr, *args)
            case "return":
                self.return_(args[0])
            case "setattr":
                objects.set_attribute(emitter, args[0], args[1], attr)
            case "cell":
                result = emitter.load((("named", self.generic_name), ("cell", attr)))
            case "import":
                name = importlib.util.resolve_name(
                    attr[0], self.function.__globals__.get("__package__")
                )
                result = emitter.load((("module", name),))
                if not attr[1]:
                    result = emitter.load((("module", name.partition(".")[0]),))
            case "tuple":
                result = Items(tuple(args))
            case "list":
                result = self.display(block, op, args)
            case "slice":
                result = Special("slice", tuple(args))
            case "unpack":
                items = emitter.unpack(args[0])
                if len(items) != attr[1]:
                    raise Refusal(f"cannot unpack {len(items)} values into {attr[1]}")
                result = items[attr[0]]
            case "format":
                if len(args) > 1 or attr > 1:
                    raise Refusal("an f-string may not have a format or a conversion")
                result = intrinsics.to_text(emitter, args[0])
            case "concat":
                parts: list[Abstract] = args or [Const("", STR)]
                result = reduce(lambda a, b: operators.binary(emitter, "+", a, b), parts)
            case "declare":
                result = self.declare(args[0], attr)
            case "assume":
                if proven := intrinsics.proven_class(emitter, args[0]):
                    emitter.narrow(*proven, "checked_cast")
            case "catch":
                result = emitter.emit("catch", [], ERROR)
            case "raise":
                self.raise_(args[0])
            case _:
                raise Refusal(f"{attr} are not restricted Python")
        return NONE if result is None else result

    def global_route(self, name: str) -> Route:
        namespace = self.function.__globals__
        module = sys.modules.get(namespace.get("__name__", ""))
        route: Route = (("named", self.generic_name), ("global", name))
        if module is not None and vars(module) is namespace:
            route = (("module", module.__name__), ("attr", name))
        builtin: Route = (("module", "builtins"), ("attr", name))
        if (
            self.emitter.ask("describe", route)[0] == "missing"
            and name in self.function.__builtins__
        ):
            return builtin
        return route

    def display(self, block: Block, op: Op, items: list[Abstract]) -> Abstract:
        """A display with just one use is left for that use to build, with the type it needs."""
        assert op.result is not None
        display = Items(tuple(items), site=op)
        users = [other for other in block.ops if op.result in other.args]
        if users and count_uses(self.blocks)[op.result] == 1:
            # A tuple is lazy too, and might build the list twice.
            is_returned = block.ops[-1].name == "return" and block.ops[-1].args == [users[0].result]
            if users[0].name != "tuple" or is_returned:
                return display
        return self.emitter.value(display)

    def declare(self, value: Abstract, annotation: str) -> Abstract:
        """The annotation of a local decides the type of a display, and of a number."""
        emitter = self.emitter
        pattern = emitter.ask("local_type", self.generic_name, annotation)
        if pattern is not None and set(variables_of(pattern)) <= dict(emitter.bindings).keys():
            if isinstance(value, Items) or emitter.sites_of(value) or pattern == "float":
                return emitter.coerce(value, emitter.close(pattern, emitter.bindings))
        return emitter.value(value) if emitter.sites_of(value) else value

    def return_(self, value: Abstract) -> None:
        emitter = self.emitter
        if self.returns and self.result != VOID:
            try:
                emitter.block.exit = Return(emitter.coerce(value, self.result))
            except Refusal as refusal:
                raise Refusal(f"the result: {refusal}", *refusal.origins) from None
        elif self.returns:
            if not is_none(value):
                raise Refusal(f"the result: expected None, not {description(value)}")
            emitter.block.exit = Return(None)

    def raise_(self, error: Abstract) -> None:
        emitter = self.emitter
        if isinstance(error, Static):
            error = objects.call(emitter, error, [], {})
        if isinstance(error, Special) and error.kind == "abort":
            return
        if is_none(error) or not emitter.fits(emitter.type_of(error), ERROR):
            raise Refusal(f"only a subclass of Error can be raised, not {description(error)}")
        emitter.emit("raise", [emitter.coerce(error, ERROR)])
        if emitter.in_try:
            emitter.failures.append(emitter.block)
        else:
            emitter.block.exit = Propagate()
