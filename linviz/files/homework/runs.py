"""Points on which the perceptron's run has a wanted length. A seed's points must never change."""

from itertools import product

import numpy as np

from linviz.errors import InputError, refusal
from linviz.files.homework.exercise import REACH
from linviz.files.homework.options import HomeworkOptions
from linviz.jobs import checkpoint
from linviz.scene.edits import choose_model
from linviz.scene.fitting import fit_pane
from linviz.scene.scene import Scene
from linviz.text import plural

Layout = frozenset[tuple[float, ...]]

GRID = np.array(list(product(range(-REACH, REACH + 1), repeat=2)))
LINES, MOVES = 16, 150  # the search tries so many hidden lines, and so many moves for each


def perceptron_scene(options: HomeworkOptions, seed: int, taken: set[Layout]) -> Scene:
    """Label points by a hidden line, and move one at a time towards the wanted run length."""
    random, (fewest, most) = np.random.default_rng(seed), options.run_lengths
    for attempt in range(LINES):
        size = 3 + attempt // 2  # larger weights allow thinner margins, and so longer runs
        normal = random.integers(1, size + 1, 2) * random.choice([-1, 1], 2)
        sides = GRID @ normal + random.integers(-2 * size, 2 * size + 1)
        places = random.permutation(np.flatnonzero(sides))  # the first few are in use
        nearest = np.inf
        for _ in range(MOVES):
            checkpoint()
            swap = [random.integers(options.size), random.integers(len(places))]
            trial = places.copy()
            trial[swap] = trial[swap[::-1]]
            used = trial[: options.size]
            scene = Scene.of(GRID[used], sides[used] < 0, ["1", "-1"])
            if np.bincount(scene.labels, minlength=2).min() < max(1, (options.size + 1) // 3):
                places = trial if nearest == np.inf else places  # wander until both classes show
                continue
            outcome = fit_pane(choose_model(scene, 0, "perceptron"))
            distance = max(fewest - outcome.fit.steps, outcome.fit.steps - most, 0)
            if distance == 0 and layout(scene) not in taken:
                return outcome.scene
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
                points=options.size,
            )
        )
    raise refusal(
        "Found no set of {points} points that takes {fewest} to {most} updates; "
        "widen the range, or change the number of points.",
        points=options.size,
        fewest=fewest,
        most=most,
    )


def layout(scene: Scene) -> Layout:
    return frozenset(map(tuple, np.column_stack([scene.points, scene.labels]).tolist()))
