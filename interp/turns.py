"""Loops of built-in functions that compiled code can take into itself, with what they call."""

from __future__ import annotations

from translator.restricted.hints import predicted


class Turns:
    """All that a loop works on."""

    def turn(self) -> bool:
        """Do one turn, and tell whether there is another. Mark an override `@inline`."""
        raise AssertionError


@predicted
def take_turns(turns: Turns) -> None:
    while turns.turn():
        pass


@predicted
def can_take_turns() -> bool:
    """Whether `take_turns` would be compiled in place. Both answers must give the same result."""
    return False
