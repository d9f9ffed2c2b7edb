"""All that restricted Python may import: machine types, host primitives and hints."""

from translator.restricted import process  # noqa: F401  # completes `host.PRIMITIVES`
