"""A guess in place of a fit's parameters, measured by what the fit optimises.

A guess is rows of numbers, kept as a setting. It needs no refit: it borrows the fit's points and
features, and is ignored while it does not suit them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linviz.models import gaussian, least_squares, svm
from linviz.models.data import Array
from linviz.models.features import Polynomial
from linviz.models.gaussian import Gaussians
from linviz.models.generative import GenerativeFit
from linviz.models.least_squares import LeastSquaresFit
from linviz.models.likelihood import DescentFit, penalty_matrix
from linviz.models.linear import LinearClassifier
from linviz.models.logistic import SIGMOID
from linviz.models.model import Fit, LinearFit, Model
from linviz.models.objective import Objective
from linviz.models.settings import Renumbering, Rows, Values, never
from linviz.models.solvers import Descent
from linviz.models.votes import Votes
from linviz.text import message, tr

NOTE = message("These parameters are a guess, and not the fit.")
WILDEST = 1e12  # where the points have unit spread, no part of a guess is larger than this


@dataclass(frozen=True)
class GuessedRows(Rows):
    def renumbered(self, value: Any, classes: Renumbering) -> Any:
        return None


class Guessing(ABC):
    setting: GuessedRows

    def fit(self, best: Fit, settings: Values) -> Fit | None:
        """The guess in the form of a fit; None if there is none that suits."""
        rows = settings.get(self.setting.key)
        if rows is None or not self.suits(best):
            return None
        assert isinstance(best, LinearFit)
        with np.errstate(all="ignore"):  # what overflows is too wild
            guess = self._fit(best, np.array(rows), settings)
        return guess and replace(guess, notes=(tr(NOTE),), is_guess=True)

    @abstractmethod
    def suits(self, best: Fit) -> bool: ...

    @abstractmethod
    def home(self, best: Fit, near: Array | None = None) -> Array:
        """The fit's own parameters, as the guess that is nearest the other one."""

    @abstractmethod
    def blind(self, best: Fit) -> Array:
        """A guess that gives nothing away."""

    @abstractmethod
    def measure(self, fit: Fit, settings: Values) -> float:
        """What the model optimises."""

    @abstractmethod
    def _fit(self, best: LinearFit, rows: Array, settings: Values) -> Fit | None: ...


class LineGuessing(Guessing):
    setting = GuessedRows(
        "guessed_line", "The guessed line", None, "A point on the line, and w",
        ("x1", "x2", "w1", "w2"), 1, applies=never,
    )  # fmt: skip

    def suits(self, best: Fit) -> bool:
        line = best.classifier
        is_linear = isinstance(line, LinearClassifier) and line.basis.is_linear
        return is_linear and best.data.n_classes == 2 and not isinstance(line, Votes)

    def home(self, best: Fit, near: Array | None = None) -> Array:
        assert isinstance(best, LinearFit)
        x = best.data.x.mean(axis=0) if near is None else near[0, :2]
        w = best.classifier.weights[0, 1:]
        if (length := np.hypot(*w)) < 1e-100:
            return np.array([[*x, 0, 0]])
        distance = best.classifier.scores(x[None, :])[0, 0] / length
        return np.array([[*(x - distance * w / length), *w]])

    def blind(self, best: Fit) -> Array:
        points = Polynomial.around(best.data.x)
        return np.array([[*points.origin, 0, 0.7 / points.scale[1]]])

    def _fit(self, best: LinearFit, rows: Array, settings: Values) -> Fit | None:
        points, through, w = Polynomial.around(best.data.x), rows[0, :2], rows[0, 2:]
        scaled = np.array([[w @ (points.origin - through), *(w * points.scale)]])
        if not 1 / WILDEST < np.abs(scaled[0, 1:]).max() <= np.abs(scaled).max() < WILDEST:
            return None
        return self._as_fit(best, LinearClassifier(points, scaled, best.classifier.link), settings)

    def _as_fit(self, best: LinearFit, line: LinearClassifier, settings: Values) -> Fit:
        return LinearFit(best.data, line)


class LeastSquaresGuessing(LineGuessing):
    def measure(self, fit: Fit, settings: Values) -> float:
        assert isinstance(fit, LeastSquaresFit)
        return fit.error

    def _as_fit(self, best: LinearFit, line: LinearClassifier, settings: Values) -> Fit:
        """The score is the first output less the second, and one-hot outputs sum to 1 (4.19)."""
        data, w = best.data, line.scaled_weights
        if settings["coding"] == "fisher":
            outputs, targets = w, least_squares.fisher_targets(data)
        else:
            outputs, targets = (np.eye(1, 3) + np.vstack([w, -w])) / 2, data.one_hot().T
        error = least_squares.sum_of_squares(outputs.T, line.basis(data.x), targets)
        return LeastSquaresFit(data, line, outputs=outputs, error=error)


class LogisticGuessing(LineGuessing):
    def measure(self, fit: Fit, settings: Values) -> float:
        assert isinstance(fit, LinearFit)
        data, line = fit.data, fit.classifier
        penalty = penalty_matrix(line.basis, settings["penalty"], spare_bias=True)
        objective = Objective(SIGMOID, line.basis(data.x), data.one_hot(), penalty)
        return objective.value(line.scaled_weights)

    def _as_fit(self, best: LinearFit, line: LinearClassifier, settings: Values) -> Fit:
        penalty = penalty_matrix(line.basis, settings["penalty"], spare_bias=True)
        no_steps = Descent(line.scaled_weights[None], converged=False)
        return DescentFit(best.data, line, penalty=penalty, descent=no_steps)


class SvmGuessing(LineGuessing):
    def measure(self, fit: Fit, settings: Values) -> float:
        assert isinstance(fit, LinearFit)
        leads = fit.classifier.scores(fit.data.x)[0] * fit.data.signs()
        return svm.objective(fit.classifier.weights[0], leads, settings["cost"])


class GaussianGuessing(Guessing):
    setting = GuessedRows(
        "guessed_gaussians", "The guessed Gaussians", None, "π, μ and Σ of each class",
        ("prior", "mean1", "mean2", "variance1", "covariance", "variance2"), 16, applies=never,
    )  # fmt: skip

    def suits(self, best: Fit) -> bool:
        return best.classifier is not None

    def home(self, best: Fit, near: Array | None = None) -> Array:
        assert isinstance(best, GenerativeFit)
        return self.rows(best.densities)

    @staticmethod
    def rows(gaussians: Gaussians) -> Array:
        spreads = gaussians.covariances[:, [0, 0, 1], [0, 1, 1]]
        return np.column_stack([gaussians.priors, gaussians.means, spreads])

    def blind(self, best: Fit) -> Array:
        points, count = Polynomial.around(best.data.x), best.data.n_classes
        angles = 2 * np.pi * np.arange(count) / count
        means = points.origin + points.scale * np.column_stack([np.sin(angles), np.cos(angles)])
        covariances = np.tile(np.diag((0.4 * points.scale) ** 2), (count, 1, 1))
        return self.rows(Gaussians(np.full(count, 1 / count), means, covariances))

    def measure(self, fit: Fit, settings: Values) -> float:
        assert isinstance(fit, GenerativeFit)
        return float(fit.densities.log_likelihood(fit.data))

    def _fit(self, best: LinearFit, rows: Array, settings: Values) -> Fit | None:
        """It is held to the same rules as the fit, which is therefore never worse."""
        assert isinstance(best, GenerativeFit)
        points, kind = best.classifier.basis, settings["covariance"]
        assert isinstance(points, Polynomial)
        if len(rows) != best.data.n_classes or rows[:, 0].min() <= rows[:, 0].max() / WILDEST:
            return None
        priors = best.densities.priors if settings["priors"] else rows[:, 0] / rows[:, 0].sum()
        means = (rows[:, 1:3] - points.origin) / points.scale
        covariances = rows[:, [[3, 4], [4, 5]]] / np.outer(points.scale, points.scale)
        if kind == "shared":
            covariances[:] = covariances[0]
        elif kind == "diagonal":
            covariances *= np.eye(2)
        if not (np.abs(means).max() < WILDEST and np.abs(covariances).max() < WILDEST):
            return None
        least, most = np.linalg.eigvalsh(covariances).T
        if (least < np.maximum(most, 1) / WILDEST).any():
            return None
        return gaussian.fit_of(best.data, points, priors, means, covariances)


GUESSING: dict[str, Guessing] = {
    "least-squares": LeastSquaresGuessing(),
    "logistic": LogisticGuessing(),
    "svm": SvmGuessing(),
    "gaussian": GaussianGuessing(),
}
GUESS_KEYS = frozenset(each.setting.key for each in GUESSING.values())


def with_guess(model: Model) -> Model:
    """With the setting that holds its guess, if it can be guessed."""
    guessing = GUESSING.get(model.id)
    return replace(model, settings=(*model.settings, guessing.setting)) if guessing else model
