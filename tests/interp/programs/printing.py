"""`print` writes `str` of each value, of the separator and of the end, to any kind of stream."""

import io
import sys


class Masked(str):
    def __str__(self):
        return "other"


class Echo:
    def write(self, text):
        print(type(text).__name__, repr(text))


memory = io.StringIO()
for stream in (sys.stdout, memory, Echo()):
    print("é", Masked("b"), 1, file=stream)
    print(1, 2, sep=Masked("-"), end=Masked("!"), file=stream)
    print(1, 2, sep=None, end=None, file=stream)
print(memory.getvalue())
