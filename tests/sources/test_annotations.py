"""Annotations, and guesses from how parameters are used, predict types and never change results."""

import random

EXPECTED = {
    "def scalars": "b: float (by annotation), c: str | None (by annotation)",
    "doubled =": "doubled: int",
    "half =": "half: float",
    "total =": "total: int",
    "first =": "first: float",
    "count = ": "count: int",
    "number, text": "text: str",
    "cell =": "cell: int",
    "def spelled": "(a: int | None (by annotation), b: int | str (by annotation), c: list[bytes]",
    "def objects": "(shape: Circle | Shape (by annotation), record: Record",
    "weight = shape": "weight: float",
    "name = shape": "name: str",
    "class Record": ".ratio: float (by annotation)",
    "ratio = record": "ratio: float",
    "level:": "level: float (by annotation)",
    "shared:": "shared: int (by annotation)",
    "last =": "last: float",
    "for item in": "item: int",
    "def not_understood": "(a: Any, b: Any, c: Any, d: Any, e: list",
}
WELL_INFERRED = """
class Node:
    value: str
    def __init__(self, value: float, rest: "Node" = None):
        self.value, self.rest = value, rest
    def rename(self, value: str):
        self.value = value
def total(node: Node, scale: int, seen: list[str]) -> str:
    result: bytes = 0
    while node is not None:
        result, node = result + node.value * scale, node.rest
        seen.append(result)
    return result
print(total(Node(1, Node(2)), 0.5, []), total(Node(3), 2, []))
"""


def test_annotations_give_the_types_that_inference_lacks(explain):
    explanation = explain("annotated.py")
    assert {start: said for start, said in EXPECTED.items() if said not in explanation[start]} == {}


def test_a_well_inferred_program_compiles_the_same_whatever_its_annotations(warm_command, folder):
    (folder / "app.py").write_text(WELL_INFERRED)
    with_, without = (
        warm_command.ok("--dump-after=specialize", *options, "app.py").stdout
        for options in ([], ["--without=annotations"])
    )
    assert "total.fast" in with_ and with_ == without


def test_an_uncalled_function_does_not_spoil_what_is_inferred(explain, folder):
    (folder / "app.py").write_text(WELL_INFERRED + "Node.rename\n")
    explanation = explain("app.py")
    assert "value: str (by annotation)" in explanation["def rename"]
    assert ".value: int" in explanation["class Node"] and "str" not in explanation["class Node"]


def test_the_fields_of_dataclasses_stay_on_the_fast_path(warm_command):
    result = warm_command.ok("--backend=jvm", "--run", "--count-paths", "data_classes.py")
    assert result.stdout == "19800.0 Point(x=1.0, y=2.0, tags=[]) True\n"
    assert "__main__.total:16 entries=1 exits=0" in result.stderr


def test_unknown_callers(explain, folder):
    (folder / "app.py").write_text("")
    explanation = explain("app.py", "--include=unknown_callers")
    guessed = "(samples: list[float | int], count: int) -> float (guessed from its body)"
    assert guessed in explanation["def weighted"]
    assert "(values: list[float | int], size: int)" in explanation["def passes_on"]
    assert "(text: str) -> str" in explanation["def shout"]
    assert "(account: Account, amount: int) -> int" in explanation["def deposit"]
    assert ".balance: int" in explanation["class Account"]


KINDS = "int float str bool None Box".split()
VALUES = ["3", "2**65", "0.5", "'ab'", "True", "None", "Box(1)", "Box('x')", "[]"]
BODIES = ["a + b", "a * b", "a[0]", "a.item", "[each for each in a]", "a < b", "a[b]", "len(a), b"]


def random_annotation(dice, depth=0):
    if depth == 2 or dice.random() < 0.4:
        return dice.choice(KINDS)
    first, second = (random_annotation(dice, depth + 1) for _ in range(2))
    forms = ["list[{}]", "dict[{}, {}]", "tuple[{}, {}]", "tuple[{}, ...]", "{} | {}", "set[{}]"]
    return dice.choice(forms).format(first, second)


def random_value(dice, depth=0):
    if depth == 2 or dice.random() < 0.5:
        return dice.choice(VALUES)
    first, second = (random_value(dice, depth + 1) for _ in range(2))
    return dice.choice(["[{0}]", "[{0}, {1}]", "({0}, {1})", "{{3: {0}}}"]).format(first, second)


def randomly_annotated(seed, count=25):
    dice = random.Random(seed)
    lines = [
        "from __future__ import annotations\nimport sys",
        "def hidden(value):\n    setattr(sys, 'x' * len(sys.argv), value)",
        "    return getattr(sys, 'x' * len(sys.argv))",
        f"class Box:\n    item: {random_annotation(dice)}",
        "    def __init__(self, item):\n        self.item = hidden(item)",
        "    def __repr__(self):\n        return f'Box({self.item})'",
        f"values = [{', '.join(random_value(dice) for _ in range(10))}]",
    ]
    for number in range(count):
        a, b, local, result = (random_annotation(dice) for _ in range(4))
        lines += [
            f"def f{number}(a: {a}, b: {b}) -> {result}:",
            f"    value: {local} = {dice.choice(BODIES)}\n    return value",
            "for a in values:\n    for b in (0, 3, 0.5, 'c', a):\n        try:",
            f"            print(f{number}(hidden(a), hidden(b)))",
            "        except Exception as error:\n            print(type(error), error)",
        ]
    return "\n".join(lines) + "\n"


def test_wrong_annotations_and_guesses_change_no_result(warm_command, folder):
    (folder / "lies.py").write_text(randomly_annotated(seed=4))
    (folder / "caller.py").write_text(
        "import importlib\n"
        "module = importlib.import_module('unknown_' + 'callers')\n"
        "for values in [1, 2], [0.5, 2], (True, 2**70), {0: 1j, 1: 2}:\n"
        "    print(module.passes_on(values, 2))\n"
        "print(module.shout('a'), module.shout(b'b'), module.deposit(module.opened(), 0.25))\n"
    )
    programs = ("annotated.py", "lies.py", "caller.py")
    report = warm_command.ok("--compare", "--include=unknown_callers", *programs).stdout
    assert report.count("agree") >= len(programs)
