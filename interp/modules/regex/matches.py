"""Finding matches, and the methods of `re.Match`."""

from __future__ import annotations

from typing import Final

from interp.modules.regex.nodes import Run
from interp.modules.regex.patterns import (
    MATCH,
    MODULE,
    PATTERN,
    W_Match,
    W_Pattern,
    end_offset,
    offset_in,
)
from interp.objects.base import W_Root
from interp.objects.dicts import W_Dict
from interp.objects.gateway import getter, method
from interp.objects.ints import new_int
from interp.objects.iterators import W_Iterator
from interp.objects.lists import ITEMS, W_List
from interp.objects.singletons import w_None
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple, either, new_pair, sketch_tuple, unknown_word
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, new_array
from translator.restricted.hints import (
    contained,
    fresh,
    inline,
    out_of_line,
    promote,
    pure,
    remember,
    sketching,
)
from translator.restricted.words import WORD_MAX

SCANNER = MODULE.new_type("_sre.SRE_Scanner", is_member=False)
MATCH_ITERATOR = MODULE.new_type("callable_iterator", is_member=False)
_AT_START, _WHOLE, _ANYWHERE = range(3)
_FIRST_GROUP = new_int(0)


@contained
@out_of_line
def _find(w_pattern: W_Pattern, w_text: W_Text, first: int, stop: int, how: int) -> Run | None:
    matcher, text, end = w_pattern.matcher, w_text.text, end_offset(w_text, stop)
    # Most attempts fail at the first character, and need no `Run`.
    if how == _ANYWHERE:
        if (first := matcher.next_start(text, first, end)) < 0:
            return None
    elif not matcher.may_match_at(text, first, end):
        return None
    run = w_pattern.start_run(w_text, stop)
    run.must_reach_end = how == _WHOLE
    is_found = matcher.search_from(run, first) if how == _ANYWHERE else matcher.match_at(run, first)
    return run if is_found else None


@inline
def _first_match(self: W_Pattern, w_string: W_Root, start: int, stop: int, how: int) -> W_Root:
    w_text = self.subject(w_string)
    first = offset_in(w_text, start)
    run = _find(self, w_text, first, stop, how)
    return w_None if run is None else W_Match(self, w_string, w_text, run, first)


@method(PATTERN)
@inline
def match(self: W_Pattern, /, w_string: W_Root, pos: int = 0, endpos: int = WORD_MAX) -> W_Root:
    return _first_match(self, w_string, pos, endpos, _AT_START)


@method(PATTERN)
@inline
def fullmatch(self: W_Pattern, /, w_string: W_Root, pos: int = 0, endpos: int = WORD_MAX) -> W_Root:
    return _first_match(self, w_string, pos, endpos, _WHOLE)


@method(PATTERN)
@inline
def search(self: W_Pattern, /, w_string: W_Root, pos: int = 0, endpos: int = WORD_MAX) -> W_Root:
    return _first_match(self, w_string, pos, endpos, _ANYWHERE)


class W_Scanner(W_Iterator):
    """Gives one match after another."""

    w_class: Final[W_Type]
    w_pattern: Final[W_Pattern]
    w_string: Final[W_Root]
    w_text: Final[W_Text]
    run: Final[Run]
    first: Final[int]
    at: int

    @inline
    def __init__(
        self, w_class: W_Type, w_pattern: W_Pattern, w_string: W_Root, start: int, stop: int
    ) -> None:
        w_text = w_pattern.subject(w_string)
        self.w_class = w_class
        self.w_pattern = w_pattern
        self.w_string = w_string
        self.w_text = w_text
        self.run = w_pattern.start_run(w_text, stop)
        self.first = self.at = offset_in(w_text, start)

    @inline
    def type_of(self) -> W_Type:
        return promote(self.w_class)

    @contained
    @out_of_line
    def advance(self, searches: bool) -> bool:
        run, matcher, at = self.run, self.w_pattern.matcher, self.at
        self.at = WORD_MAX
        if at > run.end or (searches and (at := matcher.next_start(run.text, at, run.end)) < 0):
            return False
        if run.marks[0] >= 0:
            run.clear_marks(len(run.marks))
        if not (matcher.search_from(run, at) if searches else matcher.match_at(run, at)):
            return False
        self.at = run.stop
        run.barred = run.stop if run.stop == run.marks[0] else -1
        return True

    @inline
    def current(self) -> W_Match:
        return W_Match(self.w_pattern, self.w_string, self.w_text, self.run, self.first)

    @inline
    def next(self) -> W_Root | None:
        return self.current() if self.advance(True) else None

    def piece(self, group: int) -> str | None:
        run = self.run
        return (
            run.text[run.marks[2 * group] : run.marks[2 * group + 1]]
            if run.has_group(group)
            else None
        )

    def piece_or(self, group: int, w_default: W_Root) -> W_Root:
        piece = self.piece(group)
        return w_default if piece is None else self.w_text.part(piece)


expose(W_Scanner, MATCH_ITERATOR)


@method(PATTERN)
@inline
def scanner(self: W_Pattern, /, w_string: W_Root, pos: int = 0, endpos: int = WORD_MAX) -> W_Root:
    return W_Scanner(SCANNER, self, w_string, pos, endpos)


@method(PATTERN)
@inline
def finditer(self: W_Pattern, /, w_string: W_Root, pos: int = 0, endpos: int = WORD_MAX) -> W_Root:
    return W_Scanner(MATCH_ITERATOR, self, w_string, pos, endpos)


@method(SCANNER, "match")
@inline
def next_match(self: W_Scanner, /) -> W_Root:
    return self.current() if self.advance(False) else w_None


@method(SCANNER, "search")
@inline
def next_search(self: W_Scanner, /) -> W_Root:
    return self.current() if self.advance(True) else w_None


@getter(SCANNER)
def pattern(self: W_Scanner) -> W_Root:
    return self.w_pattern


@method(PATTERN)
@inline
def findall(self: W_Pattern, /, w_string: W_Root, pos: int = 0, endpos: int = WORD_MAX) -> W_Root:
    w_scanner = W_Scanner(SCANNER, self, w_string, pos, endpos)
    w_found = fresh(_find_all(w_scanner))
    if sketching():
        w_piece = w_scanner.w_text.part(w_scanner.run.text)
        remember(w_found, ITEMS, either(w_piece, sketch_tuple(w_piece)))
    return w_found


@contained
def _find_all(w_scanner: W_Scanner) -> W_List:
    w_found, w_empty = W_List(), w_scanner.w_text.like("")
    count = w_scanner.w_pattern.matcher.group_count
    while w_scanner.advance(True):
        if count <= 1:
            w_found.add(w_scanner.piece_or(count, w_empty))
        else:
            w_found.add(_groups(w_scanner.current(), w_empty))
    return w_found


@method(PATTERN)
@inline
def split(self: W_Pattern, /, w_string: W_Root, maxsplit: int = 0) -> W_Root:
    w_scanner = W_Scanner(SCANNER, self, w_string, 0, WORD_MAX)
    w_pieces = fresh(_split(w_scanner, maxsplit))
    if sketching():
        remember(w_pieces, ITEMS, either(w_scanner.w_text.part(w_scanner.run.text), w_None))
    return w_pieces


@contained
def _split(w_scanner: W_Scanner, limit: int) -> W_List:
    w_pieces, w_text, run = W_List(), w_scanner.w_text, w_scanner.run
    done = count = 0
    while (limit == 0 or count < limit) and w_scanner.advance(True):
        w_pieces.add(w_text.part(run.text[done : run.marks[0]]))
        for group in range(1, len(run.marks) >> 1):
            w_pieces.add(w_scanner.piece_or(group, w_None))
        done, count = run.stop, count + 1
    w_pieces.add(w_text.part(run.text[done:]))
    return w_pieces


@method(MATCH)
@inline
def group(self: W_Match, rest: Array[W_Root], /) -> W_Root:
    if promote(len(rest)) <= 1:
        return self.group(0, w_None) if len(rest) == 0 else self.getitem(rest[0])
    if sketching():
        return sketch_tuple(self.group(unknown_word(), w_None))
    return _chosen_groups(self, rest)


def _chosen_groups(self: W_Match, chosen: Array[W_Root]) -> W_Tuple:
    items = new_array(W_Root, len(chosen))
    for index, w_group in enumerate(chosen):
        items[index] = self.getitem(w_group)
    return W_Tuple(items)


@method(MATCH)
@inline
def groups(self: W_Match, /, w_default: W_Root = w_None) -> W_Root:
    if sketching():
        return sketch_tuple(self.group(unknown_word(), w_default))
    return _groups(self, w_default)


@pure
def _groups(self: W_Match, w_default: W_Root) -> W_Tuple:
    items = new_array(W_Root, (len(self.marks) >> 1) - 1)
    for index in range(len(items)):
        items[index] = self.group(index + 1, w_default)
    return W_Tuple(items)


@method(MATCH)
def groupdict(self: W_Match, /, w_default: W_Root = w_None) -> W_Dict:
    w_groups = W_Dict()
    for number, w_name in enumerate(self.w_pattern.w_names.items):
        if w_name is not w_None:
            w_groups.put(w_name, self.group(number, w_default))
    return w_groups


@method(MATCH)
@inline
def start(self: W_Match, w_group: W_Root = _FIRST_GROUP, /) -> int:
    return self.index_at(2 * self.number_of(w_group))


@method(MATCH)
@inline
def end(self: W_Match, w_group: W_Root = _FIRST_GROUP, /) -> int:
    return self.index_at(2 * self.number_of(w_group) + 1)


@method(MATCH)
@inline
def span(self: W_Match, w_group: W_Root = _FIRST_GROUP, /) -> W_Root:
    mark = 2 * self.number_of(w_group)
    return new_pair(new_int(self.index_at(mark)), new_int(self.index_at(mark + 1)))


@getter(MATCH)
def regs(self: W_Match) -> W_Tuple:
    spans = new_array(W_Root, len(self.marks) >> 1)
    for number in range(len(spans)):
        spans[number] = span(self, new_int(number))
    return W_Tuple(spans)


@getter(MATCH)
@inline
def lastindex(self: W_Match) -> W_Root:
    return w_None if self.last_group == 0 else new_int(self.last_group)


@getter(MATCH)
@inline
def lastgroup(self: W_Match) -> W_Root:
    w_name = _last_name(self)
    return w_None if w_name is None else w_name


@pure
def _last_name(self: W_Match) -> W_Str | None:
    names = self.w_pattern.w_names.items
    w_name = names[self.last_group] if self.last_group < len(names) else None
    return w_name if isinstance(w_name, W_Str) else None


@getter(MATCH)
@inline
def re(self: W_Match) -> W_Root:
    return self.w_pattern


@getter(MATCH)
@inline
def string(self: W_Match) -> W_Root:
    return self.w_string


@getter(MATCH)
def pos(self: W_Match) -> int:
    return self.w_text.index_of(self.first)


@getter(MATCH)
def endpos(self: W_Match) -> int:
    return self.w_text.index_of(self.end)
