"""What is particular to class files and assemblies: other tools read them, and they have limits."""

import subprocess
import zipfile

import dnfile
import pytest

from tests.backends.test_programs import ODD_NAMES, long_loop
from translator import pipeline
from translator.backends.names import class_name, member_name
from translator.errors import TranslationError


def test_different_texts_get_different_names():
    assert len(set(map(member_name, ODD_NAMES))) == len(ODD_NAMES)
    assert len(set(map(class_name, ODD_NAMES))) == len(ODD_NAMES)


def test_a_method_too_large_for_the_jvm_is_refused(cache):
    with pytest.raises(TranslationError, match="main is too large for the JVM"):
        pipeline.build(long_loop(17_000), "jvm", "app.jar", cache, pipeline.Options())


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
