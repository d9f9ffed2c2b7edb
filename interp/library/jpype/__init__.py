"""The spelling of JPype for a program that already runs on the JVM."""

from typing import Any

import _host_dialect as dialect
from _embedding import objects


def startJVM(*options: str, classpath: object = None, **settings: object) -> None:
    """The VM is running. Its options and class path are those of the `java` command."""


def isJVMStarted() -> bool:
    return True


def shutdownJVM() -> None:
    """The VM ends with the program."""


def JClass(name: str) -> Any:
    if (found := dialect.find_class(name)) is None:
        raise TypeError(f"Class {name} is not found")
    return objects.mirror(found)


if dialect.OBJECT != "java.lang.Object":
    raise ImportError("jpype needs the JVM, and this program was translated for .NET", name="jpype")
JException = JClass(dialect.THROWABLE)
