"""Finding the k training points nearest a place, by scipy's KD-tree.

Of two points that are equally near, the earlier counts, so that an exported script agrees.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from linviz.models.data import Array, Data, Ints

MOST_TIED = 8  # times k; in a larger tie than this, the tree's own order decides
FAR = 1e8  # times the points' spread; beyond it, only a place's direction decides its neighbours
MANY_PLACES = 8000  # from so many, as in a sharp heatmap, a second thread repays starting it


def nearest(data: Data, x: Array, k: int) -> tuple[Ints, Array]:
    """(N, 2) places → the (N, k) positions of their neighbours among the data, and (N,) room.

    The room is how much farther the next point is than the last neighbour, so it falls to zero
    wherever the neighbours change.
    """
    tree, kept = _tree(data, k)
    if len(kept) == k:
        return np.tile(kept, (len(x), 1)), np.ones(len(x))
    corner, reach = tree.mins, FAR * (tree.maxes - tree.mins).max()
    if np.abs(x).max(initial=0) + np.abs(corner).max() > reach:  # distances may round alike
        shrink = reach / np.abs(x - corner).max(axis=1, keepdims=True, initial=reach)
        x = np.where(shrink < 1, corner + shrink * (x - corner), x)
    distances, found = tree.query(x, k + 1, workers=2 if len(x) >= MANY_PLACES else 1)
    found, room = found[:, :k], distances[:, k] - distances[:, k - 1]
    if len(tied := np.flatnonzero(room == 0)):
        distances, more = tree.query(x[tied], min(MOST_TIED * k, len(kept)))
        found[tied] = np.take_along_axis(more, np.lexsort((more, distances))[:, :k], axis=1)
        gaps = np.abs(distances - distances[:, k - 1 : k])
        room[tied] = np.where(gaps > 0, gaps, gaps.max(axis=1, keepdims=True)).min(axis=1)
    return kept[found], room


@lru_cache(maxsize=4)  # here and not in the fits, of which many are kept for undo
def _tree(data: Data, k: int) -> tuple[Any, Ints]:
    """The tree, and the points in it: only the first k at one place can ever be neighbours."""
    from scipy.spatial import KDTree  # slow to import, so not at start-up

    places = np.ascontiguousarray(data.x).view(complex)[:, 0]
    order = np.argsort(places, kind="stable")
    kept = np.delete(np.arange(len(data)), order[k:][places[order[k:]] == places[order[:-k]]])
    return KDTree(data.x[kept]), kept
