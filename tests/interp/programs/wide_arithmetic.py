"""Hashes and generators that stay unboxed, fed values on both sides of every boundary."""

MASK = 2**64 - 1
MODULUS = 2**64
EDGES = [0, 1, 63, 64, 2**32, 2**63 - 1, 2**63, MASK - 1, MASK]
STRAYS = [-1, -(2**63), 2**64, 2**127, 2**128 - 1, 2**200, True]


class Generator:
    def __init__(self, seed):
        self.state = seed

    def step(self):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) & MASK
        return self.state

    def below(self, limit):
        return (self.step() * limit) >> 64


def rotate(value, bits):
    return ((value << bits) | (value >> (64 - bits))) & MASK


def mix(a, b):
    a, b = a & MASK, b & MASK
    product = a * b
    return (
        (product, product >> 64, product >> 63, product >> 1, product >> 127, product >> 128),
        (product + a, product + product + product, product % MODULUS, product % 1000003),
        (a + b, a ^ b, a | b, a & b, product & a, product ^ b, a >> 1, a >> 64, a % 10),
        (a < b, a == b, a >= b, a > 5, a != -1, a - b, (a - b) & MASK, a // 3, -a, a * 0.5),
        (rotate(a, 1), rotate(a, 63), a << 0, a << 64, a >> (b & 127), a << (b & 127)),
        (type(a), isinstance(a, int), a is None, bool(a), hash(a), {a: 1}.get(b), f"{a:x}"),
    )


def scaled(value, factor):
    return (value & MASK) * factor & MASK, (value & MASK) % (factor or 1)


def checksum(values):
    total = 0
    for value in values:
        total = (total * 1099511628211 ^ value) & MASK
        if total % 3 == 0:
            total = 7
    return total


for first in EDGES + STRAYS:
    for second in EDGES + STRAYS:
        print(mix(first, second), scaled(first, second))
    generator = Generator(first)
    print([generator.below(limit) for limit in (10, 2**62, 0, -5)], generator.state)
print(checksum(EDGES), checksum(STRAYS), checksum(range(-3, 40)))

generator = Generator(1)
numbers = [generator.step() for _ in range(300)]
print(checksum(numbers), sorted(numbers)[:3], max(numbers), len(set(numbers)), sum(numbers))
for index in range(0, 300, 2):
    print(hash(mix(numbers[index], numbers[index + 1])[:5]))
