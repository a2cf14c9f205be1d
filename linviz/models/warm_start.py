"""Newton's method during a drag, where the last answer is nearly right and one step will do."""

from dataclasses import replace

import numpy as np

from linviz.models.data import Array
from linviz.models.objective import Objective, to_whitened
from linviz.models.solvers import Descent, downhill, newton_step

MOST_STEPS = 8  # if these are not enough, the problem has changed too much
MANY_POINTS = 2000  # among this many, a few that move hardly change the Hessian
# A step is the last if it predicts a drop below this, and below this share of the error.
SMALL_DROP, SMALL_SHARE = 0.01, 1e-3


def resumed(objective: Objective, last: Descent) -> Descent | None:
    """The last descent, with its end moved to this objective's minimum; None if that is far.

    The old steps stand in for the new until the full fit, so that the run keeps its length.
    """
    assert last.whitening is not None and last.hessian is not None
    whitened, w = objective.whitened(last.whitening), to_whitened(last.path[-1], last.whitening)
    with np.errstate(over="ignore", invalid="ignore"):  # the old coordinates may not suit at all
        found = _minimum(whitened, w, last.hessian)
    if found is None:
        return None
    path = last.path.copy()
    path[-1] = found[0] @ last.whitening
    return replace(last, path=path, hessian=found[1])


def _minimum(objective: Objective, w: Array, old_hessian: Array) -> tuple[Array, Array] | None:
    if len(objective.phi) >= MANY_POINTS:
        step, drop = newton_step(objective.gradient(w), old_hessian)
        if 0 <= drop <= SMALL_DROP / 10:
            return w - step, old_hessian
    error, gradient, hessian = objective.expansion(w)
    for _ in range(MOST_STEPS):
        if not np.isfinite(hessian.trace()):
            break
        step, drop = newton_step(gradient, hessian)
        if 0 <= drop <= min(SMALL_DROP, SMALL_SHARE * error):
            return w - step, hessian
        if (lower := downhill(objective, w, step, error)) is None:
            break
        w, (error, gradient, hessian) = lower
    return None
