"""The report of `translate --explain`, as text and as a page."""
