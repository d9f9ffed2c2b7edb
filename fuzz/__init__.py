"""Differential testing: generated programs must do on both VMs what they do on CPython."""
