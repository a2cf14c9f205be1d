"""The perceptron's explanation: the update in numbers, its curves, and the convergence bound."""

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.any_model import is_line
from linviz.figures.by_model.illustration import Sections
from linviz.figures.numerals import number, numbers, vector
from linviz.figures.sections import Block, Chart, Section, Sum, Table, Term
from linviz.figures.shapes import Fill, Label, Lines, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.classifier import margins
from linviz.models.data import Array, Ints
from linviz.models.model import Status
from linviz.models.perceptron import Run

DIGITS = 5  # enough that the sums can be checked by hand

_AT_THE_START = (
    "A point is a mistake unless its score is strictly on its own side. The shading and the "
    "accuracy give a tie to the first class."
)


def sections(snapshot: Snapshot) -> Sections:
    fit, step = snapshot.focus
    run: Run = fit.details
    two_class, straight = len(run.path[0]) == 1, run.basis.is_linear
    if step > 0:
        title = f"Update {snapshot.step} in numbers"
        yield Section("arithmetic", title, lambda: _arithmetic(snapshot, run, step))
    else:
        yield Section("arithmetic", "Before any update", lambda: [_AT_THE_START])
    steps = charts.spaced(
        len(run.path),
        max(10, min(300, (200_000 if snapshot.in_motion else 2_000_000) // run.phi.size)),
    )
    yield Chart(
        "mistakes",
        "Mistakes by update",
        lambda: _mistakes_by_update(snapshot, run, steps, step),
    )
    row = run.changed_rows(step)[0] if step else 0
    yield Chart(
        "weight-space",
        charts.slice_title(snapshot, run.path[step], row),
        lambda: charts.weight_space(
            snapshot, run.data, run.basis, run.path, step, _point_errors, row=row
        ),
        tall=True,
    )
    yield Chart(
        "criterion",
        "Perceptron criterion by update · PRML 4.54",
        lambda: charts.by_step(snapshot, steps, run.measure(steps)[1], step),
        open=False,
    )
    if two_class and straight:
        title = "Why not count mistakes?"
        yield Chart("staircase", title, lambda: _as_the_line_turns(snapshot, run, step), open=False)
    separable = fit.status != Status.NOT_SEPARABLE
    if two_class and separable and not run.path[0].any() and not snapshot.outcome.is_preview:
        yield Section("bound", "Margin and bound", lambda: _bound(run), open=False)


def _mistakes_by_update(snapshot: Snapshot, run: Run, steps: Ints, step: int) -> Plot:
    plot = charts.by_step(snapshot, steps, run.measure(steps)[0], step)
    if run.cycle_start is not None:
        start, end = (charts.upright(x, plot.limits) for x in (run.cycle_start, len(run.points)))
        accent = snapshot.theme.accent
        plot.shapes.insert(0, Fill([np.vstack([start, end[::-1]])], translucent(accent, 0.12)))
        plot.shapes.append(Label(end[0], "repeats for ever", accent, (-4, -3), 12))
    return plot


def _arithmetic(snapshot: Snapshot, run: Run, step: int) -> list[Block]:
    n, theme = run.points[step - 1], snapshot.theme
    before, after, phi = run.path[step - 1], run.path[step], run.phi[n]
    eta = "" if run.rate == 1 else "η"
    blocks: list[Block] = []
    for row, sign in zip(run.changed_rows(step), "+−", strict=False):
        joint = len(before) > 1
        change = run.rate * phi * (1 if joint else run.data.signs[n])
        new, old, added = np.reshape(
            numbers([*after[row], *before[row], *change], DIGITS), (3, -1)
        ).tolist()
        label = run.data.classes[row]
        result = (
            Term(snapshot.name(label), tuple(new), snapshot.colour(label))
            if joint
            else Term("w", tuple(new))
        )
        update = Term(f"{eta}φ" if joint else f"{eta}tφ", tuple(added), theme.accent)
        blocks.append(Sum((result, "=", Term("before", tuple(old), theme.muted), sign, update)))
    lead = run.margins(np.array([step - 1]))[0, n]
    if len(before) > 1:
        return [*blocks, f"own score − rival's = {number(lead, DIGITS)} ≤ 0"]
    t = "+1" if run.data.y[n] == 0 else "−1"
    return [*blocks, f"t = {t},  φ = {vector(phi, DIGITS)}", f"t·wᵀφ = {number(lead, DIGITS)} ≤ 0"]


def _point_errors(scores: Array, y: Ints) -> Array:
    return np.maximum(-margins(scores, y), 0)


def _as_the_line_turns(snapshot: Snapshot, run: Run, step: int) -> Plot:
    """Turning the line about its point nearest the data: the count is a staircase, E_P a slope."""
    theme, data, weights = snapshot.theme, run.data, run.path[step, 0]
    length = np.hypot(*weights[1:]) if is_line(weights) else 0.0
    normal = weights[1:] / length if length else np.array([1.0, 0.0])
    pivot = data.x.mean(axis=0) if snapshot.outcome.settings["bias"] else np.zeros(2)
    pivot = pivot - normal * ((weights[0] + weights[1:] @ pivot) / length if length else 0)
    turns = np.linspace(-90, 90, 361)
    angles = np.arctan2(normal[1], normal[0]) + np.radians(turns)
    rows = charts.sample(data)
    leads = (
        charts.curve(np.cos(angles), np.sin(angles)) @ (data.x[rows] - pivot).T * data.signs[rows]
    )
    mistakes = (leads <= 0).sum(axis=1) * len(data) / len(rows)
    error = np.maximum(-leads, 0).sum(axis=1)
    top = max(mistakes.max(), 1)
    limits = (-92, 92, -0.05 * top, 1.3 * top)
    stairs = charts.curve(np.repeat(turns, 2)[1:], np.repeat(mistakes, 2)[:-1])
    shapes: list[Shape] = [
        Lines([charts.upright(0, limits)], theme.faint),
        Lines([stairs], theme.ink, 2),
        Lines([charts.curve(turns, error / (error.max() or 1) * top)], theme.accent, 2),
        Label(np.array([-92, limits[3]]), "mistakes: flat steps", theme.ink, (3, 1), 12),
        Label(np.array([92, limits[3]]), "criterion: a slope", theme.accent, (-3, 1), 12),
    ]
    return Plot(limits, shapes, ("turn of the line, °", ""), counted=(False, True))


def _bound(run: Run) -> list[Block]:
    radius, margin = run.radius_and_margin
    bound = number((radius / margin) ** 2) if margin > 1e-150 * radius else "too large to tell"
    rows = [
        ["Radius R", number(radius)],
        ["Margin γ", number(margin)],
        ["Bound (R/γ)²", bound],
        ["Updates made", f"{len(run.points):,}"],
    ]
    return [Table([], rows), "R and γ are measured on φ, its constant included."]
