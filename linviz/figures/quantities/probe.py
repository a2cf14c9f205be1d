"""The quantities at the probe, which follow y(x) = f(a) with a = wᵀφ(x) (PRML 4.3)."""

from collections.abc import Callable, Iterator

import numpy as np

from linviz.figures.quantities import geometry, marks
from linviz.figures.quantities.quantity import Ink, Quantity, Value, columns, given, spare
from linviz.figures.quantities.weights import has_weights, is_one_line, line
from linviz.figures.shapes import Lines, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.generative import GenerativeFit

PROBED = spare(1)


def has_probe(snapshot: Snapshot) -> bool:
    return snapshot.probe is not None


def place(snapshot: Snapshot) -> Array:
    """(1, 2), where there is a probe."""
    assert snapshot.probe is not None
    return snapshot.probe


def is_impossible(snapshot: Snapshot, x: Array) -> bool:
    """Whether every class has zero density at the one point, so that it has no posterior."""
    fit = snapshot.fit
    return isinstance(fit, GenerativeFit) and bool(np.isneginf(fit.densities.log_density(x)).all())


def has_answer_at_probe(snapshot: Snapshot) -> bool:
    return has_probe(snapshot) and not is_impossible(snapshot, place(snapshot))


def at_probe(
    name: str,
    symbol: str,
    meaning: str,
    compute: Callable[[Snapshot], Value | None],
    colour: Ink = PROBED,
    is_answer: bool = True,
) -> Quantity:
    """One that has no shape of its own, and lights the probe."""
    return Quantity(
        name, symbol, meaning, compute, None, colour,
        brings=("x",), is_answer=is_answer, conditions=(has_probe,),
    )  # fmt: skip


def features(snapshot: Snapshot) -> Array:
    """(M,) φ(x)."""
    return snapshot.linear.basis.plotted()(place(snapshot))[0]


def scores(snapshot: Snapshot) -> Array:
    """(R,) a."""
    return snapshot.classifier.shown_scores(place(snapshot))[:, 0]


def posteriors(snapshot: Snapshot) -> Array:
    """(K,) p(C_k | x)."""
    return snapshot.classifier.posteriors(place(snapshot))[:, 0]


def distance(snapshot: Snapshot) -> float:
    return geometry.distance(line(snapshot), place(snapshot)[0])


def foot(snapshot: Snapshot) -> Array:
    return geometry.foot(line(snapshot), place(snapshot)[0])


def drop_line(snapshot: Snapshot, colour: Colour, width: float) -> Lines:
    return Lines([np.array([place(snapshot)[0], foot(snapshot)])], colour, width, dashed=True)


def _draw_distance(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    yield drop_line(snapshot, colour, 3.5)
    yield marks.midway(place(snapshot)[0], foot(snapshot), colour)


def draw_probe(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if snapshot.probe is not None:
        yield Markers(snapshot.probe, colour, snapshot.theme.paper, 21, 5, 2)


def _output(snapshot: Snapshot) -> Value:
    if not snapshot.classifier.has_posteriors:
        return columns(scores(snapshot))
    p = posteriors(snapshot)
    return p[0] if len(p) == 2 else p


QUANTITIES = given(
    has_probe,
    Quantity(
        "x", r"\mathbf{x}", "The place of the probe",
        lambda s: place(s)[0], draw_probe, PROBED, is_answer=False, needs_fit=False,
    ),
    *given(
        has_weights,
        at_probe(
            "phi", r"\boldsymbol{\phi}", "The features at the probe, starting with the constant 1",
            features, is_answer=False,
        ),
    ),
    *given(
        has_answer_at_probe,
        at_probe(
            "a", "a", "The score at the probe; a column if there are several",
            lambda s: columns(scores(s)),
        ),
        at_probe(
            "y", r"y(\mathbf{x})",
            "The output at the probe: the posterior if the model has one, or else the score",
            _output,
        ),
    ),
    *given(
        is_one_line,
        Quantity(
            "r", "r", "The signed distance from the boundary to the probe",
            distance, _draw_distance, spare(0),
        ),
        Quantity(
            "x_perp", r"\mathbf{x}_\perp", "The point of the boundary that is nearest the probe",
            foot, lambda s, colour: [marks.dot(s, foot(s), colour)], spare(2),
        ),
    ),
)  # fmt: skip
