"""Encoders for each virtual machine."""
