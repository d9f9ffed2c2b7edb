"""Generators and the loops of built-ins, where compiled code takes them into the caller."""

log = []


def counting(n, start=0):
    a, b = start, 1
    for _ in range(n):
        yield a
        a, b = b, a + b


def some(items):
    for index, item in enumerate(items):
        if index % 3:
            yield index, item


def grid(width, height):
    for y in range(height):
        yield "row", y
        for x in range(width):
            if x == 3 and y == 1:
                break
            if x != y:
                yield x, y
        else:
            log.append(y)
    yield "end", -1


def phases(n):
    if n < 0:
        return
    yield -1.5
    k = 0
    while k < n:
        k += 1
        if k % 2:
            yield k
        else:
            yield k / 2
    for letter in "ab":
        yield letter * k


def failing(items, divisor):
    log.append("started")
    scale = 100 // divisor
    for item in items:
        log.append(item)
        yield scale // item


def stopping(source):
    while True:
        yield next(source)


def unbound(n):
    for k in range(n):
        if k == 1:
            late = k
        if k == 3:
            del late
        yield k if k == 0 else late


def lines_of(error):
    lines, entry = [], error.__traceback__
    while entry is not None:
        lines.append(entry.tb_lineno)
        entry = entry.tb_next
    return type(error).__name__, str(error), lines


def consume(n):
    total = 0
    for value in counting(n):
        total += value
    seen = [total, [pair for pair in some([0.5, "a", 2, None, 4.5][:n])]]
    for x, y in grid(n % 5, 3):
        seen.append((x, y))
    for place, value in enumerate(phases(n % 7 - 1)):
        seen.append((place, value))
    for a, b in zip(counting(n % 4), counting(3, 0.5)):
        for c in counting(2, a):
            seen.append(a + b + c)
    return seen


def share(n):
    numbers, seen = counting(n), []
    for value in numbers:
        if value == 2:
            seen.append(next(numbers, None))
        if value > 7:
            break
        seen.append(value)
    seen.append((numbers.gi_running, numbers.gi_suspended, list(numbers), numbers.gi_suspended))
    for value in (other := counting(n)):
        if value == 1:
            other.close()
        seen.append(value)
    return seen


def fail(items, divisor):
    total = 0
    try:
        for value in failing(items, divisor):
            total += value
    except (ZeroDivisionError, TypeError) as error:
        return total, lines_of(error)
    return total


def stop(n):
    seen = []
    try:
        for value in stopping(iter(range(n))):
            seen.append(value)
    except RuntimeError as error:
        seen.append((lines_of(error), type(error.__cause__)))
    try:
        for value in unbound(n):
            seen.append(value)
    except UnboundLocalError as error:
        seen.append(lines_of(error))
    return seen


def reenter():
    def own():
        for _ in range(2):
            yield next(generator)

    generator = own()
    try:
        for value in generator:
            print(value)
    except ValueError as error:
        return str(error)


def pour(n):
    doubled = (value * 2 for value in counting(n))
    odd = (value + 1 for value in doubled if value % 3)
    return (
        sum(odd),
        sum(counting(n)),
        sum(counting(n % 9, 0.25)),
        list(phases(n % 4)),
        tuple(some("abcde")),
        sorted(set(counting(n % 20))),
        max(counting(n), default=None),
        any(counting(n % 3)),
        all(map(bool, counting(n % 5, 1))),
        sum(map(lambda x: x * x, filter(lambda x: x & 1, range(n)))),
        "-".join(map(str, filter(None, counting(n % 6)))),
    )


def noisy(item):
    log.append(item)
    return -item


def keyed(items):
    try:
        return (
            min(items, key=lambda item: abs(item - 4)),
            max(items, key=lambda item: (item % 3, -item)),
            max(items, key=noisy),
            min(some(items), key=lambda pair: 12 // pair[1], default="none"),
            sorted(items, key=lambda item: item % 4),
            sorted(items, key=lambda item: item / 3, reverse=True),
            sorted(items, key=lambda item: (item % 2, str(item))),
        )
    except (ValueError, TypeError, ZeroDivisionError) as error:
        return lines_of(error)


def meddle(items, key):
    try:
        items.sort(key=lambda item: key(items, item))
    except (ValueError, StopIteration) as error:
        return repr(error), items
    return items


def halt(item):
    if item == 3:
        raise StopIteration
    return item


for size in (0, 1, 2, 5, 8, 13, 120):
    print(consume(size), share(size % 14), stop(size % 6), pour(size))
for numbers, by in ([1, 2, 4], 1), ([1, 2], 0), ([5, 0, 1], 2), ([2, 2.5, "x"], 1), ([], 3):
    print(fail(numbers, by))
for numbers in [5, 3, 8, 4, 3], [], [7], [2, 2**70, 4.5, 1], [1, 2, "x"], [4, 0, 6], [True, 9]:
    print(keyed(numbers))
for _ in range(2):
    print(reenter(), list(filter(halt, range(1, 6))), list(map(halt, range(6))))
    print(meddle([3, 1, 2], lambda items, item: len(items) - item))
    print(meddle([3, 1, 2], lambda items, item: items.append(0) or item))
    print(meddle([1, 3, 2], lambda items, item: halt(item)))
print(log)


def walk(depth, chain):
    if depth == 0:
        yield [(each.gi_running, each.gi_suspended) for each in chain]
        try:
            yield next(chain[1])
        except ValueError as error:
            yield str(error)
        yield from "abc"
    else:
        chain.append(walk(depth - 1, chain))
        try:
            yield (yield from chain[-1])
        except KeyError:
            yield depth
    return depth


for meddling in next, lambda g: g.throw(KeyError), lambda g: g.close(), lambda g: g.gi_running:
    for level in 0, 2, 3:
        chain = []
        root = walk(4, chain)
        seen = [next(root), next(root), next(root)]
        try:
            seen.append(meddling(chain[level]))
        except KeyError:
            seen.append("escaped")
        print(seen, [each.gi_yieldfrom is None for each in chain], list(root))


def answering(value):
    yield 1
    return value


def stop_value(value):
    generator = answering(value)
    next(generator)
    try:
        next(generator)
    except StopIteration as stop:
        return stop.value, generator.__name__


print([stop_value(value) for value in (None, 1, (2,))])
answering.__name__ = "renamed"
print(stop_value(3))


def thrown_into(limit):
    def counting():
        doubled = limit * 2
        try:
            yield 1
        except ValueError:
            yield doubled, limit

    generator = counting()
    return next(generator), generator.throw(ValueError)


print([thrown_into(limit) for limit in range(3)])
