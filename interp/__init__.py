"""A Python 3.11 interpreter in restricted Python: the one place where semantics are written."""

# Whichever module is asked for first, types and instructions are numbered in the same order.
from interp import catalog as catalog
