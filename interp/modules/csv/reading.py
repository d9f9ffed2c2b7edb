"""`csv.reader`."""

from __future__ import annotations

from typing import Final

from interp.modules.csv.dialects import MODULE, QUOTE_NONE, QUOTE_NONNUMERIC, UNSET, Dialect, error
from interp.objects import errors, float_text, space
from interp.objects.base import W_Root
from interp.objects.code_points import add_point, point_at, point_text, width_at
from interp.objects.floats import new_float
from interp.objects.gateway import getter
from interp.objects.iterators import W_Iterator
from interp.objects.lists import ITEMS, W_List
from interp.objects.slots import expose
from interp.objects.strings import W_Str, new_str, w_empty_str
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.hints import fresh, inline, remember, sketching
from translator.restricted.host import Builder

READER = MODULE.new_type("_csv.reader")
_RECORD, _FIELD_START, _PLAIN, _ESCAPED, _AFTER_ESCAPED_BREAK = range(5)
_QUOTED, _QUOTED_ESCAPED, _AFTER_QUOTE, _LINE_END = range(5, 9)
_END_OF_LINE = -2


class W_Reader(W_Iterator):
    w_lines: Final[W_Root]
    dialect: Final[Dialect]
    # The module's list whose one item is the limit on a field's length.
    w_limit: Final[W_List]
    line_count: int = 0
    state: int = _RECORD
    w_row: W_List
    field: Builder | None = None
    field_length: int = 0
    is_numeric: bool = False

    def __init__(self, w_lines: W_Root, dialect: Dialect, w_limit: W_List) -> None:
        self.w_lines = w_lines
        self.dialect = dialect
        self.w_limit = w_limit
        self.w_row = W_List()

    @inline
    def type_of(self) -> W_Type:
        return READER

    @inline
    def next(self) -> W_Root | None:
        if not self._read_row():
            return None
        w_row = fresh(self._row())
        if sketching():
            remember(w_row, ITEMS, new_str(self.dialect.terminator))
        return w_row

    def _row(self) -> W_List:
        return self.w_row

    def _read_row(self) -> bool:
        width = self.w_row.size
        self.w_row, self.state, self.is_numeric = W_List(), _RECORD, False
        if width > 0:
            self.w_row.prepare_for(w_empty_str, width)
        self.field, self.field_length = None, 0
        while (w_line := self.w_lines.next()) is not None:
            w_text = w_line.plain()
            if not isinstance(w_text, W_Str):
                raise error(
                    f"iterator should return strings, not {errors.type_name(w_line)} "
                    "(the file should be opened in text mode)"
                )
            self.line_count += 1
            self._read_line(w_text.text, space.to_word(self.w_limit.load(0)))
            if self.state == _RECORD:
                return True
        if self.field_length == 0 and self.state != _QUOTED:
            return False
        if self.dialect.is_strict:
            raise error("unexpected end of data")
        self._end_field(_RECORD)
        return True

    def _read_line(self, line: str, limit: int) -> None:
        dialect, offset = self.dialect, 0
        is_plain = dialect.quoting != QUOTE_NONNUMERIC and dialect.escape == UNSET
        while offset < len(line):
            if is_plain and self.state <= _FIELD_START:
                offset = self._plain_fields(line, offset, limit)
            elif self.state == _QUOTED:
                offset = self._quoted_run(line, offset, limit)
            if offset < len(line):
                self._step(point_at(line, offset), limit)
                offset += width_at(line, offset)
        self._step(_END_OF_LINE, limit)

    def _plain_fields(self, line: str, start: int, limit: int) -> int:
        """Take the fields that need no states, and give where the first other one starts."""
        dialect = self.dialect
        for offset in range(start, len(line)):
            unit = ord(line[offset])
            is_break = unit == 10 or unit == 13
            if offset == start and (is_break or unit == dialect.quote or unit == 32):
                break
            if is_break or unit == dialect.delimiter:
                if offset - start > limit or unit >> 11 == 0x1B:
                    break
                self.w_row.add(new_str(line[start:offset]))
                self.state, start = _LINE_END if is_break else _FIELD_START, offset + 1
                if is_break:
                    break
            elif unit >> 11 == 0x1B:
                break
        return start

    def _quoted_run(self, line: str, start: int, limit: int) -> int:
        """Take the ordinary characters of a quoted field, and give where they end."""
        quote, escape = self.dialect.quote, self.dialect.escape
        offset, stop = start, start + min(len(line) - start, max(limit, 0) - self.field_length)
        while offset < stop and (unit := ord(line[offset])) != quote and unit != escape:
            if unit >> 11 == 0x1B:
                break
            offset += 1
        host.builder_add_slice(self._builder(), line, start, offset)
        self.field_length += offset - start
        return offset

    def _builder(self) -> Builder:
        field = self.field
        if field is None:
            field = self.field = host.builder_new()
        return field

    def _add(self, point: int, limit: int, state: int) -> None:
        if self.field_length >= limit:
            raise error(f"field larger than field limit ({limit})")
        add_point(self._builder(), 10 if point == _END_OF_LINE else point)
        self.field_length, self.state = self.field_length + 1, state

    def _end_field(self, state: int) -> None:
        w_field = new_str("" if self.field is None else host.builder_text(self.field))
        self.w_row.add(new_float(float_text.parse_float(w_field)) if self.is_numeric else w_field)
        self.field, self.field_length, self.is_numeric, self.state = None, 0, False, state

    def _step(self, point: int, limit: int) -> None:
        dialect, state = self.dialect, self.state
        is_break = point == 10 or point == 13 or point == _END_OF_LINE
        after_break = _RECORD if point == _END_OF_LINE else _LINE_END
        is_quote = point == dialect.quote and dialect.quoting != QUOTE_NONE
        if state == _QUOTED:
            if point == dialect.escape:
                self.state = _QUOTED_ESCAPED
            elif is_quote:
                self.state = _AFTER_QUOTE if dialect.doubles_quotes else _PLAIN
            elif point != _END_OF_LINE:
                self._add(point, limit, _QUOTED)
        elif state == _QUOTED_ESCAPED or (state == _AFTER_QUOTE and is_quote):
            self._add(point, limit, _QUOTED)
        elif state == _ESCAPED:
            self._add(point, limit, _AFTER_ESCAPED_BREAK if point == 10 or point == 13 else _PLAIN)
        elif state == _LINE_END or (state == _RECORD and is_break):
            if not is_break:
                raise error(
                    "new-line character seen in unquoted field - "
                    "do you need to open the file in universal-newline mode?"
                )
            self.state = after_break
        elif is_break:
            if state != _AFTER_ESCAPED_BREAK or point != _END_OF_LINE:
                self._end_field(after_break)
        elif state <= _FIELD_START and is_quote:
            self.state = _QUOTED
        elif state != _AFTER_QUOTE and point == dialect.escape:
            self.state = _ESCAPED
        elif state <= _FIELD_START and point == 32 and dialect.skips_spaces:
            self.state = _FIELD_START
        elif point == dialect.delimiter:
            self._end_field(_FIELD_START)
        elif state == _AFTER_QUOTE and dialect.is_strict:
            raise error(
                f"'{point_text(dialect.delimiter)}' expected after '{point_text(dialect.quote)}'"
            )
        else:
            self.is_numeric |= state <= _FIELD_START and dialect.quoting == QUOTE_NONNUMERIC
            self._add(point, limit, state if state == _AFTER_ESCAPED_BREAK else _PLAIN)


expose(W_Reader, READER)


@MODULE.function()
def new_reader(w_lines: W_Root, w_dialect: W_Root, w_limit: W_List, /) -> W_Reader:
    return W_Reader(w_lines.iterate(), Dialect(w_dialect), w_limit)


@getter(READER)
def dialect(self: W_Reader) -> W_Root:
    return self.dialect.w_dialect


@getter(READER)
def line_num(self: W_Reader) -> int:
    return self.line_count
