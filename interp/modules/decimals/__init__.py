"""The `_decimal_numbers` module: `Decimal`, with the common operations. `_pydecimal` has the
contexts and the other methods, and handles special values, extreme exponents and traps."""

from interp.modules.decimals import methods  # noqa: F401
