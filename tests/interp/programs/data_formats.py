"""`json`, `csv`, `struct`, `base64`, `hashlib` and `codecs`."""

import base64
import binascii
import codecs
import csv
import hashlib
import io
import json
import struct

from support import show

VALUE = {"b": [1, -2.5e-7, 10**30, None, True], "é😀\x7f": ('"\\\n\x01', {}), 3: float("inf")}
cycle = []
cycle.append(cycle)
show(
    lambda: json.dumps(VALUE),
    lambda: ascii(json.dumps(VALUE, ensure_ascii=False, separators=(",", ":"))),
    lambda: json.dumps({"b": 1, "a": {2: range(2)}}, sort_keys=True, default=list, indent=1),
    lambda: json.dumps({"b": 1, "a": {2: range(2)}}, sort_keys=True, default=list),
    lambda: ascii(json.loads(json.dumps(VALUE))),
    lambda: json.dumps({(): 1, None: 2}, skipkeys=True),
    lambda: json.dumps({(): 1}),
    lambda: json.dumps(cycle),
    lambda: json.dumps(VALUE, allow_nan=False),
    lambda: json.dumps(1j),
    lambda: json.loads('{"a": 1.50, "a": [-0, 1E2]}', object_pairs_hook=list, parse_float=str),
    lambda: ascii(json.loads(b' ["\\ud83d\\ude00\\ud83d \\u00e9\\/", -Infinity] ')),
    lambda: json.loads("[" * 100000),
)
for text in [
    '["😀", ]',
    '{"a" 1}',
    '{"a": 1,}',
    "[1 2]",
    '"a\n"',
    '"\\x"',
    '"\\u12"',
    '"a',
    "01",
    "-",
]:
    show(lambda: json.loads(text))

ROWS = [["a", "b,c", 'say "x"', "two\nlines", " é😀"], [1, 2.5, None, ""], [""], []]
for options in (
    {},
    {"quoting": csv.QUOTE_NONNUMERIC, "delimiter": ";", "skipinitialspace": True},
    {"doublequote": False, "escapechar": "\\", "lineterminator": "\n"},
    {"dialect": "unix", "quotechar": "'"},
):
    file = io.StringIO(newline="")
    csv.writer(file, **options).writerows(ROWS)
    file.seek(0)
    print(ascii((file.getvalue(), list(csv.reader(file, **options)))))
show(
    lambda: list(csv.DictReader(["x,y", "1,2,3", "", "4,"])),
    lambda: list(csv.reader(['a,"b"c, "d"', '"open'])),
    lambda: list(csv.reader(['"b"c'], strict=True)),
    lambda: list(csv.reader(["a\rb"])),
    lambda: list(csv.reader([b"a"])),
    lambda: csv.reader([], delimiter="ab"),
    lambda: csv.writer(file, quoting=csv.QUOTE_NONE).writerow([","]),
    lambda: (csv.field_size_limit(3), list(csv.reader(["abcd,e"]))),
)

for order in "@<>":
    layout = struct.Struct(order + "bH?xl3s4p2cQefd")
    data = layout.pack(-1, 513, 7, -5, b"ab", b"pascal", b"x", b"y", 2**64 - 1, 0.1, 0.1, 0.1)
    print(layout.size, data.hex(), layout.unpack_from(b"." + data, 1))
    for code in "bBhHiIlLqQ":
        show(*[lambda n=n: struct.pack(order + code, n) for n in (-1, 2**15, 2**32, 2**64)])
target = bytearray(6)
show(
    lambda: (struct.pack_into("!h", target, -3, 258), list(struct.iter_unpack("<3B", target))),
    lambda: [struct.unpack("e", struct.pack("e", x)) for x in (65519, 6e-8, 2e-8, -1e-5, 2049)],
    lambda: struct.pack("e", 65520.0),
    lambda: struct.pack("<f", 1e300),
    lambda: struct.pack("i", 1.0),
    lambda: struct.pack("2i", 1),
    lambda: struct.unpack("i", b"a"),
    lambda: struct.unpack_from("i", target, 4),
    lambda: struct.calcsize("3"),
    lambda: struct.calcsize("<P"),
)

show(
    lambda: [base64.b64decode(base64.b64encode(b"\xfb\xff\0data"[:n])) for n in range(5)],
    lambda: (base64.urlsafe_b64encode(b"\xfb\xff"), base64.b32encode(b"a"), base64.b16decode("4A")),
    lambda: base64.b64decode("YQ"),
    lambda: base64.b64decode("Y Q==", validate=True),
    lambda: (
        binascii.crc32(b"check", 7),
        binascii.crc_hqx(b"check", 1),
        binascii.hexlify(b"ab", ":"),
    ),
    lambda: binascii.unhexlify("zz"),
    lambda: hashlib.md5("text"),
    lambda: hashlib.new("no such"),
)
for name in sorted(hashlib.algorithms_guaranteed):
    digest = hashlib.new(name, b"a" * 150)
    other = digest.copy()
    other.update(memoryview(b"bc"))
    length = [9] * name.startswith("shake")
    print(name, digest.block_size, digest.hexdigest(*length), other.digest(*length)[:4])
print(hashlib.blake2b(b"x", digest_size=9, key=b"k", salt=b"s", person=b"p").hexdigest())

decoder = codecs.getincrementaldecoder("utf-16")()
show(
    lambda: ascii([decoder.decode(bytes([byte])) for byte in "é😀".encode("utf-16")]),
    lambda: ascii(("€é".encode("cp1252"), b"\xc1\x80".decode("KOI8-R"), codecs.lookup("L1").name)),
    lambda: "é😀".encode("cp1252"),
    lambda: b"\x81".decode("windows-1252"),
    lambda: ascii(
        ("é😀\n\\".encode("unicode_escape"), rb"\x41\101\u20ac".decode("unicode-escape"))
    ),
    lambda: (
        codecs.encode("abc", "rot13"),
        codecs.decode(b"YQ==", "base64"),
        codecs.encode(b"a", "hex"),
    ),
    lambda: ascii(codecs.getreader("utf-8")(io.BytesIO("é\nb".encode())).readlines()),
    lambda: codecs.lookup("no such"),
)
