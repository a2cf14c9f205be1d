"""The two kinds of error of a two-class fit, with the first class as the positive one (§1.5)."""

from collections.abc import Iterator

from linviz.figures.quantities import marks
from linviz.figures.quantities.common import is_two_class
from linviz.figures.quantities.quantity import Quantity, given, of_class
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array, Ints
from linviz.models.roc import auc


def _missed(snapshot: Snapshot, k: int) -> Ints:
    """The points of that class that are given the other."""
    tally = snapshot.tally
    return tally.rows[(tally.truth == k) & (tally.chosen == 1 - k)]


def rates(snapshot: Snapshot) -> Array:
    """The false-positive rate and the true-positive rate."""
    return snapshot.tally.confusion[::-1, 0] / snapshot.fit.data.counts[::-1]


def _count(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        return marks.rings(snapshot, _missed(snapshot, k), colour)

    return Quantity(name, symbol, meaning, lambda s: len(_missed(s, k)), draw, of_class(k))


QUANTITIES = given(
    is_two_class,
    _count(
        "false_positives", r"N_\text{FP}", "The second class's points that are given the first", 1
    ),
    _count(
        "false_negatives", r"N_\text{FN}", "The first class's points that are given the second", 0
    ),
    Quantity(
        "false_positive_rate", r"\text{FPR}",
        "The share of the second class that is given the first", lambda s: rates(s)[0],
    ),
    Quantity(
        "true_positive_rate", r"\text{TPR}", "The share of the first class that is found",
        lambda s: rates(s)[1],
    ),
    Quantity(
        "auc", r"\text{AUC}", "The area under the ROC curve",
        lambda s: auc(s.classifier.roc_scores(s.fit.data.x), s.fit.data.y == 0),
    ),
)  # fmt: skip
