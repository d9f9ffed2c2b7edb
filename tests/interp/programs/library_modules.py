from __future__ import annotations
import __future__

import bisect
import colorsys
import heapq
import keyword
import operator
import stat

from support import numbers


def annotated(x: Undefined) -> list[Missing]:
    pass


print(annotated.__annotations__, __future__.annotations)
stream = numbers(3)
data = [next(stream) % 50 for _ in range(40)]
heap = data[:]
heapq.heapify(heap)
heapq.heappush(heap, 7)
print(
    [heapq.heappop(heap) for _ in range(9)],
    heapq.nlargest(4, data),
    heapq.nsmallest(3, data, key=str),
)
print(list(heapq.merge([1, 5], [2, 3], [], [0, 9])))
ordered = []
for number in data:
    bisect.insort(ordered, number)
print(ordered == sorted(data), bisect.bisect_left(ordered, 25))
print(operator.itemgetter(1, 0)("ab"), operator.attrgetter("real")(3), operator.add(1, 2))
print(keyword.iskeyword("for"), colorsys.rgb_to_hsv(0.2, 0.4, 0.4), stat.filemode(0o100644))
