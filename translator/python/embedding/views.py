"""The host's collections that are live views of Python's."""

import ast

from translator.facade import model
from translator.facade.model import OBJECT, VOID, Class, Member, Method, Parameter, Ref, Step
from translator.python.embedding.api import ANY, Shape
from translator.python.embedding.entries import Argument, Call, Entries
from translator.python.embedding.host_types import SYNONYMS


def view_class(entries: Entries, shape: Shape) -> Class:
    glue, types = entries.glue, entries.types
    notation, variables, items = glue.dialect.notation, types.variables(shape), types.items(shape)
    base, interfaces, methods = glue.dialect.views[SYNONYMS.get(shape.name, shape.name)]
    class_ = glue.hidden_class(
        notation.type(base, **variables), [notation.type(each, **variables) for each in interfaces]
    )

    def resolve(node: ast.expr | None) -> Shape:
        if isinstance(node, ast.Subscript):
            parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            return Shape(ast.unparse(node.value), tuple(map(resolve, parts)))
        assert node is not None
        return items.get(name := ast.unparse(node), Shape(name))

    def declared(node: ast.expr | None) -> Ref | None:
        is_variable = node is not None and ast.unparse(node) in (*items, "optional[V]")
        return OBJECT if glue.dialect.is_erased and is_variable else None

    for signature, expression in methods.items():
        (node,) = ast.parse(f"def {signature}: ...").body
        assert isinstance(node, ast.FunctionDef)
        arguments = [
            Argument(each.arg, resolve(each.annotation), declared=declared(each.annotation))
            for each in node.args.args
        ]
        result, is_busy = resolve(node.returns), ANY not in shape.arguments
        call = Call(expression, arguments, result, str(shape), declared(node.returns), is_busy)
        entries.add(class_, node.name, call)
    if not glue.dialect.is_erased:
        add_untyped_twins(entries, class_)
        if shape.name == "cursor":
            class_.methods.append(Method(model.VIRTUAL, "Dispose", [], VOID, [("finish",)]))
        elif shape.name == "dict":
            class_.methods.append(_try_get_value(class_.ref, variables["K"], variables["V"]))
    return class_


def add_untyped_twins(entries: Entries, class_: Class) -> None:
    """.NET's generic interfaces for iteration extend those that came before generics."""
    notation = entries.glue.dialect.notation
    twins = {
        "GetEnumerator": "PlainEnumerable.GetEnumerator()PlainEnumerator",
        "get_Current": "PlainEnumerator.get_Current()object",
    }
    for method in list(class_.methods):
        if method.name in twins:
            twin = notation.member(twins[method.name])
            code: list[Step] = [("argument", 0), ("use", class_.member(method))]
            code += [("to_object", method.result), ("finish",)]
            name = f"{twin.owner.name}.{twin.name}"
            class_.methods.append(
                Method(model.VIRTUAL, name, [], twin.result, code, is_hidden=True, implements=twin)
            )
            class_.interfaces.append(twin.owner)


def _try_get_value(owner: Ref, key: Ref, value: Ref) -> Method:
    def use(name: str, result: Ref) -> list[Step]:
        member = Member(model.VIRTUAL, owner, name, (key,), result)
        return [("argument", 0), ("argument", 1), ("use", member)]

    code = [*use("ContainsKey", model.BOOL), ("jump_if", "bool", "eq", 0)]
    code += [
        ("argument", 2),
        *use("get_Item", value),
        ("store_at", value),
        ("int32", 1),
        ("finish",),
    ]
    code += [("label", 0), ("argument", 2), ("clear_at", value), ("int32", 0), ("finish",)]
    params = [Parameter("key", key), Parameter("value", model.reference_to(value))]
    return Method(model.VIRTUAL, "TryGetValue", params, model.BOOL, code)
