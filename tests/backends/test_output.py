"""The files that the backends write: their limits, their names and how a program stops."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import dnfile
import pytest

from tests.backends.units import ERROR, HandUnit, constant, lines
from translator import pipeline, vms
from translator.backends.names import class_name, member_name
from translator.errors import TranslationError
from translator.flow.model import Block, Branch, Goto, Link, Propagate, Var
from translator.flow.types import BOOL, INT, STR

ROOT = Path(__file__).parents[2]
ODD_NAMES = [
    "<lambda>",
    "a.b",
    "a$$b",
    "a/b",
    "a;[b",
    "é\ud800😀",
    "<init>",
    ".ctor",
    "java.lang.Object",
]
ODD_NAMES += ["x" * 2000, "x" * 2001, "a..b.", "twinpath.Main"]


def test_different_texts_get_different_names():
    assert len(set(map(member_name, ODD_NAMES))) == len(ODD_NAMES)
    assert len(set(map(class_name, ODD_NAMES))) == len(ODD_NAMES)


def test_any_text_can_name_a_class_a_member_or_the_output(backend, run):
    unit = HandUnit()
    main = unit.main()
    for number, name in enumerate(ODD_NAMES):
        unit.add_class(name, module=name, **{name: INT})
        method = unit.define(name, [name], INT, module=name, method=name)
        method.give(method.op("getfield", method.params[0], result=INT, attr=(name, name)))
        instance = main.op("new", result=name)
        main.op("setfield", instance, number, attr=(name, name))
        main.say(main.op("call_method", instance, result=INT, attr=(name, name)))
    main.give(0)
    name = "my app, v=1.é" + (".jar" if backend == "jvm" else ".dll")
    assert lines(run(unit, name=name)) == [str(number) for number in range(len(ODD_NAMES))]


def long_loop(steps):
    """Runs a body of `steps` additions three times, with 300 values alive around it."""
    unit = HandUnit()
    main = unit.main()
    zero = main.op("array_len", main.params[0], result=INT)
    kept = [main.op("int_add", zero, number, result=INT) for number in range(300)]
    turn, total = Var(INT), Var(INT)
    header, body, end = Block([turn, total]), Block(), Block()
    main.block.exit, main.block = Goto(Link(header, [constant(0), constant(0)])), header
    header.exit = Branch(main.op("int_lt", turn, 3, result=BOOL), Link(body, []), Link(end, []))
    main.block, value = body, total
    for _ in range(steps):
        value = main.op("int_add", value, 1000, result=INT)
    body.exit = Goto(Link(header, [main.op("int_add", turn, 1, result=INT), value]))
    main.block = end
    for each in kept:
        total = main.op("int_add", total, each, result=INT)
    main.say(total)
    main.give(0)
    return unit


def test_far_jumps_and_many_locals(run):
    assert lines(run(long_loop(9000), verify=False)) == [str(27_000_000 + sum(range(300)))]


def test_a_method_too_large_for_the_jvm_is_refused(cache):
    with pytest.raises(TranslationError, match="main is too large for the JVM"):
        pipeline.build(long_loop(17_000), "jvm", "app.jar", cache, pipeline.Options())


def test_arguments_status_and_deep_recursion(run):
    unit = HandUnit()
    depth = unit.define("depth", [INT], INT)
    bottom = Link(Block(), [])
    depth.op("guard", depth.op("int_gt", depth.params[0], 0, result=BOOL), True, link=bottom)
    less = depth.op("int_sub", depth.params[0], 1, result=INT)
    depth.give(depth.op("int_add", depth.op("call", less, result=INT, attr="depth"), 1, result=INT))
    depth.block = bottom.target
    depth.give(0)
    main = unit.main()
    main.say(main.op("array_get", main.params[0], 1, result=STR))
    main.say(main.op("call", 1_000_000, result=INT, attr="depth"))
    main.give(5)
    result = run(unit, "one", "two words")
    assert (result.returncode, result.stdout) == (5, b"two words\n1000000\n")


@pytest.mark.parametrize("fault", ["uncaught", "unreachable", "Index"])
def test_a_fault_is_reported_with_status_70(run, fault):
    unit = HandUnit()
    main = unit.main()
    if fault == "uncaught":
        main.op("raise", main.op("new", result=ERROR))
        main.block.exit = Propagate()
    elif fault == "Index":
        main.op("array_set", main.params[0], 4, "out of range")
    result = run(unit)
    assert result.returncode == 70
    assert result.stderr.startswith(b"internal error: ") and fault.encode() in result.stderr


def test_javap_reads_every_class(cache, tmp_path):
    jar = tmp_path / "app.jar"
    jar.write_bytes(
        pipeline.build(long_loop(1), "jvm", jar.name, cache, pipeline.Options())[jar.name]
    )
    names = [name for name in zipfile.ZipFile(jar).namelist() if name.endswith(".class")]
    urls = [f"jar:{jar.as_uri()}!/{name}" for name in names]
    listing = subprocess.run(["javap", "-v", *urls], capture_output=True, text=True, check=True)
    assert listing.stdout.count("major version: 61") == len(names)
    assert "StackMapTable" in listing.stdout and not listing.stderr


def test_dnfile_reads_the_assembly(cache):
    files = pipeline.build(long_loop(1), "clr", "app.dll", cache, pipeline.Options())
    assert set(files) == {"app.dll", "app.runtimeconfig.json"}
    tables = dnfile.dnPE(data=files["app.dll"]).net.mdtables
    assert [str(row.Name) for row in tables.Assembly] == ["app"]
    references = {str(row.Name) for row in tables.AssemblyRef}
    assert "System.Runtime" in references and "System.Private.CoreLib" not in references
    assert "main" in {str(row.Name) for row in tables.MethodDef}


def test_output_does_not_depend_on_the_hash_seed(tmp_path):
    script = """if True:
        import sys
        from tests.backends.random_graphs import add_main, add_mix, random_unit
        from tests.backends.test_linking import make_program, make_runtime
        from translator.cache import Cache, digest
        from translator.pipeline import Options, build
        unit, names = random_unit(3, functions=40, modules=3)
        add_mix(unit)
        add_main(unit, names)
        for each in (unit, make_program(make_runtime())):
            for backend in ("jvm", "clr"):
                files = build(each, backend, "app.dll", Cache(sys.argv[1]), Options())
                print(digest(*files, *files.values()))
    """
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", script, tmp_path / seed],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    ]
    assert outputs[0] == outputs[1] and len(outputs[0].split()) == 4


def test_a_missing_vm_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(vms, "_TOOLS", tmp_path)
    with pytest.raises(TranslationError, match="no `dotnet` on the PATH.*Install .NET 10"):
        vms.command("clr", "app.dll")
