"""Modules in ordinary Python that stand for what CPython has in C.

A program imports each by its bare name, and carries it only then. They run as guest code.
"""
