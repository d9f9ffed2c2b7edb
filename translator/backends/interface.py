"""What the linker asks of a backend."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from translator.facade.model import Class, Package
from translator.optimizer.stack_code import NativeClass


class Extras(NamedTuple):
    """What an output has besides its unit."""

    notices: bytes = b""  # the licences of what it carries
    facade: Sequence[Class] = ()
    package: Package | None = None  # makes it a library, which has no launcher


class Backend(Protocol):
    """Encoded classes and runtimes are the backend's own values. They must survive pickling."""

    name: str
    # How many slots a method may have before unrelated variables share them.
    private_slots: int

    def encode(self, classes: list[NativeClass]) -> Any:
        """Encode classes, knowing nothing of those that they mention."""

    def link_runtime(self, encoded: list[Any]) -> Any:
        """Join the results of `encode` into something that programs can be linked against."""

    def link_program(
        self, encoded: list[Any], runtime: Any, output_name: str, extras: Extras
    ) -> dict[str, bytes]:
        """The files of a program, by name. `runtime` is None if the program stands alone."""
