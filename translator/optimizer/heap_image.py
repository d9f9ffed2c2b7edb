"""Turn a segment of the prebuilt heap into a class that rebuilds it from a packed string.

Straight-line code would have to be verified or compiled in full to run once, so the code here
grows with the number of types and not of objects. The string is read twice over the table:

    for each entry:     its kind, and what it takes to create one of that kind
    for each object:    its kind, then its fields or items; a reference is an index in the table

A number is zigzag-coded in 14-bit digits, lowest first, with the next bit set on all but the last.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from translator.flow.model import FunctionRef
from translator.flow.types import (
    BOOL,
    FLOAT,
    INT,
    INT32,
    STR,
    VOID,
    Type,
    array_of,
    is_array,
    is_function,
)
from translator.optimizer.function_values import FunctionValues, load_function_value
from translator.optimizer.heap import NUMBERS, Heap, Place, Segment
from translator.optimizer.stack_code import (
    OBJECT,
    Assembler,
    Instruction,
    Method,
    NativeClass,
    Target,
    float_bits,
    initializer,
    utf16_units,
)

_TABLE = array_of(OBJECT)
_READER = "runtime.#reader"
_TEXT, _POSITION = (_READER, "text", STR), (_READER, "position", INT)
_ENTRIES = (_READER, "table", _TABLE)
_KINDS_PER_METHOD = 48
_DIGIT_BITS = 14  # so that none is a surrogate
_DIGIT = (1 << _DIGIT_BITS) - 1
_NARROW, _WIDEN = ("narrow",), ("widen",)

# ("object", type), ("str", ""), ("function", class) or ("import", segment)
_Kind = tuple[str, str]


def _reading(name: str, result: Type) -> Target:
    return Target("static", _READER, name, (_READER,), result)


def _read(name: str, result: Type) -> tuple[Instruction, ...]:
    """Instructions for a method that has the reader in its first slot."""
    return ("load", 0, _READER), ("call", _reading(name, result))


_WORD, _REFERENCE = _read("word", INT), _read("reference", OBJECT)


def load_place(place: Place) -> list[Instruction]:
    return [("getstatic", place[0], "table", _TABLE), (INT32, place[1]), ("array_get", _TABLE)]


def reader_class() -> NativeClass:
    reader = ("load", 0, _READER)
    text, position = (reader, ("getfield", *_TEXT)), (reader, ("getfield", *_POSITION))

    word = Assembler(_reading("word", INT), INT, INT, INT)
    value, shift, digit, more = 1, 2, 3, word.label()
    word.add(("label", more), *text, *position, _NARROW, ("host", "str_unit"), _WIDEN)
    word.add(word.store(digit), reader, *position, (INT, 1), ("int_add",), ("setfield", *_POSITION))
    word.add(word.load(digit), (INT, _DIGIT), ("int_and",), word.load(shift), _NARROW)
    word.add(("int_shl",), word.load(value), ("int_or",), word.store(value))
    word.add(word.load(shift), (INT, _DIGIT_BITS), ("int_add",), word.store(shift))
    word.add(word.load(digit), (INT, _DIGIT), ("jump_if", INT, "gt", more))
    word.add(word.load(value), (INT32, 1), ("int_ushr",))
    word.add((INT, 0), word.load(value), (INT, 1), ("int_and",), ("int_sub",), ("int_xor",))

    word.method.is_out_of_line = True  # it has hundreds of callers, which run once

    reference = Assembler(_reading("reference", OBJECT))
    reference.add(reader, ("getfield", *_ENTRIES), *_WORD, _NARROW, ("array_get", _TABLE))

    string = Assembler(_reading("str", STR), INT)
    string.add(*_WORD, *position, ("int_add",), string.store(1))
    string.add(*text, *position, _NARROW, string.load(1), _NARROW, ("host", "str_slice"))
    string.add(reader, string.load(1), ("setfield", *_POSITION))

    fields = (_TEXT[1:], _POSITION[1:], _ENTRIES[1:])
    methods = [word.finish(), reference.finish(), string.finish()]
    return NativeClass(_READER, fields=fields, methods=methods)


def segment_classes(
    segments: list[Segment], heap: Heap, functions: FunctionValues
) -> list[NativeClass]:
    """The first one's class has the code that rebuilds them all, and so must be needed first."""
    # The segments' own objects come first, so that their kinds have the lowest numbers.
    types = dict.fromkeys(type_ for segment in segments for _, type_ in segment.objects)
    kinds = {("object", type_): _pack(number) for number, type_ in enumerate(types)}
    packers = [_Packer(segment, kinds, heap, functions) for segment in segments]
    classes = [NativeClass(segment.name, statics=[("table", _TABLE)]) for segment in segments]
    unpack = _add_unpacking(classes[0], list(kinds), len(types), heap)
    for segment, packer, native in zip(segments, packers, classes, strict=True):
        code = initializer(segment.name)
        code.add((STR, packer.text), (INT, packer.size), (INT, len(segment.objects) + 1))
        native.methods.append(
            code.finish(("call", unpack), ("setstatic", segment.name, "table", _TABLE))
        )
    return classes


def _add_unpacking(native: NativeClass, kinds: list[_Kind], filled: int, heap: Heap) -> Target:
    """Add `unpack(text, entries, objects)`, which gives the table."""

    def fill(code: Assembler, kind: _Kind) -> None:
        _fill(code, kind[1], heap, native)

    create = _by_kind(native, "create", kinds, (), OBJECT, _create)
    fill_one = _by_kind(native, "fill", kinds[:filled], (OBJECT,), VOID, fill)

    target = Target("static", native.name, "unpack", (STR, INT, INT), _TABLE)
    code = Assembler(target, _READER, _TABLE, INT)
    text, entries, objects, reader, table = map(code.load, range(5))
    index = (code.load(5), _NARROW)
    code.add(entries, _NARROW, ("new_array", _TABLE), code.store(4))
    code.add(("new", _READER), code.store(3), reader, table, ("setfield", *_ENTRIES))
    code.add(reader, text, ("setfield", *_TEXT))
    with code.count(5, 1, entries):
        code.add(table, *index, ("array_slot", _TABLE), reader, reader, _WORD[1], ("call", create))
        code.add(("array_set", _TABLE))
    with code.count(5, 1, objects):
        code.add(reader, reader, _WORD[1], table, *index, ("array_get", _TABLE), ("call", fill_one))
    native.methods.append(code.finish(table))
    return target


def _by_kind(
    native: NativeClass,
    name: str,
    kinds: list[_Kind],
    params: tuple[Type, ...],
    result: Type,
    write_case: Callable[[Assembler, _Kind], None],
) -> Target:
    """Add `name(reader, kind, *params)`, split into methods that are small enough to compile."""
    target = Target("static", native.name, name, (_READER, INT, *params), result)
    outer = Assembler(target)
    outer.add(outer.load(1), (INT, _KINDS_PER_METHOD), ("int_div",), _NARROW)
    for number in outer.switch(-(-len(kinds) // _KINDS_PER_METHOD)):
        first = number * _KINDS_PER_METHOD
        some = kinds[first : first + _KINDS_PER_METHOD]
        inner = Assembler(target._replace(name=f"{name}{number}"))
        inner.add(inner.load(1), (INT, first), ("int_sub",), _NARROW)
        for case in inner.switch(len(some)):
            write_case(inner, some[case])
            inner.finish()
        native.methods.append(inner.method)
        outer.finish(*map(outer.load, range(len(target.params))), ("call", inner.method.target))
    native.methods.append(outer.method)
    return target


def _create(code: Assembler, kind: _Kind) -> None:
    family, name = kind
    if family == "function":
        code.add(*load_function_value(name, *_WORD, _NARROW))
    elif family == "import":
        code.add(("getstatic", name, "table", _TABLE), *_WORD, _NARROW, ("array_get", _TABLE))
    elif family != "object":
        code.add(*_read(family, family))
    elif is_array(name):
        code.add(*_WORD, _NARROW, ("new_array", name))
    else:
        code.add(("new", name))


def _fill(code: Assembler, type_: Type, heap: Heap, native: NativeClass) -> None:
    instance = (code.load(2), ("cast", type_))
    if is_array(type_):
        native.methods.append(_array_filler(native.name, type_))
        code.add(code.load(0), *instance, ("call", native.methods[-1].target))
    else:
        for field in heap.fields(type_)[0]:
            code.add(*instance, *_read_value(field[2]), ("setfield", *field))


def _array_filler(holder: str, type_: Type) -> Method:
    code = Assembler(Target("static", holder, f"fill {type_}", (_READER, type_), VOID), INT)
    with code.count(2, 0, code.load(1), ("array_len",), _WIDEN):
        code.add(code.load(1), code.load(2), _NARROW, ("array_slot", type_))
        code.add(*_read_value(type_[1:]), ("array_set", type_))
    return code.finish()


def _read_value(type_: Type) -> tuple[Instruction, ...]:
    if type_ not in NUMBERS:
        return (*_REFERENCE, ("cast", type_))
    if type_ == FLOAT:
        return (*_WORD, ("host", "float_from_bits"))
    return _WORD if type_ == INT else (*_WORD, _NARROW)


@cache
def _pack(number: int) -> str:
    rest = ~(number << 1) if number < 0 else number << 1
    digits = ""
    while rest > _DIGIT:
        digits += chr(rest & _DIGIT | _DIGIT + 1)
        rest >>= _DIGIT_BITS
    return digits + chr(rest)


class _Packer:
    def __init__(
        self, segment: Segment, kinds: dict[_Kind, str], heap: Heap, functions: FunctionValues
    ) -> None:
        self.kinds = kinds
        self._segment, self._heap, self._functions = segment, heap, functions
        self._creations: list[str] = []
        self._values: dict[tuple[_Kind, str], str] = {}
        for instance, type_ in segment.objects:
            self._create(("object", type_), _pack(len(instance)) if is_array(type_) else "")
        contents = [self._contents(instance, type_) for instance, type_ in segment.objects]
        self.size = len(self._creations) + 1
        self.text = "".join(self._creations + contents)

    def _create(self, kind: _Kind, details: str) -> None:
        if kind not in self.kinds:
            self.kinds[kind] = _pack(len(self.kinds))
        self._creations.append(self.kinds[kind] + details)

    def _contents(self, instance: Any, type_: Type) -> str:
        if is_array(type_) and type_[1:] == INT32:
            parts = list(map(_pack, instance))
        elif is_array(type_):
            parts = [self._value(item, type_[1:]) for item in instance]
        else:
            fields = self._heap.fields(type_)[0]
            parts = [self._value(getattr(instance, name, None), each) for _, name, each in fields]
        return self.kinds["object", type_] + "".join(parts)

    def _value(self, value: Any, type_: Type) -> str:
        if value is None:
            return _pack(0)
        if type_ in NUMBERS:
            number = float_bits(value) if type_ == FLOAT else int(value)
            if not -(1 << 63) <= number < 1 << 63 or (type_ == BOOL and number >> 1):
                raise OverflowError(f"a prebuilt object holds {number} where {type_} is declared")
            return _pack(number)
        if isinstance(value, str):
            units = utf16_units(value)
            return self._entry((STR, ""), _pack(len(units)) + units)
        if is_function(type_):
            name = value.name if isinstance(value, FunctionRef) else self._heap.unit.name_of(value)
            class_name, number = self._functions.place(type_, name)
            return self._entry(("function", class_name), _pack(number))
        segment, index = self._heap.place(value)
        if segment == self._segment.name:
            return _pack(index)
        return self._entry(("import", segment), _pack(index))

    def _entry(self, kind: _Kind, details: str) -> str:
        """The packed index of a value, which gets an entry in the table on its first mention."""
        index = self._values.get((kind, details))
        if index is None:
            self._create(kind, details)
            index = self._values[kind, details] = _pack(len(self._creations))
        return index
