"""Builds the Java and C# programs in by_hand/."""

import os
import shutil
from functools import cache
from pathlib import Path

from bench.measuring import run
from translator import vms

_SOURCES = Path(__file__).parent / "by_hand"
_DOTNET_SETTINGS = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


@cache
def built(name: str, backend: str, parent: Path, libraries: tuple[Path, ...] = ()) -> list[str]:
    """Build NAME.java or NAME.cs in a new folder of `parent`, and give the command that runs it."""
    folder = parent / f"{name}-{backend}"
    folder.mkdir()
    if backend == "jvm":
        path = os.pathsep.join(map(str, (folder, *libraries)))
        run(["javac", "--release", "17", "-cp", path, "-d", folder, _SOURCES / f"{name}.java"])
        return ["java", "-cp", path, name]
    for source in (f"{name}.cs", "program.csproj", "nuget.config"):
        shutil.copy(_SOURCES / source, folder)
    command = vms.command("clr", folder / "bin" / "program.dll")
    options = ["--configuration", "Release", "--output", "bin", "--disable-build-servers"]
    options.append(f"-p:Libraries={'%3B'.join(map(str, libraries))}")
    run([command[0], "build", "program.csproj", *options], folder, os.environ | _DOTNET_SETTINGS)
    return command
