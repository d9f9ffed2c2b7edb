import itertools
import random
import sys

import pytest

from interp.objects import brace_format, formatting, percent_format, unicode_data
from tests.interp.oracle import Oracle

LETTERS = "aab  Z1_-+\t\n\r\x1c\x85\xdf\xe9'\"\\\u03a3\u01c5\uffff\ud834\udd1e\U0001d11e\U00010400"
BOUNDS = [None, 0, 1, 2, 5, 9, -1, -3, -9, 2**63 - 1, -(2**63), 2**70]
PLAIN = """upper lower title capitalize swapcase isalpha isalnum isdigit isspace islower isupper
    istitle isascii strip lstrip rstrip split rsplit splitlines expandtabs __repr__
    __len__""".split()
STR_ONLY = ["casefold", "isdecimal", "isnumeric", "isprintable", "isidentifier"]
SEARCHES = ["find", "rfind", "index", "rindex", "count", "startswith", "endswith"]
WITH_TEXT = """strip lstrip rstrip split rsplit partition rpartition removeprefix removesuffix
    __contains__""".split()


@pytest.fixture
def oracle():
    return Oracle()


@pytest.fixture
def rng():
    return random.Random(11)


def some(rng, kind, longest):
    text = "".join(rng.choices(rng.choice([LETTERS, "ab "]), k=rng.randint(0, longest)))
    return text if kind is str else text.encode("latin-1", "ignore")


@pytest.mark.parametrize("kind", [str, bytes])
def test_methods(oracle, rng, kind):
    for _ in range(500):
        text, part, other = some(rng, kind, 9), some(rng, kind, 2), some(rng, kind, 2)
        number = rng.randint(-1, 12)
        for name in PLAIN + (STR_ONLY if kind is str else ["hex"]):
            oracle.method(name, text)
        for name in SEARCHES:
            oracle.method(name, text, part, *rng.choices(BOUNDS, k=rng.randrange(3)))
        for name in WITH_TEXT:
            oracle.method(name, text, part)
        for name in ("split", "rsplit"):
            oracle.method(name, text, rng.choice([None, part]), maxsplit=number % 3)
        for name in ("center", "ljust", "rjust"):
            oracle.method(name, text, number, part)
        for name in ("zfill", "expandtabs", "splitlines", "center", "__getitem__"):
            oracle.method(name, text, number)
        oracle.method("__getitem__", text, slice(*rng.choices(BOUNDS, k=3)))
        oracle.method("replace", text, part, other, number % 4 - 1)
        oracle.method("join", part, [text, other, text])
        oracle.method("endswith", text, (part, other))
        oracle.binary("add", text, part)
        oracle.binary("mul", number, text)
        oracle.compare(part, other)
        oracle.builtin("ascii", text)
        oracle.builtin("ord", part)
    assert not oracle.report()


def test_arguments_of_the_wrong_type(oracle):
    for text, wrong in itertools.product(["a,b", b"a,b"], [44, 300, None, 1.5, "a", b"a", (1,)]):
        for name in SEARCHES + WITH_TEXT + ["join", "zfill", "__getitem__"]:
            oracle.method(name, text, wrong)
        oracle.method("replace", text, text, wrong)
        oracle.method("center", text, 9, wrong)
        oracle.builtin("bytes", wrong)
        oracle.builtin("str", wrong, "ascii")
        oracle.binary("add", text, wrong)
    assert not oracle.report()


def test_tables_agree_with_python(oracle, rng):
    points = [*range(0x600), *range(0x1E00, 0x2200), *range(0x10400, 0x10450), sys.maxunicode]
    for char in map(chr, points + rng.sample(range(0x20000), 1000)):
        for name in ("upper", "lower", "title", "casefold", "__repr__", "isalnum", "isidentifier"):
            oracle.method(name, char)
    for char in filter(str.isdecimal, map(chr, range(0x20000))):
        assert unicode_data.decimal_value(ord(char)) == int(char)
    assert not oracle.report()


def test_codecs(oracle, rng):
    codecs = ["utf-8", "UTF8", "ascii", "Latin 1", "utf-16", "utf-16-be", "utf-32-le", "utf-8-sig"]
    handlers = ["strict", "strict", "ignore", "replace", "backslashreplace", "xmlcharrefreplace"]
    handlers += ["surrogateescape", "surrogatepass"]
    units = b"a\x00\x00\x80\x90\xa0\xbf\xc2\xd8\xdc\xe0\xed\xf0\xf4\xfe\xff"
    for _ in range(3000):
        codec, handler, text = rng.choice(codecs), rng.choice(handlers), some(rng, str, 5)
        oracle.method("encode", text + rng.choice(["", "\udc80"]), codec, handler)
        if handler == "xmlcharrefreplace":
            continue  # it only encodes
        oracle.method("decode", text.encode(codec, "replace"), codec, handler)
        oracle.method("decode", bytes(rng.choices(units, k=rng.randrange(6))), codec, handler)
    oracle.method("encode", "a", "no such codec")
    oracle.method("encode", "\xe9", "ascii", "no such handler")
    assert not oracle.report()


def test_hex_and_translation(oracle, rng):
    for _ in range(200):
        data = rng.randbytes(rng.randrange(7))
        oracle.method("hex", data, ":", rng.randint(-3, 3))
        oracle.class_method(bytes, "fromhex", "".join(rng.choices("0aF g", k=rng.randrange(7))))
        oracle.method("translate", data, rng.choice([None, rng.randbytes(256), b"a"]), data[:1])
        oracle.class_method(bytes, "maketrans", data[:2], data[2:4])
        table = {97: rng.choice(["xy", None, 0x1F600, -1, 1.5]), 0x1D11E: "G"}
        oracle.method("translate", some(rng, str, 6), table)
    assert not oracle.report()


@pytest.fixture(params=[False, True], ids=["interpreted", "parsed first"])
def either_way(request, monkeypatch):
    """Compiled code takes a constant template apart beforehand."""
    for hint in ("is_constant", "is_single"):
        for module in (brace_format, formatting, percent_format):
            monkeypatch.setattr(module, hint, lambda value: request.param, raising=False)


def test_percent(oracle, rng, either_way):
    options = [["%", "%", "%", "a%", "%(k)", "%(k"], ["", "", "-", "0", "+", " ", "#", "0-+", "#0"]]
    options += [["", "", "7", "*"], ["", "", ".", ".3", ".*"], [*"sradiuxXoeEfFgGcby%", "", "ld"]]
    values = [0, -42, 66, 2**70, 1.5, -1e20, float("inf"), "s", "t\xe9xt", b"ab", None, True]
    for _ in range(5000):
        template = "".join(map(rng.choice, options))
        stars = tuple(rng.choice([-6, 2, 9]) for _ in range(template.count("*")))
        value = rng.choice(values)
        if "(" in template:
            given = {"k": value, b"k": value}
        else:
            given = rng.choice([(*stars, value), (*stars, value), value, (value, value)])
        oracle.binary("mod", template.encode() if rng.random() < 0.3 else template, given)
    assert not oracle.report()


def test_format_strings(oracle, rng, either_way):
    pieces = ["{", "{", "}", "}", "{}", "{0}", "0", "1", "2", "k", ":", "!r", "!", "[", "]", "[0]"]
    pieces += [".", ".real", ">", "{k}", "{:"]
    for _ in range(5000):
        template = "".join(rng.choices(pieces, k=rng.randrange(7)))
        oracle.method("format", template, "\xe9b", 3, k=4)
    oracle.method("format_map", "{k[0]!a:>{w}}", {"k": ["\xe9"], "w": 9})
    oracle.method("format_map", "{}", {})
    assert not oracle.report()


@pytest.mark.parametrize("kind", [str, bytes])
def test_long_texts(oracle, rng, kind):
    """They take the paths that use the host's bulk operations, and windows of several sizes."""
    for _ in range(60):
        filler, part = some(rng, kind, 3), some(rng, kind, rng.choice([1, 3, 40]))
        text = part.join(filler * rng.choice([0, 11, 33, 60, 300]) for _ in range(3))
        for name in PLAIN[:5] + ["isascii", "__len__"]:
            oracle.method(name, text)
        for name in SEARCHES:
            bounds = [rng.randint(-len(text), len(text)) for _ in range(rng.randrange(3))]
            oracle.method(name, text, part, *bounds)
        cut = rng.randint(0, len(text))
        oracle.compare(text, text[:cut] + some(rng, kind, 2) + text[cut:])
        oracle.method("startswith", text, text[:cut] + some(rng, kind, 1))
        oracle.method("rsplit", text, part, 2)
        oracle.method("replace", text, part, filler)
        oracle.method("__getitem__", text, slice(cut, None, rng.choice([-1, 2, -3])))
        if kind is str:
            oracle.method("translate", text, {97: rng.choice([None, 0, "b", "xy", 233]), 32: 95})
    assert not oracle.report()
