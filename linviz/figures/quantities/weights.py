"""The quantities of any model with weights, and of its boundary (PRML §4.1.1, §4.1.2)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures import regions
from linviz.figures.quantities import geometry, marks
from linviz.figures.quantities.common import centre
from linviz.figures.quantities.geometry import ORIGIN
from linviz.figures.quantities.quantity import Quantity, columns, given, ink, spare
from linviz.figures.shapes import Arrow, Lines, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.linear import LinearClassifier


def has_weights(snapshot: Snapshot) -> bool:
    return isinstance(snapshot.classifier, LinearClassifier)


def has_one_score(snapshot: Snapshot) -> bool:
    return has_weights(snapshot) and len(snapshot.linear.weights) == 1


def is_one_line(snapshot: Snapshot) -> bool:
    straight = has_one_score(snapshot) and snapshot.linear.basis.is_linear
    return straight and geometry.is_line(line(snapshot))


def line(snapshot: Snapshot) -> Array:
    """(M,) the weights of the one score."""
    return snapshot.linear.weights[0]


def design(snapshot: Snapshot) -> Array:
    """(N, M) Φ."""
    return snapshot.linear.basis.plotted()(snapshot.fit.data.x)


def length(snapshot: Snapshot) -> float:
    """‖w‖, of every score's slopes together."""
    return float(np.hypot.reduce(np.abs(snapshot.linear.weights[:, 1:]), axis=None))


def offset(snapshot: Snapshot) -> float:
    """−w₀/‖w‖ (4.5)."""
    return -geometry.distance(line(snapshot), ORIGIN)


def offset_shapes(snapshot: Snapshot, colour: Colour, width: float) -> Iterator[Shape]:
    yield Markers(ORIGIN[None, :], colour, snapshot.theme.paper, 11, 5)
    yield Lines([np.array([ORIGIN, geometry.foot(line(snapshot), ORIGIN)])], colour, width, True)


def _draw_offset(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if is_one_line(snapshot):
        yield from offset_shapes(snapshot, colour, 3.5)
        yield marks.midway(ORIGIN, geometry.foot(line(snapshot), ORIGIN), colour)


def draw_boundary(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return marks.boundary(snapshot, snapshot.classifier, colour)


def _score_on_boundary(snapshot: Snapshot) -> float | None:
    return 0.0 if has_one_score(snapshot) and snapshot.classifier.rule.is_plain else None


def _normal(snapshot: Snapshot, weights: Array, colour: Colour) -> Iterator[Shape]:
    """It stands on the line, as near as it can to the middle of the points."""
    if snapshot.linear.basis.is_linear and geometry.is_line(weights):
        foot = geometry.foot(weights, centre(snapshot))
        yield from marks.pointer(snapshot, foot, weights[1:], colour)


def _draw_slopes(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if has_one_score(snapshot):
        yield from _normal(snapshot, line(snapshot), colour)


def _on_boundary(snapshot: Snapshot) -> Array:
    """x_A and x_B, either side of the middle of the points, by as much as those are spread."""
    weights, x = line(snapshot), snapshot.fit.data.x
    spread = np.sqrt((x[:, 0].var() + x[:, 1].var()) / 2) or 1.0
    along = spread * geometry.unit_normal(weights)[::-1] * [-1, 1]
    return geometry.foot(weights, centre(snapshot)) + np.array([along, -along])


def _boundary_point(name: str, symbol: str, meaning: str, index: int) -> Quantity:
    return Quantity(
        name, symbol, meaning, lambda s: _on_boundary(s)[index],
        lambda s, colour: [marks.dot(s, _on_boundary(s)[index], colour)], spare(1),
    )  # fmt: skip


def _draw_chord(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    tip, tail = _on_boundary(snapshot)
    yield Arrow(tail, tip, colour, width=marks.BOLD)


def has_class_scores(snapshot: Snapshot) -> bool:
    return len(snapshot.linear.weights) > 1 and not snapshot.is_vote


def _first_against_second(snapshot: Snapshot) -> LinearClassifier:
    """The difference of their scores (4.10), in which what the rows share cancels."""
    rows = snapshot.linear.scaled_weights
    return LinearClassifier(snapshot.linear.basis, rows[:1] - rows[1:2])


def _draw_tie(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """All of where the two scores are equal, even where a third beats them."""
    if snapshot.classifier.cuts(snapshot.viewport.landmarks) is None:  # not cells of bits
        tie = _first_against_second(snapshot)
        yield from marks.lines(regions.zero_lines(tie, snapshot.grid)[0], colour, dashed=True)
        yield from _normal(snapshot, tie.weights[0], colour)


SLOPES = Quantity(
    "w", r"\mathbf{w}", "The weights without the bias; a column for each score if there are "
    "several", lambda s: columns(s.linear.weights[:, 1:]), _draw_slopes, conditions=(has_weights,),
)  # fmt: skip
DESIGN = Quantity(
    "Phi", r"\boldsymbol{\Phi}", "The design matrix, with a row of features for each point",
    design, is_answer=False, conditions=(has_weights,),
)  # fmt: skip
ALL_WEIGHTS = Quantity(
    "W_tilde", r"\tilde{\mathbf{W}}", "The weights, bias first, with a column for each score",
    lambda s: s.linear.weights.T, draw_boundary, ink, conditions=(has_weights,),
)  # fmt: skip

QUANTITIES = (
    SLOPES,
    *given(
        has_weights,
        Quantity(
            "w0", "w_0", "The bias; one for each score if there are several",
            lambda s: columns(s.linear.weights[:, 0]), _draw_offset, spare(3),
        ),
        Quantity(
            "w_norm", r"\|\mathbf{w}\|", "The length of the weights without the bias",
            length, brings=("w",),
        ),
        Quantity(
            "M", "M", "The number of features, counting the constant",
            lambda s: len(s.linear.basis.names), is_answer=False,
        ),
        *given(
            has_class_scores,
            Quantity(
                "w_gap", r"\mathbf{w}_1 - \mathbf{w}_2",
                "The first class's weights less the second's, among three or more",
                lambda s: _first_against_second(s).weights[0, 1:], _draw_tie,
            ),
            Quantity(
                "w0_gap", "w_{10} - w_{20}",
                "The first class's bias less the second's, among three or more",
                lambda s: _first_against_second(s).weights[0, 0], brings=("w_gap",),
            ),
        ),
    ),
    *given(
        has_one_score,
        Quantity(
            "w_tilde", r"\tilde{\mathbf{w}}", "The weights of the one score, bias first",
            line, brings=("w",),
        ),
    ),
    ALL_WEIGHTS,
    DESIGN,
    Quantity(
        "boundary", r"\text{boundary}", "The decision boundary; its value is the score there",
        _score_on_boundary, draw_boundary, ink,
    ),
    *given(
        is_one_line,
        Quantity(
            "offset", r"-w_0 / \|\mathbf{w}\|",
            "The signed distance from the origin to the boundary", offset, _draw_offset, spare(3),
        ),
        _boundary_point("x_A", r"\mathbf{x}_\mathrm{A}", "A point on the boundary", 0),
        _boundary_point("x_B", r"\mathbf{x}_\mathrm{B}", "Another point on the boundary", 1),
        Quantity(
            "x_AB", r"\mathbf{x}_\mathrm{A} - \mathbf{x}_\mathrm{B}",
            "The way from one point on the boundary to the other",
            lambda s: np.subtract(*_on_boundary(s)), _draw_chord, spare(0), brings=("x_A", "x_B"),
        ),
    ),
)  # fmt: skip
