"""The methods of str and bytes, with wide code points among the narrow."""

CLEF = "\U0001d11e"
TEXTS = [
    "",
    "a",
    " Hello,  big World\t1\r\n",
    "-42",
    "stra\xdfe \u039f\u03a3",
    f"a{CLEF}b\ud834,\udd1e",
]


def attempt(action, *args):
    try:
        return action(*args)
    except (LookupError, OverflowError, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


def show(*values):
    print(ascii(values))


def exercise(text, comma, part):
    show(text, len(text), list(text), text[::-1], text[1:-1], text[::2], attempt(lambda: text[3]))
    show(text[-(2**63) : 2**70], text[5 : 1 : -(2**63)], text * 2, 11 * text[:1], text + comma)
    show(text.upper(), text.lower(), text.title(), text.capitalize(), text.swapcase())
    show(
        text.isalpha(),
        text.isalnum(),
        text.isdigit(),
        text.isspace(),
        text.istitle(),
        text.islower(),
    )
    show(
        text.split(),
        text.rsplit(None, 1),
        text.split(comma),
        text.rsplit(part, 1),
        text.splitlines(),
    )
    show(
        text.strip(), text.lstrip(part), text.rstrip(), text.partition(comma), text.rpartition(part)
    )
    show(text.find(part), text.rfind(part, 0, -1), text.count(text[:0]), attempt(text.index, comma))
    show(text.startswith((part, comma)), text.endswith(part, 0, 3), part in text, text < part)
    show(text.replace(part, comma), text.replace(text[:0], comma, 3), comma.join([text, part]))
    show(text.center(9, comma), text.ljust(5), text.rjust(5), text.zfill(6), text.expandtabs(4))
    show(text.removeprefix(text[:1]), text.removesuffix(part), {text: 1}[text[:1] + text[1:]])


for text in TEXTS:
    exercise(text, ",", "b")
    exercise(text.encode("utf-8", "surrogatepass"), b",", b"b")
    show(repr(text), text.casefold(), text.isprintable(), text.isidentifier(), text.isnumeric())
    show(text.translate(str.maketrans("ab", CLEF + "y", ",")), [ord(char) for char in text])
    for codec in ("ascii", "latin-1", "utf-8", "utf-16", "utf-32-be"):
        data = text.encode(codec, "backslashreplace")
        show(attempt(text.encode, codec), data.hex(" ", 2), data.decode(codec))
        show(attempt(data.decode), data.decode("utf-8", "replace"), str(data, "ascii", "ignore"))

show(sorted([CLEF, "\uffff", "\ue000", "\ud834", "z", "\U00010000", ""]), chr(0x1D11E), chr(233))
show(
    bytes(3),
    bytes([1, 255]),
    bytes("\xe9", "utf-8"),
    bytes.fromhex("0a FF"),
    97 in b"a",
    b"a" == "a",
)
show(b"abc".translate(bytes.maketrans(b"a", b"x"), b"c"), str(b"a"), "-".join(c for c in "abc"))
for action in (
    lambda: "a" + 1,
    lambda: TEXTS[1]["b"],
    lambda: 1 in "a",
    lambda: "a".split(""),
    lambda: "".join([1]),
    lambda: "".join(1),
    lambda: b"a".find("a"),
    lambda: bytes([256]),
    lambda: bytes("a"),
    lambda: ord("ab"),
    lambda: chr(-1),
    lambda: "a" * 2**70,
    lambda: "a".encode("no such codec"),
):
    print(attempt(action))


class Name(str):
    pass


show(Name("ab") + "c", type(Name("ab").upper()), "b" in Name("ab"), "-".join([Name("a"), "b"]))
show(Name("%s!") % 1, Name("{}!").format(2), Name("a") == "a", int(Name("12")), len(Name(CLEF)))
show(hash(""), hash(b""), hash(Name("")), hash(memoryview(b"")), hash(CLEF[:0]), hash(("", (b"",))))
show({"": 1, 0: 2, b"": 3}[CLEF[:0]], list({3, "", 1}), {("", 1): 2}[CLEF[:0], 1])
