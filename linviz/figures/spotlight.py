"""The shapes of the quantities that the board links to, standing out from a dimmed plot."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from linviz.figures.by_model.charts import spaced
from linviz.figures.labels import MOST_MARKS, ROUND, costs, label_boxes, on_screen, places_along
from linviz.figures.quantities import quantities_of
from linviz.figures.quantities.quantity import Quantity
from linviz.figures.shapes import Arrow, Fill, Knob, Label, Lines, Markers, Plot, Shape, Symbol
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, dimmed, translucent
from linviz.figures.viewport import Viewport
from linviz.models.data import Array

GLOW = 0.25  # the opacity of the halo round a shape that is pointed at
SYMBOL_SIZE = 24
DEPTHS: dict[type, int] = {Fill: 0, Lines: 1, Markers: 2}  # arrows and labels lie over them all
MOST_LABELS = 20  # of the plot's own, that a symbol keeps off
# A symbol's offsets in pixels. It stands far from its shape only to keep off several more marks.
NEAR, FAR = np.vstack([2 * ROUND[:4], 9 * ROUND[4:]]), 22 * ROUND[6:]
DISTANCE_COST = 6  # in marks covered
REACH = 9  # pixels from a shape within which the pointer is on it


def with_spotlight(snapshot: Snapshot, draw: Callable[[Snapshot], Plot]) -> Plot:
    """`draw` makes the rest of the plot, in the colours that it is given."""
    lit = _drawn(snapshot)
    if not lit:
        return draw(snapshot)
    plot = draw(replace(snapshot, theme=dimmed(snapshot.theme)))
    pointed = [shape for each in lit if each.name == snapshot.links.pointed for shape in lit[each]]
    shapes = [glow for shape in pointed for glow in _glow(shape)]
    own = (shape for parts in lit.values() for shape in parts)
    shapes += sorted(own, key=lambda shape: DEPTHS.get(type(shape), len(DEPTHS)))
    washes = [shape for shape in shapes if _is_wash(shape)]
    shapes = [shape for shape in shapes if not _is_wash(shape)]
    named = set(map(_letters, lit))  # a layer's own label would name these twice
    under, over = plot.shapes[: plot.points_at], plot.shapes[plot.points_at :]
    rest = [s for s in (*under, *washes, *over) if not (isinstance(s, Label) and s.text in named)]
    symbols = _symbols(snapshot, lit, rest)
    # What can be grabbed does not fade.
    rest = [replace(s, edge=snapshot.theme.accent) if isinstance(s, Knob) else s for s in rest]
    return replace(
        plot,
        shapes=[*rest, *shapes, *symbols.values()],
        points_at=plot.points_at + len(washes),
        linked={
            each.name: [*parts, *filter(None, [symbols.get(each)])] for each, parts in lit.items()
        },
    )


def _is_wash(shape: Shape) -> bool:
    """A region or a disc, which would change the colour of the points if it lay over them."""
    return isinstance(shape, Fill) or (isinstance(shape, Markers) and not shape.edge)


def linked_at(plot: Plot, viewport: Viewport, at: Array) -> str | None:
    """The quantity whose shape is at this place, if any is."""
    pointer = on_screen(viewport, at)
    nearest: dict[str, float] = {}
    for name, shapes in plot.linked.items():
        for shape in shapes:
            pixels = on_screen(viewport, _outline(shape, viewport, REACH))
            slack = shape.size / 2 if isinstance(shape, Markers | Label) else 0
            if isinstance(shape, Label):
                pixels = pixels + shape.offset + np.sign(shape.offset) * slack
            gap = np.hypot(*(pixels - pointer).T).min(initial=np.inf) - slack
            nearest[name] = min(gap, nearest.get(name, np.inf))
    best = min(nearest, key=nearest.__getitem__, default=None)
    return best if best and nearest[best] <= REACH else None


def _drawn(snapshot: Snapshot) -> dict[Quantity, list[Shape]]:
    links, known = snapshot.links, quantities_of(snapshot.outcome.model)
    named = [known[name] for name in (*links.names, links.pointed) if name in known]
    drawn = {}
    for each in dict.fromkeys([*named, *(known[name] for q in named for name in q.brings)]):
        if each.draw and not each.is_hidden(snapshot) and each.can_exist(snapshot):
            drawn[each] = list(each.draw(snapshot, each.colour(snapshot)))
    return {each: shapes for each, shapes in drawn.items() if shapes}


def _glow(shape: Shape) -> Iterator[Shape]:
    def faint(colour: Colour | None) -> Colour:
        return translucent(colour or "#888888", GLOW)

    match shape:
        case Lines():
            yield Lines(shape.paths, faint(shape.colour), shape.width + 10)
        case Arrow():
            yield Lines([np.array([shape.tail, shape.tip])], faint(shape.colour), shape.width + 12)
        case Markers():
            yield Markers(shape.points, faint(shape.fill or shape.edge), None, shape.size + 16)
        case Fill():
            yield Fill(shape.rings, faint(shape.colour))


def _outline(shape: Shape, viewport: Viewport, spacing: float) -> Array:
    """Places on the shape, so close along a straight line that none is far from the next."""
    paths: Sequence[Array] = []
    match shape:
        case Markers():
            return shape.points[:MOST_MARKS]
        case Label():
            return shape.at[None, :]
        case Arrow():
            paths = [np.array([shape.tail, shape.tip])]
        case Lines():
            paths = shape.paths
        case Fill():
            paths = shape.rings
    count = max(round(1.5 * max(viewport.width, viewport.height) / spacing / len(paths or [0])), 3)
    return places_along(paths[:MOST_MARKS], count)


def _symbols(
    snapshot: Snapshot, lit: dict[Quantity, list[Shape]], rest: list[Shape]
) -> dict[Quantity, Symbol]:
    """Each beside its shape, off the points, the other shapes and the labels.

    In a drag each keeps the side that it had, as one that hopped about would be hard to read.
    """
    view, names = snapshot.viewport, {each.name for each in lit}
    marks: Array | None = None
    placed: dict[Quantity, Symbol] = {}
    for each, shapes in lit.items():
        if names.intersection(each.brings):
            continue  # the symbols of those name it well enough
        if isinstance(last := shapes[-1], Arrow):
            places = last.tip + np.outer([0, 0.25, 0.5], last.tail - last.tip)
        else:
            places = _outline(last, view, 40)
        kept = snapshot.links.symbols.get(each.name)
        if (
            kept
            and kept.latex == each.symbol
            and kept.along < len(places)
            and view.contains(places[kept.along])
        ):
            placed[each] = replace(kept, at=places[kept.along], colour=each.colour(snapshot))
        elif choices := _choices(each, snapshot, places):
            marks = _marks(snapshot, lit, rest) if marks is None else marks
            labels = [shape for shape in rest if isinstance(shape, Label)][:MOST_LABELS]
            cost = costs(view, *label_boxes(view, choices), marks, [*labels, *placed.values()])
            is_far = np.abs([choice.offset for choice in choices]).max(axis=1) > NEAR.max()
            placed[each] = choices[(cost + DISTANCE_COST * is_far).argmin()]
    return placed


def _letters(quantity: Quantity) -> str:
    return re.sub(r"\\[a-z]+|[{}_^ ]", "", quantity.symbol)


def _choices(quantity: Quantity, snapshot: Snapshot, places: Array) -> list[Symbol]:
    seen = np.flatnonzero(snapshot.viewport.contains(places, margin=-0.02))
    # Only their number counts, for want of a font to measure with.
    letters, colour = _letters(quantity), quantity.colour(snapshot)
    return [
        Symbol(places[n], letters, colour, (x, y), SYMBOL_SIZE, False, quantity.symbol, n)
        for offsets in (NEAR if len(places) <= 3 else NEAR[:4], FAR)
        for n in seen[spaced(len(seen), 6)].tolist()
        for x, y in offsets.tolist()
    ]


def _marks(snapshot: Snapshot, lit: dict[Quantity, list[Shape]], rest: list[Shape]) -> Array:
    """What a symbol should not cover. A linked shape or a knob counts twice as much as a point."""
    outlines = (_outline(shape, snapshot.viewport, 40) for each in lit.values() for shape in each)
    strokes = [part[spaced(len(part), 80)] for part in outlines]
    strokes += [shape.points for shape in rest if isinstance(shape, Knob)]
    return np.concatenate([snapshot.scene.points[:MOST_MARKS], *strokes, *strokes])
