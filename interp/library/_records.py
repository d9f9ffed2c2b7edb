"""Makes the types of tuples whose items have names, and which may have further attributes."""

from typing import Any


def record_type(module: str, name: str, shown: str, further: str = "") -> Any:
    """The fields are separated by spaces."""
    visible, extra = shown.split(), further.split()
    count, title = len(visible), f"{module}.{name}"

    def __new__(cls: Any, sequence: Any, dict: Any = None) -> Any:
        items = tuple(sequence)
        if not count <= len(items) <= count + len(extra):
            is_short = len(items) < count
            bound = "" if not extra else "t least" if is_short else "t most"
            wanted = count if is_short else count + len(extra)
            article = f"an a{bound}" if bound else "a"
            raise TypeError(
                f"{title}() takes {article} {wanted}-sequence ({len(items)}-sequence given)"
            )
        self: Any = tuple.__new__(cls, items[:count])
        self._further = items[count:] + tuple(
            (dict or {}).get(field) for field in extra[len(items) - count :]
        )
        return self

    def __repr__(self: Any) -> str:
        return f"{title}({', '.join(map('{}={!r}'.format, visible, self))})"

    def __reduce__(self: Any) -> Any:
        return type(self), (tuple(self), dict(zip(extra, self._further, strict=True)))

    members: dict[str, Any] = {"__new__": __new__, "__repr__": __repr__, "__reduce__": __reduce__}
    members |= {"__module__": module, "__match_args__": tuple(visible)}
    members |= {"n_sequence_fields": count, "n_fields": count + len(extra), "n_unnamed_fields": 0}
    for index, field in enumerate(visible):
        members[field] = property(lambda self, index=index: self[index])  # type: ignore[misc]
    for index, field in enumerate(extra):
        members[field] = property(lambda self, index=index: self._further[index])  # type: ignore[misc]
    return type(name, (tuple,), members)
