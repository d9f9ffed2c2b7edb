from support import show


class Counting(dict):
    def __missing__(self, key):
        return len(key)


class Mapping:
    def keys(self):
        return ["a", "b"]

    def __getitem__(self, key):
        return key * 2


table = {"a": 1, "b": 2, 3: None}
table.update([("c", 3)], d=4)
table |= Mapping()
nested = {}
nested["self"] = nested
nested["view"] = nested.values()
Proxy = type(type.__dict__)
proxy = Proxy(table)
show(
    lambda: (table, nested, dict(Mapping(), z=1), {**Mapping()}, dict(["ab", [1, 2]])),
    lambda: dict(1), lambda: dict([1]), lambda: dict([(1, 2, 3)]), lambda: dict({}, {}),
    lambda: table.update(1, 2), lambda: {**1}, lambda: table | [], lambda: table < table,
    lambda: table[(1, 2)], lambda: table[[]], lambda: table.get(), lambda: table.pop("x"),
    lambda: ({}.pop([], 1), table.get("x", 5), table.setdefault("e"), table.setdefault("e", 1)),
    lambda: (table.popitem(), table.pop(3), table.copy() == table, table != {}), lambda: {}.popitem(),
    lambda: (dict.fromkeys("ab"), Counting.fromkeys([1], 2), type(Counting.fromkeys([]))),
    lambda: (Counting(a=5)["a"], Counting()["four"], Counting().get("x"), "x" in Counting()),
    lambda: (table.keys(), table.values(), table.items(), len(table.items()), bool({}.keys())),
    lambda: [list(reversed(v)) for v in (table, table.keys(), table.values(), table.items())],
    lambda: (("c", 3) in table.items(), ("c",) in table.items(), 3 in table.values()),
    lambda: ({1: 0, 2: 0}.keys() & [2, 3], [2, 3] - {2: 0}.keys(), {1} | {9: 0}.keys()),
    lambda: ({1: 2}.items() ^ {1: 2, 3: 4}.items(), {1: 0}.keys() == {1}, {1} < {1: 0, 2: 0}.keys()),
    lambda: (table.keys().isdisjoint("xy"), table.values() == table.values()),
    lambda: hash(table.keys()), lambda: table.keys()[0], lambda: hash(table),
    lambda: (proxy, str(proxy), proxy["c"], proxy.get("x", 0), list(proxy.items()), proxy == table),
    lambda: proxy.__setitem__, lambda: Proxy([]), lambda: proxy | {0: 0}, lambda: dict(proxy),
    lambda: {1: "a", 1.0: "b", True: "c"}, lambda: [type(iter(v)) for v in (table, table.items())],
)  # fmt: skip
nan = float("nan")
print(
    {nan: 1}.get(nan), nan in {nan}, nan in [nan], float("nan") in [nan], len({nan, float("nan")})
)
large = {n * 7919: n for n in range(200)}
for n in range(0, 200, 3):
    del large[n * 7919]
while len(large) > 100:
    large.popitem()
large.update(dict.fromkeys(range(50), 1))
print(len(large), sum(large), sum(large.values()), all(key in large for key in list(large)))

# A copy of a dict that has lost some of its keys.
for lost in (1, 7, 20, 38):
    gappy = dict.fromkeys(range(40), 0.5)
    for key in range(lost):
        del gappy[key * 7 % 40]
    twin = gappy.copy()
    twin.update({0: "back", 50: "new"})
    print(
        twin, list(reversed(twin))[:4], twin.popitem(), len(gappy), gappy == dict(gappy), 7 in twin
    )

# Keys in the same places, with the same hashes, that are not always equal.
for first, second in (
    ({-1: 0, 5: 1}, {-2: 0, 5: 1}), ({1: [], 2**61: 0}, {1.0: [], 2**61: 0}), ({(7,): 1, 3: 2}, {3: 2, (7,): 1}),
    ({0: 0}, {2**61 - 1: 0}), ({key: 1 for key in range(20)}, dict.fromkeys(range(21), 1.0)), ({1: 2}, {1: 3}),
):  # fmt: skip
    print(
        first == second, first | second, first.keys() & second.keys(), first.keys() <= second.keys()
    )
    print(
        first.items() == second.items(),
        second.items() >= first.items(),
        len(first.items() ^ second.items()),
    )
