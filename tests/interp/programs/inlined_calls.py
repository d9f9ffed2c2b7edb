"""Calls that are inlined leave their fast path, raise and recurse as any others do."""

import sys


class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def scale(self, factor):
        self.x *= factor
        self.y *= factor
        return self


def lines(error):
    found, traceback = [], error.__traceback__
    while traceback is not None:
        found.append(traceback.tb_lineno)
        traceback = traceback.tb_next
    return type(error).__name__, found


def grow(count, factor):
    """The callee overflows after it has changed an object that was never allocated."""
    for index in range(count):
        vector = Vector(index, 2**62) + Vector(1, 1)
        same = vector.scale(factor)
        print(same is vector, vector.x, vector.y)


def share(items):
    for divisor in items:
        vector = Vector(1, 0.5)
        try:
            print([vector.scale(2).x // divisor for _ in range(3)])
        except (ZeroDivisionError, TypeError) as error:
            print(lines(error), vector.x, vector.y)


def counted(limit):
    total = 0

    def add(amount):
        nonlocal total
        total += amount

    for index in range(limit):
        add(index if index != 5 else 0.5)
        print([total * each for each in (1, index)])
    return total


def stop():
    raise StopIteration


def consume(values):
    for turn in range(2):
        for job in range(10):
            try:
                if job == 0:
                    print(sum(value * 2 for value in values))
                elif job == 1:
                    print(sum((value for value in values), 0.25))
                elif job == 2:
                    print(any(value for value in values), all(value for value in values))
                elif job == 3:
                    print(tuple(1 // value for value in values))
                elif job == 4:
                    print(list(stop() for value in values))
                elif job == 5:
                    print(len(set(value for value in values)))
                elif job == 6:
                    rest = (value for value in values)
                    print(any(rest), list(rest), list(rest))
                elif job == 7:
                    itself = (next(itself) for value in values)
                    print(sum(itself))
                elif job == 8:
                    print(min(value for value in values), max((v for v in values), default=0))
                else:
                    print(sorted(str(value) for value in values if value != turn))
            except Exception as error:
                print(lines(error), error)


def pair(number):
    if number < 0:
        return 0, 0
    if number > 50:
        return None
    first, second = pair(number - 1)
    return first + 0.5, second * 4 + number


def depth(level):
    try:
        return leaf(level) and depth(level + 1)
    except RecursionError:
        return level


def plain_depth(level):
    try:
        return plain_depth(level + 1)
    except RecursionError:
        return level


def leaf(level):
    return [inner(level) for _ in range(1)]


def inner(level):
    return level + 1


def tree(level):
    if level:
        try:
            sent = yield from tree(level - 1)
            yield level, sent
            yield from tree(level - 1)
        except KeyError as error:
            yield "caught", level, lines(error)
    else:
        sent = yield "leaf"
        if sent == "fail":
            raise KeyError(sent)
        if sent == "look":
            yield root.gi_running, root.gi_yieldfrom, sys.exc_info()[0]
    return level


grow(3, 1)
grow(3, 4)
share([1, 0, 2.0, "text", 3])
print(counted(8))
for values in ([], [1, 2, 3], [0, 1.5, 2], [2**62, 2**62, 1], [1, "a"], [[], None, 2], [True]):
    consume(values)
print(pair(3), pair(40), pair(-1), pair(60), pair(-1) is pair(-1))
print(plain_depth(0) - depth(0))
root = tree(4)
print(next(root), [root.send(each) for each in (1, 2, "look", 3, 4, "fail", 5, 6)])
middle = root.gi_yieldfrom
print(next(middle), next(root), root.throw(KeyError()), middle.close(), list(root))
