from support import show


def nested():
    return ExceptionGroup(
        "top", [KeyError(1), ExceptionGroup("in", [OSError(2), KeyError(3)]), TypeError(4)]
    )


class Tagged(ExceptionGroup):
    def derive(self, members):
        return Tagged("tagged " + self.message, members)


def handle(error, action):
    try:
        raise error
    except* KeyError as keys:
        print("keys", repr(keys))
        if action == "again":
            raise
        if action == "new":
            raise ValueError("new")  # noqa: B904
    except* (OSError, ZeroDivisionError) as others:
        print("others", repr(others))
    else:
        print("nothing")
    return "handled"


def outcome(error, action):
    try:
        return handle(error, action)
    except BaseException as escaped:
        return escaped, escaped.__context__


def catch(classes):
    try:
        1 / 0
    except* classes:
        pass


for action in ("", "again", "new"):
    for error in (nested(), KeyError(0), TypeError(), Tagged("t", [KeyError(), EOFError()])):
        print(outcome(error, action))
show(
    lambda: (str(nested()), nested().message, nested().exceptions, nested().args),
    lambda: nested().split(KeyError),
    lambda: nested().split(lambda e: e.args == (3,)),
    lambda: (nested().subgroup((OSError, TypeError)), nested().subgroup(EOFError)),
    lambda: nested().split(1),
    lambda: (BaseExceptionGroup("", [OSError()]), BaseExceptionGroup("", (SystemExit(),))),
    lambda: ExceptionGroup("", [SystemExit()]),
    lambda: ExceptionGroup("", []),
    lambda: ExceptionGroup("", [1]),
    lambda: ExceptionGroup("", {KeyError()}),
    lambda: ExceptionGroup(1, [KeyError()]),
    lambda: ExceptionGroup(""),
    lambda: (ExceptionGroup[OSError], ExceptionGroup.__mro__),
    lambda: catch(ExceptionGroup),
    lambda: catch(1),
)


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Stack(list):
    pass


class Keys:
    a = b = "k"


def classify(subject):
    match subject:
        case Point(0, 0):
            return "origin"
        case Point(x, y=0) | Point(0, x):
            return "axis", x
        case Point(z=z):
            return z
        case bool(flag) | str(flag):
            return "atom", flag
        case int() | float() if subject > 0:
            return "positive"
        case [first, *_, Point(x=last)]:
            return first, last
        case [first, *rest]:
            return "sequence", first, rest
        case {"kind": "pair", "items": (a, b), **others}:
            return a, b, others
        case {}:
            return "mapping"
    return None


def positional(class_, subject):
    match subject:
        case class_(a, b, x=c):
            return a, b, c


def duplicate(subject):
    match subject:
        case {Keys.a: 1, Keys.b: 2}:
            pass


subjects = [Point(0, 0), Point(2, 0), Point(0, 3), Point(1, 1), True, "ab", b"ab", 2, -2.5, ()]
subjects += [(1, 2, Point(5, 6)), Stack([1, 2]), range(3), iter([1]), vars(Point), {1}]
subjects += [{"kind": "pair", "items": [1, 2], "more": 3}, {"kind": "pair"}]
for _ in range(2):
    print([classify(subject) for subject in subjects])
for names in (("x", "y"), ("y",), ["x"], ("y", 1), ("y", "y"), ("y", "w")):
    Point.__match_args__ = names
    show(lambda: positional(Point, Point(1, 2)))
show(lambda: positional(int, 1), lambda: positional(Keys, Keys()), lambda: positional(1, 1))
show(lambda: duplicate({"k": 1, "j": 2}))
