"""Packages, installed or the program's own, with what they need besides import statements."""

import shutil
import sys
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from interp.host.loading import load_program
from tests.command import CHECKOUT, SUFFIXES, contents, run_output
from tests.interp.test_imports import write

# An environment, laid out as an installer leaves it.
INSTALLED = {
    "atlas/__init__.py": """
import importlib, os, pkgutil
_MAPS = {"n": "atlas.maps.north"}
def by_table(key): return __import__(_MAPS[key], fromlist=["NAME"]).NAME
def by_pattern(name): return importlib.import_module(f".styles.{name}", __name__).NAME
def beside():
    with open(os.path.join(os.path.dirname(__file__), "data", "rivers.txt")) as file:
        return file.read(), file.seek(2), file.read(3)
from . import styles
""",
    "atlas/maps/__init__.py": "",
    "atlas/maps/north.py": "NAME = 'north'\n",
    "atlas/maps/unused.py": "raise SystemExit('never named')\n",
    "atlas/styles/__init__.py": "",
    "atlas/styles/dark.py": "NAME = 'dark'\n",
    "atlas/styles/light.py": "NAME = 'light'\n",
    "atlas/data/rivers.txt": "Rhône\nDouro\n",
    "atlas/data/é 😀/deep.bin": "\0\1\2",
    "atlas/tests/large.txt": "only for its own tests",
    "atlas_extra.py": "def hello():\n    return 'from a plugin'\n",
    "aliases.py": """
import importlib.util, sys, types
__path__ = []
class Alias:
    def __init__(self, name, module): self.name, self.module = name, module
ALIASES = [Alias("text_tools", "textwrap"), Alias("windows", "tkinter")]
class Finder:
    def find_spec(self, name, path, target=None):
        return importlib.util.spec_from_loader(name, self) if name == "aliases.moved" else None
    def create_module(self, spec): return None
    def exec_module(self, module): module.text_tools = __import__(ALIASES[0].module)
sys.meta_path.append(Finder())
""",
}
OWN = {
    "shop/__init__.py": "from pathlib import Path\nHERE = Path(__file__).resolve().parent\n"
    "def page(name): return (HERE / 'pages' / f'{name}.html').read_text()\n"
    "def load(name): return (HERE / name).read_text()\n",
    "shop/pages/home.html": "<p>home</p>",
    "shop/pages/notes.md": "private",
    "shop/pages/.key.html": "private",
    "shop/prices.csv": "tea,3",
    "shop/passwords.txt": "private",
    "shop/plugins/__init__.py": "",
    "shop/plugins/gift.py": "NAME = 'gift'\n",
    "unrelated.txt": "private",
    "prices.py": "KEY = 'private'\n",
}
MAIN = """
import importlib.metadata, importlib.resources, importlib.util, os, pkgutil
import atlas, shop, shop.plugins
from aliases.moved import text_tools
os.chdir("/")
print(atlas.by_table("n"), atlas.by_pattern("dark"), atlas.beside(), text_tools.dedent("  a"))
print(pkgutil.get_data("atlas", "data/é 😀/deep.bin"))
data = importlib.resources.files("atlas") / "data"
print(sorted((each.name, each.is_dir()) for each in data.iterdir()), (data / "no").exists())
with importlib.resources.as_file(data / "rivers.txt") as path:
    print(path.read_text(), os.path.getsize(path), os.path.isfile(atlas.__file__))
print([(each.name, each.ispkg) for each in pkgutil.iter_modules(atlas.styles.__path__)])
for each in pkgutil.iter_modules(shop.plugins.__path__, "shop.plugins."):
    print(importlib.import_module(each.name).NAME)
print(importlib.metadata.version("Atlas"), importlib.metadata.metadata("atlas")["Summary"])
print([each.load()() for each in importlib.metadata.entry_points(group="atlas.plugins")])
try:
    importlib.metadata.version("absent")
except importlib.metadata.PackageNotFoundError as error:
    print(error)
print(shop.page("home"), shop.load("prices.csv"), atlas.__spec__.parent, shop.__spec__.name)
spec = importlib.util.find_spec("atlas.styles.light")
spec.loader.exec_module(twin := importlib.util.module_from_spec(spec))
print(twin.NAME, importlib.reload(atlas.styles) is atlas.styles, importlib.util.find_spec("no"))
"""


@pytest.fixture
def environment(tmp_path, folder):
    about = {
        "METADATA": "Metadata-Version: 2.1\nName: Atlas\nVersion: 1.4\nSummary: Maps\n",
        "entry_points.txt": "[atlas.plugins]\nhello = atlas_extra:hello\n",
        "direct_url.json": '{"url": "file:///private"}',
        "licenses/LICENSE": "Use these maps freely.",
    }
    files = INSTALLED | {f"atlas-1.4.dist-info/{name}": text for name, text in about.items()}
    files["atlas-1.4.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files)
    write(tmp_path / "environment", files)
    write(folder, OWN | {"app.py": MAIN})
    return tmp_path / "environment"


def test_a_program_needs_neither_its_folder_nor_its_environment(
    warm_command, folder, environment, tmp_path
):
    variables = {"PYTHONPATH": f"{environment}:{CHECKOUT}", "PYTHONUTF8": "1"}
    expected = warm_command.ok("app.py", launcher=[sys.executable], env=variables).stdout
    outputs = {backend: tmp_path / f"app{suffix}" for backend, suffix in SUFFIXES.items()}
    for backend, output in outputs.items():
        result = warm_command.ok(f"--backend={backend}", "app.py", "-o", output, env=variables)
        assert result.stderr == ""
    shutil.rmtree(folder)
    shutil.rmtree(environment)
    for backend, output in outputs.items():
        result = run_output(backend, output, cwd=tmp_path)
        assert (result.stdout, result.stderr) == (expected, "")
    notices = (tmp_path / "app.notices.txt").read_bytes()
    assert zipfile.ZipFile(outputs["jvm"]).read("META-INF/NOTICES.txt") == notices
    assert b"Atlas 1.4\n\nUse these maps freely." in notices
    assert b"PYTHON SOFTWARE FOUNDATION LICENSE" in notices


def test_only_what_can_be_reached_is_carried(folder, environment, monkeypatch):
    monkeypatch.setattr(sys, "path", [sys.path[0], str(environment), *sys.path[1:]])
    (folder / "shop/pages/link.html").symlink_to(folder / "unrelated.txt")
    loaded = load_program(folder / "app.py")
    assert not any(
        "private" in text or "own tests" in text for text in loaded.program.file_contents
    )
    assert not {"atlas.maps.unused", "prices", "tkinter"} & set(loaded.builders)


@pytest.mark.parametrize(
    "start, is_carried",
    [
        ("from . import _fast", False),
        ("import engine.inner", False),
        (
            "try:\n import engine._fast\nexcept ImportError as e:\n raise ImportError('no') from e",
            False,
        ),
        ("if 0:\n print('odd')\nelse:\n from ._fast import x", False),
        ("try:\n from . import _fast\nexcept (OSError, ImportError):\n _fast = None", True),
        ("if 1:\n x = 1\nelse:\n from ._fast import x", True),
        ("def later():\n from . import _fast", True),
        ("from . import twin", True),
    ],
)
def test_a_package_that_is_built_on_c_is_left_out(tmp_path, monkeypatch, start, is_carried):
    suffix = EXTENSION_SUFFIXES[0]
    files = {"engine/__init__.py": f"import colorsys\n{start}\n", "engine/twin.py": "x = 1"}
    files |= {"engine/inner.py": "from engine._fast import x", f"engine/_fast{suffix}": ""}
    files |= {f"engine/twin{suffix}": ""}
    files["engine-1.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files)
    files["engine-1.dist-info/METADATA"] = "Name: engine\nVersion: 1\n"
    write(tmp_path / "environment", files)
    write(tmp_path, {"app.py": "import engine"})
    monkeypatch.setattr(sys, "path", [sys.path[0], str(tmp_path / "environment"), *sys.path[1:]])
    loaded = load_program(tmp_path / "app.py")
    assert ("engine" in loaded.builders, "colorsys" in loaded.builders) == (is_carried, is_carried)
    assert ("engine.twin" in loaded.builders) == ("twin" in start)
    if not is_carried:
        (warning,) = loaded.warnings
        assert "app.py:1: warning: package 'engine' needs 'engine._fast', a C extension" in warning
        assert "engine" in load_program(tmp_path / "app.py", ["engine"]).builders


def test_the_output_does_not_depend_on_what_the_cache_holds(warm_command, folder, tmp_path):
    write(tmp_path / "site-packages", {"kit.py": "import keyword\nWORDS = {1, 2.5, 'if', b'x'}\n"})
    write(folder, {"app.py": "import kit\nprint(2.5 in kit.WORDS)\n"})
    outputs = []
    for _ in range(2):
        variables = {"PYTHONPATH": f"{tmp_path / 'site-packages'}:{CHECKOUT}"}
        warm_command.ok("--backend=jvm", "app.py", env=variables)
        outputs.append(contents(folder))
    assert outputs[0] == outputs[1]
    assert run_output("jvm", folder / "app.jar").stdout == "True\n"


@pytest.mark.parametrize(
    "program",
    ["examples/packages/sorted_leaderboard.py", "tests/interp/tours/decimal_arithmetic.py"],
)
def test_a_job_with_a_real_library_agrees_with_cpython(warm_command, program):
    """`make bench` compares the other packages' jobs."""
    report = warm_command.ok("--compare", CHECKOUT / program, "--", "9000").stdout
    assert report.count("agrees with CPython") == 2
