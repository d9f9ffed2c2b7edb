"""`--compare` notices each kind of difference, and nothing else."""

import subprocess
import sys

import pytest

from tests.command import CHECKOUT, contents
from translator.compare import Oracle, last_traceback

FAILING = "import parts.helper\nprint('start')\nparts.helper.fail()\n"
HELPER = "def fail():\n    raise ValueError('bad')\n"
TRACEBACK = """\
Traceback (most recent call last):
  File "app.py", line 3, in <module>
    parts.helper.fail()
  File "parts/helper.py", line 2, in fail
    raise ValueError('bad')
ValueError: bad
"""


@pytest.fixture
def failing(folder):
    (folder / "parts").mkdir()
    (folder / "parts" / "helper.py").write_text(HELPER)
    (folder / "app.py").write_text(FAILING)
    return folder / "app.py"


def imitation(stdout="start\n", stderr=TRACEBACK, status=1):
    script = f"import os; os.write(1, {stdout.encode()}); os.write(2, {stderr.encode()})"
    return [sys.executable, "-c", f"{script}; os._exit({status})"]


@pytest.mark.parametrize(
    "change, report",
    [
        ({}, ["jvm agrees"]),
        ({"stderr": f"noise{TRACEBACK}paths: m.f:1 entries=1 exits=0\n"}, ["jvm agrees"]),
        ({"stdout": "stark\n"}, ["stdout, line 1", r"CPython  'start\n'", r"jvm      'stark\n'"]),
        ({"stdout": "start"}, ["stdout, line 1", "jvm      'start'"]),
        ({"stdout": "start\nmore\n"}, ["stdout, line 2", "CPython  (no such line)"]),
        ({"status": 70, "stderr": "crash"}, ["exit status", "CPython  1", "jvm      70", "crash"]),
        ({"stderr": TRACEBACK.replace("line 2", "line 1")}, ["traceback, line 4"]),
        ({"stderr": TRACEBACK.replace(": bad", ": sad")}, ["traceback, line 6"]),
        ({"stderr": ""}, ["traceback, line 1"]),
    ],
)
def test_report(failing, capsys, change, report):
    agrees = Oracle(failing, [], restricted=False).report_on({"jvm": imitation(**change)})
    assert agrees == (report == ["jvm agrees"])
    printed = capsys.readouterr().out
    assert all(fragment in printed for fragment in report), printed


def test_long_lines_are_shown_where_they_differ(folder, capsys):
    (folder / "app.py").write_text("print('.' * 5000 + 'left' + '.' * 5000)")
    other = imitation("." * 5000 + "right" + "." * 5000 + "\n", "", 0)
    assert not Oracle(folder / "app.py", [], restricted=False).report_on({"clr": other})
    printed = capsys.readouterr().out
    assert ".left." in printed and ".right." in printed and len(printed) < 1000


@pytest.mark.parametrize(
    "source",
    [
        "try: 1 / 0\nexcept Exception: [][0]",
        "try: 1 / 0\nexcept Exception as error: raise KeyError from error",
        "raise KeyError from ValueError('never raised')",
        "try: 1 / 0\nexcept Exception as error: raise ExceptionGroup('all', [error])",
    ],
)
def test_a_traceback_is_its_whole_chain(source):
    stderr = subprocess.run([sys.executable, "-c", source], capture_output=True).stderr
    assert last_traceback(b"a warning\n" + stderr) == stderr


def test_a_handled_traceback_is_left_out():
    assert last_traceback(2 * TRACEBACK.encode()) == TRACEBACK.encode()


def test_restricted_programs(command):
    programs = [CHECKOUT / f"tests/restricted/programs/{n}.py" for n in ("classes", "exceptions")]
    result = command.ok("--compare", "--restricted", *programs, "--", "first", "second word")
    assert result.stdout.count("agrees with CPython") == 4


def test_a_difference_or_an_error_fails_the_command(command, folder):
    main = "from translator.restricted.arrays import Array\ndef main(argv: Array[str]) -> int:\n"
    # Translated, an `assert` is not evaluated.
    (folder / "differs.py").write_text(f"{main}    assert len(argv) > 0\n    return 0\n")
    (folder / "broken.py").write_text(main)
    (folder / "agrees.py").write_text(f"{main}    return 4\n")
    words = ["--compare", "--restricted", "--backend=jvm"]
    for name, message in (("differs.py", "jvm differs"), ("broken.py", "broken.py:2: error")):
        result = command(*words, name, "agrees.py")
        assert result.returncode == 1 and message in result.stdout + result.stderr
        assert result.stdout.endswith("agrees.py: jvm agrees with CPython\n")


def test_an_uncaught_exception(warm_command, failing, folder):
    before = contents(folder)
    assert warm_command.ok("--compare", "./app.py").stdout.count("agrees with CPython") == 2
    assert contents(folder) == before


def test_each_run_reads_the_same_file(folder):
    (folder / "input").write_text("line\n")
    script = "from translator.running import observe; print(observe(['cat']), observe(['cat']))"
    with open(folder / "input") as stdin:
        printed = subprocess.check_output([sys.executable, "-c", script], stdin=stdin, text=True)
    assert printed.count(r"stdout=b'line\n'") == 2
