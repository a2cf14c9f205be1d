"""The quantities of any fit that is a run."""

from dataclasses import replace

from linviz.figures.quantities.quantity import Quantity, given, muted, spare
from linviz.figures.snapshot import Snapshot

BEFORE, UPDATE, CHOSEN = muted, spare(0), spare(1)  # their colours, in every kind of run


def of_member(snapshot: Snapshot) -> Snapshot:
    """A vote has no working of its own. This shows the two-class fit that took the step alone."""
    if not snapshot.is_vote:
        return snapshot
    fit, step = snapshot.member
    outcome, view = replace(snapshot.outcome, best=fit), replace(snapshot.view, step=step)
    return replace(snapshot, outcome=outcome, view=view, phase=None)


QUANTITIES = given(
    lambda s: s.fit.is_iterative,
    Quantity("step", r"\tau", "The number of steps taken so far", lambda s: s.step),
    Quantity("steps", r"\text{steps}", "The number of steps in the run", lambda s: s.fit.steps),
)
