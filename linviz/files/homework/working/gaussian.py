"""Two Gaussians with one covariance, by maximum likelihood (PRML §4.2.1, §4.2.2)."""

import math
from fractions import Fraction

import numpy as np

from linviz.files.homework.exact import determinant, mean, solved
from linviz.files.homework.notation import C1, C2, SYMBOLS, T, W, X, about, added, shown
from linviz.files.homework.working.problem import (
    Part,
    Problem,
    Working,
    boundary,
    class_means,
    determinant_line,
    deviation_lines,
    inverse,
    priors,
    priors_line,
    scatter,
    score,
    sigmoid_line,
    verdict,
)
from linviz.text import tr

MU, SIGMA = r"\boldsymbol{\mu}", r"\boldsymbol{\Sigma}"


def working(problem: Problem) -> Working | None:
    write, n = problem.write, len(problem.x)
    (m1, m2), (s1, s2) = map(mean, problem.classes), map(scatter, problem.classes)
    covariance, gap = (s1 + s2) / n, m1 - m2
    if problem.settings["covariance"] != "shared" or not (determinant(covariance) and gap.any()):
        return None
    shares, about_priors = priors(problem)
    w, odds = solved(covariance, gap), shares[0] / shares[1]
    weights = np.array([-w @ (m1 + m2) / 2, *w])  # less the logarithm, which is no fraction
    log_odds = math.log(odds.numerator) - math.log(odds.denominator)
    logarithm = "" if odds == 1 else rf"\ln {write.number(odds)}"

    def with_logarithm(*terms: str) -> str:
        return added(term for term in (*terms, logarithm) if term not in ("", "0"))

    def value(fraction: Fraction, text: str) -> str:
        return text + (about(float(fraction) + log_odds) if logarithm else "")

    conventions = tr(
        "Model each class as a Gaussian with its own mean and one shared covariance, all by "
        "maximum likelihood: {covariance} divides by $N = {count}$. {priors} Then {model}, with "
        "{sigmoid}. A point goes to {C1} if that is at least a half, and otherwise to {C2}.",
        covariance=rf"${SIGMA} = \frac{{1}}{{N}} \sum_k \sum_{{n \in \mathcal{{C}}_k}} "
        rf"({X}_n - {MU}_k)({X}_n - {MU}_k){T}$",
        count=n,
        priors=about_priors,
        model=rf"$p({C1} \mid {X}) = \sigma({W}{T}{X} + w_0)$",
        sigmoid=r"$\sigma(a) = 1/(1 + e^{-a})$",
        **SYMBOLS,
    )
    share = rf"\frac{{1}}{{{n}}}"
    total = f"{share}{write.matrix(s1)} + {share}{write.matrix(s2)}"
    spread = [
        *deviation_lines(problem),
        tr(
            "Sum the outer products of each class's points less their mean, divide by $N$, "
            "and add the two:"
        )
        + shown(SIGMA, total, write.matrix(covariance), tag="4.78"),
    ]
    halved = rf"-\frac{{1}}{{2}}\left({added(write.products(w, m1 + m2))}\right)"
    solving = [
        determinant_line(write, SIGMA, covariance),
        shown(
            W,
            f"{SIGMA}^{{-1}}({MU}_1 - {MU}_2)",
            inverse(write, covariance) + write.matrix(gap),
            write.matrix(w),
            tag="4.66",
        ),
        shown(
            "w_0",
            rf"-\frac{{1}}{{2}}{W}{T}({MU}_1 + {MU}_2) + \ln\frac{{p({C1})}}{{p({C2})}}",
            tag="4.67",
        ),
        shown(
            "w_0",
            with_logarithm(halved),
            value(weights[0], with_logarithm(write.number(weights[0]))),
        ),
    ]
    a = score(weights, problem.query)
    argument = with_logarithm(write.number(a))
    terms = with_logarithm(*write.products(w, problem.query), write.number(weights[0]))
    deciding = [
        boundary(write, weights, logarithm),
        shown("a", terms, value(a, argument)),
        sigmoid_line(argument, float(a) + log_odds) + verdict(float(a) + log_odds >= 0),
    ]
    parts = [
        Part(
            tr("Give the priors, and find the means {means}.", means=f"${MU}_1, {MU}_2$"),
            [priors_line(write, shares), *class_means(problem, MU)],
        ),
        Part(tr("Find {covariance}.", covariance=f"${SIGMA}$"), spread),
        Part(tr("Find {w} and $w_0$.", **SYMBOLS), solving),
        Part(tr("Draw the boundary, find {posterior}, and classify {query}.", **SYMBOLS), deciding),
    ]
    return Working(conventions, parts, problem.outcome.scene, {"ellipses": True})
