"""What stands in for each of the interpreter's `predicted` functions."""
