"""The manual gives the state of every module that CPython has in C."""

import re
import sys
from importlib.machinery import PathFinder

import interp.catalog  # noqa: F401
from interp.host.adaptations import HOST_LIBRARY, OWN_LIBRARY
from interp.modules.registry import MODULES
from tests.command import CHECKOUT


def without_source(names, folder):
    return {name for name in names if PathFinder.find_spec(name, [str(folder)]) is None}


def test_each_module_is_listed_as_what_it_is():
    in_c = without_source(sys.stdlib_module_names, HOST_LIBRARY)
    lacking = without_source(in_c, OWN_LIBRARY) - MODULES.keys()
    page = (CHECKOUT / "docs" / "compatibility.md").read_text(encoding="utf-8")
    section = page.partition("## Built-in modules")[2].partition("\n## ")[0]
    present, absent = (
        set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|([^|]*)\|", part, re.M)))) & in_c
        for part in section.split("### Modules that are missing")
    )
    assert (present, absent) == (in_c - lacking, lacking)
