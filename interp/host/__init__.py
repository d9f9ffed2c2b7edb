"""Turns source files into a `Program`, with the translating CPython. Not restricted Python."""
