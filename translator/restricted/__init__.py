"""All that restricted Python may import: machine types, host primitives and hints."""

# These complete `host.PRIMITIVES`.
from translator.restricted import binary, embedding, files, process, surroundings, threads  # noqa: F401
