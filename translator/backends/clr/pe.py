"""Wrap IL and metadata in a PE file with one section and no native code (ECMA-335 II.25)."""

import struct

from translator.backends.clr.code import aligned

_FILE_ALIGNMENT, _SECTION_ALIGNMENT = 0x200, 0x2000
_SECTION_ADDRESS = _SECTION_ALIGNMENT
_CLI_HEADER_SIZE = 72
CODE_ADDRESS = _SECTION_ADDRESS + _CLI_HEADER_SIZE
_PE_OFFSET = 0x80
_I386, _PE32 = 0x14C, 0x10B  # which for pure IL mean any processor
_EXECUTABLE, _LARGE_ADDRESSES, _DLL = 0x2, 0x20, 0x2000
_CONSOLE = 3
_DLL_CHARACTERISTICS = 0x8540  # relocatable, no executable data, no SEH, terminal-server aware
_READABLE_CODE = 0x60000020
_IL_ONLY = 1
_DIRECTORIES, _CLI_DIRECTORY = 16, 14


def pe_file(code: bytes, metadata: bytes, entry_token: bytes | None) -> bytes:
    """`code` is placed at `CODE_ADDRESS`."""
    cli = struct.pack(
        "<IHHIII", _CLI_HEADER_SIZE, 2, 5, CODE_ADDRESS + len(code), len(metadata), _IL_ONLY
    )
    section = (cli + (entry_token or b"")).ljust(_CLI_HEADER_SIZE, b"\0") + code + metadata
    stored = aligned(section, _FILE_ALIGNMENT)
    image_size = _SECTION_ADDRESS + len(section) + -len(section) % _SECTION_ALIGNMENT

    optional = struct.pack("<HBB6I", _PE32, 8, 0, len(stored), 0, 0, 0, _SECTION_ADDRESS, 0)
    optional += struct.pack(
        "<3I6H", 0x400000, _SECTION_ALIGNMENT, _FILE_ALIGNMENT, 4, 0, 0, 0, 4, 0
    )
    optional += struct.pack(
        "<4IHH", 0, image_size, _FILE_ALIGNMENT, 0, _CONSOLE, _DLL_CHARACTERISTICS
    )
    optional += struct.pack("<6I", 0x100000, 0x1000, 0x100000, 0x1000, 0, _DIRECTORIES)
    optional += bytes(8 * _CLI_DIRECTORY) + struct.pack(
        "<4I", _SECTION_ADDRESS, _CLI_HEADER_SIZE, 0, 0
    )

    flags = _EXECUTABLE | _LARGE_ADDRESSES | (_DLL if entry_token is None else 0)
    headers = (b"MZ".ljust(0x3C, b"\0") + struct.pack("<I", _PE_OFFSET)).ljust(_PE_OFFSET, b"\0")
    headers += struct.pack("<4sHH3IHH", b"PE", _I386, 1, 0, 0, 0, len(optional), flags) + optional
    headers += struct.pack(
        "<8s4I", b".text", len(section), _SECTION_ADDRESS, len(stored), _FILE_ALIGNMENT
    )
    headers += bytes(12) + struct.pack("<I", _READABLE_CODE)
    return aligned(headers, _FILE_ALIGNMENT) + stored
