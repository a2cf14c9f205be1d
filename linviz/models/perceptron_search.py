"""Finding the perceptron's next mistake, many points at a time: one by one is too slow."""

import numpy as np

from linviz.jobs import checkpoint
from linviz.models.data import Array, Ints

FIRST_WINDOW, LARGEST_WINDOW = 32, 8192  # points; a mistake is usually near, so start small
ZERO = np.array(0.0)  # numpy would convert a plain 0 at every comparison


class MistakeSearch:
    def __init__(self, phi: Array, y: Ints, n_rows: int) -> None:
        self._count, self._n_rows = len(y), n_rows
        # The first points come again at the end, so that a window can run past the last one.
        self._phi = np.concatenate([phi, phi[:LARGEST_WINDOW]])
        y = np.concatenate([y, y[:LARGEST_WINDOW]])
        checkpoint()
        if n_rows == 1:
            self._phi *= (1 - 2 * y)[:, None]
        else:
            self._own = (n_rows * np.arange(len(y)) + y)[:, None]  # among all the scores, in a row
            self._is_rival = y[:, None] != np.arange(n_rows)

    def next_mistake(self, w: Array, place: int, count: int | None = None) -> int | None:
        """The first from this place on, going round, among so many points or else all."""
        left, size = count or self._count, FIRST_WINDOW
        while True:
            stop = place + (size if size < left else left)
            if self._n_rows == 1:
                wrong = self._phi[place:stop].dot(w) <= ZERO  # t wᵀφ ≤ 0
            else:  # a rival's score is as high as the own class's
                scores = self._phi[place:stop].dot(w.T)
                wrong = scores >= scores.take(self._own[place:stop] - place * self._n_rows)
                wrong &= self._is_rival[place:stop]
            first = wrong.tobytes().find(1)  # several times quicker than argmax on so few
            if first >= 0:
                return (place + first // self._n_rows) % self._count
            if size >= left:
                return None
            place, left, size = stop % self._count, left - size, min(4 * size, LARGEST_WINDOW)
            checkpoint()
