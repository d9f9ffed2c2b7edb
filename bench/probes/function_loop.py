"""function_loop.py TURNS REPEATS times the loop of top_level_loop.py inside a function."""

import sys
import time


def run(turns):
    state, inside, area = 1, 0, 0.0
    for turn in range(turns):
        state = state * 48271 % 2147483647
        x = state / 2147483647
        if x * x < 0.5:
            inside += turn & 3
        area += x * x
    return inside, round(area, 3)


for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    result = run(int(sys.argv[1]))
    print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
print(result)
