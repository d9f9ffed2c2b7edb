"""Turns a profile into advice: where A and B were seen, `Case(A, B, Any)`.

The fast path is compiled for A and B. The `Any` is the safe path, behind their guards.
"""

from collections import Counter
from dataclasses import replace

from interp.code import FIRST_VARIABLE, Code
from interp.objects.instance import SLOT_MARK
from interp.objects.strings import encode_text
from translator.python.classes import Classes
from translator.python.sources.advice import Advice, Hint, Origin
from translator.python.sources.kinds import ANYTHING, LONG, OPEN, Expected, Kind, is_open, union
from translator.python.sources.places import Places, Watch
from translator.python.sources.profiles import Profile
from translator.python.sources.syntax import Source
from translator.python.sources.vocabulary import BUILT_IN

# What happens less than once in so many times is left to a guard.
_RARE = 100
_FEWEST_FAILURES = 10
_MOST_NEW_FIELDS = 32
_LISTS = {f"list[{item}]": (Kind(item),) for item in ("int", "float", "bool")} | {"list": OPEN}
_EMPTY_LIST = "list[]"


class Feedback:
    def __init__(self, profile: Profile, sources: list[Source]) -> None:
        self.profile = profile
        self.watches: dict[Code, list[Watch]] = {}  # of the codes that ran
        self.failing: set[Code] = set()  # those whose guards failed often
        for source in sources if profile.runs else ():
            places = Places(source)
            for code in source.builder.codes:
                if seen := [each for each in places.watches(code) if each.place in profile.types]:
                    self.watches[code] = seen
                    busiest = max(profile.types[each.place].total() for each in seen)
                    lines = {places.lines.get(line) for line in code.positions[1::5]}
                    failures = sum(profile.failed_guards[line] for line in lines if line)
                    if failures >= max(_FEWEST_FAILURES, busiest / _RARE):
                        self.failing.add(code)

    def advise(self, advice: Advice, classes: Classes) -> None:
        """What was seen takes the place of other advice on the same value."""
        known = {each.name: each for each in classes.all.values()}
        for code, watches in self.watches.items():
            for after, register, place in watches:
                expected = _expected(self.profile.types[place], set(known), code in self.failing)
                hint = Hint(expected, Origin.PROFILE)
                if after is None:
                    advice.parameters.setdefault(code, {})[register - FIRST_VARIABLE] = hint
                else:
                    by_edge = advice.registers.setdefault(code, {})
                    by_edge.setdefault((after.pc, after.next_pc), {})[register] = hint
        new_fields: Counter[str] = Counter()
        for (class_, attribute), counts in self.profile.stores.items():
            if (predicted := known.get(encode_text(class_))) is None:
                continue
            name = encode_text(attribute)
            name = SLOT_MARK + name if classes.has_slot(predicted, name) else name
            expected = _expected(counts, set(known), True)
            if any(name == each.text for each in predicted.fields):
                expected = union([ANYTHING, *expected])  # the profile has not seen what fitted
            else:
                new_fields[class_] += 1
                can_hold = predicted.plan.has_dict or name.startswith(SLOT_MARK)
                if not can_hold or new_fields[class_] > _MOST_NEW_FIELDS:
                    continue
            hint = Hint(expected, Origin.PROFILE, declares=True)
            advice.fields.setdefault(predicted.code, {})[name] = hint


def _expected(counts: Counter[str], classes: set[str], corrects: bool) -> Expected:
    """With `corrects`, what was seen also counts where inference has ruled it out."""
    kinds = []
    for name, count in counts.items():
        if name == LONG and count * _RARE < counts.total():
            continue
        if name in _LISTS:
            kinds.append(Kind("list", (_LISTS[name],), is_forced=corrects))
        elif name == LONG:
            # An overflow stays on the fast path only where any result is expected.
            kinds.append(replace(ANYTHING, is_forced=corrects))
        elif name in BUILT_IN or encode_text(name) in classes:
            kinds.append(Kind(encode_text(name), is_forced=corrects))
        elif name != _EMPTY_LIST:
            kinds.append(ANYTHING)
    if _EMPTY_LIST in counts and counts.keys().isdisjoint(_LISTS):
        kinds.append(Kind("list"))
    expected = union(kinds)
    return (
        tuple(
            replace(kind, contents=(OPEN,)) if kind.contents and is_open(kind.contents[0]) else kind
            for kind in expected
        )
        or OPEN
    )
