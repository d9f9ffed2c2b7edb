"""The classes that stand between a translated unit and the application around it."""
