"""Dataclasses whose methods are written out when they are translated, and some whose are not."""

import dataclasses
from dataclasses import InitVar, dataclass, field
from typing import ClassVar

from support import show


@dataclass
class Item:
    name: str
    count: int = -1
    made: ClassVar[int] = 0
    price: float = field(default=0.5, repr=False)
    tags: list[str] = field(default_factory=list)

    def __post_init__(self):
        Item.made += 1


@dataclasses.dataclass(frozen=True, order=True)
class Key:
    hash: int
    object: str = ""


@dataclass(eq=False)
class Offer(Item):
    rebate: InitVar[int] = 0

    def __post_init__(self, rebate):
        self.price -= rebate


show(
    lambda: (Item("a"), Item("b", 1, 2.0, ["x"]).tags, Item.made, Item.__doc__),
    lambda: (Item("a") == Item("a"), Item("a") != Item("a", 2), Item("a") == Offer("a")),
    lambda: (Item("a").tags is Item("a").tags, dataclasses.astuple(Offer("o", rebate=2))),
    lambda: (Item.__init__.__annotations__, Item.__init__.__defaults__, Item.__hash__),
    lambda: Item(),
    lambda: (len({Key(1), Key(1), Key(2)}), hash(Key(1, 2)) == hash((1, 2)), Key(1) < Key(1, "a")),
    lambda: (dataclasses.replace(Key(1), object="b"), vars(Key(3)), Key.__match_args__),
    lambda: setattr(Key(1), "hash", 2),
    lambda: sum(Item("n", count).count + Key(count).hash for count in range(100)),
)
