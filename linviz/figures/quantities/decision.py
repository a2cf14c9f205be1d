"""The quantities of any model with posteriors: from those to a choice (PRML §1.5)."""

import numpy as np

from linviz.figures.quantities.common import draw_undecided, is_two_class
from linviz.figures.quantities.probe import at_probe, has_answer_at_probe, posteriors
from linviz.figures.quantities.quantity import Quantity, given, ink, of_class, spare
from linviz.figures.quantities.weights import draw_boundary
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array


def loss(snapshot: Snapshot) -> Array:
    """(K, K) L_kj."""
    chosen = snapshot.classifier.rule.loss
    return 1 - np.eye(snapshot.fit.data.n_classes) if chosen is None else chosen


def expected_losses(snapshot: Snapshot) -> Array:
    """(K,) Σ_k L_kj p(C_k | x) (1.81)."""
    return loss(snapshot).T @ posteriors(snapshot)


def regrets(snapshot: Snapshot) -> tuple[float, float]:
    """How much more each of two classes costs to miss than to find."""
    (found_first, missed_first), (missed_second, found_second) = loss(snapshot)
    return missed_first - found_first, missed_second - found_second


def threshold(snapshot: Snapshot) -> float | None:
    first, second = regrets(snapshot)
    return second / (first + second) if min(first, second) > 0 else None


QUANTITIES = given(
    lambda s: s.classifier.has_posteriors,
    *given(
        has_answer_at_probe,
        at_probe(
            "posterior", r"p(\mathcal{C}_k \mid \mathbf{x})",
            "The posterior of each class at the probe", posteriors,
        ),
        at_probe(
            "posterior1", r"p(\mathcal{C}_1 \mid \mathbf{x})",
            "The posterior of the first class at the probe",
            lambda s: posteriors(s)[0], of_class(0),
        ),
        at_probe(
            "posterior2", r"p(\mathcal{C}_2 \mid \mathbf{x})",
            "The posterior of the second class at the probe",
            lambda s: posteriors(s)[1], of_class(1),
        ),
        at_probe(
            "expected_loss", r"\sum_k L_{kj} \, p(\mathcal{C}_k \mid \mathbf{x})",
            "The expected loss of each choice at the probe", expected_losses,
        ),
    ),
    Quantity(
        "L", r"\mathbf{L}", "The losses, with a row for each true class and a column for each "
        "choice", loss, is_answer=False,
    ),
    *given(
        is_two_class,
        Quantity(
            "threshold", r"\text{threshold}",
            "The posterior above which the first class is the cheaper choice",
            threshold, draw_boundary, ink,
        ),
    ),
    Quantity(
        "theta", r"\theta", "The posterior below which no class is chosen",
        lambda s: float(s.classifier.rule.reject), draw_undecided, spare(0),
    ),
)  # fmt: skip
