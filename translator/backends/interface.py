"""What the linker asks of a backend."""

from typing import Any, Protocol

from translator.optimizer.stack_code import NativeClass


class Backend(Protocol):
    """Encoded classes and runtimes are the backend's own values. They must survive pickling."""

    name: str
    # How many slots a method may have before unrelated variables share them.
    private_slots: int

    def encode(self, classes: list[NativeClass]) -> Any:
        """Encode classes, knowing nothing of those that they mention."""

    def link_runtime(self, encoded: list[Any]) -> Any:
        """Join the results of `encode` into something that programs can be linked against."""

    def link_program(self, encoded: list[Any], runtime: Any, output_name: str) -> dict[str, bytes]:
        """The files of a program, by name. `runtime` is None if the program stands alone."""

    def add_notices(
        self, files: dict[str, bytes], output_name: str, notices: bytes
    ) -> dict[str, bytes]:
        """The files of a linked program that are new or changed once it has those licences."""
