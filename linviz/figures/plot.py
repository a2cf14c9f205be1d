"""The main plot."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model import charts, illustration_for
from linviz.figures.by_model.any_model import ANY_MODEL_LAYERS
from linviz.figures.by_model.illustration import Drawn, Layer
from linviz.figures.labels import on_screen
from linviz.figures.numerals import number, percent
from linviz.figures.points import MOST_RINGS, mistake_rings, point_numbers
from linviz.figures.shading import chosen_shading, shade
from linviz.figures.shapes import Arrow, Handle, Key, Label, Lines, Markers, Plot, Ramp, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.spotlight import with_spotlight
from linviz.figures.theme import Colour, translucent
from linviz.models.data import Array, Ints
from linviz.models.settings import Choice, Number, Toggle
from linviz.scene.fitting import Outcome
from linviz.scene.scene import Scene
from linviz.text import tr

Pins = Sequence[tuple[Outcome, int | None]]  # each pinned boundary's fit, and its step

BOUNDARY_WIDTH = 3.0
MOST_GRID_LINES = 80
MOST_NUMBERED = 100
RINGS = Layer("rings", "Ring mistakes", lambda snapshot: ())
ISO_LINES = Layer(
    "iso-lines",
    "Iso-probability lines",
    lambda snapshot: (),
    applies=lambda snapshot: (
        chosen_shading(snapshot.outcome, snapshot.view.shading).startswith("posterior")
        and snapshot.classifier.cuts(snapshot.viewport.landmarks) is None
    ),
)


def _grid(snapshot: Snapshot) -> Drawn:
    limits = left, right, bottom, top = snapshot.viewport.limits
    if snapshot.viewport.span.max() <= MOST_GRID_LINES:
        uprights = [charts.upright(x, limits) for x in np.arange(np.ceil(left), right)]
        levels = [charts.level(y, limits) for y in np.arange(np.ceil(bottom), top)]
        yield Lines([*uprights, *levels], translucent(snapshot.theme.muted, 0.22))
    yield Lines(
        [charts.upright(0, limits), charts.level(0, limits)], translucent(snapshot.theme.muted, 0.6)
    )


PAPER_LAYERS = (
    Layer("grid", "Whole-number grid", _grid, default=False, is_guess=True),
    Layer(
        "numbers", "Number the points", point_numbers, default=False, is_guess=True,
        applies=lambda snapshot: len(snapshot.scene.points) <= MOST_NUMBERED,
    ),
)  # fmt: skip
COMMON_LAYERS = (*ANY_MODEL_LAYERS, ISO_LINES, RINGS, *PAPER_LAYERS)


def available_layers(snapshot: Snapshot) -> list[Layer]:
    own = illustration_for(snapshot.outcome.model).layers
    layers = (*own, *COMMON_LAYERS) if snapshot.fit.classifier else PAPER_LAYERS
    return [layer for layer in layers if layer.applies(snapshot)]


def pane_plot(snapshot: Snapshot, pins: Pins = ()) -> Plot:
    """All but the points."""
    return with_spotlight(snapshot, partial(_pane_plot, pins=pins))


def _pane_plot(snapshot: Snapshot, pins: Pins) -> Plot:
    scene, theme = snapshot.scene, snapshot.theme
    legend: list[Key | Ramp] = []
    under: list[Shape] = []
    over: list[Shape] = []
    handles: list[Handle] = []
    layers = _shown(snapshot)
    edges: list[Array] = []
    if snapshot.has_answer:
        levels = illustration_for(snapshot.outcome.model).iso_levels if ISO_LINES in layers else ()
        under, legend, edges = shade(snapshot, levels)
    under += _ghosts(snapshot, pins, over, 0)
    _draw_layers(snapshot, layers, under, over, handles)
    under.append(Lines(edges, theme.ink, BOUNDARY_WIDTH))
    rings = mistake_rings(snapshot, _mistakes(snapshot)) if RINGS in layers else []
    shapes = [*under, *rings, *over, *_probe(snapshot)]
    limits = snapshot.viewport.limits
    return Plot(
        limits,
        shapes,
        scene.axes,
        _title(snapshot),
        legend,
        handles,
        _counted(snapshot),
        len(under),
    )


def overlay_plot(snapshots: Sequence[Snapshot], pins: Pins = ()) -> Plot:
    """Several models' boundaries on the same points, each with its name."""
    return with_spotlight(
        snapshots[snapshots[0].view.pane], partial(_overlay_plot, snapshots, pins)
    )


def _overlay_plot(snapshots: Sequence[Snapshot], pins: Pins, first: Snapshot) -> Plot:
    theme = first.theme
    handles: list[Handle] = []
    under: list[Shape] = []
    over: list[Shape] = []
    # Of the chosen model's layers, only those that have something to grab.
    layers = [
        layer
        for layer in _shown(first)
        if layer.is_guess or any(isinstance(item, Handle) for item in layer.draw(first))
    ]
    _draw_layers(first, layers, under, over, handles)
    under += _ghosts(first, pins, over, len(snapshots))
    for index, snapshot in enumerate(snapshots):
        if snapshot.has_answer:
            colour = (theme.ink, theme.accent)[index % 2]
            paths = regions.boundaries(snapshot.classifier, snapshot.grid)
            under.append(Lines(paths, colour, BOUNDARY_WIDTH, dashed=index > 1))
            name = pane_name(snapshot.scene, index)
            over += _name_tag(snapshot, paths, name, colour, index, beside=True)
    shapes = [*under, *over, *_probe(first)]
    return Plot(
        first.viewport.limits,
        shapes,
        first.scene.axes,
        handles=handles,
        counted=_counted(first),
        points_at=len(under),
    )


def is_on(snapshot: Snapshot, layer: Layer) -> bool:
    """A guess is drawn because someone made it, so even a sparse picture has it."""
    if layer.is_guess:
        return snapshot.view.layers.get(layer.key, layer.default)
    return snapshot.shows(layer.key, layer.default)


def _shown(snapshot: Snapshot) -> list[Layer]:
    layers = [layer for layer in available_layers(snapshot) if is_on(snapshot, layer)]
    return [layer for layer in layers if layer.is_guess] if snapshot.view.concealed else layers


def _draw_layers(
    snapshot: Snapshot,
    layers: Sequence[Layer],
    under: list[Shape],
    over: list[Shape],
    handles: list[Handle],
) -> None:
    """Adds to what lies under the points, and over them."""
    for layer in layers:
        for item in layer.draw(snapshot):
            if isinstance(item, Handle):
                handles.append(item)
            elif isinstance(item, Arrow | Label | Markers) and not layer.beneath:
                over.append(item)
            else:
                under.append(item)


def _counted(snapshot: Snapshot) -> tuple[bool, bool]:
    whole = snapshot.shows("grid", False) and bool(snapshot.viewport.span.min() >= 3)
    return whole, whole


def pane_name(scene: Scene, pane: int) -> str:
    """Panes with the same model are told apart by the first choice in which they differ."""
    model = scene.model(pane)
    twins = [scene.settings(p) for p in range(len(scene.panes)) if scene.model(p) is model]
    for setting in model.settings:
        if len({values[setting.key] for values in twins}) > 1:
            value = scene.settings(pane)[setting.key]
            names = {"model": model.title, "setting": setting.label}
            if isinstance(setting, Choice):
                return tr("{model}: {choice}", choice=setting.options[value], **names)
            if isinstance(setting, Toggle):
                return tr("{model}: {setting} on" if value else "{model}: {setting} off", **names)
            if isinstance(setting, Number):
                shown = "auto" if value is None else number(value)
                return tr("{model}: {setting} {value}", value=shown, **names)
    return f"{model.title} ({pane + 1})" if len(twins) > 1 else model.title


def _title(snapshot: Snapshot) -> str:
    if len(snapshot.scene.panes) == 1:
        return ""
    name = pane_name(snapshot.scene, snapshot.outcome.pane)
    return f"{name} · {percent(snapshot.tally.accuracy or 0)}" if snapshot.has_answer else name


def _mistakes(snapshot: Snapshot) -> Ints:
    wrong = illustration_for(snapshot.outcome.model).mistakes(snapshot)
    if len(wrong) <= MOST_RINGS and snapshot.scene.held_out.any():
        return np.append(wrong, snapshot.wrong_test_rows(MOST_RINGS))
    return wrong


def _probe(snapshot: Snapshot) -> list[Shape]:
    theme = snapshot.theme
    return (
        []
        if snapshot.probe is None
        else [Markers(snapshot.probe, theme.accent, theme.paper, 21, 5, 2)]
    )


def _ghosts(snapshot: Snapshot, pins: Pins, labels: list[Shape], n_tagged: int) -> list[Shape]:
    lines: list[Shape] = []
    for index, (outcome, step) in enumerate(pins):
        if classifier := outcome.classifier(step):
            paths = regions.boundaries(classifier, snapshot.grid)
            lines.append(Lines(paths, snapshot.theme.muted, 2.5, dashed=True))
            alone = len(snapshot.scene.panes) == 1 and outcome.model is snapshot.outcome.model
            name = "pinned" if alone else tr("pinned: {model}", model=outcome.model.title)
            labels += _name_tag(snapshot, paths, name, snapshot.theme.muted, n_tagged + index)
    return lines


def _name_tag(
    snapshot: Snapshot,
    paths: list[Array],
    name: str,
    colour: Colour,
    index: int,
    beside: bool = False,
) -> list[Shape]:
    """On the boundary, at a distance along it that differs by index, so tags do not collide."""
    if not paths:
        return []
    places = np.vstack(
        [np.linspace(path[0], path[1], 60) if len(path) == 2 else path for path in paths]
    )
    places = places[snapshot.viewport.contains(places, margin=-0.05)]
    if not len(places):
        return []
    along = (places - snapshot.viewport.centre) / snapshot.viewport.span @ [0.6, 1]
    share = (1.0, 0.0, 0.86, 0.14, 0.72, 0.28, 0.58, 0.42)[index]
    place = places[np.abs(along - (along.min() + share * np.ptp(along))).argmin()]
    if not beside:
        return [Label(place, name, colour, size=15)]
    # Above the line at its top end and below it at the bottom, away from a parallel neighbour.
    nearby = places[np.abs((places - place) / snapshot.viewport.pixel).sum(axis=1).argsort()[:3]]
    along_x, along_y = np.diff(on_screen(snapshot.viewport, nearby[[0, -1]]), axis=0)[0]
    aside = np.array([along_y, -along_x]) / (np.hypot(along_x, along_y) or 1)
    aside *= 6 if (aside @ [0.3, 1] < 0) == (share > 0.5) else -6
    return [Label(place, name, colour, tuple(aside), 15)]
