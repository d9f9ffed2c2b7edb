"""What goes with a library's assembly: XML documentation, and a NuGet package."""

from collections.abc import Sequence
from xml.sax.saxutils import escape, quoteattr

from translator.backends.archives import extend_archive
from translator.backends.clr.assembly import FRAMEWORK_VERSION
from translator.backends.clr.symbols import BUILT_IN
from translator.facade import model
from translator.facade.model import Class, Method, Package, Ref

_PROLOGUE = '<?xml version="1.0" encoding="utf-8"?>\n'


def documentation(assembly: str, classes: Sequence[Class]) -> bytes:
    texts = {}
    for class_ in classes:
        texts[f"T:{class_.ref.name}"] = class_.doc
        texts |= {_identifier(class_, each): each.doc for each in class_.methods if each.doc}
    members = "".join(
        f"<member name={quoteattr(name)}><summary>{_paragraphs(text)}</summary></member>\n"
        for name, text in texts.items()
        if text
    )
    header = f"<doc><assembly><name>{escape(assembly)}</name></assembly><members>\n"
    return f"{_PROLOGUE}{header}{members}</members></doc>\n".encode()


def nuget_package(package: Package, files: dict[str, bytes]) -> bytes:
    framework = "net{}.{}".format(*FRAMEWORK_VERSION)
    values = {"id": package.name, "version": package.version, "authors": package.namespace}
    values["description"] = package.description
    lines = "".join(f"<{key}>{escape(value)}</{key}>\n" for key, value in values.items())
    lines += f'<dependencies><group targetFramework="{framework}"/></dependencies>\n'
    schema = "http://schemas.microsoft.com/packaging/2013/05/nuspec.xsd"
    manifest = f'{_PROLOGUE}<package xmlns="{schema}"><metadata>\n{lines}</metadata></package>\n'
    entries = [(f"lib/{framework}/{file}", content) for file, content in files.items()]
    return extend_archive(b"", [(f"{package.name}.nuspec", manifest.encode()), *entries])


def _paragraphs(text: str) -> str:
    first, *others = map(escape, text.split("\n\n"))
    return first + "".join(f"<para>{each}</para>" for each in others)


def _identifier(class_: Class, method: Method) -> str:
    """As the C# specification spells it, in its annex on documentation comments."""
    if method.property_name:
        return f"P:{class_.ref.name}.{method.property_name}"
    params = ",".join(map(_spell, method.types))
    return f"M:{class_.ref.name}.{method.name or '#ctor'}" + (params and f"({params})")


def _spell(type_: Ref) -> str:
    if type_ == model.BYTES:
        return "System.Byte[]"
    if type_.kind == model.NATIVE:
        return BUILT_IN[type_.name].name
    arguments = ",".join(map(_spell, type_.arguments))
    if type_.kind == model.ARRAY:
        return f"{arguments}[]"
    return type_.name + (arguments and f"{{{arguments}}}")
