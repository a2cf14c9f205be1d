"""The measurements behind the points, and their projection on the two axes (PRML §4.1.6)."""

from linviz.errors import InputError
from linviz.figures.quantities.quantity import Quantity, given
from linviz.figures.snapshot import Snapshot
from linviz.models import reduction
from linviz.models.data import Array, Ints
from linviz.scene import projecting


def _can_measure(snapshot: Snapshot) -> bool:
    try:
        projecting.check_room_for(snapshot.scene)
    except InputError:
        return False
    return snapshot.scene.measurements is not None


def _count(snapshot: Snapshot) -> int:
    assert snapshot.scene.measurements
    return len(snapshot.scene.measurements.names)


def _training(snapshot: Snapshot) -> tuple[Array, Ints]:
    scene = snapshot.scene
    return projecting.measured(scene)[~scene.held_out], scene.labels[~scene.held_out]


def _found(snapshot: Snapshot) -> reduction.Reduction:
    assert snapshot.scene.projection
    return snapshot.scene.projection.reduction


QUANTITIES = (
    *given(
        _can_measure,
        Quantity(
            "D", "D", "The number of measurements behind each point",
            _count, is_answer=False, needs_fit=False,
        ),
        Quantity(
            "measured_S_W", r"\mathbf{S}_\mathrm{W}",
            "The scatter within the classes, of all the measurements",
            lambda s: reduction.scatters(*_training(s))[0], is_answer=False, needs_fit=False,
        ),
        Quantity(
            "measured_S_B", r"\mathbf{S}_\mathrm{B}",
            "The scatter between the classes, of all the measurements, weighted by class size",
            lambda s: reduction.scatters(*_training(s))[1], is_answer=False, needs_fit=False,
        ),
        Quantity(
            "measured_eigenvalues", r"\boldsymbol{\lambda}",
            "Fisher's eigenvalues for all the measurements, whatever the axes on show",
            lambda s: reduction.fisher(*_training(s)).eigenvalues, is_answer=False, needs_fit=False,
        ),
    ),
    *given(
        lambda s: s.scene.projection is not None,
        Quantity(
            "projection", r"\mathbf{W}",
            "The projection, with a row for each measurement and a column for each axis",
            lambda s: _found(s).matrix, is_answer=False, needs_fit=False,
        ),
        Quantity(
            "projection_eigenvalues", r"\boldsymbol{\lambda}",
            "The eigenvalues of the projection on show: Fisher's, or PCA's variances",
            lambda s: _found(s).eigenvalues, is_answer=False, needs_fit=False,
        ),
        Quantity(
            "projection_shares", r"\lambda_i / \sum_j \lambda_j",
            "Each of the two axes' share of those eigenvalues",
            lambda s: _found(s).shares, is_answer=False, needs_fit=False,
        ),
    ),
)  # fmt: skip
