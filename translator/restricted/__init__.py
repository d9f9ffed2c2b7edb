"""All that restricted Python may import: machine types, host primitives and hints."""

# These complete `host.PRIMITIVES`.
from translator.restricted import (  # noqa: F401
    binary,
    embedding,
    files,
    process,
    processor_time,
    surroundings,
    threads,
)
