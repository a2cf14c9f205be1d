"""What every model ends in. Regions, heatmaps, the probe and exports need no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from linviz.models.blocks import blockwise
from linviz.models.data import Array, Ints
from linviz.models.decision import TINY, Rule
from linviz.models.export import Code
from linviz.text import tr

UNDECIDED = -1


@dataclass(frozen=True, eq=False)
class Classifier(ABC):
    """Points are (N, 2), and every result has the points on its last axis."""

    rule: Rule = field(default_factory=Rule, kw_only=True)

    # What each kind must say.

    @property
    @abstractmethod
    def n_classes(self) -> int: ...

    @abstractmethod
    def scores(self, x: Array) -> Array:
        """(K, N), and the largest wins; or for two classes (1, N), and ≥ 0 means the first."""

    @abstractmethod
    def code(self) -> Code:
        """The same predictions as a script."""

    # What it may add.

    @property
    def has_posteriors(self) -> bool:
        return False

    def posteriors(self, x: Array) -> Array:
        """(K, N) p(C_k | x)."""
        raise NotImplementedError

    def log_posteriors(self, x: Array) -> Array:
        return np.log(np.maximum(self.posteriors(x), TINY))

    @property
    def has_jumps(self) -> bool:
        """Whether its posteriors change by jumps, so that they have no contours."""
        return False

    def roc_scores(self, x: Array) -> Array:
        """(N,) for two classes: the log odds for the first, or else the lead of its score."""
        a = self.log_posteriors(x) if self.has_posteriors else self.scores(x)
        return a[0] if len(a) == 1 else np.nan_to_num(a[0] - a[1])

    def exported(self) -> dict[str, object]:
        """Its entries in the weights file."""
        return {}

    def shown_scores(self, x: Array) -> Array:
        """The scores as the book defines them, which may add the same amount to every class's."""
        return self.scores(x)

    def row_names(self, classes: Sequence[str]) -> list[str]:
        """What each row of scores stands for."""
        if len(self.scores(np.zeros((1, 2)))) == 1:
            return [versus(*classes)]
        return list(classes)

    def on_the_way_from(self, earlier: Self, share: float) -> Self:
        """A classifier between the earlier step's and this one, for animation."""
        return self

    @property
    def has_linear_preferences(self) -> bool:
        """Then the regions are convex polygons (§4.1.2), and need no contouring."""
        return False

    def cuts(self, x: Array) -> Array | None:
        """(L, N) linear functions whose signs alone decide the label, if there are such."""
        return None

    # The decision, which follows from those.

    @blockwise
    def preferences(self, x: Array) -> Array:
        """(K, N) values whose largest is the class chosen. Boundaries are contoured from them."""
        if self.rule.loss is not None:
            return self.rule.preferences(self.log_posteriors(x))
        a = self.scores(x)
        return np.concatenate([a, np.zeros_like(a)]) if len(a) == 1 else a

    def doubt(self, x: Array) -> Array | None:
        """(N,) positive where no class is chosen; None if one always is."""
        return self.rule.doubt(self.log_posteriors(x)) if self.rule.reject > 0 else None

    @blockwise
    def labels(self, x: Array) -> Ints:
        """(N,) the class chosen, the earlier one in a tie, or UNDECIDED."""
        labels, doubt = self.preferences(x).argmax(axis=0), self.doubt(x)
        return labels if doubt is None else np.where(doubt > 0, UNDECIDED, labels)


def versus(first: str, second: str) -> str:
    return tr("{first} vs {second}", first=first, second=second)


def margins(scores: Array, y: Ints) -> Array:
    """(…, R, N) scores → (…, N): t·wᵀφ, or how far the own class's score leads the best rival's."""
    if scores.shape[-2] == 1:
        return scores[..., 0, :] * (1 - 2 * y)
    points, rivals = np.arange(len(y)), scores.copy()
    rivals[..., y, points] = -np.inf
    return scores[..., y, points] - rivals.max(axis=-2)
