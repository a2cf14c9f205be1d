"""Can a boundary that is linear in φ separate the classes? Linear programmes decide.

Both questions are about the margins (w_y − w_j)ᵀφ_n, by which each point's own class y beats each
rival j. Few of them bind, so each programme starts with some and adds those that it breaks.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from linviz.jobs import checkpoint
from linviz.models.blocks import blocks
from linviz.models.data import Array, Data, Ints

BATCH, PER_CONTEST = 400, 10  # margins added at a time, in all and for one class against another
FEW = 100  # rows at a time for the nearest point of a hull
INDEPENDENT = 1e-7  # features with less spread than this in some direction repeat one another
TOLERANCE = 1e-9  # in units of the features' spread


def is_separable(phi: Array, data: Data) -> bool:
    """Whether some weights give every margin a positive value."""

    def widest(rows: Array) -> tuple[Array, float]:
        # The widest margin in the usual sense moves little from one round to the next, whereas
        # the programme's answer jumps about. But it is less exact, so it can only say yes.
        weights = _nearest_in_hull(rows)
        weights /= np.abs(weights).max() or 1
        if (gain := float((rows @ weights).min())) > 10 * TOLERANCE:
            return weights, gain
        n, size = rows.shape
        cost = np.append(np.zeros(size), -1)
        solution = _minimise(cost, np.column_stack([-rows, np.ones(n)]))
        return solution[:-1], solution[-1]

    def separates(phi: Array, data: Data) -> bool:
        return _search(phi, data, widest, lambda gain: gain / 2)

    # Two classes that overlap settle it, by a far smaller programme than that of all K.
    phi = _balanced(phi)
    pairs = (_pair(phi, data, *pair) for pair in _neighbours(phi, data))
    return all(separates(*pair) for pair in pairs) and separates(_for_all(phi, data), data)


def is_quasi_separable(phi: Array, data: Data) -> bool:
    """Whether some weights make no margin negative and some positive.

    Growing such weights raises the likelihood for ever, so it has no maximum.
    """
    phi = _balanced(phi)
    # Two classes that overlap in every direction must have equal weights, so they count as one.
    groups = np.arange(data.n_classes)
    for first, second in _neighbours(phi, data):
        if _overlap(*_pair(phi, data, first, second)):
            groups[groups == groups[second]] = groups[first]
    merged = Data.of(data.x, groups[data.y])
    return merged.n_classes > 1 and _has_growing_margins(_for_all(phi, merged), merged)


def _overlap(phi: Array, pair: Data) -> bool:
    """Whether w = 0 alone makes no margin negative."""
    uncorrelated = _uncorrelated(phi)  # if there are none, some other w makes every margin zero
    return uncorrelated is not None and not _has_growing_margins(uncorrelated, pair)


def _for_all(phi: Array, data: Data) -> Array:
    """Wide bumps are nearly alike, and on those a programme for many classes takes minutes."""
    uncorrelated = _uncorrelated(phi) if data.n_classes > 2 else None
    return phi if uncorrelated is None else uncorrelated


def _uncorrelated(phi: Array) -> Array | None:
    """Orthogonal features that allow the same boundaries; None if these are not independent."""
    r = phi[:0]
    for block in blocks(len(phi)):
        r = np.array(np.linalg.qr(np.vstack([r, phi[block]]), mode="r"))
    _, spreads, axes = np.linalg.svd(r)
    if len(spreads) < len(axes) or spreads[-1] <= INDEPENDENT * spreads[0]:
        return None
    return _balanced(((axes / spreads[:, None]) @ phi.T).T)


def _has_growing_margins(phi: Array, data: Data) -> bool:
    sums = data.class_sums(phi)
    total = (data.n_classes * sums - sums.sum(axis=0)).ravel()  # of all the margins' rows

    def largest_sum(rows: Array) -> tuple[Array, float]:
        weights = _minimise(-total, -rows)
        return weights, float(total @ weights) * 1e-3  # a sum gathers more rounding

    return _search(phi, data, largest_sum, lambda gain: -TOLERANCE)


def margin(signed: Array) -> float:
    """γ: the largest least tφᵀw over unit w, for separable rows tφ. 0 if it cannot be resolved."""
    # γ is the distance from the origin to the rows' convex hull, which few of the rows decide.
    chosen = np.arange(0, len(signed), len(signed) // BATCH + 1)
    while True:
        nearest = _nearest_in_hull(signed[chosen])
        reach = signed @ nearest
        nearer = np.flatnonzero(reach < reach[chosen].min())
        if not len(nearer) or len(chosen) > 20 * BATCH:
            return max(0.0, float(reach.min() / (np.linalg.norm(nearest) or 1)))
        chosen = np.append(chosen, nearer[_smallest(reach[nearer])])


def _nearest_in_hull(rows: Array) -> Array:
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


def _neighbours(phi: Array, data: Data) -> list[tuple[int, int]]:
    """The K − 1 pairs of classes that join them all by the shortest gaps between their means."""
    if data.n_classes == 2:
        return []
    means = data.class_means(phi)
    gaps = np.linalg.norm(means[:, None] - means, axis=2)
    groups, pairs = np.arange(data.n_classes), []
    for first, second in sorted(combinations(range(data.n_classes), 2), key=gaps.__getitem__):
        if groups[first] != groups[second]:
            groups[groups == groups[second]] = groups[first]
            pairs.append((first, second))
    return pairs


def _pair(phi: Array, data: Data, first: int, second: int) -> tuple[Array, Data]:
    return phi[(data.y == first) | (data.y == second)], data.versus(first, second)


def _search(
    phi: Array,
    data: Data,
    solve: Callable[[Array], tuple[Array, float]],
    least_margin: Callable[[float], float],
) -> bool:
    """Margins are numbered as in a (K, N) array."""
    n, n_classes = len(data), data.n_classes
    unchosen = data.y != np.arange(n_classes)[:, None]
    rivals = np.flatnonzero(unchosen)
    chosen = rivals[:: len(rivals) // BATCH + 1]
    while True:
        checkpoint()
        unchosen.flat[chosen] = False
        weights, gain = solve(_margin_rows(phi, data, chosen))
        if gain <= TOLERANCE:
            return False
        rival, shortfall = np.empty(n, dtype=np.int64), np.empty(n)
        for block in blocks(n):  # each point's worst margin, of those not yet chosen
            scores = weights.reshape(n_classes, -1) @ phi[block].T
            own = scores[data.y[block], np.arange(scores.shape[1])]
            scores[~unchosen[:, block]] = -np.inf
            rival[block] = scores.argmax(axis=0)
            shortfall[block] = least_margin(gain) - (own - scores.max(axis=0))
        broken = np.flatnonzero(shortfall > 0)
        if not len(broken):
            return True
        checkpoint()
        contests = data.y[broken] * n_classes + rival[broken]
        worst = broken[_worst_of_each(contests, shortfall[broken])]
        chosen = np.append(chosen, rival[worst] * n + worst)


def _worst_of_each(contests: Ints, shortfall: Array) -> Ints:
    """The positions of the largest few in each contest, so that one round mends every boundary."""
    order = np.argsort(-shortfall)
    order = order[np.argsort(contests[order].astype(np.int16), kind="stable")]
    ranks = np.arange(len(order)) - np.searchsorted(contests[order], contests[order])
    chosen = np.flatnonzero(ranks < PER_CONTEST)
    return order[chosen[_smallest(ranks[chosen])]]


def _smallest(values: Array | Ints) -> Ints:
    """The positions of a batch of the smallest."""
    if len(values) <= BATCH:
        return np.arange(len(values))
    return np.argpartition(values, BATCH)[:BATCH]


def _margin_rows(phi: Array, data: Data, chosen: Ints) -> Array:
    rival, point = np.divmod(chosen, len(data))
    rows = np.zeros((len(chosen), data.n_classes, phi.shape[1]))
    rows[np.arange(len(chosen)), data.y[point]] = phi[point]
    rows[np.arange(len(chosen)), rival] = -phi[point]
    return rows.reshape(len(chosen), -1)


def _balanced(phi: Array) -> Array:
    """Scaling a feature changes no answer, and lets one tolerance serve any units."""
    size = np.abs(phi).max(axis=0)
    return phi / np.where(size > 0, size, 1)


def _minimise(cost: Array, at_most_zero: Array) -> Array:
    """The x with every entry from −1 to 1, and Ax ≤ 0, that has the least cost.

    It is read from the multipliers of the dual programme, which solves ten times as fast.
    """
    from scipy.optimize import linprog  # slow to import, so not at start-up

    identity = np.eye(len(cost))
    dual_cost = np.append(np.zeros(len(at_most_zero)), np.ones(2 * len(cost)))
    equations = np.hstack([-at_most_zero.T, identity, -identity])
    tight = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    # Any one way can stall, or fail to reach the tight tolerances. Scaling the cost moves no x.
    ways = [("highs", 1.0, tight), ("highs-ipm", 1e4, tight), ("highs", 1e4, tight)]
    if len(cost) > 100:  # then the interior-point method is the quicker
        ways = [ways[1], ("highs-ipm", 1e6, tight), *ways[::2]]
    for seconds in (0.5, 2, 8, 600):  # a job cannot stop during a call, so keep each short
        for method, scale, tolerances in ways if seconds < 8 else (*ways, ("highs", 1e4, {})):
            checkpoint()
            options = tolerances | {"presolve": seconds > 2, "time_limit": seconds}
            result = linprog(
                dual_cost, A_eq=equations, b_eq=scale * cost, method=method, options=options
            )
            if result.success:
                return -result.eqlin.marginals
    raise ArithmeticError(f"The separability test failed: {result.message}")
