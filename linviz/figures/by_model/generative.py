"""What the generative models' pictures share."""

import numpy as np

from linviz.figures.by_model import charts
from linviz.figures.by_model.any_model import means_line, probe_along
from linviz.figures.by_model.illustration import Layer
from linviz.figures.numerals import number
from linviz.figures.quantities.generative import log_likelihood
from linviz.figures.sections import Chart, Table
from linviz.figures.shapes import Fill, Lines, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.generative import GenerativeFit
from linviz.text import tr


def likelihood_table(snapshot: Snapshot) -> Table:
    return Table([], [[tr("Log-likelihood"), number(log_likelihood(snapshot), 4)]])


MEANS_LINE = Layer("means-line", "Line through the means", means_line, default=False)


def densities_chart(snapshot: Snapshot) -> Chart:
    return Chart("densities", tr("Density × prior → posterior"), lambda: _along_line(snapshot))


def _along_line(snapshot: Snapshot) -> Plot:
    centre, direction, distances = charts.line_through(snapshot.fit)
    x, densities = centre + np.outer(distances, direction), snapshot.fit_as(GenerativeFit).densities
    if snapshot.fit.support and (inside := snapshot.fit.support(x)).sum() > 1:
        distances, x = distances[inside], x[inside]
    limits = (*charts.limits_of(distances, [0], 0)[:2], -0.08, 1.28)
    log_joint = densities.log_density(x) + np.log(densities.priors)[:, None]
    joint = np.exp(log_joint)
    top = charts.round_top(joint)
    shapes: list[Shape] = []
    for height, posterior, colour in zip(
        joint / top, snapshot.classifier.posteriors(x), snapshot.colours, strict=True
    ):
        outline = np.vstack(
            [[distances[0], 0], charts.curve(distances, height), [distances[-1], 0]]
        )
        shapes += [
            Fill([outline], translucent(colour, 0.35)),
            Lines([charts.curve(distances, posterior)], colour, 2.5),
        ]
    shapes += probe_along(snapshot, centre, direction, limits)
    # Translate as an axis: the position along the line through two classes' means.
    plot = Plot(limits, shapes, (tr("through the means"), tr("posterior")))
    return charts.with_second_scale(plot, 1, top, tr("density × prior"), snapshot.theme.muted)
