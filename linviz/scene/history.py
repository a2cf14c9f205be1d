"""Undo and redo, for anything that is kept as an immutable value."""

from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")

_clock = count(1)  # shared, so that steps of different histories can be put in order


class Steps(Generic[T]):
    """The values to go back to, and those to go forward to."""

    def __init__(self) -> None:
        self._back: list[tuple[int, T]] = []
        self._forward: list[tuple[int, T]] = []

    @property
    def last_done(self) -> int:
        """When the step that undo would take back was made; 0 if there is none."""
        return self._back[-1][0] if self._back else 0

    @property
    def last_undone(self) -> int:
        return self._forward[-1][0] if self._forward else 0

    def record(self, before: T, most: int) -> None:
        self._back.append((next(_clock), before))
        del self._back[:-most]
        self.forget_undone()

    def forget_undone(self) -> None:
        self._forward.clear()

    def peek(self, backwards: bool) -> T:
        return (self._back if backwards else self._forward)[-1][1]

    def take(self, backwards: bool, now: T) -> None:
        """Drops the value that `peek` gives, and keeps the present one to return to."""
        source, target = (self._back, self._forward) if backwards else (self._forward, self._back)
        source.pop()
        target.append((next(_clock), now))
