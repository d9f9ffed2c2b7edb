"""Format specifications, `%` and `str.format`."""

from support import show


def attempt(action, *args):
    try:
        return action(*args)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


VALUES = [0, -42, 1234567, 2**70, True, 0.5, -1234.5678, float("inf"), "t\xe9xt", 1 - 2j, None]
SPECS = ["", "8", "<8", "*^9", "=+8", "08", "012,", "_", "#x", "#012_b", "c", "n", ".2", ".2f", "e"]
SPECS += ["G", ".0%", "s", " d", "z.0f", ",s", ".", "dd"]
for value in VALUES:
    print(ascii([attempt(format, value, spec) for spec in SPECS]))

TEMPLATES = ["%s", "%r", "%a", "%5s|", "%-5.2s|", "%d", "%+05d", "%.4d", "%#x", "%#o", "% X", "%c"]
TEMPLATES += ["%f", "%08.2f", "%E", "%g", "%#.3g", "%%", "%", "%y", "%s%s", "%(key)s"]
for value in VALUES + [b"ab"]:
    print(ascii([attempt(lambda: template % value) for template in TEMPLATES]))
    print(ascii([attempt(lambda: template.encode() % value) for template in TEMPLATES]))
print("%*d|%-*.*f|" % (5, 1, 8, 2, 0.125), "%(a)s %(b)03d" % {"a": [1], "b": 2}, "%s" % ((1, 2),))


class Point:
    x = 3

    def __format__(self, spec):
        return f"<{spec}>"


for template in (
    "{} {}",
    "{1[0]} {0.x} {name!r:>8}",
    "{:{width}}|{{}}",
    "{0:a{1[1]}b}",
    "{} {0}",
    "{2}",
    "{missing}",
    "{0.y}",
    "{!x}",
    "{",
    "}",
    "{0[",
    "{:{:{}}}",
):
    print(attempt(lambda: template.format(Point(), [7, 8], name="n", width=4)))
print("{a}-{b[k]}".format_map({"a": 1, "b": {"k": 2}}), f"{Point():>{3}} {chr(233)!a}")


def as_bytes(data, count):
    show(
        lambda: b"%s: %5d %.2f %r|%-4s|%c%i" % (data, count, 0.5, data, data, 65, count),
        lambda: b"%s" % data, lambda: b"%s" % "text", lambda: "%s" % data, lambda: b"%i" % data,
        lambda: b"%s" % count, lambda: b"%f" % data, lambda: b"none" % data,
    )  # fmt: skip


for count in range(2):
    as_bytes(b"\xe9a", count)
