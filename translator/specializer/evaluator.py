"""Runs the interpreter's graphs on partly known values, and writes down what is left to do.

Paths fork and never join here: each ends as one of the outcomes. Whoever steps through the
interpreted code joins them between instructions.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import (
    Block,
    Branch,
    Const,
    FunctionRef,
    Goto,
    Graph,
    Link,
    Op,
    Propagate,
    Return,
    Switch,
    Var,
)
from translator.flow.operations import OPERATIONS
from translator.flow.program import Function
from translator.flow.types import Type
from translator.restricted.context import Error
from translator.restricted.host import PRIMITIVES
from translator.specializer.arithmetic import compute, shared
from translator.specializer.cases import Cases
from translator.specializer.hints import HINTS
from translator.specializer.language import Routine
from translator.specializer.outlines import outline_of_arguments
from translator.specializer.values import (
    FRAME,
    RAISED,
    REGISTERS,
    VOID,
    Box,
    Outcomes,
    State,
    Unknown,
    Value,
    key_of,
)
from translator.specializer.world import Template, World

_ARITHMETIC = frozenset(name for name, op in OPERATIONS.items() if op.fold is not None)
# How many calls one instruction may inline before the rest are left as calls.
_FUEL = 3000
_MOST_BLOCKS = 2_000_000

Fallback = Callable[[State], Outcomes]
Environment = dict[Var, Value]
# Where to go on: a block, the index of an operation in it, and what is known there.
Position = tuple[Block, int, Environment, State]


class Evaluator(Cases):
    max_depth = 60  # of inlining
    inlines_calls = False  # of interpreted code

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.catching = False  # whether exceptions are wanted as outcomes
        self.has_handler = False  # whether the instruction has
        self._fuel = _FUEL
        self._depth = 0

    def read_register(self, state: State, index: int) -> Value:
        return state.registers[index]

    def write_register(self, state: State, index: int, value: Value) -> None:
        state.set_register(index, value)

    def failure_link(self, state: State) -> Link | None:
        """Where an exception goes that is not wanted as an outcome. None propagates it."""
        return None

    def before_running_code(self, state: State) -> None:
        """Called before a call that may run interpreted code."""

    def call_routine(
        self, state: State, routine: Routine, args: list[Value], otherwise: Fallback
    ) -> Outcomes:
        """Call interpreted code directly, or where that cannot be done, do `otherwise`."""
        return otherwise(state)

    def call_interface(self, state: State, name: str, args: list[Value]) -> Outcomes | None:
        """Call a `by_class` function through an interface of its first argument, or give None."""
        return None

    def step(self, state: State, routine: Routine, pc: int) -> Outcomes:
        """Specialize one instruction. Each outcome is a constant pc, or `RAISED`."""
        outer, self.pc = self.pc, pc
        block, start = state.block, len(state.block.ops)
        if self._depth == 0:
            self._fuel = _FUEL
        try:
            args: list[Value] = [FRAME, routine.code, Const(pc, types.INT)]
            outcomes = self.inline(state, self.language.services.step, args)
        finally:
            self.pc = outer
        if self.world.note_step is not None:
            self.world.note_step(self, routine, pc, block, start, bool(outcomes))
        assert all(value is RAISED or isinstance(value, Const) for _, value in outcomes)
        return outcomes

    def inline(self, state: State, name: str, args: list[Value]) -> Outcomes:
        template = self.world.template(name)
        entry = template.graph.entry
        work: list[Position] = [(entry, 0, dict(zip(entry.params, args, strict=True)), state)]
        outcomes: Outcomes = []
        self._fuel -= 1
        self._depth += 1
        try:
            for _ in range(_MOST_BLOCKS):
                if not work:
                    return outcomes
                self._run_block(template, *work.pop(), work, outcomes)
        finally:
            self._depth -= 1
        raise AssertionError(f"{name} is inlined, and has a loop whose bounds are not constant")

    def _run_block(
        self,
        template: Template,
        block: Block,
        start: int,
        env: Environment,
        state: State,
        work: list[Position],
        outcomes: Outcomes,
    ) -> None:
        ops = block.ops
        for index in range(start, len(ops)):
            op = ops[index]
            args = [env[arg] if isinstance(arg, Var) else arg for arg in op.args]
            if op.name in _ARITHMETIC:
                result: Value | Outcomes | None = compute(self, state, op.name, args)
            else:
                result = self._operate(state, op, args)
            if result is None:
                return
            if isinstance(result, list):
                if len(result) != 1 or result[0][1] is RAISED:
                    self._continue_each(block, index, env, result, work, outcomes)
                    return
                state, result = result[0]
            if op.result is not None:
                env[op.result] = result
        exit_ = block.exit
        if isinstance(exit_, Goto):
            work.append(_follow(exit_.link, env, state))
        elif isinstance(exit_, Branch):
            self._take_branch(template, block, exit_, env, state, work)
        elif isinstance(exit_, Return):
            outcomes.append((state, VOID if exit_.value is None else _value(env, exit_.value)))
        elif isinstance(exit_, Switch):
            self._take_switch(exit_, env, state, work)
        elif isinstance(exit_, Propagate):
            outcomes.append((state, RAISED))

    def _continue_each(
        self,
        block: Block,
        index: int,
        env: Environment,
        results: Outcomes,
        work: list[Position],
        outcomes: Outcomes,
    ) -> None:
        op = block.ops[index]
        for state, value in reversed(results):
            if value is not RAISED:
                own = env.copy()
                if op.result is not None:
                    own[op.result] = value
                work.append((block, index + 1, own, state))
            elif op.link is not None:
                work.append(_follow(op.link, env.copy(), state))
            else:
                outcomes.append((state, RAISED))

    def _take_branch(
        self,
        template: Template,
        block: Block,
        branch: Branch,
        env: Environment,
        state: State,
        work: list[Position],
    ) -> None:
        def is_wanted(link: Link) -> bool:
            fails = link.target in template.doomed and block not in template.doomed
            if fails and self.has_handler and link.target.ops[:1]:
                return bool(link.target.ops[0].attr == "often_caught")
            return not fails and link.target not in template.rare

        condition = state.resolve(_value(env, branch.condition))
        if isinstance(condition, Const):
            link = branch.if_true if condition.value else branch.if_false
            staying = state if is_wanted(link) else self.leave(state)
            if staying is not None:
                work.append(_follow(link, env, staying))
            return
        sides = self.sides(state, condition, is_wanted(branch.if_true), is_wanted(branch.if_false))
        for side, truth in reversed(sides):
            link = branch.if_true if truth else branch.if_false
            work.append(_follow(link, env if side is sides[0][0] else env.copy(), side))

    def _take_switch(
        self, switch: Switch, env: Environment, state: State, work: list[Position]
    ) -> None:
        value = state.resolve(_value(env, switch.value))
        if isinstance(value, Const):
            work.append(_follow(switch.cases.get(value.value, switch.default), env, state))
            return
        for case, link in switch.cases.items():
            test = self.emit(state, "int_eq", [value, Const(case, types.INT)], types.BOOL)
            matched, state = self.fork(state, test)
            work.append(_follow(link, env.copy(), matched))
        work.append(_follow(switch.default, env, state))

    def _operate(self, state: State, op: Op, args: list[Value]) -> Value | Outcomes | None:
        result = types.VOID if op.result is None else op.result.type
        match op.name:
            case "getfield":
                return REGISTERS if args[0] is FRAME else self.get_field(state, args[0], op.attr)
            case "array_get":
                if args[0] is REGISTERS:
                    return self.read_register(state, _number(state, args[1]))
                return self.get_item(state, args[0], args[1])
            case "call" | "call_method" | "call_indirect":
                outer, self.catching = self.catching, self.catching or op.link is not None
                try:
                    return self._call_any(state, op, args, result)
                finally:
                    self.catching = outer
            case "hint":
                return HINTS[op.attr](self, state, args, op)
            case "isinstance":
                return self.test_class(state, args[0], op.attr)
            case "ref_eq":
                return self.test_identity(state, args[0], args[1])
            case "cast" | "checked_cast":
                return self.cast(state, args[0], result, op.name)
            case "array_len":
                return self.array_length(state, args[0])
            case "array_set" if args[0] is REGISTERS:
                self.write_register(state, _number(state, args[1]), args[2])
            case "array_set":
                self.set_item(state, args[0], args[1], args[2])
            case "setfield":
                self.set_field(state, args[0], op.attr, args[1])
            case "new":
                return self.new(state, result, self.made_here(result, op))
            case "new_array":
                return self.new_array(state, result, op, args[0])
            case "array_copy":
                return self.copy_items(state, args)
            case "host":
                return self._call_primitive(state, op.attr, args, result)
            case "context":
                return shared(self, state, "context", [], result)
            case "raise" | "catch":
                return self.emit(state, op.name, args, result)
            case _:
                raise AssertionError(f"{op.name} is not expected in an interpreter's graph")
        return VOID

    def cast(self, state: State, value: Value, type_: Type, kind: str = "cast") -> Value | None:
        value = state.resolve(value)
        if not isinstance(value, Unknown) or not types.is_class(type_):
            exact = self.exact_class(value)
            fits = (
                exact is None or not types.is_class(type_) or self.world.is_subclass(exact, type_)
            )
            return value if fits else None
        if self.world.is_subclass(value.type, type_):
            return value
        atoms = self.atoms.each(value.prediction)
        inside = sum(atom.bit for atom in atoms if self.world.is_subclass(atom.type, type_))
        cast = self.emit(state, kind, [value], type_)
        narrowed = Unknown(cast.var, inside | value.prediction & ANY or ANY, True, value.key)
        state.known[value.key] = narrowed
        return narrowed

    def _call_primitive(self, state: State, name: str, args: list[Value], result: Type) -> Value:
        primitive = PRIMITIVES[name]
        if not primitive.pure:
            if not primitive.only_reads:
                state.checkpoint = None
            return self.emit(state, "host", args, result, name)
        args = [state.resolve(arg) for arg in args]
        if (folded := self._fold(primitive.body, args, result)) is not None:
            return folded
        return shared(self, state, "host", args, result, name)

    def _fold(self, function: Any, args: list[Value], result: Type) -> Const | None:
        constants = [arg.value for arg in args if isinstance(arg, Const)]
        if len(constants) < len(args):
            return None
        try:
            return self.world.constant(function(*constants), result)
        except (Error, ArithmeticError, ValueError, IndexError):
            return None  # it is left to fail when it is run, if it ever is

    def _call_any(self, state: State, op: Op, args: list[Value], result: Type) -> Outcomes:
        if op.name == "call":
            return self.call(state, op.attr, args)
        if op.name == "call_method":
            return self._dispatch(state, op.attr, args)
        target = state.resolve(args[0])
        if isinstance(target, Const) and isinstance(target.value, FunctionRef):
            return self.call(state, target.value.name, args[1:])
        unknown = Function("", "", (), result)
        return self.residual(state, unknown, args, "call_indirect", None)

    def _dispatch(self, state: State, method: tuple[Type, str], args: list[Value]) -> Outcomes:
        declared = self.world.scope.method(*method)
        if (outcomes := self._through_interface(state, declared, args)) is not None:
            return outcomes
        outcomes = []
        for side, receiver in self.split(state, args[0]):
            exact = self.exact_class(receiver)
            if exact is None:
                # What one override promises says nothing about the others.
                anyone = Function("", "", (), declared.result, can_raise=declared.can_raise)
                outcomes += self.residual(side, anyone, args, "call_method", method)
            else:
                name = self.world.scope.method(exact, method[1]).name
                outcomes += self.call(side, name, [receiver, *args[1:]])
        return outcomes

    def _through_interface(
        self, state: State, function: Function, args: list[Value]
    ) -> Outcomes | None:
        if "by_class" not in function.hints or state.plain:
            return None
        return self.call_interface(state, function.name, args)

    def call(self, state: State, name: str, args: list[Value]) -> Outcomes:
        function = self.world.function(name)
        hints = function.hints
        if FRAME in args:
            return self.inline(state, name, args)
        if (hook := self.language.hooks.get(name)) is not None:
            if (outcomes := hook(self, state, args)) is not None:
                return outcomes
        if "boxes" in hints:
            content = state.resolve(args[0])
            if isinstance(content, Const):
                return [(state, self.world.boxed(function.result, content))]
            return [(state, Box(function.result, content))]
        if "foldable" in hints:
            body = self.world.unit.runtime.host_function(name)
            folded = self._fold(body, [state.resolve(arg) for arg in args], function.result)
            if folded is not None:
                return [(state, folded)]
        if "search" in hints and not self.inferring:
            key = (name, *(key_of(state.resolve(arg)) for arg in args))
            if key not in state.loads:
                state.loads[key] = self.emit(state, "call", args, function.result, name)
            return [(state, state.loads[key])]
        if "specialized" in hints and not state.plain and not self.inferring:
            return self._call_copy(state, function, args)
        if "inline" not in hints or state.plain or self._fuel < 0 or self._depth > self.max_depth:
            return self.residual(state, function, args)
        if "by_class" not in hints:
            return self.inline(state, name, args)
        if (outcomes := self._through_interface(state, function, args)) is not None:
            return outcomes
        outcomes = []
        for side, first in self.split(state, args[0]):
            if self.exact_class(first) and not side.plain:
                outcomes += self.inline(side, name, [first, *args[1:]])
            else:
                outcomes += self.residual(side, function, args)
        return outcomes

    def _call_copy(self, state: State, function: Function, args: list[Value]) -> Outcomes:
        outline = outline_of_arguments(self, state, args)
        key, unit = (function.name, outline.key), self.world.unit
        if key not in self.world.copies:
            # Until the copy is done, a call of it from within goes to the original.
            self.world.copies[key] = None
            entry = Block([Var(leaf.type) for leaf in outline.leaves])
            inner, start = Evaluator(self.world), State(entry)
            given = outline.rebuild(start, entry.params)
            inner.return_each(inner.inline(start, function.name, given), function.result)
            graph = Graph(unit.new_name(function.name.rpartition(".")[2]), entry, function.result)
            hints = function.hints & {"pure", "contained"}
            self.world.copies[key] = unit.add(graph, *hints, can_raise=function.can_raise)
        if (name := self.world.copies[key]) is None:
            return self.residual(state, function, args)
        return self.residual(state, unit.functions[name], list(outline.leaves))

    def return_each(self, outcomes: Outcomes, result: Type) -> None:
        """End the function that is being written with these outcomes."""
        for state, value in outcomes:
            if value is RAISED:
                state.block.exit = Propagate()
            else:
                state.block.exit = Return(
                    None if result == types.VOID else self.lower(state, value)
                )

    def residual(
        self,
        state: State,
        function: Function,
        args: list[Value],
        kind: str = "call",
        attr: Any = None,
    ) -> Outcomes:
        """Leave the call in the compiled code."""
        is_pure, is_contained = "pure" in function.hints, "contained" in function.hints
        if not is_pure and not is_contained:
            self.before_running_code(state)
        result = self.emit(state, kind, args, function.result, attr or function.name or None)
        op = state.block.ops[-1]
        if not is_pure:
            self.forget_loads(state, keep_stable=is_contained)
        if types.is_class(function.result):
            result.prediction = self.world.predict_type(function.result)
        outcomes: Outcomes = [] if "noreturn" in function.hints else [(state, result)]
        if function.can_raise and not self.inferring:
            if self.catching:
                failed = state.continued_in(Block(cold=True))
                op.link = Link(failed.block, [])
                outcomes.append((failed, RAISED))
            else:
                op.link = self.failure_link(state)
        return outcomes


def _value(env: Environment, operand: Var | Const) -> Value:
    return env[operand] if isinstance(operand, Var) else operand


def _follow(link: Link, env: Environment, state: State) -> Position:
    if link.args:
        env.update(zip(link.target.params, [_value(env, arg) for arg in link.args], strict=True))
    return link.target, 0, env, state


def _number(state: State, value: Value) -> int:
    constant = state.resolve(value)
    assert isinstance(constant, Const), "a register's number must be a constant"
    return int(constant.value)
