"""What each source of types gains, on a program that needs it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from bench.measuring import TRANSLATE, Setup, best_time, print_heading, print_row, run
from translator import vms
from translator.backends.registry import suffix_of

_PROGRAMS = Path(__file__).parent / "sources"
_SCHEMA = "label,amount,count"
_UNANNOTATED = "--without=annotations"


def report(setup: Setup) -> bool:
    folder = setup.folder / "sources"
    folder.mkdir()
    columns, plugin, shapes = (_PROGRAMS / f"{name}.py" for name in ("columns", "plugin", "shapes"))
    print_heading(
        f"Milliseconds without and with each source of types, as the best of {setup.repeats} "
        "repeats in one process",
        "",
        *(heading for backend in setup.backends for heading in (backend, "with", "gain")),
    )
    table = _Table(setup, folder)
    table.row("whole-program inference", shapes, ["2000"], ["--no-fast-paths"], [])
    table.row("use of parameters", plugin, ["20000", "smooth"], ["--without=usage"], [])
    table.row("annotations", columns, ["20000", _SCHEMA], [_UNANNOTATED], [])
    with_profile = [_UNANNOTATED, f"--profile={table.record(columns, ['500', '1', _SCHEMA])}"]
    table.row("a profile", columns, ["20000", _SCHEMA], [_UNANNOTATED], with_profile)
    unsealed = ["--without=class-analysis"]
    table.row("class analysis", shapes, ["2000"], unsealed, [])
    table.row("FrozenType, beside exec", _frozen(shapes, folder), ["2000"], unsealed, [])
    return True


def _frozen(program: Path, folder: Path) -> Path:
    """The same program, where only `FrozenType` can show that its classes stay as they are."""
    source = re.sub(r"(?m)^(class \w+):", r"\1(metaclass=FrozenType):", program.read_text())
    copy = folder / f"frozen_{program.name}"
    copy.write_text(f"from twinpath import FrozenType\nexec('', {{}})\n{source}")
    return copy


class _Table:
    def __init__(self, setup: Setup, folder: Path) -> None:
        self.setup = setup
        self.folder = folder
        self._count = 0

    def _translated(self, program: Path, backend: str, options: Sequence[str]) -> list[str]:
        self._count += 1
        output = self.folder / f"variant{self._count}{suffix_of(backend)}"
        run([*TRANSLATE, f"--backend={backend}", *options, program, "-o", output])
        return vms.command(backend, output)

    def record(self, program: Path, arguments: Sequence[str]) -> Path:
        profile = self.folder / f"{program.stem}.profile"
        command = self._translated(program, self.setup.backends[0], [_UNANNOTATED, "--instrument"])
        run([*command, *arguments], environment=os.environ | {"TWINPATH_PROFILE": str(profile)})
        return profile

    def row(
        self, label: str, program: Path, given: list[str], without: list[str], with_: list[str]
    ) -> None:
        """`given` is the program's size, and what follows the count of repeats."""
        size, *rest = given
        # The checkout is the current folder, from which CPython takes `twinpath`.
        start = f"import runpy; runpy.run_path({str(program)!r})"
        expected = run([self.setup.python, "-c", start, size, "1", *rest]).stdout
        cells = []
        for backend in self.setup.backends:
            commands = [self._translated(program, backend, options) for options in (without, with_)]
            before, after = (
                best_time([*command, size, str(self.setup.repeats), *rest], expected).seconds
                for command in commands
            )
            cells += [f"{before * 1000:.1f}", f"{after * 1000:.1f}", f"{before / after:.2f}x"]
        print_row(label, *cells)
