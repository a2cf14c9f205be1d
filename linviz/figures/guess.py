"""A guess on the plot: handles to drag it by, and how it measures up to the fit."""

from dataclasses import replace

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model.illustration import Drawn, Layer
from linviz.figures.handles import gaussian_handles, line_handles, share_handles
from linviz.figures.labels import MOST_MARKS, name_tag
from linviz.figures.numerals import number
from linviz.figures.quantities import gaussian, guess
from linviz.figures.quantities.geometry import ellipse
from linviz.figures.quantities.manual import normal_near
from linviz.figures.shapes import Label, Lines
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array
from linviz.models.gaussian import Gaussians
from linviz.models.generative import GenerativeFit
from linviz.models.guessing import GaussianGuessing
from linviz.models.settings import Values
from linviz.text import message, tr


def _is_of_gaussians(snapshot: Snapshot) -> bool:
    return isinstance(guess.guessing_of(snapshot), GaussianGuessing)


def _numbers(snapshot: Snapshot) -> dict[str, str]:
    """With decimals enough to show a small step away from the best."""
    guessed, best = (
        f"{value:,.2f}".replace("-", "−") if 0.1 <= abs(value) < 1e7 else number(value)
        for value in guess.measures(snapshot.outcome)
    )
    return {"guess": guessed, "best": "?" if snapshot.view.concealed else best}


def sentence(snapshot: Snapshot) -> str:
    if not snapshot.view.layers.get(LAYER.key, True):  # so there is nothing to grab
        text = message("This is a guess. It scores {guess}, where the fit scores {best}.")
    elif _is_of_gaussians(snapshot):
        # Translate "A lets go" as: the A key ends the guess.
        text = message(
            "Drag the Gaussians: their log-likelihood is {guess}, the fit's {best}. A lets go."
        )
    else:
        # Translate "A lets go" as: the A key ends the guess.
        text = message("Drag the line or w: its error is {guess}, the fit's {best}. A lets go.")
    return tr(text, **_numbers(snapshot))


def _changed(snapshot: Snapshot, rows: Array) -> Values:
    """Nothing, if the guess would be too wild to follow."""
    guessing, outcome = guess.guessing_of(snapshot), snapshot.outcome
    change = {guessing.setting.key: rows}
    return change if guessing.fit(outcome.best, {**outcome.settings, **change}) else {}


def _line(snapshot: Snapshot) -> Drawn:
    (row,) = snapshot.outcome.settings[guess.guessing_of(snapshot).setting.key]
    normal = normal_near(snapshot, snapshot.linear.weights[0], np.array(row[:2]))

    def placed(through: Array, w: Array) -> Values:
        return _changed(snapshot, np.append(through, w)[None, :])

    return line_handles(snapshot, normal, snapshot.theme.ink, placed)


def _gaussians(snapshot: Snapshot) -> Drawn:
    settings, now = snapshot.outcome.settings, snapshot.fit_as(GenerativeFit).densities
    kind = settings["covariance"]

    def changed(gaussians: Gaussians) -> Values:
        return _changed(snapshot, GaussianGuessing.rows(gaussians))

    for k, colour in enumerate(snapshot.colours):

        def redrawn(mean: Array, covariance: Array, k: int = k) -> Values:
            means, covariances = now.means.copy(), now.covariances.copy()
            means[k], covariances[slice(None) if kind == "shared" else k] = mean, covariance
            return changed(replace(now, means=means, covariances=covariances))

        mean, covariance = now.means[k], now.covariances[k]
        if snapshot.view.concealed or not snapshot.shows("ellipses"):
            yield from gaussian.ellipses(mean, covariance, snapshot.theme.deep(colour))
        if not snapshot.view.concealed:
            best = snapshot.outcome.best
            assert isinstance(best, GenerativeFit)
            home = ellipse(best.densities.means[k], best.densities.covariances[k], 2)
            yield Lines([home], guess.BEST_INK(snapshot), 1.5, dashed=True)
        yield from gaussian_handles(snapshot, mean, covariance, redrawn, kind != "diagonal")
    if not settings["priors"]:
        yield from share_handles(
            snapshot, now.priors, snapshot.colours, lambda to: changed(replace(now, priors=to))
        )


def _guess(snapshot: Snapshot) -> Drawn:
    view, theme, best_ink = snapshot.viewport, snapshot.theme, guess.BEST_INK(snapshot)
    if snapshot.view.concealed:
        yield Lines(regions.boundaries(snapshot.classifier, snapshot.grid), theme.ink, 3)
    else:
        yield from guess.draw_best(snapshot, best_ink)
        paths = guess.best_boundary(snapshot)
        yield from name_tag(snapshot, paths, tr("best"), best_ink, 1, is_beside=False)
    if snapshot.tilt:  # which has nothing to grab, and no corner for the numbers
        return
    # Translate as the value of the error function, and not a rate.
    measure = message("error {guess}")
    if _is_of_gaussians(snapshot):
        measure = message("log-likelihood {guess}")
    across, up = ((snapshot.scene.points[:MOST_MARKS] - view.centre) / view.span).T
    side = 1 if np.sign(across[up > 0.2]).sum() < 0 else -1  # the top corner with fewer points
    corner = view.from_square(np.array([side, 1]))
    # Translate as the fitted model's value, which a guess tries to match.
    best = message("best {best}")
    for line, (text, colour) in enumerate([(measure, theme.ink), (best, best_ink)]):
        yield Label(corner, tr(text, **_numbers(snapshot)), colour, (-6 * side, 6), 22, line=line)
    yield from _gaussians(snapshot) if _is_of_gaussians(snapshot) else _line(snapshot)


LAYER = Layer("guess-handles", "The guess", _guess, applies=guess.is_guessed, is_guess=True)
