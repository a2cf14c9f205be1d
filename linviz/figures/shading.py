"""What lies under the points: flat regions, or a map of posteriors, scores or densities."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from linviz.figures import regions
from linviz.figures.numerals import number
from linviz.figures.shapes import Fill, Key, Lines, Ramp, Raster, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, Theme, channels, packed
from linviz.figures.viewport import Grid
from linviz.models.classifier import UNDECIDED
from linviz.models.data import Array, Ints
from linviz.models.generative import GenerativeFit
from linviz.models.votes import Votes
from linviz.scene.fitting import Outcome
from linviz.text import tr

FLAT, DEEPEST = 0.16, 0.46  # how much of a class's colour a region has, and a certain posterior

Drawing = tuple[list[Shape], list[Key | Ramp]]


def shading_options(outcome: Outcome) -> dict[str, str]:
    """Key → label. The first is what `auto` means."""
    classifier = outcome.fit.classifier
    options = {"regions": tr("regions")}
    if classifier and classifier.has_posteriors:
        options = {"posterior": tr("posterior")} | options
        for label in outcome.fit.data.classes:
            point_class = outcome.scene.classes[label]
            options[f"posterior-{point_class.style}"] = f"p({point_class.name} | x)"
        if isinstance(outcome.fit, GenerativeFit):
            options["densities"] = tr("class densities")
    elif classifier and not isinstance(classifier, Votes):
        options["scores"] = tr("scores")
    return options | {"none": tr("none")}


def chosen_shading(outcome: Outcome, wanted: str) -> str:
    options = shading_options(outcome)
    return wanted if wanted in options else next(iter(options))


def shade(
    snapshot: Snapshot, iso_levels: Sequence[float]
) -> tuple[list[Shape], list[Key | Ramp], list[Array]]:
    """The shapes, their legend, and the boundaries to draw over them."""
    kind, theme = chosen_shading(snapshot.outcome, snapshot.view.shading), snapshot.theme
    parts = regions.partition(snapshot.classifier, snapshot.grid, with_regions=kind == "regions")
    shapes: list[Shape] = []
    legend: list[Key | Ramp] = []
    if kind == "regions":
        shapes = region_fills(parts, snapshot.colours, theme)
    elif kind != "none":
        shapes, legend = _heatmap(snapshot, kind, iso_levels)
    if UNDECIDED in parts.regions:
        shapes += hatching(parts.regions[UNDECIDED], theme)
        legend.append(Key(tr("undecided"), theme.muted, hatched=True))
    edges = parts.boundaries
    if snapshot.fit.support:
        edges = regions.stretches(edges, snapshot.fit.support, snapshot.viewport)
    return shapes, legend, edges


def region_fills(parts: regions.Partition, colours: Sequence[Colour], theme: Theme) -> list[Shape]:
    return [
        Fill(rings, theme.tint(colours[k], FLAT))
        for k, rings in parts.regions.items()
        if k != UNDECIDED
    ]


def hatching(rings: list[Array], theme: Theme) -> list[Shape]:
    return [Fill(rings, theme.paper), Fill(rings, theme.muted, hatched=True)]


def raster(
    grid: Grid, hue: Ints | int, strength: Array, colours: Sequence[Colour], theme: Theme
) -> Raster:
    """Each cell is one of the colours, from not at all at strength 0 to the deepest at 1."""
    index = (np.minimum(np.maximum(strength, 0), 1) * 255).astype(np.intp) + 256 * hue
    pixels = _palette(tuple(colours), theme.paper).take(index).reshape(grid.shape)
    return Raster(np.ascontiguousarray(pixels[::-1]), grid.extent)


@cache
def _palette(colours: tuple[Colour, ...], paper: Colour) -> NDArray[np.uint32]:
    share = np.linspace(0, DEEPEST, 256)[:, None]
    ramps = [channels(paper) + share * (channels(colour) - channels(paper)) for colour in colours]
    return packed(np.vstack(ramps))


def winner(values: Array) -> tuple[Ints, Array]:
    """argmax and max down the first axis, several times faster than argmax alone."""
    best = values.max(axis=0)
    winner, behind = np.zeros(len(best), dtype=np.int64), np.ones(len(best), dtype=bool)
    for row in values[:-1]:
        behind &= row < best
        winner += behind
    return winner, best


@lru_cache(maxsize=8)
def _ramp(title: str, low: float, high: float, colours: tuple[Colour, ...], theme: Theme) -> Ramp:
    deepest = tuple(theme.tint(colour, DEEPEST) for colour in colours)
    return Ramp(title, number(low, 2), number(high, 2), deepest)


def _heatmap(snapshot: Snapshot, kind: str, iso_levels: Sequence[float]) -> Drawing:
    classifier, grid, view = snapshot.classifier, snapshot.grid, snapshot.viewport
    theme, colours = snapshot.theme, snapshot.colours
    cuts = classifier.cuts(view.landmarks)  # then the map is flat in each cell, with sharp edges
    pieces = None if cuts is None else regions.cells(view, view.in_square(cuts))
    points = grid.points if pieces is None else np.array([piece.mean(axis=0) for piece in pieces])

    hue: Ints | int
    posteriors: dict[int, Array] = {}
    if kind == "scores":
        scores = classifier.preferences(points)
        hue, best = winner(scores)
        two = len(scores) == 2
        best = np.abs(scores[0]) if two else best
        low, high = 0.0 if two else float(best.min()), float(best.max())
        title = tr("score |y(x)|") if two else tr("winning score")
    elif kind == "densities":
        hue, best = winner(snapshot.fit_as(GenerativeFit).densities.log_density(points))
        best = np.exp(best)
        title, low, high = tr("density"), 0.0, float(best.max())
    elif kind == "posterior":
        values = classifier.posteriors(points)
        (hue, best), posteriors = winner(values), dict(enumerate(values))
        title, low, high = tr("posterior"), 1 / len(values), 1.0
        if classifier.rule.loss is not None:  # the class chosen need not be the most probable
            hue, low = winner(classifier.preferences(points))[0], 0.0
            best = np.take_along_axis(values, hue[None, :], axis=0)[0]
    else:
        styles = [f"posterior-{snapshot.style(label)}" for label in snapshot.fit.data.classes]
        hue = styles.index(kind)
        best = classifier.posteriors(points)[hue]
        posteriors = {hue: best}
        title, low, high = shading_options(snapshot.outcome)[kind], 0.0, 1.0

    strength = (best - low) / ((high - low) or 1)
    shown = (colours[hue],) if isinstance(hue, int) else tuple(colours)
    legend: list[Key | Ramp] = [_ramp(title, low, high, shown, theme)]
    shapes: list[Shape]
    if pieces is not None:
        tints = zip(np.broadcast_to(hue, len(pieces)), (DEEPEST * strength).round(2), strict=True)
        shapes = [
            Fill([piece], theme.tint(colours[k], float(share)))
            for piece, (k, share) in zip(pieces, tints, strict=True)
        ]
        return shapes, legend
    shapes = [raster(grid, hue, strength, colours, theme)]
    if posteriors and iso_levels:
        for k, values in posteriors.items():
            log_odds = np.log((values + 1e-300) / (1 - values + 1e-300))
            paths = regions.iso_lines(grid, log_odds, iso_levels)
            shapes.append(Lines(paths, theme.deep(colours[k]), 1.5, dashed=True))
        legend.append(Key(", ".join(map(number, iso_levels)), theme.muted, dashed=True))
    return shapes, legend
