from dataclasses import dataclass, field


@dataclass
class Point:
    x: float
    y: float = 0.0
    tags: list[str] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Weight:
    grams: int


def total(points: list[Point], weight: Weight) -> float:
    result = 0.0
    for point in points:
        result += point.x * point.y * weight.grams + len(point.tags)
    return result


points = [Point(n * 1.0, 2.0) for n in range(100)]
print(total(points, min(Weight(3), Weight(2))), points[1], points[1] == Point(1.0, 2.0))
