"""Lay out a method's bytecode and write its Code attribute with its frames (JVMS 4.7.3-4)."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from translator.backends.jvm.opcodes import OP, opposite
from translator.backends.jvm.pool import Pool, u2
from translator.errors import TranslationError

MAX_CODE_BYTES = 0xFFFF
TOP = b"\0"
Frame = tuple[bytes, ...]  # the verification types of the locals, with no TOP at the end

# Bytes; (None, label); (a jump's opcode, label); or (tableswitch, labels).
Piece = bytes | tuple[bytes | None, Any]

_GOTO, _SWITCH = OP["goto"], OP["tableswitch"]
_SAME_WITH_ONE_ITEM, _SAME_EXTENDED, _FULL = 247, 251, 255


@dataclass(slots=True)
class Body:
    name: str
    max_stack: int
    max_locals: int
    entry: Frame
    frames: dict[Any, Frame]  # by label
    pieces: list[Piece] = field(default_factory=list)
    # The frame after the conditional jump at each index in `pieces`. Far jumps alone need them.
    frames_after_jumps: Callable[[], dict[int, Frame]] = dict
    handler: tuple[Any, str] | None = None  # the label that catches a class from all before it


def code_attribute(body: Body, pool: Pool) -> bytes:
    far: set[int] = set()
    while True:
        code, offsets, jumps = _lay_out(body.pieces, far)
        if len(code) > MAX_CODE_BYTES:
            raise TranslationError(
                f"{body.name} is too large for the JVM: "
                f"{len(code):,} bytes of code, where the limit is {MAX_CODE_BYTES:,}"
            )
        too_far = {
            index
            for index, start, _, size, label in jumps
            if size == 2 and not -0x8000 <= offsets[label] - start < 0x8000
        }
        if not too_far:
            break
        far |= too_far
    frames: dict[int, Frame] = {}
    after_jumps = body.frames_after_jumps() if far else {}
    for index, start, at, size, label in jumps:
        code[at : at + size] = (offsets[label] - start).to_bytes(size, "big", signed=True)
        if index in far and index in after_jumps:
            frames[at + size] = after_jumps[index]
    # Of several labels at one offset, the last needs the least.
    frames |= {offset: body.frames[label] for label, offset in offsets.items()}

    handlers, caught = u2(0), {}
    if body.handler is not None:
        start, class_ = offsets[body.handler[0]], pool.class_(body.handler[1])
        handlers = u2(1) + u2(0) + u2(start) + u2(start) + class_
        caught[start] = object_type(class_)
    attributes = u2(0)
    if frames:
        attributes = u2(1) + attribute(pool, "StackMapTable", _frames(body.entry, frames, caught))
    sizes = struct.pack(">HHI", body.max_stack, body.max_locals, len(code))
    return attribute(pool, "Code", sizes + code + handlers + attributes)


def object_type(class_index: bytes) -> bytes:
    return b"\7" + class_index


def attribute(pool: Pool, name: str, content: bytes) -> bytes:
    return pool.utf8(name) + len(content).to_bytes(4, "big") + content


def _lay_out(
    pieces: list[Piece], far: set[int]
) -> tuple[bytearray, dict[Any, int], list[tuple[int, int, int, int, Any]]]:
    """The code with blank jumps, the labels' offsets, and for each blank the index of its piece,
    the offset of its instruction, its own offset, its size and its label."""
    code = bytearray()
    offsets = {}
    jumps = []
    for index, piece in enumerate(pieces):
        if isinstance(piece, bytes):
            code += piece
            continue
        opcode, label = piece
        start = len(code)
        if opcode is None:
            offsets[label] = start
        elif opcode == _SWITCH:
            code += opcode + bytes(3 - start % 4)
            jumps.append((index, start, len(code), 4, label[-1]))
            code += struct.pack(">iii", 0, 0, len(label) - 1)
            for case in label:
                jumps.append((index, start, len(code), 4, case))
                code += bytes(4)
        elif index in far:
            if opcode != _GOTO:
                code += opposite(opcode) + u2(8)
            jumps.append((index, len(code), len(code) + 1, 4, label))
            code += OP["goto_w"] + bytes(4)
        else:
            jumps.append((index, start, start + 1, 2, label))
            code += opcode + b"\0\0"
    return code, offsets, jumps


def _frames(previous: Frame, frames: dict[int, Frame], caught: dict[int, bytes]) -> bytes:
    table = [u2(len(frames))]
    last = -1
    for offset, frame in sorted(frames.items()):
        delta, growth = offset - last - 1, len(frame) - len(previous)
        if offset in caught:
            assert frame == previous
            table.append(bytes([_SAME_WITH_ONE_ITEM]) + u2(delta) + caught[offset])
        elif frame == previous and delta < 64:
            table.append(delta.to_bytes())
        elif -3 <= growth <= 3 and frame[: len(previous)] == previous[: len(frame)]:
            added = b"".join(frame[len(previous) :])
            table.append(bytes([_SAME_EXTENDED + growth]) + u2(delta) + added)
        else:
            table.append(struct.pack(">BHH", _FULL, delta, len(frame)) + b"".join(frame) + u2(0))
        last, previous = offset, frame
    return b"".join(table)
