"""Read the short instruction lists in which primitives and launchers are written.

A list is words separated by spaces: each mnemonic is followed by its operands, and "name:" is a
label. "$0" pushes the first parameter, and "return" returns a value of the declared type.
"catch CLASS" starts the handler of all that comes before it.
"""

from collections.abc import Callable, Iterator


def is_inline(source: str) -> bool:
    """Whether the list works on arguments that are already on the stack, and so needs no method."""
    return not any(word[0] in "$&" or word[-1] == ":" or word == "catch" for word in source.split())


def parse(source: str, takes_operand: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Give (mnemonic, operand) pairs. Labels are "label" and parameters "$" or "&" (an address)."""
    words = iter(source.split())
    for word in words:
        if word[-1] == ":":
            yield "label", word[:-1]
        elif word[0] in "$&":
            yield word[0], word[1:]
        else:
            yield word, next(words) if word == "catch" or takes_operand(word) else ""
