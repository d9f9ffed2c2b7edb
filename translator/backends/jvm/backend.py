"""The JVM backend. A runtime is a jar with no launcher, and a program is appended to a copy."""

from itertools import chain
from pathlib import PurePath

from translator.backends.archives import Entries, entries_of, extend_archive
from translator.backends.interface import Extras, VirtualMachine
from translator.backends.jvm import publishing
from translator.backends.jvm.classes import ClassFile, class_file
from translator.backends.jvm.facade import facade_file
from translator.backends.jvm.loader import LOADER, loader_file
from translator.backends.jvm.relocation import relocate
from translator.backends.jvm.support import launcher_file, support_files
from translator.backends.jvm.watcher import watcher_files
from translator.optimizer.stack_code import NativeClass

_MANIFEST = "META-INF/MANIFEST.MF"


class JvmBackend:
    suffix = ".jar"
    vm = VirtualMachine("java", ("-jar",), "Java 17 or later, from https://adoptium.net")
    dialect = "java"
    private_slots = 0  # low slots have shorter instructions, and the JIT compilers do not care

    def encode(self, classes: list[NativeClass]) -> Entries:
        return [_entry(class_file(native)) for native in classes]

    def link_runtime(self, encoded: list[Entries]) -> bytes:
        manifest = _manifest(f"Main-Class: {LOADER.replace('/', '.')}\r\n")
        own = map(_entry, [*support_files(), *watcher_files()])
        return extend_archive(b"", chain([manifest], own, *encoded))

    def link_program(
        self, encoded: list[Entries], runtime: bytes | None, output_name: str, extras: Extras
    ) -> dict[str, bytes]:
        jar = self.link_runtime([]) if runtime is None else runtime
        classes = [*chain(*encoded), *[_entry(facade_file(each)) for each in extras.facade]]
        notices = [("META-INF/NOTICES.txt", extras.notices)] if extras.notices else []
        if (package := extras.package) is None:
            launchers = map(_entry, (loader_file(), launcher_file()))
            return {output_name: extend_archive(jar, [*launchers, *classes, *notices])}
        classes += [each for each in entries_of(jar) if each[0] != _MANIFEST]
        moved = [relocate(*each, f"{package.namespace}.python.internal") for each in classes]
        stem = PurePath(output_name).stem
        described = [_manifest(""), *publishing.maven_entries(package), *notices]
        return {
            output_name: extend_archive(b"", described + moved),
            f"{stem}-sources.jar": extend_archive(b"", publishing.source_entries(extras.facade)),
        }


def _manifest(lines: str) -> tuple[str, bytes]:
    return _MANIFEST, f"Manifest-Version: 1.0\r\n{lines}\r\n".encode()


def _entry(file: ClassFile) -> tuple[str, bytes]:
    return f"{file.name}.class", file.encode()
