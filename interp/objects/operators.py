"""The numbering, spelling and special-method names of Python's operators."""

from translator.restricted.arrays import array_of

ADD, SUB, MUL, TRUEDIV, FLOORDIV, MOD, POW, LSHIFT, RSHIFT, AND, OR, XOR, MATMUL, DIVMOD = range(14)
BINARY_NAMES = "add sub mul truediv floordiv mod pow lshift rshift and or xor matmul divmod".split()
BINARY_SYMBOLS = array_of(
    str, ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@", "divmod()"]
)

NEG, POS, INVERT, ABS = range(4)
UNARY_NAMES = ["neg", "pos", "invert", "abs"]
UNARY_SYMBOLS = array_of(str, ["unary -", "unary +", "unary ~", "abs()"])

LT, LE, EQ, NE, GT, GE = range(6)
COMPARISON_NAMES = ["lt", "le", "eq", "ne", "gt", "ge"]
COMPARISON_SYMBOLS = array_of(str, ["<", "<=", "==", "!=", ">", ">="])
# `a < b` is `b > a`.
SWAPPED = array_of(int, [GT, GE, EQ, NE, LT, LE])
