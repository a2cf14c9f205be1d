"""The measurements behind a scene's points, and the projection that makes two axes of them."""

from dataclasses import dataclass

import numpy as np

from linviz.errors import refusal
from linviz.models.data import Array, Ints
from linviz.models.reduction import METHODS, Reduction
from linviz.scene.limits import MAX_MEASURED_VALUES, MAX_MEASUREMENTS
from linviz.text import message, tr

COLUMNS = "columns"  # no projection: two of the measurements, as they are
PROJECTIONS = (*METHODS, COLUMNS)


@dataclass(frozen=True, eq=False)
class Measurements:
    """As they were when the axes last changed. Edits since then are in the points alone."""

    names: tuple[str, ...]
    values: Array  # (R, D). A removed point keeps its row, as a beat may bring it back
    ids: Ints  # (R,) of the points, in rising order
    columns: tuple[int, int]  # the two that are plotted without a projection

    def __post_init__(self) -> None:
        self.values.flags.writeable = self.ids.flags.writeable = False

    def rows_of(self, ids: Ints) -> Ints:
        """Where the points with these ids are; −1 for each that is not."""
        rows = np.minimum(self.ids.searchsorted(ids), len(self.ids) - 1)
        return np.where(self.ids[rows] == ids, rows, -1)

    @property
    def axes(self) -> tuple[str, str]:
        return self.names[self.columns[0]], self.names[self.columns[1]]


@dataclass(frozen=True, eq=False)
class Projection:
    method: str  # a key of METHODS
    reduction: Reduction
    held_out: Ints  # the ids that took no part in finding it, in rising order

    @property
    def axes(self) -> tuple[str, str]:
        titles = [message("PCA {number} ({share:.2%})")] * 2
        if self.method == "fisher":
            titles = [
                message("Fisher {number} ({share:.2%})")
                if share
                # Translate as an axis: the principal component of what Fisher's axis leaves.
                else message("PCA of the rest ({share:.0%})")
                for share in self.reduction.shares
            ]
        first, second = (
            tr(title, number=k + 1, share=self.reduction.shares[k])
            for k, title in enumerate(titles)
        )
        return first, second


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_MEASUREMENTS:
        text = message(
            "There are {count:,} measurement columns, and a projection takes at most {most:,}."
        )
        raise refusal(text, count=columns, most=MAX_MEASUREMENTS)
    if rows * columns > MAX_MEASURED_VALUES:
        text = message(
            "{rows:,} points of {columns:,} measurements pass the limit of {most:,} values."
        )
        raise refusal(text, rows=rows, columns=columns, most=MAX_MEASURED_VALUES)
