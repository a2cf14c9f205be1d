"""Maximum likelihood for a model y = link(Wφ): run a solver, and say honestly how it ended."""

from dataclasses import dataclass, replace

import numpy as np

from linviz.models import degenerate, separability, solvers, warm_start
from linviz.models.blocks import blocks
from linviz.models.classifier import margins
from linviz.models.data import Array, Data
from linviz.models.features import Basis, choose_basis
from linviz.models.linear import LinearClassifier
from linviz.models.links import Link
from linviz.models.model import Fit, LinearFit, Status, Task
from linviz.models.objective import Objective
from linviz.models.settings import Choice, Number, when
from linviz.models.solvers import Descent
from linviz.text import plural, tr

FAINT = 0.05  # scaled slopes below this may be all that is left of a boundary that has vanished


@dataclass(frozen=True, eq=False, kw_only=True)
class DescentFit(LinearFit):
    penalty: Array  # as in Objective
    descent: Descent

    @property
    def is_iterative(self) -> bool:
        return True

    @property
    def steps(self) -> int:
        return len(self.descent.path) - 1

    def at(self, step: int) -> LinearClassifier:
        if step >= self.steps:
            return self.classifier
        return replace(self.classifier, scaled_weights=self.descent.path[step])

    def objective(self) -> Objective:
        """Built anew, as it holds every point's features."""
        basis, link = self.classifier.basis, self.classifier.link
        assert link is not None
        return Objective(link, basis(self.data.x), self.data.one_hot(), self.penalty)

    def standard_errors(self) -> Array | None:
        """(1, M) √diag(H⁻¹) of the plotted weights, at a two-class maximum of the likelihood."""
        is_maximum = self.status == Status.OK and not (self.penalty.any() or self.is_guess)
        if not is_maximum or self.data.n_classes > 2:
            return None
        objective = self.objective()
        hessian = objective.whitened_expansion(self.classifier.scaled_weights)[2]
        curvatures, axes = np.linalg.eigh(hessian)
        if not curvatures[0] > 0:
            return None
        spreads = (axes / np.sqrt(curvatures)).T @ objective.whitening
        return np.hypot.reduce(np.abs(self.classifier.basis.to_plotted(spreads)), axis=0)[None, :]


def maximise_likelihood(task: Task, link: Link) -> Fit:
    """(N, 2) points → (R, M) weights that minimise the cross-entropy + (λ/2)‖w‖², step by step."""
    can_resume = task["solver"] == "newton" and task["penalty"] > 0  # so the minimum is unique
    if can_resume and (preview := resumed(task, link, task["penalty"], spare_bias=True)):
        return preview
    data = task.data
    scaled_basis = choose_basis(data.x, task.settings)
    scaled_phi = scaled_basis(data.x)
    flat = degenerate.same_means(data, scaled_phi[:, 1:])
    singular = task["penalty"] == 0 and _is_singular(scaled_phi)
    status, notes = degenerate.status_and_notes(flat, singular)
    if flat:  # the gradient is zero when every slope is, and only the bias is left to fit
        constant = Objective(link, scaled_phi[:, :1], data.one_hot(), np.zeros((1, 1)))
        weights = solvers.newton(constant).path[-1] * np.eye(1, scaled_phi.shape[1])
        weights = degenerate.without_noise(weights, flat)
        return LinearFit(data, LinearClassifier(scaled_basis, weights, link), status)

    # Newton's steps are the same in any coordinates. The others' are not, and use those on show.
    is_newton = task["solver"] == "newton"
    basis = scaled_basis if is_newton else scaled_basis.plotted()
    phi = scaled_phi if basis is scaled_basis else basis(data.x)
    if singular:
        ridge = np.sqrt(degenerate.RIDGE * degenerate.feature_variances(scaled_phi[:, 1:]))
        penalty = scaled_basis.converted(np.eye(phi.shape[1]), basis)[:, 1:] * ridge
    else:
        penalty = penalty_matrix(basis, task["penalty"], spare_bias=True)
    descent = _descend(task, Objective(link, phi, data.one_hot(), penalty))
    weights = descent.path[-1]
    if is_newton or task["features"] == "rbf":  # the weights are scaled, so they can be compared
        weights = degenerate.without_noise(weights)
    final = LinearClassifier(basis, weights, link)

    advice = ""
    may_have_no_maximum = task["penalty"] == 0 and (singular or not descent.weights_converged)
    if may_have_no_maximum and _is_separable(task, final, scaled_phi):
        status = Status.SEPARABLE
        notes += (
            plural(
                "The likelihood has no maximum; these are the weights after {count} step.",
                "The likelihood has no maximum; these are the weights after {count} steps.",
                len(descent.path) - 1,
            ),
        )
    elif advice := convergence_advice(descent):
        status = Status.STEP_LIMIT
    return DescentFit(data, final, status, notes, advice, penalty=penalty, descent=descent)


def penalty_matrix(basis: Basis, strength: float, spare_bias: bool) -> Array:
    """P, such that ‖W P‖² is λ times the sum of the squared plotted weights."""
    return strength**0.5 * basis.to_plotted(np.eye(len(basis.names)))[:, int(spare_bias) :]


def convergence_advice(descent: Descent) -> str:
    """Why the descent did not reach the minimum; empty if it did."""
    if descent.converged:
        return ""
    if descent.rate is None:  # Newton
        return plural(
            "Not converged after {count} step; standardise the points, or regularise more.",
            "Not converged after {count} steps; standardise the points, or regularise more.",
            len(descent.path) - 1,
        )
    if descent.diverged:
        return tr("The steps overshot, so the error rose; lower the rate η.")
    return plural(
        "Not converged after {count} step; allow more, change the rate, or try Newton.",
        "Not converged after {count} steps; allow more, change the rate, or try Newton.",
        len(descent.path) - 1,
    )


def resumed(task: Task, link: Link, strength: float, spare_bias: bool) -> DescentFit | None:
    """While a point is dragged, Newton's method from the last answer; None where that won't do."""
    last, data = task.preview, task.data
    if not (
        task.playhead is None
        and isinstance(last, DescentFit)
        and last.status == Status.OK
        and last.descent.hessian is not None
        and last.data.n_classes == data.n_classes
    ):
        return None
    basis = choose_basis(data.x, task.settings, last.classifier.basis)
    if basis.names != last.classifier.basis.names:
        return None
    penalty, descent = penalty_matrix(basis, strength, spare_bias), None
    if basis is last.classifier.basis and np.array_equal(penalty, last.penalty):
        descent = warm_start.nudged(last.classifier, last.descent, last.data, data)
    if descent is None:
        objective = Objective(link, basis(data.x), data.one_hot(), penalty)
        descent = warm_start.resumed(objective, last.descent)
    if descent is None:
        return None
    weights = descent.path[-1]
    if np.abs(weights[:, 1:]).max() < FAINT and degenerate.same_means(data, basis(data.x)[:, 1:]):
        return None
    classifier = LinearClassifier(basis, weights, link)
    return DescentFit(data, classifier, penalty=penalty, descent=descent)


def _descend(task: Task, objective: Objective) -> Descent:
    if task["solver"] == "gradient":
        return solvers.gradient_descent(objective, task["max_steps"], task["rate"])
    if task["solver"] == "stochastic":
        return solvers.stochastic_descent(
            objective, task.data.y, task["max_steps"], task["rate"], task.random()
        )
    return solvers.newton(objective)


def _is_singular(phi: Array) -> bool:
    covariance = np.atleast_2d(np.cov(phi[:, 1:].T, bias=True))
    return degenerate.invertible(covariance, degenerate.feature_variances(phi[:, 1:]))[1]


def _is_separable(task: Task, classifier: LinearClassifier, phi: Array) -> bool:
    if _separates(classifier, task.data):
        return True
    if task.preview:
        return task.preview.status == Status.SEPARABLE and task["solver"] == "newton"
    return separability.is_quasi_separable(phi, task.data)


def _separates(classifier: LinearClassifier, data: Data) -> bool:
    return all(
        margins(classifier.scores(data.x[block]), data.y[block]).min() > 1e-6
        for block in blocks(len(data))
    )


LIKELIHOOD_SETTINGS = (
    Number(
        "penalty", "Penalty λ", 1.0, "Adds (λ/2)‖w‖² to the error, sparing the bias; 0 for none",
        (0, 1e12), slider=(0.001, 1000), log=True,
    ),
    Choice(
        "solver", "Solver", "newton", "How the error is minimised, starting from w = 0",
        {"newton": "Newton (IRLS)", "gradient": "gradient descent", "stochastic": "stochastic"},
    ),
    Number(
        "rate", "Rate η", None, "The learning rate; auto takes one that cannot overshoot",
        (1e-30, 1e12), slider=(0.0001, 10), log=True,
        applies=when("solver", "gradient", "stochastic"),
    ),
    Number(
        "max_steps", "Steps", 300, "Stop after this many steps",
        (1, 100_000), slider=(1, 10_000), log=True, whole=True,
        applies=when("solver", "gradient", "stochastic"),
    ),
)  # fmt: skip
