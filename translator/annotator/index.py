"""All that is kept of a linked unit. It holds no live object, so it can be stored whole."""

from dataclasses import dataclass, field

from translator.annotator.declarations import Bindings
from translator.annotator.places import Route
from translator.flow.program import ClassDef, Function
from translator.flow.types import Type


@dataclass
class Index:
    context_class: str = ""
    classes: dict[str, ClassDef] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    graphs: dict[str, bytes] = field(default_factory=dict)
    # The method calls that need no dispatch: (class, name) -> function.
    direct: dict[tuple[Type, str], str] = field(default_factory=dict)
    prebuilt: dict[str, Route] = field(default_factory=dict)
    module_keys: dict[str, str] = field(default_factory=dict)
    routes: dict[str, Route] = field(default_factory=dict)
    instances: dict[str, tuple[str, tuple[Type, ...]]] = field(default_factory=dict)
    specialized: dict[str, tuple[str, Bindings]] = field(default_factory=dict)
