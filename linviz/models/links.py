"""What a link from scores to posteriors provides. logistic.py and probit.py have the three links.

Scores a are (R, N): one row for two classes, otherwise one per class. Targets t are (K, N) and
one-hot. The design matrix phi is (N, M).
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from linviz.models.data import Array
from linviz.models.export import Code

Expansion = tuple[float, Array, Array]  # E, its (R, M) gradient and its (RM, RM) Hessian


@dataclass(frozen=True)
class Link(ABC):
    name: ClassVar[str]
    greatest_curvature: ClassVar[float]  # of one point's error by its score; it sets a safe rate
    code: ClassVar[Code]

    @abstractmethod
    def posteriors(self, a: Array) -> Array:
        """(K, N) p(C_k | x)."""

    @abstractmethod
    def log_posteriors(self, a: Array) -> Array:
        """Accurate even where the posterior itself is too small for a float."""

    @abstractmethod
    def error(self, a: Array, t: Array) -> float:
        """The cross-entropy E."""

    @abstractmethod
    def gradient(self, a: Array, t: Array, phi: Array) -> Array:
        """(R, M) ∇E."""

    @abstractmethod
    def expansion(self, a: Array, t: Array, phi: Array) -> Expansion:
        """All that Newton's method needs, from one evaluation of the posteriors."""

    @abstractmethod
    def point_slope(self, a: Array, label: int) -> Array | float:
        """∂E/∂a for one point with (R,) scores: (R, 1), or for speed a float where R is 1."""


def signs(t: Array) -> Array:
    """(1, N): +1 for the first of two classes, −1 for the second."""
    return np.subtract(t[:1], t[1:])
