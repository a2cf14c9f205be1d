"""The exponential family: its support, its densities and its natural parameters."""

import numpy as np

from linviz.figures.by_model import charts, generative
from linviz.figures.by_model.any_model import class_table
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.numerals import number
from linviz.figures.points import MOST_RINGS
from linviz.figures.quantities.exponential_family import contours, family
from linviz.figures.quantities.generative import priors
from linviz.figures.quantities.marks import sample
from linviz.figures.sections import Block, Section, Table
from linviz.figures.shapes import Fill, Label, Lines, Markers
from linviz.figures.snapshot import Snapshot
from linviz.text import tr

MOST_LATTICE = 4000


def _outside(snapshot: Snapshot) -> Drawn:
    assert snapshot.fit.support is not None
    left, right, bottom, top = snapshot.viewport.limits
    x, y = min(max(0, left), right), min(max(0, bottom), top)
    outline = np.array([[left, bottom], [right, bottom], [right, y], [x, y], [x, top], [left, top]])
    yield Fill([outline], snapshot.theme.tint(snapshot.theme.muted, 0.25))
    if left < 0 and bottom < 0:
        corner, muted = snapshot.viewport.low, snapshot.theme.muted
        yield Label(corner, tr("outside the support"), muted, (8, -8), backed=False)
    flagged = snapshot.scene.points[~snapshot.fit.support(snapshot.scene.points)][:MOST_RINGS]
    yield Markers(flagged, None, snapshot.theme.accent, 22, 7, 1.5)


def _lattice(snapshot: Snapshot) -> Drawn:
    view = snapshot.viewport
    low, high = np.maximum(np.ceil(view.low), 0), np.floor(view.low + view.span)
    if (high >= low).all() and (high - low + 1).prod() <= MOST_LATTICE:
        x, y = np.meshgrid(*(np.arange(a, b + 0.5) for a, b in zip(low, high, strict=True)))
        yield Markers(charts.curve(x.ravel(), y.ravel()), snapshot.theme.muted, None, 3.5)
    data = snapshot.fit.data
    rows = sample(data)
    moves = np.stack([snapshot.scene.points[data.rows[rows]], data.x[rows]], axis=1)
    yield Lines([move for move in moves if (move[0] != move[1]).any()], snapshot.theme.muted)


def _contours(snapshot: Snapshot) -> Drawn:
    for paths, colour in zip(contours(snapshot), snapshot.colours, strict=True):
        yield Lines(paths, snapshot.theme.deep(colour), 2)


def _parameters(snapshot: Snapshot) -> list[Block]:
    fitted = family(snapshot)
    values = np.column_stack([priors(snapshot), fitted.natural, fitted.log_g])
    return [
        class_table(snapshot, ["π", "λ: x₁", "λ: x₂", "ln g"], values),
        Table([], [[tr("Shared scale s"), number(fitted.scale)]]),
        generative.likelihood_table(snapshot),
    ]


def _sections(snapshot: Snapshot) -> Sections:
    yield Section(
        "parameters", tr("Natural parameters · PRML (4.84)"), lambda: _parameters(snapshot)
    )
    yield generative.densities_chart(snapshot)


ILLUSTRATION = Illustration(
    layers=(
        Layer(
            "support",
            "Support",
            _outside,
            applies=lambda snapshot: snapshot.fit.support is not None,
        ),
        Layer(
            "lattice",
            "Lattice",
            _lattice,
            applies=lambda snapshot: family(snapshot).name == "poisson",
            beneath=True,
        ),
        Layer("density-contours", "Density contours", _contours),
        generative.MEANS_LINE,
    ),
    sections=_sections,
)
