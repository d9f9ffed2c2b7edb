from support import numbers, show

stream = numbers(7)


def some(count):
    return [next(stream) % 90 - 9 for _ in range(next(stream) % count)]


NAMES = "union intersection difference symmetric_difference".split()
NAMES += "update intersection_update difference_update symmetric_difference_update".split()
NAMES += "issubset issuperset isdisjoint".split()
current = set()
for turn in range(220):
    other = [set, list, frozenset, dict.fromkeys][next(stream) % 4](some([4, 12, 40][turn % 3]))
    print(getattr(current, NAMES[turn % len(NAMES)])(other), current)
    for number in some(6):
        current.discard(number)
        current.add(number + 8)
    if current and turn % 5 == 0:
        print(current.pop(), current.copy())
    if turn % 37 == 0:
        current = set(some(30))


class Tags(set):
    pass


a, b = {1, 2, 3}, frozenset([3, 4])
show(
    lambda: (a | b, b | a, a & b, a - b, a ^ b, a <= a, a < a, a >= b, a != b, a == {3, 2, 1}),
    lambda: ({7, 15, 23, 31}, {15, 7, 0, 8}, {1.5, -1, -2, 2**70}, {(1, 2), (2, 1), (0, 0)}),
    lambda: ([n for n in {7, 15, 23}], [n for n in {-1, -2, 6, 14, 22, 30, 38}]),
    lambda: ("b" in {"a", "b", None, ...}, sorted({"x", "y", "z"})),
    lambda: (hash(b), hash(frozenset()), {frozenset([n]) for n in range(6)}, {3, 4} in {b}),
    lambda: (Tags(), Tags([1]), type(Tags([1]) | a), frozenset(), frozenset(b) is b, set(Tags(a))),
    lambda: a | [1], lambda: a < [1], lambda: a.add([]), lambda: a.remove((9, 9)), lambda: hash(a),
    lambda: set().pop(), lambda: set(1), lambda: set(a, a), lambda: b.add, lambda: a[0],
    lambda: (a.union(), a.union([9], [8]), a.intersection([1, 2], [2]), a.difference([1], [2])),
    lambda: [a.add(n + 9) for n in a],
)  # fmt: skip


def is_repeated(seen, first, second):
    key = first, second
    if key in seen:
        return key, True
    seen.add(key)
    return key, False


seen_pairs = set()
print([is_repeated(seen_pairs, turn % 2, 7) for turn in range(5)], seen_pairs)
for method in ({frozenset([1])}.isdisjoint, {frozenset([1])}.issuperset):
    try:
        print(method([frozenset([1])]), method([{1}]))
    except TypeError as error:
        print(error)
