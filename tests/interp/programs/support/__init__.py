"""What the programs share."""


def show(*actions):
    """Print the result of each action, or its error."""
    for action in actions:
        try:
            print(action.__code__.co_firstlineno, repr(action()))
        except Exception as error:
            print(action.__code__.co_firstlineno, type(error).__name__, error)


def numbers(seed):
    """A repeatable stream of pseudo-random numbers below 2**15."""
    while True:
        seed = (seed * 1103515245 + 12345) % 2**31
        yield seed >> 16
