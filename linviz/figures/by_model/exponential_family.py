"""The exponential family: its support, its densities and its natural parameters."""

import numpy as np

from linviz.figures.by_model import charts, generative
from linviz.figures.by_model.any_model import class_table
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.numerals import number
from linviz.figures.points import MOST_RINGS
from linviz.figures.sections import Block, Section, Table
from linviz.figures.shapes import Fill, Label, Lines, Markers
from linviz.figures.snapshot import Snapshot
from linviz.figures.viewport import Grid
from linviz.jobs import checkpoint
from linviz.models.exponential_family import Family
from linviz.models.generative import GenerativeFit

# Contours lie this far below the peak's log density: 1σ and 2σ, for the bell-shaped families.
DROPS = {"gaussian": (0.5, 2.0), "poisson": (0.5, 2.0), "exponential": (1.0, 2.0, 3.0)}
MOST_LATTICE = 4000


def _family(snapshot: Snapshot) -> Family:
    return snapshot.fit_as(GenerativeFit).densities


def _outside(snapshot: Snapshot) -> Drawn:
    assert snapshot.fit.support is not None
    left, right, bottom, top = snapshot.viewport.limits
    x, y = min(max(0, left), right), min(max(0, bottom), top)
    outline = np.array([[left, bottom], [right, bottom], [right, y], [x, y], [x, top], [left, top]])
    yield Fill([outline], snapshot.theme.tint(snapshot.theme.muted, 0.25))
    if left < 0 and bottom < 0:
        yield Label(
            snapshot.viewport.low,
            "outside the support",
            snapshot.theme.muted,
            (8, -8),
            backed=False,
        )
    flagged = snapshot.scene.points[~snapshot.fit.support(snapshot.scene.points)][:MOST_RINGS]
    yield Markers(flagged, None, snapshot.theme.accent, 22, 7, 1.5)


def _lattice(snapshot: Snapshot) -> Drawn:
    view = snapshot.viewport
    low, high = np.maximum(np.ceil(view.low), 0), np.floor(view.low + view.span)
    if (high >= low).all() and (high - low + 1).prod() <= MOST_LATTICE:
        x, y = np.meshgrid(*(np.arange(a, b + 0.5) for a, b in zip(low, high, strict=True)))
        yield Markers(charts.curve(x.ravel(), y.ravel()), snapshot.theme.muted, None, 3.5)
    data = snapshot.fit.data
    rows = charts.sample(data)
    moves = np.stack([snapshot.scene.points[data.rows[rows]], data.x[rows]], axis=1)
    yield Lines([move for move in moves if (move[0] != move[1]).any()], snapshot.theme.muted)


def _contours(snapshot: Snapshot) -> Drawn:
    family = _family(snapshot)
    drops, colours = DROPS[family.name], map(snapshot.theme.deep, snapshot.colours)
    if family.name == "gaussian":
        for mean, colour in zip(family.means, colours, strict=True):
            circles = [mean + family.scale * np.sqrt(2 * drop) * charts.CIRCLE for drop in drops]
            yield Lines(circles, colour, 2)
        return
    grid = Grid(snapshot.viewport, 2 * snapshot.grid.cell)
    peaks = np.maximum(family.means - 0.5, 0) * (family.name == "poisson")
    heights = family.log_density(peaks).diagonal()
    outside = grid.points.min(axis=1) < 0
    for field, peak, colour in zip(family.log_density(grid.points), heights, colours, strict=True):
        checkpoint()
        paths = [path for drop in drops for path in grid.contours(field, peak - drop, outside)]
        yield Lines(paths, colour, 2)


def _parameters(snapshot: Snapshot) -> list[Block]:
    family = _family(snapshot)
    values = np.column_stack([family.priors, family.natural, family.log_g])
    return [
        class_table(snapshot, ["π", "λ₁", "λ₂", "ln g"], values),
        Table([], [["Shared scale s", number(family.scale)]]),
        generative.likelihood_table(snapshot),
    ]


def _sections(snapshot: Snapshot) -> Sections:
    yield Section("parameters", "Natural parameters · PRML 4.84", lambda: _parameters(snapshot))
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
            applies=lambda snapshot: _family(snapshot).name == "poisson",
            beneath=True,
        ),
        Layer("density-contours", "Density contours", _contours),
        generative.MEANS_LINE,
    ),
    sections=_sections,
)
