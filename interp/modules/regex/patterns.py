"""`re.Pattern` and `re.Match` as objects, and the functions of `_sre`."""

from __future__ import annotations

from typing import Final

from interp.modules.regex import building, characters
from interp.modules.regex import opcodes as op
from interp.modules.regex.characters import ASCII_CASELESS, UNICODE_CASELESS
from interp.modules.regex.nodes import Matcher, Run
from interp.modules.registry import BuiltinModule
from interp.objects import aliases, byte_strings, errors, numbers, space
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.code_points import first_points
from interp.objects.dicts import W_Dict
from interp.objects.gateway import class_method, getter, method
from interp.objects.ints import W_Int, new_bool, new_int
from interp.objects.lists import W_List
from interp.objects.mapping_proxies import MAPPING_PROXY
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slots import expose
from interp.objects.strings import W_Str
from interp.objects.texts import W_Text
from interp.objects.tuples import W_Tuple
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of, new_array
from translator.restricted.hints import contained, inline, pure
from translator.restricted.words import unsigned_lt

MODULE = BuiltinModule("_sre", home=__package__)
PATTERN = MODULE.new_type("re.Pattern", is_member=False)
MATCH = MODULE.new_type("re.Match", is_member=False)
for _name, _value in {
    "MAGIC": op.MAGIC,
    "MAXREPEAT": op.MAXREPEAT,
    "MAXGROUPS": op.MAXGROUPS,
}.items():
    MODULE.constant(_name, W_Int(_value))
MODULE.constant("CODESIZE", W_Int(4))

_FLAG_NAMES = array_of(
    str, "TEMPLATE IGNORECASE LOCALE MULTILINE DOTALL UNICODE VERBOSE DEBUG ASCII".split()
)


class W_Pattern(W_Root):
    w_source: Final[W_Root]
    refuses_bytes: Final[bool]
    refuses_str: Final[bool]
    flags: Final[int]
    matcher: Final[Matcher]
    w_numbers: Final[W_Dict]  # of the groups, by name
    w_names: Final[W_Tuple]  # by number
    # The last replacement that had a backslash, and its parts.
    template: str = ""
    w_template_parts: W_Root | None = None

    def __init__(
        self, w_source: W_Root, flags: int, matcher: Matcher, w_numbers: W_Dict, w_names: W_Tuple
    ) -> None:
        self.w_source = w_source
        self.refuses_bytes = isinstance(w_source.plain(), W_Str)
        self.refuses_str = w_source is not w_None and not self.refuses_bytes
        self.flags = flags
        self.matcher = matcher
        self.w_numbers = w_numbers
        self.w_names = w_names

    @inline
    def type_of(self) -> W_Type:
        return PATTERN

    @inline
    def subject(self, w_string: W_Root) -> W_Text:
        w_text = byte_strings.frozen(w_string)
        if not isinstance(w_text, W_Text):
            given = errors.type_name(w_string)
            raise errors.type_error(f"expected string or bytes-like object, got '{given}'")
        self._check_kind(w_text.is_bytes())
        return w_text

    @pure
    def _check_kind(self, is_bytes: bool) -> None:
        if self.refuses_bytes if is_bytes else self.refuses_str:
            kinds = (
                "string pattern on a bytes-like" if is_bytes else "bytes pattern on a string-like"
            )
            raise errors.type_error(f"cannot use a {kinds} object")

    @contained
    def start_run(self, w_text: W_Text, stop: int) -> Run:
        end = end_offset(w_text, stop)
        return Run(w_text.text, end, self.matcher.group_count, self.matcher.loop_count)

    def compare(self, op_: int, w_other: W_Root) -> W_Root:
        if not isinstance(w_other, W_Pattern) or (op_ != ops.EQ and op_ != ops.NE):
            return w_NotImplemented
        is_equal = self.flags == w_other.flags and self.w_source.equals(w_other.w_source)
        return new_bool(
            (is_equal and self.w_source is not w_None or self is w_other) == (op_ == ops.EQ)
        )

    def to_hash(self) -> int:
        return self.w_source.to_hash() & 0x3FFFFFFFFFFFFFFF ^ self.flags

    def to_repr(self) -> str:
        flags, parts = self.flags, [first_points(self.w_source.to_repr(), 200)]
        kind = flags & (op.LOCALE_FLAG | op.UNICODE_FLAG | op.ASCII_FLAG)
        if kind == op.UNICODE_FLAG and isinstance(self.w_source.plain(), W_Str):
            flags &= ~op.UNICODE_FLAG
        names: list[str] = []
        for bit, name in enumerate(_FLAG_NAMES):
            if flags >> bit & 1 != 0:
                names.append(f"re.{name}")
        if (unknown := flags >> len(_FLAG_NAMES) << len(_FLAG_NAMES)) != 0:
            names.append(new_int(unknown).to_format("#x"))
        if len(names) > 0:
            parts.append("|".join(names))
        return f"re.compile({', '.join(parts)})"


@pure
def offset_in(w_text: W_Text, index: int) -> int:
    return 0 if index <= 0 else w_text.offset_of(min(index, w_text.length()))


def end_offset(w_text: W_Text, stop: int) -> int:
    return len(w_text.text) if stop >= len(w_text.text) else offset_in(w_text, stop)


class W_Match(W_Root):
    w_pattern: Final[W_Pattern]
    w_string: Final[W_Root]
    w_text: Final[W_Text]
    marks: Final[Array[int]]
    last_group: Final[int]
    # The offsets between which it was looked for.
    first: Final[int]
    end: Final[int]

    @inline
    def __init__(
        self, w_pattern: W_Pattern, w_string: W_Root, w_text: W_Text, run: Run, first: int
    ) -> None:
        self.w_pattern = w_pattern
        self.w_string = w_string
        self.w_text = w_text
        self.marks = run.marks
        self.last_group = run.last_group
        self.first = first
        self.end = run.end

    @inline
    def type_of(self) -> W_Type:
        return MATCH

    @inline
    def is_true(self) -> bool:
        return True

    @inline
    def number_of(self, w_group: W_Root) -> int:
        if isinstance(w_group, W_Int):
            return self._checked(w_group.value)
        return self._number_for(w_group)

    def _number_for(self, w_group: W_Root) -> int:
        if not isinstance(w_group, W_Str) and numbers.has_index(w_group):
            return self._checked(numbers.to_clamped(w_group))
        w_numbers = self.w_pattern.w_numbers
        w_number = None if w_numbers.size == 0 else w_numbers.get(w_group)
        return self._checked(w_number.value if isinstance(w_number, W_Int) else -1)

    @inline
    def _checked(self, number: int) -> int:
        if not unsigned_lt(number, len(self.marks) >> 1):
            raise errors.index_error("no such group")
        return number

    @inline
    def group(self, number: int, w_default: W_Root) -> W_Root:
        start, stop = self.marks[2 * number], self.marks[2 * number + 1]
        if number != 0 and not 0 <= start <= stop:
            return w_default
        return self.w_text.part(self.w_text.text[start:stop])

    @pure
    def index_at(self, mark: int) -> int:
        is_set = 0 <= self.marks[mark & ~1] <= self.marks[mark | 1]
        return self.w_text.index_of(self.marks[mark]) if is_set else -1

    @inline
    def getitem(self, w_key: W_Root) -> W_Root:
        return self.group(self.number_of(w_key), w_None)

    def to_repr(self) -> str:
        text = first_points(self.group(0, w_None).to_repr(), 50)
        return f"<re.Match object; span=({self.index_at(0)}, {self.index_at(1)}), match={text}>"


expose(W_Pattern, PATTERN)
expose(W_Match, MATCH, omit=["__bool__"])


@method(PATTERN, "__copy__")
@method(PATTERN, "__deepcopy__")
@method(MATCH, "__copy__")
@method(MATCH, "__deepcopy__")
def _itself(w_self: W_Root, w_memo: W_Root = w_None, /) -> W_Root:
    return w_self


for _w_type in (PATTERN, MATCH):
    class_method(_w_type, "__class_getitem__")(aliases.new_alias)


@MODULE.function()
def compile_(
    w_pattern: W_Root,
    flags: int,
    w_code: W_List,
    groups: int,
    w_groupindex: W_Dict,
    w_indexgroup: W_Tuple,
) -> W_Pattern:
    code = new_array(int, w_code.size)
    for index in range(len(code)):
        code[index] = numbers.to_clamped(w_code.load(index))
        if not 0 <= code[index] <= op.MAXREPEAT:
            raise errors.overflow_error("regular expression code size limit exceeded")
    if len(code) == 0 or code[0] != op.INFO or code[len(code) - 1] != op.SUCCESS:
        raise errors.runtime_error("invalid SRE code")
    return W_Pattern(w_pattern, flags, building.build(code, groups), w_groupindex, w_indexgroup)


@MODULE.function()
def as_pattern(w_pattern: W_Pattern, /) -> W_Pattern:
    """Tells inference what the library's compiler gives."""
    return w_pattern


@MODULE.function()
def getcodesize() -> int:
    return 4


@MODULE.function()
@pure
def ascii_tolower(point: int, /) -> int:
    return characters.lower(point, ASCII_CASELESS)


@MODULE.function()
@pure
def unicode_tolower(point: int, /) -> int:
    return characters.lower(point, UNICODE_CASELESS if 0 <= point <= 0x10FFFF else ASCII_CASELESS)


@MODULE.function()
@pure
def ascii_iscased(point: int, /) -> bool:
    return ord("a") <= point | 32 <= ord("z")


@MODULE.function()
@pure
def unicode_iscased(point: int, /) -> bool:
    if not 0 <= point <= 0x10FFFF:
        return False
    return unicode_tolower(point) != point or characters.upper(point, UNICODE_CASELESS) != point


@getter(PATTERN)
def pattern(self: W_Pattern) -> W_Root:
    return self.w_source


@getter(PATTERN)
def flags(self: W_Pattern) -> int:
    return self.flags


@getter(PATTERN)
def groups(self: W_Pattern) -> int:
    return self.matcher.group_count


@getter(PATTERN)
def groupindex(self: W_Pattern) -> W_Root:
    return W_Dict() if self.w_numbers.size == 0 else space.call1(MAPPING_PROXY, self.w_numbers)
