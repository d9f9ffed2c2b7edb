"""Writes residual operations, and allocates virtual objects at the moment when they escape."""

from collections.abc import Hashable, Sequence
from typing import Any

from translator.annotator.predictions import ANY, NOTHING, Prediction
from translator.flow import model, types
from translator.flow.model import Block, Branch, Const, Goto, Graph, Link, Op, Return, Switch, Var
from translator.flow.types import Type
from translator.specializer.bounds import ANY_WORD, bounds_of, learn
from translator.specializer.values import (
    FALSE,
    TRUE,
    Bounds,
    Box,
    Checkpoint,
    Choice,
    Outcomes,
    State,
    Unknown,
    Value,
    Virtual,
    is_same,
    zero_of,
)
from translator.specializer.world import World

# The cells of an array: each index has one, these two hold every item and those at unknown indexes.
EVERY_ITEM, SOME_ITEM = "every item", "some item"
# Among the loads: that nothing that can take long or fill the heap has run since the top of a loop.
QUIET_TURN = ("quiet turn",)
_UNQUIET = frozenset({"call", "new", "new_array", "array_copy"})


class Builder:
    # While inferring, what is written is thrown away, and only predictions matter.
    inferring = False

    def __init__(self, world: World) -> None:
        self.world = world
        self.atoms = world.atoms
        self.heap = world.heap
        self.language = world.language
        # The instruction that is being specialized, and the clones that it is specialized for.
        self.pc = 0
        self.clones: Sequence[Hashable] = [None]

    def inline(self, state: State, name: str, args: list[Value]) -> Outcomes:
        """Specialize one of the interpreter's functions here."""
        raise NotImplementedError

    def exit_block(self, checkpoint: Checkpoint) -> Block:
        """The block that leaves for the safe path."""
        raise NotImplementedError

    def result_is_open(self) -> bool:
        """Whether the instruction's result is predicted to be of any class."""
        return False

    def offer_failure(self, state: State) -> None:
        """Called wherever a guard is, or could be."""

    def emit(
        self, state: State, name: str, args: list[Value], result: Type, attr: Any = None
    ) -> Unknown:
        var = Var(result)
        lowered = [self.lower(state, arg) for arg in args]
        if name in _UNQUIET:
            state.loads.pop(QUIET_TURN, None)
        state.block.ops.append(Op(name, lowered, None if result == types.VOID else var, attr))
        return Unknown(var, ANY)

    def lower(self, state: State, value: Value) -> model.Value:
        """The value as it exists at run time."""
        if isinstance(value, Unknown):
            return value.var
        real = self.realize(state, value)
        return real.var if isinstance(real, Unknown) else real

    def realize(self, state: State, value: Value) -> Unknown | Const:
        value = state.resolve(value)
        if isinstance(value, Unknown | Const):
            return value
        if isinstance(value, Virtual):
            return self._allocate(state, value)
        assert isinstance(value, Box | Choice), "the frame cannot escape"
        if isinstance(value, Box) and value.origin is not None:
            return value.origin
        real = state.facts.get(value)
        if not isinstance(real, Unknown):
            if (view := self.language.views.get(value.type)) and isinstance(value, Box):
                real = self.emit(state, "call", [value.value], self.language.root, view.make)
            elif isinstance(value, Box):
                boxer = self.world.boxes[value.type].function
                real = self.emit(state, "call", [value.value], value.type, boxer)
            else:
                args = [value.tag, *(self.proper(state, box).value for box in value.boxes)]
                real = self.emit(state, "call", args, value.type, self._chooser(value))
            real.prediction, real.nonnull = self.predict(state, value), True
            state.facts[value] = real
        return real

    def proper(self, state: State, box: Box) -> Box:
        """A box of a choice, with a word that is held as a float converted back."""
        content = state.resolve(box.value)
        if box.type != self.world.word_box or content.type != types.FLOAT:
            return box
        if isinstance(content, Const):
            return Box(
                box.type, Const(int(content.value) if abs(content.value) < 2**63 else 0, types.INT)
            )
        return Box(box.type, self.emit(state, "float_to_int", [content], types.INT))

    def _allocate(self, state: State, virtual: Virtual) -> Unknown:
        self.predict(state, virtual)
        contents = state.virtuals.pop(virtual)
        if view := self.language.views.get(virtual.type):
            real = self.emit(state, "call", list(contents.values()), self.language.root, view.make)
            contents = {}
        elif virtual.length is None:
            real = self.emit(state, "new", [], virtual.type)
        else:
            length = Const(virtual.length, types.INT)
            real = self.emit(state, "new_array", [length], virtual.type)
            state.facts["array_len", real.key] = length
        real.prediction, real.nonnull = virtual.atom, True
        state.known[virtual] = real
        for slot, item in contents.items():
            if virtual.length is not None:
                self.emit(state, "array_set", [real, Const(slot, types.INT), item], types.VOID)
                continue
            field = self.world.field(slot)
            if not is_same(item, zero_of(field.type)):
                self.emit(state, "setfield", [real, item], types.VOID, slot)
            (state.facts if field.final else state.loads)[slot, real.key] = state.resolve(item)
        return real

    def _chooser(self, choice: Choice) -> str:
        """The function that boxes whichever alternative a tag selects."""
        classes = tuple(box.type for box in choice.boxes)
        if classes not in self.world.choosers:
            boxes = [self.world.boxes[class_] for class_ in classes]
            tag, *contents = params = [Var(types.INT), *(Var(box.content) for box in boxes)]
            cases = {}
            for class_, box, content in zip(classes, boxes, contents, strict=True):
                boxed = Var(class_)
                call = Op("call", [content], boxed, box.function)
                cases[box.tag] = Link(Block([], [call], Return(boxed)), [])
            entry = Block(params, [], Switch(tag, cases, cases.pop(boxes[-1].tag)))
            graph = Graph(self.world.unit.new_name("box_choice"), entry, choice.type)
            self.world.choosers[classes] = self.world.unit.add(graph, "pure", can_raise=False)
        return self.world.choosers[classes]

    def predict(self, state: State, value: Value) -> Prediction:
        """While inferring, this also writes what a virtual object holds into the heap."""
        value = state.resolve(value)
        if isinstance(value, Unknown):
            if self.world.is_final(value.type):
                exact = value.prediction & self.atoms.of_type(value.type)
                if not exact or value.prediction & ANY:
                    exact |= self.world.predict_type(value.type)
                return exact
            return value.prediction
        if isinstance(value, Const):
            return self.world.predict_constant(value)
        if isinstance(value, Box):
            view = self.language.views.get(value.type)
            return view.covers if view else self.atoms.made_at(value.type, None)
        if isinstance(value, Choice):
            return sum(self.atoms.made_at(box.type, None) for box in value.boxes)
        assert isinstance(value, Virtual)
        if self.inferring:
            self._publish(state, value)
        return value.atom

    def _publish(self, state: State, virtual: Virtual) -> None:
        contents = state.virtuals[virtual]
        state.virtuals[virtual] = {}  # in case it holds itself
        for slot, item in contents.items():
            if virtual.length is not None:
                self.store_prediction(virtual.atom, slot, self.predict(state, item))
                self.store_prediction(virtual.atom, EVERY_ITEM, self.predict(state, item))
            elif self.world.is_followed(slot):
                self.store_prediction(virtual.atom, slot, self.predict(state, item))
        state.virtuals[virtual] = contents

    def store_prediction(self, owner: Prediction, slot: Hashable, held: Prediction) -> None:
        if self.inferring and held != NOTHING:
            for atom in self.atoms.each(owner):
                if atom.site is not None or atom.constant is not None:
                    self.heap.write((atom.bit, slot), held)

    def word_in(self, state: State, value: Value) -> Value | None:
        """The value if it is a word, or the word that it boxes."""
        value = state.resolve(value)
        if isinstance(value, Const) and (box := self.world.boxes.get(value.type)) is not None:
            value = Const(getattr(value.value, box.field[1]), box.content)
        value = value.value if isinstance(value, Box) else value
        return value if value.type == types.INT else None

    def bounds_in(self, state: State, value: Value) -> Bounds:
        word = self.word_in(state, value)
        return ANY_WORD if word is None else bounds_of(state, word)

    def assume(self, state: State, condition: Unknown, truth: bool) -> None:
        if condition.compares is not None:
            learn(state, *condition.compares, truth)
        state.known[condition.key] = TRUE if truth else FALSE
        if condition.negates is not None:
            self.assume(state, condition.negates, not truth)

    def rely(self, state: State, assumption: Hashable) -> bool:
        """Make sure of one of the language's assumptions. False if that cannot be done here."""
        return False

    def cached(self, state: State, key: Hashable) -> Value | None:
        """The value of one of the language's `Variables`, if it is being kept in a register."""
        return None

    def cache(self, state: State, key: Hashable, value: Value) -> bool:
        """Assign to such a variable. False if it is not being kept there."""
        return False

    def is_quiet_turn(self, state: State) -> bool:
        return False

    def fork(self, state: State, condition: Unknown) -> tuple[State, State]:
        """The states in which the condition holds, and in which it does not."""
        yes, no = Block(), Block()
        yes.cold = no.cold = state.block.cold
        state.block.exit = Branch(condition.var, Link(yes, []), Link(no, []))
        other = state.continued_in(no)
        state.block = yes
        self.assume(state, condition, True)
        self.assume(other, condition, False)
        return state, other

    def expect(self, state: State, condition: Unknown, truth: bool) -> tuple[State, State | None]:
        """Guard the condition. Where that is too late, also gives the state in which it fails."""
        if self.inferring or state.checkpoint is not None:
            if state.checkpoint is not None:
                self.offer_failure(state)
                link = Link(self.exit_block(state.checkpoint), [])
                guard = Op("guard", [condition.var, TRUE if truth else FALSE], link=link)
                state.block.ops.append(guard)
            self.assume(state, condition, truth)
            return state, None
        yes, no = self.fork(state, condition)
        return (yes, self.leave(no)) if truth else (no, self.leave(yes))

    def leave(self, state: State) -> State | None:
        """Go to the safe path. Where that is too late, gives the state in which to finish the
        instruction first."""
        if self.inferring:
            return None
        if state.checkpoint is not None:
            state.block.exit = Goto(Link(self.exit_block(state.checkpoint), []))
            return None
        if not state.block.cold:
            cold = Block(cold=True)
            state.block.exit = Goto(Link(cold, []))
            state.block = cold
        state.plain = state.leaving = True
        return state
