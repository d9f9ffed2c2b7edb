"""Runs one operation on the interpreter's numbers and texts, and on CPython's, to compare them."""

import builtins
import math
import operator

import interp.catalog  # noqa: F401
from interp.engine import Engine
from interp.host.constants import prebuilt_constant
from interp.modules.registry import MODULES
from interp.objects import code_points, limbs, longs, operators, space
from interp.objects.base import OperationError, W_Root
from interp.objects.byte_strings import W_Bytes
from interp.objects.complexes import W_Complex
from interp.objects.dicts import W_Dict
from interp.objects.floats import W_Float
from interp.objects.ints import W_Bool, W_Int
from interp.objects.lists import W_List, list_of
from interp.objects.singletons import w_None, w_NotImplemented
from interp.objects.slices import W_Slice
from interp.objects.strings import W_Str, encode_text, intern
from interp.objects.tuples import W_Tuple
from translator.restricted.arrays import array_of
from translator.restricted.context import activate

_CONSTRUCTED = {"int": 0, "bool": True, "float": 0.0, "complex": 0j, "str": "", "bytes": b""}
_OPERATORS = {"and": operator.and_, "or": operator.or_, "divmod": divmod}


def wrap(value):
    match value:
        case str():
            return W_Str(encode_text(value))
        case list():
            return list_of(array_of(W_Root, map(wrap, value)))
        case slice():
            return W_Slice(wrap(value.start), wrap(value.stop), wrap(value.step))
        case dict():
            w_dict = W_Dict()
            for key, item in value.items():
                w_dict.put(wrap(key), wrap(item))
            return w_dict
    return prebuilt_constant(value, wrap)


def _decode(text):
    points, offset = [], 0
    while offset < len(text):
        points.append(chr(code_points.point_at(text, offset)))
        offset += code_points.width_at(text, offset)
    return "".join(points)


def unwrap(w_value):
    match w_value:
        case W_Bool() | W_Float():
            return w_value.value
        case W_Int() | longs.W_Long():
            big = longs.to_big(w_value)
            assert all(0 <= limb <= limbs.MASK for limb in big.limbs)
            value = big.sign * sum(big.limbs[at] << limbs.BITS * at for at in range(big.size))
            assert type(wrap(value)) is type(w_value), "an int must have its smallest class"
            return value
        case W_Complex():
            return complex(w_value.real, w_value.imag)
        case W_Str():
            assert w_value.length() == len(_decode(w_value.text))
            return _decode(w_value.text)
        case W_Bytes():
            return w_value.text.encode("latin-1")
        case W_Tuple():
            return tuple(map(unwrap, w_value.items))
        case W_List():
            return list(map(unwrap, w_value.to_array()))
    return {w_None: None, w_NotImplemented: NotImplemented}[w_value]


def actual(action):
    """The result, or the exception's name and arguments."""
    try:
        return unwrap(action())
    except OperationError as error:
        if error.message is not None:
            return Raised((error.w_type.name, (_decode(error.message),)))
        return Raised((error.w_type.name, unwrap(W_Tuple(error.instance().args))))


def expected(action):
    try:
        return action()
    except UnicodeDecodeError as error:
        # CPython reuses the exception that a handler saw earlier, and leaves its `args` stale.
        details = (error.encoding, error.object, error.start, error.end, error.reason)
        return Raised((type(error).__name__, details))
    except Exception as error:
        return Raised((type(error).__name__, error.args))


class Raised(tuple):
    pass


def _spelled(value):
    return hex(value) if type(value) is int else ascii(value)


class Oracle:
    """Collects the operations on which the two differ."""

    def __init__(self):
        activate(Engine())
        self.differences = []
        self.count = 0

    def check(self, label, ours, theirs, ulps=0):
        self.count += 1
        got, wanted = actual(ours), expected(theirs)
        if ulps and type(got) is type(wanted) is float and math.isfinite(wanted) and wanted:
            if abs(got - wanted) <= ulps * math.ulp(wanted):
                return
        if _spelled(got) != _spelled(wanted):
            self.differences.append(f"{label!a}: {_spelled(got)} instead of {_spelled(wanted)}")

    def _call(self, label, w_callable, function, args, keywords, ulps=0):
        wrapped = array_of(W_Root, map(wrap, [*args, *keywords.values()]))
        names = array_of(W_Str, map(intern, keywords)) if keywords else None
        self.check(
            (label, *args, keywords),
            lambda: w_callable.call(wrapped, names),
            lambda: function(*args, **keywords),
            ulps,
        )

    def method(self, name, receiver, /, *args, **keywords):
        w_method = wrap(receiver).type_of().lookup(intern(name))
        self._call(name, w_method, getattr(type(receiver), name), (receiver, *args), keywords)

    def class_method(self, class_, name, /, *args, **keywords):
        w_type = wrap(class_()).type_of()
        w_method = w_type.lookup(intern(name)).bind(None, w_type)
        self._call(name, w_method, getattr(class_, name), args, keywords)

    def builtin(self, name, /, *args, **keywords):
        if name in _CONSTRUCTED:
            w_function = wrap(_CONSTRUCTED[name]).type_of().w_factory
        else:
            w_function = MODULES["builtins"].members.get(intern(name))
        self._call(name, w_function, getattr(builtins, name), args, keywords)

    def math(self, name, /, *args, ulps=0):
        w_function = MODULES["math"].members.get(intern(name))
        self._call(name, w_function, getattr(math, name), args, {}, ulps)

    def binary(self, name, a, b):
        op, function = operators.BINARY_NAMES.index(name), _OPERATORS.get(name)
        function = function or getattr(operator, name)
        self.check((name, a, b), lambda: space.binary(op, wrap(a), wrap(b)), lambda: function(a, b))

    def compare(self, a, b):
        for op, name in enumerate(operators.COMPARISON_NAMES):
            self.check(
                (name, a, b),
                lambda op=op: space.compare(op, wrap(a), wrap(b)),
                lambda name=name: getattr(operator, name)(a, b),
            )

    def report(self):
        assert self.count > 0
        step = len(self.differences) // 25 + 1
        return "\n".join(line[:260] for line in self.differences[::step])
