"""fibo.py N MASK CALLS REPEATS times CALLS calls of `fibo(N + (call & MASK))`.

MASK is 0, but no compiler can know that, so none can fold the call or move it out of the loop.
There are no annotations because the types are for the translator to find.
"""

import sys
import time


def fibo(n):
    a, b = 1, 1
    for _ in range(n - 1):
        a, b = b, a + b
    return b


def run(n, mask, calls):
    total = 0
    for call in range(calls):
        total += fibo(n + (call & mask)) & 0xFFFF
    return total


if __name__ == "__main__":
    for _ in range(int(sys.argv[4])):
        start = time.perf_counter()
        result = run(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
