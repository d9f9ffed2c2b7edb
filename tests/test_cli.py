"""The command as a user meets it: options, outputs, errors and interruptions."""

import os
import pty
import re
import select
import signal
import stat
import sys
import time
from importlib.metadata import version

import pytest

from tests.command import (
    CHECKOUT,
    SUFFIXES,
    TIMEOUT,
    Command,
    contents,
    default_interrupts,
    run_output,
)
from translator import output, pipeline
from translator.errors import TranslationError

HELLO = 'print("hello")\n'
GREETER = """\
import sys
from words import GREETING

class Guest:
    def __init__(self, name):
        self.name = name

for name in sys.argv[1:]:
    if name not in {"nobody", "no one", "none"}:
        print(GREETING, Guest(name).name)
"""
TOOL = """\
from translator.restricted import host
from translator.restricted.arrays import Array, new_bytes

def main(argv: Array[str]) -> int:
    for word in argv:
        data = new_bytes(len(word) + 1)
        for index, char in enumerate(word + "\\n"):
            data[index] = ord(char)
        host.write_stream(1, data, len(data))
    return len(argv)
"""
# A restricted program's top level runs during translation, which lets a test hold the command.
HELD_TOOL = f'print("held", flush=True)\ninput()\n{TOOL}'


def write(folder, **sources):
    folder.mkdir(exist_ok=True)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")


def write_greeter(folder):
    write(folder, app=GREETER, words='GREETING = "hello"\n')


def assert_refused(result, *fragments, status=1):
    assert result.returncode == status
    assert result.stdout == ""
    assert "Traceback" not in result.stderr and len(result.stderr.splitlines()) <= 4
    for fragment in fragments:
        assert fragment in result.stderr


def test_help_and_version(command):
    assert "--backend" in command.ok("--help").stdout
    expected = f"twinpath {version('twinpath')}\n"
    assert command.ok("--version").stdout == expected
    assert command.ok("--version", launcher=[sys.executable, "-m", "translator"]).stdout == expected


def test_help_imports_no_stage(command):
    imports = command.ok("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "translator.cli" in imports
    assert not re.search(r"translator\.(flow|annotator|pipeline)|\binterp\b", imports)


@pytest.mark.parametrize(
    "words, message",
    [
        ("--backend=jvm", "PROGRAM"),
        ("app.py", "choose --backend"),
        ("--run --dump-after=fold app.py", "choose --backend"),
        ("--backend=wasm app.py", "invalid choice"),
        ("--backend=jvm --run app.py first", "go after --"),
        ("--backend=jvm app.py -- first", "need --run or --compare"),
        ("--compare app.py -o app.jar", "--compare does not go with"),
        ("--backend=jvm app.py --junit r.xml", "need --compare"),
        ("--compare app.py --jobs 0", "not a whole number above 0"),
        ("--compare app.py --timeout nan", "not a number of seconds above 0"),
        ("--compare app.py --vm java", "is not BACKEND=EXECUTABLE"),
        ("--compare app.py --backend=clr --vm jvm=java", "another backend than clr"),
        ("--compare app.py --json r --junit ./r", "name the same file"),
        ("--compare --restricted --count-paths app.py", "--restricted does not go with"),
        ("--restricted --dump-after=nothing app.py", "there are hints, fold"),
    ],
)
def test_misuse(command, words, message):
    assert_refused(command(*words.split()), "usage:", message, status=2)


def test_default_output_is_in_the_current_folder(warm_command, folder, tmp_path, backend):
    write_greeter(tmp_path / "source")
    before = contents(tmp_path / "source")
    result = warm_command.ok(f"--backend={backend}", tmp_path / "source" / "app.py")
    assert (result.stdout, result.stderr) == ("", "")
    assert contents(tmp_path / "source") == before
    assert len(contents(folder)) == {"jvm": 1, "clr": 3}[backend]
    assert run_output(backend, folder / f"app{SUFFIXES[backend]}", "Ada").stdout == "hello Ada\n"


@pytest.mark.parametrize("umask, mode", [(0o022, 0o644), (0o077, 0o600)])
def test_outputs_have_ordinary_permissions(command, folder, umask, mode):
    write(folder, tool=TOOL)
    command.ok("--backend=clr", "--restricted", "tool.py", umask=umask)
    written = [path for path in folder.iterdir() if path.name != "tool.py"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in written} == {mode}


def test_run_passes_on_arguments_and_status(command, folder, tmp_path, backend):
    write(folder, tool=TOOL)
    (scratch := tmp_path / "scratch").mkdir()
    words = ["two words", "--help", "--", "", "$HOME *"]
    options = [f"--backend={backend}", "--restricted", "--run", "tool.py", "--"]
    result = command(*options, *words, env={"TMPDIR": str(scratch)})
    assert (result.stdout.splitlines(), result.stderr, result.returncode) == (words, "", 5)
    assert list(contents(folder)) == ["tool.py"] and not contents(scratch)


def test_run_keeps_a_named_output(warm_command, folder, backend):
    write(folder, app='import sys\nprint("hello")\nsys.exit(3)\n')
    name = f"kept{SUFFIXES[backend]}"
    result = warm_command(f"--backend={backend}", "--run", "app.py", "-o", name)
    assert (result.stdout, result.returncode) == ("hello\n", 3)
    assert run_output(backend, folder / name).stdout == "hello\n"


def test_translating_does_not_run_the_program(warm_command, folder):
    write(folder, app='print("ran")\nopen("ran", "w").close()\n')
    assert warm_command.ok("--backend=jvm", "app.py").stdout == ""
    assert sorted(contents(folder)) == ["app.jar", "app.py"]


def test_include(warm_command, folder, backend):
    write(folder, app="import sys\n__import__(sys.argv[1])\n", plugin=HELLO)
    words = [f"--backend={backend}", "--run", "app.py", "--", "plugin"]
    assert "ModuleNotFoundError" in warm_command(*words).stderr
    assert warm_command.ok("--include", "plugin", *words).stdout == "hello\n"
    assert_refused(warm_command("--include", "absent", *words), "absent")


def test_path_counts(warm_command, backend):
    words = [f"--backend={backend}", "--run", CHECKOUT / "bench/fibo/fibo.py", "--count-paths"]
    arguments = ["--", "200", "0", "3", "1"]
    counted = warm_command.ok(*words, *arguments)
    assert re.search(
        r"^paths: __main__\.fibo:\d+ entries=[1-9]\d* exits=[1-9]", counted.stderr, re.M
    )
    safe = warm_command.ok(*words, "--no-fast-paths", *arguments)
    assert safe.stdout == counted.stdout and "paths:" not in safe.stderr


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbf" + 'print(ord("é"), len("""a\nb"""))\n'.encode(),
        'print(ord("é"), len("""a\r\nb"""))\r\n'.encode(),
        '# coding: latin-1\nprint(ord("é"), len("""a\nb"""))'.encode("latin-1"),
    ],
    ids=["bom", "crlf", "latin-1"],
)
def test_source_encodings(warm_command, folder, backend, source):
    (folder / "app.py").write_bytes(source)
    assert warm_command.ok(f"--backend={backend}", "--run", "app.py").stdout == "233 3\n"


@pytest.mark.parametrize("name", ["my café", "2nd-try.v1", "it's (a, b=c) & $d"])
def test_odd_paths(warm_command, folder, backend, name):
    write(folder / name, **{name: HELLO})
    target = f"{name}/{name}{SUFFIXES[backend]}"
    warm_command.ok(f"--backend={backend}", f"{name}/{name}.py", "-o", target)
    result = run_output(backend, folder / target)
    assert (result.stdout, result.stderr) == ("hello\n", "")


@pytest.mark.parametrize(
    "words, message",
    [
        ("absent.py", "absent.py: error: there is no such file"),
        ("package", "package: error: this is a folder"),
        ("app.py -o absent/app.jar", "cannot write absent/app.jar"),
        ("app.py -o app.jar/app.jar", "cannot write app.jar/app.jar"),
        ("app.py -o package", "cannot write package: it is a folder"),
        ("app.py -o pipe", "cannot write pipe: it is not a regular file"),
        (f"app.py -o {'long' * 100}.jar", "cannot write"),
        ("app.py -o package/../app.py", "would overwrite the program"),
        ("app.py -o link.jar", "would overwrite the program"),
        ("app.py -o words.py", "cannot be a Python file"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_paths_fail_before_any_work(folder, tmp_path, words, message):
    write_greeter(folder)
    (folder / "package").mkdir()
    (folder / "app.jar").write_bytes(b"earlier")
    (folder / "link.jar").symlink_to("app.py")
    os.mkfifo(folder / "pipe")
    before = contents(folder)
    assert_refused(Command(folder, tmp_path / "cache")("--backend=jvm", *words.split()), message)
    assert contents(folder) == before and not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    "name, source, place",
    [
        ("app.py", b"x = 1\ndef broken(:\n", "app.py:2"),
        ("words.py", b"\n\nreturn 1\n", "words.py:3"),
        ("app.py", b"x = 1\ny = '\xe9'\n", "app.py"),
        ("app.py", b"# coding: nonsense\n", "app.py"),
        ("app.py", b"\0\1\2", "app.py"),
    ],
    ids=["main", "imported", "not-utf-8", "unknown-coding", "binary"],
)
def test_syntax_error_leaves_the_earlier_output(warm_command, folder, backend, name, source, place):
    write_greeter(folder)
    warm_command.ok(f"--backend={backend}", "app.py")
    (folder / name).write_bytes(source)
    before = contents(folder)
    assert_refused(warm_command(f"--backend={backend}", "app.py"), place)
    assert contents(folder) == before


def test_restricted_error_names_its_line(command, folder):
    write(folder, tool=TOOL.replace("return len(argv)", "return len({1: 2})"))
    assert_refused(command("--backend=jvm", "--restricted", "tool.py"), "tool.py:10: error:")
    assert list(contents(folder)) == ["tool.py"]


def test_one_unwritable_file_stops_them_all(command, folder):
    write(folder, tool=TOOL)
    (folder / "tool.dll").write_bytes(b"earlier")
    (folder / "tool.runtimeconfig.json").mkdir()
    before = contents(folder)
    assert_refused(command("--backend=clr", "--restricted", "tool.py"), "tool.runtimeconfig.json")
    assert contents(folder) == before


def test_failure_in_mid_write_changes_no_file(folder):
    output.write(folder / "app.dll", {"app.dll": b"earlier", "app.json": b"earlier"})
    before = contents(folder)
    with pytest.raises(TranslationError, match="cannot write"):
        output.write(folder / "app.dll", {"app.dll": b"new", "app.json": b"new", "x" * 999: b""})
    assert contents(folder) == before


@pytest.mark.parametrize("mode", ["--run", "--compare"])
def test_missing_vm(command, folder, backend, mode):
    write(folder, app=HELLO)
    # The checkout's own VMs are hidden too.
    script = "import pathlib, sys; from translator import cli, vms; "
    script += "vms._TOOLS = pathlib.Path(); sys.exit(cli.main())"
    launcher = [sys.executable, "-c", script]
    result = command(f"--backend={backend}", mode, "app.py", launcher=launcher, env={"PATH": ""})
    assert_refused(result, {"jvm": "no `java`", "clr": "no `dotnet`"}[backend], "Install")


def test_python_without_assertions_is_refused(command, folder):
    write(folder, app=HELLO)
    result = command("--backend=jvm", "app.py", env={"PYTHONOPTIMIZE": "1"})
    assert_refused(result, "unset PYTHONOPTIMIZE")


def test_translating_needs_no_vm(warm_command, folder, backend):
    write(folder, app=HELLO)
    warm_command.ok(f"--backend={backend}", "app.py", env={"PATH": ""})
    assert run_output(backend, folder / f"app{SUFFIXES[backend]}").stdout == "hello\n"


@pytest.mark.parametrize(
    "number, message", [(signal.SIGINT, "translate: interrupted\n"), (signal.SIGTERM, "")]
)
def test_interruption_leaves_the_earlier_output(command, folder, backend, number, message):
    words = [f"--backend={backend}", "--restricted", "tool.py"]
    write(folder, tool=TOOL)
    command.ok(*words)
    write(folder, tool=HELD_TOOL)
    before = contents(folder)
    with command.start(*words, preexec_fn=default_interrupts) as process:
        assert process.stdout.readline() == "held\n"
        process.send_signal(number)
        assert process.wait(TIMEOUT) == 128 + number
        assert process.stderr.read() == message
    assert contents(folder) == before


def test_two_translations_at_once_on_an_empty_cache(warm_command, folder, tmp_path):
    write_greeter(folder)
    cold = Command(folder, tmp_path / "cache")
    names = ["first.jar", "second.jar"]
    processes = [cold.start("--backend=jvm", "app.py", "-o", name) for name in names]
    assert [process.communicate(timeout=TIMEOUT) for process in processes] == [("", "")] * 2
    cold.ok("--backend=jvm", "app.py", "-o", "after.jar")
    warm_command.ok("--backend=jvm", "app.py")
    assert len({(folder / name).read_bytes() for name in [*names, "after.jar", "app.jar"]}) == 1


def test_killed_translation_leaves_a_usable_cache(warm_command, folder, tmp_path):
    write_greeter(folder)
    warm_command.ok("--backend=clr", "app.py")
    before = contents(folder)
    cold = Command(folder, tmp_path / "cache")
    with cold.start("--backend=clr", "app.py") as process:
        while process.poll() is None and not any((tmp_path / "cache").glob("*/*")):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert contents(folder) == before
    (folder / "app.dll").unlink()
    cold.ok("--backend=clr", "app.py")
    assert contents(folder) == before


def test_progress_on_a_terminal(command, folder):
    write(folder, tool=HELD_TOOL)
    screen, terminal = pty.openpty()
    shown = b""

    def read_until(pattern):
        nonlocal shown
        while not re.search(pattern, shown):
            assert select.select([screen], [], [], TIMEOUT)[0]
            shown += os.read(screen, 4096)

    with command.start("--backend=jvm", "--restricted", "tool.py", stderr=terminal) as process:
        os.close(terminal)
        read_until(rb"\[\d+ s\] translating tool\.py for jvm")
        process.communicate("\n", timeout=TIMEOUT)
        read_until(rb"\r +\r\Z")
    os.close(screen)
    assert process.returncode == 0 and b"\n" not in shown


def test_no_progress_on_a_pipe(command, folder):
    write(folder, tool=f"import time\ntime.sleep(1.5)\n{TOOL}")
    assert command.ok("--backend=jvm", "--restricted", "tool.py").stderr == ""


@pytest.mark.parametrize("name", pipeline.PASS_NAMES)
def test_dump_of_a_restricted_program(command, folder, name):
    write(folder, tool=TOOL)
    dump = command.ok("--restricted", f"--dump-after={name}", "tool.py").stdout
    assert "main" in dump and "write_stream" in dump
    assert list(contents(folder)) == ["tool.py"]


def test_dump_with_an_output(command, folder):
    write(folder, tool=TOOL)
    words = ["--backend=jvm", "--restricted", "--dump-after=fold", "tool.py", "-o", "tool.jar"]
    assert "function tool.main" in command.ok(*words).stdout
    assert run_output("jvm", folder / "tool.jar", "word").stdout == "word\n"


def test_dump_to_a_reader_that_leaves(command, folder):
    write(folder, tool=HELD_TOOL)
    with command.start("--restricted", "--dump-after=fold", "tool.py") as process:
        assert process.stdout.readline() == "held\n"
        process.stdout.close()
        process.stdin.write("\n")
        process.stdin.close()
        assert process.stderr.read() == ""
    assert process.returncode == 1


def test_dumps_of_a_python_program(warm_command, folder):
    from translator.python.translation import STAGE_NAMES

    write(folder, app="def triple(n):\n    return 3 * n\nfor i in range(99):\n    triple(i)\n")
    for name in (*STAGE_NAMES, pipeline.PASS_NAMES[-1]):
        assert "triple" in warm_command.ok(f"--dump-after={name}", "app.py").stdout, name
    assert list(contents(folder)) == ["app.py"]
