"""Derives a library's typed API, and the Python glue and host classes that carry its calls."""
