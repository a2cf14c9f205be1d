"""A picture on its way from one beat to the next."""

from dataclasses import dataclass, replace

import numpy as np

from linviz.models.classifier import Classifier
from linviz.models.linear import LinearClassifier
from linviz.scene.scene import Scene
from linviz.scene.view import View


@dataclass(frozen=True, eq=False)
class Motion:
    """What was on show when the press came, and how much of the way has been covered."""

    scene: Scene
    view: View
    classifiers: tuple[Classifier | None, ...]  # one for each pane that showed its answer
    share: float = 0.0

    def view_towards(self, view: View) -> View:
        moved = {
            name: tuple((np.array(start) + self.share * np.subtract(end, start)).tolist())
            for name in ("limits", "probe")
            if (start := getattr(self.view, name)) and (end := getattr(view, name)) and start != end
        }
        return replace(view, **moved)  # type: ignore[arg-type]

    def scene_towards(self, scene: Scene) -> Scene:
        if scene.points is self.scene.points:
            return scene
        rows, points = self.scene.rows_of(scene.ids), scene.points.copy()
        known = rows >= 0
        points[known] += (1 - self.share) * (self.scene.points[rows[known]] - points[known])
        return replace(scene, points=points)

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
