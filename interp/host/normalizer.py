"""Turns CPython 3.11's stack bytecode into the interpreter's register instructions.

With `bytecode311`, this is all of the interpreter that knows that version's bytecode.
"""

from __future__ import annotations

import dis
from typing import Protocol

from interp.code import (
    CLASS_BODY,
    FIRST_VARIABLE,
    GENERATOR,
    MODULE_BODY,
    RESULT_REGISTER,
    Code,
    KeywordNames,
)
from interp.host.assembler import Assembler, Handler, Label
from interp.host.bytecode311 import ENDINGS, HostCode
from interp.host.reach import COMPILER_NAMES
from interp.host.stack import Entry, Stack
from interp.modules.registry import BUILTINS
from interp.objects import errors
from interp.objects import operators as ops
from interp.objects.base import W_Root
from interp.objects.strings import W_Str, intern
from translator.restricted.arrays import array_of

_BINARY = {symbol: op for op, symbol in enumerate(ops.BINARY_SYMBOLS)}
_UNARY = {"UNARY_NEGATIVE": ops.NEG, "UNARY_POSITIVE": ops.POS, "UNARY_INVERT": ops.INVERT}
_IGNORED = frozenset({"NOP", "RESUME", "PRECALL", "EXTENDED_ARG"})
# These touch the stack alone, so they cannot raise.
_SHUFFLES = _IGNORED | {"SWAP", "COPY", "POP_TOP", "LOAD_CONST", "PUSH_NULL"}
# Opcode -> instruction, and how many operands it pops.
_PRODUCERS = {
    "UNARY_NOT": ("not", 1),
    "BINARY_SUBSCR": ("get_item", 2),
    "GET_ITER": ("get_iterator", 1),
    "GET_YIELD_FROM_ITER": ("get_delegate", 1),
    "GET_AITER": ("get_async_iterator", 1),
    "ASYNC_GEN_WRAP": ("wrap_yielded", 1),
    "PREP_RERAISE_STAR": ("combine_raised", 2),
    "LIST_TO_TUPLE": ("list_to_tuple", 1),
    "LOAD_BUILD_CLASS": ("load_build_class", 0),
}
# These read their operands and leave them on the stack.
_INSPECTORS = {
    "GET_LEN": ("get_length", 1),
    "MATCH_SEQUENCE": ("match_sequence", 1),
    "MATCH_MAPPING": ("match_mapping", 1),
    "MATCH_KEYS": ("match_keys", 2),
    "GET_ANEXT": ("next_awaitable", 1),
}
_CONSUMERS = {
    "STORE_SUBSCR": ("set_item", 3),
    "DELETE_SUBSCR": ("delete_item", 2),
    "RETURN_VALUE": ("return", 1),
    "POP_EXCEPT": ("leave_handler", 1),
    "IMPORT_STAR": ("import_star", 1),
}
_COLLECTORS = {
    "LIST_APPEND": ("list_append", 1),
    "LIST_EXTEND": ("list_extend", 1),
    "SET_ADD": ("set_add", 1),
    "SET_UPDATE": ("set_update", 1),
    "MAP_ADD": ("dict_add", 2),
    "DICT_UPDATE": ("dict_update", 1),
}
_BUILDERS = {
    "BUILD_TUPLE": ("build_tuple", 1),
    "BUILD_LIST": ("build_list", 1),
    "BUILD_SET": ("build_set", 1),
    "BUILD_STRING": ("build_string", 1),
    "BUILD_MAP": ("build_dict", 2),
}
# Called with no arguments, these look at their caller's frame.
_FRAME_BUILTINS = frozenset({"globals", "vars", "dir"})


class Surroundings(Protocol):
    """What normalizing one code object needs from its module."""

    def constant(self, value: object) -> W_Root: ...
    def slot(self, name: str, *, stored: bool = False) -> int: ...
    def note_import(self, code: Code, line: int, name: str, names: object, level: int) -> None: ...
    def cold_import(self, name: str, names: object, level: int) -> str | None: ...
    def note_frame_use(self, code: Code) -> None: ...


class Normalizer:
    def __init__(
        self, code: Code, host: HostCode, constants: tuple[object, ...], module: Surroundings
    ) -> None:
        self.code = code
        self.host = host
        self.host_constants = constants
        self.module = module
        self.out = Assembler()
        # A class body gets its namespace as a first parameter that CPython's does not have.
        self.first_variable = FIRST_VARIABLE + (code.kind == CLASS_BODY)
        self.stack = Stack(self.out, FIRST_VARIABLE + len(code.variables))
        self.labels: dict[int, Label] = {}
        self.shapes: dict[int, list[Entry]] = {}
        self.index = 0
        self.reachable = True
        self.keywords = self.nothing = self.out.constant(None)
        self.stored_names: set[str] = set()
        self.frame_builtins = 0
        self.method_position = self.out.position

    def run(self) -> None:
        handler_starts = {handler.target for handler in self.host.handlers if handler is not None}
        while self.index < len(self.host.instructions):
            if self.index in self.host.targets or self.index in handler_starts:
                self._start_block()
            if self.reachable:
                self._translate(self.host.instructions[self.index])
            self.index += 1
        if self.frame_builtins > 0:
            self.module.note_frame_use(self.code)
        self.out.finish(self.code)
        self.code.register_count = self.stack.register_count

    def _start_block(self) -> None:
        if self.reachable:
            self._label(self.index)
            if (instr := self.host.instructions[self.index]).opname == "FOR_ITER":
                self._locate(instr)
                self._enter_loop()
        self.reachable = self.index in self.shapes
        if self.reachable:
            self.stack.entries = list(self.shapes[self.index])
            self.out.place(self.labels[self.index])

    def _enter_loop(self) -> None:
        iterator = self.stack.peek(1)
        if self.code.name.text == "<listcomp>":
            turns = [each for each in self.host.instructions if "BACKWARD" in each.opname]
            if len(turns) == 1 and not turns[0].is_jump_target:
                self.out.emit("expect_items", self.stack.peek(2), iterator)
        self.out.emit("enter_loop", iterator)

    def _label(self, index: int) -> Label:
        """Settle the stack for a jump to that instruction."""
        self.stack.settle(len(self.stack.entries))
        self.shapes.setdefault(index, list(self.stack.entries))
        return self.labels.setdefault(index, Label())

    def _locate(self, instr: dis.Instruction) -> None:
        where = instr.positions
        if where is not None and where.lineno is not None:
            columns = [-1 if n is None else n for n in (where.col_offset, where.end_col_offset)]
            self.out.position = (where.lineno, where.end_lineno or 0, columns[0], columns[1])
        if instr.opname not in _SHUFFLES:
            self._enter_handler_range()

    def _translate(self, instr: dis.Instruction) -> None:
        name, arg, stack = instr.opname, instr.arg or 0, self.stack
        self._locate(instr)
        if name in _PRODUCERS:
            self._produce(_PRODUCERS[name][0], *stack.pop_many(_PRODUCERS[name][1]))
        elif name in _INSPECTORS:
            instruction, count = _INSPECTORS[name]
            self._produce(instruction, *map(stack.peek, range(count, 0, -1)))
        elif name in _CONSUMERS:
            self.out.emit(_CONSUMERS[name][0], *stack.pop_many(_CONSUMERS[name][1]))
        elif name in _COLLECTORS:
            operands = stack.pop_many(_COLLECTORS[name][1])
            self.out.emit(_COLLECTORS[name][0], stack.peek(arg), *operands)
        elif name in _BUILDERS:
            self._produce(_BUILDERS[name][0], stack.pop_many(arg * _BUILDERS[name][1]))
        elif name in _UNARY:
            self._produce("unary", _UNARY[name], stack.pop())
        elif "JUMP" in name:
            self._jump(name, self.host.index_of[instr.argval])
        elif name not in _IGNORED:
            getattr(self, name)(arg, instr.argval)
        if name in ENDINGS:
            self.reachable = False

    def _enter_handler_range(self) -> None:
        handler = self.host.handlers[self.index]
        if handler is None:
            self.out.handler = None
            return
        self.stack.settle(handler.depth)
        shape = self.stack.entries[: handler.depth] + [Entry(None)] * handler.pushes_offset
        register = self.stack.register_at(len(shape))
        self.shapes.setdefault(handler.target, [*shape, Entry(register)])
        self.out.handler = Handler(self.labels.setdefault(handler.target, Label()), register)

    def _following(self, distance: int = 1) -> dis.Instruction | None:
        """A later instruction, if control and the handler are the same there."""
        index = self.index + distance
        if (
            index in self.host.targets
            or self.host.handlers[index] != self.host.handlers[self.index]
        ):
            return None
        return self.host.instructions[index]

    def _target(self, *keep: int) -> int:
        """Where a result goes: straight into the variable that it is stored in next, if any."""
        store = self._following()
        if store is not None and store.opname == "STORE_FAST":
            register = self.first_variable + (store.arg or 0)
            if not self.stack.uses(register):
                self.index += 1
                return register
        return self.stack.push_new(*keep)

    def _produce(self, instruction: str, *operands: object) -> None:
        self.out.emit(instruction, *operands, self._target())

    def _constant(self, value: object) -> int:
        return self.out.constant(self.module.constant(value))

    def _jump(self, name: str, target: int) -> None:
        stack = self.stack
        if name == "JUMP_BACKWARD" and self.host.instructions[target].opname == "FOR_ITER":
            stack.settle(len(stack.entries))
            self.out.emit("poll_iteration", stack.entries[-1].source)
        elif "BACKWARD" in name:
            self.out.emit("poll")
        if name.startswith("JUMP_") and not name.endswith("_OR_POP"):
            self.out.emit("jump", self._label(target))
            return
        wanted = int("TRUE" in name or name.endswith("IF_NONE"))
        instruction = "jump_if_none" if "NONE" in name else "jump_if"
        if name.endswith("_OR_POP"):
            label = self._label(target)
            self.out.emit(instruction, wanted, stack.pop(), label)
        else:
            stack.settle(len(stack.entries) - 1)
            tested = stack.pop()
            self.out.emit(instruction, wanted, tested, self._label(target))

    # One method for each remaining opcode, by its name.
    def POP_TOP(self, arg: int, value: object) -> None:
        self.stack.entries.pop()

    def PUSH_NULL(self, arg: int, value: object) -> None:
        self.stack.entries.append(Entry(None, "call"))

    def COPY(self, arg: int, value: object) -> None:
        self.stack.entries.append(self.stack.entries[-arg])

    def SWAP(self, arg: int, value: object) -> None:
        entries = self.stack.entries
        entries[-1], entries[-arg] = entries[-arg], entries[-1]

    def LOAD_CONST(self, arg: int, value: object) -> None:
        self.stack.push(self._constant(value))

    def LOAD_ASSERTION_ERROR(self, arg: int, value: object) -> None:
        self.stack.push(self.out.constant(errors.ASSERTION_ERROR))

    def RETURN_GENERATOR(self, arg: int, value: object) -> None:
        self.stack.entries.append(Entry(None))

    def _check_bound(self, arg: int, name: str) -> None:
        if not self.host.bound[self.index] >> arg & 1:
            self.out.emit("check_bound", self.first_variable + arg, name)

    def LOAD_FAST(self, arg: int, name: str) -> None:
        self._check_bound(arg, name)
        self.stack.push(self.first_variable + arg)

    def STORE_FAST(self, arg: int, name: str) -> None:
        source = self.stack.pop()
        self.stack.release(self.first_variable + arg, source)
        self.out.emit("move", source, self.first_variable + arg)

    def DELETE_FAST(self, arg: int, name: str) -> None:
        self._check_bound(arg, name)
        self.stack.push(self.nothing)
        self.STORE_FAST(arg, name)

    def MAKE_CELL(self, arg: int, name: str) -> None:
        register = self.first_variable + arg
        is_parameter = register < FIRST_VARIABLE + self.code.parameter_count()
        self.out.emit("make_cell", register if is_parameter else self.nothing, register)

    def COPY_FREE_VARS(self, arg: int, value: object) -> None:
        for index in range(arg):
            self.out.emit("load_closure", index, self.stack.first - arg + index)

    def LOAD_CLOSURE(self, arg: int, name: str) -> None:
        self.stack.push(self.first_variable + arg)

    def LOAD_DEREF(self, arg: int, name: str) -> None:
        register = self.first_variable + arg
        is_free = register >= self.stack.first - self.code.free_count
        self._produce("load_cell", register, name, int(is_free))

    def LOAD_CLASSDEREF(self, arg: int, name: str) -> None:
        self._produce("load_class_cell", FIRST_VARIABLE, self.first_variable + arg, name)

    def STORE_DEREF(self, arg: int, name: str) -> None:
        self.out.emit("store_cell", self.first_variable + arg, self.stack.pop())

    def DELETE_DEREF(self, arg: int, name: str) -> None:
        register = self.first_variable + arg
        is_free = register >= self.stack.first - self.code.free_count
        self.out.emit("load_cell", register, name, int(is_free), self.stack.free_register())
        self.out.emit("store_cell", register, self.nothing)

    def _prepare_collection(self, name: str) -> None:
        """Before `gc.collect`, or a function that is named after it."""
        if name.endswith("collect"):
            self.stack.clear_unused(self.nothing)

    def LOAD_GLOBAL(self, arg: int, name: str) -> None:
        self._prepare_collection(name)
        if arg & 1:
            self.PUSH_NULL(0, None)
        self._load_named(name, "load_global", self.module.slot(name))

    def _load_named(self, name: str, instruction: str, *operands: object) -> None:
        entries = self.stack.entries
        self.frame_builtins += name in _FRAME_BUILTINS
        if entries and entries[-1] == Entry(None, "call"):
            entries[-1] = Entry(None, "call", name)
            if name in COMPILER_NAMES and self.code.module.features and self._is_called_next():
                self.out.emit(instruction, *operands, self.stack.push_new())
                return self._produce("show_features", self.stack.pop())
        self._produce(instruction, *operands)

    def _is_called_next(self) -> bool:
        return self.host.instructions[self.index + 1].opname not in ("LOAD_ATTR", "LOAD_METHOD")

    def STORE_GLOBAL(self, arg: int, name: str) -> None:
        self.out.emit("store_global", self.module.slot(name, stored=True), self.stack.pop())

    def DELETE_GLOBAL(self, arg: int, name: str) -> None:
        self.out.emit("delete_global", name)

    def LOAD_NAME(self, arg: int, name: str) -> None:
        if self.code.kind == MODULE_BODY:
            self.LOAD_GLOBAL(0, name)
        else:
            is_stored = int(name in self.stored_names)
            self._load_named(name, "load_name", FIRST_VARIABLE, self.module.slot(name), is_stored)

    def STORE_NAME(self, arg: int, name: str) -> None:
        if self.code.kind == MODULE_BODY:
            self.STORE_GLOBAL(arg, name)
        else:
            self.stored_names.add(name)
            self.out.emit("store_name", FIRST_VARIABLE, name, self.stack.pop())

    def DELETE_NAME(self, arg: int, name: str) -> None:
        if self.code.kind == MODULE_BODY:
            self.DELETE_GLOBAL(arg, name)
        else:
            self.out.emit("delete_name", FIRST_VARIABLE, name)

    def SETUP_ANNOTATIONS(self, arg: int, value: object) -> None:
        namespace = FIRST_VARIABLE
        if self.code.kind == MODULE_BODY:
            namespace = self.stack.free_register()
            self.out.emit("load_globals", namespace)
        self.out.emit("set_up_annotations", namespace)

    def IMPORT_NAME(self, arg: int, name: str) -> None:
        loads = [i for i in self.host.instructions[: self.index][-4:] if i.opname == "LOAD_CONST"]
        level, names = loads[-2].argval, loads[-1].argval
        self.module.note_import(self.code, self.out.position[0], name, names, level)
        wanted, cold = self.stack.pop_many(2)[1], self.module.cold_import(name, names, level)
        if cold is None:
            self._produce("import_module", name, wanted, level)
        else:
            # Inference does not look into this function.
            importer = self.out.constant(BUILTINS.members.get(intern("__import__")))
            args = [self._constant(cold), self._constant(None), self._constant(None), wanted]
            self._produce("call", importer, self.nothing, args)

    def IMPORT_FROM(self, arg: int, name: str) -> None:
        self._produce("import_from", self.stack.peek(), name)

    def LOAD_ATTR(self, arg: int, name: str) -> None:
        self._prepare_collection(name)
        self._produce("get_attribute", self.stack.pop(), name)

    def STORE_ATTR(self, arg: int, name: str) -> None:
        self.out.emit("set_attribute", *self.stack.pop_many(2), name)

    def DELETE_ATTR(self, arg: int, name: str) -> None:
        self.out.emit("set_attribute", self.nothing, self.stack.pop(), name)

    def BINARY_OP(self, arg: int, value: object) -> None:
        symbol = self.host.instructions[self.index].argrepr
        instruction = "inplace" if symbol.endswith("=") else "binary"
        self._produce(instruction, _BINARY[symbol.removesuffix("=")], *self.stack.pop_many(2))

    def COMPARE_OP(self, arg: int, symbol: str) -> None:
        self._produce("compare", ops.COMPARISON_SYMBOLS.index(symbol), *self.stack.pop_many(2))

    def IS_OP(self, arg: int, value: object) -> None:
        self._produce("is", arg, *self.stack.pop_many(2))

    def CONTAINS_OP(self, arg: int, value: object) -> None:
        self._produce("contains", arg, *self.stack.pop_many(2))

    def BUILD_SLICE(self, arg: int, value: object) -> None:
        self._produce("build_slice", *[*self.stack.pop_many(arg), self._constant(None)][:3])

    def BUILD_CONST_KEY_MAP(self, arg: int, value: object) -> None:
        load = next(
            i
            for i in self.host.instructions[self.index - 2 : self.index][::-1]
            if i.opname == "LOAD_CONST"
        )
        pairs = zip(map(self._constant, load.argval), self.stack.pop_many(arg + 1), strict=False)
        self._produce("build_dict", [source for pair in pairs for source in pair])

    def DICT_MERGE(self, arg: int, value: object) -> None:
        mapping = self.stack.pop()
        self.out.emit("merge_options", self.stack.peek(arg + 2), self.stack.peek(arg), mapping)

    def FORMAT_VALUE(self, arg: int, value: object) -> None:
        spec = self.stack.pop() if arg & 4 else self._constant("")
        self._produce("format_value", self.stack.pop(), spec, arg & 3)

    def UNPACK_SEQUENCE(self, arg: int, value: object) -> None:
        self.out.emit("unpack", self.stack.pop(), arg, self._push_unpacked(arg))

    def UNPACK_EX(self, arg: int, value: object) -> None:
        before, after, source = arg & 0xFF, arg >> 8, self.stack.pop()
        self.out.emit("unpack_star", source, before, after, self._push_unpacked(before + 1 + after))

    def _push_unpacked(self, count: int) -> list[int]:
        return [self.stack.push_new() for _ in range(count)][::-1]

    def FOR_ITER(self, arg: int, offset: int) -> None:
        self.stack.settle(len(self.stack.entries))
        iterator = self.stack.entries.pop()
        end = self._label(self.host.index_of[offset])
        self.stack.entries.append(iterator)
        self.out.emit("next_item", iterator.source, self._target(), end)

    def LOAD_METHOD(self, arg: int, name: str) -> None:
        self._prepare_collection(name)
        receiver = self.stack.pop()
        if self._has_inert_arguments():
            self.stack.entries += [Entry(None, "call_method", name), Entry(receiver)]
            self.method_position = self.out.position
            return
        method = self.stack.free_register(receiver)
        self.out.emit("find_method", receiver, name, method)
        self.stack.entries.append(Entry(method, "call_found", name))
        self.out.emit("method_receiver", method, receiver, name, self.stack.push_new())

    def _has_inert_arguments(self) -> bool:
        """Whether nothing can happen between finding a method and calling it."""
        count = 0
        while (instr := self._following(count + 1)) is not None:
            if instr.opname in ("PRECALL", "KW_NAMES"):
                call = instr if instr.opname == "PRECALL" else self._following(count + 2)
                return call is not None and call.opname == "PRECALL" and call.arg == count
            bound = self.host.bound[self.index] >> (instr.arg or 0) & 1
            if instr.opname != "LOAD_CONST" and not (instr.opname == "LOAD_FAST" and bound):
                return False
            count += 1
        return False

    def KW_NAMES(self, arg: int, value: object) -> None:
        names = self.host_constants[arg]
        assert isinstance(names, tuple)
        keywords = KeywordNames()
        keywords.names = array_of(W_Str, map(intern, names))
        self.keywords = self.out.constant(keywords)

    def CALL(self, arg: int, value: object) -> None:
        keywords, self.keywords = self.keywords, self.nothing
        callee, *args = self.stack.pop_many(arg + 1)
        under = self.stack.entries.pop()
        if under.call == "call_method":
            pc = len(self.out.ops)
            self._produce("call_method", under.name, keywords, [callee, *args])
            self.out.note_lookup(pc, self.method_position)
        elif under.call == "call_found":
            self._produce("call_found", under.source, keywords, [callee, *args])
        elif under.call == "":
            self._produce("call", under.source, keywords, [callee, *args])
        elif under.name == "super" and not args and self._can_call_super():
            self._call_super(callee)
        elif under.name == "globals" and not args:
            self.frame_builtins -= 1
            self._produce("call_globals", callee)
        else:
            self.frame_builtins -= under.name in _FRAME_BUILTINS and bool(args)
            self._produce("call", callee, keywords, args)

    def _can_call_super(self) -> bool:
        return self.code.positional > 0 and intern("__class__") in self.code.variables

    def _call_super(self, callee: int) -> None:
        cell = FIRST_VARIABLE + self.code.variables.index(intern("__class__"))
        first = FIRST_VARIABLE
        if self.code.is_cell[0]:
            first = self.stack.free_register(callee)
            self.out.emit("cell_contents", FIRST_VARIABLE, first)
        self._produce("call_super", callee, cell, first)

    def CALL_FUNCTION_EX(self, arg: int, value: object) -> None:
        options = self.stack.pop() if arg & 1 else self.nothing
        callee, args = self.stack.pop_many(2)
        self.stack.entries.pop()
        self._produce("call_spread", callee, args, options)

    def MAKE_FUNCTION(self, arg: int, value: object) -> None:
        code, empty = self.stack.pop(), self._constant(())
        closure = self.stack.pop() if arg & 8 else empty
        annotations = self.stack.pop() if arg & 4 else self.nothing
        keyword_defaults = self.stack.pop() if arg & 2 else self.nothing
        defaults = self.stack.pop() if arg & 1 else empty
        self._produce("make_function", code, defaults, keyword_defaults, annotations, closure)

    def YIELD_VALUE(self, arg: int, value: object) -> None:
        item, taken = self.stack.pop(), Label()
        if self.code.name.text == "<genexpr>" and self.code.flavor == GENERATOR:
            self.code.pours = self.code.receives = True
            self.out.emit("offer", RESULT_REGISTER, item, taken)
        self.out.emit("yield", item)
        self.out.place(taken)
        if self.host.instructions[self.index + 2].opname == "POP_TOP" and self._following(2):
            self.stack.entries.append(Entry(None))
        else:
            self.code.receives = True
            self.out.emit("move", RESULT_REGISTER, self.stack.push_new())

    def SEND(self, arg: int, offset: int) -> None:
        """The whole loop of `yield from`."""
        self.stack.settle(len(self.stack.entries))
        iterator, sent = self.stack.pop_many(2)
        again, end = Label(), Label()
        self.out.place(again)
        self.out.emit("send", iterator, sent, sent, end)
        self.out.emit("yield", sent)
        self.out.delegations += [len(self.out.ops), iterator, end]
        self.out.emit("move", RESULT_REGISTER, sent)
        self.out.emit("jump", again)
        self.out.place(end)
        self.out.emit("delegated_result", self.stack.push_new())
        self.code.receives = True
        self.index = self.host.index_of[offset] - 1

    def RAISE_VARARGS(self, arg: int, value: object) -> None:
        if arg == 0:
            self.out.emit("reraise", self.nothing)
        else:
            self.out.emit("raise", *[*self.stack.pop_many(arg), self.nothing][:2])

    def RERAISE(self, arg: int, value: object) -> None:
        self.out.emit("reraise", self.stack.pop())

    def PUSH_EXC_INFO(self, arg: int, value: object) -> None:
        exception = self.stack.pop()
        self.out.emit("enter_handler", exception, self.stack.push_new(exception))
        self.stack.push(exception)

    def CHECK_EXC_MATCH(self, arg: int, value: object) -> None:
        classes = self.stack.pop()
        self._produce("match_exception", self.stack.peek(), classes)

    def CHECK_EG_MATCH(self, arg: int, value: object) -> None:
        operands = self.stack.pop_many(2)
        self.out.emit("match_group", *operands, [self.stack.push_new(), self.stack.push_new()])

    def MATCH_CLASS(self, arg: int, value: object) -> None:
        self._produce("match_class", *self.stack.pop_many(3), arg)

    def GET_AWAITABLE(self, arg: int, value: object) -> None:
        self._produce("get_awaitable", self.stack.pop(), arg)

    def END_ASYNC_FOR(self, arg: int, value: object) -> None:
        self.out.emit("end_async_for", self.stack.pop_many(2)[1])

    def BEFORE_WITH(self, arg: int, value: object) -> None:
        self._enter_context("__enter__", "__exit__")

    def BEFORE_ASYNC_WITH(self, arg: int, value: object) -> None:
        self._enter_context("__aenter__", "__aexit__")

    def _enter_context(self, enter_name: str, exit_name: str) -> None:
        manager = self.stack.pop()
        leave = self.stack.push_new(manager)
        enter = self.stack.push_new(manager)
        self.out.emit("find_context_method", manager, enter_name, enter)
        self.out.emit("find_context_method", manager, exit_name, leave)
        self.out.emit("call", enter, self.nothing, [], enter)

    def WITH_EXCEPT_START(self, arg: int, value: object) -> None:
        self._produce("exit_context", self.stack.peek(4), self.stack.peek())
