"""Naive Bayes: two thresholds, four cells, and what assuming independence costs."""

import numpy as np

from linviz.figures.by_model import generative
from linviz.figures.by_model.any_model import class_table
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.handles import knob
from linviz.figures.quantities import naive_bayes
from linviz.figures.quantities.generative import priors
from linviz.figures.sections import Block, Cell, Section, Table
from linviz.figures.shapes import Handle, Label, Lines
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array
from linviz.models.naive_bayes import CELLS
from linviz.models.settings import Values
from linviz.text import plural, tr

MOST_LISTED = 6  # classes whose counts fit in a corner


def _thresholds(snapshot: Snapshot) -> Drawn:
    lines = [naive_bayes.threshold_line(snapshot, axis) for axis in (0, 1)]
    yield Lines(lines, snapshot.theme.accent, 2, dashed=True)
    for axis, line in enumerate(lines):

        def move(to: Array, axis: int = axis) -> Values:
            return {f"threshold{axis + 1}": to[axis]}

        grip = line[0] + 0.94 * (line[1] - line[0])
        yield knob(snapshot, grip)
        yield Handle(grip[None, :], move, tr("Drag to move this threshold"))
        yield Handle(line, move, tr("Drag to move this threshold"))


def _counts(snapshot: Snapshot) -> Drawn:
    """In each cell's outer corner."""
    densities = naive_bayes.densities(snapshot)
    view, classes = snapshot.viewport, snapshot.fit.data.classes
    for cell, bits in enumerate(CELLS):
        corner = view.low + bits * view.span
        if densities.bits.cell(corner[None, :])[0] != cell:
            continue  # this cell is out of view
        counts = naive_bayes.counts(snapshot)[:, cell]
        lines = [f"b = ({bits[0]}, {bits[1]})"]
        if len(classes) <= MOST_LISTED:
            lines += [
                f"{snapshot.name(k)[:16]}: {n:,}" for k, n in zip(classes, counts, strict=True)
            ]
        else:
            lines.append(plural("{count:,} point", "{count:,} points", counts.sum()))
        for row, text in enumerate(lines):
            # Each line hangs from its own place, so that all of them keep to the same edge.
            down = 21 * (row if bits[1] else row + 1 - len(lines))
            at = corner - (0, down * view.pixel[1])
            yield Label(
                at, text, snapshot.theme.ink, (-6 if bits[0] else 6, 6 if bits[1] else -6), 15
            )


def _independence(snapshot: Snapshot) -> list[Block]:
    observed, products = naive_bayes.observed(snapshot), naive_bayes.products(snapshot)
    rows: list[list[str | Cell]] = []
    for k, label in enumerate(snapshot.fit.data.classes):
        # Translate as rows: the shares observed, and the product of the two bits' probabilities.
        for name, values in ((tr("observed"), observed[k]), (tr("product"), products[k])):
            heading = Cell(name, snapshot.colour(label), snapshot.style(label))
            rows.append([heading, *(f"{p:.2f}" for p in values)])
    return [Table(["b₁ b₂", *(f"{b1} {b2}" for b1, b2 in CELLS)], rows)]


def _parameters(snapshot: Snapshot) -> list[Block]:
    values = np.column_stack([priors(snapshot), naive_bayes.mu(snapshot)])
    return [
        class_table(snapshot, [tr("prior π"), "b₁ = 1", "b₂ = 1"], values),
        generative.likelihood_table(snapshot),
    ]


def _sections(snapshot: Snapshot) -> Sections:
    yield Section("parameters", tr("How often each bit is 1"), lambda: _parameters(snapshot))
    yield Section("independence", tr("Observed against product"), lambda: _independence(snapshot))


def _probe(snapshot: Snapshot) -> list[Block]:
    return ["b = ({}, {})".format(*naive_bayes.bits(snapshot))]


ILLUSTRATION = Illustration(
    (
        Layer("thresholds", "Thresholds", _thresholds),
        Layer("cell-counts", "Counts in each cell", _counts),
    ),
    _sections,
    summary=lambda snapshot: tr("Drag a threshold to change the bits."),
    probe=_probe,
)
