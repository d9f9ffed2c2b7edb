"""The cases about paths do take both the fast path and the safe one."""

import pytest

from tests.command import CHECKOUT

CASES = CHECKOUT / "tests" / "cases"
ALL_CASES = sorted(CASES.glob("*/*.py"))


def test_overflow_leaves_the_fast_path_only_when_it_happens(path_counts):
    _, counts = path_counts(CASES / "paths" / "overflow_mid_function.py")
    entries, exits = counts["fibo"]
    assert entries > 20_000 and 3 <= exits < 30
    for function in ("logged_growth", "factorial", "powers", "Account.double"):
        assert min(counts[function]) > 0, function


def test_tainted_objects_leave_the_fast_path_and_others_stay(path_counts):
    _, counts = path_counts(CASES / "paths" / "tainted_objects.py")
    entries, exits = counts["read_data"]
    assert entries > 30_000 and 0 < exits < 20


def test_late_attributes_are_set_on_the_fast_path(path_counts):
    _, counts = path_counts(CASES / "paths" / "attributes_set_late.py")
    assert counts["mark"][0] == 3


def test_frames_are_seen_from_the_fast_path(path_counts):
    _, counts = path_counts(CASES / "paths" / "caller_frame.py")
    assert counts["busy"] == counts["peek"] == (1, 0)


def test_a_loop_returns_to_the_fast_path(path_counts, folder):
    (folder / "app.py").write_text(
        "def f(n):\n"
        "    total = 0\n"
        "    for i in range(n):\n"
        "        total += (2**62 * (4 if i % 100 == 7 else 1)) % 1000\n"
        "    return total\n"
        "print(f(1000))\n"
    )
    output, counts = path_counts("app.py")
    assert output == f"{990 * (2**62 % 1000) + 10 * (2**64 % 1000)}\n"
    assert counts["f"] == (11, 10)


def test_one_chosen_guard_fails(path_counts, folder):
    (folder / "app.py").write_text(
        "def f(n):\n    while n < 50:\n        n += 7\n    return n\nprint(f(0))\n"
    )
    outcomes = [
        path_counts("app.py", "--test-guards", env={"TWINPATH_FAIL_GUARDS": chosen})
        for chosen in ("0", "99999", "all")
    ]
    assert {output for output, _ in outcomes} == {"56\n"}
    first, none, every = (counts["f"][1] for _, counts in outcomes)
    assert (first, none) == (1, 0) and every > 1


@pytest.mark.parametrize(
    "option, failing",
    [("--no-fast-paths", ""), ("--test-guards", "all"), ("--test-guards", "random")],
)
def test_the_cases_agree_on_the_safe_path(warm_command, backend, option, failing):
    words = ("--compare", f"--backend={backend}", option, *ALL_CASES)
    report = warm_command.ok(*words, env={"TWINPATH_FAIL_GUARDS": failing}).stdout
    assert report.count("agrees with CPython") == len(ALL_CASES) > 20


def test_frames_in_the_library_leave_calls_direct(warm_command, folder, backend):
    (folder / "maker.py").write_text(
        "import collections\n"
        "def make(depth):\n"
        "    return make(depth - 1) if depth else collections.namedtuple('P', 'x')\n"
    )
    (folder / "app.py").write_text("import maker\nprint(maker.make(3).__module__)\n")
    assert warm_command.ok(f"--backend={backend}", "--run", "app.py").stdout == "maker\n"
    assert "maker.make.fast" in warm_command.ok("--dump-after=specialize", "app.py").stdout
