"""Lay out a method's IL, choosing short jumps where they reach (ECMA-335 II.25.4)."""

import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from translator.backends.clr.opcodes import OP
from translator.backends.clr.symbols import ClrType, Symbol, TypeSymbol

Part = bytes | Symbol  # a symbol stands for its four-byte token
_TINY, _FAT, _MORE_SECTIONS = 0x2, 0x3003, 0x8
_FAT_EXCEPTION_TABLE = 0x41


class Body(NamedTuple):
    parts: list[Part]
    max_stack: int
    locals: tuple[ClrType, ...]
    # A handler's start, its end and the class that it catches from all the code before it.
    handler: tuple[int, int, TypeSymbol] | None = None


class Layout:
    """Collects a method's code as straight runs with a label or a jump between them."""

    def __init__(self) -> None:
        self.run: list[Part] = []
        self.offsets: dict[Any, int] = {}
        self._runs: list[tuple[list[Part], int, str, Any]] = []

    def control(self, mnemonic: str, label: Any) -> None:
        """Add a jump, a "switch" with its labels, or a "label"."""
        size = sum([len(part) if type(part) is bytes else 4 for part in self.run])
        self._runs.append((self.run[:], size, mnemonic, label))
        self.run.clear()

    def finish(self) -> list[Part]:
        # A jump that is within reach while all the others are long stays so as they shrink.
        ends = self._measure(set())
        short = {
            index
            for index, (_, _, mnemonic, label) in enumerate(self._runs)
            if mnemonic not in ("label", "switch")
            and -128 <= self.offsets[label] - ends[index] < 128
        }
        ends = self._measure(short)
        parts: list[Part] = []
        for index, (run, _, mnemonic, label) in enumerate(self._runs):
            parts += run
            if mnemonic == "switch":
                distances = [self.offsets[case] - ends[index] for case in label]
                parts.append(OP[mnemonic] + struct.pack(f"<I{len(label)}i", len(label), *distances))
            elif index in short:
                distance = self.offsets[label] - ends[index]
                parts.append(OP[mnemonic + ".s"] + struct.pack("<b", distance))
            elif mnemonic != "label":
                parts.append(OP[mnemonic] + struct.pack("<i", self.offsets[label] - ends[index]))
        return parts + self.run

    def _measure(self, short: set[int]) -> list[int]:
        ends = []
        offset = 0
        for index, (_, size, mnemonic, label) in enumerate(self._runs):
            offset += size
            if mnemonic == "label":
                self.offsets[label] = offset
            elif mnemonic == "switch":
                offset += 5 + 4 * len(label)
            else:
                offset += 2 if index in short else 5
            ends.append(offset)
        return ends


def link_body(body: Body, token: Callable[[Part], bytes], locals_token: bytes) -> bytes:
    """The method's header, code and exception table, padded to four bytes. `token` must give
    bytes back unchanged. Locals are not zeroed, since each is set before it is read."""
    code = b"".join(map(token, body.parts))
    if len(code) < 64 and body.max_stack <= 8 and not body.locals and body.handler is None:
        return aligned(bytes([len(code) << 2 | _TINY]) + code)
    flags, table = _FAT, b""
    if body.handler is not None:
        start, end, caught = body.handler
        flags |= _MORE_SECTIONS
        table = struct.pack("<6I", _FAT_EXCEPTION_TABLE | 28 << 8, 0, 0, start, start, end - start)
        table += token(caught)
    header = struct.pack("<HHI", flags, body.max_stack, len(code)) + locals_token
    return aligned(header + code) + table


def aligned(data: bytes, boundary: int = 4) -> bytes:
    return data + bytes(-len(data) % boundary)
