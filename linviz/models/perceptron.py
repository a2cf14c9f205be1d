"""The perceptron (PRML 4.1.7)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linviz.models import separability
from linviz.models.classifier import Classifier, margins
from linviz.models.data import Array, Data, Ints
from linviz.models.features import FEATURE_SETTINGS, Basis, choose_basis
from linviz.models.manual import LINE, hand_drawn
from linviz.models.model import Approach, Fit, Formula, Model, Status, Task
from linviz.models.multiclass import multiclass_settings, two_class
from linviz.models.settings import Choice, Number, Picks, Toggle, when

SETTINGS = (
    Number(
        "rate", "Rate η", 1.0, "The size of each update; from w = 0 it only rescales w",
        (1e-12, 1e12), slider=(0.01, 100), log=True,
    ),
    Choice(
        "order", "Order", "cyclic", "The order in which the points are visited",
        {"cyclic": "as placed", "shuffled": "shuffled"},
    ),
    Choice(
        "start", "Start", "zero", "The weights before the first update",
        {"zero": "w = 0", "random": "random", "manual": "hand-drawn line"},
    ),
    replace(LINE, applies=when("start", "manual")),
    Number(
        "max_updates", "Updates", 1000, "Stop after this many updates",
        (0, 100_000), slider=(1, 10_000), log=True, whole=True,
    ),
    Toggle("bias", "Bias w₀", True, "Without a bias the boundary passes through the origin"),
    Toggle("pocket", "Pocket", False, "Keep the weights with the fewest mistakes so far"),
    Picks(
        "picks", "Chosen", None,
        "Updates whose point you chose by clicking it, as update, point; clear to forget them",
        ("update", "point"), 1000, applies=lambda values, n_classes: bool(values["picks"]),
    ),
)  # fmt: skip

PREVIEW_UPDATES = 150  # more than two classes are slow, so a preview cuts their long runs short
WINDOW = 32  # points checked at a time for the next mistake


@dataclass(frozen=True, eq=False)
class Run:
    data: Data
    basis: Basis
    phi: Array  # (N, M), with zeros in place of the constant if the bias is off
    path: Array  # (T + 1, R, M): the weights before any update and after each
    points: Ints  # (T,) the mistake behind each update
    converged: bool
    cycle_start: int | None  # the earlier step that the last one repeats
    rate: float
    unit_path: Array  # path / η, as it was trained: η must not turn a tie into a rounding error

    def margins(self, steps: Ints) -> Array:
        """(len(steps), N), where ≤ 0 is a mistake."""
        values = self.rate * margins(self.unit_path[steps] @ self.phi.T, self.data.y)
        # Training summed in another order, which can round a tie the other way; its verdict stands.
        rows = np.flatnonzero(steps < len(self.points))
        updated = rows, self.points[steps[rows]]
        values[updated] = np.minimum(values[updated], 0)
        return values

    def changed_rows(self, step: int) -> list[int]:
        """Those that this update changed: the one row, or the true class's and its best rival's."""
        n = self.points[step - 1]
        scores = self.unit_path[step - 1].dot(self.phi[n])
        if len(scores) == 1:
            return [0]
        scores[self.data.y[n]] = -np.inf
        return [int(self.data.y[n]), int(scores.argmax())]

    def measure(self, steps: Ints) -> tuple[Ints, Array]:
        """The number of mistakes and the criterion E_P (4.54) at each of the steps."""
        mistakes, errors = [], []
        for some in np.array_split(steps, len(steps) * self.phi.size // 100_000 + 1):
            values = self.margins(some)
            mistakes.append(np.count_nonzero(values <= 0, axis=1))
            errors.append(-np.minimum(values, 0).sum(axis=1))
        return np.concatenate(mistakes), np.concatenate(errors)

    @cached_property
    def pocket(self) -> Ints:
        """For each step, the first step so far with the fewest mistakes."""
        steps = np.arange(len(self.path))
        fewest = np.minimum.accumulate(self.measure(steps)[0])
        return np.maximum.accumulate(np.where(np.diff(fewest, prepend=0) < 0, steps, 0))

    @cached_property
    def radius_and_margin(self) -> tuple[float, float]:
        """R and γ. From w = 0, two separable classes take at most (R/γ)² updates."""
        signed = self.phi * self.data.signs[:, None]
        return float(np.linalg.norm(signed, axis=1).max()), separability.margin(signed)


def fit(task: Task) -> Fit:
    data = task.data
    inner_basis = choose_basis(data.x, task.settings)
    basis = inner_basis.plotted()  # the updates depend on the coordinates, so use those on show
    phi = basis(data.x)
    start, notes = _start(task, basis)
    if not task["bias"]:
        phi[:, 0] = start[:, 0] = 0
    run = _train(task, basis, phi, start)

    def replay(step: int) -> Classifier:
        return Classifier(basis, run.path[run.pocket[step] if task["pocket"] else step])

    status, advice = Status.STEP_LIMIT, ""
    if run.converged:
        status = Status.OK
    elif task.preview:
        advice = "The perceptron is still making mistakes."
    elif not _is_separable(data, inner_basis, task["bias"]):
        status = Status.NOT_SEPARABLE
    elif run.cycle_start is not None:
        advice = "The classes are separable, but rounding swallows the updates; standardise them."
    else:
        advice = "The classes are separable, but the run hit its limit; allow more updates."
    steps = len(run.points)
    if run.cycle_start is not None:
        notes += (
            f"Update {steps} repeats step {run.cycle_start}, so the run stops at this cycle.",
        )
    elif not run.converged:
        notes += (f"The run was stopped after {steps} updates.",)
    picks = _picks(task)
    if any(step < steps and run.points[step] != point for step, point in picks.items()):
        notes += ("A chosen point was no mistake when its update came, so it was passed over.",)
    return Fit(data, replay(steps), status, notes, run, steps, replay, advice)


def _is_separable(data: Data, inner_basis: Basis, bias: bool) -> bool:
    phi = inner_basis(data.x)
    if not bias:  # keep to the inner weights whose plotted bias is zero
        plotted_bias = inner_basis.to_plotted(np.eye(phi.shape[1]))[:, :1]
        phi = phi @ np.linalg.qr(plotted_bias, mode="complete").Q[:, 1:]
        phi[np.abs(phi) < 1e-12] = 0
    return separability.is_separable(phi, data)


def _picks(task: Task) -> dict[int, int]:
    """Step → the point chosen for the next update, where that point is in this fit."""
    return {
        update - 1: int(n)
        for update, point in task["picks"] or ()
        for n in np.flatnonzero(task.data.rows == point - 1)
    }


def _start(task: Task, basis: Basis) -> tuple[Array, tuple[str, ...]]:
    n_classes = task.data.n_classes
    weights = np.zeros((1 if n_classes == 2 else n_classes, len(basis.names)))
    if task["start"] == "random":
        return task.random().standard_normal(weights.shape).round(1) + 0.0, ()  # no −0
    if task["start"] == "manual":
        if n_classes > 2 or task["features"] == "rbf":
            return weights, ("One line cannot start these weights, so they start from zero.",)
        weights[0, :3] = hand_drawn(task)
    return weights, ()


def _train(task: Task, basis: Basis, phi: Array, start: Array) -> Run:
    """Visit the points in turn, carrying on after the last one updated, until none is a mistake."""
    data, n = task.data, len(task.data)
    order = task.random().permutation(n) if task["order"] == "shuffled" else np.arange(n)
    rule = _two_class_rule if data.n_classes == 2 else _joint_rule
    # Twice round, so that a window of points can run past the last one.
    first_mistake, update = rule(np.tile(phi[order], (2, 1)), np.tile(data.y[order], 2))
    picks = {step: int(np.argmax(order == point)) for step, point in _picks(task).items()}
    last_pick, limit = max(picks, default=-1), task["max_updates"]
    if task.preview and (data.n_classes > 2 or task.part is not None):
        limit = min(limit, max(PREVIEW_UPDATES, task.playhead or 0))

    w = start / task["rate"]  # unit steps, scaled by η afterwards, so that η cannot break a tie
    path, points = [w], list[int]()
    seen: dict[tuple[int, bytes], int] = {}
    place, cycle_start = 0, None
    while True:
        step = len(points)
        # The same weights at the same place in the order can only repeat what followed.
        if step > last_pick and seen.setdefault((place, w.tobytes()), step) != step:
            cycle_start = seen[place, w.tobytes()]
        found = first_mistake(w, picks[step], picks[step] + 1) if step in picks else None
        begin, end, size = place, place + n, WINDOW
        while found is None and begin < end:
            found = first_mistake(w, begin, min(begin + size, end))
            begin, size = begin + size, size * 4
        if found is None or cycle_start is not None or step == limit:
            break
        w = update(w, found)
        path.append(w)
        points.append(found % n)
        place = (found + 1) % n
    units, rate, converged = np.array(path), task["rate"], found is None
    return Run(data, basis, phi, rate * units, order[points], converged, cycle_start, rate, units)


# The first mistake of w among the points from begin to end; and w after an update on point n.
Rule = tuple[Callable[[Array, int, int], int | None], Callable[[Array, int], Array]]


def _two_class_rule(phi: Array, y: Ints) -> Rule:
    t_phi = np.ascontiguousarray(phi * (1 - 2 * y)[:, None])

    def first_mistake(w: Array, begin: int, end: int) -> int | None:
        wrong = t_phi[begin:end].dot(w[0]) <= 0
        n = int(wrong.argmax())
        return begin + n if wrong[n] else None

    def update(w: Array, n: int) -> Array:
        return w + t_phi[n]  # (4.55)

    return first_mistake, update


def _joint_rule(phi: Array, y: Ints) -> Rule:
    """Beyond the book: add φ to the true class's row and take it from the best rival's."""
    phi, labels = np.ascontiguousarray(phi), y.tolist()

    def first_mistake(w: Array, begin: int, end: int) -> int | None:
        scores = phi[begin:end].dot(w.T)
        own = scores[np.arange(end - begin), y[begin:end]]
        wrong = (scores >= own[:, None]).sum(axis=1) > 1
        n = int(wrong.argmax())
        return begin + n if wrong[n] else None

    def update(w: Array, n: int) -> Array:
        scores = w.dot(phi[n])
        scores[labels[n]] = -np.inf
        w = w.copy()
        w[labels[n]] += phi[n]
        w[scores.argmax()] -= phi[n]
        return w

    return first_mistake, update


MODEL = Model(
    "perceptron",
    "Perceptron",
    Approach.DISCRIMINANT,
    two_class(fit),
    Formula(
        "Update rule",
        r"\mathbf{w}^{(\tau+1)} = \mathbf{w}^{(\tau)} + \eta\, t_n \boldsymbol{\phi}_n",
        "4.55",
    ),
    (*FEATURE_SETTINGS, *multiclass_settings(joint="joint"), *SETTINGS),
    step_name="Update",
    animates_updates=True,
)
