"""Gives each named tuple at the top of a module a `__new__` that can be compiled.

    P = namedtuple("P", "x y")   ->   class "P "(tuple):
                                          def __new__(_cls, x, y): ...
                                          _named_tuples.offer(__new__)
                                      del "P "
                                      P = namedtuple("P", "x y")

`namedtuple` takes the function if its parameters are the fields. The class is a model that is
thrown away: it is there for the plan that a class statement gets.
"""

import ast
import keyword
from collections.abc import Iterator

MODEL_MARK = " "  # ends a name that no source can spell
STATEMENT_MARK = "_is_for_statement"  # a member of the model of a subclass of `NamedTuple`
_MODEL = """
class MODEL(().__class__):
    __slots__ = ()
    def __new__(_cls, {0}): return ().__class__.__new__(_cls, ({0}))
    from _named_tuples import offer as _offer
    _offer(__new__)
    {1}
del MODEL
"""


def add_models(tree: ast.Module) -> None:
    tree.body = [each for statement in tree.body for each in (*_model_for(statement), statement)]


def _model_for(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.ClassDef(name, [base], [], body, []) if _is_named(base, "NamedTuple"):
            fields = [each for each in body if isinstance(each, ast.AnnAssign)]
            names = [ast.unparse(each.target) for each in fields]
            return _model(name, names, [each.value for each in fields if each.value], statement)
        case ast.Assign(value=ast.Call() as call) | ast.ClassDef(bases=[ast.Call() as call]):
            options = {each.arg: each.value for each in call.keywords}
            defaults = getattr(options.pop("defaults", ast.List([])), "elts", None)
            if _is_named(call.func, "namedtuple") and defaults is not None and not options:
                match call.args:
                    case [ast.Constant(str(name)), given]:
                        return _model(name, [*_field_names(given)], defaults, call)
    return []


def _is_named(node: ast.expr, name: str) -> bool:
    return name in (getattr(node, "id", ""), getattr(node, "attr", ""))


def _field_names(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)):
            yield from text.replace(",", " ").split()
        case ast.List(items) | ast.Tuple(items):
            yield from (str(each.value) if isinstance(each, ast.Constant) else "" for each in items)


def _model(
    name: str, fields: list[str], defaults: list[ast.expr], origin: ast.stmt | ast.expr
) -> list[ast.stmt]:
    usable = {
        each
        for each in fields
        if each.isidentifier() and not keyword.iskeyword(each) and each[0] != "_"
    }
    # The model's defaults only tell inference their types, and must have no effect.
    literals = [each.operand if isinstance(each, ast.UnaryOp) else each for each in defaults]
    is_plain = name.isidentifier() and all(isinstance(each, ast.Constant) for each in literals)
    if not is_plain or not fields or not len(defaults) <= len(usable) == len(fields):
        return []
    mark = f"{STATEMENT_MARK} = True" if isinstance(origin, ast.ClassDef) else ""
    model = ast.parse(_MODEL.format("".join(f"{each}, " for each in fields), mark))
    for node in ast.walk(model):
        if isinstance(node, ast.ClassDef):
            node.name = name + MODEL_MARK
        elif isinstance(node, ast.Delete):
            node.targets = [ast.copy_location(ast.Name(name + MODEL_MARK, ast.Del()), origin)]
        elif isinstance(node, ast.arguments):
            node.defaults = literals
        if isinstance(node, ast.stmt | ast.expr | ast.arg | ast.alias):
            node.lineno = node.end_lineno = origin.lineno
            node.col_offset = node.end_col_offset = 0
    return model.body
