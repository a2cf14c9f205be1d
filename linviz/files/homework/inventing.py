"""Points on which a model's arithmetic is easy, and yet has no step that can be skipped."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from linviz.errors import refusal
from linviz.files.homework.exercise import REACH, Exercise, exercise_of
from linviz.files.homework.options import PERCEPTRON, HomeworkOptions
from linviz.files.homework.runs import GRID, Layout, layout, perceptron_scene
from linviz.jobs import checkpoint, tracked
from linviz.models.data import Array, Ints
from linviz.scene.edits import change_settings, choose_model
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.view import View
from linviz.text import message, tr

# Points, their classes, the model's settings, and a score for each place of the grid.
Draw = tuple[Ints, Ints, dict[str, object], Array]

TOPICS = {
    "manual": message("Sides and distances"),
    "least-squares": message("Least squares"),
    "fisher": message("Fisher's discriminant"),
    PERCEPTRON: message("The perceptron"),
    "gaussian": message("Gaussian classes"),
    "naive-bayes": message("Naive Bayes"),
    "logistic": message("One step of logistic regression"),
}
TRIES, BATCH = 400, 2500  # draws for an exercise, and sets of points behind a draw, for each point
WHOLE_LENGTHS = ((3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5))  # of w
INNER = np.abs(GRID).max(axis=1) < REACH


def invented_exercises(options: HomeworkOptions) -> list[Exercise]:
    made: list[Exercise] = []
    taken: set[Layout] = set()
    for index in tracked(range(options.count)):
        slides = _slides(options, options.seed + index, taken)
        exercises = (exercise_of(slide, index + 1) for slide in slides)
        if not (found := next((each for each in exercises if each and each.by_hand), None)):
            text = message(
                "Found no set of {points} points that is easy by hand; try fewer points."
            )
            raise refusal(text, points=options.size)
        made.append(found)
        taken.add(layout(found.outcome.scene))
    return made


def _slides(options: HomeworkOptions, seed: int, taken: set[Layout]) -> Iterator[Slide]:
    model, random = options.model, np.random.default_rng(seed)
    topic = tr(TOPICS[model])
    if model == PERCEPTRON:
        yield Slide(perceptron_scene(options, seed, taken), title=topic)
        return
    for points, labels, settings, scores in islice(_draws(model, random, options.size), TRIES):
        order = np.argsort(labels, kind="stable")
        scene = choose_model(Scene.of(points[order], labels[order], []), 0, model)
        # The point to classify is near enough to the boundary for the answer to take working out.
        free = INNER & ~(GRID[:, None] == points).all(axis=2).any(axis=1) & GRID.all(axis=1)
        places = random.permutation(np.flatnonzero(free & (np.abs(scores) > 1e-9)))[:6]
        if len(places) and layout(scene) not in taken:
            x, y = GRID[places[np.abs(scores[places]).argmin()]].tolist()
            yield Slide(change_settings(scene, 0, settings), View(probe=(x, y)), topic)


def _draws(model: str, random: Generator, n: int) -> Iterator[Draw]:
    """Without end. One attempt may give several, or none."""
    while True:
        checkpoint()
        yield from _ATTEMPTS[model](random, n)


def _scattered(random: Generator, n: int) -> Ints:
    return GRID[random.choice(len(GRID), n, replace=False)]


def _is_balanced(labels: Ints) -> bool:
    return bool(np.bincount(labels, minlength=2).min() >= max(2, len(labels) // 3))


def _lines(random: Generator, n: int) -> Iterator[Draw]:
    """‖w‖ is whole, no point is on the line, and one is on the wrong side."""
    w = np.array(WHOLE_LENGTHS[random.integers(len(WHOLE_LENGTHS))]) * random.choice([-1, 1], 2)
    bias, points = int(random.integers(1, 11) * random.choice([-1, 1])), _scattered(random, n)
    scores = points @ w + bias
    labels = (scores < 0).astype(np.int64)
    labels[np.abs(scores).argmin()] ^= 1
    if scores.all() and _is_balanced(labels):
        yield points, labels, {"weights": [bias, *w]}, GRID @ w + bias


def _bits(random: Generator, n: int) -> Iterator[Draw]:
    """The thresholds lie between whole numbers, and each bit tells the classes apart."""
    cuts, points = random.integers(-1, 1, 2) + 0.5, _scattered(random, n)
    bits = points > cuts
    labels = (bits @ random.choice([-1, 1], 2) + random.normal(0, 0.7, n) > 0).astype(np.int64)
    first, second = np.bincount(labels, minlength=2) + 2  # the denominators of the estimates
    if _is_balanced(labels) and (abs(first - second) <= 1 or np.lcm(first, second) <= 12):
        own = (bits[labels == k] for k in (0, 1))
        mu = np.array([(each.sum(axis=0) + 1) / (len(each) + 2) for each in own])
        chances = np.where(GRID[:, None] > cuts, mu[:, None, None], 1 - mu[:, None, None])
        joint = chances.prod(axis=3)[:, :, 0] * np.bincount(labels)[:, None]
        if np.abs(mu[0] - mu[1]).min() > 0.2 and (mu != 0.5).sum() >= 3:
            settings: dict[str, object] = {"threshold1": cuts[0], "threshold2": cuts[1]}
            yield points, labels, settings, joint[0] - joint[1]


def _steps(random: Generator, n: int) -> Iterator[Draw]:
    """The classes lie roughly apart, and the step moves both slopes."""
    points = GRID[random.choice(np.flatnonzero(INNER), n, replace=False)]
    labels = (points @ random.normal(size=2) + random.normal(0, 1.5, n) < 0).astype(np.int64)
    rate, phi = float(random.choice([0.1, 0.2, 0.5])), np.column_stack([np.ones(n), points])
    w = (0.5 - labels) @ phi
    if _is_balanced(labels) and w[1:].all() and (phi @ w).all():
        settings = {"solver": "gradient", "rate": rate, "max_steps": 1, "penalty": 0}
        yield points, labels, settings, w[0] + GRID @ w[1:]


def _about_whole_means(random: Generator, size: int, count: int, spread: int) -> Ints:
    """(size, count, 2) deviations that sum to zero."""
    deviations = random.integers(-spread, spread + 1, (size, count, 2))
    deviations[:, -1] -= deviations.sum(axis=1)
    return deviations


def _easiest(
    points: Ints, deviations: Ints, pull: Ints, scale: int = 1
) -> Iterator[tuple[int, Array]]:
    """Among sets of points, those whose w = scale S⁻¹ pull is simplest, with that w."""
    rows = np.flatnonzero(np.abs(points).max(axis=(1, 2)) <= REACH)
    places = np.sort(points[rows] @ [1, 4 * REACH], axis=1)
    rows = rows[np.diff(places, axis=1).all(axis=1)]  # no two points coincide
    (d1, d2), (p1, p2) = np.moveaxis(deviations[rows], 2, 0), pull[rows].T
    a, b, c = (d1 * d1).sum(axis=1), (d1 * d2).sum(axis=1), (d2 * d2).sum(axis=1)
    det, top = a * c - b * b, scale * np.array([c * p1 - b * p2, a * p2 - b * p1])
    # A diagonal S, or a w along the pull, would let a wrong method find the right answer.
    is_fair = (det > 0) & (b != 0) & top.all(axis=0) & (top[0] * p2 != top[1] * p1)
    denominators = det // np.maximum(np.gcd(np.gcd(*top), det), 1)
    effort = np.maximum(denominators, 2) + np.maximum(det, 20) / 20
    effort += np.maximum(np.abs(top).max(axis=0) / np.maximum(det, 1), 4)
    for at in np.flatnonzero(is_fair)[np.argsort(effort[is_fair], kind="stable")][:20].tolist():
        yield int(rows[at]), top[:, at] / det[at]


def _clusters(random: Generator, n: int, is_gaussian: bool = False) -> Iterator[Draw]:
    """Each class has a whole mean, and the scatter a small determinant."""
    first = n // 2 + (int(random.integers(-1, 2)) if is_gaussian and n >= 6 else 0)
    labels, size = (np.arange(n) >= first).astype(np.int64), BATCH * n
    parts = [_about_whole_means(random, size, count, 1 + (n > 6)) for count in (first, n - first)]
    deviations, means = np.concatenate(parts, axis=1), random.integers(-2, 3, (size, 2, 2))
    points, gaps = means[:, labels] + deviations, means[:, 0] - means[:, 1]
    gaps[np.abs(gaps).sum(axis=1) < 3] = 0  # which rules out classes that lie on one another
    for row, w in _easiest(points, deviations, gaps, n if is_gaussian else 1):
        yield points[row], labels, {}, (GRID - means[row].mean(axis=0)) @ w


def _regressions(random: Generator, n: int) -> Iterator[Draw]:
    """All the points together have a whole mean, and a line separates the classes."""
    size = BATCH * n
    deviations = _about_whole_means(random, size, n, 2)
    middles = random.integers(-1, 2, (size, 1, 2))
    order = np.argsort(deviations @ random.normal(size=2), axis=1, kind="stable")
    deviations = np.take_along_axis(deviations, order[:, :, None], axis=1)
    labels = (np.arange(n) >= n // 2).astype(np.int64)
    t = 1 - 2 * labels
    for row, w in _easiest(deviations + middles, deviations, t @ deviations):
        yield deviations[row] + middles[row], labels, {}, t.mean() + (GRID - middles[row]) @ w


_ATTEMPTS: dict[str, Callable[[Generator, int], Iterator[Draw]]] = {
    "manual": _lines,
    "least-squares": _regressions,
    "fisher": _clusters,
    "gaussian": lambda random, n: _clusters(random, n, is_gaussian=True),
    "naive-bayes": _bits,
    "logistic": _steps,
}
