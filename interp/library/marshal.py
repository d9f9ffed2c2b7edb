"""Packages import this to cache bytecode. Its functions fail by name."""

from _missing import missing

version = 4
globals().update(missing("marshal", "dump dumps load loads"))
