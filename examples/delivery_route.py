"""Plan a short round trip through a day's deliveries: delivery_route.py [STOPS [ROUNDS]].

A greedy route is improved by uncrossing pairs of legs, then shaken and improved again.
"""

from __future__ import annotations

import math
import sys

TOWN_KILOMETRES = 20.0


class Dice:
    """A linear congruential generator, so that every run plans the same day."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


class Stop:
    def __init__(self, name: str, east: float, north: float) -> None:
        self.name = name
        self.east = east
        self.north = north

    def distance_to(self, other: Stop) -> float:
        east, north = self.east - other.east, self.north - other.north
        return math.sqrt(east * east + north * north)


def scatter_stops(count: int, dice: Dice) -> list[Stop]:
    stops = [Stop("depot", TOWN_KILOMETRES / 2, TOWN_KILOMETRES / 2)]
    for number in range(1, count + 1):
        east = dice.below(10_000) / 10_000 * TOWN_KILOMETRES
        north = dice.below(10_000) / 10_000 * TOWN_KILOMETRES
        stops.append(Stop(f"#{number}", east, north))
    return stops


def length(route: list[Stop]) -> float:
    return sum(route[index - 1].distance_to(stop) for index, stop in enumerate(route))


def nearest_first(stops: list[Stop]) -> list[Stop]:
    route, waiting = stops[:1], stops[1:]
    while waiting:
        nearest = min(waiting, key=route[-1].distance_to)
        waiting.remove(nearest)
        route.append(nearest)
    return route


def uncross(route: list[Stop]) -> None:
    """Reverse stretches of the route for as long as that shortens it."""
    count = len(route)
    improved = True
    while improved:
        improved = False
        for first in range(1, count - 1):
            for last in range(first + 1, count):
                before, after = route[first - 1], route[(last + 1) % count]
                kept = before.distance_to(route[first]) + route[last].distance_to(after)
                turned = before.distance_to(route[last]) + route[first].distance_to(after)
                if turned < kept - 1e-9:
                    route[first : last + 1] = route[last : first - 1 : -1]
                    improved = True


def shaken(route: list[Stop], dice: Dice) -> list[Stop]:
    """Swap two stretches, which no single reversal undoes."""
    start, middle, end = sorted(1 + dice.below(len(route)) for _ in range(3))
    return route[:start] + route[middle:end] + route[start:middle] + route[end:]


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    dice = Dice(seed=2024)
    stops = scatter_stops(count, dice)
    print(f"{count} stops, as ordered: {length(stops):.1f} km")
    best = nearest_first(stops)
    print(f"nearest stop first: {length(best):.1f} km")
    for _ in range(rounds):
        candidate = shaken(best, dice)
        uncross(candidate)
        if length(candidate) < length(best):
            best = candidate
    print(f"after {rounds} rounds: {length(best):.1f} km")
    print(" > ".join(stop.name for stop in best[:8]), "> ...")


if __name__ == "__main__":
    main()
