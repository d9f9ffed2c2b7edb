"""Passes partly virtual values to another function, as just the variables that they are made of."""

from collections.abc import Hashable

from translator.annotator.predictions import ANY
from translator.flow import model
from translator.flow.model import Const, Var
from translator.specializer.builder import Builder
from translator.specializer.lazy import Lazy
from translator.specializer.values import (
    Box,
    Choice,
    Contents,
    State,
    Unknown,
    Value,
    Virtual,
    key_of,
)


class Outline:
    """The structure of some values. Two with the same `key` can share one function."""

    def __init__(
        self, values: list[Value], virtuals: dict[Virtual, Contents], with_predictions: bool = False
    ) -> None:
        self.leaves: list[Unknown] = []
        self.values = values
        self._virtuals = virtuals
        self._with_predictions = with_predictions
        self._numbers: dict[Hashable, int] = {}
        self.key = tuple(map(self._describe, values))

    @property
    def arguments(self) -> list[model.Value]:
        return [leaf.var for leaf in self.leaves]

    def _describe(self, value: Value) -> Hashable:
        if isinstance(value, Const):
            return ("constant", key_of(value))
        if isinstance(value, Unknown) and isinstance(value.var, Lazy):
            return value.var
        if isinstance(value, Box):
            return (value.type, self._describe(value.value))
        if isinstance(value, Choice):
            return (self._describe(value.tag), *map(self._describe, value.boxes))
        if value.key in self._numbers:
            return self._numbers[value.key]
        self._numbers[value.key] = len(self._numbers)
        if isinstance(value, Unknown):
            self.leaves.append(value)
            return (value.type, self._with_predictions and (value.prediction, value.nonnull))
        assert isinstance(value, Virtual)
        contents = self._virtuals[value].items()
        return (
            value.type,
            value.length,
            *((slot, self._describe(item)) for slot, item in contents),
        )

    def rebuild(self, state: State, parameters: list[Var]) -> list[Value]:
        """The same values in the other function, where these are the leaves."""
        made: dict[Hashable, Value] = {}
        for leaf, var in zip(self.leaves, parameters, strict=True):
            is_known = self._with_predictions
            made[leaf.key] = Unknown(
                var, leaf.prediction if is_known else ANY, is_known and leaf.nonnull
            )

        def copy(value: Value) -> Value:
            if isinstance(value, Const) or isinstance(getattr(value, "var", None), Lazy):
                return value
            if isinstance(value, Box):
                return Box(value.type, copy(value.value))
            if isinstance(value, Choice):
                boxes = [Box(box.type, copy(box.value)) for box in value.boxes]
                return Choice(value.type, copy(value.tag), boxes)
            if value.key not in made:
                assert isinstance(value, Virtual)
                virtual = made[value] = Virtual(value.type, value.atom, value.length)
                contents = self._virtuals[value].items()
                state.virtuals[virtual] = {slot: copy(item) for slot, item in contents}
            return made[value.key]

        return [copy(value) for value in self.values]


def outline_of_arguments(
    builder: Builder, state: State, args: list[Value], with_predictions: bool = False
) -> Outline:
    """An array of arguments is passed as its items. Other objects must keep their identity."""

    def passed(value: Value) -> Value:
        value = state.resolve(value)
        return builder.realize(state, value) if isinstance(value, Virtual) else value

    for arg in args:
        if isinstance(arg, Virtual) and arg in state.virtuals and arg.length is not None:
            state.virtuals[arg] = {slot: passed(item) for slot, item in state.virtuals[arg].items()}
        else:
            passed(arg)
    return Outline(list(map(state.resolve, args)), state.virtuals.copy(), with_predictions)
