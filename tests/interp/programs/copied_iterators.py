"""A copy of an iterator, made after any number of steps, goes on as the iterator does."""

import array
import collections
import copy
from itertools import (
    accumulate,
    chain,
    combinations,
    combinations_with_replacement,
    compress,
    count,
    cycle,
    dropwhile,
    filterfalse,
    groupby,
    islice,
    permutations,
    product,
    repeat,
    starmap,
    takewhile,
    tee,
    zip_longest,
)

MAKERS = [
    lambda: count(3, 2),
    lambda: repeat("a", 3),
    lambda: cycle("abc"),
    lambda: chain("ab", [], "cd"),
    lambda: islice(range(20), 1, 9, 3),
    lambda: takewhile(bool, [1, 2, 0, 3]),
    lambda: dropwhile(bool, [1, 0, 2, 3]),
    lambda: filterfalse(None, [0, 1, "", ()]),
    lambda: compress("abcd", [1, 0, 1, 1]),
    lambda: starmap(pow, [(2, 3), (3, 2)]),
    lambda: accumulate([1, 2, 3], initial=10),
    lambda: zip_longest("abc", "d", fillvalue=0),
    lambda: map(len, groupby("aabbc")),
    lambda: next(groupby("aaab"))[1],
    lambda: tee("abcd")[1],
    lambda: product("ab", range(2), repeat=2),
    lambda: permutations("abc", 2),
    lambda: combinations("abcd", 2),
    lambda: combinations_with_replacement("ab", 2),
    lambda: reversed(collections.deque("abc")),
    lambda: iter(collections.OrderedDict(a=1, b=2).items()),
    lambda: iter(array.array("h", [1, 2, 3])),
]
for make in MAKERS:
    for steps in range(8):
        iterator = make()
        list(islice(iterator, steps))
        try:
            print(list(islice(copy.deepcopy(iterator), 7)), list(islice(iterator, 7)))
        except TypeError as error:
            print(error)

ahead, behind = tee(range(6))
next(ahead), next(ahead)
print([list(each) for each in copy.deepcopy([ahead, behind])], list(behind))
for code in array.typecodes:
    values = array.array(code, "ab" if code == "u" else [1, 100])
    maker, args, _ = values.__reduce_ex__(3)
    print(
        values.__reduce_ex__(2),
        args,
        maker(*args),
        maker(*args[:2], 5, b"\1\2"[: 2 * (code != "u")]),
    )
