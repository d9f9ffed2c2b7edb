"""`csv.writer`."""

from __future__ import annotations

from typing import Final

from interp.modules.csv.dialects import (
    MODULE,
    QUOTE_ALL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    UNSET,
    Dialect,
    error,
)
from interp.objects import errors, names, numbers, space, special
from interp.objects.base import W_Root
from interp.objects.code_points import add_point, point_at, point_text, width_at
from interp.objects.complexes import W_Complex
from interp.objects.gateway import getter, method
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, new_str
from interp.objects.typeobject import W_Type
from translator.restricted import host
from translator.restricted.hints import inline
from translator.restricted.host import Builder

WRITER = MODULE.new_type("_csv.writer")


class W_Writer(W_Root):
    w_write: Final[W_Root]
    dialect: Final[Dialect]
    # No character above this needs care.
    highest_special: int

    def __init__(self, w_write: W_Root, dialect: Dialect) -> None:
        self.w_write = w_write
        self.dialect = dialect
        self.highest_special = max(dialect.delimiter, max(dialect.quote, dialect.escape))
        offset = 0
        while offset < len(dialect.terminator):
            self.highest_special = max(self.highest_special, point_at(dialect.terminator, offset))
            offset += width_at(dialect.terminator, offset)

    @inline
    def type_of(self) -> W_Type:
        return WRITER

    def is_special(self, point: int) -> bool:
        dialect = self.dialect
        if point > self.highest_special:
            return False
        if point == dialect.delimiter or point == dialect.escape or point == dialect.quote:
            return True
        return (chr(point) if point < 128 else point_text(point)) in dialect.terminator

    def add_field(self, line: Builder, text: str, is_quoted: bool) -> None:
        offset = 0
        while offset < len(text) and not self.is_special(point_at(text, offset)):
            offset += width_at(text, offset)
        if offset < len(text):
            text, needs_quotes = self._escaped(text)
            is_quoted |= needs_quotes
        if is_quoted:
            add_point(line, self.dialect.quote)
        host.builder_add(line, text)
        if is_quoted:
            add_point(line, self.dialect.quote)

    def _escaped(self, text: str) -> tuple[str, bool]:
        dialect, field, needs_quotes, offset = self.dialect, host.builder_new(), False, 0
        while offset < len(text):
            point = point_at(text, offset)
            if self.is_special(point):
                is_quote = point == dialect.quote
                is_escaped = not dialect.doubles_quotes if is_quote else point == dialect.escape
                if not is_escaped and dialect.quoting != QUOTE_NONE:
                    needs_quotes = True
                    if is_quote:
                        add_point(field, point)
                elif dialect.escape == UNSET:
                    raise error("need to escape, but no escapechar set")
                else:
                    add_point(field, dialect.escape)
            add_point(field, point)
            offset += width_at(text, offset)
        return host.builder_text(field), needs_quotes


def _is_number(w_field: W_Root) -> bool:
    if numbers.is_real(w_field) or isinstance(w_field.plain(), W_Complex):
        return True
    return special.find(w_field, names.INT) is not None


@MODULE.function()
def new_writer(w_write: W_Root, w_dialect: W_Root, /) -> W_Writer:
    return W_Writer(w_write, Dialect(w_dialect))


@method(WRITER)
def writerow(self: W_Writer, w_row: W_Root, /) -> W_Root:
    if not isinstance(w_row, W_List) and not special.is_iterable(w_row):
        raise error(f"iterable expected, not {errors.type_name(w_row)}")
    dialect, line, w_iterator = self.dialect, host.builder_new(), w_row.iterate()
    count = 0
    while (w_field := w_iterator.next()) is not None:
        if count > 0:
            add_point(line, dialect.delimiter)
        w_plain = w_field.plain()
        text = (
            w_plain.text
            if isinstance(w_plain, W_Str)
            else ""
            if w_field is w_None
            else w_field.to_str()
        )
        is_quoted = dialect.quoting == QUOTE_NONNUMERIC and not _is_number(w_field)
        self.add_field(line, text, is_quoted or dialect.quoting == QUOTE_ALL)
        count += 1
    if count == 1 and host.builder_text(line) == "":
        if dialect.quoting == QUOTE_NONE:
            raise error("single empty field record must be quoted")
        self.add_field(line, "", True)
    host.builder_add(line, dialect.terminator)
    return space.call1(self.w_write, new_str(host.builder_text(line)))


@method(WRITER)
def writerows(self: W_Writer, w_rows: W_Root, /) -> None:
    w_iterator = w_rows.iterate()
    while (w_row := w_iterator.next()) is not None:
        writerow(self, w_row)


@getter(WRITER)
def dialect(self: W_Writer) -> W_Root:
    return self.dialect.w_dialect
