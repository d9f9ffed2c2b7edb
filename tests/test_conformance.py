import sys

import pytest

from conformance import campaign, oracle, reporting, running
from conformance.building import Builder
from translator.cache import Cache

# The share that runs here, and the tests of it that do not pass yet.
KNOWN_FAILURES = {
    "test_class": [],
    "test_int": [],
    "test_iter": [],
    "test_property": [],
    "test_raise": [],
    "test_super": ["TestSuper.test_super_init_leaks"],
    "test_yield_from": [],
}
UNRULY = """
import os, time, unittest

class Unready(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError("no set-up")
    def test_never(self): pass

class Tests(unittest.TestCase):
    def test_1_crashes(self): os._exit(9)
    def test_2_passes(self): pass
    def test_3_hangs(self): time.sleep(1000)
    def test_4_skips(self): self.skipTest("absent")
    def test_5_fails_in_part(self):
        with self.subTest(): self.fail("in part")
    def test_6_passes(self): pass
"""


def test_what_passed_still_passes(warm_cache, tmp_path):
    builder = Builder(Cache(warm_cache), "fast", ["jvm", "clr"])
    results = list(campaign.check(builder, list(KNOWN_FAILURES), [], tmp_path, 120))
    assert [result.module for result in results] == list(KNOWN_FAILURES)
    for result in results:
        for failures in result.failures.values():
            texts = "\n".join(reporting.failure_texts(result, 20))
            assert list(failures) == KNOWN_FAILURES[result.module], texts


def test_only_cpythons_details_are_left_out(cache):
    tests = oracle.expectation("test_scope", cache).tests
    assert "ScopeTests.testLeaks" in tests
    assert "ScopeTests.testInteractionWithTraceFunc" not in tests


def test_a_missing_module_is_named(cache):
    with pytest.raises(oracle.OracleError, match="test.test_nothing_at_all"):
        oracle.expectation("test_nothing_at_all", cache)


def test_the_run_goes_on_after_a_crash_or_a_hang(tmp_path):
    (tmp_path / "test_unruly.py").write_text(UNRULY)
    start = (
        f"import runpy, test; test.__path__.append({str(tmp_path)!r});"
        f"runpy.run_path({str(running.DRIVER)!r}, run_name='__main__')"
    )
    reasons = {
        "Tests.test_1_crashes": "status 9",
        "Tests.test_3_hangs": "no progress",
        "Tests.test_4_skips": "skipped: absent",
        "Tests.test_5_fails_in_part": "in part",
        "Unready.test_never": "no set-up",
    }
    tests = [*reasons, "Tests.test_2_passes", "Tests.test_6_passes"]
    failures = running.failures_of([sys.executable, "-Bc", start], "test_unruly", tests, 8)
    assert failures.keys() == reasons.keys()
    for test, reason in reasons.items():
        assert reason in failures[test]
