"""`zlib` and the rest of `binascii`, on random data. Compressed bytes may differ, and never show."""

import binascii
import random
import zlib

dice = random.Random(5)
WORDS = [dice.randbytes(dice.randrange(1, 9)) for _ in range(40)]


def attempt(function, *args, **options):
    try:
        return function(*args, **options)
    except (zlib.error, ValueError, TypeError) as error:
        return repr(error)


def in_pieces(stream, packed):
    parts, dice = [], random.Random(6)
    while not stream.eof:
        size = dice.randrange(1, 60)
        piece, packed = stream.unconsumed_tail + packed[:size], packed[size:]
        parts.append(stream.decompress(piece, most := dice.choice([1, 7, 300])))
        assert len(parts[-1]) <= most
        stream = stream.copy()
    return b"".join(parts), stream.unused_data + packed


for wbits, level in [(15, -1), (-15, 9), (31, 1), (9, 6), (15, 0), (-10, 3)]:
    data = b"".join(dice.choices(WORDS, k=dice.choice([3, 300]))) + bytes(600)
    stream = zlib.compressobj(level, wbits=wbits)
    packed = stream.compress(data[:50]) + stream.flush(zlib.Z_SYNC_FLUSH)
    print(packed[-4:], zlib.decompressobj(wbits).decompress(packed) == data[:50], end=" ")
    twin = stream.copy()
    print(zlib.decompress(packed + twin.flush(), wbits) == data[:50], end=" ")
    packed += stream.compress(data[50:]) + stream.flush()
    print(in_pieces(zlib.decompressobj(wbits), packed + b"rest") == (data, b"rest"), end=" ")
    print(zlib.crc32(data, 7), zlib.adler32(data, 7), packed[: 2 * (wbits > 0)])
    print(attempt(zlib.decompress, packed[:-1], wbits), attempt(stream.compress, b""))

print(zlib.decompress(zlib.compress(b"")), zlib.decompress(zlib.compress(b"ab", wbits=31), 47))
for zdict in (b"hello hello", b"other"):
    stream = zlib.compressobj(zdict=b"hello hello")
    packed = stream.compress(b"hello") + stream.flush()
    print(attempt(zlib.decompressobj(zdict=zdict).decompress, packed))
print(zlib.decompressobj(-15, b"hello").decompress(bytes.fromhex("03130000")))
print(
    attempt(zlib.decompress, packed),
    attempt(zlib.compress, "text"),
    attempt(zlib.compress, b"", 10),
)
print(attempt(zlib.decompress, zlib.compress(b"a")[:-1] + b"?"), attempt(zlib.decompress, b"xx"))
for _ in range(150):
    print(attempt(zlib.decompressobj(-15).decompress, dice.randbytes(dice.randrange(40))))

for _ in range(60):
    text = bytes(dice.choices(b"aF3= \t\r\n._\xe9" + b"x" * dice.choice([0, 200]), k=90))
    flags = [dice.random() < 0.5 for _ in range(3)]
    print(binascii.b2a_qp(text, *flags), binascii.a2b_qp(text, flags[0]))
    line = binascii.b2a_uu(text[: dice.randrange(46)], backtick=flags[0])
    print(line, attempt(binascii.a2b_uu, line.rstrip()), attempt(binascii.a2b_uu, text[:9]))
print([zlib.crc32(bytes(range(255, 255 - size, -1)), 2**32 - size) for size in range(0, 70, 3)])
