"""Decisions (PRML 1.5), and the lessons that sum up."""

from itertools import product

import numpy as np
from numpy import exp, log
from numpy.linalg import lstsq, norm
from scipy.linalg import null_space
from scipy.special import expit

from tests.course.algebra import D, checks, classes, design, same


@checks("threshold", "area = #")
def test_the_area_is_the_chance_that_the_sick_score_higher(rng):
    sick, healthy = rng.normal(1, 1, 23), rng.normal(0, 1, 14)
    cuts = np.r_[np.inf, np.sort(np.r_[sick, healthy])[::-1]][:, None]
    found, alarmed = (sick >= cuts).mean(axis=1), (healthy >= cuts).mean(axis=1)
    same(np.diff(alarmed) @ found[1:], (sick[:, None] > healthy).mean())


@checks("threshold", "in the long run")
@checks("loss-reject", "∑_k L_{kj} p(C_k | x)")
def test_the_least_expected_loss_beats_every_other_rule(rng):
    joint = rng.dirichlet(np.ones(12)).reshape(4, 3)  # a row for each x
    posterior = joint / joint.sum(axis=1, keepdims=True)
    L, equal = rng.uniform(size=(3, 3)), 1 - np.eye(3)
    for loss, choice in ((L, (posterior @ L).argmin(axis=1)), (equal, posterior.argmax(axis=1))):
        totals = {rule: (joint * loss.T[list(rule)]).sum() for rule in product(range(3), repeat=4)}
        assert min(totals, key=totals.get) == tuple(choice)


@checks("loss-reject", "= frac{L_{21}}{L_{21} + L_{12}}", "L_{21}(1 - p) = L_{12} p")
def test_the_costs_choose_the_threshold(rng):
    L12, L21 = rng.uniform(1, 20, 2)
    p = L21 / (L21 + L12)
    same(np.array([p, 1 - p]) @ [[0, L12], [L21, 0]], L21 * (1 - p), L12 * p)


@checks("rejection", "max_k p(C_k | x) < θ")
def test_rejection_runs_from_nothing_to_everything(rng):
    surest = rng.dirichlet(np.ones(4), 500).max(axis=1)
    assert not (surest < 1 / 4).any()
    assert (surest < 1).all()


@checks(
    "losses",
    "ℓ = (y - t)^2 = (1 - ty)^2",
    "ℓ = max(0, -ty)",
    "1 - σ(y) = σ(-y)",
    "ℓ = -ln σ(ty) = ln(1 + exp(-ty))",
    "ℓ = max(0, 1 - ty)",
)
def test_each_error_is_a_loss_of_the_signed_score(rng):
    y, t = rng.normal(0, 2, 40), rng.choice([-1, 1], 40)
    same((y - t) ** 2, (1 - t * y) ** 2)
    same(np.maximum(0, -t * y).sum(), -(y * t)[np.sign(y) != t].sum())
    label, p = (t + 1) / 2, expit(y)
    same(1 - p, expit(-y))
    entropy = -(label * log(p) + (1 - label) * log(1 - p))
    same(entropy, -log(expit(t * y)), log(1 + exp(-t * y)))
    assert ((np.maximum(0, 1 - t * y) == 0) == (t * y >= 1)).all()


@checks("widest-margin", "margin = frac{1}{‖w‖}")
def test_the_margin_is_one_over_the_length_of_the_scaled_weights(rng):
    (rows, _), weights = design(classes(rng)), rng.normal(size=D + 1)
    w0, *w = weights / abs(rows @ weights).min()
    plane, offsets = null_space([w]), (rows[:, 1:] - lstsq([w], [-w0])[0]).T
    same(norm(offsets - plane @ lstsq(plane, offsets)[0], axis=0).min(), 1 / norm(w))


@checks("neighbours", "p(C_j | x) = frac{k_j}{k}")
def test_bayes_theorem_in_a_ball_gives_each_class_its_share(rng):
    (rows, T), x, k = design(classes(rng, (11, 7, 16))), rng.normal(size=D), 7
    distances = norm(rows[:, 1:] - x, axis=1)
    nearest = np.argsort(distances)[:k]
    counts, volume, sizes = T[nearest].sum(axis=0), distances[nearest[-1]] ** D, T.sum(axis=0)
    joint = counts / (sizes * volume) * sizes / len(T)
    same(joint / joint.sum(), counts / k)
