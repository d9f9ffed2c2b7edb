"""Damages pieces of the standard library in seeded ways."""

import ast
import random
import re
import textwrap

from tests.compiler.oracle import LIBRARY

_FILES = (
    "argparse.py dataclasses.py asyncio/tasks.py test/test_grammar.py test/test_patma.py "
    "test/test_fstring.py test/test_coroutines.py test/test_named_expressions.py "
    "test/test_except_star.py test/test_scope.py test/test_positional_only_arg.py test/test_with.py"
).split()
_PIECES = [
    *"( ) [ ] { } , : ; . ... = == := -> * ** / + - ~ @ += < ! ? $ \\ # ' \" ''' f' b\" _".split(),
    *"0 09 1_ 0x 1e 1.5j é € __debug__ None True print match case \\N{ \\x \\u12 !r".split(),
    *(f" {word} " for word in "if else for in not is and as lambda await async yield".split()),
    *(f"{word} " for word in "return del global nonlocal from import with except class".split()),
    *("\n", "\n ", "\t", " ", "\f", "\r", "\0", "\\\n", "\ud800", "break", "continue"),
]


def statements():
    """Short statements, from any depth. An installation may lack the tests."""
    found = []
    for path in filter(lambda path: path.exists(), (LIBRARY / name for name in _FILES)):
        text = path.read_text("utf-8")
        lines = text.split("\n")
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.stmt) and node.end_lineno - node.lineno < 12:
                found.append(textwrap.dedent("\n".join(lines[node.lineno - 1 : node.end_lineno])))
    return found


def mangled(seed, count):
    """Pairs of a source and a mode."""
    chance, originals = random.Random(seed), statements()
    for _ in range(count):
        words = re.findall(r"\w+|\n *|.", chance.choice(originals), re.DOTALL)
        for _ in range(chance.choice((1, 1, 1, 2, 3))):
            at = chance.randrange(len(words) + 1)
            new = chance.choice(("", chance.choice(_PIECES), chance.choice(words or [""])))
            words[at : at + chance.choice((0, 1, 1, 2))] = [new]
        mode = chance.choice(("exec", "exec", "exec", "eval", "single"))
        yield "".join(words) + chance.choice(("", "\n")), mode
