"""Keeps a leaderboard and a sliding median with sortedcontainers."""

import sys
import time

from sortedcontainers import SortedDict, SortedList, SortedSet

SIZE = 120000


def run(size):
    window, recent, players, levels = SortedList(), [], SortedDict(), SortedSet()
    seed, medians, ranks = 7, 0, 0
    for turn in range(size):
        seed = (seed * 1103515245 + 12345) % 2147483648
        score = seed % 100003
        window.add(score)
        recent.append(score)
        if turn >= 5000:
            window.remove(recent[turn - 5000])
        medians += window[len(window) // 2]
        players[score] = turn
        ranks += players.bisect_left(score)
        levels.add(score // 50)
    near = list(players.irange(50000, 50010))
    return f"{medians} {ranks} {near} {players.peekitem(-1)} {len(levels)} {levels[:3]}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
