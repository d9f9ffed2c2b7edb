from support import show


class Detailed(ValueError):
    def __init__(self, code, *, hint=None):
        super().__init__(f"code {code}")
        self.hint = hint


class Silent(KeyError, AttributeError):
    def __init__(self, *args):
        pass


def caught(action):
    try:
        action()
    except BaseException as error:
        return error


for error in (
    Exception(), ValueError("a"), TypeError(1, "b"), KeyError("k"), KeyError(1, 2), Detailed(3, hint=1),
    Silent("s"), StopIteration(), StopIteration(1, 2), SystemExit(), SystemExit(3), SystemExit(1, 2),
    OSError(), OSError("a"), OSError(2, "gone"), OSError(13, "no", "f"), OSError(1, "a", "f", None, "g"),
    ImportError("m", name="n", path="p"), NameError("m", name="n"), AttributeError("m", name="n", obj=1),
    SyntaxError("bad"), SyntaxError("bad", ("dir/f.py", 3, 1, "text")),
    caught(lambda: "é".encode("ascii")), caught(lambda: b"a\xff".decode()),
    UnicodeTranslateError("abc", 0, 2, "why"), caught(lambda: (1).nothing), caught(lambda: nowhere),
    caught(lambda: __import__("no_such_module")), caught(lambda: {}[(1, 2)]),
):  # fmt: skip
    print(repr(error), str(error), error.args, vars(error), error.__cause__, error.__context__)
    names = "value code errno strerror filename filename2 name obj path msg lineno start reason"
    print({name: getattr(error, name) for name in names.split() if hasattr(error, name)})

error = ValueError("x")
show(
    lambda: ValueError(text=1), lambda: ImportError(text=1), lambda: UnicodeEncodeError("a"),
    lambda: (setattr(error, "args", [1, 2]), error), lambda: delattr(error, "args"),
    lambda: setattr(error, "__cause__", 1), lambda: setattr(error, "__context__", 1),
    lambda: (setattr(error, "__cause__", None), error.__suppress_context__),
    lambda: error.with_traceback(1), lambda: error.with_traceback(None) is error,
    lambda: (error.add_note("n"), error.__notes__), lambda: error.add_note(1),
    lambda: (IOError, ZeroDivisionError.__mro__, issubclass(ModuleNotFoundError, ImportError)),
    lambda: caught(lambda: 1 / 0).__traceback__.tb_next.tb_next, lambda: BaseException.__new__(int),
)  # fmt: skip


def described(error):
    names = "value code errno strerror filename msg encoding object reason".split()
    return error.args, {name: getattr(error, name) for name in names if hasattr(error, name)}


# The attributes come from the built-in `__init__`, whatever becomes of `args`.
for base, given in (
    (StopIteration, (1, 2)), (SystemExit, (3,)), (ImportError, ("gone",)), (OSError, (2, "no")),
    (OSError, (2, "no", "file")), (SyntaxError, ("bad",)),
    (UnicodeDecodeError, ("ascii", bytearray(b"a"), False, 1, "why")),
):  # fmt: skip

    class Uninitialized(base):
        def __init__(self, *args):
            pass

    error = base(*given)
    error.args = ("context", *error.args[1:], "more")
    print(described(error), error, described(Uninitialized(*given)))
    error.value = error.code = error.reason = "changed"
    error.__init__(*given)
    print(described(error))

noted = ImportError("gone", name="module")
noted.extra = 1
for error in (
    ValueError(1), Detailed(4, hint="h"), OSError(2, "no", "a", None, "b"), OSError(2, "no", "a"),
    OSError("one"), ImportError("gone"), noted,
):  # fmt: skip
    print(error.__reduce__(), vars(error))
show(
    lambda: (noted.__setstate__({"path": "p"}), noted.path), lambda: noted.__setstate__(None),
    lambda: noted.__setstate__([]), lambda: noted.__setstate__({1: 2}),
    lambda: (range(1, 2**70, 3).__reduce__(), slice("a").__reduce__()),
    lambda: str(SyntaxError("bad", ["f.py", 3, 1, "text"])),
    lambda: SyntaxError("bad", ("f.py", 3, 1, "text", 4, 5)).end_offset,
)  # fmt: skip
