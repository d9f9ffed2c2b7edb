"""`re`: chosen cases, and generated patterns on generated texts."""

import re

from support import numbers, show

TEXT = "Ünï 😀 12:345 foo_bar\nFOO ſ K \ud800x"
CASES = r"""\w+ (?a)\w+ \b. \B. (?i)foo|s|k (?i)[k-sü]+ (?m)^.|.$ (?s).{3,5}? [^\W\d]{2} \d{2,}+ 😀.
[😀-😎\ud800]. (?<=😀.)\d (?<!\d)\d (\d+):(?=(\d)) (o)\1 (?i)(f).*\n\1 (?>\w+)_? (?:\w\w)++ \A.|.\Z
(?P<a>\d)?(?(a):|\s) x*?$ [ÀĀŁȀЀÜ😀] ((\w)|\s){2,4} (?!) \s*"""
for source in CASES.split():
    print(ascii([found.span() + found.groups() for found in re.finditer(source, TEXT)][:6]))

pattern = re.compile(r"(?P<key>\w+)=(\d+)?(?P<unit>[a-z]*)", re.I | re.M)
found = pattern.search("é😀 size=12kB x=", 1)
show(
    lambda: (pattern, pattern.groups, dict(pattern.groupindex), re.compile(b"\xff", re.S)),
    lambda: (found, found[0], found.group("key", 2), found.regs, found.pos, found.endpos),
    lambda: (found.groupdict(), found.lastgroup, found.lastindex, found.expand(r"\g<unit>\n\1")),
    lambda: found.group(4),
    lambda: found.start("none"),
    lambda: pattern.findall("a=1 b=c", 0, 6),
    lambda: (pattern.match(" a="), pattern.fullmatch("a=1!"), pattern.fullmatch("a=1!", endpos=3)),
    lambda: pattern.subn(r"\2:\g<key>", "a=1 b= c=3", 2),
    lambda: pattern.sub(lambda each: each[1].upper(), "a=1, b=2"),
    lambda: pattern.sub(lambda each: 1, "a=1"),
    lambda: pattern.sub(r"\9", ""),
    lambda: pattern.match(b"a="),
    lambda: pattern.match(None),
    lambda: (re.split(r"(,)|;", "a,b;c"), re.split(r"\b", "a b"), re.sub("x*", "-", "axxb")),
    lambda: re.findall(rb"(?i)[a-c]+", bytearray(b"xAbz\xe9c")),
    lambda: (re.search("(?<=a{900})b", "a" * 900 + "b"), re.search("😀{2}", "a😀")),
    lambda: re.compile("(a"),
    lambda: re.Scanner([(r"\d+", lambda _, word: int(word)), (r"\s", None)]).scan("1 22 x"),
    lambda: len(re.match("(?:a|bc)*", "abc" * 3000)[0]),
    lambda: (pattern == re.compile(pattern.pattern, re.I | re.M), pattern != re.compile("a")),
)

stream = numbers(5)


def pick(choices):
    return choices[next(stream) % len(choices)]


def generated(depth):
    if depth == 0:
        return pick(["a", "b", "😀", ".", "[ab]", "[^a]", ""])
    shape = pick(
        ["{}{}", "{}{}", "(?:{}|{})", "({}){}", "(?:{})*{}", "(?:{})+?{}", "(?:{}){{1,2}}{}"]
    )
    return shape.format(generated(depth - 1), generated(next(stream) % depth))


for _ in range(25):
    source, text = generated(3), "".join(pick("aab😀") for _ in range(8))
    print(ascii([source, [(each.regs, each.lastindex) for each in re.finditer(source, text)][:3]]))

# A search skips the rest of a run at whose start it has failed.
for _ in range(60):
    head = pick(["a", "[ab]", "[^c]", "."]) + pick(["+", "*", "+?", "*+", "{2,}", "{1,2}"])
    source = pick(["{}", "({})", "(({})b)"]).format(head) + pick(["c", "b", "$", "(?<=bb)", ""])
    source += pick(["", r"\1"]) if source.startswith("(") else ""
    text = "".join(pick("aaabbc😀") for _ in range(12))
    print(ascii([source, [each.regs for each in re.compile(source).finditer(text, 1, 11)]]))
