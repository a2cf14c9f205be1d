"""A primal-dual interior-point method for Σ max(0, 1 − t_n wᵀφ_n) + ½ wᵀQw.

Let A have the rows t_n φ_nᵀ. With slacks ξ, surpluses s and their multipliers b and a, all of them
positive, the minimum is where these hold with μ = 0 (PRML 7.23–7.31, divided by C):

    Qw = Aᵀa        Aw + ξ − s = 1        a + b = 1        a_n s_n = b_n ξ_n = μ

Newton's method follows their solution as μ shrinks, by Mehrotra's predictor and corrector.
Eliminating the unknowns of each point leaves M equations, so that a step costs O(NM²).
"""

import numpy as np

from linviz.jobs import checkpoint
from linviz.models.blocks import blocks
from linviz.models.data import Array, solve
from linviz.models.objective import inverse_of_triangle, triangle

MOST_STEPS = 250  # fifteen are usual, and a hundred among very many points
FINISHED, NEAR_ENOUGH = 1e-12, 1e-7  # gaps between the primal and the dual, as shares of the error
SHORT_OF_ZERO = 0.995  # the share of the way to the nearest bound that a step may go


def minimise_hinge(phi: Array, t: Array, penalty: Array) -> tuple[Array, bool]:
    """The (M,) weights for Q = PPᵀ, where P is the penalty, and whether they are the minimum."""
    # In these coordinates Q + AᵀA is the identity, whatever the data's units.
    factors = np.linalg.qr(np.vstack([penalty.T, triangle(phi, phi[:0])]))
    whitening, root = inverse_of_triangle(factors.R).T, factors.Q[: penalty.shape[1]]
    with np.errstate(all="ignore"):  # a step that overflows is not taken
        w, gap = _follow_path((whitening @ phi.T) * t, root.T @ root)
    return w @ whitening, gap <= NEAR_ENOUGH


def _follow_path(signed: Array, q: Array) -> tuple[Array, float]:
    """From Aᵀ, which is (M, N), and Q to the weights and the gap that is left."""
    w, positive = np.zeros(len(q)), np.outer([0.5, 0.5, 1, 2], np.ones(signed.shape[1]))
    for count in range(MOST_STEPS):
        checkpoint(1 - 0.96**count)
        products = positive[:2] * positive[2:]  # the rows of `positive` are a, b, s and ξ
        total = products.sum()
        gap = float(total / (positive[3].sum() + w @ q @ w / 2))
        if gap <= FINISHED:
            break
        newton = _NewtonSystem(signed, q, w, positive)
        # How far a step that aims at μ = 0 would get says how small a μ is within reach.
        change = newton.step(-products)[1]
        trial = positive + _longest(positive, change) * change
        mu = (np.vdot(trial[:2], trial[2:]) / total) ** 3 * total / products.size
        w_change, change = newton.step(mu - products - change[:2] * change[2:])
        length = SHORT_OF_ZERO * _longest(positive, change)
        if not (length > 1e-12 and np.isfinite(w_change).all()):
            break
        w, positive = w + length * w_change, positive + length * change
    return w, gap


class _NewtonSystem:
    """The conditions, made linear about one place."""

    def __init__(self, signed: Array, q: Array, w: Array, positive: Array) -> None:
        a, b, s, xi = positive
        self._signed, self._multipliers = signed, positive[:2]
        self._ratios = positive[2:] / positive[:2]
        self._stiffness = 1 / (self._ratios[0] + self._ratios[1])
        self._shortfall, self._imbalance = 1 + s - xi - w @ signed, signed @ a - q @ w
        matrix = q.copy()
        for block in blocks(len(b)):
            matrix += (signed[:, block] * self._stiffness[block]) @ signed[:, block].T
        self._matrix = matrix + (1e-15 * matrix.trace() + 1e-300) * np.eye(len(q))

    def step(self, wanted: Array) -> tuple[Array, Array]:
        """The changes in w and in a, b, s and ξ that change a·s and b·ξ by the (2, N) wanted."""
        direct = wanted / self._multipliers
        pull = self._stiffness * (self._shortfall + direct[0] - direct[1])
        w_change = solve(self._matrix, self._imbalance + self._signed @ pull)
        change = np.empty((4, len(pull)))
        change[0] = pull - self._stiffness * (w_change @ self._signed)
        change[1] = -change[0]
        change[2:] = direct - self._ratios * change[:2]
        return w_change, change


def _longest(positive: Array, change: Array) -> float:
    """The share of the change, at most all, that leaves nothing negative."""
    return 1 / max(-float((change / positive).min()), 1.0)
