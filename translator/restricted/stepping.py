"""What an interpreter's step function returns: the next pc, or one of these negative numbers."""

from translator.restricted.hints import foldable, inline

FINISHED = -1


@inline
@foldable
def suspend(next_pc: int) -> int:
    """Hand over the result for now; the frame will be resumed at `next_pc`."""
    return -2 - next_pc


@inline
@foldable
def resume_point(suspended: int) -> int:
    return -2 - suspended
