"""The perceptron on the main plot: each update in three moves, and what is said about it."""

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model import perceptron_panel
from linviz.figures.by_model.any_model import arrow_scale
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer
from linviz.figures.numerals import counted, number, unbroken
from linviz.figures.points import point_size
from linviz.figures.shapes import Arrow, Label, Lines, Markers
from linviz.figures.snapshot import SWING, Snapshot, ease
from linviz.figures.theme import Colour, translucent
from linviz.models.classifier import Classifier
from linviz.models.data import Array, Ints
from linviz.models.model import Formula, Status
from linviz.models.perceptron import Run
from linviz.models.settings import Values

RINGED = 0.28  # the first move ends here; the second at SWING


def _shows_update(snapshot: Snapshot) -> bool:
    return snapshot.is_stepping and snapshot.focus[1] > 0


def _update(snapshot: Snapshot) -> Drawn:
    """Ring the point; lay tφ on the tip of w; swing w and the boundary, leaving a ghost."""
    (fit, step), theme = snapshot.focus, snapshot.theme
    run: Run = fit.details
    if not _shows_update(snapshot):
        if run.basis.is_linear and len(snapshot.members) == 1:
            weights = snapshot.classifier.weights
            yield from _vectors(snapshot, weights, weights, 0.0)
        return
    phase = 1.0 if snapshot.phase is None else snapshot.phase
    before, after = run.path[step - 1], run.path[step]
    if phase > SWING:
        ghost = regions.boundaries(Classifier(run.basis, before), snapshot.grid)
        yield Lines(ghost, theme.muted, 2, dashed=True)
    if snapshot.outcome.settings["pocket"]:  # the heavy line is the pocket's; this is the run's own
        running = Classifier(run.basis, before + snapshot.swing * (after - before))
        yield Lines(regions.boundaries(running, snapshot.grid), theme.accent, 2)
    if run.basis.is_linear:
        yield from _vectors(snapshot, before, after, ease((phase - RINGED) / (SWING - RINGED)))
    size = point_size(snapshot) + 22 + 2 * round(30 * (1 - ease(phase / RINGED)))
    yield Markers(run.data.x[run.points[step - 1 : step]], None, theme.accent, size, 0, 3.5)


def _vectors(snapshot: Snapshot, before: Array, after: Array, laid: float) -> Drawn:
    view, theme, (fit, step) = snapshot.viewport, snapshot.theme, snapshot.focus
    run: Run = fit.details
    base = np.zeros(2) if view.contains(np.zeros(2), margin=-0.15) else view.centre
    scale = arrow_scale(view, base, np.vstack([before, after])[:, 1:])
    joint = len(before) > 1
    for row, (old, new) in enumerate(zip(before, after, strict=True)):
        old_tip, new_tip = base + scale * old[1:], base + scale * new[1:]
        colour: Colour = snapshot.colour(fit.data.classes[row]) if joint else theme.ink
        changed = bool((old != new).any())
        if changed and snapshot.swing > 0:
            yield Arrow(
                base,
                old_tip,
                translucent(colour, 0.45),
                "" if joint else "w before",
                side=-_turn(old, new),
            )
        if changed and laid > 0:
            sign = "+" if row == run.data.y[run.points[step - 1]] else "−"
            eta = "" if run.rate == 1 else "η"
            label = f"{sign} {eta}φ" if joint else f"+ {eta}tφ"
            yield Arrow(
                old_tip,
                old_tip + laid * (new_tip - old_tip),
                theme.accent,
                label,
                side=-_turn(old, new),
            )
        yield Arrow(
            base, old_tip + snapshot.swing * (new_tip - old_tip), colour, "w", 3.5, _turn(old, new)
        )
    if scale != 1:
        yield Label(
            view.low + view.span * [1, 0], f"arrows drawn × {number(scale)}", theme.muted, (-8, -8)
        )


def _turn(old: Array, new: Array) -> int:
    """1 if w turns to the left, which says where labels have room."""
    return 1 if old[1] * new[2] - old[2] * new[1] >= 0 else -1


def _step_caption(snapshot: Snapshot) -> str:
    (fit, step), settings = snapshot.focus, snapshot.outcome.settings
    run: Run = fit.details
    if step == 0:
        mistakes = run.measure(np.array([0]))[0][0]
        if not run.path[0].any():
            return "Start: w = 0, so every score is zero and every point counts as a mistake."
        return f"Start: these weights make {counted(mistakes, 'mistake')}."
    n = run.points[step - 1]
    steps = np.array([step - 1, step])
    before, after = run.measure(steps)[0]
    place = "on the boundary" if run.margins(steps[:1])[0, n] == 0 else "on the wrong side"
    if not run.path[step - 1].any():
        place = "a mistake (its score is 0)"
    text = f"Point {run.data.rows[n] + 1} at {snapshot.position(run.data.x[n])} was {place}, so "
    change = "φ" if run.rate == 1 else "ηφ"
    if len(run.path[0]) > 1:
        own, rival = (snapshot.name(run.data.classes[k]) for k in run.changed_rows(step))
        text += f"{change} is added to {own} and taken from its best rival, {rival}."
    else:
        text += f"{change} is {'added to' if run.data.y[n] == 0 else 'subtracted from'} w."
    if len(snapshot.members) > 1:
        text = f"{snapshot.contest}: {text}"
    text += " " + unbroken(f"Mistakes: {before} → {after}.")
    if settings["pocket"]:
        text += f" The pocket holds step {run.pocket[step]}."
    if snapshot.step == snapshot.fit.steps and snapshot.fit.status == Status.OK:
        text += " Converged."
    return text


def _summary(snapshot: Snapshot) -> str:
    if not snapshot.fit.steps:
        return "The starting weights make no mistake, so there is nothing to update."
    return f"Converged after {counted(snapshot.fit.steps, 'update')}; Play shows them."


def _remark(snapshot: Snapshot) -> str:
    settings, run, remarks = snapshot.outcome.settings, snapshot.fit.details, []
    if isinstance(run, Run) and run.cycle_start is not None:
        remarks.append(f"It is back where it was at step {run.cycle_start}: a cycle.")
    if settings["rate"] != 1 and settings["start"] == "zero":
        remarks.append("From w = 0, η only rescales w, so the boundary stays put.")
    return " ".join(remarks)


def _mistakes(snapshot: Snapshot) -> Ints:
    """As the rule counts them, which includes every point on the boundary."""
    run = snapshot.fit.details
    if not isinstance(run, Run) or 0 < snapshot.swing < 1:
        return snapshot.tally.wrong_rows
    step = snapshot.step - (snapshot.swing == 0)
    if snapshot.outcome.settings["pocket"]:
        step = run.pocket[step]
    return run.data.rows[run.margins(np.array([step]))[0] <= 0]


def _choose_next(snapshot: Snapshot, row: int) -> Values | None:
    """Clicking a point that is a mistake makes it the next update."""
    if len(snapshot.members) > 1:
        return None
    run: Run = snapshot.fit.details
    mistakes = run.data.rows[run.margins(np.array([snapshot.step]))[0] <= 0]
    if row not in mistakes or snapshot.step >= snapshot.outcome.settings["max_updates"]:
        return None
    earlier = [
        pick for pick in snapshot.outcome.settings["picks"] or () if pick[0] <= snapshot.step
    ]
    return {"picks": [*earlier, (snapshot.step + 1, row + 1)]}


def _formula(snapshot: Snapshot) -> Formula | None:
    if len(snapshot.focus[0].details.path[0]) == 1:
        return None
    latex = (
        r"\mathbf{w}_\mathrm{true} \;\text{+=}\; \eta\boldsymbol{\phi}_n, \quad "
        r"\mathbf{w}_\mathrm{rival} \;\text{−=}\; \eta\boldsymbol{\phi}_n"
    )
    return Formula("Joint rule · beyond the book", latex)


ILLUSTRATION = Illustration(
    layers=(Layer("update", "w and its update", _update),),
    sections=perceptron_panel.sections,
    formula=_formula,
    summary=_summary,
    remark=_remark,
    mistakes=_mistakes,
    step_caption=_step_caption,
    click=_choose_next,
)
