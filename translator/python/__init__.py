"""All that the toolchain knows about Python as the interpreted language."""
