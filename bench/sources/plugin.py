"""Calls a function that its input names, so inference sees no call of it."""

import sys
import time


def smooth(samples, width):
    result = []
    for start in range(len(samples) - width):
        total = 0.0
        for at in range(width):
            total += samples[start + at] * (width - at) * 0.5
        result.append(total / width)
    return result


def main(size, repeats, name):
    samples = [n * 37 % 1009 / 8 for n in range(size)]
    for _ in range(repeats):
        start = time.perf_counter()
        result = globals()[name](samples, 200)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(max(result))


main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
