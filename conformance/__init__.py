"""Runs the test modules of the installed CPython as translated programs."""
