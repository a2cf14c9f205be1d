"""Decision regions and their boundaries: exact where straight, contoured where curved."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from linviz.figures.viewport import Grid, Viewport
from linviz.jobs import checkpoint, tracked
from linviz.models.classifier import UNDECIDED, Classifier
from linviz.models.data import REST, Array, Mask
from linviz.models.linear import LinearClassifier
from linviz.models.votes import Votes, winner

EDGE = 1.02  # polygons run just past the view's square, so no seam shows at its rim
MOST_CUTS = 28  # beyond this many crossing lines, contouring is quicker

Corner = tuple[float, float]
Line = list[float]  # c + a·u + b·v, on the square
SQUARE: list[Corner] = [(-EDGE, -EDGE), (EDGE, -EDGE), (EDGE, EDGE), (-EDGE, EDGE)]


@dataclass(frozen=True, eq=False)
class Partition:
    regions: dict[int, list[Array]]  # class, or UNDECIDED → rings. UNDECIDED lies on top.
    boundaries: list[Array]


def partition(classifier: Classifier, grid: Grid, with_regions: bool = True) -> Partition:
    view = grid.viewport
    cuts = classifier.cuts(view.landmarks)
    if cuts is not None and len(cuts) <= MOST_CUTS:
        return _arrangement(classifier, view, view.in_square(cuts))
    if classifier.has_linear_preferences:
        result = _convex(view, view.in_square(classifier.preferences(view.landmarks)), with_regions)
    else:
        result = _contoured(classifier, grid, with_regions)
    if isinstance(classifier, Votes):
        rings = grid.above(classifier.doubt(grid.points))
        edges = _decisive_stretches(classifier, grid)
    elif classifier.rule.reject > 1 / classifier.n_classes:
        rings, edges = _rejected(classifier, grid)
        edges += stretches(result.boundaries, lambda x: classifier.labels(x) != UNDECIDED, view)
    else:
        return result
    return Partition(result.regions | ({UNDECIDED: rings} if rings else {}), edges)


def boundaries(classifier: Classifier, grid: Grid) -> list[Array]:
    return partition(classifier, grid, with_regions=False).boundaries


def zero_lines(classifier: LinearClassifier, grid: Grid) -> list[list[Array]]:
    """For each row of weights, where its score is zero."""
    view = grid.viewport
    if not classifier.basis.is_linear:
        phi = classifier.basis(grid.points)
        return [grid.contours(phi @ row) for row in tracked(classifier.scaled_weights)]
    lines = view.in_square(classifier.scores(view.landmarks)).tolist()
    return [[view.from_square(ends) for ends in _chord(line)] for line in lines]


def iso_lines(grid: Grid, log_odds: Array, levels: Sequence[float]) -> list[Array]:
    """Log odds are nearly linear, so their contours stay smooth on a coarse grid."""
    return [path for p in levels for path in grid.contours(log_odds, np.log(p / (1 - p)))]


def stretches(
    paths: list[Array], keep: Callable[[Array], Mask], view: Viewport, within: float = 1
) -> list[Array]:
    """The parts of the paths where the test holds, to within some pixels or a path's own step."""
    kept = []
    for path in paths:
        checkpoint()
        straight = len(path) == 2
        if straight:
            path = np.linspace(path[0], path[1], int((view.width + view.height) / within) + 2)
        passed = keep((path[1:] + path[:-1]) / 2)
        runs = np.flatnonzero(np.diff(passed, prepend=False, append=False)).reshape(-1, 2)
        kept += [path[run] if straight else path[run[0] : run[1] + 1] for run in runs]
    return kept


def cells(view: Viewport, lines: Array) -> list[Array]:
    """The convex pieces that lines on the square cut the view into."""
    pieces = [SQUARE]
    for c, a, b in lines.tolist():
        checkpoint()
        if a or b:
            halves = (_clip(piece, side) for piece in pieces for side in ([c, a, b], [-c, -a, -b]))
            pieces = [half for half in halves if _area(half) > 1e-12]
    return [view.from_square(np.array(piece)) for piece in pieces]


def _convex(view: Viewport, scores: Array, with_regions: bool) -> Partition:
    """Class k's region is where it beats every rival: an intersection of half planes."""
    regions, segments = {}, []
    for k, leads in enumerate((scores[:, None] - scores).tolist()):
        checkpoint()
        polygon = SQUARE
        for j, lead in enumerate(leads):
            polygon = [] if j < k and not any(lead) else _clip(polygon, lead)  # ties go to j
        if _area(polygon) <= 1e-12:
            continue
        if with_regions:
            regions[k] = [view.from_square(np.array(polygon))]
        for start, end in pairwise([*polygon, polygon[0]]):
            on_rim = any(abs(p + q) > 2 * EDGE - 1e-9 for p, q in zip(start, end, strict=True))
            # Neighbours run along their common edge in opposite directions; keep one of them.
            if not on_rim and (end[0] - start[0]) + np.pi * (end[1] - start[1]) > 1e-9:
                segments.append((start, end))
    return Partition(regions, list(view.from_square(np.array(segments).reshape(-1, 2, 2))))


def _arrangement(classifier: Classifier, view: Viewport, lines: Array) -> Partition:
    """The label is constant in each cell, and a boundary is a stretch with two labels beside it."""
    pieces = cells(view, lines)
    regions = defaultdict(list)
    labels = classifier.labels(np.array([piece.mean(axis=0) for piece in pieces]))
    for piece, label in zip(pieces, labels.tolist(), strict=True):
        regions[label].append(piece)

    segments = []
    for line in _distinct(lines):
        checkpoint()
        for start, end in _chord(line.tolist()):
            here, there = (lines[:, 0] + lines[:, 1:] @ point for point in (start, end))
            crossed = np.sign(here) * np.sign(there) < 0
            stops = np.unique([0, 1, *(here[crossed] / (here - there)[crossed]).round(12)])
            corners = start + np.outer(stops, end - start)
            middles, aside = (corners[1:] + corners[:-1]) / 2, 1e-4 * line[1:] / np.hypot(*line[1:])
            left, right = (
                classifier.labels(view.from_square(middles + s * aside)) for s in (1, -1)
            )
            changes = np.flatnonzero(np.diff(left != right, prepend=False, append=False))
            segments += [view.from_square(corners[run]) for run in changes.reshape(-1, 2)]
    return Partition(dict(regions), segments)


def _distinct(lines: Array) -> Array:
    """Two voters may share a line, facing either way."""
    lines = lines[lines[:, 1:].any(axis=1)]
    units = lines / np.abs(lines).max(axis=1, keepdims=True)
    gaps = np.minimum(*(np.abs(units[:, None] + s * units).max(axis=2) for s in (1, -1)))
    return lines[~np.tril(gaps < 1e-9, -1).any(axis=1)]


def _decisive_stretches(votes: Votes, grid: Grid) -> list[Array]:
    """Each voter's zero line, where its vote changes the result."""

    def is_decisive(row: int, x: Array) -> Mask:
        scores = votes.scores(x)
        scores[row] = 1
        counts, (first, second) = votes.votes(scores), votes.contests[row]
        before = winner(counts)
        counts[first] -= 1
        if second != REST:
            counts[second] += 1
        return before != winner(counts)

    return [
        stretch
        for row, paths in enumerate(zero_lines(votes, grid))
        for stretch in stretches(paths, partial(is_decisive, row), grid.viewport, grid.cell)
    ]


def _rejected(classifier: Classifier, grid: Grid) -> tuple[list[Array], list[Array]]:
    """The rings round the reject region, and its edges.

    Each class's side is traced from its own log odds, which are smooth, so that a band thinner
    than the grid keeps its edges.
    """

    def is_likeliest(k: int, x: Array) -> Mask:
        return classifier.log_posteriors(x).argmax(axis=0) == k

    if classifier.has_jumps and (doubt := classifier.doubt(grid.points)) is not None:
        return grid.above(doubt), grid.contours(doubt)
    leads = classifier.log_posteriors(grid.points)
    sides = []
    for lead in tracked(leads):
        lead[:] = classifier.rule.leads(lead)
        sides.append(grid.contours(lead))
    if classifier.rule.reject < 0.5:  # two classes can pass it at once
        edges = [
            stretch
            for k, paths in enumerate(sides)
            for stretch in stretches(paths, partial(is_likeliest, k), grid.viewport)
        ]
        return grid.above(-leads.max(axis=0)), edges
    if (leads > 0).all(axis=1).any():
        return [], []
    holes = [ring for lead in tracked(leads) for ring in grid.above(lead)]
    return [grid.outline, *holes], [path for paths in sides for path in paths]


def _contoured(classifier: Classifier, grid: Grid, with_regions: bool) -> Partition:
    preferences = classifier.preferences(grid.points)
    labels = preferences.argmax(axis=0)
    present = np.flatnonzero(np.bincount(labels)).tolist()
    if len(present) == 1:
        return Partition({present[0]: [grid.viewport.from_square(np.array(SQUARE))]}, [])
    regions, lines = {}, []
    for k in present:
        checkpoint()
        lead = preferences[k] - preferences[[j for j in present if j != k]].max(axis=0)
        lead[(lead == 0) & (labels == k)] = 1e-300
        if with_regions:
            regions[k] = grid.above(lead)
        if k != present[-1]:  # boundaries with earlier classes are drawn already
            lines += grid.contours(lead, hidden=labels < k if k != present[0] else None)
    return Partition(regions, lines)


def _clip(polygon: list[Corner], line: Line) -> list[Corner]:
    """The part of a convex polygon where the line's function is ≥ 0."""
    c, a, b = line
    values = [c + a * u + b * v for u, v in polygon]
    if min(values, default=0) >= 0:
        return polygon
    kept = []
    for i, ((u, v), value) in enumerate(zip(polygon, values, strict=True)):
        (u0, v0), before = polygon[i - 1], values[i - 1]
        if (before < 0) != (value < 0):
            t = before / (before - value)
            kept.append((u0 + t * (u - u0), v0 + t * (v - v0)))
        if value >= 0:
            kept.append((u, v))
    return kept


def _chord(line: Line) -> list[Array]:
    """The line's two ends on the square, if it crosses it."""
    c, a, b = line
    if abs(c) >= EDGE * (abs(a) + abs(b)):
        return []
    ends = [
        corner
        for corner in _clip(SQUARE, line)
        if abs(c + a * corner[0] + b * corner[1]) < 1e-9 * (abs(a) + abs(b))
    ]
    return [np.array([min(ends), max(ends)])]


def _area(polygon: list[Corner]) -> float:
    return (
        sum(polygon[i - 1][0] * v - polygon[i - 1][1] * u for i, (u, v) in enumerate(polygon)) / 2
    )
