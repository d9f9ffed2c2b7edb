"""The inputs and the timing of the cases that bench/cliffs/ adds to this file.

It runs as `PROGRAM ROUNDS SIZE...`, and prints a line for each case and size: the case's number, the
size, the best nanoseconds a turn, and a checksum of the result. Each round visits every case, so the
VM has time to compile between visits.
"""

import collections
import itertools  # noqa: F401 (the cases use it)
import math
import sys
import time

BATCHES = 5
BATCH_SECONDS = 0.0002
HEAP_SECONDS = 0.2
WARM_UP_CALLS, WARM_UP_TURNS, WARM_UP_SECONDS = 1500, 8, 0.005


class Thing:
    def __init__(self):
        self.field = 1

    def method(self):
        return 1

    @property
    def computed(self):
        return self.field

    @computed.setter
    def computed(self, value):
        self.field = value

    @computed.deleter
    def computed(self):
        self.field = 1

    @classmethod
    def of_class(cls):
        return 1

    @staticmethod
    def of_nothing():
        return 1


class Derived(Thing):
    def method(self):
        return super().method()

    def parent(self):
        return super()


class Stream:
    def __aiter__(self):
        return self

    def __anext__(self):
        return 1

    def write(self, text):
        return len(text)


def same(value):
    return value


def is_odd(value):
    return value & 1


def is_natural(value):
    return value >= 0


def add(first, second):
    return first + second


def drain(iterable):
    count = 0
    for _ in iterable:
        count += 1
    return count


def concatenate(parts, total):
    for part in parts:
        total += part
    return total


def concatenate_and_look(parts, total):
    for part in parts:
        total += part
        if total[-1] == "\n":
            break
    return total


def fill(pattern, size):
    return (pattern * (size // len(pattern) + 1))[:size]


Pair = collections.namedtuple("Pair", "first second")
kept = None
one, three, seven, half, real, other_real = [int("1"), int("3"), int("7"), 0.5, 1234.5678, 2.25]
yes, no = one == 1, one == 0
point, other_point = complex(real, half), complex(half, other_real)
thing, derived, stream, bare, pair = Thing(), Derived(), Stream(), object(), Pair(1, 2)
part = slice(one, seven, three)
wrapped_property, wrapped_class, wrapped_static = property(same), classmethod(same), staticmethod(same)
text_table, data_table = str.maketrans("abc", "xyz"), bytes.maketrans(b"abc", b"xyz")


def prepare(new_size):
    """Make the inputs that have a size. For an int, that is its bits."""
    global size, number, other_number, short_number, number_text, number_data
    global text, other_text, text_letters, text_digits, text_spaces, text_lines, text_parts, accented
    global data, other_data, data_letters, data_digits, data_spaces, data_lines, data_parts, hexadecimal
    global buffer, other_buffer, buffer_letters, buffer_digits, buffer_spaces, buffer_lines, buffer_parts
    global accented_data, view, other_view, items, other_items, shuffled, reals, words, pairs, row, other_row
    global mapping, other_mapping, members, other_members, strangers, frozen, other_frozen
    global span, other_span, queue, other_queue, defaults, other_defaults, counter, ordered, other_ordered
    size = new_size
    number, other_number = 7 ** (size * 100 // 281), 5 ** (size * 100 // 465)
    short_number = number >> max(0, size - 14000)
    number_text, number_data = str(short_number), number.to_bytes(size // 8 + 1, "big")
    text, other_text = fill("ab cde fghi, jklmn ", size), fill("ab cde fghi, jklmn ", size)
    text_letters, text_digits, text_spaces = fill("abc", size), fill("123", size), fill(" ", size)
    text_lines, text_parts = fill("one\tline\nand the next\n", size), [str(i) for i in range(size)]
    accented = fill("größe π ", size)
    accented_data = accented.encode()
    data, other_data, data_letters = text.encode(), text.encode(), text_letters.encode()
    data_digits, data_spaces = text_digits.encode(), text_spaces.encode()
    data_lines, data_parts = text_lines.encode(), [word.encode() for word in text_parts]
    hexadecimal = data.hex()
    buffer, other_buffer, buffer_letters = bytearray(data), bytearray(data), bytearray(data_letters)
    buffer_digits, buffer_spaces = bytearray(data_digits), bytearray(data_spaces)
    buffer_lines, buffer_parts = bytearray(data_lines), data_parts
    view, other_view = memoryview(bytearray(data)), memoryview(bytearray(data))
    items, other_items = list(range(size)), list(range(size))
    shuffled = [i * 7919 % size for i in range(size)]
    reals = [i * 0.37 for i in shuffled]
    words = [str(i % 97) for i in shuffled]
    pairs = [(i, i) for i in items]
    row, other_row = tuple(items), tuple(other_items)
    mapping, other_mapping = dict(pairs), dict(pairs)
    members, other_members, strangers = set(items), set(items), set(range(size, 2 * size))
    frozen, other_frozen = frozenset(items), frozenset(items)
    span, other_span = range(size), range(size)
    queue, other_queue = collections.deque(items), collections.deque(items)
    defaults, other_defaults = collections.defaultdict(int, pairs), collections.defaultdict(int, pairs)
    counter = collections.Counter(items)
    ordered, other_ordered = collections.OrderedDict(pairs), collections.OrderedDict(pairs)


def checksum(value):
    total = 0
    for character in hex(value) if isinstance(value, int) else repr(value)[:200]:
        total = (total * 131 + ord(character)) % 1000000007
    return total


def best_of_batches(case, turns):
    """The best seconds a turn, and the number of turns that now fills a batch."""
    best = math.inf
    for _ in range(BATCHES):
        start = time.perf_counter()
        case(turns)
        elapsed = time.perf_counter() - start
        best = min(best, elapsed / turns)
        if elapsed > 5 * BATCHES * BATCH_SECONDS and turns == 1:
            break
        turns = max(1, min(8 * turns, int(BATCH_SECONDS / (best + 1e-10))))
    return best, turns


def warm_up(case):
    """Call it as often as the VMs want before they compile a function."""
    deadline = time.perf_counter() + WARM_UP_SECONDS
    for _ in range(WARM_UP_CALLS):
        case(WARM_UP_TURNS)
        if time.perf_counter() > deadline:
            break


def touch_the_heap():
    """The first use of a page costs far more than any later one."""
    global kept
    block, deadline = "x" * 20_000, time.perf_counter() + HEAP_SECONDS
    while time.perf_counter() < deadline:
        kept = block[one:]


def main(cases):
    sizes = [int(word) for word in sys.argv[2:]]
    best, turns, checksums = {}, {}, {}
    for _ in range(int(sys.argv[1])):
        for each_size in sizes:
            prepare(each_size)
            if each_size == sizes[-1]:
                touch_the_heap()
            for index, (case, is_sized) in enumerate(cases):
                key = index, each_size
                if not is_sized and each_size != sizes[0]:
                    continue
                if key not in checksums:
                    case(1)
                    checksums[key] = checksum(kept) if each_size != sizes[-1] else 0
                if each_size == sizes[0]:
                    warm_up(case)
                seconds, turns[key] = best_of_batches(case, turns.get(key, 1))
                best[key] = min(seconds, best.get(key, seconds))
    for key, seconds in best.items():
        print(*key, seconds * 1e9, checksums[key])
