"""What `@dataclass` does to a class, which inference cannot follow through `exec`."""

import ast
from collections.abc import Iterator

from interp.code import CLASS_BODY, Code
from interp.objects.strings import encode_text
from translator.python.sources.syntax import Source, last_name

_ALWAYS = """__init__ __repr__ __eq__ __hash__ __match_args__ __dataclass_fields__
    __dataclass_params__""".split()
_BY_OPTION = {
    "order": ("__lt__", "__le__", "__gt__", "__ge__"),
    "frozen": ("__setattr__", "__delattr__"),
}


def rewritten_members(sources: list[Source]) -> dict[Code, set[str]]:
    """By class body: the members that the decorator adds, replaces or removes."""
    found = {}
    for source in sources:
        for code in source.builder.codes if "dataclass" in source.text else ():
            node = source.definition_of(code) if code.kind == CLASS_BODY else None
            if isinstance(node, ast.ClassDef) and (options := dataclass_options(node)) is not None:
                found[code] = set(map(encode_text, _members(node, options)))
    return found


def dataclass_options(node: ast.ClassDef) -> set[str] | None:
    """The options that are given and not False, or None if it is no dataclass."""
    for decorator in node.decorator_list:
        if last_name(getattr(decorator, "func", decorator)) == "dataclass":
            keywords = getattr(decorator, "keywords", ())
            return {each.arg for each in keywords if getattr(each.value, "value", True)}
    return None


def _members(node: ast.ClassDef, options: set[str]) -> Iterator[str]:
    defined = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
    yield from (name for name in _ALWAYS if name not in defined)
    for option in options:
        yield from _BY_OPTION.get(option, ())
    for statement in node.body:
        match statement:
            case ast.AnnAssign(ast.Name(name), value=ast.Call(maker)) if (
                last_name(maker) == "field"
            ):
                yield name
