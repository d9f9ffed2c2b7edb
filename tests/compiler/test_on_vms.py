"""The run-time compiler in translated programs."""

import pytest

from interp.host.loading import load_program
from tests.command import run_output


def assert_agrees(command, source):
    (command.folder / "app.py").write_text(source, encoding="utf-8")
    assert command.ok("--compare", "app.py").stdout.count("agrees with CPython") == 2


@pytest.mark.parametrize(
    "source",
    [
        "exec('def f():\\n    return 1 / 0\\nf()', {})",
        "eval('f(\"é\" 1 2)', {})",
        "compile('if a:\\n\\t  b = = 1', 'dir/made.py', 'exec')",
        "exec('if a:\\nb')",
        "exec('return', {})",
    ],
)
def test_uncaught_error(warm_command, source):
    assert_agrees(warm_command, source)


@pytest.mark.parametrize(
    ("source", "has_compiler", "tracks_frames"),
    [
        ("pattern.compile('a'); pattern.eval()", False, False),
        ("def compile(a): pass\ncompile(1)", False, False),
        ("def f(eval): eval(1)", False, False),
        ("compile(a, b, c)", True, False),
        ("exec(a, b)", True, False),
        ("import builtins as b\nb.eval(a, {})", True, False),
        ("import _ast", True, False),
        ("exec(a)", True, True),
        ("eval(a, None, b)", True, True),
        ("real = eval\ndef eval(a): pass", True, True),
        ("from builtins import exec as run", True, True),
        ("getattr(__builtins__, 'exec')", True, True),
    ],
)
def test_what_a_program_carries(tmp_path, source, has_compiler, tracks_frames):
    (tmp_path / "app.py").write_text(source)
    program = load_program(tmp_path / "app.py").program
    assert (len(program.hidden) > 0, program.tracks_frames) == (has_compiler, tracks_frames)


def test_modules_of_the_program_do_not_replace_the_compilers(warm_command, folder):
    (folder / "interp").mkdir()
    for name in ("interp/__init__.py", "interp/compiler.py"):
        (folder / name).write_text("print(__name__)")
    assert_agrees(warm_command, "import interp.compiler\nprint(eval('1 + 1', {}))")


def test_repeated_exec_does_not_leak(warm_command, folder):
    (folder / "app.py").write_text(
        "for n in range(3000):\n"
        "    exec(f'def f(): return {n}\\nclass A: pass', {'ballast': [n] * 10_000})\n"
        "print('done')\n"
    )
    warm_command.ok("--backend=jvm", "app.py")
    small_heap = warm_command.environment | {"JAVA_TOOL_OPTIONS": "-Xmx48m"}
    assert run_output("jvm", folder / "app.jar", env=small_heap).stdout == "done\n"
