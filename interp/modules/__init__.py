"""The modules that CPython has in C."""
