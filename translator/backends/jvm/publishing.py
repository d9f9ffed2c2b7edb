"""What goes with a library's classes: Maven's description, and sources that hold the Javadoc."""

import html
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from translator.backends.jvm.facade import ENUM_BASE, variable_name
from translator.facade import model
from translator.facade.model import Class, Method, Package, Ref

_NATIVE_NAMES = {
    **{model.VOID: "void", model.BOOL: "boolean", model.INT: "int", model.LONG: "long"},
    **{model.DOUBLE: "double", model.STRING: "java.lang.String", model.BYTES: "byte[]"},
    model.OBJECT: "java.lang.Object",
}
# These would end a comment, start a tag, or be read as an escape.
_ENTITIES = {ord(each): f"&#{ord(each)};" for each in "/@\\"}


def maven_entries(package: Package) -> list[tuple[str, bytes]]:
    values = {"groupId": package.namespace, "artifactId": package.name, "version": package.version}
    properties = "".join(f"{name}={value}\n" for name, value in values.items())
    values = {"modelVersion": "4.0.0", **values, "description": package.description}
    lines = "".join(f"  <{name}>{escape(value)}</{name}>\n" for name, value in values.items())
    pom = f'<project xmlns="http://maven.apache.org/POM/4.0.0">\n{lines}</project>\n'
    folder = f"META-INF/maven/{package.namespace}/{package.name}"
    return [(f"{folder}/pom.xml", pom.encode()), (f"{folder}/pom.properties", properties.encode())]


def source_entries(classes: Sequence[Class]) -> list[tuple[str, bytes]]:
    return [
        (each.ref.name.replace(".", "/") + ".java", "".join(_declaration(each)).encode())
        for each in classes
        if not each.is_hidden
    ]


def _declaration(class_: Class) -> Iterator[str]:
    package, _, name = class_.ref.name.rpartition(".")
    is_enum, is_interface = class_.base.name == ENUM_BASE, class_.ref.kind == model.INTERFACE
    kind = "enum" if is_enum else "interface" if is_interface else "class"
    header = f"public {kind} {_spell(class_.ref._replace(name=name))}"
    if class_.base != model.OBJECT and not is_enum:
        header += f" extends {_spell(class_.base)}"
    if class_.interfaces:
        header += " extends " if is_interface else " implements "
        header += ", ".join(map(_spell, class_.interfaces))
    yield f"package {package};\n\n{_comment(class_.doc, '')}{header} {{\n"
    if is_enum:
        yield f"    {', '.join(each.name for each in class_.fields)};\n"
    for method in class_.methods:
        is_implicit = is_enum and method.name in ("values", "valueOf")
        if not method.is_hidden and not is_implicit:
            yield f"\n{_comment(method.doc, '    ')}    {_method(method, name)}\n"
    yield "}\n"


def _method(method: Method, class_name: str) -> str:
    params = ", ".join(
        f"{_spell(each.type.arguments[0]) + '...' if each.is_rest else _spell(each.type)} "
        + each.name
        for each in method.params
    )
    if method.use == model.NEW:
        return f"public {class_name}({params}) {{}}"
    modifiers = "public " + "static " * (method.use == model.STATIC) + "native " * bool(method.code)
    return f"{modifiers}{_spell(method.result)} {method.name}({params});"


def _spell(type_: Ref) -> str:
    if type_.kind == model.VARIABLE:
        return variable_name(type_)
    arguments = ", ".join(map(_spell, type_.arguments))
    if type_.kind == model.ARRAY:
        return f"{arguments}[]"
    return _NATIVE_NAMES.get(type_, type_.name) + (arguments and f"<{arguments}>")


def _comment(text: str, indent: str) -> str:
    lines = html.escape(text, quote=False).translate(_ENTITIES).splitlines()
    body = "".join(f"{indent} * {line or '<p>'}\n" for line in lines)
    return body and f"{indent}/**\n{body}{indent} */\n"
