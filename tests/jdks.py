"""Finds the JDKs here: the one in use, those installed beside it, and those of `JAVA_HOME*`."""

import os
import re
from pathlib import Path

from translator import vms

OLDEST_SUPPORTED = 17


def oldest_and_newest():
    """The `java` of each, or only one if they are the same."""
    in_use = Path(vms.find("jvm")).resolve()
    homes = sorted(in_use.parents[2].iterdir())
    homes += [Path(value) for name, value in os.environ.items() if name.startswith("JAVA_HOME")]
    found = {major_version(home): home / "bin" / "java" for home in [*homes, in_use.parents[1]]}
    supported = [found[version] for version in sorted(found) if version >= OLDEST_SUPPORTED]
    # A launcher, such as a version manager's, lies in no JDK.
    return list(dict.fromkeys(map(str, supported[:1] + supported[-1:] or [in_use])))


def major_version(home):
    """0 for a folder that is no JDK."""
    if not os.access(home / "bin" / "java", os.X_OK) or not (home / "release").is_file():
        return 0
    found = re.search(r'^JAVA_VERSION="(\d+)', (home / "release").read_text(), re.MULTILINE)
    return int(found[1]) if found else 0
