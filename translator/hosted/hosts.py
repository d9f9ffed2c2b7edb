"""Starts each VM in this process, through JPype or pythonnet."""

import importlib
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

from translator.hosted.session import Session


class JavaSession(Session):
    def __init__(self, java: Path, jar: Path) -> None:
        super().__init__()
        self.jpype = jpype = importlib.import_module("jpype")
        if not jpype.isJVMStarted():
            os.environ.setdefault("JAVA_HOME", str(java.parent.parent))
            jpype.startJVM()
        address = jpype.JClass("java.io.File")(str(jar)).toURI().toURL()
        loader = jpype.JClass("java.net.URLClassLoader")([address])
        self.engine = jpype.JClass(f"{jar.stem}.python.PythonEngine", loader).current()
        self.failure = jpype.JClass(f"{jar.stem}.python.PythonException", loader)
        self.long = jpype.JLong

    def array(self, items: tuple[object, ...]) -> Any:
        return self.jpype.JObject[:](items)


class DotNetSession(Session):
    def __init__(self, dotnet: Path, assembly: Path) -> None:
        super().__init__()
        if "clr" not in sys.modules:
            os.environ.setdefault("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            importlib.import_module("pythonnet").load("coreclr", dotnet_root=str(dotnet.parent))
        importlib.import_module("clr").AddReference(str(assembly))
        support, self.system = map(importlib.import_module, (f"{assembly.stem}.Python", "System"))
        self.engine, self.failure = support.PythonEngine.Current(), support.PythonException
        self.long = self.system.Int64

    def spell(self, name: str) -> str:
        return name[0].upper() + name[1:]

    def array(self, items: tuple[object, ...]) -> Any:
        return self.system.Array[self.system.Object](items)
