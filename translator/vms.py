"""Find the virtual machines that run translated programs."""

import shutil
from pathlib import Path

from translator.backends.registry import backend_named
from translator.errors import TranslationError

_TOOLS = Path(__file__).parent.parent / ".tools"


def command(backend: str, path: Path | str, executable: str | None = None) -> list[str]:
    """The command line that runs a translated program; its arguments may be appended."""
    options = backend_named(backend).vm.options
    return [find(backend, executable), *options, str(Path(path).absolute())]


def find(backend: str, executable: str | None = None) -> str:
    """The path of `executable`, or else of the backend's usual one."""
    if executable is not None:
        if (found := shutil.which(executable)) is None:
            raise TranslationError("this VM is not an executable file", executable)
        return found
    vm = backend_named(backend).vm
    for folder in (None, *sorted(_TOOLS.glob(f"*/{vm.folder}")), *sorted(_TOOLS.glob("*"))):
        if (found := shutil.which(vm.executable, path=folder)) is not None:
            return found
    raise TranslationError(
        f"cannot run the program: there is no `{vm.executable}` on the PATH or under {_TOOLS}. "
        f"Install {vm.source}."
    )
