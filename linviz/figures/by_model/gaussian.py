"""Gaussian classes: their ellipses and their parameters."""

import numpy as np

from linviz.figures.by_model import charts, generative
from linviz.figures.by_model.any_model import class_table
from linviz.figures.by_model.fisher import class_means
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.numerals import numbers
from linviz.figures.sections import Block, Section, Table
from linviz.figures.shapes import Lines
from linviz.figures.snapshot import Snapshot
from linviz.models.gaussian import Gaussians
from linviz.models.generative import GenerativeFit
from linviz.models.model import Formula


def _ellipses(snapshot: Snapshot) -> Drawn:
    gaussians: Gaussians = snapshot.fit_as(GenerativeFit).densities
    for mean, covariance, colour in zip(
        gaussians.means, gaussians.covariances, snapshot.colours, strict=True
    ):
        for radius, width in ((1, 2.5), (2, 1.25)):
            ellipse = charts.ellipse(mean, covariance, radius)
            yield Lines([ellipse], snapshot.theme.deep(colour), width)


def _parameters(snapshot: Snapshot) -> list[Block]:
    gaussians: Gaussians = snapshot.fit_as(GenerativeFit).densities
    header, spreads = ["Σ₁₁", "Σ₁₂", "Σ₂₂"], gaussians.covariances[:, [0, 0, 1], [0, 1, 1]]
    pooled = Table(["", *header], [["pooled", *numbers(spreads[0])]])
    return [
        class_table(snapshot, ["π", "μ₁", "μ₂"], np.c_[gaussians.priors, gaussians.means]),
        pooled if _is_shared(snapshot) else class_table(snapshot, header, spreads),
        generative.likelihood_table(snapshot),
    ]


def _is_shared(snapshot: Snapshot) -> bool:
    return snapshot.outcome.settings["covariance"] == "shared"


def _sections(snapshot: Snapshot) -> Sections:
    yield generative.densities_chart(snapshot)
    yield Section("parameters", "Parameters · PRML 4.73–4.80", lambda: _parameters(snapshot))


def _formula(snapshot: Snapshot) -> Formula | None:
    latex = (
        r"\mathbf{w}_k = \boldsymbol{\Sigma}^{-1}\boldsymbol{\mu}_k, \;\; w_{k0} = "
        r"\ln\pi_k - \tfrac{1}{2}\boldsymbol{\mu}_k^\mathrm{T}\mathbf{w}_k"
    )
    return Formula("Shared covariance", latex, "4.69, 4.70") if _is_shared(snapshot) else None


ILLUSTRATION = Illustration(
    layers=(
        Layer("ellipses", "1σ and 2σ ellipses", _ellipses),
        Layer("gaussian-means", "Class means", class_means, default=False),
        generative.MEANS_LINE,
    ),
    sections=_sections,
    formula=_formula,
)
