"""Pictures of many fits: other samples, the learning curve, and overfitting."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Drawn, Layer, Sections
from linviz.figures.handles import knob
from linviz.figures.labels import clearest, places_along
from linviz.figures.names import pane_name
from linviz.figures.numerals import power_of_ten
from linviz.figures.quantities import studies, truth
from linviz.figures.quantities.quantity import accent, ink, spare
from linviz.figures.sections import Chart
from linviz.figures.shapes import Fill, Handle, Label, Lines, Markers, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, translucent
from linviz.figures.viewport import Grid
from linviz.models.data import Array
from linviz.models.settings import Values
from linviz.scene.fitting import Outcome
from linviz.scene.studies import SAMPLES, learning_sizes, sample_size
from linviz.scene.view import Limits
from linviz.text import tr

PANE_INKS = (ink, accent, spare(1), spare(2))


@lru_cache(maxsize=4 * SAMPLES)
def _boundaries(outcome: Outcome, grid: Grid) -> list[Array]:
    classifier = outcome.classifier()
    return regions.boundaries(classifier, grid) if classifier else []


def samples_note(snapshot: Snapshot) -> str:
    count, size = len(studies.samples(snapshot)), sample_size(snapshot.scene)
    text = tr("fits to {count} other samples of {size:,} points", count=count, size=size)
    return text if count > 1 else "…"


def _samples(snapshot: Snapshot) -> Drawn:
    view, theme, fits = snapshot.viewport, snapshot.theme, studies.samples(snapshot)
    paths = [_boundaries(outcome, truth.truth_grid(snapshot)) for outcome in fits]
    colour = PANE_INKS[snapshot.outcome.pane * snapshot.is_overlaid](snapshot)
    yield Lines([path for each in paths for path in each], translucent(colour, 0.3), 1.5)
    if 0 < len(fits) < SAMPLES and not snapshot.is_overlaid:  # or it passes for another model's
        yield Lines(paths[-1], theme.accent, 2.5)
    if not snapshot.tilt:  # where it would be lifted on to the surface
        left, right, bottom, _ = view.limits
        corners = np.array([[left, bottom, 4, -4], [right, bottom, -4, -4]])
        note = Label(view.centre, samples_note(snapshot), theme.muted, size=15)
        named = places_along(_boundaries(snapshot.outcome, truth.truth_grid(snapshot)))
        yield clearest(view, note, corners, named)


SAMPLES_LAYER = Layer(studies.SAMPLES_KEY, "Many samples", _samples, False, studies.can_sample)


def study_charts(snapshot: Snapshot) -> Sections:
    settings = snapshot.outcome.settings
    if truth.is_known(snapshot):
        yield Chart(
            "learning", tr("Learning curve"), lambda: _learning(snapshot), open=False, tall=True
        )
    keys = {"degree": "degree"} if settings.get("features") == "polynomial" else {}
    if strength := studies.strength_key(snapshot):
        keys["penalty"] = strength
    for name, key in keys.items():
        label = snapshot.scene.declared(snapshot.outcome.pane)[key].label
        title = tr("Overfitting: error against {setting}", setting=label[0].lower() + label[1:])
        yield Chart(name, title, partial(_against, snapshot, key, label), open=False, tall=True)


def _names(names: Sequence[tuple[str, Colour]], limits: Limits, across: float = 1) -> list[Shape]:
    """A list at the top, as curves that run together could not carry their own."""
    at = np.array([np.interp(across, (0, 1), limits[:2]), limits[3]])
    return [
        Label(at, text, colour, (-1, 1), 12, line=line) for line, (text, colour) in enumerate(names)
    ]


def _floor(snapshot: Snapshot, limits: Limits) -> tuple[Shape, tuple[str, Colour]]:
    colour = truth.BAYES_INK(snapshot)
    level = charts.level(100 * truth.least_error(snapshot), limits)
    return Lines([level], colour, 2, dashed=True), (tr("Bayes error"), colour)


def _learning(snapshot: Snapshot) -> Plot:
    """The band holds the middle four fifths of the samples."""
    scene, sizes = snapshot.scene, learning_sizes(truth.truth_of(snapshot))
    x, least = np.log(sizes), 100 * truth.least_error(snapshot)
    bands: list[Shape] = []
    curves: list[Shape] = []
    names, highest = [], least + 5
    for pane in range(len(scene.panes)):
        errors, colour = 100 * studies.learning_errors(snapshot, pane), PANE_INKS[pane](snapshot)
        names.append((pane_name(scene, pane), colour))
        if len(errors) and not np.isnan(errors).any():
            low, high = np.percentile(errors, [10, 90], axis=0)
            ring = np.vstack([charts.curve(x, low), charts.curve(x, high)[::-1]])
            means, highest = charts.curve(x, errors.mean(axis=0)), max(highest, high.max())
            bands.append(Fill([ring], translucent(colour, 0.14)))
            curves += [Lines([means], colour, 2.5), Markers(means, colour, None, 6)]
    room = 5 * np.ceil(1.12 * (highest - least) / 5)  # in steps, so that it seldom moves
    limits = (*charts.bounds(x, 0.04), max(least - 0.12 * room, -0.02 * room), least + room)
    floor, name = _floor(snapshot, limits)
    shapes = [*bands, floor, *curves, *_names([*names, name], limits)]
    ticks = dict(zip(x.tolist(), map(str, sizes), strict=True))
    return Plot(
        limits, shapes, (tr("points used for the fit, N"), tr("true error, %")), ticks=ticks
    )


def _against(snapshot: Snapshot, key: str, label: str) -> Plot:
    theme, values = snapshot.theme, np.array(studies.values_of(key))
    errors, now = 100 * studies.errors_against(snapshot, key), snapshot.outcome.settings[key]
    if key == "degree":
        x, ticks = values, {float(degree): str(degree) for degree in values}
    else:
        x, now = np.log10(values), np.log10(max(now, values[0]))
        ticks = {float(n): power_of_ten(n) if n else "1" for n in range(int(x[0]), int(x[-1]) + 1)}
    room = 10 * np.ceil((1.4 * np.nanmax(errors, initial=0) + 1) / 10)
    limits = (*charts.bounds(x, 0.05), -0.14 * room, room)
    # Translate as the names of three curves: the error on each kind of point.
    kinds = tr("training"), tr("held out"), tr("true error")
    curves = zip(kinds, (ink, spare(1), accent), errors.T, strict=True)
    shapes: list[Shape] = []
    names: list[tuple[str, Colour]] = []
    for name, colour_of, curve in curves:
        if len(curve) and not np.isnan(curve).any():
            points, colour = charts.curve(x[: len(curve)], curve), colour_of(snapshot)
            shapes += [Lines([points], colour, 2.5), Markers(points, colour, None, 6)]
            names.insert(0, (name, colour))
    if truth.is_known(snapshot):
        floor, floor_name = _floor(snapshot, limits)
        shapes, names = [floor, *shapes], [*names, floor_name]
    elif len(names) == 1:
        names.append((tr("hold points out to test"), theme.muted))

    def chosen(to: Array) -> Values:
        place = float(np.clip(to[0], x[0], x[-1]))
        return {key: round(place) if key == "degree" else float(f"{10**place:.2g}")}

    at = np.array([[np.clip(now, x[0], x[-1]), -0.06 * room]])
    top = np.nanmax(errors, initial=0) + 0.03 * room  # short of the names
    marker = Lines([np.array([at[0], [at[0, 0], top]])], theme.muted, 1.5)
    shapes = [marker, *shapes, *_names(names, limits, 0.55), knob(snapshot, at)]
    handles = [Handle(at, chosen, tr("Drag to set {setting}", setting=label))]
    return Plot(limits, shapes, (label, tr("error, %")), handles=handles, ticks=ticks)
