"""Seeded changes to instances of classes that no statement made."""

from support import numbers

stream = numbers(11)


def pick(choices):
    return choices[next(stream) % len(choices)]


Slotted = type("Slotted", (), {"__slots__": ("a0", "a1"), "a2": "shared", "a3": lambda self: 3})
Open, Other = type("Open", (Slotted,), {}), type("Other", (Slotted,), {})
for count in (3, 9, 12, 40, 40, 9):
    names = [f"a{number}" for number in range(count)]
    first, second = Open(), Open()
    for step in range(3 * count):
        each, name = pick([first, second]), pick(names)
        found = getattr(each, name, None)
        print(found() if callable(found) else found, end=" ")
        setattr(each, name, step)
        each.a4 = each.a4 + 1 if hasattr(each, "a4") else 0
    first.a0 = second.a0 = count
    del first.a0
    second.__class__ = Other
    print(hasattr(first, "a0"), second.a0, vars(first), vars(second))
