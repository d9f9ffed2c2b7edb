"""Find the virtual machines that run translated programs."""

import shutil
from pathlib import Path

from translator.errors import TranslationError

_TOOLS = Path(__file__).parent.parent / ".tools"
# The command, its options, where it may be under `_TOOLS`, and where to get it.
_VMS = {
    "jvm": ("java", ["-jar"], ("*/bin",), "Java 17 or later, from https://adoptium.net"),
    "clr": ("dotnet", [], ("*/lib/dotnet", "*"), ".NET 10, from https://dot.net"),
}


def command(backend: str, path: Path | str) -> list[str]:
    """The command line that runs a translated program; its arguments may be appended."""
    name, options, patterns, source = _VMS[backend]
    folders = [str(folder) for pattern in patterns for folder in sorted(_TOOLS.glob(pattern))]
    for folder in (None, *folders):
        if (found := shutil.which(name, path=folder)) is not None:
            return [found, *options, str(Path(path).absolute())]
    raise TranslationError(
        f"cannot run the program: there is no `{name}` on the PATH or under {_TOOLS}. "
        f"Install {source}."
    )
