"""Classes with a metaclass have native instances, until the metaclass starts to interfere."""

from abc import ABC, abstractmethod


class Shape(ABC):
    def __init__(self, size):
        self.size = size

    @abstractmethod
    def area(self): ...

    @classmethod
    def unit(cls):
        return cls(1)


class Square(Shape):
    def area(self):
        return self.size * self.size


class Registering(type):
    made = []

    def __new__(cls, name, bases, namespace):
        if name == "Twin":
            return cls.made[0]
        cls.made.append(super().__new__(cls, name, bases, namespace))
        return cls.made[-1]

    def __len__(cls):
        return 7


class Plugin(metaclass=Registering):
    def __init__(self):
        self.level = 1


class Twin(metaclass=Registering):
    pass


def run():
    for turn in range(8):
        if turn == 3:
            Registering.__call__ = lambda cls: "intercepted"
        if turn == 5:
            del Registering.__call__
            Square.__abstractmethods__ = frozenset({"area"})
        try:
            print(type(Plugin()).__name__, len(Plugin), isinstance(Twin(), Plugin), type(Plugin))
            print(Square(turn).area(), Square.unit().area(), isinstance(Square(1), Shape))
            Shape(turn)
        except TypeError as error:
            print(error)


run()
