"""What a frame shows once it has failed or yielded."""


def divide(n):
    after = n + 1
    big = 2**70
    return big // (n - 3)


def repeat(n):
    after = n + 1
    return [1, 2] * (after * 2**60 if n == 3 else 1)


def invert(n):
    before = n - 3
    return before**-1


for function in (divide, repeat, invert):
    for n in range(5):
        try:
            function(n)
        except (ZeroDivisionError, MemoryError) as error:
            entry = error.__traceback__.tb_next
            print(entry.tb_frame.f_locals, entry.tb_lineno, entry.tb_frame.f_lineno)


def powers():
    power = 1
    while power < 5:
        power *= 3
        yield power
    1 / 0


running = powers()
frame = running.gi_frame
print(frame.f_lineno)
try:
    for _ in running:
        print(frame.f_lineno, frame.f_locals, frame.f_back)
except ZeroDivisionError:
    print(frame.f_lineno)

for turns in range(2):
    running = powers()
    for _ in range(turns):
        next(running)
    try:
        running.throw(KeyError)
    except KeyError as error:
        entry = error.__traceback__.tb_next
        print(entry.tb_lineno, entry.tb_frame.f_lineno, entry.tb_frame.f_code.co_name)
