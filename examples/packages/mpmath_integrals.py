"""Integrates, finds roots and solves a system to fifty digits with mpmath."""

import sys
import time

from mpmath import exp, findroot, gamma, lu_solve, matrix, mp, mpf, nstr, quad, sin, sqrt

SIZE = 40


def run(size):
    mp.dps = 50
    lines = []
    for number in range(1, size + 1):
        rate = mpf(number) / 7
        area = quad(lambda x: exp(-rate * x) * sin(x) / sqrt(1 + x), [0, 3])
        root = findroot(lambda x: x**3 - rate * x - 5, 2)
        system = matrix([[1 / (rate + row + column) for column in range(8)] for row in range(8)])
        solution = lu_solve(system, matrix([1] * 8))
        lines.append(" ".join(nstr(each, 30) for each in (area, root, solution[3], gamma(rate))))
    return "\n".join(lines)


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
