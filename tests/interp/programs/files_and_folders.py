"""`open`, `io` and `os`, in a folder of the program's own."""

import io
import os
import os.path
import stat
import sys
from os.path import exists

folder = f"/tmp/twinpath-files-{os.getpid()}-{os.urandom(4).hex()}"
os.mkdir(folder, 0o700)
os.chdir(folder)


def show(function, *args, **options):
    try:
        print(repr(function(*args, **options)))
    except Exception as error:
        print(type(error).__name__, error)


with open("notes.txt", "w", encoding="utf-8") as file:
    print(file, file.buffer, file.buffer.raw, file.fileno() > 2, file.write("é😀\r\nb\rc\n"))
    print("x" * 9000, 1, file=file)
    file.writelines(["last"])
    show(file.read)
show(file.write, "late")
for newline in (None, "", "\n", "\r", "\r\n"):
    with open("notes.txt", encoding="utf-8", newline=newline) as file:
        print([line[:5] for line in file], file.newlines)
with open("notes.txt", "r+", encoding="utf-8") as file:
    print(file.read(1), file.tell(), ascii(file.readline()), position := file.tell())
    print(len(file.read()), file.seek(position), ascii(file.readline(1)), ascii(next(file)))
    show(file.tell)
    show(file.seek, 1, 1)
    print(file.seek(0, 2), file.write("!"), file.truncate(12), file.seek(0), ascii(file.read()))

# Characters and line endings that straddle the end of a buffer.
for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1"):
    text = "a" + ("é\r\n" if encoding == "latin-1" else "😀\r\n") * 1500
    for mode in "wa":
        with open("wide", mode, encoding=encoding, newline="") as file:
            file.write(text)
    with open("wide", encoding=encoding) as file:
        lines = file.readlines()
    print(encoding, os.path.getsize("wide"), len(lines), sorted(map(ascii, set(lines))))
show(open("wide", encoding="utf-8").read)
print(ascii(open("wide", encoding="ascii", errors="replace").read(3)))

with open("data", "w+b") as file:
    file.write(bytes(range(256)) * 40)
    print(file.tell(), file.seek(-3, 2), file.read(), file.seek(5), file.read(2), file.write(b"AB"))
    target = bytearray(4)
    print(file.seek(-4, 1), file.readinto(target), target, file.readline(), file.peek()[:2])
    print(file.truncate(20000), file.tell(), os.fstat(file.fileno()).st_size)
with open("data", "a+b", buffering=0) as file:
    print(file.tell(), file.seek(0), file.write(b"end"), file.tell(), file.mode)

# Nothing closes these.
open("dropped", "w").write("kept")
print(open("dropped").read(), sum(len(open("dropped", "rb").read()) for _ in range(600)))

os.makedirs("a/b/é😀")
os.symlink("a/b", "link")
os.symlink("loop", "loop")
os.chmod("data", 0o640)
os.utime("data", (1000, 2000.5))
status = os.stat("data")
print(stat.filemode(status.st_mode), status.st_size, status.st_mtime, status[8], status.st_atime_ns)
print(stat.filemode(os.stat(".").st_mode), os.readlink("link"), ascii(os.listdir("link")))
print(os.path.samefile("link", "a/b"), os.path.samefile("a", "a/b"), exists("loop"), exists(""))
print(sorted((each.name, each.is_dir(), each.is_symlink()) for each in os.scandir("a")))
print(os.listdir(b"a"), os.getcwd() == os.path.realpath(folder), os.access("data", os.X_OK))
for arguments in [("none",), ("a",), ("a", "w"), ("data", "x"), ("data/x",), ("none/x", "w")]:
    show(open, *arguments)
os.symlink("data", "to_file")
os.symlink("none", "to_nothing")
for path in ("to_file/x", "to_file/x/y", "to_nothing/x", "link/none/x"):
    show(open, path)
    show(os.stat, path)
os.remove("to_file")
os.remove("to_nothing")
for arguments in [
    ("data", "rw"),
    ("data", "z"),
    ("data", "r", 0),
    ("a\0",),
    (1.5,),
    (9999,),
    ("",),
]:
    show(open, *arguments)
show(open, "data", "rb", encoding="ascii")
show(open, "data", encoding="no such")
for function in (os.stat, os.listdir, os.rmdir, os.readlink, os.chdir, os.mkdir, os.remove):
    for path in ("none/x", "data/x", None)[: 2 if function is os.listdir else 3]:
        if path or function is not os.readlink:
            show(function, path)
for function, path in [(os.rmdir, "a"), (os.rmdir, "data"), (os.remove, "a"), (os.mkdir, "a")]:
    show(function, path)
for function, path in [
    (os.listdir, "data"),
    (os.stat, "data/"),
    (os.stat, "loop"),
    (os.close, 7777),
]:
    show(function, path)
for old, new in [("none", "x"), ("data", "a"), ("a", "data"), ("a", "a/b/c"), ("data", "none/x")]:
    show(os.rename, old, new)
os.replace("dropped", "data")
os.rename("a/b", "c")
number = os.open("data", os.O_RDWR)
other = os.dup(number)
print(os.write(number, b"K"), os.close(number), os.read(other, 9), os.lseek(other, 0, 0))
with os.fdopen(other) as file:
    print(file.read(), file.name == other, os.fsync(other))
os.environ["TWINPATH_PROBE"] = "é"
print(ascii(os.getenv("TWINPATH_PROBE")), os.getenv("TWINPATH_UNSET"), os.cpu_count() > 0)

for parent, folders, names in os.walk(".", topdown=False):
    for name in names:
        os.remove(os.path.join(parent, name))
    for name in folders:
        os.rmdir(os.path.join(parent, name))
os.chdir("/")
os.rmdir(folder)
print(exists(folder))

memory = io.StringIO("one\ntwo")
print(
    memory.readline(),
    memory.write("😀"),
    memory.seek(9),
    memory.write("!"),
    ascii(memory.getvalue()),
)
print(memory.truncate(2), memory.seek(0), list(memory), io.StringIO("a\r\nb\r", None).readlines())
memory.close()
show(memory.getvalue)
show(io.StringIO().write, b"")
show(io.StringIO().fileno)
memory = io.BytesIO(b"ab\ncd")
memory.getbuffer()[0] = 65
print(next(memory), memory.seek(7), memory.write(b"!"), memory.getvalue(), memory.read())
wrapper = io.TextIOWrapper(memory, "utf-8", newline="\r\n")
wrapper.write("é\n")
print(wrapper.detach().getvalue())


class Countdown(io.RawIOBase):
    left = 5

    def readable(self):
        return True

    def readinto(self, target):
        self.left -= 1
        target[:2] = b"%d\n" % max(self.left, 0)
        return 2 if self.left > 0 else 0


class Shouting(io.StringIO):
    def write(self, text):
        return super().write(text.upper())


with io.TextIOWrapper(io.BufferedReader(Countdown()), "ascii") as file:
    print(list(file), file.seekable())


class Failing(io.BytesIO):
    def flush(self):
        raise OSError("flush")

    def close(self):
        super().close()
        raise OSError("close")


try:
    io.TextIOWrapper(Failing(), "ascii").close()
except OSError as error:
    print(error, error.__context__)
loud = Shouting()
print("quiet", file=loud)
loud.writelines(["er"])
print(
    ascii(loud.getvalue()),
    isinstance(loud, io.TextIOBase),
    isinstance(sys.stdout, io.TextIOWrapper),
)
print(sys.stdout.buffer.fileno(), sys.stdin.readable(), sys.stderr.errors, sys.stdout.name)
