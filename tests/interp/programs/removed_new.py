"""A class that has once overridden `__new__` keeps the rules for arguments of one that does."""


def attempt(label, action):
    try:
        print(label, type(action()).__name__)
    except TypeError as error:
        print(label, error)


class Base:
    def __new__(cls, size):
        return super().__new__(cls)

    def __init__(self, size):
        self.size = size


class Earlier(Base):
    pass


def total(count):
    result = 0
    for turn in range(count):
        if turn == 50:
            del Base.__new__
        result += Earlier(turn).size
    return result


attempt("before", lambda: total(50))
attempt("in a loop", lambda: total(100))


class Later(Base):
    pass


class Plain:
    def __init__(self, size):
        self.size = size


class PlainFirst(Plain, Base):
    pass


class Bare:
    def __new__(cls):
        return None


del Bare.__new__
for stage in ("deleted", "replaced"):
    for kind in (Base, Earlier, Later, Plain, PlainFirst):
        attempt(f"{stage} {kind.__name__}", lambda kind=kind: kind(1))
    Base.__new__ = Plain.__new__ = object.__new__
attempt("no arguments", Bare)
attempt("an argument", lambda: Bare(1))
attempt("initialized again", lambda: Bare().__init__(1))
