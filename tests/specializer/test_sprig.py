"""The toolchain makes an interpreter and a compiler from a language that is not Python."""

import random
import re
import sys
from pathlib import Path

import pytest

from tests.command import CHECKOUT, Command, run_output
from translator.backends.registry import suffix_of

SPRIG = CHECKOUT / "examples" / "sprig"
LANGUAGE = ["--language", str(SPRIG / "language.py")]
UNTRANSLATED = [sys.executable, "-m", "translator.untranslated", str(SPRIG / "sprig.py")]
SEMANTICS = Path(__file__).with_name("semantics.sprig")


@pytest.fixture(scope="module")
def translate(tmp_path_factory, session_cache):
    return Command(tmp_path_factory.mktemp("sprig ü"), session_cache)


def seen(result):
    return result.stdout, result.stderr.rpartition("/")[2], result.returncode


def run_everywhere(translate, backend, program, *options):
    """What the untranslated interpreter gives, once the translated ones have agreed with it."""
    expected = seen(translate(str(program), "quick", launcher=UNTRANSLATED))
    interpreter = translate.folder / f"sprig{suffix_of(backend)}"
    if not interpreter.exists():
        translate.ok(f"--backend={backend}", "--restricted", str(SPRIG / "sprig.py"))
    assert seen(run_output(backend, interpreter, str(program), "quick")) == expected
    words = [f"--backend={backend}", *LANGUAGE, *options, "--run", str(program), "--", "quick"]
    assert seen(translate(*words)) == expected
    return expected


@pytest.mark.parametrize("program", sorted(SPRIG.glob("programs/*.sprig")), ids=lambda p: p.stem)
def test_an_example_runs_alike_interpreted_and_compiled(translate, backend, program):
    stdout, stderr, status = run_everywhere(translate, backend, program)
    assert (stderr, status) == ("", 0) and stdout.count("\n") >= 3


@pytest.mark.parametrize("options", [[], ["--no-fast-paths"]])
def test_the_language_means_what_its_description_says(translate, backend, options, tmp_path):
    source = SEMANTICS.read_text(encoding="utf-8")
    saved = tmp_path / "as saved.sprig"
    saved.write_text(source, encoding="utf-8-sig", newline="\r\n")
    stdout, stderr, _ = run_everywhere(translate, backend, saved, *options)
    assert (stdout.splitlines(), stderr) == (re.findall("#= (.*)", source), "")


def test_random_arithmetic_agrees_with_the_interpreter(translate, backend, tmp_path):
    choose = random.Random(7).choice

    def expression(depth):
        if depth == 0:
            return choose(["a", "b", "c", "3", "0.5", "9007199254740993"])
        return f"({expression(depth - 1)} {choose('+-*')} {expression(choose(range(depth)))})"

    def function(name):
        turn = f"if {expression(1)} < a {{ a = {expression(2)}; }} else {{ b = {expression(2)}; }}"
        body = f"var c = 0; while c < 5 {{ {turn} c = c + 1; }} return {expression(1)};"
        return f"fn {name}(a, b) {{ {body} }} print({name}(1, 2)); print({name}(7, -1.5));\n"

    program = tmp_path / "random.sprig"
    program.write_text("".join(function(f"f{number}") for number in range(12)))
    assert run_everywhere(translate, backend, program)[0].count("\n") == 24


@pytest.mark.parametrize(
    "source, message",
    [
        ("fn f(x) {\nreturn x.y; }\nvar i = 0; while true { f({x: 1}); }", "2: error: an object"),
        ("\nfn f(n) { return f(n + 1); }\nf(0);", "2: error: calls nest too deeply"),
    ],
)
def test_a_failure_names_its_line(translate, backend, tmp_path, source, message):
    (program := tmp_path / "bad.sprig").write_text(source)
    _, stderr, status = run_everywhere(translate, backend, program)
    assert status == 1 and stderr.startswith(f"bad.sprig:{message}")


def test_the_fast_path_has_no_boxes_and_no_dispatch(translate):
    dump = translate.ok(*LANGUAGE, "--dump-after=specialize", str(SPRIG / "programs/fractal.sprig"))
    graph = re.search(
        r"^\S* ?program\.escape_time\.fast.*?\n(?=\w+ program\.)", dump.stdout, re.M | re.S
    )
    blocks = re.split(r"^(?=b\d+)", graph[0], flags=re.M)
    warm = "".join(block for block in blocks if ": cold" not in block)
    assert "float_mul" in warm and not re.search(r"call\[|isinstance|new", warm)


@pytest.mark.parametrize(
    "source, message",
    [
        ("var x = 1;\nprint(x +);", "bad.sprig:2: error: expected an expression, and found )"),
        ("print(y);", "bad.sprig:1: error: y is not declared"),
        ("fn f() {\n", "bad.sprig:1: error: expected an expression, and found the end of the file"),
        ("(" * 5000, "bad.sprig:1: error: this is nested too deeply"),
    ],
    ids=["syntax", "name", "end", "nesting"],
)
def test_a_bad_program_is_refused_with_its_line(translate, source, message):
    (translate.folder / "bad.sprig").write_text(source)
    result = translate("--backend=jvm", *LANGUAGE, "bad.sprig")
    assert result.returncode == 1 and result.stderr.startswith(message)


def test_a_file_that_describes_no_interpreter_is_refused(translate):
    result = translate("--backend=jvm", "--language", str(SPRIG / "tokens.py"), str(SEMANTICS))
    assert result.returncode == 1 and "there is no `INTERPRETER" in result.stderr
