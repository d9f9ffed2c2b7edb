"""The built-in types, one module each."""
