"""The perceptron (PRML §4.1.7).

With t = +1 for the first class and −1 for the second, a point is a mistake when t wᵀφ ≤ 0.

    E_P = −Σ t_n wᵀφ_n, over the mistakes                                 (4.54)
    w ← w + η t_n φ_n, for one mistake after another                      (4.55)
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linviz.jobs import checkpoint
from linviz.models import separability
from linviz.models.data import Array, Data, Ints
from linviz.models.features import FEATURE_SETTINGS, Basis, choose_basis
from linviz.models.linear import LinearClassifier
from linviz.models.manual import LINE, hand_drawn
from linviz.models.model import Approach, Fit, Formula, Model, Status, Task
from linviz.models.multiclass import multiclass_settings, two_class
from linviz.models.perceptron_run import PerceptronFit, Run
from linviz.models.perceptron_search import MistakeSearch
from linviz.models.settings import Choice, Number, Picks, Toggle, when
from linviz.text import plural, tr


def update(w: Array, phi_n: Array, t_n: int) -> Array:
    """w + t_n φ_n (4.55), with η = 1. Any other η is a change in the units of w: see `fit`."""
    return w + phi_n if t_n > 0 else w - phi_n


def joint_update(w: Array, phi_n: Array, label: int) -> Array:
    """Beyond the book, for (K, M) weights: φ_n goes to the true class from its best rival."""
    scores = w.dot(phi_n)
    scores[label] = -np.inf
    w = w.copy()
    w[label] += phi_n
    w[scores.argmax()] -= phi_n
    return w


def train(
    phi: Array, y: Ints, start: Array, limit: int, picks: dict[int, int]
) -> tuple[Array, Ints, bool, int | None]:
    """Visit the (N, M) points in turn, round and round, until none is a mistake.

    `picks` says which point to try first at some steps. Returns the (T + 1, R, M) weights, the
    point behind each update, whether it converged, and the earlier step that it came back to.
    """
    search, last_pick = MistakeSearch(phi, y, len(start)), max(picks, default=-1)
    path, points = np.empty((limit + 1, *start.shape)), list[int]()
    joint = len(start) > 1
    w, place = start if joint else start[0], 0
    seen: dict[int, int] = {}
    for step in range(limit + 1):
        if step % 32 == 0:
            checkpoint(step / (limit + 1))
        path[step] = w
        n = search.next_mistake(w, picks[step], count=1) if step in picks else None
        if n is None:
            n = search.next_mistake(w, place)
        # The same weights at the same place in the order can only repeat what followed.
        earlier = seen.setdefault(hash((place, w.tobytes())), step) if step > last_pick else step
        is_cycle = earlier != step and np.array_equal(path[earlier], path[step])
        if n is None or is_cycle or step == limit:
            break
        label = y.item(n)
        w = joint_update(w, phi[n], label) if joint else update(w, phi[n], 1 - 2 * label)
        points.append(n)
        place = (n + 1) % len(y)
    path = path if step == limit else path[: step + 1].copy()
    return path, np.array(points, dtype=np.int64), n is None, earlier if is_cycle else None


def fit(task: Task) -> Fit:
    """(N, 2) points → (1, M) weights after each update, or (K, M) under the joint rule."""
    data, rate = task.data, task["rate"]
    scaled_basis = choose_basis(data.x, task.settings)
    basis = scaled_basis.plotted()  # the updates depend on the coordinates, so use those on show
    order = np.arange(len(data))
    if task["order"] == "shuffled":
        order = task.random().permutation(len(data))
    phi = np.ascontiguousarray(basis(data.x.take(order, axis=0)))
    checkpoint()
    start, notes = _start(task, basis)
    if not task["bias"]:
        phi[:, 0] = start[:, 0] = 0
    picks = _picks(task)
    places = np.argsort(order) if picks else order  # where each point comes in the order

    # Training w/η by steps of 1 is the same rule, and η cannot turn a tie into a rounding error.
    unit_path, visited, converged, cycle_start = train(
        phi,
        data.y[order],
        start / rate,
        _limit(task),
        {s: int(places[n]) for s, n in picks.items()},
    )
    run = Run(basis, task["bias"], rate, unit_path, order[visited], converged, cycle_start)
    if task["pocket"]:
        run = run.with_pocket(data)
    status, advice = _status_and_advice(task, run, scaled_basis)
    classifier = LinearClassifier(basis, run.reported(run.steps))
    return PerceptronFit(data, classifier, status, (*notes, *_notes(run, picks)), advice, run=run)


PREVIEW_UPDATES = 150  # more than two classes are slow, so a preview cuts their long runs short


def _limit(task: Task) -> int:
    if task.preview and (task.data.n_classes > 2 or task.part is not None):
        return min(task["max_updates"], max(PREVIEW_UPDATES, task.playhead or 0))
    return task["max_updates"]


def _status_and_advice(task: Task, run: Run, scaled_basis: Basis) -> tuple[Status, str]:
    if run.converged:
        return Status.OK, ""
    if task.preview:
        advice = tr("The perceptron is still making mistakes.")
    elif not _is_separable(task.data, scaled_basis, task["bias"]):
        return Status.NOT_SEPARABLE, ""
    elif run.cycle_start is not None:
        advice = tr(
            "The classes are separable, but rounding swallows the updates; standardise them."
        )
    else:
        advice = tr("The classes are separable, but the run hit its limit; allow more updates.")
    return Status.STEP_LIMIT, advice


def _notes(run: Run, picks: dict[int, int]) -> Iterator[str]:
    if run.cycle_start is not None:
        yield tr(
            "Update {last} repeats step {first}, so the run stops at this cycle.",
            last=run.steps,
            first=run.cycle_start,
        )
    elif not run.converged:
        yield plural(
            "The run was stopped after {count} update.",
            "The run was stopped after {count} updates.",
            run.steps,
        )
    if any(step < run.steps and run.points[step] != n for step, n in picks.items()):
        yield tr("A chosen point was no mistake when its update came, so it was passed over.")


def _is_separable(data: Data, scaled_basis: Basis, bias: bool) -> bool:
    phi = scaled_basis(data.x)
    if not bias:  # keep to the scaled weights whose plotted bias is zero
        plotted_bias = scaled_basis.to_plotted(np.eye(phi.shape[1]))[:, :1]
        phi = phi @ np.linalg.qr(plotted_bias, mode="complete").Q[:, 1:]
        phi[np.abs(phi) < 1e-12] = 0
    return separability.is_separable(phi, data)


def _picks(task: Task) -> dict[int, int]:
    """Step → the point chosen for the next update, where that point is in this fit."""
    places = ((number - 1, task.data.position(point - 1)) for number, point in task["picks"] or ())
    return {step: n for step, n in places if n is not None}


def _start(task: Task, basis: Basis) -> tuple[Array, tuple[str, ...]]:
    n_classes = task.data.n_classes
    weights = np.zeros((1 if n_classes == 2 else n_classes, len(basis.names)))
    if task["start"] == "random":
        return task.random().standard_normal(weights.shape).round(1) + 0.0, ()  # no −0
    if task["start"] == "manual":
        if n_classes > 2 or task["features"] == "rbf":
            return weights, (tr("One line cannot start these weights, so they start from zero."),)
        weights[0, :3] = hand_drawn(task)
    return weights, ()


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
    animates_updates=True,
)
