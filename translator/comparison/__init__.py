"""`translate --compare`: runs programs on CPython and translated, and reports how they differ."""
