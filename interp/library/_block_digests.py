"""The hash functions that one VM or both lack: SHA-224, SHA-3 and BLAKE2."""

from typing import Any

from _digests import message_bytes

_MASK_32, _MASK_64 = (1 << 32) - 1, (1 << 64) - 1


def _root_bits(prime: int, degree: int) -> int:
    """The first 64 bits of the fraction of a root, from which SHA-2 takes its constants."""
    power, root = prime << 64 * degree, 0
    for bit in range(68, -1, -1):
        if (root | 1 << bit) ** degree <= power:
            root |= 1 << bit
    return root & _MASK_64


def _primes(count: int) -> list[int]:
    return [n for n in range(2, 312) if all(n % factor for factor in range(2, min(n, 18)))][:count]


_tables: dict[str, list[int]] = {}


def _roots(degree: int, count: int) -> list[int]:
    key = f"{degree} {count}"
    if key not in _tables:
        _tables[key] = [_root_bits(prime, degree) for prime in _primes(count)]
    return _tables[key]


def _words(data: bytes, size: int, order: Any) -> list[int]:
    return [int.from_bytes(data[at : at + size], order) for at in range(0, len(data), size)]


class Digest:
    name: str
    block_size: int
    digest_size: int
    _state: list[int]

    def _begin(self, state: list[int], data: Any, pending: bytes = b"") -> None:
        self._state, self._pending, self._count = state, pending, 0
        self.update(data)

    def _absorb(self, block: bytes) -> None:
        raise NotImplementedError

    def _finish(self) -> bytes:
        raise NotImplementedError

    def update(self, data: Any, /) -> None:
        """The last block waits, even if it is whole, since BLAKE2 treats it apart."""
        data, size = self._pending + message_bytes(data), self.block_size
        end = max(len(data) - 1, 0) // size * size
        for at in range(0, end, size):
            self._count += size
            self._absorb(data[at : at + size])
        self._pending = data[end:]

    def copy(self) -> Any:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _state=self._state[:])
        return other

    def digest(self) -> bytes:
        return bytes(self.copy()._finish()[: self.digest_size])

    def hexdigest(self) -> str:
        return self.digest().hex()


class sha224(Digest):  # noqa: N801
    name, block_size, digest_size = "sha224", 64, 28

    def __init__(self, string: Any = b"", *, usedforsecurity: bool = True) -> None:
        self._begin([bits & _MASK_32 for bits in _roots(2, 16)[8:]], string)

    def _absorb(self, block: bytes) -> None:
        words = _words(block, 4, "big")
        for at in range(48):
            x, y = words[at + 1] * 0x100000001, words[at + 14] * 0x100000001
            mixed = (x >> 7 ^ x >> 18 ^ words[at + 1] >> 3) + (
                y >> 17 ^ y >> 19 ^ words[at + 14] >> 10
            )
            words.append((words[at] + words[at + 9] + mixed) & _MASK_32)
        a, b, c, d, e, f, g, h = self._state
        for word, constant in zip(words, _roots(3, 64), strict=True):
            x, y = e * 0x100000001, a * 0x100000001
            first = h + (x >> 6 ^ x >> 11 ^ x >> 25) + (e & f ^ ~e & g) + (constant >> 32) + word
            second = (y >> 2 ^ y >> 13 ^ y >> 22) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (
                (first + second) & _MASK_32,
                a,
                b,
                c,
                (d + first) & _MASK_32,
                e,
                f,
                g,
            )
        for at, word in enumerate((a, b, c, d, e, f, g, h)):
            self._state[at] = (self._state[at] + word) & _MASK_32

    def _finish(self) -> bytes:
        length = self._count + len(self._pending)
        self.update(b"\x80" + bytes((55 - length) % 64) + (8 * length).to_bytes(8))
        self._absorb(self._pending)
        return b"".join(word.to_bytes(4) for word in self._state)


def _rotated(word: int, count: int) -> int:
    return (word << count | word >> 64 - count) & _MASK_64


def _keccak(lanes: list[int]) -> None:
    register = 1
    for _ in range(24):
        sums = [
            lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]
            for x in range(5)
        ]
        for at in range(25):
            lanes[at] ^= sums[(at + 4) % 5] ^ _rotated(sums[(at + 1) % 5], 1)
        x, y, moving = 1, 0, lanes[1]
        for step in range(1, 25):
            x, y = y, (2 * x + 3 * y) % 5
            moving, lanes[x + 5 * y] = (
                lanes[x + 5 * y],
                _rotated(moving, step * (step + 1) // 2 % 64),
            )
        for start in range(0, 25, 5):
            row = lanes[start : start + 5]
            for x in range(5):
                lanes[start + x] = row[x] ^ ~row[(x + 1) % 5] & row[(x + 2) % 5]
        for bit in range(7):
            lanes[0] ^= (register & 1) << (1 << bit) - 1
            register = (register << 1 ^ 0x71 * (register >> 7)) & 0xFF


class Sponge(Digest):
    _suffix = 0x06

    def __init__(self, data: Any = b"", /, *, usedforsecurity: bool = True) -> None:
        self._begin([0] * 25, data)

    def _absorb(self, block: bytes) -> None:
        for at, word in enumerate(_words(block, 8, "little")):
            self._state[at] ^= word
        _keccak(self._state)

    def _finish(self, length: int = 1) -> bytes:
        padding = bytearray(self.block_size - len(self._pending) % self.block_size)
        padding[0] = self._suffix
        padding[-1] |= 0x80
        self.update(padding)
        self._absorb(self._pending)
        blocks = []
        for _ in range(0, length, self.block_size):
            blocks.append(
                b"".join(lane.to_bytes(8, "little") for lane in self._state)[: self.block_size]
            )
            _keccak(self._state)
        return b"".join(blocks)


class Shake(Sponge):
    _suffix, digest_size = 0x1F, 0

    def digest(self, length: int, /) -> bytes:  # type: ignore[override]
        if length < 0:
            raise ValueError("value must be positive")
        if length >= 1 << 29:
            raise ValueError("length is too large")
        return bytes(self.copy()._finish(length)[:length])

    def hexdigest(self, length: int, /) -> str:  # type: ignore[override]
        return self.digest(length).hex()


_SCHEDULE = (
    "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d"
    " 2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0"
).split()


class Blake2(Digest):
    MAX_DIGEST_SIZE: int
    _rounds: int
    _rotations: tuple[int, int, int, int]

    def __init__(
        self,
        data: Any = b"",
        /,
        *,
        digest_size: Any = None,
        key: bytes = b"",
        salt: bytes = b"",
        person: bytes = b"",
        fanout: int = 1,
        depth: int = 1,
        leaf_size: int = 0,
        node_offset: int = 0,
        node_depth: int = 0,
        inner_size: int = 0,
        last_node: bool = False,
        usedforsecurity: bool = True,
    ) -> None:
        most = self.MAX_DIGEST_SIZE
        self.digest_size, self._is_last_node = (
            most if digest_size is None else digest_size,
            last_node,
        )
        if not 1 <= self.digest_size <= most:
            raise ValueError(f"digest_size must be between 1 and {most} bytes")
        for name, value, limit in (
            ("salt", salt, most // 4),
            ("person", person, most // 4),
            ("key", key, most),
        ):
            if len(value) > limit:
                raise ValueError(f"maximum {name} length is {limit} bytes")
        for name, number, lowest, highest in (
            *(("fanout", fanout, 0, 255), ("depth", depth, 1, 255)),
            *(("node_depth", node_depth, 0, 255), ("inner_size", inner_size, 0, most)),
        ):
            if not lowest <= number <= highest:
                raise ValueError(f"{name} must be between {lowest} and {highest}")
        if min(leaf_size, node_offset) < 0:
            raise ValueError("value must be positive")
        settings = bytes([self.digest_size, len(key), fanout, depth]) + leaf_size.to_bytes(
            4, "little"
        )
        settings += node_offset.to_bytes(8 if most == 64 else 6, "little") + bytes(
            [node_depth, inner_size]
        )
        settings = settings.ljust(most // 2, b"\0") + bytes(salt).ljust(most // 4, b"\0")
        words = _words(settings + bytes(person).ljust(most // 4, b"\0"), most // 8, "little")
        state = [word ^ start for word, start in zip(words, self._start(), strict=True)]
        self._begin(state, data, bytes(key).ljust(self.block_size, b"\0") if key else b"")

    def _start(self) -> list[int]:
        return [bits >> 64 - self.MAX_DIGEST_SIZE for bits in _roots(2, 8)]

    def _absorb(self, block: bytes, is_last: bool = False) -> None:
        bits = self.MAX_DIGEST_SIZE
        mask, words, v = (
            (1 << bits) - 1,
            _words(block, bits // 8, "little"),
            self._state + self._start(),
        )
        v[12] ^= self._count & mask
        v[13] ^= self._count >> bits
        v[14] ^= mask * is_last
        v[15] ^= mask * (is_last and self._is_last_node)
        for turn in range(self._rounds):
            for step, digit in enumerate(_SCHEDULE[turn % 10]):
                a, slant, half = step >> 1 & 3, step >> 3, 2 * (step & 1)
                b, c, d = 4 + (a + slant) % 4, 8 + (a + 2 * slant) % 4, 12 + (a + 3 * slant) % 4
                first, second = self._rotations[half], self._rotations[half + 1]
                v[a] = (v[a] + v[b] + words[int(digit, 16)]) & mask
                v[d] = ((v[d] ^ v[a]) >> first | (v[d] ^ v[a]) << bits - first) & mask
                v[c] = (v[c] + v[d]) & mask
                v[b] = ((v[b] ^ v[c]) >> second | (v[b] ^ v[c]) << bits - second) & mask
        for at in range(8):
            self._state[at] ^= v[at] ^ v[at + 8]

    def _finish(self) -> bytes:
        self._count += len(self._pending)
        self._absorb(self._pending.ljust(self.block_size, b"\0"), True)
        return b"".join(word.to_bytes(self.MAX_DIGEST_SIZE // 8, "little") for word in self._state)
