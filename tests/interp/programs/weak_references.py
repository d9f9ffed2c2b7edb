import gc
import weakref

from support import show


class Thing:
    def __init__(self, name):
        self.name = name

    def __len__(self):
        return 3

    def greet(self):
        return "hello " + self.name


class Slotted:
    __slots__ = ()


def register_one(values, keys, members, log):
    thing = Thing("brief")
    values["brief"] = thing
    keys[thing] = 1
    members.add(thing)
    weakref.finalize(thing, log.append, "finalized")
    return weakref.ref(thing, lambda dead: log.append(dead())), weakref.proxy(thing)


kept = Thing("kept")
values, keys = weakref.WeakValueDictionary(kept=kept), weakref.WeakKeyDictionary({kept: 2})
members, log = weakref.WeakSet([kept]), []
gone, proxy = register_one(values, keys, members, log)
gc.collect()
alive = weakref.proxy(kept)
alive.name = "renamed"
show(
    lambda: (gone(), log, list(values), list(keys.values()), len(members), gone.__callback__),
    lambda: proxy.name,
    lambda: hash(gone),
    lambda: (alive.greet(), len(alive), alive == kept, isinstance(alive, Thing), type(alive)),
    lambda: (weakref.ref(kept) is weakref.ref(kept), weakref.ref(kept, id) == weakref.ref(kept)),
    lambda: (hash(weakref.ref(kept)) == hash(kept), weakref.WeakMethod(kept.greet)()()),
    lambda: (weakref.ref(Thing)(), weakref.ref(show)() is show, weakref.getweakrefcount(1)),
    lambda: weakref.ref(1),
    lambda: weakref.ref([]),
    lambda: weakref.ref(Slotted()),
    lambda: (gc.disable(), gc.isenabled(), gc.enable(), gc.isenabled()),
    lambda: len({id(thing) for thing in [Thing("") for _ in range(300)]}),
)
weakref.finalize(kept, print, "at exit")


class Everything:
    def __index__(self):
        return 2

    def __reversed__(self):
        return iter("cba")

    def __bytes__(self):
        return b"abc"


everything = Everything()
stand_in = weakref.proxy(everything)
print("xyz"[stand_in], list(reversed(stand_in)), bytes(stand_in))
