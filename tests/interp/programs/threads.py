"""Threads: switches inside compiled loops, what each has of its own, locks, and the end."""

import _thread
import atexit
import contextvars
import queue
import sys
import threading
import time

sys.setswitchinterval(0.001)


def run(*targets):
    threads = [threading.Thread(target=target) for target in targets]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


# A loop that never blocks sees what another thread stores, in a global, a field or a class.
class Flag:
    def __init__(self):
        self.is_set = False

    def answer(self):
        return 0


def verdict():
    return False


def spin(flag):
    flag.stage = 1
    while not flag.is_set:
        pass
    flag.stage = 2
    while not verdict():
        pass
    flag.stage = 3
    while flag.answer() == 0:
        pass


def unstick():
    global verdict
    while getattr(flag, "stage", 0) != 1:
        time.sleep(0)
    flag.is_set = True
    while flag.stage != 2:
        pass
    verdict = lambda: True  # noqa: E731
    while flag.stage != 3:
        pass
    Flag.answer = lambda self: 1


flag = Flag()
run(lambda: spin(flag), unstick)
print("unstuck")

turns = limit = 0


def watch():
    global limit
    while turns < 100:
        pass
    limit = 1


watcher = threading.Thread(target=watch)
watcher.start()
while limit == 0:
    turns += 1
watcher.join()
print(turns >= 100)

# Locks.
lock, total = threading.Lock(), 0


def count():
    global total
    for _ in range(30):
        with lock:
            seen = total
            time.sleep(0)
            total = seen + 1


run(count, count, count)
print(total, lock.acquire(), lock.acquire(False), lock.acquire(timeout=0.01), lock.locked())
run(lock.release)
nested = threading.RLock()
with nested, nested:
    run(lambda: print(nested.acquire(timeout=0.01), nested._is_owned()))
    print(repr(nested).split()[:3], nested._is_owned())
for mistake in (
    lock.release,
    nested.release,
    lambda: lock.acquire(False, 1),
    lambda: lock.acquire(timeout=-2),
    lambda: lock.acquire(timeout=1e100),
    lambda: _thread.start_new_thread(1, ()),
    lambda: _thread.start_new_thread(print, []),
    lambda: threading.local(1),
    lambda: queue.SimpleQueue().get(timeout=0.001),
):
    try:
        mistake()
    except Exception as error:
        print(repr(error))

jobs, results = queue.Queue(2), queue.SimpleQueue()


def produce():
    for number in [*range(10), None]:
        jobs.put(number)


def consume():
    while (number := jobs.get()) is not None:
        results.put(number * number)


run(produce, consume)
print([results.get() for _ in range(10)])
run(results.get, results.get, lambda: (time.sleep(0.01), results.put(1), results.put(2)))


# What each thread has of its own.
class Own(threading.local):
    shared = "class"

    def __init__(self, start):
        self.value = start


own, variable = Own(5), contextvars.ContextVar("variable", default="unset")
own.value, own.extra = 6, 1
variable.set("main")
barrier, reports = threading.Barrier(2), {}


def descend(depth):
    try:
        return descend(depth + 1)
    except RecursionError:
        return depth


def handle(kind):
    before = sys.exception(), vars(own).copy(), own.shared, variable.get()
    own.value = kind.__name__
    variable.set(kind)
    try:
        raise kind
    except kind:
        barrier.wait()
        barrier.wait()
        reports[kind.__name__] = before, sys.exception(), own.value, variable.get()


def from_deep(depth):
    if depth:
        from_deep(depth - 1)
    else:
        run(lambda: print(descend(0) > 900))


try:
    raise OSError
except OSError:
    run(lambda: handle(KeyError), lambda: handle(ValueError))
    print(sorted(reports.items()), repr(sys.exception()), vars(own), variable.get())
from_deep(500)

# Interruptions and failures.
try:
    threading.Timer(0.01, _thread.interrupt_main).start()
    while True:
        pass
except KeyboardInterrupt:
    print("interrupted")
threading.excepthook = lambda args: print(args.exc_type, args.exc_value, args.thread.daemon)
run(lambda: 1 / 0)
threading.excepthook = threading.__excepthook__
run(sys.exit)

# The program waits for a thread that is no daemon, and only then runs its exit functions.
atexit.register(print, "exit function")
threading.Thread(target=threading.Event().wait, daemon=True).start()
threading.Thread(target=lambda: (threading.main_thread().join(), print("last thread"))).start()
print("end of main")
