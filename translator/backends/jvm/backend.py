"""The JVM backend. A runtime is a jar with no launcher, and a program is appended to a copy."""

import io
import zipfile
from itertools import chain

from translator.backends.jvm.classes import ClassFile, class_file
from translator.backends.jvm.loader import LOADER, loader_file
from translator.backends.jvm.support import launcher_file, support_files
from translator.backends.jvm.watcher import watcher_files
from translator.optimizer.stack_code import NativeClass

_Entries = list[tuple[str, bytes]]
_MANIFEST = f"Manifest-Version: 1.0\r\nMain-Class: {LOADER.replace('/', '.')}\r\n\r\n"


class JvmBackend:
    name = "jvm"
    private_slots = 0  # low slots have shorter instructions, and the JIT compilers do not care

    def encode(self, classes: list[NativeClass]) -> _Entries:
        return [_entry(class_file(native)) for native in classes]

    def link_runtime(self, encoded: list[_Entries]) -> bytes:
        first = [("META-INF/MANIFEST.MF", _MANIFEST.encode()), *map(_entry, support_files())]
        return _extend_jar(b"", [first, list(map(_entry, watcher_files())), *encoded])

    def link_program(
        self, encoded: list[_Entries], runtime: bytes | None, output_name: str
    ) -> dict[str, bytes]:
        jar = self.link_runtime([]) if runtime is None else runtime
        return {
            output_name: _extend_jar(
                jar, [[_entry(loader_file()), _entry(launcher_file())], *encoded]
            )
        }

    def add_notices(
        self, files: dict[str, bytes], output_name: str, notices: bytes
    ) -> dict[str, bytes]:
        return {output_name: _extend_jar(files[output_name], [[("META-INF/NOTICES.txt", notices)]])}


def _entry(file: ClassFile) -> tuple[str, bytes]:
    return f"{file.name}.class", file.encode()


def _extend_jar(jar: bytes, encoded: list[_Entries]) -> bytes:
    buffer = io.BytesIO(jar)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, data in chain(*encoded):
            entry = zipfile.ZipInfo(name)  # dated 1980, whatever the time
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
