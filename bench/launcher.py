"""launcher.py COMMAND... runs it, then adds a line to stderr: when it began, and its peak bytes.

A child's peak memory starts at its parent's, so the parent has to be as small as this one.
"""

import os
import sys
import time

_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024

if __name__ == "__main__":
    start = time.monotonic()
    _, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
    print(start, usage.ru_maxrss * _BYTES_PER_UNIT, file=sys.stderr)
    sys.exit(os.waitstatus_to_exitcode(status))
