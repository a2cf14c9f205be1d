"""Fisher: the axis, what the classes look like along it, and why it is the best one."""

from collections.abc import Iterable

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.handles import knob
from linviz.figures.labels import MOST_MARKS, clearest
from linviz.figures.numerals import SUBSCRIPT, number, numbers
from linviz.figures.quantities import common, fisher, scatter
from linviz.figures.quantities.marks import sample
from linviz.figures.sections import Block, Chart, Section, Sum, Table, Term
from linviz.figures.shapes import Fill, Handle, Label, Lines, Markers, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.data import Array
from linviz.models.fisher import ORDER_OF_MEANS, FisherFit
from linviz.models.model import Formula
from linviz.models.settings import Values
from linviz.text import message, tr

FEWEST_BINS, MOST_BINS = 16, 40


def _has_axis(snapshot: Snapshot) -> bool:
    return isinstance(snapshot.fit, FisherFit) and snapshot.linear.basis.is_linear


def _project(snapshot: Snapshot, x: Array) -> Array:
    """(D, N), in plotted units."""
    return fisher.plotted_axes(snapshot)[:, 1:] @ snapshot.linear.basis.plotted()(x)[:, 1:].T


def class_means(snapshot: Snapshot) -> Drawn:
    for label, mean in zip(snapshot.fit.data.classes, common.class_means(snapshot), strict=True):
        colour, style = snapshot.colour(label), snapshot.style(label)
        yield Markers(mean[None, :], colour, snapshot.theme.ink, 20, style, 2.5)


def _axes(snapshot: Snapshot) -> Drawn:
    view, centre, theme = snapshot.viewport, common.centre(snapshot), snapshot.theme
    directions = fisher.plotted_axes(snapshot)[:, 1:]
    for d, (direction, line) in enumerate(
        zip(directions, fisher.axis_lines(snapshot), strict=True)
    ):
        yield Lines([line], theme.accent, 2.5 if d == 0 else 1.5)
        ends = view.ends_within(centre, direction, 0.06)
        if snapshot.fit.data.n_classes > 2:
            across, up = np.sign(direction).tolist()
            aside = (-5 * up, -5 * across)  # on the screen, where y runs down
            name = Label(centre, tr("axis {number}", number=d + 1), theme.accent, size=15)
            if choices := [(*end, *aside) for end in ends[::-1]]:
                yield clearest(view, name, np.array(choices), snapshot.scene.points[:MOST_MARKS])
        else:
            yield from _turning(snapshot, ends, {"direction": "manual"})


def _turning(snapshot: Snapshot, ends: Iterable[Array], also: Values) -> Drawn:
    centre = common.centre(snapshot)

    def turn(to: Array) -> Values:
        angle = np.degrees(np.arctan2(*(to - centre)[::-1])) % 180
        return {**also, "angle": round(angle, 1)}

    for end in ends:
        yield knob(snapshot, end)
        yield Handle(end[None, :], turn, tr("Drag to turn the axis"))


def _has_guess(snapshot: Snapshot) -> bool:
    settings = snapshot.outcome.settings
    was_made = settings["angle"] != 0 and settings["direction"] != "manual"
    return (
        snapshot.fit.data.n_classes == 2
        and _has_axis(snapshot)
        and (snapshot.view.concealed or was_made)
    )


def _guess(snapshot: Snapshot) -> Drawn:
    """The class turns it while the answer is hidden, and it stays to be compared."""
    view, centre = snapshot.viewport, common.centre(snapshot)
    angle = np.radians(snapshot.outcome.settings["angle"])
    direction = np.array([np.cos(angle), np.sin(angle)])
    yield Lines([view.line(centre, direction)], snapshot.theme.muted, 2.5, dashed=True)
    for place in view.ends_within(centre, direction, 0.16)[1:]:
        yield Label(place, tr("guessed axis"), snapshot.theme.muted, size=15)
    if snapshot.view.concealed:
        yield from _turning(snapshot, view.ends_within(centre, direction, 0.06), {})


def _drop_lines(snapshot: Snapshot) -> Drawn:
    data = snapshot.fit.data
    rows = sample(data)[:150]
    feet = fisher.on_axis(snapshot, data.x[rows])
    drops = np.stack([data.x[rows], feet], axis=1)
    for k, colour in enumerate(snapshot.colours):
        yield Lines(list(drops[data.y[rows] == k]), snapshot.theme.tint(colour, 0.7))
    yield from charts.dots(snapshot, data, rows, feet, 10)


def _histograms(snapshot: Snapshot) -> Plot:
    data, theme, projection = snapshot.fit.data, snapshot.theme, fisher.projection(snapshot)
    along = _project(snapshot, data.x)[0]
    low, high = charts.limits_of(along, along, 0.1)[:2]
    bins = min(max(round(2 * len(data) ** 0.5), FEWEST_BINS), MOST_BINS)
    edges, smooth = np.linspace(low, high, bins + 1), np.linspace(low, high, 150)
    shapes: list[Shape] = []
    variances = projection.variances if snapshot.shows("bells") else None
    tallest, has_cut = 1.0, snapshot.view.layers.get("boundary", True)
    for k, colour in enumerate(snapshot.colours):
        own = along[data.y == k]
        counts = np.histogram(own, edges)[0]
        outline = charts.curve(
            np.repeat(edges, 2), np.concatenate([[0], np.repeat(counts, 2), [0]])
        )
        shapes.append(Fill([outline], translucent(colour, 0.45)))
        tallest = max(tallest, counts.max())
        if variances is not None and variances[k] > 0:
            deviation = np.sqrt(variances[k])
            density = np.exp(-0.5 * ((smooth - own.mean()) / deviation) ** 2) / (
                deviation * np.sqrt(2 * np.pi)
            )
            shapes.append(
                Lines([charts.curve(smooth, density * len(own) * (high - low) / bins)], colour, 2.5)
            )
    limits = (low, high, 0, 1.2 * tallest)
    if has_cut and data.n_classes == 2:
        shapes.append(Lines([charts.upright(fisher.threshold(snapshot), limits)], theme.ink, 2.5))
    if snapshot.probe is not None:
        at = _project(snapshot, snapshot.probe)[0, 0]
        shapes.append(Lines([charts.upright(at, limits)], theme.accent, 2))
    return Plot(
        limits, shapes, ("wᵀx" if _has_axis(snapshot) else "wᵀφ", ""), counted=(False, True)
    )


def _by_angle(snapshot: Snapshot) -> Plot:
    within, between = scatter.as_fitted(snapshot)

    def criterion(degrees: Array) -> Array:
        w = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        return charts.curve(
            degrees,
            (w * (between @ w)).sum(axis=0) / np.maximum((w * (within @ w)).sum(axis=0), 1e-300),
        )

    now = criterion(np.array([fisher.angle(snapshot)]))
    points = criterion(np.sort(np.append(np.arange(181.0), now[0, 0])))
    limits = (-3, 183, *charts.limits_of([0], np.append(points[:, 1], 0), 0.1)[2:])
    shapes: list[Shape] = [
        Lines([points], snapshot.theme.ink, 2),
        Lines([charts.upright(now[0, 0], limits)], snapshot.theme.accent, 2),
        Markers(now, snapshot.theme.accent, snapshot.theme.paper, 11),
    ]
    return Plot(limits, shapes, (tr("angle of the axis, °"), ""))


def _projected_points(snapshot: Snapshot) -> Plot:
    data = snapshot.fit.data
    rows = sample(data)
    places = _project(snapshot, data.x[rows])[:2]
    dots = charts.dots(snapshot, data, rows, places.T)
    return Plot(charts.limits_of(*places), list(dots), (tr("axis 1"), tr("axis 2")))


def _matrix(name: str, matrix: Array) -> Term:
    """Its last column is padded with spaces as wide as digits, to line up the first."""
    a, b, c, d = numbers(matrix.ravel())
    width = max(len(b), len(d)) + 1
    return Term(name, (a + b.rjust(width, "\u2007"), c + d.rjust(width, "\u2007")))


def _scatter_numbers(snapshot: Snapshot) -> list[Block]:
    projection = fisher.projection(snapshot)
    blocks: list[Block] = []
    if projection.eigenvalues is not None:
        rows = [
            [
                f"λ{d + 1}".translate(SUBSCRIPT),
                value,
                # Translate as what became of an eigenvalue's axis.
                tr("kept") if d < len(projection.axes) else tr("dropped"),
            ]
            for d, value in enumerate(numbers(projection.eigenvalues))
        ]
        blocks.append(Table([], rows))
    if _has_axis(snapshot):
        within, between = scatter.as_fitted(snapshot)
        inside = _matrix(tr("within classes"), within)
        apart = _matrix(tr("between classes"), between)
        if projection.eigenvalues is None:
            blocks.append(Sum((inside, " ", apart)))
        else:
            total = _matrix(tr("total scatter"), within + between)
            blocks += [Sum((total, "=")), Sum((inside, "+", apart))]
    return blocks


def _sections(snapshot: Snapshot) -> Sections:
    if not isinstance(snapshot.fit, FisherFit):
        return
    projection = snapshot.fit.projection
    title = tr("Projected · J = {criterion}", criterion=number(fisher.criterion(snapshot)))
    projected = _histograms if len(projection.axes) == 1 else _projected_points
    yield Chart("projection", title, lambda: projected(snapshot))
    two = projection.eigenvalues is None
    if two and _has_axis(snapshot):
        yield Chart("criterion", tr("J by angle · PRML (4.26)"), lambda: _by_angle(snapshot))
    if _has_axis(snapshot) or not two:
        title = (
            tr("Scatter · PRML (4.27, 4.28)")
            if two
            else tr("Eigenvalues and scatter · PRML (4.45)")
        )
        yield Section("scatter", title, lambda: _scatter_numbers(snapshot), open=not two)


def _formula(snapshot: Snapshot) -> Formula | None:
    if snapshot.fit.data.n_classes > 2:
        latex = (
            r"J = \mathrm{Tr}\{(\mathbf{W}^\mathrm{T}\mathbf{S}_\mathrm{W}\mathbf{W})^{-1}"
            r"\mathbf{W}^\mathrm{T}\mathbf{S}_\mathrm{B}\mathbf{W}\}"
        )
        return Formula(message("Criterion"), latex, "4.51")
    if snapshot.outcome.settings["direction"] == "means":
        return Formula(
            message("Between the means"),
            r"\mathbf{w} \propto \mathbf{m}_1 - \mathbf{m}_2",
            "4.22",
            ORDER_OF_MEANS,
        )
    if snapshot.outcome.settings["direction"] == "manual":
        return Formula(
            message("Criterion"), r"J(\mathbf{w}) = \frac{(m_2 - m_1)^2}{s_1^2 + s_2^2}", "4.25"
        )
    return None


ILLUSTRATION = Illustration(
    layers=(
        Layer("axis", "Projection axis", _axes, applies=_has_axis),
        Layer("guessed-axis", "Guessed axis", _guess, applies=_has_guess, is_guess=True),
        Layer("means", "Class means", class_means),
        Layer(
            "drop-lines", "Drop lines", _drop_lines, default=False, applies=_has_axis, beneath=True
        ),
        Layer(
            "bells", "Bells on the histogram",
            applies=lambda snapshot: snapshot.view.enlarged == "projection",
        ),
    ),
    sections=_sections,
    formula=_formula,
    normal_layer="axis",
)  # fmt: skip
