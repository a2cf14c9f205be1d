"""The training set that a model sees."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from linviz.caching import cached
from linviz.models.blocks import blocks

Array = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

# solve(A, b) = A⁻¹b. It is numpy's own, whose declared type does not promise float64.
solve = cast(Callable[[Array, Array], Array], np.linalg.solve)

REST = -1  # the second "class" of a one-versus-the-rest problem


@dataclass(frozen=True, eq=False)
class Data:
    """N points in K classes, none of them empty."""

    x: Array  # (N, 2)
    y: Ints  # (N,), from 0 to K − 1
    classes: tuple[int, ...]  # the scene's number for each of the K classes
    rows: Ints  # the scene's number for each of the N points, in rising order

    @staticmethod
    def of(x: Array, labels: Ints, rows: Ints | None = None) -> "Data":
        """Leave out the classes that have no points."""
        present = np.bincount(labels) > 0
        return Data(
            x,
            labels if present.all() else (np.cumsum(present) - 1)[labels],
            tuple(np.flatnonzero(present).tolist()),
            np.arange(len(x)) if rows is None else rows,
        )

    def __len__(self) -> int:
        return len(self.y)

    @property
    def n_classes(self) -> int:
        return len(self.classes)

    @cached
    def counts(self) -> Ints:
        """N_k."""
        return np.bincount(self.y, minlength=self.n_classes)

    def one_hot(self, points: slice | Ints = slice(None)) -> Array:
        """(K, N): 1 where point n is in class k."""
        return (self.y[points] == np.arange(self.n_classes)[:, None]).astype(float)

    def signs(self) -> Array:
        """(N,) t_n: +1 for the first class, −1 for the second."""
        return np.where(self.y == 0, 1.0, -1.0)

    def class_sums(self, values: Array) -> Array:
        """(N, M) values → (K, M) sums."""
        sums = np.zeros((self.n_classes, values.shape[1]))
        for block in blocks(len(self)):
            sums += self.one_hot(block) @ values[block]
        return sums

    def class_means(self, values: Array) -> Array:
        """(N, M) values → (K, M) means."""
        return self.class_sums(values) / self.counts[:, None]

    @cached
    def means(self) -> Array:
        """(K, 2) m_k, of the points themselves."""
        return self.class_means(self.x)

    def position(self, row: float) -> int | None:
        """Where the scene's point with this number is among these, if it is."""
        if not (len(self) and row <= self.rows[-1]):
            return None
        n = int(self.rows.searchsorted(int(row)))
        return n if self.rows[n] == row else None

    def where(self, keep: Mask) -> "Data":
        labels = np.array(self.classes, dtype=np.int64)[self.y[keep]]
        return Data.of(self.x[keep], labels, self.rows[keep])

    def versus(self, first: int, second: int) -> "Data":
        """The two-class problem between two of the K classes, or one and the REST."""
        x, y, rows = self.x, self.y, self.rows
        if second != REST:
            kept = np.flatnonzero((y == first) | (y == second))
            x, y, rows = x.take(kept, axis=0), y[kept], rows[kept]
        classes = (self.classes[first], REST if second == REST else self.classes[second])
        return Data(x, (y != first).astype(np.int64), classes, rows)

    def without_points(self) -> "Data":
        return Data(np.zeros((0, 2)), np.zeros(0, np.int64), self.classes, np.zeros(0, np.int64))
