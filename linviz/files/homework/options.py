"""What can be asked of a pack whose points are invented."""

from dataclasses import dataclass

from linviz.errors import refusal
from linviz.models import find_model
from linviz.text import message

PERCEPTRON = "perceptron"
COUNTS, UPDATES, SEEDS = (1, 200), (1, 100), (0, 2**32 - 1)
RUN_POINTS, OTHER_POINTS = (2, 20), (4, 12)  # for the perceptron, and for the other models
USUAL_UPDATES = (3, 6)
USUAL_POINTS = {
    "manual": 4,
    "least-squares": 5,
    "fisher": 6,
    PERCEPTRON: 5,
    "gaussian": 6,
    "naive-bayes": 8,
    "logistic": 5,
}


@dataclass(frozen=True)
class HomeworkOptions:
    count: int = 5
    updates: tuple[int, int] | None = None  # the perceptron's fewest and most
    points: int | None = None
    seed: int = 0  # of the first exercise; each next one adds 1
    model: str = PERCEPTRON

    def __post_init__(self) -> None:
        if find_model(self.model).id not in USUAL_POINTS:
            text = message(
                "Points are invented only for {models}; "
                "for {model}, give a table or a scene as FILE."
            )
            raise refusal(text, models=", ".join(USUAL_POINTS), model=self.model)
        if self.updates is not None and self.model != PERCEPTRON:
            raise refusal("Only the perceptron's exercises have a number of updates.")
        fewest, most = self.run_lengths
        exercises = message("The number of exercises must be from {low} to {high}, not {value}.")
        points = message("The number of points must be from {low} to {high}, not {value}.")
        updates = message("The number of updates must be from {low} to {high}, not {value}.")
        for complaint, value, (low, high) in (
            (exercises, self.count, COUNTS),
            (points, self.size, RUN_POINTS if self.model == PERCEPTRON else OTHER_POINTS),
            (updates, fewest, UPDATES),
            (updates, most, UPDATES),
            (message("The seed must be from {low} to {high}, not {value}."), self.seed, SEEDS),
        ):
            if not (isinstance(value, int) and low <= value <= high):
                raise refusal(complaint, low=low, high=high, value=value)
        if fewest > most:
            raise refusal("The range of updates must give the smaller number first.")

    @property
    def size(self) -> int:
        return USUAL_POINTS[self.model] if self.points is None else self.points

    @property
    def run_lengths(self) -> tuple[int, int]:
        return self.updates or USUAL_UPDATES
