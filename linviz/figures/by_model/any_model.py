"""Pictures that belong to a setting or the scene, whichever model is in use."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Drawn, Layer, Sections
from linviz.figures.handles import knob
from linviz.figures.labels import name_tag, point_label
from linviz.figures.numerals import SUBSCRIPT, feature_name, numbers
from linviz.figures.quantities.geometry import CIRCLE
from linviz.figures.quantities.marks import sample
from linviz.figures.sections import Cell, Chart, Table
from linviz.figures.shading import hatching, region_fills
from linviz.figures.shapes import Handle, Label, Lines, Markers, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.viewport import Grid, Viewport
from linviz.models.classifier import UNDECIDED
from linviz.models.data import Array
from linviz.models.features import Basis, Bumps, Polynomial
from linviz.models.linear import LinearClassifier
from linviz.models.settings import Values
from linviz.models.votes import Votes
from linviz.scene.view import Limits
from linviz.text import tr


def weight_names(basis: Basis) -> list[str]:
    """w₀, w₁, w₂ for a line; otherwise each weight goes by its feature."""
    return ["w₀", "w₁", "w₂"] if basis.is_linear else list(map(feature_name, basis.names))


def row_cells(snapshot: Snapshot, named: bool = True) -> list[Cell]:
    """A heading for each row of weights."""
    classifier, classes = snapshot.classifier, snapshot.fit.data.classes
    names = classifier.row_names(snapshot.outcome.class_names)
    if not isinstance(classifier, Votes):
        return [snapshot.cell(label, named) for label in classes[: len(names)]]

    def rival(k: int) -> str:
        # Translate to follow a class's marker: against all other classes, or against class 2.
        return tr("vs rest") if k < 0 else tr("vs {key}", key=classes[k] + 1)

    return [
        Cell(
            name if named else rival(second),
            snapshot.colours[first],
            snapshot.style(classes[first]),
        )
        for name, (first, second) in zip(names, classifier.contests, strict=True)
    ]


def class_table(snapshot: Snapshot, header: Sequence[str], values: Array) -> Table:
    """A row of numbers for each class."""
    rows = zip(snapshot.fit.data.classes, values, strict=True)
    return Table(["", *header], [(snapshot.cell(label), *numbers(row)) for label, row in rows])


def means_line(snapshot: Snapshot) -> Drawn:
    centre, direction, distances = charts.line_through(snapshot.fit)
    yield Lines([centre + np.outer(distances[[0, -1]], direction)], snapshot.theme.muted, 1.5, True)


def probe_along(snapshot: Snapshot, centre: Array, direction: Array, limits: Limits) -> list[Shape]:
    """Where the probe falls on a chart of what happens along a line."""
    if snapshot.probe is None:
        return []
    place = float((snapshot.probe[0] - centre) @ direction)
    return [Lines([charts.upright(place, limits)], snapshot.theme.accent, 2)]


def _bumps(snapshot: Snapshot) -> Drawn:
    basis = snapshot.linear.basis
    assert isinstance(basis, Bumps)
    circles = [centre + basis.width * CIRCLE for centre in basis.centres]
    yield Lines(circles, snapshot.theme.accent, 1.0, dashed=True)
    yield knob(snapshot, basis.centres)
    names: list[Label] = []
    for j, centre in enumerate(basis.centres):

        def move(to: Array, j: int = j) -> Values:
            return {"centres": [to if i == j else other for i, other in enumerate(basis.centres)]}

        name = Label(centre, f"φ{j + 1}".translate(SUBSCRIPT), snapshot.theme.accent, size=16)
        names.append(point_label(snapshot.viewport, name, snapshot.scene.points, names))
        yield names[-1]
        yield Handle(centre[None, :], move, tr("Drag to move this bump"))


def _voters(snapshot: Snapshot) -> Drawn:
    classifier = snapshot.classifier
    assert isinstance(classifier, Votes)
    lines, classes = regions.zero_lines(classifier, snapshot.grid), snapshot.fit.data.classes
    for row, ((first, second), paths) in enumerate(zip(classifier.contests, lines, strict=True)):
        yield Lines(paths, snapshot.colours[first], 1.5, dashed=True)
        if second >= 0 and len(lines) == 3:  # a colour names only one class of a pair
            name = tr("{first} v {second}", first=classes[first] + 1, second=classes[second] + 1)
            yield from name_tag(snapshot, paths, name, snapshot.theme.ink, row % 2, is_beside=False)


def _guess(snapshot: Snapshot) -> Drawn:
    line = LinearClassifier(Polynomial(), np.array(snapshot.scene.shared["weights"][:1]))
    for ends in regions.zero_lines(line, snapshot.grid)[0]:
        yield Lines([ends], snapshot.theme.muted, 2.5, dashed=True)
        yield Label(ends[0] + 0.12 * (ends[1] - ends[0]), tr("drawn by hand"), snapshot.theme.muted)


def _has_guess(snapshot: Snapshot) -> bool:
    is_the_model = "anchors" in snapshot.outcome.settings and not snapshot.view.concealed
    return "weights" in snapshot.scene.shared and not is_the_model


def _count_bumps(snapshot: Snapshot) -> int:
    classifier = snapshot.fit.classifier
    if isinstance(classifier, LinearClassifier) and isinstance(classifier.basis, Bumps):
        return len(classifier.basis.centres)
    return 0


def _has_few_voters(snapshot: Snapshot) -> bool:
    classifier = snapshot.fit.classifier
    return isinstance(classifier, Votes) and len(classifier.contests) <= regions.MOST_CUTS


ANY_MODEL_LAYERS = (
    Layer("bumps", "Bump centres", _bumps, applies=lambda snapshot: _count_bumps(snapshot) > 0),
    Layer("voters", "Each two-class line", _voters, applies=_has_few_voters),
    Layer("guess", "Hand-drawn line", _guess, applies=_has_guess, is_guess=True),
)


def any_model_charts(snapshot: Snapshot) -> Sections:
    if _count_bumps(snapshot) == 2:
        yield Chart(
            "feature-space", tr("Feature space"), lambda: _feature_space(snapshot), tall=True
        )


def _feature_space(snapshot: Snapshot) -> Plot:
    """The same weights on the axes φ₁ and φ₂, where the boundary is straight."""
    theme, data, basis = snapshot.theme, snapshot.fit.data, snapshot.linear.basis
    viewport = Viewport((-0.05, 1.05, -0.05, 1.05), 300, 300)
    parts = regions.partition(replace(snapshot.linear, basis=Polynomial()), Grid(viewport, 4))
    rows = sample(data)
    shapes: list[Shape] = [
        *region_fills(parts, snapshot.colours, theme),
        *hatching(parts.regions.get(UNDECIDED, []), theme),
        Lines(parts.boundaries, theme.ink, 2.5),
        *charts.dots(snapshot, data, rows, basis(data.x[rows])[:, 1:], 9),
    ]
    if snapshot.probe is not None:
        shapes.append(Markers(basis(snapshot.probe)[:, 1:], theme.accent, theme.paper, 15, 5))
    return Plot(viewport.limits, shapes, ("φ₁", "φ₂"))
