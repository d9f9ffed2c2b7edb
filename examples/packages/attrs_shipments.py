"""Validates, copies, sorts and exports records that are defined with attrs."""

import sys
import time

import attrs
from attrs import define, field, frozen, validators

SIZE = 75000


@frozen(order=True)
class Place:
    city: str = field(converter=str.title)
    zone: int = field(validator=validators.in_(range(9)))


@define
class Shipment:
    origin: Place = field(validator=validators.instance_of(Place))
    grams: int = field(validator=validators.gt(0))
    stops: list = field(factory=list)
    is_urgent: bool = False


def run(size):
    cities = ["oslo", "porto", "ghent", "turin", "graz"]
    weights, refused, exported = {}, 0, 0
    for number in range(size):
        try:
            shipment = Shipment(Place(cities[number % 5], number % 10), number % 97)
        except ValueError:
            refused += 1
            continue
        shipment.stops.append(Place("basel", 1))
        shipment = attrs.evolve(shipment, is_urgent=shipment.grams < 20)
        weights[shipment.origin] = weights.get(shipment.origin, 0) + shipment.grams
        exported += len(attrs.asdict(shipment)["stops"])
    return f"{refused} {exported} {sorted(weights.items())[:3]} {shipment}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
