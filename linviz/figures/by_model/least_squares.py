"""Least squares: outputs that sum to 1 without being probabilities, and masking."""

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.any_model import means_line, probe_along
from linviz.figures.by_model.illustration import Illustration, Layer, Sections
from linviz.figures.numerals import added_up, number
from linviz.figures.quantities import least_squares
from linviz.figures.quantities.marks import sample
from linviz.figures.quantities.steps import of_member
from linviz.figures.sections import Block, Chart, Section, Table
from linviz.figures.shapes import Lines, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.jobs import checkpoint
from linviz.models.data import Array
from linviz.models.least_squares import fisher_targets
from linviz.text import tr


def _along_line(snapshot: Snapshot) -> Plot:
    data, theme = snapshot.fit.data, snapshot.theme
    centre, direction, distances = charts.line_through(snapshot.fit)
    outputs = least_squares.outputs(snapshot, centre + np.outer(distances, direction))
    one_hot = len(outputs) > 1
    rows = sample(data)
    targets = np.ones(len(rows)) if one_hot else fisher_targets(data)[rows, 0]
    limits = charts.limits_of(distances, np.concatenate([outputs.ravel(), targets, [0]]))
    levels = [charts.level(y, limits) for y in ((0, 1) if one_hot else (0,))]
    places = charts.curve((data.x[rows] - centre) @ direction, targets)
    dots = charts.dots(snapshot, data, rows, places, 7)
    shapes: list[Shape] = [Lines(levels, theme.muted, dashed=True), *dots]
    for output, colour in zip(outputs, snapshot.colours if one_hot else [theme.ink], strict=True):
        shapes.append(Lines([charts.curve(distances, output)], colour, 2.5))
    shapes += probe_along(snapshot, centre, direction, limits)
    return Plot(limits, shapes, (tr("along the dashed line"), ""))


def _numbers(snapshot: Snapshot) -> list[Block]:
    outputs = least_squares.at_points(snapshot)
    rows = [
        [tr("Sum-of-squares error"), number(least_squares.error(snapshot))],
        [
            # Translate as a row's heading, before a range such as −0.2 to 1.3.
            tr("Outputs range over"),
            tr("{low} to {high}", low=number(outputs.min()), high=number(outputs.max())),
        ],
    ]
    if not least_squares.is_one_hot(snapshot):
        return [Table([], rows), tr("With Fisher's coding, w has Fisher's direction.")]
    checkpoint()
    # Translate as a row's heading, before a number.
    rows.append([tr("Outputs sum to"), number(outputs.sum(axis=1).mean())])
    outside = np.count_nonzero(least_squares.leave_the_range(outputs))
    verdict = tr(
        "At {count:,} of the points they leave [0, 1]: they are not probabilities.", count=outside
    )
    return [
        Table([], rows),
        verdict if outside else tr("Nothing keeps them within [0, 1] elsewhere."),
    ]


def _sections(snapshot: Snapshot) -> Sections:
    if not snapshot.is_vote:
        yield Chart("outputs", tr("Outputs y(x)"), lambda: _along_line(snapshot))
    yield Section(
        "error", tr("Error and outputs · PRML (4.15)"), lambda: _numbers(of_member(snapshot))
    )


def _probe(snapshot: Snapshot) -> list[Block]:
    if snapshot.is_vote or not least_squares.is_one_hot(snapshot):
        return []
    outputs = least_squares.at_the_probe(snapshot)
    return [tr("Outputs: {terms} = {total}", terms=added_up(outputs), total=number(outputs.sum()))]


def _targets(snapshot: Snapshot) -> Array:
    """Of two one-hot outputs the score is the first less the second, so its targets are ±1."""
    data = snapshot.fit.data
    if data.n_classes > 2:
        return np.ones(data.n_classes)
    return np.array([1, -1]) * (
        1.0 if least_squares.is_one_hot(snapshot) else len(data) / data.counts
    )


ILLUSTRATION = Illustration(
    (Layer("section-line", "Line through the data", means_line, applies=lambda s: not s.is_vote),),
    _sections,
    probe=_probe,
    targets=_targets,
    own_loss=lambda snapshot: "squared" if least_squares.is_one_hot(snapshot) else None,
)
