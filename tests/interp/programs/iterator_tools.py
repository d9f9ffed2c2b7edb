import itertools as it
from collections import defaultdict, deque

from support import show


def first(iterator, count=5):
    return list(it.islice(iterator, count))


class Counting(it.count):
    pass


show(
    lambda: (first(it.count()), first(it.count(2**63 - 2, 1)), first(it.count(0.5, -1))),
    lambda: (it.count(3), it.count(1, 2.0), Counting(1), it.repeat("a"), it.repeat(1, -2)),
    lambda: it.count("a"),
    lambda: (first(it.cycle("ab")), list(it.cycle([])), list(it.repeat(1, 3))),
    lambda: (list(it.chain("ab", [], range(2))), list(it.chain.from_iterable(["ab", [1]]))),
    lambda: list(it.chain([1], 2)),
    lambda: [list(it.islice(range(9), *a)) for a in ((0,), (2, 7, 2), (None,), (20, None), (5, 2))],
    lambda: it.islice([], -1),
    lambda: it.islice([], -1, 1),
    lambda: it.islice([], 0, 1, 0),
    lambda: (list(it.takewhile(bool, [1, 0, 1])), list(it.dropwhile(bool, [1, 0, 1]))),
    lambda: (list(it.filterfalse(None, [1, 0, ""])), list(it.compress("abc", [1, 0]))),
    lambda: (
        list(it.starmap(pow, [(2, 3), [3, 2]])),
        list(it.pairwise("abc")),
        list(it.pairwise("a")),
    ),
    lambda: (list(it.accumulate([1, 2, 3])), list(it.accumulate([2, 3], pow, initial=2))),
    lambda: (list(it.zip_longest("abc", [1], fillvalue=0)), list(it.zip_longest())),
    lambda: [(key, "".join(group)) for key, group in it.groupby("aAbBBc", str.lower)],
    lambda: [list(group) for _, group in list(it.groupby("aab"))],
    lambda: [list(copy) for copy in it.tee(iter("abc"), 3)],
    lambda: (list(it.product("ab", [1], repeat=2)), list(it.product()), list(it.product("a", ""))),
    lambda: it.combinations("a", -1),
    lambda: (type(it.chain()), it.chain[int], type(it.tee("")[0])),
)
for width in range(5):
    for tool in (it.permutations, it.combinations, it.combinations_with_replacement):
        print(*map("".join, tool("abcd", width)), list(tool("", width)))
source = iter(range(10))
print(list(it.islice(source, 1, 5, 3)), next(source))


def changed(action, maxlen=None):
    ring = deque("abcde", maxlen)
    return action(ring), ring


def mutate_while_looping(ring):
    for item in ring:
        ring.append(item)


class Ring(deque):
    pass


d = deque(range(4))
show(
    lambda: (d[0], d[-1], len(d), 2 in d, list(reversed(d)), d.count(1), d.index(2, 1), d.maxlen),
    lambda: (
        d + d,
        d * 2,
        0 * d,
        d == deque(d),
        d < deque([1]),
        d == [0, 1, 2, 3],
        Ring("a", 2).copy(),
    ),
    lambda: d[4],
    lambda: d[1:],
    lambda: d.index(9),
    lambda: hash(d),
    lambda: deque().pop(),
    lambda: deque([], -1),
    lambda: changed(lambda r: (r.append(1), r.appendleft(2), r.extendleft("xy"), r.pop()), 4),
    lambda: changed(lambda r: (r.rotate(2), r.remove("a"), r.reverse(), r.extend(r), r.popleft())),
    lambda: [changed(lambda r: r.insert(at, 0))[1] for at in (-9, -1, 0, 2, 5, 9)],
    lambda: [changed(lambda r: r.__delitem__(at))[1] for at in (0, 3, -1)],
    lambda: changed(lambda r: r.insert(0, 1), 5),
    lambda: changed(lambda r: r.append(r)),
    lambda: changed(mutate_while_looping),
)
queue, total = deque([1]), 0
while total < 5000:
    value = queue.popleft()
    total += value
    queue.extend((value + 1, 2))
print(total, len(queue), queue[len(queue) // 2])

groups = defaultdict(list, z=[0])
for number in range(7):
    groups[number % 3].append(number)
show(
    lambda: (groups, groups.copy(), groups.get(9), groups | {1: 2}, {5: 6} | groups, dict(groups)),
    lambda: (groups.default_factory, isinstance(groups, dict), type(groups)),
    lambda: defaultdict()["key"],
    lambda: defaultdict(1),
)
for iterable in ([1, 2, 3], (1, 2), "é😀a", b"ab", range(9, 0, -2), {1: 2, 3: 4}.items(), d):
    iterator = iter(iterable)
    print(iterator.__length_hint__(), next(iterator), iterator.__length_hint__(), end=" ")
    print(len(list(iterator)), iterator.__length_hint__())
