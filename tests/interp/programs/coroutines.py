import sys

from support import show


class Pause:
    def __init__(self, label):
        self.label = label

    def __await__(self):
        return (yield self.label)


def drive(awaitable):
    iterator, seen = awaitable.__await__(), []
    try:
        while True:
            seen.append(iterator.send(len(seen) or None))
    except StopIteration as stop:
        return seen, stop.value


async def add(a, b):
    return await Pause(a) + await Pause(b)


async def total(count):
    result = 0
    for index in range(count):
        result += await add(index, -index)
    return result


class Manager:
    def __init__(self, swallows):
        self.swallows = swallows

    async def __aenter__(self):
        return await Pause("enter")

    async def __aexit__(self, kind, value, traceback):
        await Pause(("exit", kind))
        return self.swallows


async def managed(manager, divisor):
    async with manager as value:
        return value / divisor
    return "swallowed"


async def counting(limit):
    try:
        for index in range(limit):
            sent = yield index
            if sent:
                await Pause(sent)
    except KeyError:
        yield "caught"
    finally:
        await Pause("cleanup")


async def gather():
    squares = [x * x async for x in counting(4) if await Pause(x)]
    async for x in counting(2):
        squares.append(x)
    else:
        squares.append("else")
    return (
        squares,
        {k: v async for k in counting(2) for v in "a"},
        [y async for y in (x async for x in counting(1))],
    )


async def wait_for(awaitable):
    return await awaitable


async def loop_over(iterable):
    async for _ in iterable:
        pass


async def raising(error):
    raise error


async def yielding_then_raising(error):
    yield 1
    raise error


async def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


def having(**methods):
    return type("Odd", (), methods)()


def delegating(coroutine):
    yield from coroutine


show(
    lambda: drive(add(1, 2)),
    lambda: drive(total(30))[1],
    lambda: drive(managed(Manager(False), 2)),
    lambda: drive(managed(Manager(True), 0)),
    lambda: drive(managed(Manager(False), 0)),
    lambda: drive(managed(1, 0)),
    lambda: drive(managed(having(__aenter__=id), 0)),
    lambda: drive(managed(having(__aenter__=lambda s: 1, __aexit__=id), 0)),
    lambda: drive(managed(having(__aenter__=lambda s: Pause(0), __aexit__=lambda *a: 1), 1)),
    lambda: drive(gather()),
    lambda: drive(wait_for(1)),
    lambda: drive(wait_for(having(__await__=lambda s: 1))),
    lambda: drive(loop_over([])),
    lambda: drive(loop_over(having(__aiter__=lambda s: 1))),
    lambda: drive(loop_over(having(__aiter__=lambda s: s, __anext__=lambda s: 1))),
    lambda: drive(raising(StopIteration)),
    lambda: drive(loop_over(yielding_then_raising(StopIteration))),
    lambda: drive(loop_over(yielding_then_raising(StopAsyncIteration))),
    lambda: aiter(1),
    lambda: anext(1),
    lambda: drive(anext(counting(0), "default")),
    lambda: drive(anext(aiter(having(__aiter__=lambda s: s, __anext__=lambda s: add(1, 2))), 0)),
)

c = add("a", "b")


def state():
    return (c.cr_running, c.cr_suspended, type(c.cr_await).__name__, c.__name__)


show(state, lambda: c.send(1), lambda: iter(c), lambda: next(delegating(c)), lambda: c.send(None))
show(state, lambda: drive(wait_for(c)), lambda: c.throw(KeyError, "k"), state)
show(
    lambda: c.send(None),
    lambda: c.close(),
    lambda: repr(c).split()[:3],
    lambda: add.__code__.co_flags,
)

g = counting(5)
show(lambda: drive(g.asend(1)))
g = counting(5)
show(lambda: drive(anext(g)), lambda: drive(g.asend("pause")), lambda: drive(g.athrow(KeyError)))
show(lambda: drive(g.aclose()), lambda: drive(g.aclose()), lambda: drive(anext(g)))
g = counting(5)
drive(anext(g))
step = g.asend("pause")
show(lambda: next(step), lambda: g.ag_running, lambda: drive(anext(g)), lambda: drive(g.aclose()))
show(lambda: step.throw(KeyError), lambda: next(step), lambda: drive(g.athrow(OSError, "x")))
g = stubborn()
show(lambda: drive(anext(g)), lambda: drive(g.aclose()), lambda: type(g), lambda: g.__qualname__)

sys.set_asyncgen_hooks(firstiter=lambda generator: print("first", generator.__name__))
show(lambda: drive(loop_over(counting(2))), lambda: sys.get_asyncgen_hooks().finalizer)
