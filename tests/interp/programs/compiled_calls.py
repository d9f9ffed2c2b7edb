"""Calls and values that compiled code treats specially."""

import math


class Proxy:
    def __init__(self, inner):
        self.inner = inner

    def __call__(self, *args, **options):
        return self.inner(*args, **options)

    def __getattr__(self, name):
        return getattr(self.inner, name)


class Endless:
    pass


Endless.__call__ = Endless()


def lookups_beyond_the_depth_of_inlining():
    function, items = abs, [1]
    for _ in range(7):
        function, items = Proxy(function), Proxy(items)
    print(function(-3), items.count(1))
    try:
        Endless()()
    except RecursionError:
        print("too deep")


def no_items():
    return
    yield


async def no_waiting():
    return 5


def bodies_that_never_suspend():
    print([*no_items()], next(no_items(), 4))
    for function in (no_items, no_waiting):
        for made in map(lambda each: each(), [function, Proxy(function)]):
            try:
                made.send(None)
            except StopIteration as stop:
                print(type(made).__name__, stop.value)


def guarded():
    try:
        yield 1
    except KeyError:
        yield "caught"
    finally:
        print("finally")


def throwing_into_a_new_generator():
    try:
        print(guarded().throw(KeyError))
    except KeyError as error:
        print("not caught", error.__traceback__.tb_next.tb_lineno)
    guarded().close()


def folded_nans_keep_their_signs():
    infinity = 1e308 * 10
    nan = infinity - infinity
    print(math.copysign(1, nan) * math.copysign(1, -nan))


def tuples_that_are_not_copied(number):
    pair = (number, 1)
    print(pair + () is pair, () + pair is pair, pair * 1 is pair, pair[:] is pair)


lookups_beyond_the_depth_of_inlining()
bodies_that_never_suspend()
throwing_into_a_new_generator()
folded_nans_keep_their_signs()
tuples_that_are_not_copied(3)
