"""Decimal numbers cross exactly, or not at all."""

from decimal import Decimal
from typing import Any

import _host_dialect as dialect
from _embedding import values
from _embedding.errors import mismatch, present


def to_host(value: Decimal | int) -> Any:
    if isinstance(value, int):  # as the sum of no decimals is
        value = Decimal(value)
    elif not isinstance(value, Decimal):
        mismatch(value, "Decimal")
    if not value.is_finite():
        raise ValueError(f"{value!r} has no counterpart in {dialect.DECIMAL}")
    return dialect.new_decimal(value)


def from_host(handle: Any) -> Decimal:
    return Decimal(dialect.decimal_text(present(handle)))


values.TO_HOST[Decimal], values.FROM_HOST[dialect.DECIMAL] = to_host, from_host
