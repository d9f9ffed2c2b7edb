"""live_values.py objects|floats COUNT SECONDS makes a list of that many, and keeps it that long."""

import sys
import time


class Particle:
    def __init__(self, x, y, number):
        self.x = x
        self.y = y
        self.number = number


def make_objects(count):
    return [Particle(number * 0.5, number * 0.25, number) for number in range(count)]


def make_floats(count):
    return [number * 0.5 for number in range(count)]


count = int(sys.argv[2])
values = make_objects(count) if sys.argv[1] == "objects" else make_floats(count)
print(len(values), flush=True)
time.sleep(int(sys.argv[3]))
