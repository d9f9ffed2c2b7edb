"""Move a class file into a library's own package, so that two libraries share no class."""

import re

from translator.backends.jvm.pool import modified_utf8, u2
from translator.optimizer.stack_code import utf16_units

_OURS = re.compile(rb"(^|L)(?=py/|twinpath/)")
_UTF8, _STRING, _WIDE = 1, 8, (5, 6)
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4}  # by tag (JVMS 4.4)


def relocate(path: str, content: bytes, package: str) -> tuple[str, bytes]:
    prefix = package.replace(".", "/") + "/"
    encoded = modified_utf8(utf16_units(prefix))
    texts: dict[int, tuple[int, int]] = {}
    literals = set()
    count, index, at = int.from_bytes(content[8:10]), 1, 10
    while index < count:
        tag, operand = content[at], int.from_bytes(content[at + 1 : at + 3])
        end = at + 3 + operand if tag == _UTF8 else at + 1 + _SIZES[tag]
        if tag == _UTF8:
            texts[index] = (at + 1, end)
        elif tag == _STRING:
            literals.add(operand)
        index, at = index + 1 + (tag in _WIDE), end
    parts, at = list[bytes](), 0
    for index, (start, end) in texts.items():
        text = content[start + 2 : end]
        if b"/" in text and index not in literals:
            text = _OURS.sub(lambda match: match[0] + encoded, text)
            parts += content[at:start], u2(len(text)), text
            at = end
    is_ours = path.startswith(("py/", "twinpath/"))
    return prefix * is_ours + path, b"".join(parts) + content[at:]
