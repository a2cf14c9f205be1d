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
from linviz.models.objective import triangle
from linviz.models.programmes import minimise, nearest_in_hull

BATCH, PER_CONTEST = 400, 10  # margins added at a time, in all and for one class against another
INDEPENDENT = 1e-7  # features with less spread than this in some direction repeat one another
TOLERANCE = 1e-9  # in units of the features' spread


def is_separable(phi: Array, data: Data) -> bool:
    """Whether some weights give every margin a positive value."""

    def widest(rows: Array) -> tuple[Array, float]:
        # The weights with the widest margin change little as rows are added, so they need few
        # rounds. They are found less exactly than a programme's, so only a programme can say no.
        weights = nearest_in_hull(rows)
        weights /= np.abs(weights).max() or 1
        if (gain := float((rows @ weights).min())) > TOLERANCE:
            return weights, gain
        n, size = rows.shape
        cost = np.append(np.zeros(size), -1)
        solution = minimise(cost, np.column_stack([-rows, np.ones(n)]))
        return solution[:-1], solution[-1]

    def separates(phi: Array, data: Data) -> bool:
        return _search(phi, data, widest, lambda gain: gain / 2)

    # Two classes that overlap settle it, by a far smaller programme than that of all K.
    phi = _balanced(_outliers_shrunk(phi))
    pairs = (_pair(phi, data, *pair) for pair in _neighbours(phi, data))
    return all(separates(*pair) for pair in pairs) and separates(phi, data)


def is_quasi_separable(phi: Array, data: Data) -> bool:
    """Whether some weights make no margin negative and some positive.

    Growing such weights raises the likelihood for ever, so it has no maximum.
    """
    phi = _balanced(_outliers_shrunk(phi))
    # Two classes that overlap in every direction must have equal weights, so they count as one.
    groups = np.arange(data.n_classes)
    for first, second in _neighbours(phi, data):
        if _overlap(*_pair(phi, data, first, second)):
            groups[groups == groups[second]] = groups[first]
    merged = Data.of(data.x, groups[data.y])
    return merged.n_classes > 1 and _has_growing_margins(phi, merged)


def _overlap(phi: Array, pair: Data) -> bool:
    """Whether w = 0 alone makes no margin negative."""
    uncorrelated = _uncorrelated(phi)  # if there are none, some other w makes every margin zero
    return uncorrelated is not None and not _has_growing_margins(uncorrelated, pair)


def _uncorrelated(phi: Array) -> Array | None:
    """Orthogonal features that allow the same boundaries; None if these are not independent."""
    _, spreads, axes = np.linalg.svd(triangle(phi, phi[:0]))
    if len(spreads) < len(axes) or spreads[-1] <= INDEPENDENT * spreads[0]:
        return None
    return _balanced(((axes / spreads[:, None]) @ phi.T).T)


def _has_growing_margins(phi: Array, data: Data) -> bool:
    sums = data.class_sums(phi)
    total = (data.n_classes * sums - sums.sum(axis=0)).ravel()  # of all the margins' rows

    def largest_sum(rows: Array) -> tuple[Array, float]:
        weights = minimise(-total, -rows)
        return weights, float(total @ weights) * 1e-3  # a sum gathers more rounding

    return _search(phi, data, largest_sum, lambda gain: -TOLERANCE)


def widest_margin(signed: Array) -> tuple[Array, float]:
    """For separable rows tφ, the unit w with the largest least tφᵀw, and that margin γ.

    γ is 0 if it cannot be resolved.
    """
    nearest = nearest_in_hull(signed)  # γ is the distance from the origin to the rows' convex hull
    w = nearest / (np.linalg.norm(nearest) or 1)
    return w, max(0.0, float((signed @ w).min()))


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


def _outliers_shrunk(phi: Array) -> Array:
    """That changes no margin's sign, and a far point's powers would drown all the others'."""
    return phi / np.maximum(np.abs(phi).max(axis=1, keepdims=True), 1)


def _balanced(phi: Array) -> Array:
    """Scaling a feature changes no answer, and lets one tolerance serve any units."""
    size = np.abs(phi).max(axis=0)
    return phi / np.where(size > 0, size, 1)
