"""Seeded writes, reads and seeks on `StringIO`, which changes its storage as it is used."""

import io

from support import numbers

stream = numbers(11)


def pick(choices):
    return choices[next(stream) % len(choices)]


for _ in range(40):
    file = io.StringIO(pick(["", "", "x\ny"]), pick(["\n", "", None, "\r", "\r\n"]))
    for _ in range(10):
        action = pick("wwwwsrllvt")
        if action == "w":
            result = file.write(pick(["ab", "c\n", "\r\nd", "é\r", "ab", "😀"]))
        elif action == "s":
            result = file.seek(pick([0, 0, 2, 9]))
        elif action == "t":
            result = file.truncate(pick([0, 3, None]))
        elif action == "v":
            result = file.getvalue()
        else:
            result = (file.read if action == "r" else file.readline)(pick([-1, -1, 2]))
        print(ascii(result), end=" ")
    print(file.tell(), ascii(file.getvalue()), file.seek(0), ascii(list(file)))
