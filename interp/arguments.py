"""The program's arguments, as CPython decodes them whatever the VM's locale."""

from __future__ import annotations

from interp.objects import text_codecs
from interp.objects.code_points import add_point
from translator.restricted import host, process
from translator.restricted.arrays import Array

# What a VM puts for bytes that its locale cannot decode.
REPLACEMENT = "\ufffd"


def decode(arguments: Array[str]) -> list[str]:
    texts: list[str] = []
    is_damaged = False
    for argument in arguments:
        texts.append(from_utf16(argument))
        is_damaged |= REPLACEMENT in argument
    raw = process.command_line() if is_damaged else None
    if raw is not None:
        end = len(raw) - 1
        for index in range(len(texts) - 1, -1, -1):
            start = end
            while start > 0 and ord(raw[start - 1]) != 0:
                start -= 1
            if start <= 0:
                break
            if REPLACEMENT in arguments[index]:
                texts[index] = text_codecs.decode(raw[start:end], "utf-8", "surrogateescape")
            end = start - 1
    return texts


def from_utf16(units: str) -> str:
    text, offset = host.builder_new(), 0
    while offset < len(units):
        point = ord(units[offset])
        offset += 1
        if point >> 10 == 0x36 and offset < len(units) and ord(units[offset]) >> 10 == 0x37:
            point = 0x10000 + ((point & 0x3FF) << 10 | ord(units[offset]) & 0x3FF)
            offset += 1
        add_point(text, point)
    return host.builder_text(text)
