"""Importing this is how a program says that it imports Java packages."""
