"""What `importlib` asks of the interpreter. A program has no frozen or extension modules."""

from _missing import missing

check_hash_based_pycs = "never"
globals().update(
    missing("_imp", "create_builtin create_dynamic exec_builtin exec_dynamic source_hash")
)


def extension_suffixes() -> list[str]:
    return []


def is_frozen(name: str) -> bool:
    return False


def find_frozen(name: str) -> None:
    return None


def _override_frozen_modules_for_tests(override: int, /) -> None:
    """There are none to turn on or off."""


def acquire_lock() -> None:
    """The interpreter itself makes a thread wait for a module that another is importing."""


release_lock = acquire_lock
