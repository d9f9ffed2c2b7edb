"""Derives compiled code by specializing an interpreter's graphs to a constant program."""
