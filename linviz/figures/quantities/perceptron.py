"""The perceptron's quantities (PRML §4.1.7). As in the book, an update includes the bias."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linviz.figures.numerals import number
from linviz.figures.points import MOST_RINGS
from linviz.figures.quantities import common, convergence, marks, steps
from linviz.figures.quantities.common import MISTAKEN, is_two_class
from linviz.figures.quantities.geometry import ORIGIN, arrow_scale
from linviz.figures.quantities.quantity import Quantity, columns, given, spare
from linviz.figures.quantities.steps import BEFORE, CHOSEN, UPDATE
from linviz.figures.quantities.weights import SLOPES
from linviz.figures.shapes import Arrow, Label, Shape
from linviz.figures.snapshot import SWING, Snapshot, ease
from linviz.figures.theme import Colour
from linviz.models.blocks import blocks, some_of
from linviz.models.data import Array, Ints
from linviz.models.linear import LinearClassifier
from linviz.models.perceptron_run import POINTS, PerceptronFit
from linviz.text import tr

RINGED = 0.28  # an update's first move ends here; the second at SWING


def _is_run(snapshot: Snapshot) -> bool:
    return isinstance(snapshot.fit, PerceptronFit)


def _fit(snapshot: Snapshot) -> PerceptronFit:
    return snapshot.fit_as(PerceptronFit)


# The update on show.


def chosen(snapshot: Snapshot) -> int:
    """Its point's position among those of the fit."""
    return int(_fit(snapshot).run.points[snapshot.step - 1])


def target(snapshot: Snapshot) -> int:
    return 1 - 2 * int(snapshot.fit.data.y[chosen(snapshot)])


def features(snapshot: Snapshot) -> Array:
    return _fit(snapshot).phi(chosen(snapshot))


def before(snapshot: Snapshot) -> Array:
    """(R, M)."""
    return _fit(snapshot).run.weights(snapshot.step - 1)


def after(snapshot: Snapshot) -> Array:
    return _fit(snapshot).run.weights(snapshot.step)


def update(snapshot: Snapshot) -> Array:
    """(R, M) ηtφ. After less before would lose its digits beside large weights."""
    fit, signs = _fit(snapshot), np.zeros(len(before(snapshot)))
    signs[fit.changed_rows(snapshot.step)] = (1, -1) if fit.run.is_joint else target(snapshot)
    return np.outer(signs, fit.run.rate * features(snapshot)) + 0.0  # no −0


def score_before(snapshot: Snapshot) -> float:
    return _fit(snapshot).margin(snapshot.step - 1, chosen(snapshot))


def _harmed(snapshot: Snapshot, most: float = np.inf) -> Ints:
    """The scene's numbers for them. The search stops once it has more than `most`."""
    fit, step = _fit(snapshot), snapshot.step
    turned = (
        fit.data.rows[block][(fit.margins(step - 1, block) > 0) & (fit.margins(step, block) <= 0)]
        for block in blocks(len(fit.data), POINTS)
    )
    return some_of(turned, most)


# The mistakes, as the rule counts them, which includes every point on the boundary.


def _measure(snapshot: Snapshot, step: int) -> tuple[int, float]:
    """Their number, and E_P."""
    mistakes, criterion = _fit(snapshot).measure(np.array([step]))
    return int(mistakes[0]), float(criterion[0])


def _shown_step(snapshot: Snapshot) -> int:
    """That of the weights on show, which may be the pocket's."""
    return _fit(snapshot).run.reported_step(snapshot.step)


def _mistakes(snapshot: Snapshot) -> int:
    if not _is_run(snapshot):
        return common.mistakes(snapshot)
    return _measure(snapshot, _shown_step(snapshot))[0]


def mistaken_rows(snapshot: Snapshot) -> Ints:
    """The points to ring, which change as the boundary swings."""
    fit = snapshot.fit
    if not isinstance(fit, PerceptronFit) or 0 < snapshot.swing < 1:
        return snapshot.wrong_rows(MOST_RINGS)
    return fit.mistakes(fit.run.reported_step(snapshot.step - (snapshot.swing == 0)), MOST_RINGS)


def _gradient(snapshot: Snapshot) -> Array:
    fit, step = _fit(snapshot), _shown_step(snapshot)
    gradient, t = np.zeros(len(fit.run.basis.names)), fit.data.signs()
    for block in blocks(len(t), POINTS):
        wrong = fit.margins(step, block) <= 0
        gradient -= (t[block] * wrong) @ fit.run.features(fit.data.x[block])
    return gradient


# The arrows.


@dataclass(frozen=True, eq=False)
class Frame:
    """Where the arrows start, and the one factor that brings them all into view."""

    base: Array
    scale: float

    @staticmethod
    def of(snapshot: Snapshot, weights: Array) -> "Frame":
        view = snapshot.viewport
        base = ORIGIN if view.contains(ORIGIN, margin=-0.15) else view.centre
        return Frame(base, arrow_scale(view, base, weights[:, 1:]))

    def tip(self, row: Array) -> Array:
        return self.base + self.scale * row[1:]

    def note(self, snapshot: Snapshot) -> Iterator[Label]:
        if self.scale != 1:
            view, text = snapshot.viewport, tr("arrows drawn × {scale}", scale=number(self.scale))
            yield Label(view.low + view.span * [1, 0], text, snapshot.theme.muted, (-8, -8))


def shows_update(snapshot: Snapshot) -> bool:
    return snapshot.is_stepping and snapshot.step > 0


def laid(snapshot: Snapshot) -> float:
    """How much of the update's arrow has been laid on the tip of w."""
    if snapshot.phase is None:
        return 1.0
    return ease((snapshot.phase - RINGED) / (SWING - RINGED))


def _arrows(snapshot: Snapshot, tails: Array, tips: Array, colour: Colour) -> Iterator[Shape]:
    """From each row of weights to the other's, where the model's own picture has them."""
    if snapshot.linear.basis.is_linear and (moved := (tails != tips)[:, 1:].any(axis=1)).any():
        both = (before(snapshot), after(snapshot)) if shows_update(snapshot) else ()
        frame = Frame.of(snapshot, np.vstack(both or [snapshot.linear.weights]))
        yield from frame.note(snapshot)
        for tail, tip in zip(tails[moved], tips[moved], strict=True):
            yield Arrow(frame.tip(tail), frame.tip(tip), colour, width=marks.BOLD)


def _draw_slopes(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if _is_run(snapshot):
        yield from _arrows(snapshot, 0 * snapshot.linear.weights, snapshot.linear.weights, colour)


def _draw_before(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    old = before(snapshot)
    yield from marks.boundary(snapshot, LinearClassifier(snapshot.linear.basis, old), colour, True)
    yield from _arrows(snapshot, 0 * old, old, colour)


def _draw_after(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    old, new = before(snapshot), after(snapshot)
    return _arrows(snapshot, 0 * old, old + snapshot.swing * (new - old), colour)


def _draw_update(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    old, new = before(snapshot), after(snapshot)
    shapes = list(_arrows(snapshot, old, old + laid(snapshot) * (new - old), colour))
    yield from shapes
    if shapes and isinstance(last := shapes[-1], Arrow):  # its tip is that of w
        yield marks.midway(last.tail, last.tip, colour)


def _draw_point(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    yield marks.chosen_ring(snapshot, snapshot.fit.data.x[chosen(snapshot)], colour)


_OF_THE_UPDATE = given(
    lambda s: s.step > 0,
    Quantity(
        "n", "n", "The number of the point behind this update",
        lambda s: int(s.fit.data.rows[chosen(s)]) + 1, _draw_point, CHOSEN,
    ),
    Quantity(
        "phi_n", r"\boldsymbol{\phi}_n", "The features of the point behind this update",
        features, _draw_point, CHOSEN,
    ),
    *given(
        is_two_class,
        Quantity(
            "t_n", "t_n", "The target of the point behind this update, +1 or −1",
            target, _draw_point, CHOSEN,
        ),
    ),
    Quantity(
        "update", r"\eta t_n \boldsymbol{\phi}_n", "What this update adds to the weights",
        lambda s: columns(update(s)), _draw_update, UPDATE,
    ),
    Quantity(
        "w_before", r"\mathbf{w}^\text{old}", "The weights before this update, bias first",
        lambda s: columns(before(s)), _draw_before, BEFORE,
    ),
    Quantity(
        "w_after", r"\mathbf{w}^\text{new}", "The weights after this update, bias first",
        lambda s: columns(after(s)), _draw_after,
    ),
    Quantity(
        "score_before", r"t_n \mathbf{w}_\text{old}^\mathrm{T}\boldsymbol{\phi}_n",
        "How far the point's score was on its own side before this update",
        score_before, None, CHOSEN, brings=("phi_n",),
    ),
    Quantity(
        "score_after", r"t_n \mathbf{w}_\text{new}^\mathrm{T}\boldsymbol{\phi}_n",
        "How far the point's score is on its own side after this update",
        lambda s: _fit(s).margin(s.step, chosen(s)), None, CHOSEN, brings=("phi_n",),
    ),
    Quantity(
        "mistakes_before", r"|\mathcal{M}^\text{old}|", "The number of mistakes before this update",
        lambda s: _measure(s, s.step - 1)[0],
        lambda s, colour: marks.rings(s, _fit(s).mistakes(s.step - 1, MOST_RINGS), colour), BEFORE,
    ),
    Quantity(
        "E_P_before", r"E_\mathrm{P}^\text{old}", "The perceptron criterion before this update",
        lambda s: _measure(s, s.step - 1)[1], None, BEFORE, brings=("mistakes_before",),
    ),
    Quantity(
        "harmed", r"\text{harmed}", "The number of points that this update turned into mistakes",
        lambda s: len(_harmed(s)),
        lambda s, colour: marks.rings(s, _harmed(s, MOST_RINGS), colour), spare(3),
    ),
)  # fmt: skip

QUANTITIES = (
    replace(SLOPES, draw=_draw_slopes),
    *steps.QUANTITIES,
    Quantity(
        "eta", r"\eta", "The learning rate",
        lambda s: float(s.outcome.settings["rate"]), None, UPDATE, is_answer=False,
    ),
    Quantity(
        "mistakes", r"|\mathcal{M}|", "The number of points on the wrong side or on the boundary",
        _mistakes, lambda s, colour: marks.rings(s, mistaken_rows(s), colour), MISTAKEN,
    ),
    *given(
        _is_run,
        Quantity(
            "E_P", r"E_\mathrm{P}", "The perceptron criterion: how wrong the mistakes are in all",
            lambda s: _measure(s, _shown_step(s))[1], None, MISTAKEN, brings=("mistakes",),
        ),
        *given(
            is_two_class,
            Quantity(
                "gradient", r"\nabla E_\mathrm{P}", "The gradient of the perceptron criterion",
                _gradient, None, MISTAKEN, brings=("mistakes",),
            ),
        ),
        *_OF_THE_UPDATE,
        *convergence.QUANTITIES,
    ),
)  # fmt: skip
