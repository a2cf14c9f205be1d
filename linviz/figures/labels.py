"""Choosing a place for a label where it hides the least."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from linviz.figures.shapes import Arrow, Label, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.figures.viewport import Viewport
from linviz.models.data import Array, Ints

LETTER, HALF_LINE = 0.56, 0.68  # a typical letter's width and half a line's height, in font sizes
WIDE_LETTER = 0.9  # as in Korean, Chinese and Japanese
CLEARANCE = 12  # pixels from a point's centre, which clears its marker
PROBE_COST = 20  # in marks covered, as its cross is drawn over a boundary's name
SHORTEST_NAMED = 24  # pixels of an arrow
MOST_MARKS = 1000  # among more points than this, there is no keeping off them all
ROUND = np.array(
    [[1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0], [0, -1], [0, 1]], dtype=float
)
# An arrow's name may stand so many pixels aside, at such a share of its length; first is best.
ASIDE, ALONG = np.array(
    [
        (side * gap, share)
        for gap in (8, 22, 38)
        for share in (0.55, 0.75, 0.35, 0.9, 0.2)
        for side in (1, -1)
    ]
).T


def on_screen(viewport: Viewport, points: Array) -> Array:
    """In pixels from the top left corner."""
    return (points - (viewport.limits[0], viewport.limits[3])) / viewport.pixel * (1, -1)


def place_label(label: Label, at: Array, text_width: float, size: Array) -> tuple[Array, Array]:
    """Its centre and half size, beside `at` and inside a plot of this size, all in pixels."""
    half = np.array([text_width / 2 + 4, HALF_LINE * label.size])
    centre = _centres(at, np.array(label.offset, dtype=float), half, size)
    return centre + half * (0, 2 * label.line), half


def label_boxes(viewport: Viewport, labels: Sequence[Label]) -> tuple[Array, Array]:
    """(L, 2) centres and half sizes, as near as can be told without a font."""
    numbers = [(*each.at.tolist(), *each.offset, *_half(each.text, each.size)) for each in labels]
    at, offsets, halves = np.reshape(numbers, (-1, 3, 2)).swapaxes(0, 1)
    size = np.array([viewport.width, viewport.height])
    return _centres(on_screen(viewport, at), offsets, halves, size), halves


def _half(text: str, size: float) -> tuple[float, float]:
    """Half the width and half the height of its box."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return size * (WIDE_LETTER * wide + LETTER * (len(text) - wide)) / 2 + 4, HALF_LINE * size


def _centres(at: Array, offset: Array, half: Array, size: Array) -> Array:
    reach = np.maximum(np.abs(offset).max(axis=-1, keepdims=True), 1e-300)
    centre = at + offset + half * np.minimum(np.maximum(2 * offset / reach, -1), 1)
    return np.maximum(np.minimum(centre, size - half), half)


def clearest(
    viewport: Viewport, label: Label, choices: Array, marks: Array, placed: Sequence[Label] = ()
) -> Label:
    """At the choice that keeps off the placed labels and covers the fewest marks; first is best.

    Each choice is a row of four: a place, and an offset from it.
    """
    half, size = np.array(_half(label.text, label.size)), (viewport.width, viewport.height)
    centres = _centres(on_screen(viewport, choices[:, :2]), choices[:, 2:], half, np.array(size))
    best = choices[costs(viewport, centres, half, marks, placed).argmin()]
    return replace(label, at=best[:2], offset=tuple(best[2:].tolist()))


def costs(
    viewport: Viewport, centres: Array, halves: Array, marks: Array, placed: Sequence[Label]
) -> Ints:
    """Of each box: the marks that it is near, and far more for each label that it overlaps."""
    centre, half = centres[:, :, None], halves[..., None]
    near = np.abs(np.ascontiguousarray(on_screen(viewport, marks).T) - centre) < half + CLEARANCE
    cost = (near[:, 0] & near[:, 1]).sum(axis=1)
    if placed:
        others, their_halves = label_boxes(viewport, placed)
        overlap = np.abs(others.T - centre) < half + their_halves.T
        cost += (len(marks) + 1) * (overlap[:, 0] & overlap[:, 1]).sum(axis=1)
    return cost


def point_label(viewport: Viewport, label: Label, points: Array, placed: Sequence[Label]) -> Label:
    """The label on whichever side of its place is clearest."""
    choices = np.array([[*label.at, *gap * side] for gap in (9, 18, 28) for side in ROUND])
    return clearest(viewport, label, choices, points[:MOST_MARKS], placed)


def arrow_labels(viewport: Viewport, arrows: Iterable[Arrow], points: Array) -> list[Label]:
    """Each arrow's name beside its shaft, off the points and the other names."""
    placed: list[Label] = []
    for arrow in arrows:
        shaft = arrow.tip - arrow.tail
        right, up = (shaft / viewport.pixel).tolist()
        if not (arrow.label and SHORTEST_NAMED < (length := math.hypot(right, up)) < math.inf):
            continue
        ink = "#" + arrow.colour[-6:]  # a faded arrow's name is not faded
        places = arrow.tail + ALONG[:, None] * shaft
        offsets = ASIDE[:, None] * (-arrow.side * up / length, -arrow.side * right / length)
        label, choices = Label(arrow.tip, arrow.label, ink, size=18), np.hstack([places, offsets])
        placed.append(clearest(viewport, label, choices, points[:MOST_MARKS], placed))
    return placed


def places_along(paths: Sequence[Array], count: int = 60) -> Array:
    """A curve's own corners, and so many along each straight line."""
    shares = np.linspace(0, 1, count)[:, None]
    places = [p[0] + shares * (p[1] - p[0]) if len(p) == 2 else p for p in paths]
    return np.concatenate([np.zeros((0, 2)), *places])


def name_tag(
    snapshot: Snapshot,
    paths: list[Array],
    name: str,
    colour: Colour,
    index: int,
    drawn: Sequence[Shape] = (),
    others: Sequence[Array] = (),
    is_beside: bool = True,
) -> list[Label]:
    """By the boundary, as near as it can be to a place along it that differs by index.

    It keeps off the labels among what is `drawn`, the points, the probe and the `others` paths.
    """
    viewport, places = snapshot.viewport, places_along(paths)
    places = places[viewport.contains(places, margin=-0.05)]
    if not len(places):
        return []
    along = (places - viewport.centre) / viewport.span @ [0.6, 1]
    share = (1.0, 0.0, 0.86, 0.14, 0.72, 0.28, 0.58, 0.42)[index]
    order = np.abs(along - (along.min() + share * np.ptp(along))).argsort(kind="stable")
    stops = places[order[:: len(order) // 20 + 1]]
    sides, marks = np.zeros((1, 2)), np.repeat(snapshot.probes, PROBE_COST, axis=0)
    if is_beside:
        # Above the line at its top end and below it at the bottom, away from a parallel neighbour.
        nearby = places[np.abs((places - stops[0]) / viewport.pixel).sum(axis=1).argsort()[:3]]
        along_x, along_y = np.diff(on_screen(viewport, nearby[[0, -1]]), axis=0)[0]
        aside = np.array([along_y, -along_x]) / (np.hypot(along_x, along_y) or 1)
        aside *= 6 if (aside @ [0.3, 1] < 0) == (share > 0.5) else -6
        sides = np.array([aside, -aside])
        marks = np.vstack([marks, snapshot.scene.points[:MOST_MARKS], places_along(others)])
    choices = np.hstack([stops.repeat(len(sides), axis=0), np.tile(sides, (len(stops), 1))])
    placed = [each for each in drawn if isinstance(each, Label)]
    return [clearest(viewport, Label(stops[0], name, colour, size=15), choices, marks, placed)]
