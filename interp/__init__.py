"""A Python 3.11 interpreter in restricted Python: the one place where semantics are written."""
