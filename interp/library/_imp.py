"""What is left of the import machinery in a program that carries all its modules."""

from _missing import missing

globals().update(missing("_imp", "create_builtin create_dynamic exec_builtin exec_dynamic"))


def extension_suffixes() -> list[str]:
    return []


def is_frozen(name: str, /) -> bool:
    return False


def _override_frozen_modules_for_tests(override: int, /) -> None:
    """No module has a frozen twin, so every choice gives the same one."""
