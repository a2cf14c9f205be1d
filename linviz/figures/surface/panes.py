"""A pane as a surface: its posterior, its class densities, or its scores."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from linviz.figures.by_model import illustration_for
from linviz.figures.numerals import number
from linviz.figures.points import class_markers, point_size
from linviz.figures.quantities.marks import sample
from linviz.figures.shading import chosen_shading, winner
from linviz.figures.shapes import Lines, Plot, Relief, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.surface.camera import AZIMUTHS, Camera, aslant
from linviz.figures.surface.tilting import Tilted
from linviz.models.data import Array, Data, Ints
from linviz.models.generative import GenerativeFit
from linviz.models.votes import Votes
from linviz.scene.fitting import Outcome
from linviz.scene.view import SURFACES, Turn
from linviz.text import tr

ELEVATION = 26.0
CLIFF = 0.45  # of the box's height, between neighbouring samples
TALLEST = 3.0  # a curved score is cut off at so many times the largest that a point has
SHRINKING = 0.2, 0.4  # of the markers, as the floor shrinks; more where they would bury a bell
_X, _C = r"\mathbf{x}", r"\mathcal{C}"


@dataclass(frozen=True, eq=False)
class Heights:
    """In their own units."""

    surface: Array  # at each grid point
    hues: Ints | int
    low: float
    high: float
    plain: float  # where the surface has no colour
    latex: str
    stands: Array  # each point's height
    feet: Array  # where its stem ends


def surface_options(outcome: Outcome) -> list[str]:
    classifier = outcome.fit.classifier
    has = {
        "posterior": classifier is not None and classifier.has_posteriors,
        "density": isinstance(outcome.fit, GenerativeFit),
    }
    return [kind for kind in SURFACES if has.get(kind, True)]


def shown_surface(outcome: Outcome, kind: str) -> str:
    """The one that was asked for, or a stand-in if the fit has none such."""
    options = surface_options(outcome)
    return kind if kind in options else options[0]


def turn_of(snapshot: Snapshot) -> Turn:
    """Until it is set, the slope between the first two classes is seen aslant, rising away."""
    if snapshot.view.turn:
        return snapshot.view.turn
    scene = snapshot.scene
    x, labels = scene.points[:2000], scene.labels[:2000]
    means = [x[labels == k].mean(axis=0) for k in np.unique(labels)[:2]]
    if len(means) < 2:
        return AZIMUTHS[0], ELEVATION
    dx, dy = (means[0] - means[1]) / np.maximum(np.ptp(x, axis=0), 1e-300)
    return aslant(np.degrees(np.arctan2(dy, dx))), ELEVATION


def surface_plot(
    snapshot: Snapshot, kind: str, tilt: float, flat: Callable[[Snapshot], Plot]
) -> Plot:
    """`flat` draws the boundary and the layers, which are laid over the surface."""
    view, scene, grid = snapshot.view, snapshot.scene, snapshot.grid
    data = snapshot.fit.data if snapshot.has_answer else Data.of(scene.points, scene.labels)
    rows = sample(data)
    rows = rows[snapshot.viewport.contains(data.x[rows])]
    x, y = data.x[rows], data.y[rows]
    if snapshot.has_answer:
        kind = shown_surface(snapshot.outcome, kind)
        with np.errstate(all="ignore"):
            heights = _KINDS[kind](snapshot, x, y)
    else:
        heights = Heights(np.zeros(len(grid.points)), 0, 0, 1, 0, "", *np.zeros((2, len(y))))

    def in_box(values: Array | float) -> Array:
        shares = (np.asarray(values) - heights.low) / ((heights.high - heights.low) or 1)
        return np.minimum(np.fmax(shares, 0), 1)  # fmax takes NaN for 0

    marks = (heights.low, heights.plain, heights.high) if snapshot.has_answer else ()
    plain, is_signed = (
        float(in_box(heights.plain)),
        kind == "scores" and heights.plain > heights.low,
    )
    shares = in_box(heights.surface).reshape(grid.shape)
    relief = Relief(
        grid.corners,
        shares,
        np.broadcast_to(heights.hues, len(grid.points)).astype(np.int32),
        tuple(snapshot.colours) if snapshot.has_answer else (snapshot.theme.muted,),
        {float(in_box(mark)): number(mark, 2) for mark in marks},
        plain,
        plain if is_signed else None,
        heights.latex,
        snapshot.has_answer and _has_cliffs(snapshot, shares),
    )
    camera = Camera(snapshot.viewport, turn_of(snapshot), tilt)
    tilted = Tilted(relief, camera, snapshot.theme, snapshot.in_motion)
    tops, feet = (np.c_[tilted.to_floor(x), in_box(z)] for z in (heights.stands, heights.feet))
    seen = tilted.is_seen(tops) if kind == "density" else slice(None)
    labels = np.array(data.classes, dtype=np.int64)[y]
    size = point_size(snapshot) * (1 - tilt * SHRINKING[kind == "density"])
    standing = _points(snapshot, tilted.drawn(np.array([tops, feet]))[:, seen], labels[seen], size)
    bare = replace(view, shading="none", layers={**view.layers, "rings": False})
    links = replace(snapshot.links, is_sparse=True, is_off_script=False)  # no default layers
    return tilted.plot(flat(replace(snapshot, view=bare, links=links)), standing)


def _has_cliffs(snapshot: Snapshot, shares: Array) -> bool:
    classifier = snapshot.classifier
    if max(np.abs(np.diff(shares, axis=axis)).max() for axis in (0, 1)) > CLIFF:
        return True
    return classifier.has_jumps or classifier.cuts(snapshot.viewport.landmarks) is not None


def _points(snapshot: Snapshot, ends: Array, labels: Ints, size: float) -> list[Shape]:
    """(2, N, 2): where they stand, and where their stems end."""
    stems = ends.swapaxes(0, 1)
    is_long = np.abs(ends[0, :, 1] - ends[1, :, 1]) > 4 * snapshot.viewport.pixel[1]
    width, theme = 2.0 if len(labels) <= 100 else 1.0, snapshot.theme
    return [
        *(
            Lines(list(stems[is_long & (labels == k)]), theme.deep(snapshot.colour(k), 0.1), width)
            for k in np.unique(labels[is_long]).tolist()
        ),
        *class_markers(snapshot, ends[0], labels, round(size)),
    ]


def _own(values: Array, y: Ints) -> Array:
    return values[y, np.arange(len(y))]


def _posterior(snapshot: Snapshot, x: Array, y: Ints) -> Heights:
    """Of two classes the first's; of more the largest, unless the shading is one class's."""
    classifier, classes = snapshot.classifier, snapshot.fit.data.classes
    everywhere, at_points = classifier.posteriors(snapshot.grid.points), classifier.posteriors(x)
    hues, largest = winner(everywhere)
    shading = chosen_shading(snapshot.outcome, snapshot.view.shading)
    alone = [k for k, c in enumerate(classes) if shading == f"posterior-{snapshot.style(c)}"]
    if len(classes) > 2 and not alone:
        latex = rf"\max_k \, p({_C}_k \mid {_X})"
        tops, feet = np.ones(len(y)), _own(at_points, y)
        return Heights(largest, hues, 0, 1, 1 / len(classes), latex, tops, feet)
    k = alone[0] if alone else 0
    latex = rf"p({_coloured(snapshot, k)} \mid {_X})"
    hue, plain = (hues, 0.5) if len(classes) == 2 else (k, 0.0)
    return Heights(everywhere[k], hue, 0, 1, plain, latex, 1.0 * (y == k), at_points[k])


def _density(snapshot: Snapshot, x: Array, y: Ints) -> Heights:
    """Times the priors, so that the boundary runs where two bells meet. Points sit on their own."""
    fit, points = snapshot.fit_as(GenerativeFit), snapshot.grid.points
    log_priors = np.log(fit.densities.priors)[:, None]
    hues, joint = winner(fit.densities.log_density(points) + log_priors)
    joint = np.exp(joint) * (fit.support(points) if fit.support else 1)
    own = np.exp(_own(fit.densities.log_density(x) + log_priors, y))
    names = [_coloured(snapshot, k) for k in (0, 1)] if len(log_priors) == 2 else [f"{_C}_k"]
    latex = r", \quad ".join(rf"p({_X} \mid {name}) \, p({name})" for name in names)
    return Heights(joint, hues, 0, max(joint.max(), own.max(initial=0)), 0, latex, own, own)


def _scores(snapshot: Snapshot, x: Array, y: Ints) -> Heights:
    """A point that has no target stays on the floor, so its stem is its score."""
    classifier, points = snapshot.classifier, snapshot.grid.points
    targets = illustration_for(snapshot.outcome.model).targets(snapshot)
    if isinstance(classifier, Votes):
        return _lead(classifier, points, x)
    everywhere, at_points = classifier.shown_scores(points), classifier.shown_scores(x)
    latex = rf"y({_X})" if len(everywhere) == 1 else rf"\max_k \, y_k({_X})"
    hues, surface = winner(everywhere)
    feet = at_points[0] if len(everywhere) == 1 else _own(at_points, y)
    stands = None if targets is None else targets[y]
    shown = np.nan_to_num(np.append(surface, _or(stands, surface[:0])), posinf=0, neginf=0)
    if len(everywhere) > 1:
        low = float(shown.min())
        return Heights(surface, hues, low, shown.max(), low, latex, _or(stands, feet), feet)
    high = np.abs(shown).max()
    if not classifier.has_linear_preferences and len(x):
        high = min(high, TALLEST * np.abs(feet).max())
    high = high or 1.0
    stands = _or(stands, np.zeros(len(y)))
    return Heights(surface, 1 * (surface < 0), -high, high, 0, latex, stands, feet)


def _lead(classifier: Votes, points: Array, x: Array) -> Heights:
    """The winner's, which is 0 wherever the vote is undecided."""
    everywhere, at_points = (1.0 * classifier.votes(classifier.scores(p)) for p in (points, x))
    lead, own = (np.diff(np.sort(v, axis=0)[-2:], axis=0)[0] for v in (everywhere, at_points))
    # Translate as a height: how many votes the winner is ahead by.
    words = tr("lead in votes")
    latex = rf"\text{{{words}}}"
    return Heights(lead, winner(everywhere)[0], 0, max(lead.max(), 1), 0, latex, own, own)


def _or(values: Array | None, others: Array) -> Array:
    return others if values is None else values


def _coloured(snapshot: Snapshot, k: int) -> str:
    colour = snapshot.theme.deep(snapshot.colours[k], 0.15)
    return rf"{{\color{{{colour}}} {_C}_{{{k + 1}}}}}"


_KINDS = {"posterior": _posterior, "density": _density, "scores": _scores}
