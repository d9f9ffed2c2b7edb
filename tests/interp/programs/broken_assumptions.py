"""Globals, methods and code that are replaced in ways that inference cannot see."""

import builtins
import math
import types

LIMIT = 3


def helper(value):
    return value + 1


def other(value):
    return value * 100


class Shape:
    sides = 4

    def __init__(self):
        self.size = 1

    def area(self):
        return self.size

    @property
    def double(self):
        return 2 * self.size


class Odd(Shape):
    def area(self):
        return "odd"


def look(shape, change):
    seen = []
    for turn in range(3):
        seen.append((helper(change() if turn == 1 else 0), LIMIT, len(seen), math.floor(1.5)))
        seen.append((shape.area(), shape.double, shape.sides, type(Shape()).__name__))
    return seen


def replacing(owner, name, value):
    def change():
        if isinstance(owner, dict):
            owner[name] = value
        else:
            setattr(owner, name, value)
        return 0

    return change


space, shape = globals(), Shape()
for owner, name, value in [
    (space, "LIMIT", 3.5),
    (space, "helper", other),
    (space, "len", lambda items: "mine"),
    (builtins, "len", lambda items: "builtin"),
    (math, "floor", math.ceil),
    (helper, "__code__", other.__code__),
    (Shape, "area", lambda self: "patched"),
    (Shape, "double", property(lambda self: "property")),
    (Shape, "sides", 5),
    (shape, "__class__", Odd),
    (space, "Shape", Odd),
]:
    missing = object()
    old = owner.get(name, missing) if isinstance(owner, dict) else getattr(owner, name)
    print(name, look(shape, replacing(owner, name, value)))
    if old is missing:
        del owner[name]
    else:
        replacing(owner, name, old)()
    print(look(shape, int))

elsewhere = types.FunctionType(look.__code__, {**space, "LIMIT": "other", "helper": str})
print([function(shape, int)[0] for function in (look, elsewhere, look)])
