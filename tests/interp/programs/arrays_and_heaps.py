"""`array`, `heapq`, `bisect` and `random`."""

import bisect
import copy
import heapq
import random
from array import array
from collections.abc import MutableSequence


def show(function, *args, **options):
    try:
        print(repr(function(*args, **options)))
    except Exception as error:
        print(type(error).__name__, error)


for code in "bBhHiIlLqQ":
    items = array(code, [0, 1, 127])
    bits = 8 * items.itemsize
    for value in (-1, -(1 << bits - 1), (1 << bits - 1) - 1, (1 << bits) - 1, 1 << bits, 1 << 70):
        show(items.append, value)
    items.byteswap()
    print(items, items.tobytes().hex(), array(code, items.tobytes()) == items)
    show(items.append, 1.5)
for code in "fd":
    items = array(code, [1, 0.1, -2.5e-40, 1e300, float("inf")])
    items[0] = 3
    print(items, items[::-2], bytes(items).hex(), memoryview(items).tolist())
print(array("u", "aé😀"), array("u", "xyz")[1], array("u", "q").tounicode())
for arguments in [("x",), (1,), ("i", "a"), ("i", b"abc"), ("u", [1]), ("ab",), ("d", [None])]:
    show(array, *arguments)

items = array("i", range(10))
items[2:4] = array("i", [7, 7, 7])
del items[::3]
items.insert(-1, -5)
items.reverse()
items += items
print(items, items.pop(), items.pop(0), items.count(7), items.index(7, 2), 9 in items)
print(items[:2] * 2, 0 * items, items[:1] + items[-1:], items < array("d", [99]), copy.copy(items))
memoryview(items).cast("B")[1] = 1
print(items[0], copy.deepcopy(items) == items, list(reversed(items[:3])))
show(items.__getitem__, 99)
show(items.__setitem__, -99, 0)
show(items.__getitem__, "a")
show(items.__add__, [1])
show(items.extend, array("b"))
show(items.__setitem__, slice(None, None, 2), array("i", [1]))
show(items.remove, 1234)
show(hash, items)


class Samples(array):
    def __init__(self, code, items, rate=0):
        self.rate = rate

    def total(self):
        return sum(self)


print(
    isinstance(items, MutableSequence), Samples("h", [1, 2], rate=8), Samples("h", [1, 2]).total()
)


def smooth(size):
    grid, shades = array("d", [0]) * size, array("B", [0] * size)
    for turn in range(3):
        for index in range(1, size):
            grid[index] = grid[index - 1] * 0.5 + turn
            shades[index] = int(grid[index] * 60) & 255
    return sum(grid), sum(shades)


print(smooth(50))


class Job:
    comparisons = 0

    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        Job.comparisons += 1
        return self.rank < other.rank

    def __repr__(self):
        return f"Job({self.rank})"


def drain(values):
    heap = []
    for value in values:
        heapq.heappush(heap, value)
    print(heap, heapq.heappushpop(heap, values[3]), heapq.heapreplace(heap, values[5]))
    heapq.heapify(values)
    print(values, [heapq.heappop(heap) for _ in range(len(heap))])


random.seed(7)
ranks = [random.randrange(20) for _ in range(15)]
drain(ranks[:])
drain([rank / 4 for rank in ranks])
drain([(rank // 3, str(rank)) for rank in ranks])
drain([(rank // 3 / 2, rank) for rank in ranks])
drain([rank if rank % 2 else rank + 0.5 for rank in ranks])
drain([Job(rank) for rank in ranks])
print(Job.comparisons, heapq.nsmallest(3, ranks), heapq.nlargest(3, ranks, key=lambda n: n % 7))
print(list(heapq.merge([5, 1], [4, 2], reverse=True)))
show(heapq.heappop, [])
show(heapq.heappush, (), 1)
mixed = [1, 2, 3]
show(heapq.heappush, mixed, "a")
show(heapq.heappop, mixed)
print(mixed)

ranks.sort()
for rank in (-1, ranks[4], 7.5, 99):
    print(bisect.bisect_left(ranks, rank), bisect.bisect(ranks, rank, 2, 9))
    bisect.insort(ranks, rank)
print(ranks, bisect.bisect_left(range(10**15), 12345**3), bisect.bisect("abc", "B", key=str.upper))
show(bisect.bisect, ranks, 1, -1)
show(bisect.bisect, ranks, 1, hi=99)

for seed in (0, -3, 2**40, 7**90, 1.5, "text", b"bytes"):
    generator = random.Random(seed)
    print(generator.random(), [generator.getrandbits(count) for count in (0, 1, 33, 63, 64, 150)])
state = random.getstate()
print([random.randint(1, 6) for _ in range(700)][-5:], random.sample(range(99), 3))
random.setstate(state)
random.shuffle(ranks)
print(ranks, random.choices("abc", [1, 2, 3], k=4), round(random.gauss(), 9), random.randbytes(5))
print(random.Random().random() != random.Random().random(), random.SystemRandom().random() < 1)
show(random.getrandbits, -1)
show(random.setstate, (3, (1, 2), None))
show(random.randrange, 0)
