"""Lets `selectors` be imported, and an event loop with no files wait for its timers."""

import time
from typing import Any

error = OSError
_DAY = 86400


def select(rlist: Any, wlist: Any, xlist: Any, timeout: Any = None, /) -> Any:
    if any(list(files) for files in (rlist, wlist, xlist)):
        raise NotImplementedError("Twinpath does not support select.select on files yet")
    while timeout is None:
        time.sleep(_DAY)
    time.sleep(timeout)
    return [], [], []
