"""A micro-benchmark of every built-in, to find those that are much slower than CPython's."""
