"""A guess beside the fit, by the measure that the fit optimises."""

from collections.abc import Iterator
from functools import lru_cache

from linviz.figures import regions
from linviz.figures.quantities import marks
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.guessing import GUESSING, Guessing
from linviz.scene.fitting import Outcome

BEST_INK = spare(1)


def is_guessed(snapshot: Snapshot) -> bool:
    return snapshot.fit.is_guess


def guessing_of(snapshot: Snapshot) -> Guessing:
    return GUESSING[snapshot.outcome.model.id]


@lru_cache(maxsize=4)  # the plot, the sentence and the board all ask
def measures(outcome: Outcome) -> tuple[float, float]:
    """The guess's, and the fit's."""
    measure = GUESSING[outcome.model.id].measure
    return measure(outcome.fit, outcome.settings), measure(outcome.best, outcome.settings)


def best_boundary(snapshot: Snapshot) -> list[Array]:
    classifier = snapshot.outcome.without_guess().classifier()
    assert classifier
    return regions.boundaries(classifier, snapshot.grid)


def draw_best(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return marks.lines(best_boundary(snapshot), colour, 3, dashed=True)


def _declared(symbol: str, of_guess: str, of_fit: str) -> tuple[Quantity, ...]:
    return given(
        is_guessed,
        Quantity(
            "guess", rf"{symbol}_\text{{guess}}", of_guess,
            lambda s: measures(s.outcome)[0], is_answer=False,
        ),
        Quantity(
            "best", rf"{symbol}_\text{{best}}", of_fit,
            lambda s: measures(s.outcome)[1], draw_best, BEST_INK,
        ),
    )  # fmt: skip


OF_A_LINE = _declared(
    "E",
    "The error of the guess, while there is one",
    "The error of the fit, while there is a guess",
)
OF_GAUSSIANS = _declared(
    r"\ln p",
    "The log-likelihood of the guess, while there is one",
    "The log-likelihood of the fit, while there is a guess",
)
