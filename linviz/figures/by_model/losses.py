"""Five losses of one point against t·y, its score signed by its class (PRML Figure 7.5)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Illustration, Sections
from linviz.figures.quantities.marks import sample
from linviz.figures.quantities.quantity import Ink, ink, spare
from linviz.figures.quantities.weights import has_one_score
from linviz.figures.sections import Chart
from linviz.figures.shapes import Label, Lines, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array
from linviz.models.svm import slacks
from linviz.scene.view import Point
from linviz.text import message, tr

KEY = "losses"
REACH, TOP = 3.0, 4.0  # of t·y, and of the loss
LEADS = np.sort(np.append(np.linspace(-REACH, REACH, 121), [-1e-9, 1e-9]))  # with 0–1's jump


@dataclass(frozen=True)
class Loss:
    name: str
    of: Callable[[Array], Array]
    colour: Ink
    named_at: Point  # in a gap between the curves
    offset: Point
    pointer_to: float | None = None  # the t·y that a line joins the name to, if it stands apart


LOSSES = {
    "0–1": Loss("0–1", lambda z: np.where(z <= 0, 1.0, 0.0), ink, (-2.5, 1), (0, -4)),
    # Translate as the name of a loss function, like the three that follow.
    "squared": Loss(message("squared"), lambda z: (1 - z) ** 2, spare(0), (2.8, 3.5), (-6, 0)),
    "perceptron": Loss(
        message("perceptron"), lambda z: np.maximum(-z, 0), spare(3), (-0.55, 0.45), (-6, 0)
    ),
    "cross-entropy": Loss(
        message("cross-entropy"), lambda z: np.logaddexp(0, -z), spare(2), (1, 1.9), (0, -2), 1
    ),
    "hinge": Loss(message("hinge"), slacks, spare(1), (-2.45, 3.55), (6, -1)),
}


def loss_charts(snapshot: Snapshot, illustration: Illustration) -> Sections:
    if has_one_score(snapshot):
        own = illustration.own_loss(snapshot) or "0–1"
        yield Chart(KEY, tr("Five losses"), lambda: _plot(snapshot, own), open=False, tall=True)


def _plot(snapshot: Snapshot, own: str) -> Plot:
    """The points lie on the model's own loss, or else on the one that counts its mistakes."""
    theme, data = snapshot.theme, snapshot.fit.data
    size = 1.25 if snapshot.view.enlarged == KEY else 1.0
    limits = (-REACH - 0.1, REACH + 0.1, -0.15, TOP + 0.1)
    shapes: list[Shape] = [Lines([charts.upright(0, limits)], theme.faint)]
    names: list[Shape] = []
    for name in sorted(LOSSES, key=lambda name: name == own):  # its own goes on top
        loss, is_own = LOSSES[name], name == own
        colour, at = theme.accent if is_own else loss.colour(snapshot), np.array(loss.named_at)
        width = size * (4 if is_own else 1.5)
        shapes.append(Lines([charts.curve(LEADS, loss.of(LEADS))], colour, width))
        if loss.pointer_to is not None:
            z = np.array([loss.pointer_to])
            shapes.append(Lines([np.vstack([at, charts.curve(z, loss.of(z))])], colour, 1, True))
        names.append(Label(at, tr(loss.name), colour, loss.offset, 13, False))

    rows, carrier = sample(data), LOSSES[own]
    leads = snapshot.classifier.scores(data.x[rows])[0] * (1 - 2 * data.y[rows])
    on_show = LEADS[carrier.of(LEADS) <= TOP + 1e-9]
    placed = np.clip(leads, on_show[0], on_show[-1])
    shapes += charts.dots(snapshot, data, rows, charts.curve(placed, carrier.of(placed)), 8 * size)
    axis = "t·y"
    if beyond := np.count_nonzero(placed != leads):
        axis = tr("t·y ({count:,} beyond the ends)", count=beyond)
    return Plot(limits, [*shapes, *names], (axis, tr("loss")))
