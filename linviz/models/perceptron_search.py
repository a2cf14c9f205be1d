"""Finding the perceptron's next mistake, many points at a time: one by one is too slow."""

import numpy as np

from linviz.jobs import checkpoint
from linviz.models.data import Array, Ints

FIRST_WINDOW, LARGEST_WINDOW = 32, 8192  # points; a mistake is usually near, so start small


class MistakeSearch:
    def __init__(self, phi: Array, y: Ints, n_rows: int) -> None:
        self._count = len(y)
        # Twice round, so that a window can run past the last point.
        phi, y = np.concatenate([phi, phi]), np.concatenate([y, y])
        if n_rows == 1:
            phi *= (1 - 2 * y)[:, None]
        else:
            self._is_own = y[:, None] == np.arange(n_rows)
            self._is_rival = ~self._is_own
        self._phi, self._n_rows = phi, n_rows

    def next_mistake(self, w: Array, place: int, pick: int | None) -> int | None:
        """The picked point if it is a mistake; else the first from this place on, going round."""
        if pick is not None and self._first(w, pick, pick + 1) is not None:
            return pick
        end, size = place + self._count, FIRST_WINDOW
        while (found := self._first(w, place, min(place + size, end))) is None:
            place, size = place + size, min(4 * size, LARGEST_WINDOW)
            if place >= end:
                return None
            checkpoint()
        return found % self._count

    def _first(self, w: Array, begin: int, end: int) -> int | None:
        if self._n_rows == 1:
            wrong = self._phi[begin:end].dot(w) <= 0.0  # t wᵀφ ≤ 0
        else:  # a rival's score is as high as the own class's
            scores = self._phi[begin:end].dot(w.T)
            wrong = scores >= scores[self._is_own[begin:end], None]
            wrong &= self._is_rival[begin:end]
        first = wrong.tobytes().find(1)  # several times quicker than argmax on so few
        return None if first < 0 else begin + first // self._n_rows
