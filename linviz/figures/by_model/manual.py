"""The geometry of a linear discriminant (PRML Figure 4.1), with handles to draw it by."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.handles import line_handles, normal_arrow
from linviz.figures.labels import arrow_labels, clearest
from linviz.figures.numerals import number
from linviz.figures.quantities import geometry, manual, probe
from linviz.figures.quantities.geometry import ORIGIN
from linviz.figures.quantities.manual import Normal
from linviz.figures.quantities.marks import MOST_POINTS
from linviz.figures.quantities.weights import is_one_line, length, offset, offset_shapes
from linviz.figures.sections import Block, Section, Table
from linviz.figures.shapes import Label, Lines, Markers
from linviz.figures.snapshot import Snapshot
from linviz.jobs import checkpoint
from linviz.models.data import Array
from linviz.models.settings import Values
from linviz.models.votes import Votes
from linviz.text import tr


def _handles(snapshot: Snapshot) -> Drawn:
    lines = snapshot.linear.weights
    normals = manual.normals(snapshot)
    anchors = np.tile(snapshot.viewport.centre, (len(lines), 1))
    for row, normal in normals.items():
        if snapshot.viewport.contains(normal.foot):
            anchors[row] = normal.foot
    for row, normal in normals.items():
        checkpoint()
        yield from _line_handles(snapshot, anchors, row, normal)


def _line_handles(snapshot: Snapshot, anchors: Array, row: int, normal: Normal) -> Drawn:
    lines, votes = snapshot.linear.weights, snapshot.classifier

    def placed(through: Array, slopes: Array) -> Values:
        new_lines, new_anchors = lines.copy(), anchors.copy()
        new_lines[row], new_anchors[row] = (-slopes @ through, *slopes), through
        return {"weights": new_lines, "anchors": new_anchors}

    first = snapshot.fit.data.classes[votes.contests[row][0] if isinstance(votes, Votes) else row]
    colour = snapshot.theme.ink if len(lines) == 1 else snapshot.colour(first)
    if len(lines) > 1 and not snapshot.is_vote:  # this line is no boundary, but can be grabbed
        yield Lines(
            [snapshot.viewport.line(normal.foot, normal.w[::-1] * [-1, 1])], colour, 1, True
        )
    yield from line_handles(snapshot, normal, colour, placed)


@lru_cache(maxsize=1)  # two layers share them
def _labels(snapshot: Snapshot) -> dict[str, Label]:
    """Placed together, so that they keep off each other, the lines and the points."""
    weights, view, theme = snapshot.linear.weights[0], snapshot.viewport, snapshot.theme
    normal = manual.normals(snapshot)[0]
    ends = [ORIGIN] if snapshot.probe is None else [ORIGIN, snapshot.probe[0]]
    strokes = [np.linspace(x, geometry.foot(weights, x), 30) for x in ends]
    strokes.append(np.linspace(normal.foot, normal.tip, 20))
    start, end = view.line(normal.foot, normal.w[::-1] * [-1, 1])
    strokes.append(np.linspace(start, end, 150))
    marks = np.vstack([*strokes, snapshot.scene.points[:MOST_POINTS]])

    across = normal.w / view.pixel * (1, -1)  # as the screen sees w
    across /= np.hypot(*across)
    along = np.array([across[1], -across[0]])
    named = arrow_labels(view, [normal_arrow(normal, theme.ink)], snapshot.scene.points)
    labels = {"w": named[0]} if named else {}

    def place(key: str, text: str, colour: str, spots: list[tuple[Array, Array]]) -> None:
        label, choices = Label(ORIGIN, text, colour, size=16), np.reshape(spots, (-1, 4))
        labels[key] = clearest(view, label, choices, marks, list(labels.values()))

    def round_about(x: Array, away: Array) -> list[tuple[Array, Array]]:
        ways = (away, away + along, away - along, -away, along - away, -along - away)
        return [(x, gap * way) for gap in (15, 42) for way in ways]

    def measure(key: str, text: str, colour: str, x: Array) -> Array:
        away = across if geometry.distance(weights, x) >= 0 else -across
        middle = (x + geometry.foot(weights, x)) / 2
        place(key, text, colour, [(middle, -8 * along), (middle, 8 * along), *round_about(x, away)])
        return away

    measure("offset", f"−w₀/‖w‖ = {number(offset(snapshot))}", theme.muted, ORIGIN)
    for x in ends[1:]:
        away = measure("r", f"r = {number(probe.distance(snapshot))}", theme.accent, x)
        place("foot", "x⊥", theme.accent, round_about(geometry.foot(weights, x), -0.6 * away))
    return labels


def _offset(snapshot: Snapshot) -> Drawn:
    yield from offset_shapes(snapshot, snapshot.theme.muted, 2)
    yield _labels(snapshot)["offset"]


def _probe_foot(snapshot: Snapshot) -> Drawn:
    theme = snapshot.theme
    yield probe.drop_line(snapshot, theme.accent, 2)
    yield Markers(probe.foot(snapshot)[None, :], theme.accent, theme.paper, 9)
    yield _labels(snapshot)["r"]
    yield _labels(snapshot)["foot"]


def _sections(snapshot: Snapshot) -> Sections:
    if is_one_line(snapshot):
        rows = [
            [tr("Length ‖w‖"), number(length(snapshot))],
            [tr("Offset −w₀/‖w‖"), number(offset(snapshot))],
        ]
        yield Section("geometry", tr("Geometry · PRML (4.5)"), lambda: [Table([], rows)])


def _probe(snapshot: Snapshot) -> Iterator[Block]:
    if is_one_line(snapshot):
        yield f"r = y(x)/‖w‖ = {number(probe.distance(snapshot))}"
        yield f"x⊥ = x − r w/‖w‖ = {snapshot.position(probe.foot(snapshot))}"


ILLUSTRATION = Illustration(
    layers=(
        Layer("normal", "Normal w", _handles),
        Layer("offset", "Offset from the origin", _offset, applies=is_one_line),
        Layer(
            "foot",
            "Probe's distance",
            _probe_foot,
            applies=lambda snapshot: is_one_line(snapshot) and snapshot.probe is not None,
        ),
    ),
    sections=_sections,
    summary=lambda snapshot: tr("Drag the line, or the tip of w.") * snapshot.shows("normal"),
    probe=_probe,
    normal_layer="normal",
)
