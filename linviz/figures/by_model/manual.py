"""The geometry of a linear discriminant (PRML Figure 4.1), with handles to draw it by."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.any_model import arrow_scale, is_line, knob
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.labels import arrow_labels, clearest
from linviz.figures.numerals import number
from linviz.figures.sections import Block, Section, Table
from linviz.figures.shapes import Arrow, Handle, Knob, Label, Lines, Markers
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.jobs import checkpoint
from linviz.models.data import Array
from linviz.models.settings import Values
from linviz.models.votes import Votes

ORIGIN = np.zeros(2)


@dataclass(frozen=True, eq=False)
class Normal:
    """The arrow w, standing on its line."""

    foot: Array
    w: Array
    scale: float

    @property
    def tip(self) -> Array:
        return self.foot + self.scale * self.w


def _distance(weights: Array, x: Array) -> float:
    """r = y(x) / ‖w‖ (4.7)."""
    return float((weights[0] + weights[1:] @ x) / np.hypot(*weights[1:]))


def _foot(weights: Array, x: Array) -> Array:
    """x⊥ (4.6)."""
    return x - _distance(weights, x) * (weights[1:] / np.hypot(*weights[1:]))


def _is_one_line(snapshot: Snapshot) -> bool:
    return not snapshot.is_vote and is_line(snapshot.linear.weights[0])


def _normal(snapshot: Snapshot, row: int) -> Normal:
    """At its anchor if that is in view, or else as near the middle as the line comes."""
    weights, view = snapshot.linear.weights[row], snapshot.viewport
    anchors = snapshot.outcome.settings["anchors"] or ()
    foot = _foot(weights, np.array(anchors[row]) if row < len(anchors) else view.centre)
    if not view.contains(foot):
        foot = _foot(weights, view.centre)
    return Normal(foot, weights[1:], arrow_scale(view, foot, weights[1:]))


def _handles(snapshot: Snapshot) -> Drawn:
    lines = snapshot.linear.weights
    normals = {row: _normal(snapshot, row) for row in range(len(lines)) if is_line(lines[row])}
    anchors = np.tile(snapshot.viewport.centre, (len(lines), 1))
    for row, normal in normals.items():
        if snapshot.viewport.contains(normal.foot):
            anchors[row] = normal.foot
    for row, normal in normals.items():
        checkpoint()
        yield from _line_handles(snapshot, anchors, row, normal)


def _line_handles(snapshot: Snapshot, anchors: Array, row: int, normal: Normal) -> Drawn:
    lines, view, foot, w = snapshot.linear.weights, snapshot.viewport, normal.foot, normal.w

    def placed(through: Array, slopes: Array) -> Values:
        new_lines, new_anchors = lines.copy(), anchors.copy()
        new_lines[row], new_anchors[row] = (-slopes @ through, *slopes), through
        return {"weights": new_lines, "anchors": new_anchors}

    def slide(to: Array) -> Values:
        return placed(to, w)

    def turn(to: Array) -> Values:
        return placed(foot, (to - foot) / normal.scale) if (to != foot).any() else {}

    votes = snapshot.classifier
    first = snapshot.fit.data.classes[votes.contests[row][0] if isinstance(votes, Votes) else 0]
    colour = snapshot.theme.ink if len(lines) == 1 else snapshot.colour(first)
    # The tip's knob is a ring, so that the arrow's head shows through it.
    yield Knob(normal.tip[None, :], None, snapshot.theme.accent, 30, 0, 3)
    yield (arrow := _arrow(normal, colour))
    yield from arrow_labels(view, [arrow], snapshot.scene.points)
    yield knob(snapshot, foot)
    yield Handle(normal.tip[None, :], turn, "Drag to turn w")
    yield Handle(foot[None, :], slide, "Drag to move the line")
    yield Handle(view.line(foot, w[::-1] * [-1, 1]), slide, "Drag to move the line")


def _arrow(normal: Normal, colour: Colour) -> Arrow:
    name = "w" if normal.scale == 1 else f"{number(normal.scale)} w"
    return Arrow(normal.foot, normal.tip, colour, name)


@lru_cache(maxsize=1)  # two layers share them
def _labels(snapshot: Snapshot) -> dict[str, Label]:
    """Placed together, so that they keep off each other, the lines and the points."""
    weights, view, theme = snapshot.linear.weights[0], snapshot.viewport, snapshot.theme
    normal = _normal(snapshot, 0)
    ends = [ORIGIN] if snapshot.probe is None else [ORIGIN, snapshot.probe[0]]
    strokes = [np.linspace(x, _foot(weights, x), 30) for x in ends]
    strokes.append(np.linspace(normal.foot, normal.tip, 20))
    start, end = view.line(normal.foot, normal.w[::-1] * [-1, 1])
    strokes.append(np.linspace(start, end, 150))
    marks = np.vstack([*strokes, snapshot.scene.points[: charts.MOST_POINTS]])

    across = normal.w / view.pixel * (1, -1)  # as the screen sees w
    across /= np.hypot(*across)
    along = np.array([across[1], -across[0]])
    named = arrow_labels(view, [_arrow(normal, theme.ink)], snapshot.scene.points)
    labels = {"w": named[0]} if named else {}

    def place(key: str, text: str, colour: str, spots: list[tuple[Array, Array]]) -> None:
        choices = [Label(at, text, colour, tuple(offset), 16) for at, offset in spots]
        labels[key] = clearest(view, choices, marks, list(labels.values()))

    def round_about(x: Array, away: Array) -> list[tuple[Array, Array]]:
        ways = (away, away + along, away - along, -away, along - away, -along - away)
        return [(x, gap * way) for gap in (15, 42) for way in ways]

    def measure(key: str, text: str, colour: str, x: Array) -> Array:
        away = across if _distance(weights, x) >= 0 else -across
        middle = (x + _foot(weights, x)) / 2
        place(key, text, colour, [(middle, -8 * along), (middle, 8 * along), *round_about(x, away)])
        return away

    measure("offset", f"−w₀/‖w‖ = {number(-_distance(weights, ORIGIN))}", theme.muted, ORIGIN)
    for x in ends[1:]:
        away = measure("r", f"r = {number(_distance(weights, x))}", theme.accent, x)
        place("foot", "x⊥", theme.accent, round_about(_foot(weights, x), -0.6 * away))
    return labels


def _offset(snapshot: Snapshot) -> Drawn:
    theme, foot = snapshot.theme, _foot(snapshot.linear.weights[0], ORIGIN)
    yield Lines([np.array([ORIGIN, foot])], theme.muted, 2, dashed=True)
    yield Markers(ORIGIN[None, :], theme.muted, theme.paper, 11, 5)
    yield _labels(snapshot)["offset"]


def _probe_foot(snapshot: Snapshot) -> Drawn:
    assert snapshot.probe is not None
    theme, x = snapshot.theme, snapshot.probe[0]
    foot = _foot(snapshot.linear.weights[0], x)
    yield Lines([np.array([x, foot])], theme.accent, 2, dashed=True)
    yield Markers(foot[None, :], theme.accent, theme.paper, 9)
    yield _labels(snapshot)["r"]
    yield _labels(snapshot)["foot"]


def _sections(snapshot: Snapshot) -> Sections:
    if _is_one_line(snapshot):
        weights = snapshot.linear.weights[0]
        rows = [
            ["Length ‖w‖", number(np.hypot(*weights[1:]))],
            ["Offset −w₀/‖w‖", number(-_distance(weights, ORIGIN))],
        ]
        yield Section("geometry", "Geometry · PRML (4.5)", lambda: [Table([], rows)])


def _probe(snapshot: Snapshot, x: Array) -> Iterator[Block]:
    if _is_one_line(snapshot):
        weights = snapshot.linear.weights[0]
        yield f"r = y(x)/‖w‖ = {number(_distance(weights, x[0]))}"
        yield f"x⊥ = x − r w/‖w‖ = {snapshot.position(_foot(weights, x[0]))}"


ILLUSTRATION = Illustration(
    layers=(
        Layer("normal", "Normal w", _handles),
        Layer("offset", "Offset from the origin", _offset, applies=_is_one_line),
        Layer(
            "foot",
            "Probe's distance",
            _probe_foot,
            applies=lambda snapshot: _is_one_line(snapshot) and snapshot.probe is not None,
        ),
    ),
    sections=_sections,
    summary=lambda snapshot: "Drag the line, or the tip of w.",
    probe=_probe,
    normal_layer="normal",
)
