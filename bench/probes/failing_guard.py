"""failing_guard.py TURNS REPEATS times a loop that leaves the fast path in every turn.

Each turn starts with words, so the fast path takes it, and then a product needs more than 128 bits.
"""

import sys
import time


def run(turns):
    state, total = 1, 0
    for turn in range(turns):
        state = (state * 31 + turn) % 1000003
        wide = state + 4000000000000000000
        total += wide * wide * wide % 1009
    return total


for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    result = run(int(sys.argv[1]))
    print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
print(result)
