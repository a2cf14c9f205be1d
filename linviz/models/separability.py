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

BATCH = 400
TOLERANCE = 1e-9  # in units of the features' spread


def is_separable(phi: Array, data: Data) -> bool:
    """Whether some weights give every margin a positive value."""

    def widest(rows: Array) -> tuple[Array, float]:
        n, size = rows.shape
        cost = np.append(np.zeros(size), -1)
        solution = _minimise(cost, np.column_stack([-rows, np.ones(n)]))
        return solution[:-1], solution[-1]

    def separates(phi: Array, data: Data) -> bool:
        return _search(phi, data, widest, lambda gain: gain / 2)

    # Two classes that overlap settle it, by a far smaller programme than that of all K.
    phi = _balanced(phi)
    pairs = (_pair(phi, data, *pair) for pair in _neighbours(phi, data))
    return all(separates(*pair) for pair in pairs) and separates(phi, data)


def is_quasi_separable(phi: Array, data: Data) -> bool:
    """Whether some weights make no margin negative and some positive.

    Growing such weights raises the likelihood for ever, so it has no maximum.
    """
    phi = _balanced(phi)
    # Two classes that overlap in every direction must have equal weights, so they count as one.
    groups = np.arange(data.n_classes)
    for first, second in _neighbours(phi, data):
        pair_phi, pair = _pair(phi, data, first, second)
        spans = np.linalg.eigvalsh(pair_phi.T @ pair_phi)[0] > TOLERANCE * len(pair)
        if spans and not _has_growing_margins(pair_phi, pair):
            groups[groups == groups[second]] = groups[first]
    merged = Data.of(data.x, groups[data.y])
    return merged.n_classes > 1 and _has_growing_margins(phi, merged)


def _has_growing_margins(phi: Array, data: Data) -> bool:
    sums = data.class_sums(phi)
    total = (data.n_classes * sums - sums.sum(axis=0)).ravel()  # of all the margins' rows

    def largest_sum(rows: Array) -> tuple[Array, float]:
        weights = _minimise(-total, -rows)
        return weights, float(total @ weights) * 1e-3  # a sum gathers more rounding

    return _search(phi, data, largest_sum, lambda gain: -TOLERANCE)


def margin(signed: Array) -> float:
    """γ: the largest least tφᵀw over unit w, for separable rows tφ. 0 if it cannot be resolved."""
    from scipy.optimize import nnls

    # γ is the distance from the origin to the rows' convex hull, which few of the rows decide.
    radius = np.sqrt(np.einsum("nm,nm->n", signed, signed).max()) or 1
    chosen = np.arange(0, len(signed), len(signed) // BATCH + 1)
    while True:
        checkpoint()
        rows = signed[chosen]
        system = np.vstack([rows.T / radius, np.ones(len(rows))])
        shares, _ = nnls(system, np.append(np.zeros(rows.shape[1]), 1), maxiter=50 * len(rows))
        nearest = shares @ rows
        reach = signed @ nearest
        nearer = np.flatnonzero(reach < reach[chosen].min())
        if not len(nearer) or len(chosen) > 20 * BATCH:
            return max(0.0, float(reach.min() / (np.linalg.norm(nearest) or 1)))
        chosen = np.append(chosen, nearer[_smallest(reach[nearer])])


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
        numbers, values = [], []
        for block in blocks(n):
            scores = weights.reshape(n_classes, -1) @ phi[block].T
            margins = scores[data.y[block], np.arange(scores.shape[1])] - scores
            rival, point = np.nonzero(unchosen[:, block] & (margins < least_margin(gain)))
            worst = _smallest(margins[rival, point])
            numbers.append(rival[worst] * n + block.start + point[worst])
            values.append(margins[rival[worst], point[worst]])
        broken = np.concatenate(numbers)
        if not len(broken):
            return True
        chosen = np.append(chosen, broken[_smallest(np.concatenate(values))])


def _smallest(values: Array) -> Ints:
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
    from scipy.optimize import linprog  # slow to import, so not at start-up

    tight = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    for options in (tight, {}):  # the solver can fail to reach the tight tolerances
        result = linprog(
            cost, at_most_zero, np.zeros(len(at_most_zero)), bounds=(-1, 1), options=options
        )
        if result.success:
            return result.x
    raise ArithmeticError(f"The separability test failed: {result.message}")
