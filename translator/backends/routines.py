"""Read the short instruction lists in which primitives and launchers are written.

A list is words separated by spaces: each mnemonic is followed by its operands, and "name:" is a
label. "$0" pushes the first parameter, and "return" returns a value of the declared type.
"catch CLASS" starts the handler of all that comes before it. "int N" and "long N" push a number,
and "text WORDS_WITH_UNDERSCORES" a string.
"""

from collections.abc import Callable, Iterator

from translator.optimizer.entry import INTERNAL_ERROR_MESSAGE

# These push what a failing program says, on any VM.
INTERNAL_ERROR_TEXT = f"text {INTERNAL_ERROR_MESSAGE.replace(' ', '_')}"
UNREACHABLE_TEXT = "text reached_unreachable_code"
UNCAUGHT_TEXT = "text uncaught_"
_WITH_OPERAND = ("catch", "int", "long")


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
        elif word == "text":
            yield word, next(words).replace("_", " ")
        else:
            yield word, next(words) if word in _WITH_OPERAND or takes_operand(word) else ""
