"""The perceptron: PRML 4.1.7."""

import numpy as np
from numpy.linalg import norm
from scipy.optimize import nnls

from tests.course.algebra import D, checks, classes, design, same, slope, unit


def separable(rng):
    """Each row is a point's features times its target."""
    phi, _ = design(classes(rng))
    scores = phi @ unit(rng.normal(size=D + 1))
    scores -= np.quantile(scores, 0.4)
    return (phi * np.sign(scores)[:, None])[abs(scores) > 0.2]


def run(signed, eta=1):
    """The weights before each update, and at the end."""
    path = [np.zeros(signed.shape[1])]
    while (signed @ path[-1] <= 0).any():
        for row in signed:
            if path[-1] @ row <= 0:
                path.append(path[-1] + eta * row)
    return np.array(path)


@checks(
    "perceptron-criterion",
    "y(x) = f(w^T φ(x))",
    "f(a) = begin{cases} +1, a ≥ 0 -1, a < 0",
    "n ∈ M ⇔ w^T φ_n t_n ≤ 0",
    "E_P(w) = -∑_{n ∈ M} w^T φ_n t_n",
    "∇E_P = -∑_{n ∈ M} φ_n t_n",
    "w^{(τ + 1)} = w^{(τ)} - η(-φ_n t_n) = w^{(τ)} + η φ_n t_n",
)
def test_the_update_steps_against_one_mistakes_gradient(rng):
    (phi, T), w, eta = design(classes(rng)), rng.normal(size=D + 1), rng.uniform()
    t = T @ [1, -1]

    def wrong(w):
        return np.where(phi @ w >= 0, 1, -1) != t

    assert (wrong(w) == (phi @ w * t <= 0)).all()
    same(slope(lambda w: wrong(w).sum(), w), 0)
    same(slope(lambda w: -(phi @ w * t)[wrong(w)].sum(), w), -t[wrong(w)] @ phi[wrong(w)])
    n = wrong(w).argmax()
    same(w - eta * slope(lambda w: -w @ phi[n] * t[n], w), w + eta * phi[n] * t[n])


@checks(
    "perceptron",
    "underbrace{#}_new = underbrace{#}_old + underbrace{#}_{η φ_n t_n}",
    "w^{(τ + 1)T} φ_n t_n = w^{(τ)T} φ_n t_n + ‖φ_n t_n‖^2 > w^{(τ)T} φ_n t_n",
)
def test_an_update_helps_its_own_point(rng):
    w, phi_t = rng.normal(size=(2, D))
    same((w + phi_t) @ phi_t, w @ phi_t + norm(phi_t) ** 2)
    assert (w + phi_t) @ phi_t > w @ phi_t


@checks("perceptron", "another η")
def test_from_zero_the_rate_only_scales_the_run(rng):
    signed, eta = separable(rng), rng.uniform(0.1, 5)
    same(run(signed, eta), eta * run(signed))


@checks(
    "margin",
    "u^T φ_n t_n ≥ γ",
    "‖φ_n‖ ≤ R",
    "u^T w^{(τ)} ≥ τγ",
    "‖w + φ_n t_n‖^2 = ‖w‖^2 + 2 w^T φ_n t_n + ‖φ_n‖^2",
    "‖w^{(τ)}‖^2 ≤ τ R^2",
    "τγ ≤ sqrt{τ} R",
    "τ ≤ (R/γ)^2",
)
def test_the_bound_holds_at_every_update(rng):
    signed = separable(rng)
    # The widest margin is towards the place in the rows' convex hull that is nearest to zero.
    shares, _ = nnls(np.vstack([signed.T, np.ones(len(signed))]), np.r_[np.zeros(D + 1), 1])
    nearest = shares @ signed / shares.sum()
    u, gamma, R = unit(nearest), norm(nearest), norm(signed, axis=1).max()
    same((signed @ u).min(), gamma)
    path = run(signed)
    tau, lengths = np.arange(len(path)), norm(path, axis=1)
    for w, phi_t in zip(path, np.diff(path, axis=0), strict=False):
        same(norm(w + phi_t) ** 2, norm(w) ** 2 + 2 * w @ phi_t + norm(phi_t) ** 2)
    chain = [tau * gamma, path @ u, lengths, np.sqrt(tau) * R]
    assert (np.diff(chain, axis=0) > -1e-9).all()
    assert 1 < tau[-1] <= (R / gamma) ** 2


@checks(
    "xor",
    "a(x_1, x_2) = w_0 + w_1 x_1 + w_2 x_2",
    "a(1, 1) + a(-1, -1) = 2w_0",
    "a(1, -1) + a(-1, 1) = 2w_0",
    "φ = (1, x_1, x_2, x_1 x_2)^T",
)
def test_only_the_product_separates_xor(rng):
    x1, x2, t = np.array([[1, -1, 1, -1], [1, -1, -1, 1], [1, 1, -1, -1]])
    phi, w = np.c_[np.ones(4), x1, x2, x1 * x2], rng.normal(size=3)
    scores = phi[:, :3] @ w
    same(2 * w[0], scores[0] + scores[1], scores[2] + scores[3])
    same(np.sign(phi @ run(phi * t[:, None])[-1]), t)
