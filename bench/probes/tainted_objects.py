"""tainted_objects.py TURNS REPEATS times a loop over objects that have lost their typed fields."""

import sys
import time


class Counter:
    def __init__(self, step):
        self.step = step
        self.total = 0

    def advance(self, turn):
        self.total = (self.total + self.step * turn) % 1000003


def run(turns):
    counters = [Counter(step) for step in range(64)]
    for counter in counters:
        # No inference can foresee this name.
        setattr(counter, "note" + str(turns), None)
    for turn in range(turns):
        counters[turn % 64].advance(turn)
    return sum(counter.total for counter in counters)


for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    result = run(int(sys.argv[1]))
    print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
print(result)
