from support import show


def changed(action, start=b"hello"):
    array = bytearray(start)
    return action(array), array


def assign(target, key, value):
    target[key] = value


def delete(target, key):
    del target[key]


class Tagged(bytearray):
    pass


a = bytearray(b"a b,c")
show(
    lambda: (bytearray(), bytearray(2), bytearray([1, 255]), bytearray("é", "utf-8"), Tagged(a)),
    lambda: (bytearray(b"it's"), bytearray(b"'\""), str(a), f"{a}", bytes(a), list(a)),
    lambda: bytearray(-1),
    lambda: bytearray([256]),
    lambda: bytearray("a"),
    lambda: bytearray(1.5),
    lambda: hash(a),
    lambda: (a[0], a[-1], a[1:3], a[::-2], 98 in a, b"b," in a, len(a), list(reversed(a))),
    lambda: a[5],
    lambda: a["x"],
    lambda: (a + b"!", b"!" + a, a + a, a * 2, 0 * a, bytearray(b"%d %s") % (1, a), b"%s" % a),
    lambda: a + "x",
    lambda: (a == b"a b,c", b"a b,c" == a, a < b"b", b"b" < a, a == "a b,c"),
    lambda: (a.upper(), a.split(), a.partition(b","), a.find(b"b"), a.decode(), a.hex(" ")),
    lambda: (a.join([b"1", a, memoryview(b"2")]), b"".join([a]), a.replace(a[:1], b"xy")),
    lambda: (b"a b,cd".startswith(a), b"xa b,c".strip(a), b"a".center(3, a[:1]), str(a, "ascii")),
    lambda: (
        bytearray.fromhex("00ff"),
        int(bytearray(b"12")),
        float(bytearray(b"1.5")),
        ord(a[:1]),
    ),
    lambda: (int.from_bytes(a, "little"), a.translate(bytearray.maketrans(b"a", b"z"), b" ")),
    lambda: changed(lambda x: (x.append(33), x.extend(range(3)), x.insert(-2, 65), x.pop(0))),
    lambda: changed(
        lambda x: (x.remove(108), x.reverse(), x.copy(), x.__iadd__(b"!"), x.__imul__(2))
    ),
    lambda: changed(lambda x: x.remove(1)),
    lambda: changed(lambda x: x.append(300)),
    lambda: changed(lambda x: x.extend(1)),
    lambda: changed(lambda x: (x.clear(), x.pop())),
    lambda: changed(lambda x: assign(x, 0, "a")),
    lambda: changed(lambda x: assign(x, slice(1), 3)),
    lambda: changed(lambda x: assign(x, slice(None, None, 2), b"a")),
)
for key in (slice(1, 3), slice(None, 2), slice(4, 1), slice(None, None, 2), slice(None, 0, -2)):
    show(
        lambda: changed(lambda x: delete(x, key)), lambda: changed(lambda x: assign(x, key, b"XYZ"))
    )

stream, lines = bytearray(), []
for number in range(200):
    stream += b"line %d\n" % number * 3
    if not stream.startswith(b"#") and stream.endswith(b"\n"):
        end = stream.index(b"\n") + 1
        lines.append(stream[:end])
        del stream[:end]
print(len(stream), lines[-1], stream.count(b"line"))

data = bytearray(range(16))
view = memoryview(data)
view[0], view[1:3], view[4:10:2] = 255, b"ab", view[10:13]
show(
    lambda: (
        data,
        view[-1],
        view[3:6].tolist(),
        view[::-3].tobytes(),
        bytes(view[2:4]),
        list(view),
    ),
    lambda: (view.nbytes, view.format, view.shape, view[::2].strides, view.ndim, view.obj is data),
    lambda: (view == data, data == view, view[:2] == b"\xffa", view[::2].contiguous, view.hex()),
    lambda: [(view.cast(kind)[:2].tolist(), len(view.cast(kind))) for kind in "bc?hHiIqQd"],
    lambda: (assign(view.cast("h"), 1, -2), assign(view.cast("d"), 1, 0.5), data),
    lambda: assign(view, 0, 256),
    lambda: assign(view, 0, "a"),
    lambda: assign(view, slice(2), b"abc"),
    lambda: assign(view.toreadonly(), 0, 1),
    lambda: view[16],
    lambda: view[:3].cast("h"),
    lambda: hash(view),
    lambda: hash(memoryview(b"abc")) == hash(b"abc"),
    lambda: memoryview("text"),
    lambda: delete(view, 0),
)
with memoryview(b"abc") as scoped:
    print(b"x" + scoped, scoped.readonly)
show(lambda: scoped[0], lambda: len(scoped), lambda: scoped == scoped)
show(lambda: bytearray().upper(1), lambda: bytearray().split(1, 2, 3), lambda: bytearray().join())
