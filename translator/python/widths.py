"""Predicts how many bits an int has; see `interp.objects.loose_ints`.

The site of a `W_Wide` atom is its width.
"""

from collections.abc import Hashable

from interp.objects import longs, loose_ints, space
from interp.objects.ints import W_Bool, W_Int
from interp.objects.longs import W_Big, W_Wide
from interp.objects.loose_ints import BITS, MODULUS, NO_INT, PAIR, PERHAPS_INT, WORD
from translator.annotator.predictions import ANY
from translator.flow import types
from translator.flow.model import Const
from translator.specializer.evaluator import Evaluator
from translator.specializer.language import View
from translator.specializer.values import FALSE, TRUE, Choice, Outcomes, State, Value
from translator.specializer.world import World


class Widths:
    def __init__(self, world: World) -> None:
        self.world = world
        class_name, named = world.unit.runtime.class_name, world.unit.runtime.name_of
        self.word, self.wide, self.pair = map(class_name, (W_Int, W_Wide, loose_ints.W_Pair))
        self.ints = {self.word, self.wide, class_name(W_Big), class_name(W_Bool)}
        classes, concrete = (self.word, self.wide), named(loose_ints.concrete)
        bits = world.atoms.made_at(self.wide, BITS)
        world.language.views = {
            self.pair: View(classes, named(longs.from_words), concrete),
            class_name(loose_ints.W_Bits): View(
                classes,
                named(loose_ints.from_bits),
                concrete,
                covers=bits | world.predict_type(self.word),
                needs=bits,
                fits=named(loose_ints.fits_bits),
                content=named(loose_ints.low_word),
            ),
        }
        world.language.site_of_leaf = _site_of
        world.language.hooks |= {
            named(space.may_be_unsettled): self._may_be_unsettled,
            named(loose_ints.width_of): self._width_of,
            named(loose_ints.new_pair): self._new_pair,
        }

    def _width(self, evaluator: Evaluator, state: State, value: Value) -> int:
        value = state.resolve(value)
        if isinstance(value, Const) and isinstance(value.value, W_Int):
            return max(value.value.value.bit_length(), 1) if value.value.value >= 0 else NO_INT
        prediction = evaluator.predict(state, value)
        atoms = self.world.atoms.each(prediction)
        if any(atom.type not in self.ints for atom in atoms):
            return NO_INT
        if prediction & ANY or any(atom.type not in (self.word, self.wide) for atom in atoms):
            return PERHAPS_INT
        sites = [_site_of(atom.constant) if atom.constant else atom.site for atom in atoms]
        widths = [
            WORD if atom.type == self.word else site if isinstance(site, int) else PAIR
            for atom, site in zip(atoms, sites, strict=True)
        ]
        return max(widths, default=NO_INT)

    def _may_be_unsettled(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        first, second = values = list(map(state.resolve, args))
        both = evaluator.predict(state, first) | evaluator.predict(state, second)
        is_factor = isinstance(second, Const) and isinstance(second.value, W_Int)
        is_unsettled = (
            both & (ANY | self.world.atoms.of_type(self.wide))
            or any(isinstance(value, Choice) for value in values)
            or (is_factor and self._width(evaluator, state, second) > loose_ints.LARGE_FACTOR)
        )
        can_inline = not state.plain and evaluator.can_afford(state, 1)
        return [(state, TRUE if is_unsettled and can_inline else FALSE)]

    def _width_of(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes:
        return [(state, Const(self._width(evaluator, state, args[0]), types.INT))]

    def _new_pair(self, evaluator: Evaluator, state: State, args: list[Value]) -> Outcomes | None:
        if not isinstance(width := state.resolve(args[0]), Const):
            return None
        atoms = self.world.atoms.made_at(self.wide, width.value) | self.world.predict_type(
            self.word
        )
        pair = evaluator.new(state, self.pair, atoms)
        state.virtuals[pair] = {(self.pair, "high"): args[1], (self.pair, "low"): args[2]}
        return [(state, pair)]


def _site_of(constant: Const) -> Hashable:
    if not isinstance(wide := constant.value, W_Wide):
        return None
    return BITS if wide.high == 0 else MODULUS if (wide.high, wide.low) == (1, 0) else PAIR
