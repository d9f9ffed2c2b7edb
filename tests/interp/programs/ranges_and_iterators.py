from support import show

TOP = 2**63
for r in (
    range(0), range(5), range(2, 17, 4), range(9, -4, -3), range(3, 0, -1), range(True, 3),
    range(TOP - 3, TOP - 1), range(TOP - 9, TOP - 1, 5), range(-TOP + 2, -TOP, -1),
    range(-TOP, -TOP + 2), range(-TOP, TOP - 1, TOP - 1), range(2**70, 2**70 + 9, 4),
):  # fmt: skip
    print(r, list(r), [n for n in r], list(reversed(r)), len(r), bool(r), hash(r) == hash(r[:]))
    print(r[1:], r[::-2], 6 in r, 3.0 in r, r.count(3), r == range(r.start, r.stop, r.step))
    show(lambda: r[-1], lambda: r[2], lambda: r.index(3), lambda: r.index("x"))
show(
    lambda: range(), lambda: range(1, 2, 3, 4), lambda: range(1.0), lambda: range(1, 2, 0),
    lambda: range(x=1), lambda: len(range(-TOP, TOP - 1)), lambda: range(3)["a"],
    lambda: (range(0) == range(5, 2), range(1, 2, 5) == range(1, 2), hash(range(1, 9, 2))),
    lambda: (range(2**80)[2**70], 2**79 in range(2**80), range(TOP - 1)[-1]),
)  # fmt: skip


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return [0, 1, 4][index]


class Stopping:
    def __next__(self):
        raise StopIteration("why")


class Numbered(enumerate):
    pass


def stop(value):
    raise StopIteration


def returning():
    return 5
    yield


show(
    lambda: (list(enumerate("ab")), list(enumerate("ab", TOP - 1)), list(Numbered("a", start=-1))),
    lambda: enumerate(), lambda: enumerate(1), lambda: enumerate([], "a"),
    lambda: (list(zip()), list(zip("ab")), list(zip("abc", range(2), Squares()))),
    lambda: list(zip("a", "bc", strict=True)), lambda: list(zip("a", "b", "", strict=True)),
    lambda: zip(1), lambda: zip(x=1), lambda: map(len), lambda: map(len, 1), lambda: filter(None),
    lambda: (list(map(pow, [2, 3], [3, 2, 1])), list(map(stop, [1])), list(filter(stop, [1]))),
    lambda: (list(filter(None, [0, 1, "", "a"])), list(filter(lambda n: n % 2, range(5)))),
    lambda: (list(reversed(Squares())), list(reversed("ab")), list(iter(Squares())), 4 in Squares()),
    lambda: reversed({1}), lambda: reversed(1), lambda: iter(1), lambda: iter(1, 2), lambda: iter(),
    lambda: list(iter([3, 2, 1, 0].pop, 2)), lambda: next([]), lambda: next(iter([])),
    lambda: next(Stopping()), lambda: next(Stopping(), "default"), lambda: next(returning()),
    lambda: [type(x).__name__ for x in (iter(range(1)), reversed([]), reversed(()), iter({1}))],
    lambda: iter([1]).__next__(), lambda: type(iter([]))(),
)  # fmt: skip


class Wrapper:
    def __init__(self, items):
        self.items = items

    def __getitem__(self, index):
        return self.items[index]


class Computed(Wrapper):
    items = property(lambda self: print("read") or [7], lambda self, items: None)


wrapper = Wrapper([1, 2.5])
for item in wrapper:
    print(item, list(Wrapper("ab")), list(Computed(None)), list(Wrapper([])))
    wrapper.items = [*wrapper.items, "more"][:4]
