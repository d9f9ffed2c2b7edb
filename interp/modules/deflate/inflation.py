"""Decompression. The hosts' own cannot be copied, and .NET's does not tell where a stream ends.

A step is a block's header or one symbol. Input is padded with zeros, and a step that turns out to
have read some of them is undone and waits for more.
"""

from __future__ import annotations

from interp import memory
from interp.objects import errors
from interp.objects.base import OperationError
from translator.restricted import binary
from translator.restricted.arrays import (
    Array,
    Bytes,
    Int32s,
    array_of,
    copy_items,
    new_array,
    new_bytes,
    new_int32s,
)
from translator.restricted.hints import baked

HEADER, STORED, CODED, ENDED = range(4)
_WINDOW, _LONGEST_MATCH, _END_OF_BLOCK = 1 << 15, 258, 256
_MOST_LITERALS, _MOST_DISTANCES, _LONGEST_CODE = 286, 30, 15
_PADDING = "\0" * 16
_LENGTH_ORDER = array_of(int, [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15])


class _Starved(OperationError):
    pass


def _table_for(lengths: Array[int], start: int, count: int) -> Int32s | None:
    """For the next bits of input, the symbol times 16 plus its length, or 0. None if the lengths
    make no code; one with a single symbol, or with none, may leave gaps."""
    counts, longest = new_array(int, _LONGEST_CODE + 1), 1
    for symbol in range(count):
        counts[lengths[start + symbol]] += 1
        longest = max(longest, lengths[start + symbol])
    code = 0
    for length in range(1, longest + 1):
        counts[length], code = code << 1, (code << 1) + counts[length]
    if code > 1 << longest or (code < 1 << longest and longest > 1):
        return None
    table = new_int32s(1 << longest)
    for symbol in range(count):
        length = lengths[start + symbol]
        if length != 0:
            index = 0
            for bit in range(length):
                index = index << 1 | counts[length] >> bit & 1
            counts[length] += 1
            while index < len(table):
                table[index] = symbol << 4 | length
                index += 1 << length
    return table


def _fixed_table(*runs: tuple[int, int]) -> Int32s:
    lengths = array_of(int, [length for length, count in runs for _ in range(count)])
    table = _table_for(lengths, 0, len(lengths))
    assert table is not None
    return table


@baked
def _fixed_literals() -> Int32s:
    return _fixed_table((8, 144), (9, 112), (7, 24), (8, 8))


@baked
def _fixed_distances() -> Int32s:
    return _fixed_table((5, 32))


class Inflater:
    stage: int = HEADER
    is_last_block: bool = False
    literals: Int32s
    distances: Int32s
    # Bytes still to come from a stored block, or from a match at that distance.
    owed: int = 0
    distance: int = 0
    # Input that was too little for a step, and how many of its bits have been used.
    held: str = ""
    cursor: int = 0
    input: Bytes
    input_bits: int = 0
    # The latest output, which matches refer to.
    output: Bytes
    size: int

    def __init__(self, history: str) -> None:
        self.literals = self.distances = new_int32s(0)
        self.input = new_bytes(0)
        self.output = binary.data_to_bytes(history)
        self.size = len(history)

    def copy(self) -> Inflater:
        twin = Inflater(binary.bytes_to_data(self.output, 0, self.size))
        twin.stage, twin.is_last_block = self.stage, self.is_last_block
        twin.literals, twin.distances = self.literals, self.distances
        twin.owed, twin.distance = self.owed, self.distance
        twin.held, twin.cursor = self.held, self.cursor
        return twin

    def run(self, data: str, most: int) -> tuple[str, str]:
        """At most so many bytes, and the input that is left over. Raises ValueError."""
        data = self.held + data
        self.input, self.input_bits = binary.data_to_bytes(data + _PADDING), 8 * len(data)
        start, is_starved = self.size, False
        try:
            self._advance(start + min(most, 1 << 40))
        except _Starved:
            is_starved = True
        result = binary.bytes_to_data(self.output, start, self.size - start)
        used = len(data) if is_starved else (self.cursor + 7) >> 3
        self.held, self.cursor = data[self.cursor >> 3 : used], self.cursor & 7
        self.input = new_bytes(0)
        if self.size > 4 * _WINDOW:
            self._move_output(self.size - _WINDOW, 8 * _WINDOW)
        return result, data[used:]

    def _move_output(self, start: int, capacity: int) -> None:
        memory.require(capacity, 1)
        output = new_bytes(capacity)
        self.size -= start
        copy_items(self.output, start, output, 0, self.size)
        self.output = output

    def _advance(self, limit: int) -> None:
        while self.stage != ENDED:
            if self.stage == HEADER:
                self._read_header()
                continue
            if len(self.output) - self.size < 2 * _LONGEST_MATCH:
                self._move_output(0, 2 * self.size + self.input_bits // 2 + 2 * _LONGEST_MATCH)
            stop = min(limit, len(self.output) - _LONGEST_MATCH)
            has_ended = self._copy_stored(stop) if self.stage == STORED else self._decode(stop)
            if has_ended:
                self.stage = ENDED if self.is_last_block else HEADER
            elif self.size == limit:
                return

    def _peek(self) -> int:
        at, data = self.cursor >> 3, self.input
        return (data[at] | data[at + 1] << 8 | data[at + 2] << 16) >> (self.cursor & 7)

    def _take(self, count: int) -> int:
        bits = self._peek() & ((1 << count) - 1)
        self.cursor += count
        if self.cursor > self.input_bits:
            raise _starved()
        return bits

    def _read_header(self) -> None:
        start = self.cursor
        try:
            self.is_last_block, kind = self._take(1) == 1, self._take(2)
            if kind == 0:
                self._take(-self.cursor & 7)
                length = self._take(16)
                if self._take(16) != length ^ 0xFFFF:
                    raise errors.value_error("invalid stored block lengths")
                self.owed = length
            elif kind == 1:
                self.literals, self.distances = _fixed_literals(), _fixed_distances()
            elif kind == 2:
                self._read_codes()
            else:
                raise errors.value_error("invalid block type")
            self.stage = STORED if kind == 0 else CODED
        except OperationError:
            self.cursor = start
            raise

    def _read_codes(self) -> None:
        literal_count, distance_count = self._take(5) + 257, self._take(5) + 1
        order_count, total = self._take(4) + 4, literal_count + distance_count
        if literal_count > _MOST_LITERALS or distance_count > _MOST_DISTANCES:
            raise errors.value_error("too many length or distance symbols")
        lengths = new_array(int, total)
        for index in range(order_count):
            lengths[_LENGTH_ORDER[index]] = self._take(3)
        table = _checked(_table_for(lengths, 0, len(_LENGTH_ORDER)), "code lengths")
        filled = 0
        while filled < total:
            entry = table[self._peek() & (len(table) - 1)]
            self._take(max(entry & 15, 1))
            length, count = entry >> 4, 1
            if length == 16:
                length, count = lengths[filled - 1] if filled > 0 else -1, self._take(2) + 3
            elif length > 16:
                length, count = 0, self._take(3) + 3 if length == 17 else self._take(7) + 11
            if length < 0 or filled + count > total:
                raise errors.value_error("invalid bit length repeat")
            for _ in range(count):
                lengths[filled] = length
                filled += 1
        if lengths[_END_OF_BLOCK] == 0:
            raise errors.value_error("invalid code -- missing end-of-block")
        self.literals = _checked(_table_for(lengths, 0, literal_count), "literal/lengths")
        self.distances = _checked(_table_for(lengths, literal_count, distance_count), "distances")

    def _copy_stored(self, stop: int) -> bool:
        """Like `_decode`, it goes on until the output reaches `stop`. True if the block ended."""
        count = min(min(self.owed, stop - self.size), (self.input_bits - self.cursor) >> 3)
        copy_items(self.input, self.cursor >> 3, self.output, self.size, count)
        self.cursor += 8 * count
        self.size += count
        self.owed -= count
        if self.owed > 0 and self.size < stop:
            raise _starved()
        return self.owed == 0

    def _decode(self, stop: int) -> bool:
        data, output, literals, size = self.input, self.output, self.literals, self.size
        cursor, mask = self.cursor, len(literals) - 1
        if self.owed > 0:
            size = self._repeat(size, stop)
        while self.owed == 0:
            at = cursor >> 3
            entry = literals[
                (data[at] | data[at + 1] << 8 | data[at + 2] << 16) >> (cursor & 7) & mask
            ]
            after = cursor + (entry & 15)
            if 0 < entry < _END_OF_BLOCK << 4 and after <= self.input_bits and size < stop:
                output[size] = entry >> 4
                size, cursor = size + 1, after
                continue
            self.size, self.cursor = size, cursor
            if after + int(entry == 0) > self.input_bits:
                raise _starved()
            if entry >> 4 == _END_OF_BLOCK:
                self.cursor = after
                return True
            if entry == 0 or entry >> 4 >= _MOST_LITERALS:
                raise errors.value_error("invalid literal/length code")
            if size == stop:
                return False
            cursor = self._read_match((entry >> 4) - 257, after)
            size = self._repeat(size, stop)
        self.size, self.cursor = size, cursor
        return False

    def _read_match(self, symbol: int, cursor: int) -> int:
        """Gives the cursor that follows it."""
        bits, at = 0, cursor >> 3
        for index in range(5):
            bits |= self.input[at + index] << 8 * index
        bits >>= cursor & 7
        extra = 0 if symbol < 8 or symbol == 28 else (symbol >> 2) - 1
        length = 3 + (symbol if extra == 0 else (4 | symbol & 3) << extra | bits & (1 << extra) - 1)
        entry = self.distances[bits >> extra & (len(self.distances) - 1)]
        code, used = entry >> 4, extra + max(entry & 15, 1)
        extra = 0 if code < 4 or code >= _MOST_DISTANCES else (code >> 1) - 1
        if cursor + used + extra > self.input_bits:
            raise _starved()
        if entry == 0 or code >= _MOST_DISTANCES:
            raise errors.value_error("invalid distance code")
        offset = code if extra == 0 else (2 | code & 1) << extra | bits >> used & (1 << extra) - 1
        if offset >= self.size:
            raise errors.value_error("invalid distance too far back")
        self.owed, self.distance = _LONGEST_MATCH if symbol == 28 else length, offset + 1
        return cursor + used + extra

    def _repeat(self, size: int, stop: int) -> int:
        """Gives the new size of the output."""
        output, distance, count = self.output, self.distance, min(self.owed, stop - size)
        if 16 < count <= distance:
            copy_items(output, size - distance, output, size, count)
        else:
            for index in range(size, size + count):
                output[index] = output[index - distance]
        self.owed -= count
        return size + count


def _starved() -> _Starved:
    return _Starved(errors.EOF_ERROR, None, None)


def _checked(table: Int32s | None, subject: str) -> Int32s:
    if table is None:
        raise errors.value_error(f"invalid {subject} set")
    return table
