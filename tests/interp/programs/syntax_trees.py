"""The `ast` module, and trees as the input of `compile`."""

import ast
import sys


def attempt(tree, mode="eval"):
    try:
        print(eval(compile(ast.fix_missing_locations(tree), "tree", mode), {"x": 4}))
    except (TypeError, ValueError, SyntaxError) as error:
        print(type(error).__name__, str(error).partition(" at 0x")[0])


class Doubler(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant(node.value * 2)


tree = ast.parse("def f(a, /, *b: int):\n    'doc'\n    return f'{a!r:>{b}}' if a else -1")
print(ast.dump(tree, include_attributes=True, indent=1))
print(
    ast.unparse(tree), ast.get_docstring(tree.body[0], clean=False), type(tree), ast.BinOp.__doc__
)
print(ast.literal_eval("{'a': [1, -2.5, 3j], (): {None}}"), ast.PyCF_ONLY_AST)

sum_ = Doubler().visit(ast.parse("x + 1 + 2 * 3", mode="eval"))
attempt(sum_)
print(ast.unparse(sum_), isinstance(sum_.body.right.left, ast.Num))
match sum_.body:
    case ast.BinOp(_, ast.Add(), ast.BinOp(right=ast.Constant(value))):
        print(value)

load, store = ast.Name("x", ast.Load()), ast.Name("x", ast.Store())
for body in (store, ast.Name("x"), ast.Pass(), ast.Constant([]), ast.BoolOp(ast.Or(), [load])):
    attempt(ast.Expression(body))
attempt(ast.Expression(ast.Tuple((load,), ast.Load())))
attempt(ast.Expression(load), "exec")
for statement in (ast.Assign([load], load), ast.If(load, [], []), ast.Return(), None):
    attempt(ast.Module([statement], []), "exec")
for make in (
    lambda: ast.Name(1, 2, 3),
    lambda: ast.Name("a", id="b"),
    lambda: compile(ast.Expression(ast.Constant(1)), "tree", "eval"),
):
    try:
        make()
    except TypeError as error:
        print(error)

del sys.modules["_ast"], sys.modules["ast"]
print(isinstance(compile("\ufb01 = '\\N{BULLET}'", "", "exec", ast.PyCF_ONLY_AST), ast.Module))
