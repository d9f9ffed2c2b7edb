"""Pipes between threads, `select`, the mask of new files, and what the system says of itself."""

import grp
import io
import os
import pwd
import select
import threading

reading, writing = os.pipe()
print(select.select([reading], [writing], [], 0) == ([], [writing], []))
LINES = [f"{number:0200}\n" for number in range(500)]


def send(file, lines):
    for line in lines:
        file.write(line.encode())


def send_all():
    with open(writing, "wb") as file:
        senders = [threading.Thread(target=send, args=(file, LINES[k::2])) for k in range(2)]
        for sender in senders:
            sender.start()
        for sender in senders:
            sender.join()


threading.Thread(target=send_all).start()
with open(reading) as file:
    print(select.select([file], [], [])[0] == [file], sorted(file) == LINES)

reading, writing = os.pipe()
os.set_blocking(reading, False)
os.set_blocking(writing, False)
with open(reading, "rb") as source, open(writing, "wb", buffering=0) as target:
    print(source.read(), source.read(1), target.write(bytes(70000)), target.write(b"x"))
    print(len(source.read()), os.get_blocking(reading))
    buffered = io.BufferedWriter(io.FileIO(writing, "w", closefd=False), 8)
    try:
        buffered.write(bytes(70000))
    except BlockingIOError as error:
        print(error, error.characters_written)
    source.read()
    buffered.close()
    source.close()
    try:
        target.write(b"x")
    except OSError as error:
        print(repr(error))

path = f"{os.environ.get('TMPDIR', '/tmp')}/twinpath-mask-{os.getpid()}"
first_mask = os.umask(0o007)
os.mkdir(path)
with open(f"{path}/file", "w"):
    print(first_mask, os.umask(first_mask), os.stat(path).st_mode, os.stat(f"{path}/file").st_mode)
os.remove(f"{path}/file")
os.rmdir(path)

print(os.uname(), pwd.getpwuid(0), pwd.getpwnam("root").pw_uid, grp.getgrgid(0), os.times()[0] >= 0)
for mistake in (lambda: pwd.getpwnam("no body"), lambda: grp.getgrgid(765432), os.wait):
    try:
        mistake()
    except (KeyError, OSError) as error:
        print(repr(error))
