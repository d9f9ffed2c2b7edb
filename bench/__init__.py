"""Measurements of translated programs and of translation: `python -m bench --help`."""
