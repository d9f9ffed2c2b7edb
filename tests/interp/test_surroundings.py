"""Files that nothing closes, and the locale and time zone of the process."""

import os
import resource
import subprocess
import sys

from translator import vms
from translator.arguments import SUFFIXES

PROGRAM = """
import os, time
os.mkdir("é 😀%41")
os.chdir("é 😀%41")
open("naïve+", "w", encoding="utf-8").write("é")
print(sum(len(open("naïve+", "rb").read()) for _ in range(5000)))
print(ascii((os.listdir(), os.listdir(".."), os.environ["GREETING"])), os.getpid() > 1)
for seconds in (0, 1_720_000_000):
    moment = time.localtime(seconds)
    print(time.strftime("%c %Z %z", moment), time.mktime(moment), time.mktime((*moment[:8], -1)))
print(time.timezone, time.altzone, flush=True)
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
    return done.stdout, done.stderr.splitlines()[-1], done.returncode, (place / "log").read_text()


def test_unclosed_files_in_the_c_locale(warm_command, folder, backend):
    (folder / "app.py").write_text(PROGRAM, encoding="utf-8")
    output = folder / f"app{SUFFIXES[backend]}"
    warm_command.ok(f"--backend={backend}", "app.py", "-o", output)
    expected = outcome([sys.executable, folder / "app.py"], folder / "expected")
    assert expected[1:] == (b"KeyError", 1, "before the failure")
    assert outcome(vms.command(backend, output), folder / "actual") == expected
