"""The perceptron's explanation: the update in numbers, its curves, and the convergence bound."""

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Sections
from linviz.figures.numerals import number, numbers, vector
from linviz.figures.quantities import convergence, perceptron
from linviz.figures.quantities.geometry import is_line
from linviz.figures.quantities.marks import sample
from linviz.figures.quantities.steps import of_member
from linviz.figures.sections import Block, Chart, Section, Sum, Table, Term
from linviz.figures.shapes import Fill, Label, Lines, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.classifier import margins
from linviz.models.data import Array, Ints
from linviz.models.model import Status
from linviz.models.perceptron_run import PerceptronFit
from linviz.text import message, tr

DIGITS = 5  # enough that the sums can be checked by hand

_AT_THE_START = message(
    "A point is a mistake unless its score is strictly on its own side. The shading and the "
    "accuracy give a tie to the first class."
)


def sections(snapshot: Snapshot) -> Sections:
    fit, step = snapshot.member_as(PerceptronFit)
    run, member = fit.run, of_member(snapshot)
    two_class, straight = not run.is_joint, run.basis.is_linear
    if step > 0:
        title = tr("Update {step} in numbers", step=snapshot.step)
        yield Section("arithmetic", title, lambda: _arithmetic(member))
    else:
        yield Section("arithmetic", tr("Before any update"), lambda: [tr(_AT_THE_START)])
    budget = 200_000 if snapshot.in_motion else 2_000_000
    affordable = budget // (len(fit.data) * len(run.basis.names))
    steps = charts.spaced(run.steps + 1, max(10, min(300, affordable)))
    yield Chart(
        "mistakes",
        tr("Mistakes by update"),
        lambda: _mistakes_by_update(snapshot, fit, steps, step),
    )
    row = fit.changed_rows(step)[0] if step else 0
    weights = run.weights(step)
    yield Chart(
        "weight-space",
        charts.slice_title(snapshot, weights, row),
        lambda: charts.weight_space(
            snapshot, weights, run.rate * run.unit_path[:, row], _point_errors, row=row
        ),
        tall=True,
        can_tilt=True,
    )
    yield Chart(
        "criterion",
        tr("Perceptron criterion by update · PRML (4.54)"),
        lambda: charts.by_step(snapshot, steps, fit.measure(steps)[1], step),
        open=False,
    )
    if two_class and straight:
        title = tr("Why not count mistakes?")
        yield Chart("staircase", title, lambda: _as_the_line_turns(snapshot, fit, step), open=False)
    separable = fit.status != Status.NOT_SEPARABLE
    from_zero = convergence.starts_at_zero(member)
    if two_class and separable and from_zero and not snapshot.outcome.is_preview:
        yield Section("bound", tr("Margin and bound"), lambda: _bound(member), open=False)


def _mistakes_by_update(snapshot: Snapshot, fit: PerceptronFit, steps: Ints, step: int) -> Plot:
    run, plot = fit.run, charts.by_step(snapshot, steps, fit.measure(steps)[0], step)
    if run.cycle_start is not None:
        start, end = (charts.upright(x, plot.limits) for x in (run.cycle_start, fit.steps))
        accent = snapshot.theme.accent
        plot.shapes.insert(0, Fill([np.vstack([start, end[::-1]])], translucent(accent, 0.12)))
        plot.shapes.append(Label(end[0], tr("repeats for ever"), accent, (-4, -3), 12))
    return plot


def _arithmetic(snapshot: Snapshot) -> list[Block]:
    fit, step, theme = snapshot.fit_as(PerceptronFit), snapshot.step, snapshot.theme
    before, after = perceptron.before(snapshot), perceptron.after(snapshot)
    rows = fit.changed_rows(step)
    change = perceptron.update(snapshot)[rows[0]]  # a rival's row loses what this one gains
    eta, joint = "" if fit.run.rate == 1 else "η", len(before) > 1
    blocks: list[Block] = []
    for row, sign in zip(rows, "+−", strict=False):
        new, old, added = np.reshape(
            numbers([*after[row], *before[row], *change], DIGITS), (3, -1)
        ).tolist()
        label = fit.data.classes[row]
        result = (
            Term(snapshot.name(label), tuple(new), snapshot.colour(label))
            if joint
            else Term("w", tuple(new))
        )
        update = Term(f"{eta}φ" if joint else f"{eta}tφ", tuple(added), theme.accent)
        blocks.append(Sum((result, "=", Term(tr("before"), tuple(old), theme.muted), sign, update)))
    lead = perceptron.score_before(snapshot)
    if joint:
        return [*blocks, tr("own score − rival's = {lead} ≤ 0", lead=number(lead, DIGITS))]
    t, phi = "+1" if perceptron.target(snapshot) > 0 else "−1", perceptron.features(snapshot)
    return [*blocks, f"t = {t},  φ = {vector(phi, DIGITS)}", f"t·wᵀφ = {number(lead, DIGITS)} ≤ 0"]


def _point_errors(scores: Array, y: Ints) -> Array:
    return np.maximum(-margins(scores, y), 0)


def _as_the_line_turns(snapshot: Snapshot, fit: PerceptronFit, step: int) -> Plot:
    """Turning the line about its point nearest the data: the count is a staircase, E_P a slope."""
    theme, data, weights = snapshot.theme, fit.data, fit.run.weights(step)[0]
    length = np.hypot(*weights[1:]) if is_line(weights) else 0.0
    normal = weights[1:] / length if length else np.array([1.0, 0.0])
    pivot = data.x.mean(axis=0) if snapshot.outcome.settings["bias"] else np.zeros(2)
    pivot = pivot - normal * ((weights[0] + weights[1:] @ pivot) / length if length else 0)
    turns = np.linspace(-90, 90, 361)
    angles = np.arctan2(normal[1], normal[0]) + np.radians(turns)
    rows = sample(data)
    leads = (
        charts.curve(np.cos(angles), np.sin(angles)) @ (data.x[rows] - pivot).T * data.signs()[rows]
    )
    mistakes = (leads <= 0).sum(axis=1) * len(data) / len(rows)
    error = np.maximum(-leads, 0).sum(axis=1) * (length or 1) * len(data) / len(rows)
    top_error = charts.round_top(error)
    top = max(mistakes.max(), 1)
    limits = (-92, 92, -0.05 * top, 1.3 * top)
    stairs = charts.curve(np.repeat(turns, 2)[1:], np.repeat(mistakes, 2)[:-1])
    shapes: list[Shape] = [
        Lines([charts.upright(0, limits)], theme.faint),
        Lines([stairs], theme.ink, 2),
        Lines([charts.curve(turns, error / top_error * top)], theme.accent, 2),
    ]
    plot = Plot(limits, shapes, (tr("turn of the line, °"), tr("mistakes")), counted=(False, True))
    # Translate as an axis: the perceptron criterion, which slopes where the count is flat.
    return charts.with_second_scale(plot, top, top_error, tr("criterion: a slope"), theme.accent)


def _bound(snapshot: Snapshot) -> list[Block]:
    bound = convergence.bound(snapshot)
    rows = [
        [tr("Radius R"), number(convergence.radius(snapshot))],
        [tr("Margin γ"), number(convergence.margin(snapshot))],
        [tr("Bound (R/γ)²"), tr("too large to tell") if bound is None else number(bound)],
        [tr("Updates made"), f"{snapshot.fit.steps:,}"],
    ]
    return [Table([], rows), tr("R and γ are measured on φ, its constant included.")]
