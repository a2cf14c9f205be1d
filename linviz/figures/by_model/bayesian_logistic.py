"""Bayesian logistic regression: many plausible boundaries instead of one."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.by_model import charts, likelihood
from linviz.figures.by_model.any_model import weight_names
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.numerals import number, numbers
from linviz.figures.quantities import bayesian_logistic as laplace
from linviz.figures.quantities.geometry import ellipse
from linviz.figures.quantities.steps import of_member
from linviz.figures.sections import Block, Chart, Section, Table
from linviz.figures.shapes import Lines, Markers, Plot
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.bayesian_logistic import LaplaceFit
from linviz.text import tr


def _sampled_boundaries(snapshot: Snapshot) -> Drawn:
    paths = laplace.sampled_boundaries(of_member(snapshot))
    yield Lines(paths, translucent(snapshot.theme.ink, 0.45))


def _weight_space(snapshot: Snapshot) -> Plot:
    member, theme = of_member(snapshot), snapshot.theme
    posterior = laplace.posterior(member)
    free, precision = charts.free_weights(posterior.weights), snapshot.outcome.settings["precision"]
    centre, covariance = posterior.weights[0, free], posterior.covariance[np.ix_(free, free)]
    ellipses = [ellipse(centre, covariance, radius) for radius in (1, 2)]
    plot = likelihood.weight_space(snapshot, (precision, precision), reach=ellipses[1])
    if snapshot.shows("samples") or not snapshot.links.is_sparse:  # a lecture builds up to these
        samples = laplace.samples(member).weights
        plot.shapes.append(Lines(ellipses, theme.ink, 2))
        plot.shapes.append(Markers(samples[:, free], theme.ink, theme.paper, 6))
    return plot


def _uncertainty(snapshot: Snapshot) -> list[Block]:
    names, mode = weight_names(snapshot.linear.basis), snapshot.linear.weights[0]
    rows = zip(names, numbers(mode), numbers(laplace.deviations(snapshot)), strict=True)
    # Translate as in statistics: where the posterior is highest.
    return [Table(["", tr("mode"), "± 1σ"], list(rows))]


def _sections(snapshot: Snapshot) -> Sections:
    member = of_member(snapshot)
    if isinstance(member.fit, LaplaceFit):
        # The ellipses are the marginal posterior's; only the shading under them is a slice.
        subject = tr("The weights' posterior")
        title = charts.slice_title(snapshot, member.linear.weights, subject=subject)
        yield Chart("posterior", title, lambda: _weight_space(snapshot), tall=True, can_tilt=True)
    yield Section(
        "uncertainty", tr("Laplace posterior · PRML (4.144)"), lambda: _uncertainty(member)
    )
    if isinstance(member.fit, LaplaceFit):
        yield likelihood.error_chart(snapshot, tr("−ln posterior by step"))


def _probe(snapshot: Snapshot) -> Iterator[Block]:
    if not snapshot.is_vote:
        yield tr(
            "σ² = {variance}, so κ = {kappa} shrinks the score to {score}.",
            variance=number(laplace.variance(snapshot)),
            kappa=number(laplace.kappa(snapshot)),
            score=number(laplace.moderated_score(snapshot)),
        )


ILLUSTRATION = Illustration(
    layers=(Layer("samples", "Sampled boundaries", _sampled_boundaries), likelihood.LAST_STEP),
    sections=_sections,
    summary=lambda snapshot: tr("Thin lines are boundaries drawn from the posterior."),
    step_caption=likelihood.step_caption,
    probe=_probe,
    iso_levels=(0.75, 0.9),
)
