"""Newton's method during a drag, where the last answer is nearly right and one step will do.

Each function gives the last descent with its end moved to the new minimum, or None if it cannot.
The old steps stand in for the new until the full fit, so that the run keeps its length.
"""

from dataclasses import replace

import numpy as np

from linviz.models.data import Array, Data
from linviz.models.linear import LinearClassifier
from linviz.models.objective import Objective, to_whitened
from linviz.models.solvers import Descent, downhill, newton_step

MOST_STEPS = 8  # if these are not enough, the problem has changed too much
SMALL_CHANGE = 0.1  # in every point's score; a step this small lands within about its square
MANY_POINTS = 2000  # with fewer, a pass over them all costs next to nothing
MOST_DRIFT = 0.02  # while the scaled weights move less than this, the other points' terms hold


def resumed(objective: Objective, last: Descent) -> Descent | None:
    """By Newton steps over all the points."""
    assert last.whitening is not None
    whitened, w = objective.whitened_by(last.whitening), to_whitened(last.path[-1], last.whitening)
    with np.errstate(over="ignore", invalid="ignore"):  # the old coordinates may not suit at all
        error, gradient, hessian = whitened.expansion(w)
        for _ in range(MOST_STEPS):
            if not np.isfinite(hessian.trace()):
                break
            step = newton_step(gradient, hessian)[0]
            if np.abs(step @ whitened.phi.T).max() <= SMALL_CHANGE:
                return _ending_at(last, (w - step) @ last.whitening, hessian, drift=0.0)
            if (lower := downhill(whitened, w, step, error)) is None:
                break
            w, (error, gradient, hessian) = lower
    return None


def nudged(
    classifier: LinearClassifier, last: Descent, before: Data, after: Data
) -> Descent | None:
    """From the few points that moved: ∇E was zero, so now it is the change in their terms."""
    if len(after) < MANY_POINTS or not np.array_equal(before.y, after.y):
        return None
    changed = np.flatnonzero(before.x != after.x)
    if not 0 < len(changed) <= len(after) // 50:
        return None
    moved = np.unique(changed // 2)
    w, link, targets = last.path[-1], classifier.link, after.one_hot(moved)
    assert link is not None and last.whitening is not None and last.hessian is not None
    with np.errstate(over="ignore", invalid="ignore"):
        old, new = (
            link.expansion(w @ phi.T, targets, phi @ last.whitening.T)
            for phi in (classifier.basis(before.x[moved]), classifier.basis(after.x[moved]))
        )
        hessian = last.hessian + new[2] - old[2]
        step = newton_step(new[1] - old[1], hessian)[0] @ last.whitening
    drift = last.drift + float(np.abs(step).sum(axis=1).max())
    return _ending_at(last, w - step, hessian, drift) if drift <= MOST_DRIFT else None


def _ending_at(last: Descent, w: Array, hessian: Array, drift: float) -> Descent:
    path = last.path.copy()
    path[-1] = w
    return replace(last, path=path, hessian=hessian, drift=drift)
