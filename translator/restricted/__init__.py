"""All that restricted Python may import: machine types, host primitives and hints."""
