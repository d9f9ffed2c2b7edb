"""The `_csv_rows` module: the reader and the writer behind `library/_csv.py`."""

from interp.modules.csv import reading, writing  # noqa: F401
