"""`exec`, `eval` and `compile`, in a program that gives them no reason to keep its frames."""

from __future__ import annotations

import builtins
import sys

Function = type(lambda: 0)
RATE = 3


def show(action, *arguments, **options):
    try:
        print(repr(action(*arguments, **options)))
    except SyntaxError as error:
        entry = error.__traceback__.tb_next
        print(type(error).__name__, error.args, error.lineno, error.__context__, entry.tb_next)
    except Exception as error:
        print(type(error).__name__, error)


def run(source, *namespaces, **options):
    exec(source, namespaces[0] if namespaces else {}, *namespaces[1:], **options)


def value(source, globals_=None, locals_=None):
    return eval(source, {} if globals_ is None else globals_, locals_)


def make(source, mode="exec", **options):
    return compile(source, "made.py", mode, **options)


class Noisy:
    def __init__(self):
        self.items = {}

    def __getitem__(self, key):
        print("get", key)
        return self.items[key]

    def __setitem__(self, key, item):
        print("set", key)
        self.items[key] = item

    def __delitem__(self, key):
        print("del", key)


class Defaulting(dict):
    def __missing__(self, key):
        return key.upper()


# Namespaces
outer, inner = {"a": 1}, {}
run("b = a + 1\nglobal c\nc = b\ndef f(): return a, c\ndef g(): return b", outer, inner)
print(sorted(outer), sorted(inner), inner["f"](), outer["__builtins__"] is vars(builtins))
show(inner["g"])
run("x = len('ab'); y: int = x; del x; import sys as s", {}, Noisy())
print(value("one, (lambda: two)()", Defaulting()), value("three", {}, Defaulting()))
for restricted in ({}, None, {"len": abs}, builtins):
    show(value, "len(-1)", {"__builtins__": restricted})
show(run, "import sys", {"__builtins__": {}})
show(run, "class A: pass", {"__builtins__": {}})
run(
    "import a.b\nfrom . import real",
    {"__builtins__": {"__import__": lambda n, *r: print(n, r[2:]) or 1}},
)
run("from math import *\nprint(floor(pi))")
run("RATE += 1", globals())
print(RATE, value(" \tRATE", globals()), value("__name__"))

# Code that was compiled at run time sees its own frames.
run(
    "def f(p):\n    q = [p]\n    return locals(), dir(), eval('p + q[0]')\nprint(f(2), sorted(globals()))"
)
run("import sys\nprint(sys._getframe().f_lineno, type('T', (), {}).__module__)", {"__name__": "m"})
run("class A:\n    exec('v = 1')\n    w = eval('v + 1')\nprint(A.v, A.w, A.__module__)")


# Code objects and functions
def scaled(x, k=1):
    return x * k * RATE


def enclosing(cell):
    return lambda: print(cell)


own = {"RATE": 10}
copy = Function(scaled.__code__, own, "copy", (2,))
own["RATE"] += 1
print(copy(1), copy.__name__, Function(scaled.__code__, globals())(1, 1))
print(Function(make("RATE + 1", "eval"), own)())
run("def made(x, k): return 'replaced', RATE", own)
scaled.__code__ = own["made"].__code__
print(scaled(0))
run(enclosing(1).__code__, closure=enclosing(2).__closure__)
show(run, enclosing(1).__code__)
show(value, enclosing(1).__code__)
show(Function, enclosing(1).__code__, {})
code = make("x = 1")
print(code.co_name, code.co_filename, code.co_argcount, code.co_varnames, value(code))

# Modes and options
run(make("1 + 1; None; 'a'", "single"))
run(make("for i in range(2): i\n", "single"))
print(builtins._)
for level in range(3):
    show(run, make("'doc'\nprint(__debug__, __doc__ == 'doc')\nassert 0, 'on'", optimize=level))
ANNOTATED = "def f(a: 1 + 2, *b: list[int, ...] | None) -> 'r': pass\nprint(f.__annotations__)"
exec(ANNOTATED, {})
run(make(ANNOTATED))
run(make(ANNOTATED.replace(" | None", ""), dont_inherit=True))
show(value(make("await thing", "eval", flags=0x2000), {"thing": 1}).send, None)
for source in (
    b"\xef\xbb\xbfprint(ascii('\xc3\xa9'))\r\nprint('''a\r\nb''')\r\n",
    b"#!python\n# -*- coding: latin-1 -*-\nprint(ascii('\xe9'))",
    "# coding: latin-1\nprint(ascii('\xe9\U0001f600'))",
    b"# coding: nothing\n",
    b"\xef\xbb\xbf# coding: latin-1\n",
    b"'\xff'",
    "a\0",
    "'\ud800'",
    1,
):
    show(run, source)
show(run, "", [])
show(run, "", {}, 1)
show(value, "1", Noisy())
show(make, "", "other")
show(make, "", flags=1)
show(make, "", optimize=3)

# Mistakes
for source in ("", "1 +", "(1,\n2", "a = 1", "f(a b)", "'é' $", "0777", "f'{a!z}'", "(yield)"):
    show(value, source)
for source in ("if a:\nb", " a", "if a:\n\tb\n        c", "if a:\n  b\n c", "print 'a'", "1 = a"):
    show(run, source)
for source in ("break", "def f(a, a): 0", "nonlocal a", "from __future__ import braces"):
    show(run, source)
for source in ("(" * 201 + ")" * 201, "-" * 7000 + "1", "1" + "+1" * 4000, "1" + "+1" * 2000):
    show(value, source)
try:
    run("def f():\n    1 / 0\n\nf()")
except ZeroDivisionError as error:
    entry = error.__traceback__
    print(entry.tb_next.tb_next.tb_lineno, entry.tb_next.tb_next.tb_next.tb_lineno)

# The compiler does not depend on what a program can change.
modules, real_len = dict(sys.modules), len
print([name for name in modules if "interp" in name])
sys.modules.clear()
builtins.len = None
print(value("[n for n in (1, 2)]"))
builtins.len = real_len
sys.modules.update(modules)
