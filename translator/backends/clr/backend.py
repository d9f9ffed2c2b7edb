"""The CLR backend. A runtime is an assembly of its own, written beside each program."""

import json
from itertools import chain
from pathlib import PurePath

from translator.backends.clr import publishing
from translator.backends.clr.assembly import FRAMEWORK_VERSION, Assembly
from translator.backends.clr.classes import ClrClass, clr_class
from translator.backends.clr.facade import facade_class
from translator.backends.clr.instructions import Encoder
from translator.backends.clr.support import MAIN, launcher_class, support_class
from translator.backends.interface import Extras, VirtualMachine
from translator.errors import TranslationError
from translator.optimizer.stack_code import NativeClass

_Runtime = tuple[str, bytes]  # the assembly's name and its file
_CONFIGURATION = {
    "runtimeOptions": {
        "tfm": "net{}.{}".format(*FRAMEWORK_VERSION),
        "rollForward": "Major",
        "framework": {
            "name": "Microsoft.NETCore.App",
            "version": "{}.{}.{}".format(*FRAMEWORK_VERSION),
        },
        "configProperties": {
            "System.Globalization.Invariant": True,
            "System.GC.Concurrent": False,
            # Copying a text of over 85,000 bytes, the default, would soon force a full collection.
            "System.GC.LOHThreshold": 1 << 20,
            "System.Runtime.TieredPGO": True,
            # By default no method is optimized until none has been new for 100 ms, twice over.
            "System.Runtime.TieredCompilation.CallCountingDelayMs": 10,
        },
    }
}


class ClrBackend:
    suffix = ".dll"
    vm = VirtualMachine("dotnet", (), ".NET 10, from https://dot.net", folder="lib/dotnet")
    dialect = "dotnet"
    # The JIT compiler gives a register and an exact class to a local as a whole, so locals are
    # best kept apart, up to a number that it can still track.
    private_slots = 256

    def encode(self, classes: list[NativeClass]) -> list[ClrClass]:
        encoder = Encoder()
        return [clr_class(native, encoder) for native in classes]

    def link_runtime(self, encoded: list[list[ClrClass]]) -> _Runtime:
        assembly = Assembly([support_class(), *chain(*encoded)])
        name = f"twinpath.runtime.{assembly.content_digest()[:16]}"
        return name, assembly.finish(name)

    def link_program(
        self,
        encoded: list[list[ClrClass]],
        runtime: _Runtime | None,
        output_name: str,
        extras: Extras,
    ) -> dict[str, bytes]:
        stem, package = PurePath(output_name).stem, extras.package
        if PurePath(output_name).suffix not in (".dll", ".exe"):
            raise TranslationError(
                f"dotnet only runs a file whose name ends in .dll: {output_name}"
            )
        classes = [] if package else [launcher_class()]
        classes += [*chain(*encoded), *map(facade_class, extras.facade)]
        files = {f"{stem}.notices.txt": extras.notices} if extras.notices else {}
        if runtime is None:
            assembly = Assembly([support_class(), *classes])
        else:
            assembly = Assembly(classes, runtime[0])
            files[f"{runtime[0]}.dll"] = runtime[1]
        files[output_name] = assembly.finish(stem, None if package else MAIN)
        if package is None:
            configuration = json.dumps(_CONFIGURATION, indent=2).encode() + b"\n"
            return {**files, f"{stem}.runtimeconfig.json": configuration}
        files[f"{stem}.xml"] = publishing.documentation(stem, extras.facade)
        packed = publishing.nuget_package(package, files)
        return {**files, f"{package.name}.{package.version}.nupkg": packed}
