"""The threshold between two classes: one knob on their scores' densities and on the ROC curve."""

import numpy as np

from linviz.caching import cached
from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Sections
from linviz.figures.handles import knob
from linviz.figures.numerals import number
from linviz.figures.quantities import decision, marks, roc
from linviz.figures.quantities.quantity import of_class
from linviz.figures.sections import Chart
from linviz.figures.shapes import Fill, Handle, Label, Lines, Markers, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.data import Array
from linviz.models.roc import auc, roc_curve
from linviz.models.settings import Values
from linviz.scene.view import drawable
from linviz.text import message, plural, tr

BINS = 90
WIDEST_ODDS = 200.0  # in log odds, beyond which a loss cannot follow
CERTAIN = 600.0  # log odds that only a posterior of exactly 0 or 1 has
HINT = message("Drag to move the threshold")


def threshold_charts(snapshot: Snapshot) -> Sections:
    """Either is enlarged with the other."""
    if snapshot.fit.data.n_classes == 2:
        both, keys = _Threshold(snapshot), ("threshold", "roc")
        title = tr("Threshold and errors")
        yield Chart(keys[0], title, both.densities, open=False, group=keys)
        yield Chart(keys[1], tr("ROC curve"), both.roc, open=False, tall=True, group=keys)


class _Threshold:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.can_move = snapshot, snapshot.classifier.has_posteriors

    @cached
    def scores(self) -> Array:
        """A certainty is put just beyond the rest."""
        scores = self.snapshot.classifier.roc_scores(self.snapshot.fit.data.x)
        if not self.can_move:
            return scores
        beyond = np.abs(scores[np.abs(scores) < CERTAIN]).max(initial=0) + 1.5
        return np.clip(scores, -beyond, beyond)

    @property
    def level(self) -> float | None:
        """The score from which the first class is chosen."""
        if not self.can_move:
            return 0.0
        first, second = decision.regrets(self.snapshot)
        return float(np.log(second) - np.log(first)) if min(first, second) > 0 else None

    def losses(self, level: float) -> Values:
        """Those that put the threshold there. The cheaper mistake costs 1."""
        snapshot, cost = self.snapshot, np.exp(min(abs(level), WIDEST_ODDS))
        first, second = snapshot.fit.data.classes
        loss = 1 - np.eye(len(snapshot.scene.classes))
        loss[(second, first) if level > 0 else (first, second)] = float(f"{cost:.3g}")
        return {"loss": loss if cost > 1.05 else None}

    def densities(self) -> Plot:
        """Each class's scores, smoothed. Its tail on the wrong side of the threshold is shaded."""
        snapshot, theme, data = self.snapshot, self.snapshot.theme, self.snapshot.fit.data
        low, high = charts.bounds(np.append(self.scores, 0), 0.15)
        edges = np.linspace(low, high, BINS + 1)
        x = (edges[1:] + edges[:-1]) / 2
        heights = np.array([_smoothed(self.scores[data.y == k], edges) for k in (0, 1)])
        heights /= heights.max()
        limits = drawable((low, high, -0.14, 1.4))
        level = None if self.level is None else float(np.clip(self.level, low, high))
        shapes: list[Shape] = []
        for k, (height, colour) in enumerate(zip(heights, snapshot.colours, strict=True)):
            shapes.append(Lines([charts.curve(x, height)], colour, 2.5))
            if level is not None:
                tail = np.append(level, x[x > level] if k else x[x < level][::-1])
                ring = charts.curve(tail, np.interp(tail / (high - low), x / (high - low), height))
                ring = np.vstack([ring, [[tail[-1], 0], [level, 0]]])
                shapes.insert(0, Fill([ring], translucent(colour, 0.55)))
        rows = marks.sample(data)
        places = charts.curve(self.scores[rows], -0.04 - 0.06 * data.y[rows])
        shapes += charts.dots(snapshot, data, rows, places, 6)
        (_, missed), (false, _) = snapshot.tally.confusion[:, :2].tolist()
        counts = (
            plural("{count:,} false negative", "{count:,} false negatives", missed),
            plural("{count:,} false positive", "{count:,} false positives", false),
        )
        handles = []
        if level is not None:
            at = np.array([[level, 1.1]])
            shapes.append(Lines([np.array([[level, limits[2]], at[0]])], theme.ink, 2.5))
            if self.can_move:
                shapes.append(knob(snapshot, at))
                handles = [
                    Handle(where, lambda to: self.losses(np.clip(to[0], low, high)), tr(HINT))
                    for where in (at, charts.upright(level, limits))
                ]
        for k, (text, side) in enumerate(zip(counts, (low, high), strict=True)):
            corner = np.array([side, limits[3]])
            shapes.append(Label(corner, text, of_class(k)(snapshot), (1 - 2 * k, 1), 12, False))
        axis = message("log odds for {name}") if self.can_move else message("score for {name}")
        # Translate as an axis: the number of points, as a smoothed histogram.
        height = tr("points, smoothed")
        names = tr(axis, name=snapshot.name(data.classes[0])), height
        return Plot(limits, shapes, names, handles=handles, has_scale=False)

    def roc(self) -> Plot:
        snapshot, theme = self.snapshot, self.snapshot.theme
        across, up, thresholds = roc_curve(self.scores, snapshot.fit.data.y == 0)
        area = auc(self.scores, snapshot.fit.data.y == 0)
        kept = charts.spaced(len(across))
        curve, at = charts.curve(across[kept], up[kept]), roc.rates(snapshot)[None, :]
        # Midway between the last score that a corner takes in and the first that it leaves out.
        ends = np.concatenate([thresholds[1:2] + 1, thresholds[1:], thresholds[-1:] - 1])
        levels = ((ends[1:] + ends[:-1]) / 2)[kept]

        def nearest(to: Array) -> Values:
            return self.losses(levels[np.hypot(*(curve - to).T).argmin()])

        text = tr("area {area}", area=number(area))
        shapes: list[Shape] = [
            Fill([np.vstack([curve, [1, 0]])], translucent(theme.muted, 0.1)),
            Lines([np.array([[0.0, 0], [1, 1]])], theme.faint),
            Lines([curve], theme.ink, 2.5),
            Label(np.array([1.0, 0]), text, theme.ink, (-4, -4), 13, False),
            knob(snapshot, at) if self.can_move else Markers(at, theme.accent, theme.paper, 11),
        ]
        axes = tr("false-positive rate"), tr("true-positive rate")
        handles = [Handle(at, nearest, tr(HINT))] if self.can_move else []
        return Plot((-0.04, 1.04, -0.06, 1.06), shapes, axes, handles=handles)


def _smoothed(values: Array, edges: Array) -> Array:
    """Counts in each bin, spread by Silverman's rule."""
    counts = np.histogram(values, edges)[0]
    width = max(0.9 * (values / (edges[1] - edges[0])).std() * len(values) ** -0.2, 1.2)
    bell = np.exp(-0.5 * (np.arange(1 - len(counts), len(counts)) / width) ** 2)
    return np.convolve(bell / bell.sum(), counts, "valid")
