from twinpath import FrozenType


class Named:
    def __set_name__(self, owner, name):
        owner.first_name = name


class Point(metaclass=FrozenType):
    SCALE = 2
    label = Named()

    def __init__(self, x):
        self.x = x

    def size(self):
        return self.x * self.SCALE + Point.SCALE

    def __init_subclass__(cls):
        cls.registered = True


class Labelled(Point):
    def size(self):
        return super().size() + 1


class Loose:
    def size(self):
        return 1


class OnLoose(Loose, metaclass=FrozenType):
    pass


def total(points):
    result = 0
    for point in points:
        result += point.size() + isinstance(point, Labelled)
    return result


points = [Point(1), Labelled(2), OnLoose()]
print(total(points), Point.first_name, Labelled.registered, Point.__annotations__)
for change in ("Point.size = None", "del Point.SCALE", "Labelled.extra = 1", "Loose.size = id"):
    try:
        exec(change.replace("id", "lambda self: 100"), globals())
    except TypeError as error:
        print(error)
points[0].x, points[1].size = 1.5, lambda: -1
print(total(points), hasattr(points[0], "__annotations__"))
