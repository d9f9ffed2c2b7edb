"""Each program behaves on the untranslated interpreter as it does on CPython."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PROGRAMS = sorted((HERE / "programs").glob("*.py"))

FAILURES = {
    "anchors": "def f(é, b):\n    return ('é' + é) [b ]  *(é // b)\nx = f('1', 0)\n",
    "subscript": "rows = {'a': [1]}\nprint(rows['a'] [ 2 ], 1)\n",
    "lines": "def f(*args):\n    raise ValueError\nx = f(1,  \n      2)\n",
    "cause": "try:\n    {}['k']\nexcept KeyError as e:\n    raise TypeError('a', 1) from e\n",
    "context": "try:\n    1 / 0\nfinally:\n    try: [].pop()\n    except: assert 0, 'no'\n",
    "suppressed": "try:\n    1 / 0\nexcept Exception:\n    raise OSError(2, 'x', 'f') from None\n",
    "cycle": "a, b = KeyError(1), KeyError(2)\na.__context__ = b\nb.__context__ = a\nraise a\n",
    "recursion": "def f(n):\n    return f(n + 1)\nf(0)\n",
    "repeats": "def f(n):\n    if n: f(n - 1)\n    raise KeyError(n)\nf(4)\n",
    "generator": "def g():\n    yield 1\n    int('x')\nfor _ in g():\n    print('item')\n",
    "new_generator": "def g():\n    try: yield\n    except: pass\ng().throw(KeyError)\n",
    "notes": "class A:\n    class E(Exception): pass\ne = A.E()\ne.add_note('a\\nb')\nraise e\n",
    "bad_str": "class E(Exception):\n    def __str__(self): 1 / 0\nraise E\n",
    "variable": "def f(total):\n    return totl\nf(1)\n",
    "builtin": "prnt(1)\n",
    "attribute": "[].apend(1)\n",
    "no_suggestion": "object().zebra\n",
    "class_body": "class A:\n    x = [1][1]\n",
    "context_manager": "class M:\n    def __enter__(s): 0\n    def __exit__(s, *a): 1 / 0\n"
    "with M():\n    pass\n",
    "group": "def f(e):\n    try: raise e\n    except Exception as x: return x\n"
    "a = f(KeyError(1)); a.add_note('x\\ny'); a.__cause__ = f(OSError())\n"
    "inner = f(ExceptionGroup('in', [a, TypeError('b')]))\n"
    "raise ExceptionGroup('out', [inner, ValueError(), inner]) from inner\n",
    "huge_group": "e = ExceptionGroup('wide', [KeyError(i) for i in range(17)])\nd = e\n"
    "for i in range(12): d = BaseExceptionGroup('deep', [d])\nraise ExceptionGroup('', [d, e])\n",
    "except_star": "try:\n    raise ExceptionGroup('g', [KeyError(1), OSError()])\n"
    "except* KeyError:\n    1 / 0\n",
    "await": "async def f():\n    1 / 0\nasync def g():\n    await f()\ng().send(None)\n",
    "hook": "import sys\nsys.excepthook = lambda c, e, t: print(c, e, t.tb_lineno)\n1 / 0\n",
    "exit_status": "import sys\nprint('kept')\nsys.exit(259)\n",
    "exit_message": "raise SystemExit('stopped \\ud800')\n",
    "exit_tuple": "raise SystemExit(1, 2)\n",
    "surrogate": "print('a\\ud800')\n",
    "import": "import no_such_module_anywhere\n",
}


def outcome(launcher, program, *arguments, stdin=b""):
    command = [sys.executable, "-X", "utf8=0", *launcher, str(program), *arguments]
    environment = {"PYTHONIOENCODING": "utf-8:strict", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, input=stdin, capture_output=True, timeout=300
    )
    errors = done.stderr.decode().replace(f"{program.parent}/", "")
    return done.stdout.decode().splitlines(), errors, done.returncode


def compare(program, *arguments, stdin=b""):
    expected = outcome([], program, *arguments, stdin=stdin)
    assert outcome(["-m", "interp"], program, *arguments, stdin=stdin) == expected
    return expected


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_program(program):
    output, errors, status = compare(program)
    assert output and status == 0, errors


def test_standard_library():
    """Translating so much of the library would take a minute."""
    output, errors, status = compare(HERE / "tours" / "standard_library.py")
    assert output and status == 0, errors


@pytest.mark.parametrize("name", FAILURES)
def test_uncaught_exception(name, tmp_path):
    program = tmp_path / "app.py"
    program.write_text(FAILURES[name], encoding="utf-8")
    assert compare(program)[2] != 0


def test_arguments_and_standard_input(tmp_path):
    program = tmp_path / "app.py"
    program.write_text(
        "import sys\n"
        "print([(a, len(a)) for a in sys.argv[1:]])\n"
        "print(input('? '), sys.stdin.read(2), repr(sys.stdin.readline()))\n"
        "print(len(next(sys.stdin)), list(sys.stdin), repr(sys.stdin.read()))\n"
        "input()\n"
    )
    stdin = ("first\né😀rest\n" + "é" * 9000 + "\na\nb").encode()
    output, errors, _ = compare(program, "", "é😀", stdin=stdin)
    assert len(output) == 3 and "EOFError" in errors


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("import builtins; vars(builtins)['ex' + 'ec']('1', {})", "spells out 'exec'"),
        ("import os; os.system('true')", "does not support os.system yet"),
        ("import sys; getattr(sys, '_get' + sys.argv[1])()", "spells out '_getframe'"),
    ],
)
def test_what_is_missing_fails_by_name(source, complaint, tmp_path):
    program = tmp_path / "app.py"
    program.write_text(source)
    _, errors, status = outcome(["-m", "interp"], program, "frame")
    assert complaint in errors and status == 1
