"""What differs between the hosts' languages and libraries.

Types and operations are in `facade.notation`. An operation that may run the application's code
starts with "~", and lets other threads into the engine meanwhile.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from translator.facade.model import Ref
from translator.facade.notation import Notation

# A view's base, its interfaces, and for each method its Python signature and what it returns.
View = tuple[str, tuple[str, ...], Mapping[str, str]]


@dataclass(frozen=True)
class Dialect:
    runtime_module: str  # the part of `_embedding` that is for this host
    notation: Notation
    is_package: Callable[[str], bool]  # whether an unknown top-level module may be the host's
    types: Mapping[str, str]  # by the names of shapes, whose arguments are T, or K and V
    views: Mapping[str, View]
    named_operations: Mapping[str, str]  # the functions of `_host_calls`
    operations: Mapping[str, str]  # those that take arguments of types
    boxes: Mapping[Ref, tuple[str, str, str]]  # a class, and the operations to and from it

    # Whether generics take only objects, properties are methods and enums are classes.
    is_erased: bool
    member_name: Callable[[str], str]
    constant_name: Callable[[str], str]
    package_name: Callable[[str], str]
    keywords: frozenset[str]
    reserved: frozenset[str]  # the members that every class has
    reserved_in_exceptions: frozenset[str]
    special_names: Mapping[str, str]  # by the Python names of methods
