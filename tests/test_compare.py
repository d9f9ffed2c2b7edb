"""`--compare` notices each kind of difference and nothing else, and survives bad programs."""

import fcntl
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from junitparser import Error, Failure, JUnitXml

from tests.command import CHECKOUT, TIMEOUT, contents, default_interrupts
from translator.comparison import text
from translator.comparison.differences import judge, last_traceback
from translator.comparison.observing import Outcome, observe
from translator.comparison.programs import select
from translator.comparison.results import Machine, Result
from translator.comparison.workers import in_forks
from translator.errors import TranslationError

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
MAIN = "from translator.restricted.arrays import Array\ndef main(argv: Array[str]) -> int:\n"
# It and its child hold a lock for as long as either lives.
ENDLESS = """\
import fcntl, os, time
lock = open("lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX)
if os.fork():
    open("started", "w").close()
time.sleep(10_000)
"""


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.encode())


def wait_until_unlocked(folder):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(TIMEOUT)
    with open(folder / "lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
    signal.alarm(0)


def outcome(stdout="start\n", stderr=TRACEBACK, status=1):
    return Outcome(stdout.encode(), status, stderr.encode(), 0.5)


def report_on(expected, actual):
    run = judge(Machine("jvm", "jvm", "java"), expected, actual, with_traceback=True)
    return "\n".join(text.describe(Result(Path("app.py"), [run], cpython_seconds=2)))


@pytest.mark.parametrize(
    "change, report",
    [
        ({}, ["app.py: jvm agrees with CPython, and exits with 1 (0.50 s; CPython 2.00 s)"]),
        ({"stderr": f"noise{TRACEBACK}paths: m.f:1 entries=1 exits=0\n"}, ["jvm agrees"]),
        ({"stdout": "stark\n"}, ["stdout, line 1", r"CPython  'start\n'", r"jvm      'stark\n'"]),
        ({"stdout": "start"}, ["stdout, line 1", "jvm      'start'"]),
        ({"stdout": "start\r\n"}, ["stdout, line 1", r"jvm      'start\r\n'"]),
        ({"stdout": "start\nmore\n"}, ["stdout, line 2", "CPython  (no such line)"]),
        ({"status": 70, "stderr": "crash"}, ["exit status", "CPython  1", "jvm      70", "crash"]),
        ({"stderr": TRACEBACK.replace("line 2", "line 1")}, ["traceback, line 4"]),
        ({"stderr": TRACEBACK.replace(": bad", ": sad")}, ["traceback, line 6"]),
        ({"stderr": ""}, ["traceback, line 1"]),
    ],
)
def test_report(change, report):
    printed = report_on(outcome(), outcome(**change))
    assert all(fragment in printed for fragment in report), printed
    assert ("jvm differs" in printed) != ("agrees" in report[0])


def test_long_lines_are_shown_where_they_differ():
    printed = report_on(*(outcome("." * 5000 + word + "." * 5000) for word in ("left", "right")))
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


def test_programs_are_told_from_helpers(folder, monkeypatch):
    monkeypatch.chdir(folder)
    programs = {
        "app.py": "\ufeffimport both, words\r\ndef late():\r\n    from parts import first\r\n",
        "both.py": 'if __name__ == "__main__":\n    pass\n',
        "broken.py": "def (",
        "json.py": "import json",
        "more/café tool.py": "import near",
    }
    helpers = {
        "more/near.py": "",
        "package/__init__.py": "",
        "package/inner/unused.py": "",
        "parts/first.py": "import parts.second\nfrom . import third",
        "parts/second.py": "",
        "parts/third.py": "",
        "plugin.py": "",
        "words.py": "",
    }
    write(folder, programs | helpers)
    write(folder, dict.fromkeys([".git/hook.py", "env/pyvenv.cfg", "env/site.py", "notes.txt"], ""))
    found = select([Path("."), Path("app.py")], ["plugin"])
    assert [*map(str, found.programs)] == [*programs]
    assert [*map(str, found.helpers)] == ["more/near.py", "package", *[*helpers][3:]]
    named = select([Path("words.py"), Path(".")], [])
    assert Path("words.py") in named.programs and Path("words.py") not in named.helpers
    (folder / "empty").mkdir()
    with pytest.raises(TranslationError, match="empty: error: there is no program"):
        select([Path("empty")], [])


def test_jobs_run_together_and_one_may_die():
    reader, writer = os.pipe()

    def work(job):
        if job == "dies":
            os.kill(os.getpid(), signal.SIGKILL)
        signal.alarm(TIMEOUT)
        # The first job ends only once the last has run.
        return os.read(reader, 1) if job == "waits" else os.write(writer, b"!")

    answers = in_forks(work, ["waits", "dies", "wakes"], 2, lambda job, code: (job, code))
    assert [*answers] == [b"!", ("dies", -signal.SIGKILL), 1]


def test_endless_output_is_stopped():
    assert observe(["yes"], Path(os.devnull), float("inf")).stopped == "printed over 256 MB"


def test_restricted_programs(command):
    programs = [CHECKOUT / f"tests/restricted/programs/{n}.py" for n in ("classes", "exceptions")]
    result = command.ok("--compare", "--restricted", *programs, "--", "first", "second word")
    assert result.stdout.count("agrees with CPython") == 4


def test_bad_programs_do_not_stop_the_rest_and_are_reported(command, folder):
    odd = "cases/a <b> & \x1b é\udcff.py"
    cases = {
        "cases/agrees.py": f"import shared\n{MAIN}    return 4\n",
        "cases/broken.py": MAIN,
        "cases/dies.py": "import os\nos._exit(9)\n",
        "cases/shared.py": "",
        odd: "raise ValueError('\\0\\x1b[0m ]]> \\ud800\\uffff')",
    }
    write(folder, cases)
    write(folder, {"noisy": "#!/bin/sh\nprintf '\\0\\33<\\377\\n' | tee /dev/stderr\nexit 3\n"})
    (folder / "noisy").chmod(0o755)
    words = ["--compare", "--restricted", "cases", "--junit=r.xml", "--json=r.json"]
    result = command(*words, "--vm", "clr=./noisy")
    assert result.returncode == 1 and result.stderr == ""
    for fragment in (
        "cases/shared.py: left out",
        "cases/agrees.py: jvm agrees with CPython, and exits with 4",
        "cases/agrees.py: clr=./noisy differs from CPython",
        "cases/broken.py:2: error",
        "the translator has died with status 9",
        r"ValueError: \x00\x1b[0m ]]> \ud800\uffff",
        "Runs: 1 the same, 1 different, 6 not compared.",
    ):
        assert fragment in result.stdout

    jvm, clr = junit = JUnitXml.fromfile(str(folder / "r.xml"))
    assert (junit.tests, junit.failures, junit.errors) == (8, 1, 6)
    assert (jvm.name, clr.name) == ("jvm", "clr=./noisy")
    names = [r"cases/a <b> & \x1b é\udcff.py", *[*cases][:3]]
    assert [case.name for case in jvm] == names
    assert [case.is_passed for case in jvm] == [False, True, False, False]
    error, failure = (case.result[0] for case in [*clr][:2])
    assert isinstance(error, Error) and r"\x00\x1b[0m ]]>" in error.text
    assert isinstance(failure, Failure) and r"| \x00\x1b<\xff" in failure.text

    report = json.loads((folder / "r.json").read_text(encoding="utf-8"))
    assert json.dumps(report, ensure_ascii=False).encode()
    assert report["counts"] == {"agrees": 1, "differs": 1, "stopped": 0, "error": 6}
    assert (report["agrees"], report["helpers"]) == (False, ["cases/shared.py"])
    assert report["programs"][1]["runs"][1]["differences"] == [
        {"aspect": "stdout", "line": 1, "expected": None, "actual": "\0\x1b<\\udcff\n"},
        {"aspect": "exit status", "line": None, "expected": "4", "actual": "3"},
    ]


def test_a_program_that_runs_too_long_is_killed_with_its_children(command, folder):
    write(folder, {"app.py": f"{MAIN}    return 0\n", "slow": f"#!{sys.executable}\n{ENDLESS}"})
    write(folder, {"endless.py": "while True: pass"})
    (folder / "slow").chmod(0o755)
    words = ["--compare", "--restricted", "--backend=jvm", "--vm=jvm=./slow", "--timeout=5"]
    result = command(*words, "--jobs=2", "endless.py", "app.py")
    assert result.returncode == 1
    assert "endless.py: not compared\n  CPython ran for over 5 s" in result.stdout
    assert "app.py: jvm=./slow ran for over 5 s, and was stopped" in result.stdout
    wait_until_unlocked(folder)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_process_or_file(command, folder, tmp_path, number):
    write(folder, {"app.py": ENDLESS})
    os.mkfifo(folder / "started")
    (scratch := tmp_path / "scratch").mkdir()
    options = {"env": {"TMPDIR": str(scratch)}, "preexec_fn": default_interrupts}
    with command.start("--compare", "--restricted", "app.py", **options) as process:
        (folder / "started").read_text()
        process.send_signal(number)
        assert process.wait(TIMEOUT) == 128 + number
        assert "Traceback" not in process.stderr.read()
    wait_until_unlocked(folder)
    assert not contents(scratch)


@pytest.mark.parametrize(
    "words, message",
    [
        ("--junit=absent/r.xml", "cannot write absent/r.xml"),
        ("--json=app.py", "would overwrite the program"),
        ("--vm=jvm=absent/java", "absent/java: error: this VM is not an executable file"),
        ("--profile=absent.profile", "absent.profile"),
    ],
)
def test_bad_options_fail_before_any_run(command, folder, words, message):
    write(folder, {"app.py": "open('ran', 'w')"})
    result = command("--compare", ".", words)
    assert result.returncode == 1 and message in result.stderr
    assert [*contents(folder)] == ["app.py"]


def test_an_uncaught_exception_and_a_file_as_input(warm_command, folder):
    reading = "import sys\nopen('read', 'a').write(sys.stdin.read())\n"
    files = {"app.py": FAILING, "parts/helper.py": HELPER, "reads.py": reading, "input": "line\n"}
    write(folder, files)
    before = contents(folder)
    with open(folder / "input") as stdin:
        report = warm_command.ok("--compare", "./app.py", ".", stdin=stdin).stdout
    assert report.count("agrees with CPython") == 4
    assert contents(folder) == before | {"read": b"line\n" * 3}
