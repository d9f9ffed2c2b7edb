"""Corners of the language, compiled at run time, and `exec` in its caller's variables."""

SOURCE = """
def hazards(a, b):
    first = a + (a := 10) + a
    a, b = b, a
    b, c = d = b, a
    e = [0, 0]
    a = 0
    a, e[a] = 1, 5
    try:
        return first, a, b, c, d, e
    finally:
        a = None
print(hazards(1, 2))

def kept(x):
    try:
        return x
    finally:
        x = 'changed'
print(kept(1))

def unbound(n):
    if n:
        v = 1
    for _ in range(2):
        try:
            print(v)
            del v
        except UnboundLocalError as error:
            print(error)
unbound(0), unbound(1)

class Manager:
    def __init__(self, name): self.name = name
    def __enter__(self): return self.name
    def __exit__(self, *error):
        print('exit', self.name, error[0])
        return self.name == 'quiet'

def leaving():
    for i in range(4):
        with Manager('quiet') as a, Manager('loud'):
            try:
                if i == 0: continue
                if i == 1: raise KeyError
                1 / 0
            except ZeroDivisionError as error:
                if i == 3: return a
            finally:
                print('finally', i)
    else:
        print('else')
print(leaving())

class Counted:
    def __init__(self, truth): self.truth = truth
    def __bool__(self):
        print('tested', self.truth)
        return self.truth
    def __lt__(self, other): return self
x = (Counted(False) and 1) or 2
x = (Counted(True) or 1) or 2
if not Counted(False) < 1 < 2: print('short')

def scopes():
    v = 'function'
    class A:
        __private = v
        v2 = [v for _ in 'a']
        def m(self, __p=1, *, __k=2): return __class__, super().__init__(), __p, __k, v
    class B:
        v = 'class'
        def m(self): return v
    return A._A__private, A.v2, A().m(), B.v, B().m(), [w := n for n in range(3)], w
print(scopes())

def spread(*args, **options): return args, options
print(spread(1, *[2], 3, a=1, **{'b': 2}, c=3), {1: 2, **{3: 4}, 5: 6}, [*'ab', 1], {8, 16, 0, 24})
class Based(*[object], **{}): 'doc'
print(Based.__doc__, f'{1 + 1 = }|{"é"!a:>{4 + 4}}|{{}}', 'a' 'b' f'{0}', -0.0, 0.0, 1, True)

def delegating():
    got = yield from (lambda: (yield 1))()
    print('got', got, (yield))
g = delegating()
print(next(g), g.send('sent'), next(g, 'end'))
"""

exec(SOURCE)

level = "module"


def caller(parameter):
    exec("print(parameter, level); parameter = 0")
    return eval("parameter, level"), eval("level", None, {"level": "given"})


class Body:
    exec("made = level * 2")


print(caller(1), Body.made, list(map(eval, ["level"])))
