"""The attributes of code objects, frames and tracebacks."""

from __future__ import annotations

from interp import code as codes
from interp.callers import innermost_frame, stand_in
from interp.code import FIRST_VARIABLE, POSITION_SIZE, Code
from interp.engine import Engine
from interp.frame import Frame
from interp.objects import errors
from interp.objects.base import OperationError, W_Root
from interp.objects.descriptors import address_of
from interp.objects.dicts import W_Dict
from interp.objects.exceptions import W_Traceback
from interp.objects.functions import W_Cell
from interp.objects.gateway import constructor, getter, method, setter
from interp.objects.ints import new_int
from interp.objects.lists import W_List
from interp.objects.singletons import w_None
from interp.objects.strings import new_str
from interp.objects.tuples import W_Tuple
from interp.objects.types import CODE, FRAME, TRACEBACK
from translator.restricted.arrays import array_of, new_array
from translator.restricted.context import current
from translator.restricted.hints import not_none

_OPTIMIZED, _NEW_LOCALS, _REST, _OPTIONS, _NESTED = 1, 2, 4, 8, 16
_FLAVOR_FLAGS = array_of(int, [0x20, 0x120, 0x80, 0x200])


def running_frame(name: str) -> Frame:
    """The frame that called the built-in function of that name."""
    frame = innermost_frame()
    if frame is None:
        raise _untracked(name)
    return frame


def _untracked(name: str) -> OperationError:
    return errors.runtime_error(
        f"frames are kept only for a program that spells out '{name}' in its source"
    )


@getter(CODE)
def co_name(self: Code) -> W_Root:
    return self.name


@getter(CODE)
def co_qualname(self: Code) -> W_Root:
    return self.qualname


@getter(CODE)
def co_filename(self: Code) -> str:
    return self.module.file()


@getter(CODE)
def co_firstlineno(self: Code) -> int:
    return self.first_line


@getter(CODE)
def co_argcount(self: Code) -> int:
    return 0 if self.kind == codes.CLASS_BODY else self.positional


@getter(CODE)
def co_posonlyargcount(self: Code) -> int:
    return self.positional_only


@getter(CODE)
def co_kwonlyargcount(self: Code) -> int:
    return self.keyword_only


@getter(CODE)
def co_flags(self: Code) -> int:
    if self.kind in (codes.CLASS_BODY, codes.MODULE_BODY):
        return 0 if self.flavor == codes.GENERATOR else _FLAVOR_FLAGS[self.flavor]
    flags = _OPTIMIZED | _NEW_LOCALS | _REST * self.has_rest | _OPTIONS * self.has_options
    flags |= _NESTED * ("<locals>" in self.qualname.text)
    return flags | _FLAVOR_FLAGS[self.flavor] * (self.kind == codes.GENERATOR_BODY)


def _variables(code: Code, start: int, stop: int, cells: bool) -> W_Tuple:
    w_names = W_List()
    for index in range(start, stop):
        if code.is_cell[index] == cells or (not cells and index < code.parameter_count()):
            w_names.add(code.variables[index])
    return W_Tuple(w_names.to_array())


@getter(CODE)
def co_varnames(self: Code) -> W_Tuple:
    return _variables(self, int(self.kind == codes.CLASS_BODY), len(self.variables), False)


@getter(CODE)
def co_nlocals(self: Code) -> int:
    return len(co_varnames(self).items)


@getter(CODE)
def co_cellvars(self: Code) -> W_Root:
    return _variables(self, 0, len(self.variables) - self.free_count, True)


@getter(CODE)
def co_freevars(self: Code) -> W_Root:
    return _variables(self, len(self.variables) - self.free_count, len(self.variables), True)


@method(CODE, "__repr__")
def code_repr(self: Code, /) -> str:
    place = f'file "{self.module.file()}", line {self.first_line}'
    return f"<code object {self.name.text} at {address_of(self)}, {place}>"


@getter(FRAME)
def f_back(self: Frame) -> W_Root:
    if not current(Engine).tracks_frames:
        raise _untracked("_getframe")
    if self.back is None or (self.code.kind == codes.GENERATOR_BODY and not _is_running(self)):
        return w_None
    return self.back


@getter(FRAME)
def f_code(self: Frame) -> W_Root:
    return self.code


@getter(FRAME)
def f_globals(self: Frame) -> W_Root:
    return self.function().globals.w_mapping


@getter(FRAME)
def f_builtins(self: Frame) -> W_Root:
    return self.function().globals.w_fallback


@getter(FRAME)
def f_lineno(self: Frame) -> int:
    # A frame that has returned no longer knows where; its last line is the likeliest.
    if self.pc < 0:
        return self.code.line_at(len(self.code.ops))
    is_suspended = self.code.kind == codes.GENERATOR_BODY and not _is_running(self)
    return self.code.line_at(self.pc - int(is_suspended))


def _is_running(frame: Frame) -> bool:
    running = current(Engine).frame
    while running is not None and running is not frame:
        running = running.back
    return running is not None


@getter(FRAME)
def f_locals(self: Frame) -> W_Root:
    code = self.code
    if code.kind == codes.MODULE_BODY:
        return f_globals(self)
    if code.kind == codes.CLASS_BODY:
        return not_none(self.registers[FIRST_VARIABLE])
    if self.is_stand_in:
        raise _untracked("f_locals")
    w_locals = self.w_locals
    if not isinstance(w_locals, W_Dict):
        w_locals = W_Dict()
        self.w_locals = w_locals
    for index, name in enumerate(code.variables):
        w_value = self.registers[FIRST_VARIABLE + index]
        if code.is_cell[index] and isinstance(w_value, W_Cell):
            w_value = w_value.w_value
        if w_value is None:
            w_locals.remove(name)
        else:
            w_locals.put(name, w_value)
    return w_locals


@method(FRAME, "__repr__")
def frame_repr(self: Frame, /) -> str:
    place = f"file '{self.code.module.file()}', line {f_lineno(self)}"
    return f"<frame at {address_of(self)}, {place}, code {self.code.name.text}>"


class W_MadeTraceback(W_Traceback):
    """One that the program has made, with a line and an offset of its choice."""

    line: int
    offset: int


@constructor(TRACEBACK)
def new_traceback(w_tb_next: W_Root, w_tb_frame: W_Root, tb_lasti: int, tb_lineno: int) -> W_Root:
    if not isinstance(w_tb_frame, Frame):
        given = errors.type_name(w_tb_frame)
        raise errors.type_error(f"traceback() argument 'tb_frame' must be frame, not {given}")
    code, pc = w_tb_frame.code, -1
    for record in range(0, len(code.positions), POSITION_SIZE):
        start = code.positions[record]
        if code.line_at(start) == tb_lineno and (pc < 0 or _offset_of(code, start) == tb_lasti):
            pc = start
    w_traceback = W_MadeTraceback(code, max(pc, 0), w_tb_frame, None)
    w_traceback.line, w_traceback.offset = tb_lineno, tb_lasti
    set_next(w_traceback, w_tb_next)
    return w_traceback


@getter(TRACEBACK)
def tb_frame(self: W_Traceback) -> W_Root:
    if self.w_frame is not None:
        return self.w_frame
    if not current(Engine).tracks_frames:
        raise _untracked("tb_frame")
    return stand_in(self.code, self.pc)


@getter(TRACEBACK)
def tb_lineno(self: W_Traceback) -> int:
    return self.line if isinstance(self, W_MadeTraceback) else self.code.line_at(self.pc)


def _offset_of(code: Code, pc: int) -> int:
    """As if each entry of `co_positions` were one of CPython's two-byte instructions."""
    return 2 * (code.position_at(pc) // POSITION_SIZE)


@getter(TRACEBACK)
def tb_lasti(self: W_Traceback) -> int:
    return self.offset if isinstance(self, W_MadeTraceback) else _offset_of(self.code, self.pc)


@getter(FRAME)
def f_lasti(self: Frame) -> int:
    return _offset_of(self.code, max(self.pc, 0))


@method(FRAME)
def clear(self: Frame, /) -> None:
    """The variables stay until the VM collects the frame."""
    if _is_running(self):
        raise errors.runtime_error("cannot clear an executing frame")


@method(CODE)
def co_positions(self: Code, /) -> W_Root:
    w_positions = W_List()
    for record in range(0, len(self.positions), POSITION_SIZE):
        items = new_array(W_Root, POSITION_SIZE - 1)
        for field in range(len(items)):
            number = self.positions[record + 1 + field]
            items[field] = w_None if number < 0 else new_int(number)
        w_positions.add(W_Tuple(items))
    return w_positions.iterate()


@method(TRACEBACK, "__dir__")
def traceback_dir(self: W_Traceback, /) -> W_Root:
    w_names = W_List()
    for name in ("tb_frame", "tb_next", "tb_lasti", "tb_lineno"):
        w_names.add(new_str(name))
    return w_names


@getter(TRACEBACK)
def tb_next(self: W_Traceback) -> W_Root:
    return w_None if self.w_next is None else self.w_next


@setter(TRACEBACK, "tb_next")
def set_next(self: W_Traceback, w_value: W_Root | None = None) -> None:
    if w_value is None:
        raise errors.type_error("can't delete tb_next attribute")
    w_next = w_value if isinstance(w_value, W_Traceback) else None
    if w_next is None and w_value is not w_None:
        raise errors.type_error(f"expected traceback object, got '{errors.type_name(w_value)}'")
    w_link = w_next
    while w_link is not None:
        if w_link is self:
            raise errors.value_error("traceback loop detected")
        w_link = w_link.w_next
    self.w_next = w_next
