"""The support vector machine during a drag, when few support vectors change between moves.

Once it is known which points are on the margin's edge and which have slack, the conditions in
interior_point.py are linear: a_n is 1 with slack and 0 outside the margin, and on the edge it is
whatever keeps t_n wᵀφ_n at 1. So the last fit's sets are tried, and mended a point at a time.
"""

from contextlib import suppress

import numpy as np

from linviz.jobs import checkpoint
from linviz.models.data import Array, solve

MOST_CHANGES = 10  # more would cost about as much as starting afresh
NEAR = 1e-6


def resumed_hinge(signed: Array, q: Array, leads: Array) -> Array | None:
    """The (M,) minimum from A, Q and the (N,) t·wᵀφ of a moment ago; None if it is not near."""
    m, on_edge = len(q), np.abs(leads - 1) <= NEAR
    a = np.where(leads < 1, 1.0, 0.0)
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        for _ in range(MOST_CHANGES):
            checkpoint()
            edge = signed[on_edge]
            if not 0 < len(edge) <= m:
                break
            system = np.block([[q, -edge.T], [edge, np.zeros((len(edge), len(edge)))]])
            found = solve(system, np.append(np.where(on_edge, 0, a) @ signed, np.ones(len(edge))))
            w, a[on_edge] = found[:m], found[m:]
            beyond = np.maximum(-a, a - 1)  # how far a multiplier is outside 0 to 1
            surplus = signed @ w - 1
            astray = np.where(on_edge, np.abs(surplus), np.where(a == 1, surplus, -surplus))
            if beyond.max() > NEAR:
                n = beyond.argmax()
                on_edge[n], a[n] = False, a[n] > 1
            elif astray.max() <= NEAR:
                return w
            else:
                on_edge[astray.argmax()] = True
    return None
