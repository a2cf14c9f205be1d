"""A pack of perceptron exercises to work by hand, with their keys in a separate folder."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from linviz.errors import InputError
from linviz.figures.board.markdown import escaped
from linviz.figures.numerals import unbroken, vector
from linviz.files.atomic import write_folder
from linviz.files.run_table import run_csv, run_latex
from linviz.files.tables import points_csv
from linviz.jobs import checkpoint
from linviz.models.perceptron_run import PerceptronFit
from linviz.scene.edits import choose_model
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.view import View
from linviz.text import plural, tr

COUNTS, POINTS, UPDATES, SEEDS = (1, 200), (2, 20), (1, 100), (0, 2**32 - 1)

REACH = 4
GRID = np.array(list(product(range(-REACH, REACH + 1), repeat=2)))
VIEW = View(
    limits=(-REACH - 1.0, REACH + 1.0, -REACH - 1.0, REACH + 1.0),
    layers={"numbers": True, "grid": True},
)
LINES, MOVES = 16, 150  # the search tries so many hidden lines, and so many moves for each
TASK = (
    "Run the perceptron from w = (0, 0, 0) with η = 1 and φ = (1, x₁, x₂); the class is the "
    "target t. Visit the points in order, round and round, updating whenever t wᵀφ ≤ 0. "
    "List each update and draw the final boundary."
)


@dataclass(frozen=True)
class HomeworkOptions:
    count: int = 5
    updates: tuple[int, int] = (3, 6)  # the fewest and the most
    points: int = 5
    seed: int = 0  # of the first exercise; each next one adds 1

    def __post_init__(self) -> None:
        updates = "The number of updates must be from {low} to {high}, not {value}."
        for complaint, value, (low, high) in (
            (
                "The number of exercises must be from {low} to {high}, not {value}.",
                self.count,
                COUNTS,
            ),
            (
                "The number of points must be from {low} to {high}, not {value}.",
                self.points,
                POINTS,
            ),
            (updates, self.updates[0], UPDATES),
            (updates, self.updates[1], UPDATES),
            ("The seed must be from {low} to {high}, not {value}.", self.seed, SEEDS),
        ):
            if not (isinstance(value, int) and low <= value <= high):
                raise InputError(tr(complaint, low=low, high=high, value=value))
        if self.updates[0] > self.updates[1]:
            raise InputError("The range of updates must give the smaller number first.")


def write_homework(
    folder: Path,
    options: HomeworkOptions,
    draw: Callable[[Slide], bytes],
) -> None:
    """`draw` turns a slide into a PDF. Nothing is written until the whole pack is ready."""
    solved: list[Outcome] = []
    for index in range(options.count):
        checkpoint(0.2 * index / options.count)
        solved.append(_find_exercise(options, options.seed + index, solved))
    files: dict[str, bytes] = {}
    for number, outcome in enumerate(solved, start=1):
        files |= _files(number, outcome, draw)
        checkpoint(0.2 + 0.8 * number / options.count)
    write_folder(folder, files)


def _find_exercise(options: HomeworkOptions, seed: int, earlier: list[Outcome]) -> Outcome:
    """Label points by a hidden line, and move one at a time towards the wanted run length."""
    random, (fewest, most) = np.random.default_rng(seed), options.updates
    taken = {_layout(outcome.scene) for outcome in earlier}
    for attempt in range(LINES):
        size = 3 + attempt // 2  # larger weights allow thinner margins, and so longer runs
        normal = random.integers(1, size + 1, 2) * random.choice([-1, 1], 2)
        sides = GRID @ normal + random.integers(-2 * size, 2 * size + 1)
        places = random.permutation(np.flatnonzero(sides))  # the first few are in use
        nearest = np.inf
        for _ in range(MOVES):
            checkpoint()
            swap = [random.integers(options.points), random.integers(len(places))]
            trial = places.copy()
            trial[swap] = trial[swap[::-1]]
            used = trial[: options.points]
            scene = Scene.of(GRID[used], sides[used] < 0, ["1", "-1"])
            if np.bincount(scene.labels, minlength=2).min() < max(1, (options.points + 1) // 3):
                places = trial if nearest == np.inf else places  # wander until both classes show
                continue
            outcome = fit_pane(choose_model(scene, 0, "perceptron"))
            distance = max(fewest - outcome.fit.steps, outcome.fit.steps - most, 0)
            if distance == 0 and _layout(scene) not in taken:
                return outcome
            if distance <= nearest:
                places, nearest = trial, distance
    if fewest == most:
        raise InputError(
            plural(
                "Found no set of {points} points that takes exactly {count} update; "
                "widen the range, or change the number of points.",
                "Found no set of {points} points that takes exactly {count} updates; "
                "widen the range, or change the number of points.",
                most,
                points=options.points,
            )
        )
    raise InputError(
        tr(
            "Found no set of {points} points that takes {fewest} to {most} updates; "
            "widen the range, or change the number of points.",
            points=options.points,
            fewest=fewest,
            most=most,
        )
    )


def _layout(scene: Scene) -> frozenset[tuple[float, ...]]:
    return frozenset(map(tuple, np.column_stack([scene.points, scene.labels]).tolist()))


def _files(number: int, outcome: Outcome, draw: Callable[[Slide], bytes]) -> dict[str, bytes]:
    scene, steps = outcome.scene, outcome.fit.steps
    assert isinstance(outcome.fit, PerceptronFit)
    run = outcome.fit.run
    points = ";  ".join(unbroken(f"{n}: {vector(x)}") for n, x in enumerate(scene.points, start=1))
    working = ";  ".join(
        unbroken(
            tr("point {number} → {weights}", number=n + 1, weights=vector(run.weights(step)[0]))
        )
        for step, n in enumerate(run.points, start=1)
    )
    result = plural(
        "After {count} update, w = {weights}.",
        "After {count} updates, w = {weights}.",
        steps,
        weights=vector(run.weights(steps)[0]),
    )
    title = tr("Exercise {number}", number=number)
    blank = Slide(scene, replace(VIEW, concealed=True), title, escaped(f"{TASK}\n{points}"))
    solved = Slide(
        scene, VIEW, tr("Key to exercise {number}", number=number), escaped(f"{result}\n{working}")
    )
    exercise, key = f"exercises/exercise-{number:02}", f"keys/key-{number:02}"
    return {
        f"{exercise}.csv": points_csv(scene.points, scene.labels, scene.class_names, scene.axes),
        f"{exercise}.pdf": draw(blank),
        f"{key}.csv": run_csv(outcome),
        f"{key}.tex": run_latex(outcome),
        f"{key}.pdf": draw(solved),
    }
