"""Pack documents for an archive and unpack them again. Repeats are found in a sliding
window, the literals and lengths that remain get a Huffman code, and the bits are written
to a byte buffer, which is decoded and checked against an Adler checksum."""

import heapq
import sys
import time

SIZE = 24

WINDOW_BITS = 12
SHORTEST, LONGEST = 3, 34
END = 256
SYLLABLES = ["an", "ber", "co", "dis", "el", "for", "ing", "ka", "lo", "ment", "or", "pre", "st", "tion"]


class Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


class BitWriter:
    def __init__(self):
        self.data = bytearray()
        self.pending = 0
        self.count = 0

    def write(self, value, width):
        self.pending = self.pending << width | value
        self.count += width
        while self.count >= 8:
            self.count -= 8
            self.data.append(self.pending >> self.count)
            self.pending &= (1 << self.count) - 1

    def finish(self):
        self.write(0, -self.count % 8)
        return bytes(self.data)


class BitReader:
    def __init__(self, data):
        self.data = data
        self.position = 0

    def bit(self):
        byte = self.data[self.position >> 3]
        self.position += 1
        return byte >> (-self.position & 7) & 1

    def read(self, width):
        value = 0
        for _ in range(width):
            value = value * 2 + self.bit()
        return value


def find_repeats(data):
    """Yield (symbol, distance): a byte, or END plus the length of a repeat."""
    seen = {}
    position = 0
    while position < len(data):
        candidates = seen.setdefault(data[position:position + SHORTEST], [])
        best_length = best_distance = 0
        limit = min(LONGEST, len(data) - position)
        for earlier in reversed(candidates[-8:]):
            if position - earlier >= 1 << WINDOW_BITS:
                break
            length = 0
            while length < limit and data[earlier + length] == data[position + length]:
                length += 1
            if length > best_length:
                best_length, best_distance = length, position - earlier
        candidates.append(position)
        if best_length >= SHORTEST:
            yield END + best_length, best_distance
            position += best_length
        else:
            yield data[position], 0
            position += 1
    yield END, 0


def code_lengths(counts):
    heap = [(count, [symbol]) for symbol, count in counts.items()]
    heapq.heapify(heap)
    lengths = dict.fromkeys(counts, 0)
    while len(heap) > 1:
        (first, left), (second, right) = heapq.heappop(heap), heapq.heappop(heap)
        for symbol in left + right:
            lengths[symbol] += 1
        heapq.heappush(heap, (first + second, left + right))
    return lengths


def canonical_codes(lengths):
    codes = {}
    code = previous = 0
    for length, symbol in sorted((length, symbol) for symbol, length in lengths.items()):
        code <<= length - previous
        codes[symbol] = code, length
        code, previous = code + 1, length
    return codes


def pack(data):
    tokens = list(find_repeats(data))
    counts = {}
    for symbol, _ in tokens:
        counts[symbol] = counts.get(symbol, 0) + 1
    lengths = code_lengths(counts)
    codes = canonical_codes(lengths)
    writer = BitWriter()
    for symbol in range(END + LONGEST + 1):
        writer.write(lengths.get(symbol, 0), 5)
    for symbol, distance in tokens:
        writer.write(*codes[symbol])
        if distance:
            writer.write(distance, WINDOW_BITS)
    return writer.finish()


def unpack(packed):
    reader = BitReader(packed)
    widths = [reader.read(5) for _ in range(END + LONGEST + 1)]
    lengths = {symbol: width for symbol, width in enumerate(widths) if width}
    symbols = {1 << width | code: symbol for symbol, (code, width) in canonical_codes(lengths).items()}
    data = bytearray()
    while True:
        path = 1
        while path not in symbols:
            path = path << 1 | reader.bit()
        symbol = symbols[path]
        if symbol == END:
            return bytes(data)
        if symbol < END:
            data.append(symbol)
        else:
            distance = reader.read(WINDOW_BITS)
            for _ in range(symbol - END):
                data.append(data[-distance])


def adler(data):
    low, high = 1, 0
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return high << 16 | low


def run(n):
    rng = Random(1951)
    words = ["".join(SYLLABLES[rng.below(14)] for _ in range(1 + rng.below(4))) for _ in range(900)]
    before = after = intact = 0
    for _ in range(n):
        document = " ".join(words[rng.below(1 + rng.below(900))] for _ in range(3000)).encode()
        packed = pack(document)
        before += len(document)
        after += len(packed)
        intact += adler(unpack(packed)) == adler(document)
    return f"before={before} after={after} ratio={after / before:.4f} intact={intact}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
