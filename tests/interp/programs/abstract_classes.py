"""Abstract classes: their methods, registration and the answers that they remember."""

import abc


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...

    @classmethod
    def __subclasshook__(cls, other):
        print("asked about", other.__name__)
        return getattr(other, "verdict", NotImplemented)


class Half(Shape):
    name = "half"


class Pretender:
    __class__ = Half


strangers = [type(f"Stranger{number}", (), {}) for number in range(9)]
print(sorted(Shape.__abstractmethods__), Half.__abstractmethods__, isinstance(Pretender(), Shape))
for turn in range(3):
    print([isinstance(each(), Shape) for each in strangers])
    if turn == 1:
        token = abc.get_cache_token()
        print(Half.register(strangers[4]), abc.get_cache_token() - token)
for mistake in (
    Half,
    lambda: Half.register(Shape),
    lambda: Shape.register(1),
    lambda: issubclass(1, Shape),
    lambda: issubclass(type("Odd", (), {"verdict": 1}), Shape),
):
    try:
        mistake()
    except Exception as error:
        print(repr(error))
