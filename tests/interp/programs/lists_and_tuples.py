from support import numbers, show


def changed(items, name, *args, **options):
    return getattr(items, name)(*args, **options), items


for items in ([], [3, 1, 2, 1], [2.5, -1.0, 2.5], ["b", "a", "😀", "\uffff"], [1, 1.0, True, None]):
    for call in (
        ("pop",), ("pop", 0), ("pop", -9), ("pop", "x"), ("insert", -1, 7), ("insert", -9, 0.5),
        ("insert", 9, "z"), ("remove", 1), ("index", 1), ("index", 1, 2), ("index", 1, -3, -1),
        ("index", 1, None), ("count", 1), ("count", 2.5), ("reverse",), ("sort",), ("clear",),
        ("copy",), ("extend", range(3)), ("extend", 1), ("__imul__", 2), ("__iadd__", "ab"),
        ("append",), ("sort", 1), ("__add__", [0]), ("__mul__", -1), ("__contains__", 1),
    ):  # fmt: skip
        show(lambda: changed(list(items), *call))
    show(lambda: (list(reversed(items)), tuple(reversed(tuple(items))), tuple(items).count(1)))
    show(lambda: tuple(items).index(1, 1), lambda: min(items), lambda: max(items, default=0))
    show(lambda: sum(items), lambda: sum(items, 0.5), lambda: (any(items), all(items)))

stream = numbers(1)
for size in (2, 5, 63, 64, 150):
    data = [next(stream) % 20 for _ in range(size)]
    for key in (None, float, str, lambda n: n % 3, lambda n: (n % 2, str(n % 5), n / 7 // 1)):
        print(sorted(data, key=key)[::7], sorted(data, key=key, reverse=True)[::7])
print(
    sorted([*range(70), *range(90, 0, -1), *range(40)])
    == sorted([*range(91), *range(1, 70), *range(40)])
)
print(sorted([2.0, float("nan"), 1.0, 0.0, -0.0, 3.0]), sorted([[2], [1, 5], []]))


class Stack(list):
    def __init__(self, *items):
        super().__init__(items)
        self.label = "stack"


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


stack = Stack(1, 2)
stack.extend(stack)
stack += stack
show(
    lambda: (stack, type(stack), type(stack + [1]), stack.label, stack == [1, 2] * 4),
    lambda: (Pair(1, 2), Pair(1, 2) < (1, 3), hash(Pair(1, 2)) == hash((1, 2)), tuple(Pair(1, 2))),
    lambda: list(1, 2), lambda: list(x=1), lambda: tuple(1), lambda: hash([]),
    lambda: (slice(1), slice(1, 2) == slice(1, 2), slice(1, 2) < slice(1, 3), slice(1, 2, 3).step),
    lambda: slice(), lambda: hash(slice(1)), lambda: slice(-9, 2**70, -2).indices(5),
    lambda: slice(1).indices(-1), lambda: slice("a").indices(1),
    lambda: sum([2**62, 2**62, 1, 0.5, 1]), lambda: sum(iter([2**62] * 3)), lambda: sum([[1]], []),
    lambda: sum(["a"], ""), lambda: sum([1], start=2), lambda: sum(), lambda: sum([-0.0]),
    lambda: min(), lambda: min(1), lambda: min(1, 2, default=0), lambda: max(1, "a"),
    lambda: (min(1, 1.0), max(1, 1.0, True), min(3, 1, 2, key=lambda n: -n)), lambda: min([], x=1),
    lambda: sorted(), lambda: sorted([], None), lambda: [].sort(x=1), lambda: sorted([1], reverse=None),
)  # fmt: skip

# Texts that differ only late, at their ends, or in units that take more than a byte.
stream = numbers(11)
for prefix, letters, longest in (
    ("", "ab\0", 10),
    ("key/", "aþÿĀπ", 9),
    ("", "a😀\uffff", 3),
    ("same", "a", 1),
):
    texts = [
        prefix
        + "".join(letters[next(stream) % len(letters)] for _ in range(next(stream) % longest))
        for _ in range(90)
    ]
    print(ascii(sorted(texts)), sorted(range(90), key=texts.__getitem__, reverse=True))
