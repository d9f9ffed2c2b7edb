"""Asks CPython which tests of a module count, and which modules they import by computed names."""

import ast
import json
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from conformance.running import DRIVER, Event, run_once
from interp.host.adaptations import OWN_LIBRARY
from interp.modules.registry import MODULES
from translator.cache import Cache, digest, source_digest

_HOST_LIBRARY = Path(sysconfig.get_path("stdlib"))
_PATIENCE = 600
# C modules that have a twin in Python, which CPython's tests check side by side.
_TWINS = (
    "_asyncio _bisect _datetime _decimal _elementtree _functools _heapq _json _operator _pickle"
    " _queue _stat _statistics _typing _warnings _zoneinfo"
).split()
# Under another name and without those modules, CPython skips the tests that are left out.
_DISGUISE = """
import runpy, sys

class Refusal:
    def find_spec(name, path=None, target=None):
        if name in {lacking}:
            raise ModuleNotFoundError(name, name=name)

sys.implementation.name = "other"
sys.meta_path.insert(0, Refusal)
runpy.run_path({driver!r}, run_name="__main__")
"""


class OracleError(Exception):
    """CPython itself cannot run the module."""


class Expectation(NamedTuple):
    tests: list[str]
    includes: list[str]


def expectation(module: str, cache: Cache) -> Expectation:
    lacking = [name for name in _TWINS if not _is_ours(name)]
    key = digest(sys.version, sys.prefix, module, *lacking, source_digest(DRIVER), _DISGUISE)
    if (stored := cache.get(key)) is None:
        cache.put(key, stored := json.dumps(_ask(module, lacking)).encode())
    tests, quoted = json.loads(stored)
    return Expectation(tests, [name for name in quoted if _can_include(name)])


def _ask(module: str, lacking: list[str]) -> tuple[list[str], list[str]]:
    events, ending = run_once([sys.executable, "-IB", str(DRIVER)], module, None, _PATIENCE)
    if not _is_complete(events):
        raise OracleError(f"CPython cannot run test.{module}:\n{ending}")
    tests = [event.test for event in events if event.kind == "passed"]
    disguise = _DISGUISE.format(lacking=lacking, driver=str(DRIVER))
    disguised, _ = run_once([sys.executable, "-IBc", disguise], module, tests, _PATIENCE)
    if _is_complete(disguised):
        kept = {event.test for event in disguised if event.kind in ("passed", "failed")}
        tests = [test for test in tests if test in kept]
    return tests, _named_modules(events[-1].details.split())


def _is_complete(events: list[Event]) -> bool:
    return bool(events) and events[-1].kind == "imported"


def _named_modules(imported: list[str]) -> list[str]:
    """The tests' own modules, and those that they give by name to a function that imports."""
    own = [name for name in imported if name.startswith("test.") and ".support" not in name]
    names = set(own)
    for name in own:
        if path := _source_of(name, _HOST_LIBRARY):
            for call in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(call, ast.Call) and "import" in ast.unparse(call.func):
                    constants = (each for each in ast.walk(call) if isinstance(each, ast.Constant))
                    names.update(each.value for each in constants if isinstance(each.value, str))
    return sorted(name for name in names if name.replace(".", "").isidentifier())


def _source_of(name: str, library: Path) -> Path | None:
    stem = library.joinpath(*name.split("."))
    return next(filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None)


def _is_ours(name: str) -> bool:
    return name in MODULES or _source_of(name, OWN_LIBRARY) is not None


def _can_include(name: str) -> bool:
    is_replaced = _is_ours(name.partition(".")[0])
    return _is_ours(name) or (not is_replaced and _source_of(name, _HOST_LIBRARY) is not None)
