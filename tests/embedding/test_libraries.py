"""Libraries are used from Java and C#, through the hosts' own compilers."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.command import SUFFIXES
from translator import vms

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples"
GROUPS = "scalars classes collections functions dynamic errors stack threads cancelling"
GROUPS += " engines neighbour"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
<PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework>
<ImplicitUsings>enable</ImplicitUsings><InvariantGlobalization>true</InvariantGlobalization>
<UseAppHost>false</UseAppHost><RestoreSources>.</RestoreSources></PropertyGroup>
<ItemGroup><Reference Include="lib/toolbox.dll"/><Reference Include="lib/pricing.dll"/></ItemGroup>
</Project>"""


def run(*command, folder=None, **variables):
    return subprocess.run(
        list(map(str, command)),
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | variables,
    )


def output_of(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tool(backend, name):
    return Path(vms.command(backend, "")[0]).resolve().with_name(name)


def translate(backend, *arguments):
    return output_of(sys.executable, "-m", "translator", f"--backend={backend}", *arguments)


def compile_host(backend, folder):
    if backend == "jvm":
        sources = [each.name for each in folder.glob("*.java")]
        return run(
            tool("jvm", "javac"),
            "-encoding",
            "UTF-8",
            "-cp",
            "lib/*",
            "-d",
            "out",
            *sources,
            folder=folder,
        )
    return run(
        tool("clr", "dotnet"), "build", "--disable-build-servers", "-o", "out", folder=folder
    )


def build_and_run(backend, folder, name):
    built = compile_host(backend, folder)
    assert built.returncode == 0, built.stdout + built.stderr
    if backend == "jvm":
        return output_of(tool("jvm", "java"), "-cp", f"out{os.pathsep}lib/*", name, folder=folder)
    return output_of(tool("clr", "dotnet"), f"out/{name}.dll", folder=folder)


def test_libraries_in_applications(backend, tmp_path):
    """One test, so that each library is translated once."""
    shop, checks = tmp_path / "the shop", tmp_path / "checks"
    shutil.copytree(
        EXAMPLES / ("java" if backend == "jvm" else "csharp"),
        shop,
        ignore=shutil.ignore_patterns("lib", "obj", "out"),
    )
    (shop / "lib").mkdir()
    translate(
        backend,
        "--library",
        EXAMPLES / "pricing.py",
        "-o",
        shop / "lib" / f"pricing{SUFFIXES[backend]}",
    )
    assert build_and_run(backend, shop, "Shop") == output_of(sys.executable, EXAMPLES / "shop.py")

    (source,) = [*shop.glob("*.java"), *shop.glob("*.cs")]
    source.write_text(source.read_text().replace('rice("bolt")', "rice(5)"))
    refused = compile_host(backend, shop)
    assert "int cannot be converted to String" in refused.stderr or "CS1503" in refused.stdout

    shutil.copytree(shop / "lib", checks / "lib")
    translate(
        backend, "--library", HERE / "toolbox", "-o", checks / "lib" / f"toolbox{SUFFIXES[backend]}"
    )
    if backend == "jvm":
        shutil.copy(HERE / "Checks.java", checks)
        check_java_documents(checks / "lib", tmp_path / "sources")
    else:
        shutil.copy(HERE / "Checks.cs", checks)
        (checks / "Checks.csproj").write_text(PROJECT)
        check_dotnet_documents(checks / "lib")
    assert sorted(build_and_run(backend, checks, "Checks").splitlines()) == sorted(
        f"{name} ok" for name in GROUPS.split()
    )


def check_java_documents(folder, scratch):
    pom = zipfile.ZipFile(folder / "toolbox.jar").read("META-INF/maven/toolbox/toolbox/pom.xml")
    assert ElementTree.fromstring(pom).findtext("{*}version") == "2.1.0"
    for archive in folder.glob("*-sources.jar"):
        zipfile.ZipFile(archive).extractall(scratch)
        archive.unlink()
    output_of(
        tool("jvm", "javadoc"),
        "-quiet",
        "-Xdoclint:none",
        "-d",
        "pages",
        "-subpackages",
        "toolbox:pricing",
        "-sourcepath",
        ".",
        folder=scratch,
    )
    assert "Round to whole cents" in (scratch / "pages/pricing/PriceBook.html").read_text()
    assert "&lt;b&gt; &amp;" in (scratch / "pages/toolbox/Toolbox.html").read_text()


def check_dotnet_documents(folder):
    assert (folder / "toolbox.2.1.0.nupkg").exists()
    texts = {
        member.get("name"): member.findtext("summary")
        for name in ("pricing", "toolbox")
        for member in ElementTree.parse(folder / f"{name}.xml").iter("member")
    }
    assert texts["M:Pricing.PriceBook.RoundMoney(System.Decimal)"].startswith("Round to whole")
    assert "*/ <b> &" in texts["T:Toolbox.ToolboxModule"]


def test_a_program_imports_the_hosts_classes(backend):
    program = HERE / ("uses_java.py" if backend == "jvm" else "uses_dotnet.py")
    homes = {
        "JAVA_HOME": str(tool("jvm", "java").parent.parent),
        "DOTNET_ROOT": str(tool("clr", "dotnet").parent),
    }
    settings = {"PYTHONNET_RUNTIME": "coreclr", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    assert translate(backend, "--run", program) == output_of(
        sys.executable, program, **homes, **settings
    )


def test_a_loaded_library_agrees_function_by_function(backend):
    assert (
        output_of(sys.executable, HERE / "compare_loaded.py", backend) == "agreed on 1500 calls\n"
    )


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("def f(:\n", [], "broken.py:1: SyntaxError"),
        ("", ["--namespace", "a.class"], "'a.class' cannot be a namespace"),
        ("__version__ = '1/2'", [], "'1/2' is not a version"),
    ],
)
def test_bad_input_is_named(tmp_path, source, options, message):
    (tmp_path / "broken.py").write_text(source)
    command = [sys.executable, "-m", "translator", "--backend=jvm", "--library", *options]
    done = run(*command, tmp_path / "broken.py", "-o", tmp_path / "broken.jar")
    assert done.returncode == 1 and message in done.stderr
