"""The output depends on the input alone: not on its folder, the cache or the hash seed.

`test_cli.py` also compares runtimes that were built on an empty cache.
"""

import io
import os
import shutil
import sys
import zipfile

import pytest

from tests.command import CHECKOUT, Command, contents
from translator.backends.registry import BUILT_IN

SOURCES = {
    "app.py": """\
import heapq
from shop import Order, total
for name in {"pen", "ink", b"nib", 2.5, ("pad", None)}:
    if name in {"pen", "ink", "pad"}:
        print(heapq.nlargest(1, [total([Order(name, 2)])]), __file__)
""",
    "shop/__init__.py": "from shop.orders import Order, total\n",
    "shop/orders.py": """\
from dataclasses import dataclass

@dataclass(frozen=True, order=True)
class Order:
    name: str
    count: int = 1

def total(orders: list[Order]) -> int:
    return sum(each.count for each in orders)
""",
    "prices/__init__.py": '"""Prices."""\nfrom prices.tax import Rate, gross\n',
    "prices/tax.py": """\
class Rate:
    def __init__(self, percent: float):
        self.percent = percent

def gross(net: dict[str, int], rate: Rate) -> list[float]:
    return [net[name] * rate.percent for name in net if name not in {"gift", "sample", "spare"}]
""",
}


def unpacked(name, data):
    """The file, and all that it holds if it is an archive."""
    yield name, data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in archive.namelist():
                yield from unpacked(f"{name}/{entry}", archive.read(entry))


@pytest.mark.parametrize(
    "target, words",
    [
        ("jvm", ["app.py"]),
        *((each, ["prices", "--library"]) for each in BUILT_IN),
        *((each, ["restricted/containers.py", "--restricted"]) for each in BUILT_IN),
    ],
    ids=lambda value: value if isinstance(value, str) else value[-1],
)
def test_the_same_input_gives_the_same_bytes(runtimes_alone, tmp_path, target, words):
    # The first translation fills the cache with what it needs, and the second finds that there.
    cache = shutil.copytree(runtimes_alone, tmp_path / "cache")
    outputs = []
    for seed, place in enumerate([tmp_path / "here", tmp_path / "somewhere" / "élse where"], 1):
        shutil.copytree(CHECKOUT / "tests/restricted/programs", place / "restricted")
        for folder in ("shop", "prices", "out"):
            (place / folder).mkdir()
        for name, source in SOURCES.items():
            (place / name).write_text(source)
        given = place / words[0] if seed == 1 else f"../{words[0]}"
        variables = {"PYTHONHASHSEED": str(seed), "TZ": f"UTC+{seed}"}
        Command(place / "out", cache).ok(f"--backend={target}", given, *words[1:], env=variables)
        outputs.append(contents(place / "out"))
    assert outputs[0].keys() == outputs[1].keys() != set()
    assert [name for name in outputs[0] if outputs[0][name] != outputs[1][name]] == []
    paths = (tmp_path, CHECKOUT, os.path.dirname(os.__file__), sys.executable)
    for name, data in (each for file in outputs[0].items() for each in unpacked(*file)):
        for path in paths:
            for encoding in ("utf-8", "utf-16-le"):
                assert str(path).encode(encoding) not in data, f"{name} holds {path}"
