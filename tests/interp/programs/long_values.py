"""Long ints, texts that grow, constant format specifications and sets of plain keys."""

# ruff: noqa: F501, F502, F504, F507, F509, F521, F522, F523, F524, F525, UP030, UP032

import math
from collections import deque

state = 2024


def below(limit):
    global state
    state = state * 48271 % 2147483647
    return state % limit


def some_int(pieces):
    value = 0
    for _ in range(1 + below(pieces)):
        value = value << 30 | (0, 2**30 - 1, below(2**30))[below(3)]
    return value if below(3) else -value


def digest(values):
    return [hash(value) % 9973 for value in values]


def long_ints(pieces):
    a, b, c = some_int(pieces), some_int(pieces) or 7, some_int(3) or 5
    print(digest([a + b, a - b, a * b, a * a, a // b, a % b, (b * c - 1) // b, *divmod(a, c)]))
    print(
        digest([a & b, a | b, a ^ b, ~a, a << 61, a >> 61, a.bit_count(), math.gcd(a * c, b * c)])
    )
    data = a.to_bytes(a.bit_length() // 8 + 1, "little", signed=True)
    print(int.from_bytes(data, "little", signed=True) == int(hex(a), 16) == int(str(a)) == a)
    print(str(b)[-25:], oct(b)[:25], pow(a, 77, b) % 1000, pow(a, abs(c), 1000003), a < b)


for pieces in (2, 4, 5, 9, 9, 9, 30, 260):
    long_ints(pieces)
print(-(2**63) - 1 + 1, -(2**63 + 0), 10**18 * 10**18, math.isqrt(10**61), 2**200 / 3**100)


def grow(parts):
    text, seen, kept = "", 0, []
    for turn in range(700):
        text += parts[turn % len(parts)]
        seen += ord(text[-1]) + len(text[-3:]) + text.endswith(parts[0]) + text.startswith("a")
        seen += ord(text[turn * 7 % len(text)]) + sum(map(ord, text[turn // 2 : turn // 2 + 3]))
        if turn % 97 == 0:
            kept.append(text)
            kept.append(text + "!")
        if turn % 301 == 0:
            seen += sum(ord(text[index]) for index in range(len(text)))
    print(seen, len(text), text.isascii(), [(len(each), ascii(each[-4:])) for each in kept])


grow(["ab", "c", ""])
grow(["ab", "\xe9\u03c0"])
grow(["a", "\U0001d11e", "\ud800"])
grow(["abc"] * 200 + ["x\U0001f600y\U0001f600"])


def recode(text):
    data = text.encode("utf-8", "surrogatepass")
    print(text.isascii(), text[:3].isascii(), (text + text).isascii(), data[-9:], len(data))
    print(
        ascii(data.decode("utf-8", "replace")[-9:]), ascii(data[:-1].decode(errors="ignore")[-4:])
    )
    print(text.rfind("a"), text.rfind(text[:2]), text.rfind(text[:2], 0, -1), text.rfind("?"))


for ending in ("z", "\xe9", "\ufeff\u03c0", "\ufffd", "\U0001f600", "\ud800", "\xf0\uffff"):
    recode(ending)
    recode("ab" * 3 + " " * 900 + ending)


def views(first, second):
    for kind in "Bbc?id":
        left, right = memoryview(first).cast(kind), memoryview(second).cast(kind)
        print(left == right, left != right[:-1], left[::2] == right[::2], left == second, end=" ")
    print(memoryview(first)[:-9:-2].tolist())


views(b"\xff" * 2400, bytearray(b"\xff" * 2400))
views(b"\1" * 2400, b"\1" * 2399 + b"\0")
views(bytes(8), bytes(7) + b"\x80")


def splices(size):
    first, second = bytearray(range(256)) * size, bytearray(b"--abc")
    del first[:3], second[:2]
    first[1:-1:2] = bytearray(len(first[1:-1:2]))
    first += second
    first[:5] = second
    first[9:4] = second
    first[2:3] = first
    first.extend(first)
    first.append(3)
    first.remove(3)
    print(sum(first), len(first), first[:16], (second + first)[:6], (first + second)[-6:])
    print(first == bytearray(first), first != second, second == b"abc", second == b"ab")


splices(1)
splices(9)


class Meddler:
    def __eq__(self, other):
        queue.append(0)
        return True


for left, right in (([1, 2], [1, 2.0]), ([1], [1, 0]), ([1, "b"], [1, "a", 3]), ([], [math.nan])):
    left, right = deque(left), deque(right)
    print(left == right, left != right, left < right, left >= right, right == right, right <= right)
queue = deque([Meddler(), 1])
try:
    print(queue == deque([0, 1]))
except RuntimeError as error:
    print(error)


class Plain:
    pass


class Slotted(Plain):
    __slots__ = ("kept",)


class Mixed(Plain, list):
    pass


for thing in (Plain(), Slotted(), Mixed(), Plain(), Slotted()):
    print(thing.__getstate__(), object().__getstate__(), end=" ")
    thing.kept = thing.other = 1
    print(thing.__getstate__(), thing.__reduce_ex__(2)[1:3])


def formats(number, real, word):
    print(f"{number:03d}|{number:<5}|{number:^+7,}|{number:#x}|{number:=6}|{number:.1f}|{number}")
    print(f"{real:.2f}|{real:10.3e}|{real:%}", f"{word:>6}{word:.2}", f"{word:*^7}|{word!r:8}")
    for wrong in (lambda: f"{number:.2d}", lambda: f"{real:d}", lambda: f"{word:+}"):
        try:
            wrong()
        except ValueError as error:
            print(error)


def templates(number, real, word):
    print("%d%% %-5d|%+.3d|%05d|%x|%s|%f" % ((number,) * 7), "%5.1f|%d|%s" % (real, real, real))
    print("%s" % word, "%%" % (), "<%5s|%.1s|%r>" % (word, word, word), "%*d" % (4, number))
    print("%d|%06.2f|%c" % (number, real, 65), "%03d" % number, "%.0f" % real, "%s" % (word,))
    print("{}{{{:>4}}}{key:.1f}".format(number, word, key=real), "{1}{0}{1}".format(real, word))
    print(
        "{!r:{}} {.real}".format(word, 7, number),
        "".format(),
        "{:d}".format(
            number,
        ),
    )
    for wrong in (
        lambda: "%d %d" % (number,),
        lambda: "%d" % (number, real),
        lambda: "%d %y" % (number, real),
        lambda: "%d %" % number,
        lambda: "%d|%f" % (word, word),
        lambda: "%(key)d" % number,
        lambda: "{} {0}".format(number),
        lambda: "{} {}".format(number),
        lambda: "{key}".format(),
        lambda: "{:d} }".format(real),
    ):
        try:
            wrong()
        except (LookupError, TypeError, ValueError) as error:
            print(repr(error))


for values in ((7, 0.05, "abc"), (-1234, -99.999, "")):
    formats(*values)
    templates(*values)


class One:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        return other == 1


def plain_keys(found):
    for key in (1, -1, -2, 0, 2**61 - 1, 2**61, 9, 17, 1):
        print(key in found, end=" ")
        found.add(key)
    found.discard(-2)
    found.remove(9)
    print(len(found), -1 in found, -2 in found, 1.0 in found, True in found, One() in found)
    return found


print(plain_keys(set()), plain_keys({1.0, False}), len(plain_keys({One(), "a"})))
numbers = {below(50) - 25 for _ in range(40)} | {2**62}
print(numbers, sum(numbers), numbers & {-1, -2, 3.0, 4}, numbers ^ set(range(-20, 20)))
frozen = frozenset(numbers)
print(frozen.copy() is frozen, numbers.copy() is numbers, frozen == numbers, hash(frozen))

# Rounding a negative number down may carry beyond its lowest limb.
for bits in (60, 64, 120, 180, 250):
    for offset in (-3, -1, 0, 1):
        value = -((1 << bits + 7) + offset)
        print(value >> 7, value >> bits + 7, value // 128, -value // -3, value & 0x7FFF_FFFF_FFFF)
