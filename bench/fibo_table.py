"""What overflow checks cost on the fast path, and what leaving it costs."""

import os
import shutil
from pathlib import Path

from bench.measuring import Setup, best_time, print_heading, print_row, run, translated
from translator import vms

_SOURCES = Path(__file__).parent / "fibo"
_PROGRAM = _SOURCES / "fibo.py"
_WORD_CALLS = 2_000_000
_OVERFLOWING_CALLS = 20_000
_DOTNET_SETTINGS = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


def report(setup: Setup) -> bool:
    folder = Path(shutil.copytree(_SOURCES, setup.folder / "fibo"))
    safe_folder = folder / "safe"
    safe_folder.mkdir()
    fast, safe, hand_written = [], [], []
    for backend in setup.backends:
        fast.append(translated(_PROGRAM, backend, folder))
        safe.append(translated(_PROGRAM, backend, safe_folder, "--no-fast-paths"))
        hand_written.append(_build_java(folder) if backend == "jvm" else _build_csharp(folder))
    title = f"Nanoseconds a call, as the best of {setup.repeats} repeats in one process"
    print_heading(title, "", *setup.backends)
    _compare(setup, 45, _WORD_CALLS, {"fast path": fast, "unchecked Java, C#": hand_written})
    _compare(setup, 200, _OVERFLOWING_CALLS, {"fast path, then safe": fast, "safe path only": safe})
    return True


def _compare(setup: Setup, n: int, calls: int, pair: dict[str, list[list[str]]]) -> None:
    """`pair` holds two variants by label, each with a command for each backend."""
    arguments = [str(n), "0", str(calls)]
    expected = best_time([setup.python, _PROGRAM, *arguments, "1"]).output
    rows = []
    for label, commands in pair.items():
        timings = [
            best_time([*each, *arguments, str(setup.repeats)], expected) for each in commands
        ]
        rows.append([timing.seconds / calls * 1e9 for timing in timings])
        print_row(f"fibo({n}), {label}", *(f"{nanoseconds:.1f}" for nanoseconds in rows[-1]))
    print_row("  ratio", *(f"{first / second:.2f}x" for first, second in zip(*rows, strict=True)))


def _build_java(folder: Path) -> list[str]:
    run(["javac", "--release", "17", "-d", "classes", "Fibo.java"], folder)
    return ["java", "-cp", str(folder / "classes"), "Fibo"]


def _build_csharp(folder: Path) -> list[str]:
    command = vms.command("clr", folder / "bin" / "unchecked.dll")
    options = ["--configuration", "Release", "--output", "bin", "--disable-build-servers"]
    run([command[0], "build", "unchecked.csproj", *options], folder, os.environ | _DOTNET_SETTINGS)
    return command
