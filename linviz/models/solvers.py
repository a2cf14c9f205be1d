"""Three ways down the error, each from w = 0 (PRML §4.3.2–4.3.4).

    w ← w − H⁻¹∇E      Newton–Raphson, or iterative reweighted least squares    (4.92)
    w ← w − η∇E        gradient descent
    w ← w − η∇E_n      stochastic descent, one point at a time                  (3.22)

Weights are (R, M), with one row for two classes and otherwise one for each.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from linviz.jobs import checkpoint, tracked
from linviz.models.blocks import blocks
from linviz.models.data import Array, Ints, solve
from linviz.models.objective import Objective, kron

NEWTON_STEPS = 300  # far more than it takes, short of absurd units
RUNAWAY = 1e100  # weights or scores this large end a descent, before anything overflows


@dataclass(frozen=True, eq=False)
class Descent:
    path: Array  # (T + 1, R, M): the weights before any step and after each
    converged: bool  # the error had stopped falling
    weights_converged: bool = False  # they had stopped moving; never so on separable data
    diverged: bool = False  # the rate was too large
    rate: float | None = None  # None for Newton's method
    points: Ints | None = None  # the point behind each stochastic step
    whitening: Array | None = None  # the coordinates that Newton's method worked in
    hessian: Array | None = None  # its last, in those coordinates
    drift: float = 0.0  # how far previews have moved the weights since that Hessian


def newton_step(gradient: Array, hessian: Array) -> tuple[Array, float]:
    """H⁻¹∇E (4.92), and twice the drop in E that it predicts."""
    size = hessian.trace() / len(hessian) + 1e-300
    stiffened = hessian + size * _stiffening(*gradient.shape)
    step = solve(stiffened, gradient.ravel()).reshape(gradient.shape)
    if len(step) > 1:
        step -= step.sum(axis=0) / len(step)  # the rows keep summing to zero
    return step, float(np.vdot(step, gradient))


def newton(objective: Objective) -> Descent:
    """Each step is halved until it lowers the error."""
    whitening, whitened, w = objective.whitening, objective.whitened, objective.zero
    path, (error, gradient, hessian) = [w], whitened.expansion(w)
    floor = 0 if objective.penalty.any() else 1e-9  # without a penalty E may fall for ever
    converged = weights_converged = False
    while len(path) <= NEWTON_STEPS and not converged:
        checkpoint(1 - 0.85 ** len(path))  # a guess: ten steps are usual
        step, drop = newton_step(gradient, hessian)
        converged = drop <= 1e-11 * error + floor
        weights_converged = converged and np.abs(step).max() < 1e-3
        if weights_converged:
            path.append(w - step)
        elif (lower := downhill(whitened, w, step, error)) is None:
            converged = True  # as low as floating point can tell
        else:
            w, (error, gradient, hessian) = lower
            path.append(w)
    steps = np.array(path) @ whitening
    return Descent(steps, converged, weights_converged, whitening=whitening, hessian=hessian)


def gradient_descent(objective: Objective, max_steps: int, rate: float | None) -> Descent:
    """The automatic η is the inverse of the largest possible curvature."""
    phi, penalty = objective.phi, objective.penalty
    bound = objective.link.greatest_curvature * (phi.T @ phi) + penalty @ penalty.T
    safe_rate = 1 / float(np.linalg.eigvalsh(bound)[-1])
    rate, limit = rate or safe_rate, _weight_limit(phi)
    w = objective.zero
    path, gradient = np.zeros((max_steps + 1, *w.shape)), objective.gradient(w)
    for step in tracked(range(1, max_steps + 1)):
        path[step] = w = w - rate * gradient
        if not np.abs(w).max() < limit:
            return Descent(path[:step].copy(), False, diverged=True, rate=rate)
        gradient = objective.gradient(w)
        # A Newton step gains at least what a safe gradient step does, which is cheaper to know.
        if step % 20 == 0 and _is_minimum(objective, w, safe_rate * np.vdot(gradient, gradient)):
            return Descent(path[: step + 1].copy(), True, rate=rate)
    # With a rate that is small enough, no step raises the error.
    errors = [objective.value(w) for w in (path[0], *path[-3:])]
    overshot = bool(np.any(np.diff(errors) > 1e-9 * errors[0]))
    return Descent(path, not overshot and _is_minimum(objective, w), diverged=overshot, rate=rate)


def stochastic_descent(
    objective: Objective,
    labels: Ints,
    max_steps: int,
    rate: float | None,
    random: np.random.Generator,
) -> Descent:
    """The points are reshuffled for each pass p = 1, 2, …, which has the rate η/√p."""
    link, phi, n = objective.link, objective.phi, len(labels)
    decay = objective.penalty @ objective.penalty.T / n  # each point's share of the penalty
    longest = np.einsum("nm,nm->n", phi, phi).max()
    rate = rate or 1 / float(link.greatest_curvature * longest + decay.max())
    passes = np.tile(np.arange(n), (max_steps // n + 1, 1))
    order = random.permuted(passes, axis=1).ravel()[:max_steps].copy()
    w, limit, identity = objective.zero, _weight_limit(phi), np.eye(len(decay))
    path = np.zeros((max_steps + 1, *w.shape))
    with np.errstate(all="ignore"):  # a runaway is caught after its block
        for block in blocks(max_steps, 100):
            checkpoint(block.start / max_steps)
            points = order[block]
            visits = zip(phi[points], labels[points].tolist(), strict=True)
            for step, (phi_n, label) in enumerate(visits, block.start):
                if step % n == 0:
                    eta = rate / (step // n + 1) ** 0.5
                    shrink = identity - eta * decay
                slope = link.point_slope(w.dot(phi_n), label)
                path[step + 1] = w = w.dot(shrink) - eta * slope * phi_n
            sound = np.abs(path[1:][block]).max(axis=(1, 2)) < limit
            if not sound.all():
                steps = block.start + int(sound.argmin())
                kept = path[: steps + 1].copy()
                return Descent(kept, False, diverged=True, rate=rate, points=order[:steps])
    return Descent(path, _is_minimum(objective, w), rate=rate, points=order)


def downhill(
    objective: Objective, w: Array, step: Array, error: float
) -> tuple[Array, tuple[float, Array, Array]] | None:
    """The first of w − step, w − step/2, … with a lower error, and the expansion there."""
    expansion = objective.expansion(w - step)  # the whole step nearly always serves
    if expansion[0] < error:
        return w - step, expansion
    for _ in range(49):
        step = step / 2
        if objective.value(w - step) < error:
            return w - step, objective.expansion(w - step)
    return None


def _is_minimum(objective: Objective, w: Array, least_drop: float = 0.0) -> bool:
    """A small gradient may only mean a long valley, so ask what a Newton step would still gain."""
    negligible = 1e-7 * objective.value(w)
    if least_drop > 2 * negligible:
        return False
    with np.errstate(over="ignore", invalid="ignore"):  # far from the minimum, H can vanish
        drop = newton_step(*objective.whitened_expansion(w)[1:])[1]
    return 0 <= drop <= negligible


@cache
def _stiffening(rows: int, size: int) -> Array:
    """Added to a Hessian so that it can be inverted. It shortens a step but moves no minimum."""
    ridge = 1e-13 * np.eye(rows * size)
    # Adding one vector to every row of softmax weights changes nothing, so E is flat that way.
    return ridge + kron(np.ones((rows, rows)), np.eye(size)) if rows > 1 else ridge


def _weight_limit(phi: Array) -> float:
    return RUNAWAY / float(max(phi.max(), -phi.min()))
