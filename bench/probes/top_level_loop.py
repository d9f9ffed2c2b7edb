"""top_level_loop.py TURNS REPEATS times a loop whose variables are all globals."""

import sys
import time

turns = int(sys.argv[1])
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    state, inside, area = 1, 0, 0.0
    for turn in range(turns):
        state = state * 48271 % 2147483647
        x = state / 2147483647
        if x * x < 0.5:
            inside += turn & 3
        area += x * x
    print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
print((inside, round(area, 3)))
