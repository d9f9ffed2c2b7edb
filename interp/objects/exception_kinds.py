"""The attributes and messages that only some kinds of exception have.

Such an attribute is kept as a slot of the instance. Until one is stored, it is read from the
arguments of `__init__`, so that raising an error never has to set any.
"""

from __future__ import annotations

import errno
from typing import Final

from interp.objects import errors, gateway, names, numbers, space
from interp.objects.base import NO_ARGS, W_Root
from interp.objects.byte_strings import W_Bytes, data_of, new_byte_string
from interp.objects.code_points import point_at
from interp.objects.exception_methods import (
    exception_init,
    exception_str,
    new_exception,
    positional,
    refuse_keywords,
)
from interp.objects.exceptions import W_Exception
from interp.objects.gateway import method, static_method
from interp.objects.instance import SLOT_MARK
from interp.objects.instantiation import class_to_make
from interp.objects.ints import W_Int, new_int
from interp.objects.singletons import w_None
from interp.objects.strings import W_Str, intern
from interp.objects.text_repr import escape
from interp.objects.tuple_methods import tuple_from
from interp.objects.tuples import W_Tuple, new_pair
from interp.objects.typeobject import W_Type
from translator.restricted.arrays import Array, array_of
from translator.restricted.hints import inline

_UNLIMITED = 1 << 30


class Field:
    """By default it is the argument at `position`, if there are from `least` to `most`; or the
    item of that argument at `part`."""

    name: Final[str]
    key: Final[W_Str]
    position: Final[int]
    least: Final[int]
    most: Final[int]
    part: Final[int]

    def __init__(self, name: str, position: int, least: int, most: int, part: int) -> None:
        self.name = name
        self.key = intern(SLOT_MARK + name)
        self.position = position
        self.least = least
        self.most = most
        self.part = part

    def read(self, w_exception: W_Exception) -> W_Root:
        w_value = w_exception.get_own(self.key)
        if w_value is not None:
            return w_value
        args = w_exception.initial_args
        if args is None or self.position < 0 or not self.least <= len(args) <= self.most:
            return w_None
        if self.part >= 0:
            w_parts = args[self.position]
            has_part = isinstance(w_parts, W_Tuple) and self.part < len(w_parts.items)
            return w_parts.getitem(new_int(self.part)) if has_part else w_None
        # `SystemExit(a, b)` has both as its code.
        return W_Tuple(args) if self is EXIT_CODE and len(args) > 1 else args[self.position]

    def write(self, w_exception: W_Exception, w_value: W_Root) -> None:
        w_exception.set_own(self.key, w_value)

    def forget(self, w_exception: W_Exception) -> None:
        if w_exception.get_own(self.key) is not None:
            w_exception.set_own(self.key, None)


def _get_field(field: Field, self: W_Exception) -> W_Root:
    return field.read(self)


def _set_field(field: Field, self: W_Exception, w_value: W_Root = w_None) -> None:
    field.write(self, w_value)


def _field(
    w_type: W_Type,
    name: str,
    position: int = -1,
    least: int = 1,
    most: int = _UNLIMITED,
    part: int = -1,
) -> Field:
    field = Field(name, position, max(least, position + 1), most, part)
    gateway.add_attribute(w_type, name, _get_field, _set_field, field)
    return field


@inline
def _initialize(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Exception:
    exception_init(args, keywords)
    w_self = args[0]
    assert isinstance(w_self, W_Exception)
    w_self.initial_args = w_self.args
    return w_self


@inline
def _init_with_field(field: Field, args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    w_self = _initialize(args, keywords)
    if w_self.storage is not None:
        field.forget(w_self)


_VALUE = _field(errors.STOP_ITERATION, "value", 0)
EXIT_CODE = _field(errors.SYSTEM_EXIT, "code", 0)
gateway.add_method(errors.STOP_ITERATION, "__init__", _init_with_field, _VALUE)
gateway.add_method(errors.SYSTEM_EXIT, "__init__", _init_with_field, EXIT_CODE)


@method(errors.KEY_ERROR, "__str__")
def key_error_str(self: W_Exception, /) -> str:
    return self.args[0].to_repr() if len(self.args) == 1 else exception_str(self)


MISSING_NAME = _field(errors.NAME_ERROR, "name")
MISSING_ATTRIBUTE = _field(errors.ATTRIBUTE_ERROR, "name")
ATTRIBUTE_OWNER = _field(errors.ATTRIBUTE_ERROR, "obj")
IMPORT_PLACE = array_of(Field, [_field(errors.IMPORT_ERROR, name) for name in ("name", "path")])
_IMPORT_MESSAGE = _field(errors.IMPORT_ERROR, "msg", 0, 1, 1)


def note_lookup(w_exception: W_Exception, w_name: W_Root, w_owner: W_Root | None) -> None:
    MISSING_NAME.write(w_exception, w_name)
    if w_owner is not None:
        ATTRIBUTE_OWNER.write(w_exception, w_owner)


def complete_lookup(w_exception: W_Exception, w_name: W_Root, w_owner: W_Root) -> None:
    """For an AttributeError that a program has raised."""
    if MISSING_NAME.read(w_exception) is w_None and ATTRIBUTE_OWNER.read(w_exception) is w_None:
        note_lookup(w_exception, w_name, w_owner)


def _init_with_keywords(
    w_type: W_Type, fields: Array[Field], args: Array[W_Root], keywords: Array[W_Str] | None
) -> None:
    w_self = args[0]
    assert isinstance(w_self, W_Exception)
    w_self.args = w_self.initial_args = positional(args, keywords)
    for field in fields:
        field.forget(w_self)
    if keywords is None:
        return
    for index, keyword in enumerate(keywords):
        for field in fields:
            if field.name == keyword.text:
                field.write(w_self, args[1 + len(w_self.args) + index])
                break
        else:
            raise errors.type_error(
                f"'{keyword.text}' is an invalid keyword argument for {w_type.name}()"
            )


for _w_type, _fields in (
    (errors.NAME_ERROR, [MISSING_NAME]),
    (errors.ATTRIBUTE_ERROR, [MISSING_ATTRIBUTE, ATTRIBUTE_OWNER]),
    (errors.IMPORT_ERROR, IMPORT_PLACE),
):
    gateway.add_method(_w_type, "__init__", _init_with_keywords, _w_type, array_of(Field, _fields))


@method(errors.IMPORT_ERROR, "__str__")
def import_error_str(self: W_Exception, /) -> str:
    w_message = _IMPORT_MESSAGE.read(self)
    return w_message.text if isinstance(w_message, W_Str) else exception_str(self)


_ERRNO = _field(errors.OS_ERROR, "errno", 0, 2, 5)
_STRERROR = _field(errors.OS_ERROR, "strerror", 1, 2, 5)
FILENAME = _field(errors.OS_ERROR, "filename")
FILENAME2 = _field(errors.OS_ERROR, "filename2")
_WRITTEN = intern(SLOT_MARK + "characters_written")


@gateway.getter(errors.OS_ERROR)
def characters_written(self: W_Exception) -> W_Root:
    w_count = self.get_own(_WRITTEN)
    if w_count is None:
        raise errors.attribute_error("characters_written")
    return w_count


@gateway.setter(errors.OS_ERROR, "characters_written")
def set_written(self: W_Exception, w_count: W_Root | None = None) -> None:
    if not self.set_own(_WRITTEN, None if w_count is None else numbers.to_index(w_count)):
        raise errors.attribute_error("characters_written")


def _os_error_types() -> Array[W_Type]:
    """The class that `OSError` makes for each error number, as on the translating host."""
    by_name = {w.name: w for w in vars(errors).values() if isinstance(w, W_Type)}
    classes = [type(OSError(number, "")) for number in range(max(errno.errorcode) + 1)]
    return array_of(W_Type, [by_name[class_.__name__] for class_ in classes])


_BY_ERRNO = _os_error_types()


@static_method(errors.OS_ERROR, "__new__")
def os_error_new(args: Array[W_Root], keywords: Array[W_Str] | None) -> W_Root:
    w_class, given = class_to_make(errors.OS_ERROR, args), positional(args, keywords)
    if w_class is errors.OS_ERROR and 2 <= len(given) <= 5:
        w_number = given[0]
        if isinstance(w_number, W_Int) and 0 <= w_number.value < len(_BY_ERRNO):
            w_class = _BY_ERRNO[w_number.value]
    w_self = new_exception(w_class, NO_ARGS)
    if not _waits_for_init(w_class):
        _take_arguments(w_self, given, keywords)
    return w_self


def _waits_for_init(w_class: W_Type) -> bool:
    """Only a class that overrides `__init__`, and not `__new__`, takes its arguments there."""
    if w_class.is_builtin:
        return False
    w_base = errors.OS_ERROR
    overrides_init = w_class.lookup(names.INIT) is not w_base.lookup(names.INIT)
    return overrides_init and w_class.lookup(names.NEW) is w_base.lookup(names.NEW)


@method(errors.OS_ERROR, "__init__")
def os_error_init(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    w_self = args[0]
    assert isinstance(w_self, W_Exception)
    if _waits_for_init(w_self.w_type):
        _take_arguments(w_self, positional(args, keywords), keywords)


def _take_arguments(
    w_self: W_Exception, given: Array[W_Root], keywords: Array[W_Str] | None
) -> None:
    refuse_keywords(w_self, keywords)
    w_self.args = w_self.initial_args = given
    if w_self.w_type is errors.BLOCKING_IO_ERROR and len(given) > 2 and numbers.is_real(given[2]):
        set_written(w_self, given[2])
    elif 3 <= len(given) <= 5 and given[2] is not w_None:
        FILENAME.write(w_self, given[2])
        if len(given) == 5:
            FILENAME2.write(w_self, given[4])
        w_self.args = new_pair(given[0], given[1]).items


@method(errors.OS_ERROR, "__str__")
def os_error_str(self: W_Exception, /) -> str:
    w_number, w_text, w_file = _ERRNO.read(self), _STRERROR.read(self), FILENAME.read(self)
    given = self.initial_args
    was_given = given is not None and 2 <= len(given) <= 5
    is_described = was_given or (w_number is not w_None and w_text is not w_None)
    if w_file is w_None and not is_described:
        return exception_str(self)
    text = f"[Errno {w_number.to_str()}] {w_text.to_str()}"
    if w_file is not w_None:
        text += ": " + w_file.to_repr()
        if FILENAME2.read(self) is not w_None:
            text += " -> " + FILENAME2.read(self).to_repr()
    return text


SYNTAX_MESSAGE = _field(errors.SYNTAX_ERROR, "msg", 0)
SYNTAX_PLACE = array_of(
    Field,
    [
        _field(errors.SYNTAX_ERROR, name, 1, 2, 2, part)
        for part, name in enumerate("filename lineno offset text end_lineno end_offset".split())
    ],
)
_field(errors.SYNTAX_ERROR, "print_file_and_line")


@method(errors.SYNTAX_ERROR, "__init__")
def syntax_error_init(args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    w_self = _initialize(args, keywords)
    SYNTAX_MESSAGE.forget(w_self)
    if len(w_self.args) == 2:
        w_place = w_self.args[1]
        place = (w_place if isinstance(w_place, W_Tuple) else tuple_from(w_place)).items
        if not 4 <= len(place) <= 6:
            limit = "at least 4" if len(place) < 4 else "at most 6"
            raise errors.type_error(f"function takes {limit} arguments ({len(place)} given)")
        if len(place) == 5:
            raise errors.type_error("end_offset must be provided when end_lineno is provided")
        if w_self.storage is not None or not isinstance(w_place, W_Tuple):
            for index, field in enumerate(SYNTAX_PLACE):
                field.write(w_self, place[index] if index < len(place) else w_None)


@method(errors.SYNTAX_ERROR, "__str__")
def syntax_error_str(self: W_Exception, /) -> str:
    w_file, w_line = SYNTAX_PLACE[0].read(self), SYNTAX_PLACE[1].read(self)
    place: list[str] = []
    if isinstance(w_file, W_Str):
        place.append(w_file.text[w_file.text.rfind("/") + 1 :])
    if isinstance(w_line, W_Int):
        place.append(f"line {w_line.value}")
    message = SYNTAX_MESSAGE.read(self).to_str()
    return message if len(place) == 0 else f"{message} ({', '.join(place)})"


def _unicode_init(fields: Array[Field], args: Array[W_Root], keywords: Array[W_Str] | None) -> None:
    w_self = _initialize(args, keywords)
    if len(args) - 1 != len(fields):
        given = len(args) - 1
        raise errors.type_error(f"function takes exactly {len(fields)} arguments ({given} given)")
    subject = len(fields) - 4
    for index, field in enumerate(fields):
        w_value = args[1 + index]
        if index == subject + 1 or index == subject + 2:
            w_value = w_value if isinstance(w_value, W_Int) else new_int(space.to_word(w_value))
        elif index == subject and w_self.w_type.is_subtype(errors.UNICODE_DECODE_ERROR):
            w_value = w_value if isinstance(w_value, W_Bytes) else new_byte_string(data_of(w_value))
        elif not isinstance(w_value.plain(), W_Str):
            kind = "None" if w_value is w_None else errors.type_name(w_value)
            raise errors.type_error(f"argument {index + 1} must be str, not {kind}")
        if field.read(w_self) is not w_value:
            field.write(w_self, w_value)


def _unicode_str(verb: str, fields: Array[Field], self: W_Exception, /) -> str:
    first = len(fields) - 4
    w_object = fields[first].read(self)
    if w_object is w_None:
        return exception_str(self)
    start = space.to_word(fields[first + 1].read(self))
    end = space.to_word(fields[first + 2].read(self))
    what = f"{'bytes' if verb == 'decode' else 'characters'} in position {start}-{end - 1}"
    if 0 <= start < w_object.length() and end == start + 1:
        what = f"{_describe_unit(w_object.getitem(new_int(start)))} in position {start}"
    codec = f"'{fields[0].read(self).to_str()}' codec " if first > 0 else ""
    return f"{codec}can't {verb} {what}: {fields[first + 3].read(self).to_str()}"


def _describe_unit(w_unit: W_Root) -> str:
    if isinstance(w_unit, W_Int):
        return "byte 0x" + w_unit.to_format("02x")
    return f"character '{escape(point_at(w_unit.to_str(), 0))}'"


for _w_type, _verb in (
    (errors.UNICODE_ENCODE_ERROR, "encode"),
    (errors.UNICODE_DECODE_ERROR, "decode"),
    (errors.UNICODE_TRANSLATE_ERROR, "translate"),
):
    _names = ["encoding", "object", "start", "end", "reason"][_verb == "translate" :]
    _parts = array_of(Field, [_field(_w_type, n, i, len(_names)) for i, n in enumerate(_names)])
    gateway.add_method(_w_type, "__init__", _unicode_init, _parts)
    gateway.add_method(_w_type, "__str__", _unicode_str, _verb, _parts)
