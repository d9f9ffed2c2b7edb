"""OrderedDict, Counter and deque, under random operations and at their edges."""

import copy
import itertools
from collections import Counter, OrderedDict, deque
from collections.abc import ItemsView, KeysView, MutableMapping

state = 7


def below(limit):
    global state
    state = state * 48271 % 2147483647
    return state % limit


def attempt(action):
    try:
        return action()
    except (KeyError, RuntimeError, StopIteration, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


def shuffle_about(ordered):
    outcomes = []
    for turn in range(300):
        key, last = below(14), below(2) == 0
        choice = below(7)
        if choice < 3:
            ordered[key] = turn
        elif choice == 3:
            outcomes.append(attempt(lambda: ordered.move_to_end(key, last)))
        elif choice == 4:
            outcomes.append(attempt(lambda: ordered.popitem(last=last)))
        elif choice == 5:
            outcomes.append(ordered.pop(key, default=None))
        else:
            outcomes.append(ordered.setdefault(key, default=-turn))
    print(outcomes, ordered, list(reversed(ordered.items())), sum(ordered.values()))


class Logged(OrderedDict):
    def __setitem__(self, key, value):
        log.append(("set", key))
        super().__setitem__(key, value)

    def __getitem__(self, key):
        log.append(("get", key))
        return super().__getitem__(key)


class Paired:
    def items(self):
        return [(1, 2), iter("ab")]


log = []
shuffle_about(OrderedDict())
shuffle_about(Logged())
print(len(log))
log.clear()
logged = Logged({1: 2}, b=3)
print(logged.copy(), logged | {5: 6}, {0: 0} | logged, Logged.fromkeys("xy"), dict(logged), log)

one, other = OrderedDict(a=1, b=2), OrderedDict([("b", 2), ("a", 1)])
print(one == other, one != other, one == dict(other), dict(one) == other, one == 3, {**other})
other.move_to_end("b")
print(one == other, other.keys(), other.values(), other.items(), list(reversed(other.values())))
print(
    sorted(one.keys() | {"z"}), one.items() & {("a", 1)}, ("b", 2) in one.items(), len(one.keys())
)
print(isinstance(one, MutableMapping), isinstance(one.keys(), KeysView), type(iter(one)).__name__)
print(isinstance(one.items(), ItemsView), one.keys().isdisjoint("xy"), one.keys() == {"a", "b"})
one |= Paired()
one.note = "kept"
one["self"] = one
clone = copy.deepcopy(one)
print(one, vars(clone), clone["self"] is clone, OrderedDict(), list(reversed(one.keys())))
del one["self"]
print((lambda **named: named)(**other), OrderedDict.fromkeys(iterable="ab", value=0))


def change_while_iterating(change):
    ordered = OrderedDict.fromkeys(range(3))
    return [change(ordered, key) for key in ordered]


for action in (
    lambda: change_while_iterating(lambda ordered, key: ordered.move_to_end(key)),
    lambda: change_while_iterating(lambda ordered, key: ordered.update({key: 1})),
    lambda: change_while_iterating(lambda ordered, key: ordered.pop(key)),
    lambda: change_while_iterating(lambda ordered, key: dict.update(ordered, {9: 1})),
    lambda: iter(OrderedDict()).__next__(),
    lambda: iter(one.values()).__next__(),
    lambda: OrderedDict(1, 2),
    lambda: one.update(1, 2),
    lambda: OrderedDict([()]),
    lambda: OrderedDict([(1,)]),
    lambda: OrderedDict([(1, 2, 3)]),
    lambda: OrderedDict([1]),
    lambda: OrderedDict().popitem(),
    lambda: OrderedDict().move_to_end([]),
    lambda: one.pop("absent"),
    lambda: one.__delitem__("absent"),
    lambda: one | [],
    lambda: hash(one),
    lambda: (one.clear(), one, list(one), one.setdefault(1), one.popitem()),
):
    print(attempt(action))


class Doubling(Counter):
    def __setitem__(self, key, value):
        super().__setitem__(key, 2 * value)


counts = Counter({"a": 2**63 - 1, "b": 0.5})
counts.update("abca")
print(counts, Doubling("aab"), Counter(n % 3 for n in range(9)), attempt(lambda: Counter([[]])))

ring = deque(range(5))
for _ in range(12):
    ring.rotate(below(9))
    ring.extend(deque(range(below(4))) if len(ring) > 12 else ring)
    ring.reverse()
    ring.popleft()
print(ring, ring.copy() == ring, deque("ab") * 3, deque("abc", 4) * 2, deque("ab", 3) + deque("cd"))
print({1: [], 2: 3, 4: 5}.items() ^ {1: [], 2: 4, 4: 5}.items())
for width in range(6):
    print(["".join(each) for each in itertools.permutations("abcd", width)])
