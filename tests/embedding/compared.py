class Refused(ValueError):
    pass


def power(base: int, exponent: int) -> int:
    return base**exponent


def ratio(first: float, second: int) -> float:
    return first / second


def tally(words: list[str], *, least: int = 1) -> dict[str, tuple[int, bytes]]:
    if not words:
        raise Refused("no words")
    return {word: (words.count(word), word.encode()) for word in words if len(word) >= least}
