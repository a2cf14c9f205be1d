"""Gaussian classes: their ellipses and their parameters."""

import numpy as np

from linviz.figures.by_model import generative
from linviz.figures.by_model.any_model import class_table
from linviz.figures.by_model.fisher import class_means
from linviz.figures.by_model.illustration import Drawn, Illustration, Layer, Sections
from linviz.figures.numerals import numbers
from linviz.figures.quantities.gaussian import covariances, ellipses, is_shared, means
from linviz.figures.quantities.generative import priors
from linviz.figures.sections import Block, Section, Table
from linviz.figures.snapshot import Snapshot
from linviz.models.model import Formula
from linviz.text import message, tr


def _ellipses(snapshot: Snapshot) -> Drawn:
    for mean, covariance, colour in zip(
        means(snapshot), covariances(snapshot), snapshot.colours, strict=True
    ):
        yield from ellipses(mean, covariance, snapshot.theme.deep(colour))


def _parameters(snapshot: Snapshot) -> list[Block]:
    # Translate as narrow headings: variance, covariance, variance.
    header = [tr("var x₁"), tr("cov"), tr("var x₂")]
    spreads = covariances(snapshot)[:, [0, 0, 1], [0, 1, 1]]
    pooled = Table(["", *header], [[tr("pooled Σ"), *numbers(spreads[0])]])
    return [
        class_table(
            snapshot,
            [tr("prior π"), tr("mean x₁"), tr("mean x₂")],
            np.c_[priors(snapshot), means(snapshot)],
        ),
        pooled if is_shared(snapshot) else class_table(snapshot, header, spreads),
        generative.likelihood_table(snapshot),
    ]


def _sections(snapshot: Snapshot) -> Sections:
    yield generative.densities_chart(snapshot)
    yield Section("parameters", tr("Parameters · PRML (4.73–4.80)"), lambda: _parameters(snapshot))


def _formula(snapshot: Snapshot) -> Formula | None:
    latex = (
        r"\mathbf{w}_k = \boldsymbol{\Sigma}^{-1}\boldsymbol{\mu}_k, \;\; w_{k0} = "
        r"\ln\pi_k - \tfrac{1}{2}\boldsymbol{\mu}_k^\mathrm{T}\mathbf{w}_k"
    )
    return (
        Formula(message("Shared covariance"), latex, "4.69, 4.70") if is_shared(snapshot) else None
    )


ILLUSTRATION = Illustration(
    layers=(
        Layer("ellipses", "1σ and 2σ ellipses", _ellipses),
        Layer("gaussian-means", "Class means", class_means, default=False),
        generative.MEANS_LINE,
    ),
    sections=_sections,
    formula=_formula,
)
