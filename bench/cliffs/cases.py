"""Lists the interpreter's built-ins, and finds what to time for each."""

import inspect
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import NamedTuple

from bench.measuring import Failure
from interp import catalog  # noqa: F401 (importing it fills the tables)
from interp.modules.registry import MODULES
from interp.objects import types
from interp.objects.base import W_Root
from interp.objects.descriptors import W_Builtin, W_ClassMethod, W_GetSet
from interp.objects.table import W_Table
from interp.objects.typeobject import W_Type

RECIPES = Path(__file__).with_name("cases.txt")
# Two values of each type, among the inputs of the harness.
_VALUES = {
    "object": ("bare", "thing"),
    "type": ("Thing", "Derived"),
    "super": ("derived.parent()", ""),
    "property": ("wrapped_property", ""),
    "classmethod": ("wrapped_class", ""),
    "staticmethod": ("wrapped_static", ""),
    "bool": ("yes", "no"),
    "slice": ("part", "part"),
    **{
        f"dict_{kind}": (f"mapping.{kind}()", f"other_mapping.{kind}()")
        for kind in ("keys", "values", "items")
    },
    **{
        name: (value, f"other_{value}")
        for name, value in {
            "int": "number",
            "float": "real",
            "complex": "point",
            "str": "text",
            "bytes": "data",
            "bytearray": "buffer",
            "memoryview": "view",
            "tuple": "row",
            "list": "items",
            "dict": "mapping",
            "set": "members",
            "frozenset": "frozen",
            "range": "span",
            "deque": "queue",
            "defaultdict": "defaults",
            "OrderedDict": "ordered",
        }.items()
    },
}
# An exception is made in its case.
_EXCEPTION_ARGUMENTS = {
    "BaseException": "'message'",
    "AttributeError": "'message'",
    "ImportError": "'message'",
    "KeyError": "'key'",
    "StopIteration": "1",
    "SystemExit": "1",
    "NameError": "'message'",
    "OSError": "2, 'message'",
    "SyntaxError": "'message', ('file', 1, 2, 'text')",
    "UnicodeDecodeError": "'ascii', b'x', 0, 1, 'reason'",
    "UnicodeEncodeError": "'ascii', 'x', 0, 1, 'reason'",
    "UnicodeTranslateError": "'x', 0, 1, 'reason'",
    "BaseExceptionGroup": "'message', [KeyError(), ValueError()]",
}
_COLLECTIONS = ("deque", "defaultdict", "OrderedDict")
_VIEWS = ("dict_keys", "dict_values", "dict_items")
_UNTIMED = "-- "


class Case(NamedTuple):
    name: str
    statements: str


def all_cases(recipe_text: str) -> tuple[list[Case], dict[str, str]]:
    """The cases, and the reason for each built-in that is not timed."""
    recipes = _parse(recipe_text)
    members = dict(_members())
    # Those in ordinary Python have cases too, but are in none of the interpreter's tables.
    library = [key for key in recipes if key[0] == "collections"]
    cases: dict[str, Case] = {}
    untimed, missing = {}, []
    for owner, name in [*members, *library]:
        qualified = name if owner == "builtins" else f"{owner}.{name}"
        templates = recipes.get((owner, name)) or recipes.get(("*", name))
        templates = templates or _evident(members[owner, name])
        if not templates:
            missing.append(qualified)
        for template in templates:
            if template.startswith(_UNTIMED):
                untimed[qualified] = template.removeprefix(_UNTIMED)
            else:
                statements = _fill(template, owner, name)
                cases.setdefault(statements, Case(qualified, statements))
    if missing:
        raise Failure(f"{RECIPES.name} has no case for {', '.join(missing)}")
    return list(cases.values()), untimed


def _parse(text: str) -> dict[tuple[str, str], list[str]]:
    recipes = defaultdict(list)
    owners: list[str] = []
    for line in text.splitlines():
        if line.startswith("["):
            owners = line.strip("[]").split()
        elif line and not line.startswith("#"):
            names, _, template = line.partition(": ")
            for owner in owners:
                for name in names.split():
                    recipes[owner, name].append(template)
    return dict(recipes)


def _members() -> Iterator[tuple[tuple[str, str], W_Root]]:
    """Each function, method and attribute, by its owner's name and its own."""
    owners = [w for w in types.ALL if w.qualname in (*_COLLECTIONS, *_VIEWS)]
    for module in ("builtins", "math", "itertools"):
        for name, w_member in _entries(MODULES[module].members):
            if isinstance(w_member, W_Type) and module == "builtins":
                owners.append(w_member)
            elif isinstance(w_member, W_Builtin | W_Type):
                yield (module, name), w_member
    for w_type in owners:
        for name, w_member in _entries(w_type.members):
            if isinstance(w_member, W_Builtin | W_ClassMethod | W_GetSet):
                yield (w_type.qualname, name), w_member


def _entries(table: W_Table) -> Iterator[tuple[str, W_Root]]:
    for entry in range(table.used):
        if (w_key := table.key_at(entry)) is not None:
            yield w_key.to_str(), table.value_at(entry)


def _evident(w_member: W_Root) -> list[str]:
    """The case of an attribute, or of a method that needs no argument."""
    if isinstance(w_member, W_GetSet):
        return ["$x.$name"]
    if isinstance(w_member, W_Builtin) and w_member.w_owner is not None:
        signature = inspect.getclosurevars(w_member.function).globals.get("signature")
        if signature is not None and signature.required == 1:
            return ["$x.$name()"]
    return []


def _fill(template: str, owner: str, name: str) -> str:
    words = {"name": name, "b": "" if owner == "str" else "b"}
    words["type"] = f"collections.{owner}" if owner in _COLLECTIONS else owner
    if owner in _EXCEPTION_ARGUMENTS:
        words["x"] = words["new"] = f"{owner}({_EXCEPTION_ARGUMENTS[owner]})"
    elif owner in _VALUES:
        words["x"], words["y"] = _VALUES[owner]
    try:
        return Template(template).substitute(words)
    except KeyError:
        raise Failure(f"there is no value of {owner} for the case of {owner}.{name}") from None
