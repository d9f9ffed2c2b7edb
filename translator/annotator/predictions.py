"""The types of gradual inference, and the abstract heap that they flow through.

A prediction is a set of atoms, as the bits of an int. An atom is a constant, or the instances of
one class that are made at one site. One atom is an exact type; several are `Case(A, B)`; with the
atom `ANY` among them they are `Case(A, B, Any)`. What an object holds is kept in the heap's cells
under its atom, which gives `list(T)`, `tuple(A, B)`, fields and closures alike.

Predictions only widen. They need not be right: compiled code guards whatever it relies on.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from translator.flow.model import Const
from translator.flow.types import Type

Prediction = int
NOTHING = 0
ANY = 1
NULL = 2
Filter = Callable[[Prediction], Prediction]

# A wider prediction gains `ANY` in place of more atoms, so that inference always ends soon.
MAX_ATOMS = 48


def widen(old: Prediction, more: Prediction) -> Prediction:
    union = old | more
    # A prediction is as long as the program has atoms, so equal ones share an int.
    if union == old:
        return old
    if union.bit_count() <= MAX_ATOMS or old == NOTHING:
        return more if union == more else union
    return old | ANY | more & NULL


@dataclass(frozen=True, slots=True)
class Atom:
    bit: Prediction
    type: Type
    site: Hashable = None  # None for an object of unknown origin, which may hold anything
    length: int | None = None  # of an array
    constant: Const | None = None


class Atoms:
    def __init__(self) -> None:
        self._all: list[Atom | None] = [None, None]
        self._bits: dict[Hashable, Prediction] = {}
        self._lists: dict[Prediction, list[Atom]] = {}
        self._of_type: dict[Type, Prediction] = {}

    def made_at(self, type_: Type, site: Hashable, length: int | None = None) -> Prediction:
        key = (type_, site, length)
        return self._bits.get(key) or self._add(key, type_, site, length, None)

    def constant(self, constant: Const) -> Prediction:
        value = constant.value
        key = value if isinstance(value, int) else (id(value),)
        return self._bits.get(key) or self._add(key, constant.type, None, None, constant)

    def _add(
        self, key: Hashable, type_: Type, site: Hashable, length: int | None, constant: Const | None
    ) -> Prediction:
        bit = self._bits[key] = 1 << len(self._all)
        self._all.append(Atom(bit, type_, site, length, constant))
        self._of_type[type_] = self._of_type.get(type_, NOTHING) | bit
        return bit

    def of_type(self, type_: Type) -> Prediction:
        """Every atom so far of exactly this type."""
        return self._of_type.get(type_, NOTHING)

    def each(self, prediction: Prediction) -> list[Atom]:
        """Its atoms other than `ANY` and `NULL`, oldest first."""
        atoms = self._lists.get(prediction)
        if atoms is None:
            atoms = self._lists[prediction] = []
            rest = prediction
            while rest:
                lowest = rest & -rest
                rest ^= lowest
                if (atom := self._all[lowest.bit_length() - 1]) is not None:
                    atoms.append(atom)
        return atoms

    def describe(self, prediction: Prediction) -> str:
        names = dict.fromkeys(atom.type.rpartition(".")[2] for atom in self.each(prediction))
        cases = [*names, *["null"] * bool(prediction & NULL), *["Any"] * (prediction & ANY)]
        return cases[0] if len(cases) == 1 else f"Case({', '.join(cases)})"


Cell = tuple[Hashable, Hashable]  # an owner, and one of its slots


class Heap:
    """Remembers who has read each cell, and wakes them when it widens."""

    def __init__(self) -> None:
        self.reader: Hashable = None
        self.wake: Callable[[Hashable], None] = lambda reader: None
        # What is written to these cells is narrowed first.
        self.filters: dict[Cell, Filter] = {}
        # After the first round only uncalled code is left, which must not spoil what is known: no
        # cell gains `ANY`, and a guess changes none that was filled before its own round.
        self.round = self.guess_round = 0
        self._filled_in: dict[Cell, int] = {}
        self._cells: dict[Cell, Prediction] = {}
        self._readers: dict[Cell, dict[Hashable, None]] = {}

    def read(self, cell: Cell) -> Prediction:
        if self.reader is not None:
            self._readers.setdefault(cell, {})[self.reader] = None
        return self._cells.get(cell, NOTHING)

    def write(self, cell: Cell, prediction: Prediction) -> None:
        old = self._cells.get(cell, NOTHING)
        if old and self.round:
            if self._filled_in.get(cell, 0) < self.guess_round:
                return
            prediction &= ~ANY
        elif self.round:
            self._filled_in[cell] = self.round
        if self.filters and cell in self.filters:
            prediction = self.filters[cell](prediction)
            old = self._cells.get(cell, NOTHING)
        new = widen(old, prediction)
        if new != old:
            self._cells[cell] = new
            for reader in self._readers.pop(cell, ()):
                self.wake(reader)
