"""The host's enums for Python's. A member crosses as its number."""

import ast

from translator.facade import model
from translator.facade.model import (
    INT,
    STRING,
    VOID,
    Class,
    Field,
    Member,
    Method,
    Parameter,
    Step,
)
from translator.facade.notation import using
from translator.python.embedding import api
from translator.python.embedding.conversions import Conversions
from translator.python.embedding.glue import Glue, base_constructor
from translator.python.embedding.naming import Names

_FINISH = ("finish",)


def add_enum(
    conversions: Conversions, source: api.Class, python_class: str
) -> tuple[Class, dict[str, int]]:
    """Also gives the members' numbers."""
    glue, ref = conversions.glue, conversions.types.own[source.shape]
    dialect, names = glue.dialect, Names(glue.dialect.keywords)
    written = [ast.unparse(each) for each in source.constants.values()]
    numbers = {name: number for number, name in enumerate(source.constants)}
    if not dialect.is_erased and all(each.isdecimal() and int(each) < 1 << 31 for each in written):
        numbers = dict(zip(source.constants, map(int, written), strict=True))
    fields = [
        Field(names.claim(name, dialect.constant_name(name)), ref, number, True, True)
        for name, number in numbers.items()
    ]
    base = dialect.notation.type("Enum<T>" if dialect.is_erased else "Enum", T=ref)
    class_ = glue.add_class(Class(ref, base, [], fields, [], source.doc, is_final=True))
    by_number = {number: name for name, number in numbers.items()}
    table = f"numbers_{len(glue.definitions)}"
    glue.define(f"{table} = {numbers!r}\n{table}_names = {by_number!r}")
    number, found = f"{table}[value._name_]", "handle"
    if dialect.is_erased:
        number = f"{glue.caller(using(_complete_in_java(glue, class_)))}({number})"
        found = f"{glue.operation('Enum.ordinal()int')}(present(handle))"
    check = [f"if type(value) is not {python_class}:", f"    mismatch(value, {source.name!r})"]
    conversions.own[source.shape] = (
        lambda: [*check, f"return {number}"],
        lambda: [f"return {python_class}._member_map_[{table}_names[{found}]]"],
    )
    return class_, numbers


def _complete_in_java(glue: Glue, class_: Class) -> Member:
    """Adds what javac would, and gives a method from an ordinal to its member."""
    ref, params = class_.ref, [Parameter("name", STRING), Parameter("ordinal", INT)]
    code = [
        *(("argument", number) for number in range(3)),
        base_constructor(class_.base, (STRING, INT)),
    ]
    constructor = Method(model.NEW, "", params, VOID, [*code, _FINISH], is_hidden=True)
    start: list[Step] = []
    values: list[Step] = [("int32", len(class_.fields)), ("array", ref)]
    cases: list[Step] = [("argument", 0), ("switch", tuple(range(len(class_.fields) + 1)))]
    for number, field in enumerate(class_.fields):
        member = Member(model.GET_STATIC, ref, field.name, (), ref)
        start += [
            ("allocate", ref),
            ("str", field.name),
            ("int32", number),
            ("use", class_.member(constructor)),
        ]
        start.append(("use", member._replace(use=model.SET_STATIC)))
        values += [("dup",), ("int32", number), ("use", member), ("array_set", "[object")]
        cases += [("label", number), ("use", member), _FINISH]
    cases += [("label", len(class_.fields)), ("null",), _FINISH]
    value_of = glue.dialect.notation.member("static Enum.valueOf(Class,string)Enum")
    by_name = [("class", ref), ("argument", 0), ("use", value_of), ("from_object", ref), _FINISH]
    class_.methods += [
        constructor,
        Method(model.NEW, "initializer", [], VOID, [*start, _FINISH], is_hidden=True),
        Method(model.STATIC, "values", [], model.array_of(ref), [*values, _FINISH]),
        Method(model.STATIC, "valueOf", params[:1], ref, by_name),
        Method(model.STATIC, "$of", params[1:], ref, cases, is_hidden=True),
    ]
    return class_.member(class_.methods[-1])
