"""How operators are written, and how tightly they bind."""

from interp.compiler import nodes as ast

TUPLE, TEST, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, TERM = range(12)
FACTOR, POWER, AWAIT, ATOM = range(12, 16)

BINARY: dict[str, tuple[ast.operator, int]] = {
    "|": (ast.BitOr(), BIT_OR),
    "^": (ast.BitXor(), BIT_XOR),
    "&": (ast.BitAnd(), BIT_AND),
    "<<": (ast.LShift(), SHIFT),
    ">>": (ast.RShift(), SHIFT),
    "+": (ast.Add(), SUM),
    "-": (ast.Sub(), SUM),
    "*": (ast.Mult(), TERM),
    "/": (ast.Div(), TERM),
    "//": (ast.FloorDiv(), TERM),
    "%": (ast.Mod(), TERM),
    "@": (ast.MatMult(), TERM),
    "**": (ast.Pow(), POWER),
}
UNARY: dict[str, ast.unaryop] = {
    "-": ast.USub(),
    "+": ast.UAdd(),
    "~": ast.Invert(),
    "not": ast.Not(),
}
BOOLEAN: dict[str, ast.boolop] = {"and": ast.And(), "or": ast.Or()}
COMPARISONS: dict[str, ast.cmpop] = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "is": ast.Is(),
    "is not": ast.IsNot(),
    "in": ast.In(),
    "not in": ast.NotIn(),
}
SYMBOLS: dict[type, str] = {
    **{type(op): symbol for symbol, (op, _) in BINARY.items()},
    **{type(op): symbol for symbol, op in [*UNARY.items(), *BOOLEAN.items(), *COMPARISONS.items()]},
}
LOAD, STORE, DELETE = ast.Load(), ast.Store(), ast.Del()
