"""A backend that another distribution registers is used like the built-in ones."""

import pytest

MAIN = "from translator.restricted.arrays import Array\ndef main(argv: Array[str]) -> int:\n"
PLUG_IN = """\
from translator.backends.interface import VirtualMachine
from translator.backends.jvm.backend import JvmBackend

class Marked(JvmBackend):
    suffix = ".marked"
    vm = VirtualMachine("java", ("-Xint", "-jar"), "a JDK")
    dialect = None

    def encode(self, classes):
        return [(f"marks/first/{each.name}", b"") for each in classes] + super().encode(classes)

class Elsewhere(Marked):
    vm = VirtualMachine("other-vm", (), "the other VM")

class Partial:
    suffix = ".part"
"""
ENTRY_POINTS = """\
[twinpath.backends]
marked = marking:Marked
elsewhere = marking:Elsewhere
partial = marking:Partial
broken = absent:Backend
clr = marking:Marked
"""


@pytest.fixture
def site(tmp_path, folder):
    """The files that installing the plug-in would leave."""
    metadata = tmp_path / "site" / "marking-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: marking\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(ENTRY_POINTS)
    (metadata.parent / "marking.py").write_text(PLUG_IN)
    (folder / "tool.py").write_text(f"{MAIN}    return 7\n")
    return metadata.parent


@pytest.fixture
def command(command, site):
    command.environment["PYTHONPATH"] = str(site)
    return command


def test_it_translates_runs_and_compares(command, folder):
    assert "{jvm,clr,broken,elsewhere,marked,partial}" in command.ok("--help").stdout
    words = ["--backend=marked", "--restricted", "tool.py"]
    command.ok(*words)
    assert b"marks/first/" in (folder / "tool.marked").read_bytes()
    assert command(*words, "--run").returncode == 7
    assert "tool.py: marked agrees with CPython" in command.ok(*words, "--compare").stdout


def test_an_edit_to_it_is_not_hidden_by_the_cache(command, folder, site):
    words = ["--backend=marked", "--restricted", "tool.py"]
    command.ok(*words)
    (site / "marking.py").write_text(PLUG_IN.replace("first", "edited"))
    command.ok(*words)
    assert b"marks/first/" not in (folder / "tool.marked").read_bytes()


def test_with_no_dialect_it_translates_programs_but_no_library(warm_cache, command, folder):
    (folder / "app.py").write_text("print(2**70)\n")
    assert command.ok("--backend=marked", "--run", "app.py").stdout == f"{2**70}\n"
    result = command("--backend=marked", "--library", "app.py")
    assert result.returncode == 1 and "the backend 'marked' has no dialect" in result.stderr


@pytest.mark.parametrize(
    "name, message",
    [
        ("elsewhere", "no `other-vm` on the PATH"),
        ("partial", "lacks vm, dialect, private_slots, encode, link_runtime, link_program"),
        ("broken", "cannot load the backend 'broken' from absent:Backend: ModuleNotFoundError"),
        ("clr", "the backend 'clr' is registered more than once"),
    ],
)
def test_a_faulty_one_is_named(command, name, message):
    result = command(f"--backend={name}", "--restricted", "--run", "tool.py")
    assert result.returncode == 1 and message in result.stderr and "Traceback" not in result.stderr
