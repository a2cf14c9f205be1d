"""Ways to build a figure and to read what it shows, without painting it."""

import re
from dataclasses import replace

import numpy as np

from linviz.figures.explanation import explanation
from linviz.figures.figure import Figure
from linviz.figures.plot import available_layers, pane_plot
from linviz.figures.sections import Chart, plain_text
from linviz.figures.sentence import readout, sentence
from linviz.figures.shapes import Arrow, Crowd, Fill, Key, Label, Lines, Markers, Raster
from linviz.figures.snapshot import Snapshot
from linviz.figures.ticks import ticks
from linviz.figures.viewport import Viewport
from linviz.scene.fitting import fit_pane
from linviz.scene.view import View
from tests.models.samples import scene_of


def snapshot_of(scene, size=(800, 600), phase=None, in_motion=False, **view):
    view = replace(View().framing(scene.points), **view)
    viewport = Viewport.of(view, *size)
    return Snapshot(fit_pane(scene), view, viewport, phase=phase, in_motion=in_motion)


def looking_at(model, sample, view=None, **settings):
    return snapshot_of(scene_of(model, sample, **settings), **(view or {}))


def viewed(snapshot, **changes):
    """The same fit, looked at another way."""
    view, old = replace(snapshot.view, **changes), snapshot.viewport
    return replace(snapshot, view=view, viewport=Viewport.of(view, old.width, old.height))


def main_plot(snapshot):
    """With its points and its pinned boundaries."""
    scene = snapshot.scene
    pinned = tuple(fit_pane(ghost.scene) for ghost in scene.ghosts)
    figure = Figure(scene, replace(snapshot.view, pane=0), (snapshot.outcome,), pinned)
    plot = pane_plot(replace(snapshot, pins=figure.snapshot(0).pins))
    return plot.with_points(figure.points(0, snapshot.viewport))


def with_every_layer(snapshot):
    return viewed(snapshot, layers={layer.key: True for layer in available_layers(snapshot)})


def shapes(plot, kind, **wanted):
    return [
        shape
        for shape in plot.shapes
        if isinstance(shape, kind) and all(getattr(shape, k) == v for k, v in wanted.items())
    ]


def boundary(plot, snapshot):
    (lines,) = shapes(plot, Lines, colour=snapshot.theme.ink, width=3.0)
    return lines.paths


def section(snapshot, key):
    (found,) = (section for section in explanation(snapshot) if section.key == key)
    return found


def text_of(snapshot, key):
    return "\n".join(map(plain_text, section(snapshot, key).blocks()))


def figures_in(text):
    """The numbers in a text, of those written without a power of ten."""
    return [float(word) for word in re.findall(r"-?[0-9]+\.?[0-9]*", text.replace("−", "-"))]


def inside(rings, points):
    """By the odd-even rule."""
    start = np.vstack(rings)
    end = np.vstack([np.roll(ring, -1, axis=0) for ring in rings])
    x, y = points[:, :1], points[:, 1:]
    spans = (start[:, 1] > y) != (end[:, 1] > y)
    rise = np.where(end[:, 1] == start[:, 1], 1, end[:, 1] - start[:, 1])
    crossing = start[:, 0] + (y - start[:, 1]) / rise * (end[:, 0] - start[:, 0])
    return (spans & (x < crossing)).sum(axis=1) % 2 == 1


def check_text(text):
    assert not re.search(r"\b(nan|inf|None)\b|np\.|\w_\w", text), text


def check_plot(plot):
    left, right, bottom, top = plot.limits
    assert np.isfinite(plot.limits).all() and left < right and bottom < top
    for low, high, name in zip(plot.limits[::2], plot.limits[1::2], plot.axes, strict=True):
        labels = ticks(low, high, 6, name).labels
        assert len(set(labels)) == len(labels)
    for shape in plot.shapes:
        _check_shape(shape)
    for handle in plot.handles:
        assert np.isfinite(handle.where).all()
    for key in plot.legend:
        check_text(key.text if isinstance(key, Key) else f"{key.title} {key.low} {key.high}")
    check_text(plot.title)


def check_words(snapshot):
    """The sentence, the read-out, and every section and chart."""
    assert sentence(snapshot).endswith(".")
    check_text(sentence(snapshot))
    check_text(readout(snapshot, snapshot.viewport.centre))
    sections = explanation(snapshot)
    assert len({part.key for part in sections}) == len(sections)
    for part in sections:
        check_text(part.title)
        if isinstance(part, Chart):
            check_plot(part.plot())
        elif part.key != "formula":
            check_text("\n".join(map(plain_text, part.blocks())))


def _check_shape(shape):
    match shape:
        case Crowd(groups):
            arrays = [group.points for group in groups()]
        case Fill(arrays) | Lines(arrays):
            pass
        case Markers(points):
            arrays = [points]
        case Arrow(tail, tip, _, label):
            arrays = [tail, tip]
            check_text(label)
        case Label(at, text, _, offset):
            arrays = [at, offset]
            check_text(text)
        case Raster(_, extent):
            arrays = [extent]
    assert not len(arrays) or np.isfinite(np.vstack(arrays)).all(), shape
