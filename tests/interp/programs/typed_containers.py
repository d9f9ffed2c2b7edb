"""Dicts of unboxed numbers, tuples as keys, and lists used as queues, as other code meets them."""

HUGE = 2**61 - 1


class Twin:
    """Equal to what it wraps, so that a plain search cannot be sure."""

    def __init__(self, value):
        self.value = value

    def __hash__(self):
        return hash(self.value)

    def __eq__(self, other):
        return self.value == other

    def __repr__(self):
        return f"Twin({self.value!r})"


def unseen(function_text, *args):
    return eval(function_text)(*args)


def tally(keys, counts, weights):
    for place, key in enumerate(keys):
        counts[key] = counts.get(key, 0) + 1000 * place
        weights[key] = weights.get(key, 0.0) - place / 4
    for key in keys[::5]:
        if key in counts:
            del counts[key]
        weights.pop(key, None)
        counts.setdefault(key + 1, 7)
    return sum(key * count for key, count in counts.items()), sum(weights.values())


def survey(table):
    copy = table.copy()
    return (
        list(reversed(table.items()))[:3],
        copy == table,
        copy and copy.popitem(),
        {**copy, "more": 1}.keys() - table.keys(),
        [table.get(key) for key in (1.0, True, -1, -2, HUGE, Twin(3))],
    )


def visit(cells, distances, seen):
    for x, y in cells:
        here = (x, y)
        if here not in seen:
            seen.add(here)
        distances[x, y] = distances.get((x, y), 0) + x * 300
        distances.setdefault((here, "next"), y)
        distances.pop((y, x + 1), None)
    return len(seen), list(distances.items())[:6], len(distances)


def record(number):
    row = {"id": number, "name": "n", "score": number / 2}
    if number % 2:
        row.popitem()
        row["other"] = number
    return row, row.get("score"), row.get("other"), {"a": 1, "b": 2, "a": number}  # noqa: F601


def order(items):
    return [
        (
            (a, b) < (2, "b"),
            (a, b) == (1, "a"),
            (1.5, b) >= (a, "b"),
            a in (1, "b", 3),
            b in ("a", 2),
        )
        for a, b in items
    ]


def serve(count, change):
    queue, served = [str(number) for number in range(count)], []
    for turn in range(3 * count):
        if not queue:
            break
        first = queue.pop(0)
        served.append(first)
        if turn % 3:
            queue.append(first + "'")
        if queue and turn % 7 == 0:
            queue[-1] = queue[0] + queue[len(queue) // 2][:1]
        if turn % 11 == 10:
            change(queue)
    return served[-4:], queue[:4], len(queue)


def sized(items):
    return [item * 2 for item in items], [n / 2 for n in range(len(items))] + items, [] + items


def parse(text):
    try:
        a, b, c = map(int, text.split())
    except ValueError as error:
        return str(error)
    return a + b + c


for keys in [3, 1, 3], list(range(-4, 40)) * 2, [HUGE, 0, -1, -2, HUGE + 1, 1] * 3:
    counts, weights = {}, {}
    print(tally(keys, counts, weights), survey(counts), survey(weights))
    unseen("lambda a, b: (a.update({3: 0.5, 2.0: 1}), b.update({1: 2**70}))", counts, weights)
    print(tally(keys, counts, weights), survey(counts), survey(weights))
    unseen("lambda a, twin: a.update({twin: 5})", counts, Twin(1000))
    print(tally([1000, 3, 1000], counts, weights), counts.clear(), tally(keys, counts, weights))
distances, seen = {}, set()
for size in 2, 5:
    cells = [(x, y) for x in range(-2, size) for y in range(-2, size)]
    print(visit(cells * 2, distances, seen))
    unseen(
        "lambda a, b, c: (a.update({c: 1, (4.0, 3): 2}), b.add(c))", distances, seen, Twin((4, 4))
    )
print([record(number) for number in range(4)])
print(order([(1, "a"), (2, "a"), (2, "b"), (3, "c")]), order([(True, "a"), (2.0, "b"), (1.5, "b")]))
for text in "len reversed sorted tuple str".split() + [
    "list.reverse",
    "list.sort",
    "list.clear",
    "lambda q: q and q.pop()",
    "lambda q: q.insert(2, 'in')",
    "lambda q: q.extend(q[:3])",
    "lambda q: q.__delitem__(slice(1, 9, 3))",
    "lambda q: q.__setitem__(slice(0, 2), (q * 2)[-3:])",
]:
    print(serve(40, eval(text)), serve(5, eval(text)))
print(sized([]), sized([1, 2, 300]), sized([0.5]), sized(["a", 1]))
print([parse(text) for text in ("1 2 3", "1 2", "1 2 3 4", "1 x 3", f"{2**80} 1 1")])
