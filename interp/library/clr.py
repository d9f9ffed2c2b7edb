"""The spelling of pythonnet for a program that already runs on .NET."""

from typing import Any

import _host_calls as host
import _host_dialect as dialect
from _embedding import objects
from _host import string

if dialect.OBJECT != "System.Object":
    raise ImportError("clr needs .NET, and this program was translated for the JVM", name="clr")


def AddReference(name: str) -> Any:
    """An assembly's name, or the path of its file."""
    load = host.load_file if name.endswith(".dll") else host.load_assembly
    return objects.borrow(load(string(name)))


for _name in ("System.Runtime", "System.Collections", "System.Console"):
    AddReference(_name)
