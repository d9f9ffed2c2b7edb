"""Find the prebuilt objects, and divide them into segments that are each rebuilt on first use.

An object's place is its segment and its index there, and comes from a walk that follows references
alone. A program can thus work out where its base keeps an exported object by repeating the walk.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from translator.flow.program import Scope, Unit
from translator.flow.types import BYTE, INT32, STR, UNBOXED, Type, is_array, is_function
from translator.optimizer.declarations import role_of

_LARGE = 512  # a constant with this many objects and items waits for its first use
# For `on_demand`: a constant of a program that is to have a segment of its own.
SHELF = "#shelf"
NUMBERS = UNBOXED | {BYTE, INT32}

Place = tuple[str, int]


@dataclass(slots=True)
class Segment:
    name: str  # of the class that holds its table
    objects: list[tuple[Any, Type]] = field(default_factory=list)  # from index 1; 0 is null


def has_identity(type_: Type) -> bool:
    return type_ not in NUMBERS and type_ != STR and not is_function(type_)


def is_shelved(instance: object) -> bool:
    return getattr(instance, "_on_demand_", None) == SHELF


class Heap:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.segments: list[Segment] = []
        self.shared = self._segment("")
        self.fields = cache(self._fields)
        self._scope = Scope(unit)
        self._places: dict[int, Place] = {}
        self._base = None if unit.base is None else Heap(unit.base).with_exports()
        if self._base is not None:
            self._places.update(self._base._places)

    def with_exports(self) -> "Heap":
        """Place all that the unit exports. To be done first, if at all."""
        exported = sorted(self.unit.exported().items())
        for name, root in exported:
            if isinstance(root, list) and len(root) >= _LARGE and id(root) not in self._places:
                if self.unit.class_of(root)[1:] in NUMBERS:
                    self._settle(self._walk([root]), self._segment(" " + name))
        groups: dict[str, list[object]] = {"": []}
        groups |= {getattr(root, "_on_demand_", ""): [] for _, root in exported}
        for name, root in exported:
            home = next((module for module in groups if name.startswith(module + ".")), "")
            groups[getattr(root, "_on_demand_", home)].append(root)
        # Each segment refers only to earlier ones, and the shared one is the first.
        for module, roots in sorted(groups.items()):
            self._settle(self._walk(roots), self._segment(" " + module) if module else self.shared)
        return self

    def add(self, name: str, root: object) -> Place:
        """Place a constant, and all that it reaches."""
        found = self._walk([root])
        size = sum(len(each) + 1 if is_array(type_) else 1 for each, type_ in found)
        # Segments must not wait for each other, and those set apart may refer to the shared one.
        is_apart = size >= _LARGE or not self._refers_to_shared_alone(found)
        self._settle(found, self._segment(" " + name) if is_apart else self.shared)
        return self._places[id(root)]

    def add_shared(self, root: object) -> Place:
        """Place a constant that is needed as soon as any other is."""
        found = self._walk([root])
        if not self._refers_to_shared_alone(found):
            return self.add(str(len(self.segments)), root)
        self._settle(found, self.shared)
        return self._places[id(root)]

    def add_shelved(self, roots: list[object]) -> None:
        """Give each a segment, last of all. What several of them reach is shared."""
        walks = [self._walk([root]) for root in roots]
        counts = Counter(id(instance) for found in walks for instance, _ in found)
        common = {id(each[0]): each for found in walks for each in found if counts[id(each[0])] > 1}
        self._settle(list(common.values()), self.shared)
        for number, found in enumerate(walks):
            own = [each for each in found if id(each[0]) not in common]
            self._settle(own, self._segment(f" {SHELF}{number}"))

    def place(self, instance: object) -> Place:
        return self._places[id(instance)]

    def outline(self) -> str:
        """Text that changes whenever a place does."""
        return "\n".join(
            " ".join([segment.name, *[type_ for _, type_ in segment.objects]])
            for segment in self.segments
        )

    def _segment(self, suffix: str) -> Segment:
        segment = Segment(f"{role_of(self.unit)}.#heap{suffix}")
        self.segments.append(segment)
        return segment

    def _settle(self, found: list[tuple[Any, Type]], segment: Segment) -> None:
        for index, (instance, _) in enumerate(found, len(segment.objects) + 1):
            self._places[id(instance)] = (segment.name, index)
        segment.objects += found

    def _refers_to_shared_alone(self, found: list[tuple[Any, Type]]) -> bool:
        apart = {segment.name for segment in self.segments[1:]}
        return not apart or not any(
            self._places.get(id(child), ("", 0))[0] in apart
            for instance, type_ in found
            for child in self._children(instance, type_)
        )

    def _walk(self, roots: Iterable[object]) -> list[tuple[Any, Type]]:
        """The objects that `roots` reach and that have no place yet."""
        found = []
        seen: set[int] = set()
        work = list(roots)
        for instance in work:
            key = id(instance)
            if not (key in seen or key in self._places or isinstance(instance, str | None)):
                seen.add(key)
                type_ = self.unit.class_of(instance)
                found.append((instance, type_))
                work += self._children(instance, type_)
        return found

    def _children(self, instance: Any, type_: Type) -> Iterable[object]:
        if is_array(type_):
            return instance if has_identity(type_[1:]) else ()
        return [getattr(instance, name, None) for name in self.fields(type_)[1]]

    def _fields(self, type_: Type) -> tuple[list[tuple[str, str, Type]], list[str]]:
        """All the fields of a class, and the names of those that refer to prebuilt objects."""
        fields = [
            (owner.name, name, each.type)
            for owner in self._scope.ancestors(type_)
            for name, each in owner.fields.items()
        ]
        return fields, [name for _, name, field_type in fields if has_identity(field_type)]
