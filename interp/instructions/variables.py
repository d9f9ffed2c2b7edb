"""Instructions for registers, cells, globals, class namespaces and imports."""

from __future__ import annotations

from interp import importing
from interp.code import Code
from interp.instructions.encoding import instruction
from interp.objects import errors, names
from interp.objects.base import OperationError, W_Root
from interp.objects.dicts import W_Dict
from interp.objects.functions import W_Cell, W_Function
from interp.objects.module import assign_global, visible_global
from interp.objects.strings import W_Str
from translator.restricted.hints import pure, recall, remember, sketching


@instruction()
def move(w_value: W_Root | None) -> W_Root | None:
    return w_value


@instruction()
def check_bound(w_value: W_Root | None, name: W_Str) -> None:
    if w_value is None:
        raise _unbound(name, 0)


@pure
def _unbound(name: W_Str, is_free: int) -> OperationError:
    unset = f"variable '{name.text}' where it is not associated with a value"
    if is_free != 0:
        return errors.error(errors.NAME_ERROR, f"cannot access free {unset} in enclosing scope")
    return errors.error(errors.UNBOUND_LOCAL_ERROR, f"cannot access local {unset}")


@pure
def undefined(name: W_Str) -> OperationError:
    return errors.LookupFailure(errors.NAME_ERROR, f"name '{name.text}' is not defined", name, None)


@instruction()
def make_cell(w_value: W_Root | None) -> W_Root:
    return W_Cell(w_value)


@instruction()
def load_closure(w_function: W_Function, index: int) -> W_Root:
    return w_function.closure[index]


@instruction()
def load_cell(w_cell: W_Root, name: W_Str, is_free: int) -> W_Root:
    assert isinstance(w_cell, W_Cell)
    w_value = w_cell.w_value
    if w_value is None:
        raise _unbound(name, is_free)
    return w_value


@instruction()
def store_cell(w_cell: W_Root, w_value: W_Root | None) -> None:
    assert isinstance(w_cell, W_Cell)
    w_cell.w_value = w_value


@instruction()
def load_global(w_function: W_Function, code: Code, slot: int) -> W_Root:
    module = code.module
    w_value = visible_global(w_function.globals, module, slot)
    if w_value is None:
        raise undefined(module.slot_names[slot])
    return w_value


@instruction()
def store_global(w_function: W_Function, code: Code, slot: int, w_value: W_Root) -> None:
    assign_global(w_function.globals, code.module, slot, w_value)


@instruction()
def delete_global(w_function: W_Function, name: W_Str) -> None:
    if w_function.globals.w_dict.remove(name) is None:
        raise undefined(name)


@instruction()
def load_globals(w_function: W_Function) -> W_Root:
    return w_function.globals.w_dict


@instruction()
def load_name(
    w_function: W_Function, code: Code, w_namespace: W_Root, slot: int, is_stored: int
) -> W_Root:
    name = code.module.slot_names[slot]
    if sketching():
        if is_stored == 0:
            return load_global(w_function, code, slot)
        return recall(code, name.text, w_namespace)
    w_value = find_in(w_namespace, name)
    return load_global(w_function, code, slot) if w_value is None else w_value


@instruction()
def load_class_cell(w_namespace: W_Root, w_cell: W_Root, name: W_Str) -> W_Root:
    w_value = None if sketching() else find_in(w_namespace, name)
    return load_cell(w_cell, name, 1) if w_value is None else w_value


def find_in(w_namespace: W_Root, name: W_Str) -> W_Root | None:
    if isinstance(w_namespace, W_Dict):
        return w_namespace.get(name)
    try:
        return w_namespace.getitem(name)
    except OperationError as error:
        if error.matches(errors.KEY_ERROR):
            return None
        raise


@instruction()
def store_name(code: Code, w_namespace: W_Root, name: W_Str, w_value: W_Root) -> None:
    if sketching():
        remember(code, name.text, w_value)
    else:
        w_namespace.setitem(name, w_value)


@instruction()
def delete_name(w_namespace: W_Root, name: W_Str) -> None:
    try:
        w_namespace.delitem(name)
    except OperationError:
        raise undefined(name)  # noqa: B904


@instruction()
def set_up_annotations(w_namespace: W_Root) -> None:
    if find_in(w_namespace, names.ANNOTATIONS) is None:
        w_namespace.setitem(names.ANNOTATIONS, W_Dict())


@instruction()
def import_module(
    w_function: W_Function, code: Code, name: W_Str, w_names: W_Root, level: int
) -> W_Root:
    return importing.import_statement(w_function.globals, code.module, name, w_names, level)


@instruction()
def import_from(w_module: W_Root, name: W_Str) -> W_Root:
    return importing.import_from(w_module, name)


@instruction()
def import_star(w_function: W_Function, code: Code, w_module: W_Root) -> None:
    importing.import_star(w_function.globals, code.module, w_module)
