"""The library finds its caller's module through frames, which compiled calls do not have."""

import gc
from collections import namedtuple
from enum import Enum

import __main__


def make(depth):
    if depth > 0:
        return make(depth - 1)
    return namedtuple("Pair", "left right"), Enum("Colour", "RED GREEN"), type("Plain", (), {})


class Maker:
    def __repr__(self):
        return " ".join(each.__module__ for each in make(2))


def show(value):
    print(value)


def generate():
    for depth in range(3):
        show([depth])
        yield make(depth)
    gc.collect()


print([each.__module__ for made in generate() for each in made])
print([Maker()])
__main__.__name__ = "renamed"
print([each.__module__ for each in make(4)])


def innermost_names():
    import inspect

    return [entry.function for entry in inspect.stack(0)[:2]]


print(innermost_names())
