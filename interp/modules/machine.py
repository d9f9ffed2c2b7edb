"""The hidden module that describes the interpreter to the run-time compiler, and makes its code.

`interp.compiler.machine` is the compiler's view of it.
"""

from __future__ import annotations

from interp import code as codes
from interp import frame
from interp.code import Code, KeywordNames, ModuleCode
from interp.engine import Engine
from interp.instructions import dispatch, expressions
from interp.modules.registry import BuiltinModule
from interp.objects import attributes, coroutines, generators, operators, space
from interp.objects.base import W_Root
from interp.objects.ints import W_Int
from interp.objects.lists import W_List
from interp.objects.strings import W_Str, intern
from interp.objects.table import W_Table
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import (
    Array,
    Int32s,
    array_of,
    as_nullable,
    new_array,
    new_int32s,
)
from translator.restricted.context import current

MACHINE = BuiltinModule("interp.modules.machine")

DESCRIPTION: dict[str, object] = {
    "instructions": [
        (each.name, each.flow.name, [operand.name for operand in each.operands])
        for each in dispatch.INSTRUCTIONS
    ],
    "binary_symbols": operators.BINARY_SYMBOLS,
    "unary_symbols": operators.UNARY_SYMBOLS,
    "comparison_symbols": operators.COMPARISON_SYMBOLS,
    **{
        name: value
        for module in (codes, coroutines, expressions)
        for name, value in vars(module).items()
        if name.isupper() and name[0] != "_" and isinstance(value, int)
    },
}


def _prebuilt(value: object) -> W_Root:
    if isinstance(value, list | tuple):
        return W_Tuple(array_of(W_Root, map(_prebuilt, value)))
    return W_Int(value) if isinstance(value, int) else intern(str(value))


for _name, _value in DESCRIPTION.items():
    MACHINE.constant(_name, _prebuilt(_value))

_NO_NAMES, _NO_SLOTS, _NO_ANCHORS = array_of(W_Str, []), W_Table(), new_int32s(0)


@MACHINE.function()
def new_code(
    name: W_Str,
    qualname: W_Str,
    w_doc: W_Root,
    filename: str,
    features: int,
    first_line: int,
    kind: int,
    flavor: int,
    positional_only: int,
    positional: int,
    keyword_only: int,
    has_rest: bool,
    has_options: bool,
    variables: W_List,
    cells: W_List,
    free_count: int,
    register_count: int,
    ops: W_List,
    constants: W_List,
    keyword_constants: W_List,
    names: W_List,
    handlers: W_List,
    positions: W_List,
    delegations: W_List,
    receives: bool,
) -> W_Root:
    """The first constant stands for null. `cells` and `keyword_constants` hold indexes."""
    code = Code()
    code.number = -1
    code.kind, code.flavor = kind, flavor
    code.name, code.qualname, code.w_doc = name, qualname, w_doc
    code.module, code.first_line = _module_without_slots(name, filename, features), first_line
    code.positional_only, code.positional = positional_only, positional
    code.keyword_only, code.has_rest, code.has_options = keyword_only, has_rest, has_options
    code.plain_count = -1 if keyword_only > 0 or has_rest or has_options else positional
    code.variables = _names(variables.to_array())
    code.is_cell = new_array(bool, variables.size)
    for index in range(variables.size - free_count, variables.size):
        code.is_cell[index] = True
    for index in _words(cells):
        code.is_cell[index] = True
    code.free_count, code.register_count = free_count, register_count
    code.ops, code.names = _words(ops), _names(names.to_array())
    code.constants = _constants(constants, _words(keyword_constants))
    code.handlers, code.positions = _words(handlers), _words(positions)
    code.delegations, code.receives = _words(delegations), receives
    code.plan = None
    code.entry = frame.call_in_frame
    if kind == codes.GENERATOR_BODY or flavor != codes.GENERATOR:
        code.entry = generators.start_generator
    code.safe_path = frame.interpret
    code.fast_path = None
    return code


def _module_without_slots(name: W_Str, filename: str, features: int) -> ModuleCode:
    module = ModuleCode()
    module.name, module.filename, module.features = name, filename, features
    module.source, module.anchors = "", _NO_ANCHORS
    module.is_package = False
    module.body = None
    module.builtin = None
    module.slot_names, module.slots = _NO_NAMES, _NO_SLOTS
    return module


def _words(w_list: W_List) -> Int32s:
    words = new_int32s(w_list.size)
    for index in range(w_list.size):
        words[index] = space.to_word(w_list.load(index))
    return words


def _names(items: Array[W_Root]) -> Array[W_Str]:
    """Caches and dicts find a name soonest if it is the very string that the program has."""
    names, known = new_array(W_Str, len(items)), _program_names()
    for index, w_item in enumerate(items):
        name = attributes.to_name(w_item)
        w_known = known.get(name)
        names[index] = w_known if isinstance(w_known, W_Str) else name
    return names


def _program_names() -> W_Table:
    engine = current(Engine)
    known = engine.program_names
    if known is None:
        known = engine.program_names = W_Table()
        for module in engine.program.modules:
            _add_names(known, module.slot_names)
        for code in engine.program.codes:
            _add_names(known, code.names)
            _add_names(known, code.variables)
    return known


def _add_names(known: W_Table, names: Array[W_Str]) -> None:
    for name in names:
        known.put(name, name)


def _constants(w_list: W_List, keyword_indexes: Int32s) -> Array[W_Root | None]:
    constants = as_nullable(w_list.to_array())
    constants[0] = None
    for index in keyword_indexes:
        w_names, keywords = constants[index], KeywordNames()
        assert isinstance(w_names, W_Tuple)
        keywords.names = _names(w_names.items)
        constants[index] = keywords
    return constants
