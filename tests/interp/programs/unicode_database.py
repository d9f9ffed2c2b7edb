import unicodedata as db

from support import show

for char in "\0a(é½²٣\u0301ǆ한中ﬁ😀\ud800\ue000\u0378\U0002f800\U0010ffff":
    print(ascii(char), db.name(char, None), db.category(char), db.bidirectional(char))
    print(db.combining(char), db.east_asian_width(char), db.mirrored(char), db.decomposition(char))
    print(db.decimal(char, None), db.digit(char, None), db.numeric(char, None))
for text in (
    "abc",
    "e\u0301\u0323ﬁ",
    "한\u1100\u1161\u11a8",
    "\u212b\u0958ǆ",
    "\u0301a\u0328\u0301\u0301",
):
    print(ascii([db.normalize(form, text) for form in ("NFC", "NFD", "NFKC", "NFKD")]))
show(
    lambda: [
        db.lookup(name) for name in ("snowman", "HANGUL SYLLABLE GAG", "CJK UNIFIED IDEOGRAPH-4E00")
    ],
    lambda: (db.is_normalized("NFC", "é"), db.is_normalized("NFD", "é"), db.unidata_version),
    lambda: db.lookup("no such thing"),
    lambda: db.lookup(""),
    lambda: db.name("\0"),
    lambda: db.digit("a"),
    lambda: db.category("ab"),
    lambda: db.normalize("NFX", "a"),
)
