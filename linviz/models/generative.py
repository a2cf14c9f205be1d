"""What the generative models share: a_k = ln p(x | C_k) + ln p(C_k) (4.62, 4.63)."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from linviz.models import degenerate
from linviz.models.blocks import blocks
from linviz.models.data import Array, Data
from linviz.models.features import Basis
from linviz.models.linear import LinearClassifier
from linviz.models.logistic import SIGMOID, SOFTMAX
from linviz.models.model import LinearFit
from linviz.models.settings import Shares, Values

PRIORS = Shares("priors", "Priors", None, "p(C_k); auto uses each class's share of the points")


@dataclass(frozen=True, eq=False)
class Densities:
    priors: Array  # (K,)

    def log_density(self, x: Array) -> Array:
        """(K, N) ln p(x | C_k)."""
        raise NotImplementedError

    def log_likelihood(self, data: Data) -> float:
        """ln p(t, X) (4.71)."""
        total = float(data.counts @ np.log(self.priors))
        for block in blocks(len(data)):
            y = data.y[block]
            total += float(self.log_density(data.x[block])[y, np.arange(len(y))].sum())
        return total


D = TypeVar("D", bound=Densities)


@dataclass(frozen=True, eq=False, kw_only=True)
class GenerativeFit(LinearFit, Generic[D]):
    densities: D


def class_priors(data: Data, settings: Values) -> Array:
    """N_k/N (4.73), unless they were set."""
    chosen = settings["priors"]
    shares = data.counts if chosen is None else np.array(chosen)[list(data.classes)]
    return shares / shares.sum()


def posterior_classifier(
    basis: Basis, weights: Array, shared_weights: Array, flat: bool
) -> LinearClassifier:
    """From the scaled weights of the a_k, or of a₁ − a₂, and what they leave out of every row."""
    rows = degenerate.one_row_for_two(degenerate.without_noise(weights, flat))
    if len(rows) == 1:
        return LinearClassifier(basis, rows, SIGMOID)
    return LinearClassifier(basis, rows, SOFTMAX, shared_weights=shared_weights)
