"""Files that nothing closes, and the locale and time zone of the process."""

import gzip
import os
import resource
import subprocess
import sys

from tests.command import SUFFIXES
from translator import vms

PROGRAM = """
import datetime, gzip, os, time
os.mkdir("é 😀%41")
os.chdir("é 😀%41")
open("naïve+", "w", encoding="utf-8").write("é")
print(sum(len(open("naïve+", "rb").read()) for _ in range(100_000)))
print(ascii((os.listdir(), os.listdir(".."), os.environ["GREETING"])), os.getpid() > 1)
for seconds in (0, 1_720_000_000):
    moment = time.localtime(seconds)
    print(time.strftime("%c %Z %z", moment), time.mktime(moment), time.mktime((*moment[:8], -1)))
print(time.timezone, time.altzone)
for zone in ("Australia/Lord_Howe", "AAA-3:30BBB,J100/1,M10.5.0", "<+05>-5", "nonsense"):
    os.environ["TZ"] = zone
    time.tzset()
    for seconds in (10**8, 1_720_000_000, 1_730_000_000, 5 * 10**9):
        moment = datetime.datetime.fromtimestamp(seconds)
        print(time.strftime("%c %Z", time.localtime(seconds)), moment.astimezone(), time.tzname)
def drop():
    gzip.open("dropped", "wb").write(b"dropped")
drop()
print(gzip.open("dropped").read())
packed = gzip.open("../packed", "wt")
packed.write("through three layers")
log = open("../log", "a")
log.write("before the failure")
raise KeyError
"""


def outcome(command, place):
    place.mkdir()
    done = subprocess.run(
        command,
        cwd=place,
        env=os.environ | {"LC_ALL": "C", "TZ": "America/New_York", "GREETING": "héllo=😀"},
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024)),
    )
    kept = (place / "log").read_text(), gzip.decompress((place / "packed").read_bytes())
    return done.stdout, done.stderr.splitlines()[-1], done.returncode, *kept


def test_unclosed_files_in_the_c_locale(warm_command, folder, backend):
    (folder / "app.py").write_text(PROGRAM, encoding="utf-8")
    output = folder / f"app{SUFFIXES[backend]}"
    warm_command.ok(f"--backend={backend}", "app.py", "-o", output)
    expected = outcome([sys.executable, folder / "app.py"], folder / "expected")
    assert expected[1:] == (b"KeyError", 1, "before the failure", b"through three layers")
    assert outcome(vms.command(backend, output), folder / "actual") == expected
