"""All that the toolchain knows of a target. `docs/backends.md` has the contract."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from translator.facade.model import Class, Package
from translator.optimizer.stack_code import NativeClass


class VirtualMachine(NamedTuple):
    """How an output is run: the executable, its options, the file, and the program's arguments."""

    executable: str  # found on the PATH
    options: tuple[str, ...]
    source: str  # completes "Install ...", for when it is missing
    folder: str = "bin"  # where an installation under a checkout's `.tools/` has the executable


class Extras(NamedTuple):
    """What an output has besides its unit."""

    notices: bytes = b""  # the licences of what it carries
    facade: Sequence[Class] = ()
    package: Package | None = None  # makes it a library, which has no launcher


class Backend(Protocol):
    """Encoded classes and runtimes are the backend's own values. They must survive pickling."""

    suffix: str  # of the file to run, with its dot
    vm: VirtualMachine
    # The host whose types a facade names: "java" or "dotnet". With None there is never a facade.
    dialect: str | None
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


def missing_members(backend: object) -> list[str]:
    methods = [name for name in vars(Backend) if not name.startswith("_")]
    return [name for name in (*Backend.__annotations__, *methods) if not hasattr(backend, name)]
