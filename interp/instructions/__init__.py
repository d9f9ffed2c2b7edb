"""The instruction set: how instructions are encoded, and what each one does."""
