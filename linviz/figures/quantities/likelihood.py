"""The quantities of logistic and probit regression (PRML §4.3.2–4.3.5)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities import descent, marks
from linviz.figures.quantities.common import MISTAKEN, is_two_class
from linviz.figures.quantities.probe import at_probe, posteriors
from linviz.figures.quantities.quantity import Quantity, columns, given
from linviz.figures.quantities.weights import design
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.blocks import blocks
from linviz.models.data import Array
from linviz.models.gaussian import count_parameters
from linviz.models.links import Link


def _has_link(snapshot: Snapshot) -> bool:
    return snapshot.classifier.has_posteriors


def _link(snapshot: Snapshot) -> Link:
    assert snapshot.linear.link is not None
    return snapshot.linear.link


def predictions(snapshot: Snapshot, x: Array) -> Array:
    """(K, N) y, from the weights alone, even where the model goes on to average over them."""
    return _link(snapshot).posteriors(snapshot.linear.scores(x))


def _by_point(snapshot: Snapshot, rows: Array) -> Array:
    """(K, N) → the first class's (N,) for two classes, and otherwise (N, K)."""
    return rows[0] if is_two_class(snapshot) else rows.T


def _targets(snapshot: Snapshot) -> Array:
    return _by_point(snapshot, snapshot.fit.data.one_hot())


def _outputs(snapshot: Snapshot) -> Array:
    return _by_point(snapshot, predictions(snapshot, snapshot.fit.data.x))


def _cross_entropy(snapshot: Snapshot) -> float:
    data, link = snapshot.fit.data, _link(snapshot)
    return sum(
        link.error(snapshot.linear.scores(data.x[block]), data.one_hot(block))
        for block in blocks(len(data))
    )


def _cross_entropy_gradient(snapshot: Snapshot) -> Array:
    data = snapshot.fit.data
    scores = snapshot.linear.scores(data.x)
    return columns(_link(snapshot).gradient(scores, data.one_hot(), design(snapshot)))


def draw_residuals(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """A disc whose area is |y − t|: the point's share of the gradient."""
    data, rows = snapshot.fit.data, marks.sample(snapshot.fit.data)
    own = predictions(snapshot, data.x[rows])[data.y[rows], np.arange(len(rows))]
    return marks.discs(data.x[rows], 1 - own, colour)


def _draw_point_weights(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    x = snapshot.fit.data.x[marks.sample(snapshot.fit.data)]
    return marks.discs(x, 4 * predictions(snapshot, x).prod(axis=0), colour)


def _dimensions(snapshot: Snapshot) -> int:
    return len(snapshot.linear.basis.names) - 1


def _count_weights(snapshot: Snapshot) -> int:
    rows = len(snapshot.linear.weights) if snapshot.is_vote else snapshot.fit.data.n_classes - 1
    return rows * (_dimensions(snapshot) + 1)


def standard_errors(snapshot: Snapshot) -> Array | None:
    """(M,), for the weights at the end of the run."""
    errors = snapshot.fit.standard_errors() if snapshot.step == snapshot.fit.steps else None
    return None if errors is None else errors[0]


OF_THE_LIKELIHOOD = given(
    _has_link,
    Quantity(
        "t", r"\mathbf{t}", "The targets: 1 for the first class and 0 for the second, or one-hot "
        "rows for more", _targets, is_answer=False,
    ),
    Quantity("Y", r"\mathbf{y}", "The prediction at each point, laid out as t is", _outputs),
    Quantity(
        "residuals", r"\mathbf{y} - \mathbf{t}", "Each point's prediction less its target",
        lambda s: _outputs(s) - _targets(s), draw_residuals, MISTAKEN,
    ),
    Quantity(
        "likelihood", r"p(\mathbf{t} \mid \mathbf{w})", "The probability of all the labels",
        lambda s: np.exp(-_cross_entropy(s)),
    ),
    Quantity(
        "cross_entropy", r"-\ln p(\mathbf{t} \mid \mathbf{w})",
        "The cross-entropy, which is the error without the penalty",
        _cross_entropy, None, MISTAKEN, brings=("residuals",),
    ),
    Quantity(
        "cross_entropy_gradient", r"-\nabla \ln p(\mathbf{t} \mid \mathbf{w})",
        "The gradient of the cross-entropy, bias first",
        _cross_entropy_gradient, None, MISTAKEN, brings=("residuals",),
    ),
)  # fmt: skip

POINT_WEIGHTS = Quantity(
    "R", "R_{nn}", "Each point's weight y(1 − y) in the Hessian, which is the diagonal of R",
    lambda s: predictions(s, s.fit.data.x).prod(axis=0), _draw_point_weights,
    conditions=(_has_link, is_two_class),
)  # fmt: skip

PROBIT = (
    *OF_THE_LIKELIHOOD,
    Quantity(
        "lambda", r"\lambda", "The strength of the penalty",
        lambda s: float(s.outcome.settings["penalty"]), is_answer=False,
    ),
    Quantity(
        "standard_errors", r"\mathrm{se}(\tilde{\mathbf{w}})",
        "The standard error of each weight, bias first, for two classes and no penalty",
        standard_errors,
    ),
    *descent.QUANTITIES,
    *descent.OF_OTHER_SOLVERS,
)  # fmt: skip

LOGISTIC = (
    *PROBIT,
    POINT_WEIGHTS,
    *given(
        is_two_class,
        at_probe(
            "sigma_slope", r"\sigma(1 - \sigma)", "The slope of the sigmoid at the probe's score",
            lambda s: posteriors(s).prod(),
        ),
    ),
    Quantity(
        "D", "D", "The number of features without the constant", _dimensions, is_answer=False
    ),
    Quantity(
        "parameters", r"\text{parameters}", "The number of free weights, counting the bias",
        _count_weights, is_answer=False,
    ),
    Quantity(
        "gaussian_parameters", r"\text{Gaussian parameters}",
        "The number of parameters that Gaussians with a shared Σ need for the same features",
        lambda s: count_parameters(s.fit.data.n_classes, _dimensions(s), "shared"), is_answer=False,
    ),
)  # fmt: skip
