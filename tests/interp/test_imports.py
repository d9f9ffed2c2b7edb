"""Programs of many files."""

from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from interp.host.loading import load_program

FILES = {
    "shop/__init__.py": "__all__ = ['cart', 'VERSION']\nVERSION = 2\nprint('shop', __package__)\n",
    "shop/cart.py": "from . import prices\nfrom .prices import TAX\nfrom .deep.item import NAME\n",
    "shop/prices.py": "import shop.cart\nfrom . import cart\nTAX = cart.__name__\n",
    "shop/deep/item.py": "from .. import VERSION\nNAME = __name__, __package__, VERSION\n",
    "shop/too_far.py": "from ... import anything\n",
    "plugins/extra.py": "def run():\n    return 'extra'\n",
    "ping.py": "import pong\nVALUE = 1\n",
    "pong.py": "import ping\ntry:\n    ping.VALUE\nexcept AttributeError as e:\n    print(e)\n"
    "try:\n    from ping import VALUE\nexcept ImportError as e:\n"
    "    print(str(e).split(' (/')[0].removesuffix(' (ping.py)'), e.name)\n",
    "broken.py": "print('broken runs')\n1 / 0\n",
}
MAIN = """
import importlib, sys
from shop import *
import shop.deep.item as item, ping, plugins
print(cart.TAX, cart.NAME, VERSION, item.NAME)
print(plugins.__file__, plugins.__package__, hasattr(plugins, "__path__"))
print(__import__("shop.cart").__name__, __import__("shop.cart", fromlist=["x"]).__name__)
print(importlib.import_module("." + "extra", "plugins").run(), plugins.extra.__name__)

def beyond(): import shop.too_far
def no_package(): from . import ping
def not_a_package(): import ping.inner
def absent(): import shop.absent
def failing(): import broken
for attempt in (beyond, no_package, not_a_package, absent, failing, failing):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error, getattr(error, "name", None))
print("broken" in sys.modules)
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_packages_agree_with_cpython(warm_command, folder):
    write(folder, FILES | {"app.py": MAIN})
    report = warm_command.ok("--compare", "--include", "plugins.extra", "app.py").stdout
    assert report.count("agrees with CPython") == 2


@pytest.mark.parametrize(
    ("name", "warning", "error"),
    [
        ("nowhere", "is missing", ""),
        ("native", *(f"{it}is a C extension, which Twinpath cannot load" for it in ("", "; it "))),
    ],
)
def test_what_cannot_be_imported(warm_command, folder, backend, name, warning, error):
    write(
        folder, {"app.py": f"print('start')\nimport {name}\n", f"native{EXTENSION_SUFFIXES[0]}": ""}
    )
    result = warm_command(f"--backend={backend}", "--run", "app.py")
    assert f"app.py:2: warning: module '{name}' {warning}\n" in result.stderr
    assert result.stderr.endswith(f"ModuleNotFoundError: No module named '{name}'{error}\n")
    assert (result.stdout, result.returncode) == ("start\n", 1)


def test_the_common_modules_cost_no_real_frames_and_no_unused_modules(tmp_path):
    imports = "import collections, contextlib, copy, enum, functools, types, weakref\n"
    write(
        tmp_path, {"plain.py": imports, "ranking.py": imports + "collections.Counter().most_common"}
    )
    plain, ranking = (load_program(tmp_path / name) for name in ("plain.py", "ranking.py"))
    assert plain.program.notes_positions or not plain.program.tracks_frames
    assert not {"heapq", "os", "typing", "unicodedata"} & set(plain.builders)
    assert "heapq" in ranking.builders


def test_a_file_of_the_program_hides_only_what_it_would_on_cpython(tmp_path):
    write(tmp_path, {"app.py": "import array, errno\n", "array.py": "", "errno.py": ""})
    builders = load_program(tmp_path / "app.py").builders
    assert builders["array"].module.builtin is None
    assert builders["errno"].module.builtin is not None


def test_no_source_leaves_no_text(tmp_path):
    write(tmp_path, {"app.py": "import keyword\n"})
    modules = load_program(tmp_path / "app.py", with_source=False).program.modules
    assert len(modules) > 3 and not any(module.source for module in modules)


UNBUILT = """
import asyncio, select, signal, socket, subprocess, sys
def load():
    import sqlite3
for attempt in (
    socket.socket,
    lambda: socket.getaddrinfo("", 0),
    lambda: subprocess.run(["true"]),
    lambda: signal.signal(signal.SIGTERM, print),
    lambda: signal.alarm(1),
    lambda: select.select([sys.stdin], [], []),
    lambda: asyncio.run(asyncio.create_subprocess_exec("true")),
    load,
):
    try:
        attempt()
    except (NotImplementedError, ImportError) as error:
        print(error)
print(asyncio.run(asyncio.to_thread(len, "woken")))
"""


def test_modules_that_import_but_fail_by_name(warm_command, folder, backend):
    write(folder, {"app.py": UNBUILT})
    *missing, unsupported, woken = warm_command.ok(
        f"--backend={backend}", "--no-fast-paths", "--run", "app.py"
    ).stdout.splitlines()
    features = (
        *("socket.socket", "socket.getaddrinfo", "subprocess.Popen", "signal.signal"),
        *("signal.alarm", "select.select on standard input", "subprocess.Popen"),
    )
    assert missing == [f"Twinpath does not support {feature} yet" for feature in features]
    assert unsupported.endswith("'_sqlite3'; it is a C extension, which Twinpath cannot load")
    assert woken == "5"
