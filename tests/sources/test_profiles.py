"""Recording, reading and using profiles."""

import codecs
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.command import CHECKOUT, SUFFIXES, run_output
from translator.errors import TranslationError
from translator.python.sources import profiles
from translator.python.sources.places import Place
from translator.python.sources.profiles import read_profiles

# Users keep such files, so this one is never to be edited or recorded again.
VERSION_1 = CHECKOUT / "tests" / "sources" / "programs" / "readings.profile"
VALUES = Place("__main__", "total", "parameter", "values", 1)
HEADING = '{"twinpath-profile": 1}\n'
RECORD = '{"module": "m", "function": "f", "value": "x", "types": {"int": 1}}\n'
END = '{"end": true}\n'


def test_version_1_reads_as_it_always_did():
    profile = read_profiles([VERSION_1])
    assert profile.runs == 1
    assert profile.types[VALUES] == {"list[float]": 20}
    assert profile.types[Place("__main__", "total", "target", "value", 1)] == {"float": 1000}
    tainting = Place("__main__", "Sensor.__init__", "line", "setattr(self, key, value)", 1)
    assert profile.taints[tainting] == {"__main__:Sensor": 20}
    assert profile.stores["__main__:Sensor", "gain"] == {"int": 20}
    growing = Place("__main__", "grow", "line", "for _ in range(200):", 1)
    assert profile.failed_guards[growing] == 121


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b" \n\n").strip(),
    ],
)
def test_a_profile_as_editors_save_it(folder, resave):
    (path := folder / "prófile copy").write_bytes(resave(VERSION_1.read_bytes()))
    assert read_profiles([path]) == read_profiles([VERSION_1])


def test_profiles_merge_as_files_and_when_joined(folder):
    (joined := folder / "joined").write_bytes((codecs.BOM_UTF8 + VERSION_1.read_bytes()) * 2)
    merged = read_profiles([VERSION_1, VERSION_1])
    assert merged == read_profiles([joined])
    assert (merged.runs, merged.types[VALUES]) == (2, {"list[float]": 40})


@pytest.mark.parametrize(
    "content, line, cause",
    [
        ("", 1, "it is empty"),
        ("import sys\n", 1, "a run starts with"),
        ('{"twinpath-profile": 2}\n', 1, "it has version 2, and this release reads version 1"),
        (HEADING + RECORD, 1, "has no end"),
        (HEADING + RECORD + HEADING + END, 3, "the run that starts at line 1 has no end"),
        (HEADING + END + RECORD, 3, "a run starts with"),
        (HEADING + RECORD[:30] + "\n" + END, 2, "not JSON"),
        (HEADING + "[" * 100_000 + "\n" + END, 2, "not JSON"),
        (HEADING + RECORD.replace("1", "-1") + END, 2, '"int" must be a positive whole number'),
        (HEADING + RECORD.replace('"f"', "7") + END, 2, '"function" must be a string'),
        (HEADING + RECORD.replace("types", "typos") + END, 2, '"types" is missing'),
        (HEADING + RECORD.replace("value", "valve") + END, 2, "exactly one of"),
        (HEADING + "\udcff\n" + END, 2, "not UTF-8"),
    ],
    ids=range(13),
)
def test_damage_is_named(folder, content, line, cause):
    (path := folder / "app.profile").write_bytes(content.encode("utf-8", "surrogateescape"))
    with pytest.raises(TranslationError) as caught:
        read_profiles([path])
    assert str(caught.value).startswith(f"{path}:{line}: error: bad profile: ")
    assert cause in str(caught.value)


def test_any_damage_is_an_error_or_harmless(folder):
    dice, data, refused = random.Random(1), VERSION_1.read_bytes(), 0
    for _ in range(200):
        at = dice.randrange(len(data))
        damaged = data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.randrange(1, 9) :]
        (path := folder / "app.profile").write_bytes(damaged)
        try:
            assert read_profiles([path]).runs == 1
        except TranslationError as error:
            assert re.match(rf"{re.escape(str(path))}:\d+: error: bad profile: \S", str(error))
            refused += 1
    assert refused > 100


def test_a_profile_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(profiles, "LARGEST_FILE", 100)
    with pytest.raises(TranslationError, match="a profile may have at most"):
        read_profiles([VERSION_1])


def test_the_command_refuses_a_missing_profile_and_overwriting_one(command):
    missing = command("--backend=jvm", "--profile=gone", "readings.py")
    assert (missing.returncode, missing.stderr) == (
        1,
        "gone: error: cannot read the profile: No such file or directory\n",
    )
    same = command(
        "--backend=jvm", "--profile=readings.profile", "readings.py", "-o", "readings.profile"
    )
    assert "would overwrite a profile" in same.stderr


def test_each_run_adds_to_the_profile(warm_command, folder, backend):
    output = folder / f"readings{SUFFIXES[backend]}"
    warm_command.ok(f"--backend={backend}", "--instrument", "readings.py")
    earlier = codecs.BOM_UTF8 + VERSION_1.read_bytes().replace(b"\n", b"\r\n").strip()
    (path := folder / "readings.profile").write_bytes(earlier)
    assert run_output(backend, output, "int", cwd=folder).stdout.startswith("2450 ")
    assert run_output(backend, output, "bytes", cwd=folder).returncode == 1
    profile = read_profiles([path])
    assert path.read_bytes().startswith(earlier) and profile.runs == 3
    assert profile.types[VALUES] == {"list[float]": 20, "list[int]": 20}
    assert list(profile.taints.values()) == [{"__main__:Sensor": 40}]

    source = (folder / "readings.py").read_bytes()
    for name, cause in ("readings.py", "the file holds something else"), ("no/such", ""):
        environment = warm_command.environment | {"TWINPATH_PROFILE": name}
        result = run_output(backend, output, "int", cwd=folder, env=environment)
        assert result.returncode == 1
        assert result.stderr.startswith(f"{name}: error: cannot add to the profile: {cause}")
    assert (folder / "readings.py").read_bytes() == source
    assert list(folder.glob("*.lock")) == []


def test_runs_that_end_together_are_all_recorded(warm_command, folder, backend):
    name = 'é😀"\\'
    source = f"class É: pass\nfor name in [{name!r}, 'b']:\n    setattr(É(), name, 0.5)\n"
    (folder / "app.py").write_text(source, encoding="utf-8")
    warm_command.ok(f"--backend={backend}", "--instrument", "app.py")
    output = folder / f"app{SUFFIXES[backend]}"
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: run_output(backend, output, cwd=folder), range(4)))
    profile = read_profiles([folder / "app.profile"])
    assert [result.returncode for result in results] == [0] * 4
    assert (profile.runs, profile.stores["__main__:É", name]) == (4, {"float": 4})


def test_a_profile_gives_types_and_outlives_edits(explain, folder):
    source = (folder / "readings.py").read_text()
    edited = "import math\n\n" + source.replace("    result = v", "    abs(0)\n    result  =  v")
    (folder / "readings.py").write_text(edited)
    explanation = explain("readings.py", "--profile=readings.profile")
    assert "values: Case(list[float], Any) (by profile)" in explanation["def total"]
    assert ".gain: Case(int, Any) (by profile)" in explanation["class Sensor"]
    assert explanation.mark("result += value") == "guarded"
    assert "20 `Sensor` objects were tainted here" in explanation["setattr("]
    assert "a guard failed here 121 times" in explanation["for _ in range(200)"]


def test_a_profile_mends_what_failed(warm_command):
    words = ("--backend=jvm", "--run", "--count-paths", "--profile=readings.profile", "readings.py")
    exits = dict(
        re.findall(
            r"\.(\w+):\d+ entries=\d+ exits=(\d+)", warm_command.ok(*words, "--", "float").stderr
        )
    )
    assert (exits["total"], exits["grow"]) == ("0", "0")


def test_what_one_branch_saw_does_not_narrow_another(warm_command, folder):
    (folder / "app.py").write_text(
        "def f(values, n):\n"
        "    if n % 2:\n        total = 0.5\n    else:\n        total = values[0]\n"
        "    return total + 1\n"
        "print(sum([f([1, 'a', None], n) for n in range(40)]))\n"
    )
    warm_command.ok("--backend=jvm", "--run", "--instrument", "app.py")
    assert not read_profiles([folder / "app.profile"]).failed_guards
    words = ("--backend=jvm", "--run", "--count-paths", "--profile=app.profile", "app.py")
    result = warm_command.ok(*words)
    assert result.stdout == "70.0\n" and "f:1 entries=40 exits=0" in result.stderr


def test_a_profile_leads_past_what_inference_expects_to_fail(warm_command, explain, folder):
    (folder / "app.py").write_text(
        "class Settings: pass\n"
        "setattr(Settings, 'r' + str('ate'), 0.5)\n"
        "def f(n):\n    rate = Settings.rate\n    total = 0.0\n"
        "    for i in range(n):\n        total += rate\n    return total\n"
        "print(f(10))\n"
    )
    assert "inference found no way here" in explain("app.py")["total += rate"]
    assert warm_command.ok("--backend=jvm", "--run", "--instrument", "app.py").stdout == "5.0\n"
    assert explain("app.py", "--profile=app.profile").mark("total += rate") == "fast"
    assert (
        warm_command.ok("--backend=jvm", "--run", "--profile=app.profile", "app.py").stdout
        == "5.0\n"
    )


def test_a_wrong_profile_changes_no_result(warm_command):
    words = ("--compare", "--profile=readings.profile", "readings.py", "--", "str")
    assert "agree" in warm_command.ok(*words).stdout


def test_instrumented_and_scrambled_cases_agree_with_cpython(warm_command, folder):
    names = ("generator_protocol", "finally_and", "tainted_objects")
    cases = [next((CHECKOUT / "tests" / "cases").glob(f"*/{name}*.py")) for name in names]
    programs = [shutil.copy(case, folder) for case in cases]
    environment = {"TWINPATH_PROFILE": "all.profile"}
    words = ("--compare", "--jobs=1", "--backend=jvm", "--instrument")
    warm_command.ok(*words, *programs, env=environment)
    dice = random.Random(2)
    kinds = ["int", "float", "str", "long", "None", "list[int]", "list", "dict", "__main__:Gone"]
    scrambled, count = re.subn(
        r'(?<="types": \{)"[^"]+"',
        lambda found: f'"{dice.choice(kinds)}"',
        (folder / "all.profile").read_text(),
    )
    assert count > 100
    (folder / "all.profile").write_text(scrambled)
    warm_command.ok("--compare", "--backend=clr", "--profile=all.profile", *programs)
