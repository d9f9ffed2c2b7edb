"""The name that an uncaught NameError or AttributeError may have meant."""

from __future__ import annotations

from interp.engine import Engine
from interp.frame import Frame
from interp.modules.builtins_frames import dir_
from interp.objects import errors, frame_methods, text_codecs
from interp.objects.base import OperationError, W_Root
from interp.objects.exception_kinds import ATTRIBUTE_OWNER, MISSING_ATTRIBUTE, MISSING_NAME
from interp.objects.exceptions import W_Exception
from interp.objects.strings import W_Str
from interp.objects.tuple_methods import tuple_from
from translator.restricted.arrays import new_array
from translator.restricted.context import current

# CPython's limits and costs, which decide what it suggests.
_MOST_CANDIDATES, _LONGEST_DIFFERENCE = 750, 40
_EDIT_COST, _CASE_COST = 2, 1


def suggest(w_exception: W_Exception) -> str | None:
    try:
        if w_exception.w_type is errors.NAME_ERROR:
            return _suggest_variable(w_exception)
        if w_exception.w_type is errors.ATTRIBUTE_ERROR:
            w_owner = w_exception.get_own(ATTRIBUTE_OWNER.key)
            if w_owner is not None:
                return _closest(MISSING_ATTRIBUTE.read(w_exception), dir_(w_owner))
    except OperationError:
        pass
    return None


def _suggest_variable(w_exception: W_Exception) -> str | None:
    w_name, w_entry = MISSING_NAME.read(w_exception), w_exception.w_traceback
    if w_entry is None:
        return None
    while w_entry.w_next is not None:
        w_entry = w_entry.w_next
    found = _closest(w_name, frame_methods.co_varnames(w_entry.code))
    frame = w_entry.w_frame
    if found is None and isinstance(frame, Frame):
        found = _closest(w_name, frame.function().globals.w_dict)
    for namespace in current(Engine).namespaces:
        if found is None and namespace.module is w_entry.code.module:
            found = _closest(w_name, namespace.w_dict)
    return _closest(w_name, current(Engine).w_builtins.get_dict()) if found is None else found


def _closest(w_name: W_Root, w_candidates: W_Root) -> str | None:
    candidates = tuple_from(w_candidates).items
    if not isinstance(w_name, W_Str) or len(candidates) >= _MOST_CANDIDATES:
        return None
    name = text_codecs.encode(w_name.text, "utf-8", "strict")
    best: str | None = None
    best_distance = 1 << 30
    for w_candidate in candidates:
        if isinstance(w_candidate, W_Str) and w_candidate.text != w_name.text:
            candidate = text_codecs.encode(w_candidate.text, "utf-8", "strict")
            distance = _distance(name, candidate)
            # At most about a third of the characters may differ.
            allowed = (len(name) + len(candidate) + 3) * _EDIT_COST // 6
            if distance <= allowed and distance < best_distance:
                best, best_distance = w_candidate.text, distance
    return best


def _distance(a: str, b: str) -> int:
    while len(a) > 0 and len(b) > 0 and a[0] == b[0]:
        a, b = a[1:], b[1:]
    while len(a) > 0 and len(b) > 0 and a[-1] == b[-1]:
        a, b = a[: len(a) - 1], b[: len(b) - 1]
    if min(len(a), len(b)) > 0 and max(len(a), len(b)) > _LONGEST_DIFFERENCE:
        return 1 << 30
    costs = new_array(int, len(b) + 1)
    for column in range(len(costs)):
        costs[column] = column * _EDIT_COST
    for row in range(len(a)):
        diagonal = costs[0]
        costs[0] += _EDIT_COST
        for column in range(len(b)):
            replaced = diagonal + _replacement_cost(ord(a[row]), ord(b[column]))
            diagonal = costs[column + 1]
            costs[column + 1] = min(replaced, min(diagonal, costs[column]) + _EDIT_COST)
    return costs[len(b)]


def _replacement_cost(a: int, b: int) -> int:
    if a == b:
        return 0
    is_letter = ord("a") <= a | 0x20 <= ord("z")
    return _CASE_COST if is_letter and a ^ b == 0x20 else _EDIT_COST
