"""The templates that programs are made of, and the holes in them.

| Hole | Becomes |
|---|---|
| `$int` | An expression of that kind. |
| `$Int`, `$Int1` | A variable of that kind. Within a template, the same number is the same one. |
| `$(a¦b)` | One of these. |
| `$block`, `$body` | On a line of its own: some statements; in `$body`, perhaps a `break`. |
| `$new`, `$new1` | A name that is not in use. |
| `$late` | A condition that seldom holds. |
| `$say` | The function that records a value. |
| `$outer` | `nonlocal`, or `global` at a module's top level. |

Templates keep programs finite and small: a product has one bounded factor, what grows is cut off,
and a definition can use only the topics that come before it. They keep clear of what may differ
from CPython: no NaN is compared in a container, sets hold small numbers, and nothing shows an
address.
"""

from dataclasses import dataclass, field

# A parameter with one of these names is a variable of that kind.
VARIABLES = {
    "int": ("a", "b", "c"),
    "float": ("x", "y"),
    "bool": ("flag",),
    "str": ("s", "text"),
    "ints": ("ints", "more"),
    "floats": ("floats",),
    "pair": ("pair", "other"),
    "dict": ("table",),
    "set": ("seen",),
    "iterator": ("it", "rest"),
    "generator": ("running",),
    "closure": ("action",),
    "point": ("p", "q"),
    "shape": ("shape",),
    "vector": ("v", "w"),
    "local": ("made",),
    "stack": ("stack",),
}
KIND_OF = {name: kind for kind, names in VARIABLES.items() for name in names}
# The kinds whose values print as addresses.
OPAQUE = ("iterator", "generator", "closure", "shape", "local")


@dataclass(frozen=True)
class Topic:
    """Each text but `definitions` lists templates, with `;;` between them."""

    definitions: str = ""
    leaves: dict[str, str] = field(default_factory=dict)  # expressions that have no variables
    expressions: dict[str, str] = field(default_factory=dict)
    statements: str = ""
    surprises: str = ""  # statements that break what has held so far
    sees_frames: bool = False
