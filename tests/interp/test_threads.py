"""What `programs/threads.py` cannot show from within one module."""

from interp import threads
from interp.engine_lock import EngineLock
from tests.command import SUFFIXES, run_output
from translator.cache import Cache
from translator.python.runtime import load_runtime

SLOW_MODULE = """
import time
time.sleep(0.05)
import {other}
VALUE = 1
"""
IMPORTERS = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
def first():
    import first
    return first.VALUE
def second():
    import second
    return second.VALUE
with ThreadPoolExecutor(5) as pool:
    line = pool.submit(sys.stdin.readline)
    print(list(pool.map(lambda load: load(), [first, second, first, second])), line.result())
failing = threading.Thread(target=lambda: 1 / 0, name="failing")
failing.start()
failing.join()
"""


def test_threads_wait_for_imports_unless_that_would_deadlock(warm_command, folder, backend):
    (folder / "first.py").write_text(SLOW_MODULE.format(other="second"))
    (folder / "second.py").write_text(SLOW_MODULE.format(other="first"))
    (folder / "app.py").write_text(IMPORTERS)
    output = folder / f"app{SUFFIXES[backend]}"
    warm_command.ok(f"--backend={backend}", "--no-fast-paths", "app.py", "-o", output)
    result = run_output(backend, output, input="line")
    assert (result.stdout, result.returncode) == ("[1, 1, 1, 1] line\n", 0)
    assert result.stderr.startswith("Exception in thread failing:\nTraceback")
    assert result.stderr.endswith("ZeroDivisionError: division by zero\n")


def test_what_runs_without_the_lock_cannot_raise(warm_cache):
    """After a call that can raise comes a test of the engine's pending exception, which would then
    be another thread's."""
    runtime = load_runtime(Cache(warm_cache))
    lock_free = (
        threads.step_aside,
        threads.come_back,
        threads.Threads.enter,
        threads.Threads.leave,
    )
    for function in (*lock_free, EngineLock.acquire, EngineLock.release):
        assert not runtime.functions[runtime.name_of(function)].can_raise
