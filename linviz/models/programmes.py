"""The two problems that separability.py hands to scipy, posed so that each call is short."""

import numpy as np

from linviz.jobs import checkpoint
from linviz.models.data import Array

Options = dict[str, float]

TIGHT = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
FEW = 100  # rows at a time for the nearest point of a hull


def minimise(cost: Array, at_most_zero: Array) -> Array:
    """The x with every entry from −1 to 1, and Ax ≤ 0, that has the least cost.

    A job cannot stop during a call, and any one way of solving can stall or fail to reach the
    tight tolerances. So several are tried, each for a short time at first.
    """
    cost = cost / (np.abs(cost).max() or 1)  # which moves no x
    # With many unknowns the interior-point method is the quicker, and surer with a larger cost.
    first = ("highs-ipm", 1e4) if len(cost) > 100 else ("highs", 1.0)
    for seconds in (0.5, 2.0, 8.0, 600.0):
        options = TIGHT | {"time_limit": seconds}
        for method, scale in (first, ("highs-ipm", 1e6), ("highs", 1e4)):
            if (x := _by_dual(scale * cost, at_most_zero, method, options)) is not None:
                return x
        if (x := _directly(cost, at_most_zero, options)) is not None:
            return x
        if seconds > 2:  # the usual tolerances will have to do
            options = {"time_limit": seconds}
            if (x := _directly(cost, at_most_zero, options)) is not None:
                return x
            if (x := _by_dual(cost, at_most_zero, "highs", options)) is not None:
                return x
    return np.zeros(len(cost))  # which is always allowed, and shows no separation


def _by_dual(cost: Array, at_most_zero: Array, method: str, options: Options) -> Array | None:
    """x is the multipliers of the dual programme, which solves up to ten times as fast."""
    from scipy.optimize import linprog  # slow to import, so not at start-up

    checkpoint()
    identity = np.eye(len(cost))
    result = linprog(
        np.append(np.zeros(len(at_most_zero)), np.ones(2 * len(cost))),
        A_eq=np.hstack([-at_most_zero.T, identity, -identity]),
        b_eq=cost,
        method=method,
        options=options | {"presolve": False},
    )
    return -result.eqlin.marginals if result.success else None


def _directly(cost: Array, at_most_zero: Array, options: Options) -> Array | None:
    from scipy.optimize import linprog

    checkpoint()
    zeros = np.zeros(len(at_most_zero))
    result = linprog(cost, at_most_zero, zeros, bounds=(-1, 1), options=options)
    return result.x if result.success else None


def nearest_in_hull(rows: Array) -> Array:
    """The direction of the point of the rows' convex hull that is nearest the origin."""
    from scipy.optimize import nnls

    radius = np.linalg.norm(rows, axis=1).max() or 1
    system = np.vstack([rows.T / radius, np.ones(len(rows))])
    target = np.append(np.zeros(rows.shape[1]), 1)
    # Rows join a few at a time and leave once they have no share, which keeps each call short.
    chosen, least = np.arange(0, len(rows), len(rows) // FEW + 1), np.inf
    point = np.zeros(rows.shape[1])
    while True:
        checkpoint()
        try:
            shares, distance = nnls(system[:, chosen], target, maxiter=50 * len(chosen))
        except RuntimeError:  # rounding kept it from converging
            return point
        point, touching = shares @ rows[chosen], rows[chosen[shares > 0]]
        if distance < 1e-4:  # that sum has cancelled most of its digits; these equations have not
            point = np.linalg.lstsq(touching, np.ones(len(touching)))[0]
        reach = rows @ point
        nearer = np.flatnonzero(reach < reach[chosen[shares > 0]].min(initial=np.inf))
        if not len(nearer) or distance >= least:
            return point
        joining = nearer[np.argsort(reach[nearer])[:FEW]]
        chosen, least = np.append(chosen[shares > 0], joining), distance
