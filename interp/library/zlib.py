"""The zlib and gzip containers (RFC 1950 and 1952) around `_deflate`.

The host compresses each piece of the input by itself, so a stream has no hidden state and can be
flushed and copied alike on both VMs.
"""

import sys
from _operator import index
from binascii import crc32
from typing import Any, NoReturn

from _deflate import Inflater, adler32, deflate

MAX_WBITS, DEFLATED, DEF_MEM_LEVEL, DEF_BUF_SIZE = 15, 8, 8, 16384
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)
# The release whose behaviour this has.
ZLIB_VERSION = ZLIB_RUNTIME_VERSION = "1.2.13"
__version__ = "1.0"

_RAW, _ZLIB, _GZIP, _EITHER = range(4)
_LARGEST_PIECE = 1 << 20
_EMPTY_LAST_BLOCK, _EMPTY_STORED_BLOCK = b"\3\0", b"\0\0\0\xff\xff"
_GZIP_MAGIC = b"\x1f\x8b"
_HAS_DICTIONARY = 0x20
_HAS_CHECKSUM, _HAS_EXTRA, _HAS_NAME, _HAS_COMMENT, _UNKNOWN_FLAGS = 2, 4, 8, 16, 0xE0
_TRUNCATED = "Error -5 while decompressing data: incomplete or truncated stream"


class error(Exception):  # noqa: N801, N818
    pass


def _bytes(data: Any) -> bytes:
    if type(data) is bytes:
        return data
    try:
        return bytes(memoryview(data))
    except TypeError:
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'") from None


def _size(number: Any) -> int:
    if abs(size := index(number)) > sys.maxsize:
        raise OverflowError("Python int too large to convert to C ssize_t")
    return size


def _container(wbits: int) -> tuple[int, int]:
    """With the logarithm of the window's size."""
    return (_RAW, -wbits) if wbits < 0 else (_ZLIB + (wbits >> 4), wbits & 15)


class _Stream:
    def __init__(self, container: int, window_bits: int, dictionary: bytes | None) -> None:
        self._container, self._window_bits, self._dictionary = container, window_bits, dictionary
        self._checksum: int | None = None
        self._length = 0
        self._is_closed = False

    def _count(self, data: bytes) -> None:
        self._length += len(data)
        if self._container != _RAW:
            update = crc32 if self._container == _GZIP else adler32
            previous = self._checksum
            self._checksum = update(data) if previous is None else update(data, previous)

    def _trailer(self) -> bytes:
        self._count(b"")
        if self._checksum is None:
            return b""
        if self._container == _ZLIB:
            return self._checksum.to_bytes(4)
        return (self._checksum | (self._length & 0xFFFFFFFF) << 32).to_bytes(8, "little")

    def copy(self) -> Any:
        if self._is_closed:
            raise ValueError("Inconsistent stream state")
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any, /) -> Any:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle 'zlib.{type(self).__name__}' object")


class Compress(_Stream):
    def __init__(self, level: int, wbits: int, dictionary: bytes | None) -> None:
        container, window_bits = _container(wbits)
        least_bits = 8 if container == _ZLIB else 9
        if not (-1 <= level <= 9 and container <= _GZIP and least_bits <= window_bits <= MAX_WBITS):
            raise ValueError("Invalid initialization option")
        if dictionary is not None and container == _GZIP:
            raise ValueError("Invalid dictionary")
        super().__init__(container, max(window_bits, 9), dictionary)
        self._level = level
        self._waiting = bytearray()
        self._has_begun = False
        # No match reaches out of its piece, which keeps it within a small window.
        self._piece_size = _LARGEST_PIECE if window_bits == MAX_WBITS else 1 << self._window_bits

    def _header(self) -> bytes:
        has_begun, self._has_begun, level = self._has_begun, True, self._level
        if has_begun or self._container == _RAW:
            return b""
        if self._container == _GZIP:
            effort = 2 if level == 9 else 4 if level in (0, 1) else 0
            return _GZIP_MAGIC + bytes([DEFLATED, 0, 0, 0, 0, 0, effort, 3])
        effort = 2 if level in (-1, 6) else 0 if level < 2 else 1 if level < 6 else 3
        word = (self._window_bits - 8) << 12 | DEFLATED << 8 | effort << 6
        if not self._dictionary:
            return (word + 31 - word % 31).to_bytes(2)
        word |= _HAS_DICTIONARY
        return (word + 31 - word % 31).to_bytes(2) + int.to_bytes(adler32(self._dictionary), 4)

    def _check_open(self, doing: str) -> None:
        if self._is_closed:
            raise error(f"Error -2 while {doing}: inconsistent stream state")

    def compress(self, data: Any, /) -> bytes:
        data = _bytes(data)
        self._check_open("compressing data")
        self._count(data)
        self._waiting += data
        parts, size = [self._header()], self._piece_size
        while len(self._waiting) > size:
            parts.append(deflate(bytes(self._waiting[:size]), self._level, False))
            del self._waiting[:size]
        return b"".join(parts)

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        if index(mode) == Z_NO_FLUSH:
            return b""
        self._check_open("flushing")
        if not Z_NO_FLUSH < mode <= Z_BLOCK:
            raise error("Error -2 while flushing: inconsistent stream state")
        data, self._waiting, self._is_closed = bytes(self._waiting), bytearray(), mode == Z_FINISH
        if not self._is_closed:
            blocks = deflate(data, self._level, False) if data else _EMPTY_STORED_BLOCK
            return self._header() + blocks
        blocks = deflate(data, self._level, True) if data else _EMPTY_LAST_BLOCK
        return self._header() + blocks + self._trailer()

    def copy(self) -> Any:
        twin = super().copy()
        twin._waiting = self._waiting.copy()
        return twin


class Decompress(_Stream):
    def __init__(self, wbits: int, dictionary: bytes | None) -> None:
        container, window_bits = _container(wbits)
        if container > _EITHER or window_bits > MAX_WBITS or 0 < window_bits < 8:
            raise ValueError("Invalid initialization option")
        super().__init__(container, window_bits or MAX_WBITS, dictionary)
        self._inflater = Inflater(dictionary or b"") if container == _RAW else None
        self._held = b""  # part of the header or the trailer
        self.unused_data = self.unconsumed_tail = b""
        self.eof = False

    def decompress(self, data: Any, /, max_length: int = 0) -> bytes:
        data, most = _bytes(data), _size(max_length)
        if most < 0:
            raise ValueError("max_length must be non-negative")
        try:
            return self._feed(data, most or sys.maxsize)
        except ValueError as fault:
            raise error(f"Error -3 while decompressing data: {fault}") from None

    def _feed(self, data: bytes, most: int) -> bytes:
        result, self.unconsumed_tail = b"", b""
        data, self._held = self._held + data, b""
        if self._inflater is None:
            if (size := self._read_header(data)) > len(data):
                self._held = data
                return result
            data = data[size:]
        assert self._inflater is not None
        if not self._inflater.has_ended:
            result, data = self._inflater.run(data, most)
            self._count(result)
        if not self._inflater.has_ended:
            self.unconsumed_tail = data
        elif self.eof:
            self.unused_data += data
        else:
            self._read_trailer(data)
        return result

    def _read_header(self, data: bytes) -> int:
        """Its size, or more than the data has if it is not all there."""
        if len(data) < 2:
            return 2
        if data[:2] == _GZIP_MAGIC and self._container != _ZLIB:
            if (size := _gzip_header_size(data)) <= len(data):
                self._container, self._inflater = _GZIP, Inflater(b"")
            return size
        if self._container == _GZIP or int.from_bytes(data[:2]) % 31:
            raise ValueError("incorrect header check")
        if data[0] & 15 != DEFLATED:
            raise ValueError("unknown compression method")
        if (data[0] >> 4) + 8 > self._window_bits:
            raise ValueError("invalid window size")
        history, size = b"", 6 if data[1] & _HAS_DICTIONARY else 2
        if size > len(data):
            return size
        if size == 6:
            if self._dictionary is None:
                raise error("Error 2 while decompressing data")
            if adler32(history := self._dictionary) != int.from_bytes(data[2:6]):
                raise error("Error -3 while setting zdict: invalid input data")
        self._container, self._inflater = _ZLIB, Inflater(history)
        return size

    def _read_trailer(self, data: bytes) -> None:
        self._held, expected = data, self._trailer()
        for start, subject in ((0, "data"), (4, "length")):
            if start + 4 <= min(len(data), len(expected)):
                if data[start : start + 4] != expected[start : start + 4]:
                    raise ValueError(f"incorrect {subject} check")
        if len(data) >= len(expected):
            self._held, self.unused_data, self.eof = b"", data[len(expected) :], True

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if _size(length) <= 0:
            raise ValueError("length must be greater than zero")
        try:
            result = self.decompress(self.unconsumed_tail)
        except error:
            return b""
        self._is_closed = self.eof
        return result

    def copy(self) -> Any:
        twin = super().copy()
        twin._inflater = self._inflater and self._inflater.copy()
        return twin


def _gzip_header_size(data: bytes) -> int:
    if len(data) < 4:
        return 4
    if data[2] != DEFLATED:
        raise ValueError("unknown compression method")
    if (flags := data[3]) & _UNKNOWN_FLAGS:
        raise ValueError("unknown header flags set")
    size = 12 + int.from_bytes(data[10:12], "little") if flags & _HAS_EXTRA else 10
    for flag in (_HAS_NAME, _HAS_COMMENT):
        if flags & flag:
            size = data.find(0, size) + 1 or len(data) + 1
    if flags & _HAS_CHECKSUM and (size := size + 2) <= len(data):
        if int.from_bytes(data[size - 2 : size], "little") != crc32(data[: size - 2]) & 0xFFFF:
            raise ValueError("header crc mismatch")
    return size


def compressobj(
    level: int = Z_DEFAULT_COMPRESSION,
    method: int = DEFLATED,
    wbits: int = MAX_WBITS,
    memLevel: int = DEF_MEM_LEVEL,  # noqa: N803
    strategy: int = Z_DEFAULT_STRATEGY,
    zdict: Any = None,
) -> Compress:
    if index(method) != DEFLATED or not 1 <= index(memLevel) <= 9 or not 0 <= strategy <= Z_FIXED:
        raise ValueError("Invalid initialization option")
    if strategy == Z_FIXED:
        raise NotImplementedError("Twinpath does not support zlib.Z_FIXED yet")
    return Compress(index(level), index(wbits), None if zdict is None else _bytes(zdict))


def decompressobj(wbits: int = MAX_WBITS, zdict: Any = None) -> Decompress:
    try:
        dictionary = None if zdict is None else _bytes(zdict)
    except TypeError:
        raise TypeError("zdict argument must support the buffer protocol") from None
    return Decompress(index(wbits), dictionary)


def compress(data: Any, /, level: int = Z_DEFAULT_COMPRESSION, wbits: int = MAX_WBITS) -> bytes:
    data = _bytes(data)
    try:
        stream = Compress(index(level), index(wbits), None)
    except ValueError:
        raise error("Bad compression level") from None
    return stream.compress(data) + stream.flush()


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    data = _bytes(data)
    if _size(bufsize) < 0:
        raise ValueError("bufsize must be non-negative")
    try:
        stream = Decompress(index(wbits), None)
    except ValueError:
        message = "Error -2 while preparing to decompress data: inconsistent stream state"
        raise error(message) from None
    result = stream.decompress(data)
    if not stream.eof:
        raise error(_TRUNCATED)
    return result
