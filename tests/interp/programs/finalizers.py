"""What has been finalized by the time a collection ends, and what is at exit."""

import contextlib
import gc
import sys
import weakref

log = []


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        log.append(self.name)


class NoisyList(list):
    __slots__ = ()

    def __del__(self):
        log.append(sum(self))


class Phoenix:
    def __del__(self):
        log.append(self)


class Broken:
    def __del__(self):
        raise ValueError("broken")


class Last:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("at exit", self.name)


def report(title):
    gc.collect()
    print(title, sorted(map(str, log)))
    log.clear()


def locals_and_cycles():
    kept, dropped = Noisy("kept"), Noisy("dropped")
    dropped.cycle = dropped
    reference = weakref.ref(dropped)
    del dropped
    NoisyList([1, 2, 3])
    gc.collect()
    print(sorted(map(str, log)), reference(), kept.name)


def many():
    for index in range(600):
        Noisy(index)
    gc.collect()
    print(len(log), len(set(log)))
    log.clear()


def guarded(name):
    try:
        yield 1
        yield 2
    finally:
        log.append(name)


@contextlib.contextmanager
def managed():
    try:
        yield
    finally:
        log.append("left")


async def stream():
    try:
        yield 1
    finally:
        log.append("stream")


def generators():
    guarded("never started")
    list(guarded("finished"))
    next(guarded("dropped"))
    for _ in range(3):
        with managed():
            next(guarded("inside"))


def asynchronous():
    sys.set_asyncgen_hooks(finalizer=lambda each: log.append(each.__name__ + " hook"))
    with contextlib.suppress(StopIteration):
        stream().__anext__().send(None)
    sys.set_asyncgen_hooks(finalizer=None)


def holding(turns):
    held = Noisy("held")
    for _ in range(turns):
        total = sum(index * index for index in range(20))
    report("while held")
    return total


def resurrection():
    Phoenix().age = 500
    gc.collect()
    print(log.pop().age)


locals_and_cycles()
report("locals")
many()
generators()
report("generators")
asynchronous()
report("asynchronous")
holding(3)
report("after holding")
resurrection()
report("only once")
sys.unraisablehook = lambda event: log.append((event.exc_value, event.object.__qualname__))
Broken()
gc.collect()
sys.unraisablehook = sys.__unraisablehook__
report("ignored")
first, second = Last("first"), Last("second")
