"""The perceptron on the main plot: each update in three moves, and what is said about it."""

from dataclasses import replace

import numpy as np

from linviz.figures import regions
from linviz.figures.by_model import perceptron_panel
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer
from linviz.figures.labels import arrow_labels
from linviz.figures.numerals import number, unbroken
from linviz.figures.quantities import perceptron, widest_margin
from linviz.figures.quantities.marks import chosen_ring
from linviz.figures.quantities.perceptron import RINGED, Frame
from linviz.figures.quantities.steps import of_member
from linviz.figures.shapes import Arrow, Lines
from linviz.figures.snapshot import SWING, Snapshot, ease
from linviz.figures.theme import Colour, translucent
from linviz.models.data import Array
from linviz.models.linear import LinearClassifier
from linviz.models.model import Formula, Status
from linviz.models.perceptron_run import PerceptronFit
from linviz.models.settings import Values
from linviz.text import ENGLISH, language, message, plural, tr


def _update(snapshot: Snapshot) -> Drawn:
    """Ring the point; lay tφ on the tip of w; swing w and the boundary, leaving a ghost."""
    fit, theme = snapshot.member_as(PerceptronFit)[0], snapshot.theme
    run = fit.run
    if not perceptron.shows_update(snapshot):
        if run.basis.is_linear and not snapshot.is_vote:
            weights = snapshot.linear.weights
            yield from _vectors(snapshot, weights, weights, 0.0)
        return
    phase = 1.0 if snapshot.phase is None else snapshot.phase
    member = of_member(snapshot)
    before, after = perceptron.before(member), perceptron.after(member)
    if phase > SWING:
        ghost = regions.boundaries(LinearClassifier(run.basis, before), snapshot.grid)
        yield Lines(ghost, theme.muted, 2, dashed=True)
    if snapshot.outcome.settings["pocket"]:  # the heavy line is the pocket's; this is the run's own
        running = LinearClassifier(run.basis, before + snapshot.swing * (after - before))
        yield Lines(regions.boundaries(running, snapshot.grid), theme.accent, 2)
    if run.basis.is_linear:
        yield from _vectors(snapshot, before, after, perceptron.laid(snapshot))
    growth = 2 * round(30 * (1 - ease(phase / RINGED)))
    yield chosen_ring(snapshot, fit.data.x[perceptron.chosen(member)], theme.accent, growth)


def _vectors(snapshot: Snapshot, before: Array, after: Array, laid: float) -> Drawn:
    view, theme, (fit, step) = snapshot.viewport, snapshot.theme, snapshot.member_as(PerceptronFit)
    run = fit.run
    frame = Frame.of(snapshot, np.vstack([before, after]))
    joint, arrows = len(before) > 1, list[Arrow]()
    for row, (old, new) in enumerate(zip(before, after, strict=True)):
        old_tip, change = frame.tip(old), frame.tip(new) - frame.tip(old)
        colour: Colour = snapshot.colour(fit.data.classes[row]) if joint else theme.ink
        changed, side = bool((old != new).any()), _turn(old, new)
        if changed and snapshot.swing > 0:
            # Translate as an arrow's label: w before this update.
            label = "" if joint else tr("w before")
            arrows.append(Arrow(frame.base, old_tip, translucent(colour, 0.45), label, side=-side))
        if changed and laid > 0:
            sign = "+" if row == fit.data.y[run.points[step - 1]] else "−"
            eta = "" if run.rate == 1 else "η"
            label = f"{sign} {eta}φ" if joint else f"+ {eta}tφ"
            arrows.append(Arrow(old_tip, old_tip + laid * change, theme.accent, label, side=-side))
        arrows.append(Arrow(frame.base, old_tip + snapshot.swing * change, colour, "w", 3.5, side))
    yield from arrows
    yield from arrow_labels(view, arrows, snapshot.scene.points)
    yield from frame.note(snapshot)


def _turn(old: Array, new: Array) -> int:
    """1 if w turns to the left, which says where labels have room."""
    return 1 if old[1] * new[2] - old[2] * new[1] >= 0 else -1


def _step_caption(snapshot: Snapshot) -> str:
    fit, step = snapshot.member_as(PerceptronFit)
    run = fit.run
    if step == 0:
        if not run.unit_path[0].any():
            return tr("Start: w = 0, so every score is zero and every point counts as a mistake.")
        return plural(
            "Start: these weights make {count:,} mistake.",
            "Start: these weights make {count:,} mistakes.",
            fit.measure(np.array([0]))[0][0],
        )
    sentences = [_what_changed(snapshot, fit, step)]
    if snapshot.is_vote:
        sentences = [tr("{contest}: {sentence}", contest=snapshot.contest, sentence=sentences[0])]
    before, after = fit.measure(np.array([step - 1, step]))[0]
    sentences.append(unbroken(tr("Mistakes: {before} → {after}.", before=before, after=after)))
    if run.pocket is not None:
        sentences.append(tr("The pocket holds step {step}.", step=run.pocket[step]))
    if snapshot.step == snapshot.fit.steps and snapshot.fit.status == Status.OK:
        sentences.append(tr("Converged."))
    return " ".join(sentences)


def _what_changed(snapshot: Snapshot, fit: PerceptronFit, step: int) -> str:
    run, data, n = fit.run, fit.data, fit.run.points[step - 1]
    place = "boundary" if fit.margin(step - 1, n) == 0 else "wrong side"
    if not run.unit_path[step - 1].any():
        place = "start"
    changed = [snapshot.name(data.classes[k]) for k in fit.changed_rows(step)]
    kind = "joint" if run.is_joint else "add" if data.y[n] == 0 else "subtract"
    return tr(
        _UPDATES[place, kind],
        point=data.rows[n] + 1,
        position=snapshot.position(data.x[n]),
        change="φ" if run.rate == 1 else "ηφ",
        own=changed[0],
        rival=changed[-1],
    )


_UPDATES = {
    ("start", "add"): message(
        "Point {point} at {position} was a mistake (its score is 0), so {change} is added to w."
    ),
    ("start", "subtract"): message(
        "Point {point} at {position} was a mistake (its score is 0), "
        "so {change} is subtracted from w."
    ),
    ("start", "joint"): message(
        "Point {point} at {position} was a mistake (its score is 0), "
        "so {change} is added to {own} and taken from its best rival, {rival}."
    ),
    ("boundary", "add"): message(
        "Point {point} at {position} was on the boundary, so {change} is added to w."
    ),
    ("boundary", "subtract"): message(
        "Point {point} at {position} was on the boundary, so {change} is subtracted from w."
    ),
    ("boundary", "joint"): message(
        "Point {point} at {position} was on the boundary, "
        "so {change} is added to {own} and taken from its best rival, {rival}."
    ),
    ("wrong side", "add"): message(
        "Point {point} at {position} was on the wrong side, so {change} is added to w."
    ),
    ("wrong side", "subtract"): message(
        "Point {point} at {position} was on the wrong side, so {change} is subtracted from w."
    ),
    ("wrong side", "joint"): message(
        "Point {point} at {position} was on the wrong side, "
        "so {change} is added to {own} and taken from its best rival, {rival}."
    ),
}


def _summary(snapshot: Snapshot) -> str:
    if not snapshot.fit.steps:
        return tr("The starting weights make no mistake, so there is nothing to update.")
    return plural(
        "Converged after {count:,} update; Play shows them.",
        "Converged after {count:,} updates; Play shows them.",
        snapshot.fit.steps,
    )


def _remark(snapshot: Snapshot) -> str:
    settings, fit, remarks = snapshot.outcome.settings, snapshot.fit, []
    if isinstance(fit, PerceptronFit) and fit.run.cycle_start is not None:
        remarks.append(
            tr("It is back where it was at step {step}: a cycle.", step=fit.run.cycle_start)
        )
    if settings["rate"] != 1 and settings["start"] == "zero":
        remarks.append(tr("From w = 0, η only rescales w, so the boundary stays put."))
    if snapshot.shows(WIDEST_MARGIN.key, False) and widest_margin.may_exist(snapshot):
        remarks.append(_margins_compared(snapshot))
    return " ".join(filter(None, remarks))


def _margins_compared(snapshot: Snapshot) -> str:
    own, widest = widest_margin.own(snapshot), widest_margin.widest(snapshot)
    if own is None or widest is None or own <= 0:
        return ""
    return tr(
        "Its margin is {own}; the widest, which an SVM finds, is {widest}.",
        own=number(own),
        widest=number(widest),
    )


def _choose_next(snapshot: Snapshot, row: int) -> Values | None:
    """Clicking a point that is a mistake makes it the next update."""
    fit, step, settings = snapshot.fit, snapshot.step, snapshot.outcome.settings
    if not isinstance(fit, PerceptronFit) or step >= settings["max_updates"]:
        return None
    n = fit.data.position(row)
    if n is None or fit.margin(step, n) > 0:
        return None
    earlier = [pick for pick in settings["picks"] or () if pick[0] <= step]
    return {"picks": [*earlier, (step + 1, row + 1)]}


def _formula(snapshot: Snapshot) -> Formula | None:
    if snapshot.is_vote or snapshot.fit.data.n_classes == 2:
        return None
    if language() == ENGLISH:  # only \text is translated, but it is spaced as prose
        return replace(_JOINT_RULE, latex=_JOINT_RULE.latex.replace(r"_\text", r"_\mathrm"))
    return _JOINT_RULE


_JOINT_RULE = Formula(
    "Joint rule · beyond the book",
    r"\mathbf{w}_\text{true} \;\text{+=}\; \eta\boldsymbol{\phi}_n, \quad "
    r"\mathbf{w}_\text{rival} \;\text{−=}\; \eta\boldsymbol{\phi}_n",
)


WIDEST_MARGIN = Layer(
    "widest-margin", "Widest margin",
    lambda snapshot: widest_margin.draw(snapshot, snapshot.theme.accent),
    default=False, applies=widest_margin.may_exist,
)  # fmt: skip

ILLUSTRATION = Illustration(
    layers=(Layer("update", "w and its update", _update), WIDEST_MARGIN),
    sections=perceptron_panel.sections,
    formula=_formula,
    summary=_summary,
    remark=_remark,
    mistakes=perceptron.mistaken_rows,
    step_caption=_step_caption,
    click=_choose_next,
    normal_layer="update",
    own_loss=lambda snapshot: "perceptron",
)
