"""The built-in function `open`, which is the one of `_io`."""

from interp.modules import builtins, io  # noqa: F401  # the first has a stand-in to replace
from interp.modules.registry import BUILTINS, MODULES
from interp.objects.strings import intern
from translator.restricted.hints import not_none

BUILTINS.constant("open", not_none(MODULES["_io"].members.get(intern("open"))))
