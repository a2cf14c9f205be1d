"""The truth on the plot: its densities, the Bayes boundary, and handles to draw it by."""

from functools import lru_cache

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model.illustration import Drawn, Layer
from linviz.figures.handles import gaussian_handles, share_handles
from linviz.figures.labels import name_tag
from linviz.figures.numerals import percent
from linviz.figures.quantities import truth
from linviz.figures.quantities.geometry import ellipse
from linviz.figures.shapes import Lines
from linviz.figures.snapshot import Snapshot
from linviz.figures.viewport import Grid
from linviz.models.data import Array
from linviz.models.settings import Values
from linviz.models.truth import Source, classes_of, priors
from linviz.scene.truth import TRUTH, is_sound, with_changes
from linviz.text import message, tr

RADII = {1: 2.5, 2: 1.5}  # in standard deviations, each with the width of its line


def is_shown(snapshot: Snapshot) -> bool:
    return truth.is_known(snapshot) and snapshot.view.layers.get(TRUTH_LAYER.key, False)


def comparison(snapshot: Snapshot) -> str:
    return tr(
        "The error is {training} on these points and {error} on new ones; the least possible, "
        "Bayes's, is {least}.",
        training=percent(1 - (snapshot.tally.accuracy or 0)),
        error=percent(snapshot.true_error),
        least=percent(truth.least_error(snapshot)),
    )


@lru_cache(maxsize=64)
def _contours(source: Source, grid: Grid) -> list[list[Array]]:
    """For each radius: where the density has fallen as far as a Gaussian's has there."""
    if source.shape == "gaussian":
        return [[ellipse(np.array(source.mean), np.array(source.covariance), r)] for r in RADII]
    peak = source.log_density(source.points(np.linspace(0, 0.99, 16), np.zeros((16, 2)))).max()
    fall = peak - source.log_density(grid.points)
    # Its root is nearly linear, so the contours stay smooth on a coarse grid.
    return [grid.contours(np.sqrt(2 * np.clip(fall, 0, 50)), radius) for radius in RADII]


def _truth(snapshot: Snapshot) -> Drawn:
    known, theme, grid = truth.truth_of(snapshot), snapshot.theme, truth.truth_grid(snapshot)
    for k in classes_of(known):
        for paths, width in zip(_contours(known[k], grid), RADII.values(), strict=True):
            yield Lines(paths, theme.deep(snapshot.colour(k), 0.25), width, dashed=True)
    if snapshot.view.concealed:
        return
    colour = truth.BAYES_INK(snapshot)
    yield from truth.draw_bayes(snapshot, colour)
    name = tr("Bayes: error {error}", error=percent(truth.least_error(snapshot)))
    tags = []
    if snapshot.outcome.pane == 0 or snapshot.is_overlaid:  # once is enough
        bayes = truth.bayes_boundary(known, grid)
        tags = name_tag(snapshot, bayes, name, colour, 5 if snapshot.is_overlaid else 3)
    if snapshot.has_answer and len(snapshot.scene.panes) == 1:  # or it is in the pane's name
        paths = regions.boundaries(snapshot.classifier, grid)
        name = tr("true error {error}", error=percent(snapshot.true_error))
        tags += name_tag(snapshot, paths, name, theme.ink, 2, tags)
    yield from tags


def _can_be_drawn(snapshot: Snapshot) -> bool:
    return is_shown(snapshot) and not snapshot.tilt


def _handles(snapshot: Snapshot) -> Drawn:
    known = truth.truth_of(snapshot)
    classes = classes_of(known)

    def shared_out(shares: Array) -> Values:
        new = dict(zip(classes, shares, strict=True))
        return {TRUTH.key: tuple(with_changes(s, prior=new.get(k, 0)) for k, s in enumerate(known))}

    shares, colours = priors(known)[classes], list(map(snapshot.colour, classes))
    name, row = message("true priors {shares}"), int(snapshot.fit.is_guess)
    yield from share_handles(snapshot, shares, colours, shared_out, name, row)
    for k in classes:

        def redrawn(mean: Array, covariance: Array, k: int = k) -> Values:
            source = with_changes(known[k], mean=mean, covariance=covariance)
            changed = (*known[:k], source, *known[k + 1 :])
            return {TRUTH.key: changed} if is_sound(changed) else {}

        if known[k].shape == "gaussian":
            mean, covariance = np.array(known[k].mean), np.array(known[k].covariance)
            yield from gaussian_handles(snapshot, mean, covariance, redrawn)


TRUTH_LAYER = Layer(
    "truth", "The truth and Bayes", _truth, default=False, applies=truth.is_known, is_guess=True
)
LAYERS = (
    TRUTH_LAYER,
    Layer("draw-truth", "Handles on the truth", _handles, False, _can_be_drawn, is_guess=True),
)
