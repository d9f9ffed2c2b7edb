"""Fills in the report of `translate --explain` from what the specializer made of a program."""
