"""Choosing among K classes by the votes of two-class discriminants (PRML §4.1.2, Figure 4.2)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from linviz.caching import cached
from linviz.models.blocks import blockwise
from linviz.models.classifier import UNDECIDED, versus
from linviz.models.data import REST, Array, Ints
from linviz.models.export import Code
from linviz.models.linear import LinearClassifier
from linviz.text import tr


@dataclass(frozen=True, eq=False)
class Votes(LinearClassifier):
    """Row r votes for contests[r][0] if its score is ≥ 0, else for contests[r][1].

    A point is undecided unless one class has more votes than any other.
    """

    contests: tuple[tuple[int, int], ...] = ()

    @property
    def n_classes(self) -> int:
        return max(map(max, self.contests)) + 1

    def votes(self, scores: Array) -> Array:
        """(R, N) scores → (K, N) counts."""
        first, second = self._ballots
        return (first - second) @ (scores >= 0).astype(np.float32) + second.sum(axis=1)[:, None]

    @cached
    def _ballots(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """(K, R) each: 1 for the class that a row votes for when its score is ≥ 0, and when < 0."""
        first, second = np.arange(self.n_classes)[:, None] == np.array(self.contests).T[:, None]
        return first.astype(np.float32), second.astype(np.float32)

    @blockwise
    def labels(self, x: Array) -> Ints:
        return winner(self.votes(self.scores(x)))

    @blockwise
    def preferences(self, x: Array) -> Array:
        # Scaled by the distance to the nearest change of vote, which makes it continuous.
        scores = self.scores(x)
        votes = self.votes(scores)
        return (votes == votes.max(axis=0)) * (np.abs(scores, out=scores).min(axis=0) + 1e-300)

    @blockwise
    def doubt(self, x: Array) -> Array:
        preferences = self.preferences(x)
        tied = np.count_nonzero(preferences, axis=0) > 1
        return np.where(tied, 1, -1) * preferences.max(axis=0)

    @property
    def has_linear_preferences(self) -> bool:
        return False

    def cuts(self, x: Array) -> Array | None:
        return self.scores(x) if self.basis.is_linear else None

    def row_names(self, classes: Sequence[str]) -> list[str]:
        names = [*classes, tr("the rest")]
        return [versus(names[first], names[second]) for first, second in self.contests]

    def exported(self) -> dict[str, object]:
        return super().exported() | {"link": "votes", "contests": list(map(list, self._pairs))}

    def code(self) -> Code:
        code = super().code()
        constants = (
            *code.constants,
            "# The two classes that each row of W decides between; None is all the rest.",
            f"CONTESTS = {self._pairs!r}",
        )
        return replace(code, constants=constants, choice=_VOTE_CODE, undecided=(_TIED_CODE,))

    @property
    def _pairs(self) -> list[tuple[int, int | None]]:
        return [(first, None if second == REST else second) for first, second in self.contests]


def winner(votes: Array) -> Ints:
    """(K, N) counts → (N,) the class with the most, or UNDECIDED in a tie."""
    tied = np.count_nonzero(votes == votes.max(axis=0), axis=0) > 1
    return np.where(tied, UNDECIDED, votes.argmax(axis=0))


_VOTE_CODE = (
    "a = scores(X)",
    "votes = np.zeros((len(a), len(CLASSES)))",
    "for row, (first, second) in enumerate(CONTESTS):",
    "    votes[:, first] += a[:, row] >= 0",
    "    if second is not None:",
    "        votes[:, second] += a[:, row] < 0",
    "chosen = votes.argmax(axis=1)",
)
_TIED_CODE = "(votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1"
