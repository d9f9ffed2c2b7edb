"""Names in the hosts' conventions."""

from collections.abc import Iterable


def pascal_case(name: str) -> str:
    words = (name.lower() if name.isupper() else name).split("_")
    joined = "".join(word[:1].upper() + word[1:] for word in words)
    return joined if joined.isidentifier() else name


def camel_case(name: str) -> str:
    joined = pascal_case(name)
    return joined[:1].lower() + joined[1:]


class Names:
    """One namespace. A name that is taken gets underscores at its end."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self.given: dict[object, str] = {}

    def copy(self) -> "Names":
        copied = Names(self.taken)
        copied.given = self.given.copy()
        return copied

    def claim(self, key: object, wanted: str) -> str:
        """The same key gets the same name again."""
        if key not in self.given:
            while wanted in self.taken:
                wanted += "_"
            self.taken.add(wanted)
            self.given[key] = wanted
        return self.given[key]
