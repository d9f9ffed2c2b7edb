"""Simulate a day of lifts in an office tower. Passengers and cars are generator processes
on one event queue; each car sweeps up and down, takes whoever is going its way and sleeps
when nobody calls, and the waits are summarised by hour."""

import heapq
import math
import sys
import time
from collections import deque

SIZE = 40000

FLOORS = 18
CARS = 6
CAPACITY = 10
FLOOR_SECONDS, DOOR_SECONDS = 1.5, 6.0
UP, DOWN = 1, -1


class Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def interval(self, mean):
        return -mean * math.log((1 + self.below(100000)) / 100000)


class Signal:
    def __init__(self):
        self.waiting = []


class Simulation:
    """A process yields the seconds to sleep, or a signal to wait for."""

    def __init__(self):
        self.now = 0.0
        self.queue = []
        self.events = 0

    def schedule(self, process, delay=0.0):
        self.events += 1
        heapq.heappush(self.queue, (round(self.now + delay, 3), self.events, process))

    def fire(self, signal):
        waiting, signal.waiting = signal.waiting, []
        for process in waiting:
            self.schedule(process)

    def run(self):
        while self.queue:
            self.now, _, process = heapq.heappop(self.queue)
            request = next(process, None)
            if isinstance(request, Signal):
                request.waiting.append(process)
            elif request is not None:
                self.schedule(process, request)


class Passenger:
    def __init__(self, origin, target):
        self.origin = origin
        self.target = target
        self.boarded = Signal()
        self.arrived = Signal()

    @property
    def direction(self):
        return UP if self.target > self.origin else DOWN

    def travel(self, tower):
        called = tower.simulation.now
        tower.landings[self.origin][self.direction].append(self)
        tower.simulation.fire(tower.call)
        yield self.boarded
        tower.waits.setdefault(int(called // 3600) % 24, []).append(tower.simulation.now - called)
        yield self.arrived
        tower.delivered += 1


class Car:
    def __init__(self, tower):
        self.tower = tower
        self.floor = 0
        self.direction = UP
        self.riders = []
        self.travelled = 0

    def has_work_ahead(self):
        if self.riders:
            return True
        ahead = range(self.floor + self.direction, FLOORS if self.direction == UP else -1, self.direction)
        return any(self.tower.is_called(floor) for floor in ahead)

    def exchange(self):
        leaving = [rider for rider in self.riders if rider.target == self.floor]
        for rider in leaving:
            self.riders.remove(rider)
            self.tower.simulation.fire(rider.arrived)
        moved = len(leaving)
        queue = self.tower.landings[self.floor][self.direction]
        while queue and len(self.riders) < CAPACITY:
            self.riders.append(queue.popleft())
            self.tower.simulation.fire(self.riders[-1].boarded)
            moved += 1
        if moved:
            yield DOOR_SECONDS + 0.8 * moved

    def operate(self):
        while True:
            yield from self.exchange()
            if self.has_work_ahead():
                yield FLOOR_SECONDS
                self.floor += self.direction
                self.travelled += 1
            elif any(map(self.tower.is_called, range(FLOORS))):
                self.direction = -self.direction
            else:
                yield self.tower.call


class Tower:
    def __init__(self):
        self.simulation = Simulation()
        self.landings = [{UP: deque(), DOWN: deque()} for _ in range(FLOORS)]
        self.call = Signal()
        self.waits = {}
        self.delivered = 0

    def is_called(self, floor):
        landing = self.landings[floor]
        return bool(landing[UP] or landing[DOWN])

    def arrivals(self, rng, count):
        for _ in range(count):
            hour = self.simulation.now // 3600 % 24
            yield rng.interval(2.0 if hour in (8, 12, 17) else 5.0)
            origin = 0 if rng.below(24) > hour else rng.below(FLOORS)
            target = (origin + 1 + rng.below(FLOORS - 1)) % FLOORS
            self.simulation.schedule(Passenger(origin, target).travel(self))


def run(n):
    tower = Tower()
    cars = [Car(tower) for _ in range(CARS)]
    for car in cars:
        tower.simulation.schedule(car.operate())
    tower.simulation.schedule(tower.arrivals(Random(1857), n))
    tower.simulation.run()
    means = {hour: sum(waits) / len(waits) for hour, waits in tower.waits.items()}
    worst = max(means, key=means.get)
    return (f"delivered={tower.delivered} events={tower.simulation.events} "
            f"floors={sum(car.travelled for car in cars)} worst_hour={worst} wait={means[worst]:.2f}")


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
