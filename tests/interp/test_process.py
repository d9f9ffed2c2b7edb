"""How translated programs start, are interrupted, run out of room and end."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.command import SUFFIXES, TIMEOUT, Command
from translator import vms

PROGRAM = """
import sys, time

def spin():
    print("ready", flush=True)
    print("buffered")
    total = 0
    while total >= 0:
        total = (total + 1) % 7

def sleep():
    print("ready", flush=True)
    time.sleep(600)

def read():
    print("ready", flush=True)
    try:
        input()
    except KeyboardInterrupt:
        print("again", flush=True)
    print(input())

def recurse():
    def branch(depth):
        return depth and branch(depth - 1) + branch(depth - 1)
    print("ready", flush=True)
    branch(100)

def flood():
    for number in range(10**7):
        print(number)

def hoard():
    for _ in range(2):
        chain = None
        try:
            while True:
                chain = [chain, 0, 1, 2]
        except MemoryError:
            chain = None
            print("caught")
    for allocate in (lambda: [0] * 2_000_000_000, lambda: "a" * 10**9, lambda: bytearray(10**9)):
        try:
            allocate()
        except MemoryError:
            print("refused")

def double():
    print("buffered")
    items = [["x"]]
    list(map(items.append, map(list, items)))

def descend():
    def down(depth):
        return depth and down(depth - 1) + 1
    def sideways(depth):
        return sum(map(sideways, [depth + 1]))
    sys.setrecursionlimit(100_000)
    print(down(99_000))
    sys.setrecursionlimit(2**31 - 1)
    value, items = (), iter([])
    for _ in range(2_000_000):
        value, items = (value,), map(abs, items)
    for action in (lambda: down(-1), lambda: sideways(0), lambda: hash(value),
                   lambda: list(items)):
        try:
            action()
        except RecursionError:
            print("too deep")

def echo():
    print(ascii(sys.argv[2:]), "é😀".upper(), "İi".lower(), "title".upper(), 1234.5)
    print(*sys.argv[2:])

try:
    globals()[sys.argv[1]]()
finally:
    print("finally", file=sys.stderr)
"""
SMALL_HEAP = {"JAVA_TOOL_OPTIONS": "-Xmx256m", "DOTNET_GCHeapHardLimit": "0x10000000"}


@pytest.fixture(scope="module", params=list(SUFFIXES))
def launch(request, tmp_path_factory, warm_cache):
    folder = tmp_path_factory.mktemp("process")
    (folder / "app.py").write_text(PROGRAM, encoding="utf-8")
    Command(folder, warm_cache).ok(f"--backend={request.param}", "app.py")
    translated = vms.command(request.param, folder / f"app{SUFFIXES[request.param]}")
    started = []

    def start(*arguments, env=None, on_cpython=False):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "app.py"] if on_cpython else translated
        ambient = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
        started.append(
            subprocess.Popen(
                [*command, *arguments],
                cwd=folder,
                env=ambient | (env or {}),
                # A test run in the background would pass on that Ctrl-C is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **pipes,
            )
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()


def interrupt(process):
    time.sleep(0.7)
    process.send_signal(signal.SIGINT)


@pytest.mark.parametrize(("task", "output"), [("spin", b"buffered\n"), ("sleep", b"")])
def test_ctrl_c_raises_in_the_running_code(launch, task, output):
    process = launch(task)
    assert process.stdout.readline() == b"ready\n"
    interrupt(process)
    assert process.stdout.read() == output
    errors = process.stderr.read().decode()
    assert errors.startswith("finally\nTraceback") and errors.endswith("\nKeyboardInterrupt\n")
    assert f", in {task}\n" in errors and process.wait() == 130


def test_input_goes_on_after_ctrl_c(launch):
    process = launch("read")
    assert process.stdout.readline() == b"ready\n"
    interrupt(process)
    assert process.stdout.readline() == b"again\n"
    assert process.communicate(b"typed\n", TIMEOUT) == (b"typed\n", b"finally\n")


def test_a_second_ctrl_c_ends_code_that_has_no_loop(launch):
    process = launch("recurse")
    assert process.stdout.readline() == b"ready\n"
    interrupt(process)
    interrupt(process)
    assert process.wait(60) in (130, -signal.SIGINT)


def test_closed_pipe(launch):
    def outcome(**options):
        process = launch("flood", **options)
        process.stdout.readline()
        process.stdout.close()
        return process.stderr.read().splitlines()[-2:], process.wait()

    assert outcome() == outcome(on_cpython=True)


def test_running_out_of_memory_can_be_caught(launch):
    output, errors = launch("hoard", env=SMALL_HEAP).communicate(timeout=TIMEOUT)
    assert output.split() == [b"caught"] * 2 + [b"refused"] * 3, errors


def test_running_out_inside_a_builtin_keeps_the_output(launch):
    process = launch("double", env=SMALL_HEAP)
    output, errors = process.communicate(timeout=TIMEOUT)
    assert (output, errors.splitlines()[-1], process.returncode) == (
        b"buffered\n",
        b"MemoryError",
        1,
    )


def test_the_stack_never_overflows(launch):
    output, errors = launch("descend").communicate(timeout=TIMEOUT)
    assert output == b"99000\n" + b"too deep\n" * 4, errors[:2000]


@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C"},
        {"LC_ALL": "", "LANG": "tr_TR.UTF-8"},
        {"JAVA_TOOL_OPTIONS": "-Duser.language=tr -Duser.country=TR"},
    ],
    ids=["C", "Turkish", "Turkish JVM"],
)
def test_arguments_and_output_ignore_the_locale(launch, locale):
    arguments = ["echo", "é😀", "", "ı"] + [b"\xff"] * (locale == {"LC_ALL": "C"})
    expected = launch(*arguments, env=locale, on_cpython=True).communicate()[0]
    assert launch(*arguments, env=locale).communicate()[0] == expected != b""


def test_no_source(warm_command, folder, backend):
    (folder / "app.py").write_text("def f():\n    return 1 / 0  # secret\nf()\n")
    result = warm_command(f"--backend={backend}", "--no-source", "--run", "app.py")
    assert result.stderr.splitlines() == [
        "Traceback (most recent call last):",
        '  File "app.py", line 3, in <module>',
        '  File "app.py", line 2, in f',
        "ZeroDivisionError: division by zero",
    ]
