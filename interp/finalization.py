"""Calls `__del__`, and closes generators, once the VM has found them unreachable.

Such an object holds a guardian, which holds the object. When the VM finalizes the guardian, that
hands itself to its watch, and so both live on until the engine gets round to them: in
`gc.collect()`, whenever the number of watches has doubled, and at exit.
"""

from __future__ import annotations

from typing import Final

from interp.engine import Engine
from interp.objects.base import OperationError, W_Root
from translator.restricted import host, process
from translator.restricted.context import current
from translator.restricted.host import Weak

_FIRST_ROUND, _MOST_SPARE = 256, 256
# A JVM can be told not to finalize at all.
_LONGEST_WAIT_MS = 5000


class Watch:
    handle: Final[Weak]
    arrived: Guardian | None = None

    def __init__(self, guardian: Guardian) -> None:
        self.handle = process.weak_new(guardian)


class Guardian(process.Finalized):
    watch: Final[Watch]
    w_object: W_Root | None = None

    def __init__(self) -> None:
        self.watch = Watch(self)

    def finalize(self) -> None:
        self.watch.arrived = self


class Finalizers:
    watches: list[Watch]  # oldest first
    # Making a guardian is slow, and most generators are done with theirs at once.
    spare: list[Guardian]
    next_round: int = _FIRST_ROUND
    is_running: bool = False
    has_guarded_instances: bool = False
    patience_ms: int = _LONGEST_WAIT_MS

    def __init__(self) -> None:
        self.watches = []
        self.spare = []

    def take_due(self, is_ending: bool) -> list[Watch]:
        due: list[Watch] = []
        kept: list[Watch] = []
        for watch in self.watches:
            guardian = process.weak_get(watch.handle, Guardian)
            if guardian is not None and is_ending:
                guardian.finalize()
            (due if guardian is None or is_ending else kept).append(watch)
        self.watches, self.next_round = kept, max(_FIRST_ROUND, 2 * len(kept))
        return due

    def await_object(self, watch: Watch) -> W_Root | None:
        """The VM's own thread may not have come to it yet."""
        waited = 0
        while (guardian := watch.arrived) is None:
            if waited >= self.patience_ms:
                self.patience_ms = 0
                return None
            host.sleep_ms(1)
            waited += 1
        w_object, guardian.w_object = guardian.w_object, None
        return w_object


def guard(w_object: W_Root, may_reuse: bool) -> Guardian:
    """The object must keep the result. A guardian that is reused loses its place in the order."""
    engine = current(Engine)
    finalizers = engine.finalizers
    if finalizers is None:
        finalizers = engine.finalizers = Finalizers()
    if may_reuse and finalizers.spare:
        guardian = finalizers.spare.pop()
    else:
        if len(finalizers.watches) >= finalizers.next_round:
            run_due(False)
        guardian = Guardian()
        finalizers.watches.append(guardian.watch)
    finalizers.has_guarded_instances |= not may_reuse
    guardian.w_object = w_object
    return guardian


def dismiss(guardian: Guardian) -> None:
    """Its object has nothing left to do."""
    finalizers = current(Engine).finalizers
    guardian.w_object = None
    if finalizers is not None and len(finalizers.spare) < _MOST_SPARE:
        # One that was found unreachable has lost its watch, though its object may live again.
        if process.weak_get(guardian.watch.handle, Guardian) is not None:
            finalizers.spare.append(guardian)


def run_due(is_ending: bool) -> int:
    """When the program ends, every object is due. Gives their number."""
    finalizers, count = current(Engine).finalizers, 0
    if finalizers is None or finalizers.is_running:
        return 0
    finalizers.is_running = True
    try:
        files: list[W_Root] = []
        for watch in finalizers.take_due(is_ending):
            if (w_object := finalizers.await_object(watch)) is not None:
                count += 1
                if _is_file(w_object):
                    files.append(w_object)
                else:
                    _finalize(w_object)
        # Other objects may write to a file, and a file to an older one that it wraps.
        for w_file in reversed(files):
            _finalize(w_file)
    finally:
        finalizers.is_running = False
    return count


def _is_file(w_object: W_Root) -> bool:
    from interp.modules.io.base import IO_BASE

    return w_object.type_of().is_subtype(IO_BASE)


def _finalize(w_object: W_Root) -> None:
    from interp import uncaught
    from interp.objects import generator_methods, generators, names, special
    from interp.objects.async_generators import W_AsyncGenerator

    w_culprit = w_object
    try:
        if isinstance(w_object, W_AsyncGenerator):
            w_object.abandon()
        elif isinstance(w_object, generators.W_Generator):
            generator_methods.abandon(w_object)
        elif (w_method := special.find(w_object, names.DEL)) is not None:
            w_culprit = w_method
            special.invoke(w_method, w_object)
    except OperationError as error:
        uncaught.report_ignored(error, w_culprit)
