"""A picture on its way from one beat to the next."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from linviz.models.classifier import Classifier
from linviz.models.guessing import GUESSING
from linviz.models.linear import LinearClassifier
from linviz.scene.fitting import Outcome
from linviz.scene.scene import Scene
from linviz.scene.view import View, drawable

CHART = -1  # stands for the enlarged linked plot among the panes


class Tilt(NamedTuple):
    kind: str  # of surface
    share: float = 1.0  # of the way out of the flat


def tilts_of(view: View) -> dict[int, Tilt]:
    """By pane, and for CHART."""
    tilts = {pane: Tilt(kind) for pane, kind in enumerate(view.surfaces) if kind}
    return tilts | ({CHART: Tilt("error")} if view.tilted_chart else {})


@dataclass(frozen=True, eq=False)
class Motion:
    """What was on show when the press came, and how much of the way has been covered."""

    scene: Scene
    view: View
    classifiers: tuple[Classifier | None, ...]  # one for each pane that showed its answer
    tilts: dict[int, Tilt]
    share: float = 0.0

    def view_towards(self, view: View) -> View:
        # Written so that a tiny end is not lost in the rounding of a huge start.
        moved = {
            name: tuple(((1 - self.share) * np.array(start) + self.share * np.array(end)).tolist())
            for name in ("limits", "probe", "turn")
            if (start := getattr(self.view, name)) and (end := getattr(view, name)) and start != end
        }
        between = replace(view, **moved)  # type: ignore[arg-type]
        return replace(between, limits=drawable(between.limits)) if "limits" in moved else between

    def tilts_towards(self, ends: dict[int, Tilt]) -> dict[int, Tilt]:
        tilts = {}
        for pane, (kind, _) in (self.tilts | ends).items():
            start = self.tilts[pane].share if pane in self.tilts else 0.0
            tilts[pane] = Tilt(kind, start + self.share * ((pane in ends) - start))
        return tilts

    def scene_towards(self, scene: Scene) -> Scene:
        if scene.points is self.scene.points:
            return scene
        rows, points = self.scene.rows_of(scene.ids), scene.points.copy()
        known = rows >= 0
        points[known] += (1 - self.share) * (self.scene.points[rows[known]] - points[known])
        return replace(scene, points=points)

    def guess_towards(self, end: Outcome) -> Outcome | None:
        """A guess slides to the next one, or home to the fit. None if there is no such slide."""
        guessing, pane = GUESSING.get(end.model.id), end.pane
        if not guessing or pane >= len(self.scene.panes) or self.scene.model(pane) is not end.model:
            return None
        key = guessing.setting.key
        start, finish = self.scene.settings(pane)[key], end.settings[key]
        if start == finish or not guessing.suits(end.best):
            return None
        near = np.array(start or finish)
        first, last = (np.array(rows or guessing.home(end.best, near)) for rows in (start, finish))
        if first.shape != last.shape:
            return None
        return replace(end, settings={**end.settings, key: first + self.share * (last - first)})

    def classifier_towards(self, pane: int, end: Classifier) -> Classifier:
        """The weights turn at an even pace, though one model's may be far longer than another's."""
        start = self.classifiers[pane] if pane < len(self.classifiers) else None
        if not (isinstance(start, LinearClassifier) and isinstance(end, LinearClassifier)):
            return end
        ends = [each.basis.to_plotted(each.scaled_weights) for each in (start, end)]
        if start.basis.names != end.basis.names or ends[0].shape != ends[1].shape:
            return end
        first, last = (float(np.abs(each[:, 1:]).sum()) for each in ends)
        if not 1e-100 < min(first, last) <= max(first, last) < 1e100:  # one of them is no line
            return end
        direction = (1 - self.share) * ends[0] / first + self.share * ends[1] / last
        weights = direction * first ** (1 - self.share) * last**self.share
        return replace(end, scaled_weights=end.basis.from_plotted(weights))
