"""Wraps programs so that the run-time compiler compiles them, and not the translator."""

_DRIVER = """\
import sys

SOURCES = {sources!r}
exec(compile(SOURCES[sys.argv[1]], sys.argv.pop(), "exec"), globals())
"""


def driver(programs):
    """One program that runs whichever of them its argument names."""
    return _DRIVER.format(sources={path.name: path.read_bytes().decode() for path in programs})
