"""Logistic and probit regression: the way down the error, and the points on the link."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.numerals import number, numbers
from linviz.figures.quantities import descent
from linviz.figures.quantities.likelihood import draw_residuals
from linviz.figures.quantities.marks import sample
from linviz.figures.quantities.steps import of_member
from linviz.figures.sections import Block, Chart, Section, Sum, Term
from linviz.figures.shapes import Label, Lines, Markers, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.jobs import tracked
from linviz.models.data import Array, Ints
from linviz.models.likelihood import DescentFit
from linviz.models.logistic import SIGMOID, SOFTMAX
from linviz.models.model import Formula, Status
from linviz.models.probit import PROBIT
from linviz.text import message, plural, tr

CROSS = 7  # among the markers


def _last_step(snapshot: Snapshot) -> Drawn:
    if snapshot.is_stepping and snapshot.step > 0:
        member = of_member(snapshot)
        yield from descent.draw_before(member, snapshot.theme.muted)
        yield from descent.draw_point(member, snapshot.theme.accent)


def _residuals(snapshot: Snapshot) -> Drawn:
    return draw_residuals(replace(of_member(snapshot), phase=None), snapshot.theme.accent)


def error_chart(snapshot: Snapshot, title: str) -> Chart:
    fit, step = snapshot.member_as(DescentFit)
    path = fit.descent.path

    def plot() -> Plot:
        objective, budget = fit.objective(), 10_000 if snapshot.in_motion else 400_000
        steps = charts.spaced(len(path), max(4, min(120, budget // objective.targets.size)))
        errors = np.array([objective.value(w) for w in tracked(path[steps])])
        return charts.by_step(snapshot, steps, errors, step)

    return Chart("loss", f"{title} · {number(descent.error(of_member(snapshot)), 4)}", plot)


def weight_space(
    snapshot: Snapshot, penalty: tuple[float, float], reach: Array | None = None
) -> Plot:
    fit, step = snapshot.member_as(DescentFit)
    link, basis = fit.classifier.link, fit.classifier.basis
    assert link is not None

    def point_errors(scores: Array, y: Ints) -> Array:
        size, rows, n = scores.shape
        log_posteriors = link.log_posteriors(scores.transpose(1, 0, 2).reshape(rows, -1))
        return -log_posteriors.reshape(-1, size, n)[y, :, np.arange(n)].T

    weights, trail = (basis.to_plotted(w) for w in (fit.descent.path[step], fit.descent.path[:, 0]))
    free, theme = charts.free_weights(weights), snapshot.theme
    earlier = list(_pinned_runs(snapshot, weights.shape, free))
    paths = (path for run in earlier for path in run.paths)
    reach = np.vstack([trail[:, free] if reach is None else reach, *paths])
    marks: list[Shape] = [*earlier]
    if fit.descent.converged and fit.status == Status.OK and step < fit.steps:
        end = trail[-1:, free]
        # Translate as a label: the lowest point of the error.
        name = Label(end[0], tr("minimum"), theme.ink, (0, -9), 12, False)
        marks += [Markers(end, theme.ink, theme.paper, 11, CROSS), name]
    return charts.weight_space(snapshot, weights, trail, point_errors, penalty, 0, reach, marks)


def _pinned_runs(snapshot: Snapshot, shape: tuple[int, ...], free: list[int]) -> Iterator[Lines]:
    """Each run like this one, up to its pinned step; faint once the points have moved."""
    x, ink = snapshot.fit.data.x, snapshot.theme.ink
    for outcome, step in snapshot.pins:
        fit = outcome.fit
        is_alike = outcome.model is snapshot.outcome.model and len(fit.data) == len(x)
        if is_alike and isinstance(fit, DescentFit) and fit.descent.path[0].shape == shape:
            steps = charts.spaced(outcome.clamped(step) + 1, 200)
            path = fit.classifier.basis.to_plotted(fit.descent.path[steps, 0])[:, free]
            colour = ink if np.array_equal(fit.data.x, x) else translucent(ink, 0.25)
            yield Lines([path], colour, 1.5)


def _link_with_points(snapshot: Snapshot) -> Plot:
    """Each point at its score and target; its stalk to the curve is the residual y − t."""
    (fit, step), theme = snapshot.member_as(DescentFit), snapshot.theme
    classifier, data = fit.at(step), fit.data
    rows = sample(data)
    link = classifier.link
    targets: Array
    if link == SOFTMAX:  # a class's posterior is the sigmoid of its log odds against the rest
        own = np.minimum(
            classifier.log_posteriors(data.x[rows])[data.y[rows], np.arange(len(rows))], -1e-15
        )
        scores, targets, link = own - np.log(-np.expm1(own)), np.ones(len(rows)), SIGMOID
    else:
        scores, targets = classifier.scores(data.x[rows])[0], np.where(data.y[rows] == 0, 1.0, 0.0)
    assert link is not None
    reach = min(max(4.0, np.abs(scores).max() * 1.05), 12.0)
    scores, a = np.clip(scores, -0.97 * reach, 0.97 * reach), np.linspace(-reach, reach, 121)
    on_curve = charts.curve(scores, link.posteriors(scores[None, :])[0])
    stalks = np.stack([on_curve, charts.curve(scores, targets)], axis=1)
    limits = (-reach, reach, -0.08, 1.08)
    shapes: list[Shape] = [
        Lines(
            [charts.upright(0, limits), charts.level(0, limits), charts.level(1, limits)],
            theme.faint,
        ),
        Lines(list(stalks[np.abs(on_curve[:, 1] - targets) > 0.03]), theme.accent),
        Lines([charts.curve(a, link.posteriors(a[None, :])[0])], theme.ink, 2),
    ]
    if link == PROBIT:
        shapes += [
            Lines([charts.curve(a, SIGMOID.posteriors(a[None, :])[0])], theme.muted, 1.5, True),
            Label(np.array([-reach, 0.85]), tr("probit"), theme.ink, (4, 0), 12),
            Label(np.array([-reach, 0.65]), tr("logistic, dashed"), theme.muted, (4, 0), 12),
        ]
    shapes += charts.dots(snapshot, data, rows, on_curve)
    axis = tr("log odds of a point's own class") if data.n_classes > 2 else tr("score wᵀφ")
    return Plot(limits, shapes, (axis, ""))


def _arithmetic(snapshot: Snapshot) -> list[Block]:
    fit, member = snapshot.member_as(DescentFit)[0], of_member(snapshot)
    before, after = (descent.weights(member, back)[0] for back in (1, 0))
    name = "H⁻¹∇E" if fit.descent.rate is None else "η∇E"
    owner = "w" if fit.data.n_classes == 2 else snapshot.name(fit.data.classes[0])
    old, change = (
        # Translate as a label: the weights, or the boundary, before a change.
        Term(tr("before"), numbers(before), snapshot.theme.muted),
        Term(name, numbers(-descent.update(member)[0]), snapshot.theme.accent),
    )
    return [Sum((Term(owner, numbers(after)), "=", old, "−", change))]


def _sections(snapshot: Snapshot) -> Sections:
    (fit, step), settings = snapshot.member, snapshot.outcome.settings
    if not isinstance(fit, DescentFit):
        return
    if snapshot.is_stepping and step > 0:
        title = tr("Step {step} in numbers", step=snapshot.step)
        yield Section("arithmetic", title, lambda: _arithmetic(snapshot))
    link = Chart(
        "link", tr("Each point's prediction and error"), lambda: _link_with_points(snapshot)
    )
    errors = [] if fit.is_guess else [error_chart(snapshot, tr("Error by step"))]
    yield from (link, *errors) if settings["solver"] == "newton" else (*errors, link)
    yield Chart(
        "descent",
        charts.slice_title(snapshot, fit.at(step).weights),
        lambda: weight_space(snapshot, (0, settings["penalty"])),
        open=settings["solver"] != "newton" or fit.is_guess,
        tall=True,
        can_tilt=True,
    )

    def lengths() -> Plot:
        steps = charts.spaced(fit.steps + 1, 200)
        weights = fit.classifier.basis.to_plotted(fit.descent.path[steps])
        slopes = np.abs(weights[:, :, 1:]).reshape(len(steps), -1)
        return charts.by_step(snapshot, steps, np.hypot.reduce(slopes, axis=1), step)

    if not fit.is_guess:
        yield Chart("length", tr("‖w‖ by step"), lengths, open=settings["penalty"] == 0)


def step_caption(snapshot: Snapshot) -> str:
    fit, step = snapshot.member
    if not isinstance(fit, DescentFit) or step == 0:
        return tr("Start: w = 0, so every class is equally probable everywhere.")
    member = of_member(snapshot)
    before, after = (number(descent.error(member, back), 5) for back in (1, 0))
    captions = _STEP_CAPTIONS[snapshot.outcome.settings.get("solver", "newton")]
    return tr(
        captions[snapshot.is_vote],
        step=step,
        before=before,
        after=after,
        contest=snapshot.contest if snapshot.is_vote else "",
        rate=number(descent.rate(member) or 0),
        point=descent.point_number(member),
    )


_STEP_CAPTIONS = {  # of a single fit, and of a member of a vote
    "newton": (
        message("Newton step {step}: the error goes from {before} to {after}."),
        message("Newton step {step}, {contest}: the error goes from {before} to {after}."),
    ),
    "gradient": (
        message("Gradient step {step} (η = {rate}): the error goes from {before} to {after}."),
        message(
            "Gradient step {step} (η = {rate}), {contest}: the error goes from {before} to {after}."
        ),
    ),
    "stochastic": (
        message(
            "Stochastic step {step}, from point {point} alone (η = {rate}): "
            "the error goes from {before} to {after}."
        ),
        message(
            "Stochastic step {step}, from point {point} alone (η = {rate}), {contest}: "
            "the error goes from {before} to {after}."
        ),
    ),
}


def summary(snapshot: Snapshot) -> str:
    if snapshot.outcome.is_preview:
        return ""
    return plural(
        "Converged in {count:,} step.", "Converged in {count:,} steps.", snapshot.fit.steps
    )


def own_loss(snapshot: Snapshot) -> str | None:
    return "cross-entropy" if snapshot.linear.link == SIGMOID else None


def _formula(snapshot: Snapshot) -> Formula | None:
    latex = (
        r"p(\mathcal{C}_k \mid \boldsymbol{\phi}) = "
        r"\frac{\exp(\mathbf{w}_k^\mathrm{T}\boldsymbol{\phi})}"
        r"{\sum_j \exp(\mathbf{w}_j^\mathrm{T}\boldsymbol{\phi})}"
    )
    return (
        Formula(message("Posterior"), latex, "4.104") if snapshot.linear.link == SOFTMAX else None
    )


LAST_STEP = Layer("last-step", "Previous step", _last_step)
ILLUSTRATION = Illustration(
    layers=(
        LAST_STEP,
        Layer("residuals", "Residuals y − t", _residuals, default=False, beneath=True),
    ),
    sections=_sections,
    formula=_formula,
    summary=summary,
    step_caption=step_caption,
    own_loss=own_loss,
)
