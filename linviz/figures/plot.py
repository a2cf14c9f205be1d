"""The main plot."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from linviz.figures import guess, regions, studies, truth
from linviz.figures.by_model import charts, illustration_for
from linviz.figures.by_model.any_model import ANY_MODEL_LAYERS
from linviz.figures.by_model.illustration import Drawn, Layer
from linviz.figures.labels import name_tag, places_along
from linviz.figures.names import pane_name
from linviz.figures.numerals import percent
from linviz.figures.points import MOST_RINGS, point_numbers
from linviz.figures.quantities.guess import is_guessed
from linviz.figures.quantities.marks import rings
from linviz.figures.quantities.probe import PROBED, draw_probe
from linviz.figures.shading import chosen_shading, shade
from linviz.figures.shapes import Arrow, Handle, Key, Label, Lines, Markers, Plot, Ramp, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.spotlight import with_spotlight
from linviz.figures.surface.panes import surface_plot
from linviz.figures.theme import translucent
from linviz.models.classifier import Classifier
from linviz.models.data import Array, Ints
from linviz.models.settings import Choice
from linviz.scene.fitting import Outcome
from linviz.text import tr

BOUNDARY_WIDTH = 3.0
MOST_GRID_LINES = 80
MOST_NUMBERED = 100
# Pixels aside from a boundary. Moving it by 3 changes the choice at about a tenth of them.
SCATTER = np.random.default_rng(0).uniform(-15, 15, (200, 2))
BOUNDARY = Layer("boundary", "Boundary")
RINGS = Layer("rings", "Ring mistakes")
ISO_LINES = Layer(
    "iso-lines",
    "Iso-probability lines",
    applies=lambda snapshot: (
        chosen_shading(snapshot.outcome, snapshot.view.shading).startswith("posterior")
        and snapshot.classifier.cuts(snapshot.viewport.landmarks) is None
        and not snapshot.classifier.has_jumps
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
UNFITTED_LAYERS = (*truth.LAYERS, *PAPER_LAYERS)
COMMON_LAYERS = (
    *ANY_MODEL_LAYERS, BOUNDARY, ISO_LINES, RINGS, studies.SAMPLES_LAYER, guess.LAYER,
    *UNFITTED_LAYERS,
)  # fmt: skip


def available_layers(snapshot: Snapshot) -> list[Layer]:
    own = illustration_for(snapshot.outcome.model).layers
    layers = (*own, *COMMON_LAYERS) if snapshot.fit.classifier else UNFITTED_LAYERS
    return [layer for layer in layers if layer.applies(snapshot)]


def pane_plot(snapshot: Snapshot) -> Plot:
    """All but the points, unless it is tilted."""
    names = [_fit_name(snapshot)] if snapshot.links.is_off_script else []
    return _plot(snapshot, _pane_plot, names)


def overlay_plot(snapshots: Sequence[Snapshot]) -> Plot:
    """Several models' boundaries, each with its name. A surface is the chosen model's."""
    chosen = snapshots[0].view.pane
    names = [pane_name(each.scene, pane) for pane, each in enumerate(snapshots)]
    names[chosen] = tr("{model} (the surface)", model=names[chosen])
    return _plot(snapshots[chosen], partial(_overlay_plot, snapshots), names)


def _plot(snapshot: Snapshot, draw: Callable[[Snapshot], Plot], names: list[str]) -> Plot:
    """A surface lists the names of its boundaries in a corner, as on it they would collide."""
    flat = partial(with_spotlight, draw=draw)
    if not snapshot.tilt:
        return flat(snapshot)
    plot = surface_plot(snapshot, *snapshot.tilt, flat)
    notes = [(name, ink(snapshot)) for name, ink in zip(names, studies.PANE_INKS, strict=False)]
    if studies.SAMPLES_LAYER in _shown(snapshot):
        notes.append((studies.samples_note(snapshot), snapshot.theme.ink))
    corner = np.array(plot.limits)[[0, 2]]
    plot.shapes.extend(Label(corner, *note, (4, -4), 15, line=-n) for n, note in enumerate(notes))
    return plot


def _pane_plot(snapshot: Snapshot) -> Plot:
    scene, theme = snapshot.scene, snapshot.theme
    legend: list[Key | Ramp] = []
    shading: list[Shape] = []
    layers = _shown(snapshot)
    edges: list[Array] = []
    if snapshot.has_answer:
        levels = illustration_for(snapshot.outcome.model).iso_levels if ISO_LINES in layers else ()
        shading, legend, edges = shade(snapshot, levels)
    under, over, handles = _draw_layers(snapshot, layers)
    ghosts, over = _ghosts(snapshot, over, 0)
    under = [*shading, *ghosts, *under]
    has_boundary = BOUNDARY in layers or snapshot.links.is_off_script  # whatever the lesson hid
    under.append(Lines(edges if has_boundary else [], theme.ink, BOUNDARY_WIDTH))
    if snapshot.links.is_off_script:
        along = edges or [charts.level(snapshot.viewport.centre[1], snapshot.viewport.limits)]
        over += name_tag(snapshot, along, _fit_name(snapshot), theme.ink, 1, over)
    ringed = rings(snapshot, _mistakes(snapshot), theme.ink, 1.5) if RINGS in layers else ()
    shapes = [*under, *ringed, *over, *draw_probe(snapshot, PROBED(snapshot))]
    limits = snapshot.viewport.limits
    title, counted = _title(snapshot), _counted(snapshot)
    return Plot(limits, shapes, scene.axes, title, legend, handles, counted, points_at=len(under))


def _overlay_plot(snapshots: Sequence[Snapshot], first: Snapshot) -> Plot:
    # Of the chosen model's layers, only those that have something to grab.
    layers = [
        layer
        for layer in _shown(first)
        if layer.is_guess
        or layer is studies.SAMPLES_LAYER
        or any(isinstance(item, Handle) for item in layer.draw(first))
    ]
    under, over, handles = _draw_layers(first, layers)
    ghosts, over = _ghosts(first, over, len(snapshots))
    under += ghosts
    edges = {
        index: regions.boundaries(snapshot.classifier, snapshot.grid)
        for index, snapshot in enumerate(snapshots)
        if snapshot.has_answer and is_on(snapshot, BOUNDARY)
    }
    for index, paths in edges.items():
        snapshot, colour = snapshots[index], studies.PANE_INKS[index](first)
        under.append(Lines(paths, colour, BOUNDARY_WIDTH, dashed=index > 1))
        if first.tilt:
            continue
        name = _title(snapshot) if truth.is_shown(snapshot) else pane_name(snapshot.scene, index)
        others = [path for other in edges.keys() - {index} for path in edges[other]]
        over += name_tag(snapshot, paths, name, colour, index, over, others)
    shapes = [*under, *over, *draw_probe(first, PROBED(first))]
    return Plot(
        first.viewport.limits,
        shapes,
        first.scene.axes,
        handles=handles,
        counted=_counted(first),
        points_at=len(under),
    )


def is_on(snapshot: Snapshot, layer: Layer) -> bool:
    """Even a sparse picture has its boundary, and a guess, since someone made it."""
    if layer.is_guess or layer is BOUNDARY:
        return snapshot.view.layers.get(layer.key, layer.default)
    return snapshot.shows(layer.key, layer.default)


def _shown(snapshot: Snapshot) -> list[Layer]:
    layers = [layer for layer in available_layers(snapshot) if is_on(snapshot, layer)]
    return [layer for layer in layers if layer.is_guess] if snapshot.view.concealed else layers


def _draw_layers(
    snapshot: Snapshot, layers: Sequence[Layer]
) -> tuple[list[Shape], list[Shape], list[Handle]]:
    """What lies under the points, what lies over them, and what can be grabbed."""
    under: list[Shape] = []
    over: list[Shape] = []
    handles = []
    for layer in layers:
        for item in layer.draw(snapshot):
            if isinstance(item, Handle):
                handles.append(item)
            elif isinstance(item, Arrow | Label | Markers) and not layer.beneath:
                over.append(item)
            else:
                under.append(item)
    return under, over, handles


def _counted(snapshot: Snapshot) -> tuple[bool, bool]:
    whole = snapshot.shows("grid", False) and bool(snapshot.viewport.span.min() >= 3)
    return whole, whole


def _title(snapshot: Snapshot) -> str:
    if len(snapshot.scene.panes) == 1:
        return ""
    pane = snapshot.outcome.pane
    name = pane_name(snapshot.scene, pane, is_numbered=not any(snapshot.view.surfaces))
    if snapshot.has_answer and truth.is_shown(snapshot):
        return tr("{model} · true error {error}", model=name, error=percent(snapshot.true_error))
    return f"{name} · {percent(snapshot.tally.accuracy or 0)}" if snapshot.has_answer else name


def _fit_name(snapshot: Snapshot) -> str:
    title = snapshot.outcome.model.title
    return tr("{model}: a guess", model=title) if is_guessed(snapshot) else title


def _mistakes(snapshot: Snapshot) -> Ints:
    wrong = illustration_for(snapshot.outcome.model).mistakes(snapshot)
    if len(wrong) <= MOST_RINGS and snapshot.scene.held_out.any():
        rows = snapshot.outcome.test_rows()
        return np.append(wrong, snapshot.outcome.wrong_rows(snapshot.classifier, rows, MOST_RINGS))
    return wrong


def _ghosts(snapshot: Snapshot, over: list[Shape], tagged: int) -> tuple[list[Lines], list[Shape]]:
    """The pinned boundaries, and what lies over the points with their names added."""
    lines = []
    for index, (outcome, step) in enumerate(snapshot.pins):
        if classifier := outcome.classifier(step):
            paths = regions.boundaries(classifier, snapshot.grid)
            lines.append(Lines(paths, snapshot.theme.muted, 2.5, dashed=True))
            if snapshot.links.is_sparse and _is_covered(snapshot, classifier, paths):
                continue  # its name would pass for that of the boundary over it
            name, muted = _pin_name(snapshot, outcome), snapshot.theme.muted
            over = [*over, *name_tag(snapshot, paths, name, muted, tagged + index, over)]
    return lines, over


def _is_covered(snapshot: Snapshot, pinned: Classifier, paths: list[Array]) -> bool:
    """Whether the two choose alike at nearly all of some places round the pinned boundary."""
    if not (snapshot.has_answer and paths):
        return False
    along = places_along(paths)
    rows = np.arange(len(SCATTER)) * len(along) // len(SCATTER)
    places = along[rows] + SCATTER * snapshot.viewport.pixel
    return bool((pinned.labels(places) != snapshot.classifier.labels(places)).mean() < 0.1)


def _pin_name(snapshot: Snapshot, pin: Outcome) -> str:
    """A lecture would say which choice it was made with, or else just "before"."""
    if len(snapshot.scene.panes) > 1 or pin.model is not snapshot.outcome.model:
        return tr("pinned: {model}", model=pin.model.title)
    if not snapshot.links.is_sparse:
        return tr("pinned")
    then, now = pin.settings, snapshot.outcome.settings
    changed = (s for s in pin.model.settings if isinstance(s, Choice) and then[s.key] != now[s.key])
    return next((setting.options[then[setting.key]] for setting in changed), tr("before"))
