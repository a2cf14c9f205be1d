"""Logistic, softmax and probit regression, and their Bayesian treatment: PRML 4.3 to 4.5."""

import numpy as np
from numpy import exp, log, pi, sqrt
from numpy.linalg import eigvalsh, inv, lstsq, norm
from scipy.integrate import quad
from scipy.special import erf, expit, log_expit, log_ndtr, ndtr, softmax
from scipy.stats import bernoulli, multivariate_normal

from tests.course.algebra import D, checks, classes, covariance, design, same, slope, unit


def problem(rng):
    """The features as rows, the labels, and a guess at the weights."""
    Phi, T = design(classes(rng))
    return Phi, T[:, 0], rng.normal(0, 0.4, D + 1)


def cross_entropy(Phi, t):
    return lambda w: -log_expit((2 * t - 1) * (Phi @ w)).sum()


def curvature(f, at):
    return slope(lambda w: slope(f, w, 1e-4), at, 1e-3)


def newton_step(f, w):
    return w - inv(curvature(f, w)) @ slope(f, w)


def bell(theta):
    return exp(-(theta**2) / 2) / sqrt(2 * pi)


@checks("logistic", "M + 1 = #", "2M + frac{M(M + 1)}{2} + 1 = M(M + 5)/2 + 1", "101 against 5,251")
def test_the_counts_of_parameters(rng):
    for M in (rng.integers(1, 50), 100):
        gaussian = 2 * M + len(np.triu_indices(M)[0]) + 1
        assert gaussian == 2 * M + M * (M + 1) / 2 + 1 == M * (M + 5) / 2 + 1
    assert (M + 1, gaussian) == (101, 5251)


@checks("logistic", "frac{dσ}{da} = frac{exp(-a)}{(1 + exp(-a))^2} = σ(1 - σ)")
def test_the_slope_of_the_sigmoid(rng):
    a = rng.normal(0, 2)
    same(slope(expit, a), exp(-a) / (1 + exp(-a)) ** 2, expit(a) * (1 - expit(a)))


@checks("logistic", "p(C_1 | φ) = y = σ(w^T φ)")
@checks(
    "cross-entropy",
    "p(t | w) = ∏_n y_n^{t_n} (1 - y_n)^{1 - t_n}",
    "E = -∑_n {t_n ln y_n + (1 - t_n) ln(1 - y_n)}",
    "E_n = -ln(probability of the true class)",
    "frac{∂E_n}{∂y_n} = -frac{t_n}{y_n} + frac{1 - t_n}{1 - y_n} = frac{y_n - t_n}{y_n(1 - y_n)}",
    "frac{∂E_n}{∂a_n} = frac{y_n - t_n}{y_n(1 - y_n)} y_n(1 - y_n) = y_n - t_n",
    "∇E = ∑_n (y_n - t_n) φ_n",
)
def test_the_gradient_of_the_cross_entropy_is_miss_times_features(rng):
    Phi, t, w = problem(rng)
    E, y = cross_entropy(Phi, t), expit(Phi @ w)

    def terms(y):
        return -(t * log(y) + (1 - t) * log(1 - y))

    same(E(w), -log(np.prod(y**t * (1 - y) ** (1 - t))), terms(y).sum())
    same(terms(y), -bernoulli.logpmf(t, y))
    by_y = slope(lambda y: terms(y).sum(), y, 1e-7)
    same(by_y, -t / y + (1 - t) / (1 - y), (y - t) / (y * (1 - y)))
    same(slope(lambda a: terms(expit(a)).sum(), Phi @ w), by_y * y * (1 - y), y - t)
    same(slope(E, w), (y - t) @ Phi)


@checks("separable", "E + frac{λ}{2} ‖w‖^2")
def test_only_a_penalty_stops_separating_weights_from_growing(rng):
    Phi, _, w = problem(rng)
    E, stretched = cross_entropy(Phi, Phi @ w > 0), np.outer(2.0 ** np.arange(-3, 8), w)
    assert (np.diff([E(w) for w in stretched]) < 0).all()
    penalised = [E(w) + 0.5 / 2 * norm(w[1:]) ** 2 for w in stretched]
    assert 0 < np.argmin(penalised) < len(stretched) - 1


@checks(
    "newton",
    "w^new = w^old - η∇E",
    "E(w + Δw) ≈ E + Δw^T ∇E + ½ Δw^T H Δw",
    "∇E + H Δw",
    "w^new = w^old - H^{-1} ∇E",
    "∇E = ∑_n (y_n - t_n) φ_n = Φ^T(y - t)",
    "H = ∑_n y_n(1 - y_n) φ_n φ_n^T = Φ^T R Φ",
    "R_{nn} = y_n(1 - y_n)",
    "∇y_n = y_n(1 - y_n) φ_n",
    "v^T H v = ∑_n R_{nn} (v^T φ_n)^2 ≥ 0",
)
def test_newton_jumps_to_the_bottom_of_the_fitted_bowl(rng):
    (Phi, t, w), v = problem(rng), rng.normal(size=D + 1)
    E, y = cross_entropy(Phi, t), expit(Phi @ w)
    R, gradient = np.diag(y * (1 - y)), Phi.T @ (y - t)
    H = sum(r * np.outer(phi, phi) for r, phi in zip(y * (1 - y), Phi, strict=True))
    same(slope(E, w), sum((y - t)[:, None] * Phi), gradient)
    same(slope(lambda w: expit(Phi @ w), w).T, R @ Phi)
    same(curvature(E, w), H, Phi.T @ R @ Phi, within=1e-4)
    same(v @ H @ v, np.diag(R) @ (Phi @ v) ** 2)
    assert eigvalsh(H).min() > 0
    assert E(w - 1e-3 * gradient) < E(w)

    def bowl(step):
        return E(w) + gradient @ step + step @ H @ step / 2

    small = 1e-3 * v
    assert abs(E(w + small) - bowl(small)) < 0.01 * (small @ H @ small)
    same(slope(bowl, v), gradient + H @ v)
    same(slope(bowl, -inv(H) @ gradient), 0)


@checks(
    "irls",
    "∇E = Φ^T Φ w - Φ^T t",
    "H = Φ^T Φ",
    "w^new = w - (Φ^T Φ)^{-1} (Φ^T Φ w - Φ^T t) = (Φ^T Φ)^{-1} Φ^T t",
)
def test_one_newton_step_solves_least_squares(rng):
    Phi, t, w = problem(rng)

    def E(w):
        return ((Phi @ w - t) ** 2).sum() / 2

    H, gradient = Phi.T @ Phi, Phi.T @ Phi @ w - Phi.T @ t
    same(slope(E, w), gradient)
    same(curvature(E, w), H, within=1e-4)
    same(lstsq(Phi, t)[0], w - inv(H) @ gradient, inv(H) @ Phi.T @ t)


@checks(
    "irls",
    "w^new = w - (Φ^T R Φ)^{-1} Φ^T (y - t) = (Φ^T R Φ)^{-1} Φ^T R z",
    "z = Φw - R^{-1}(y - t)",
    "Write w as (Φ^T R Φ)^{-1} Φ^T R Φ w",
    "z_n = a_n + frac{t_n - y_n}{y_n(1 - y_n)}",
    "E[t] = y",
    "var[t] = y(1 - y)^2 + (1 - y) y^2 = y(1 - y)",
)
def test_a_newton_step_is_weighted_least_squares(rng):
    Phi, t, w = problem(rng)
    a, y = Phi @ w, expit(Phi @ w)
    R = np.diag(y * (1 - y))
    z, H = Phi @ w - inv(R) @ (y - t), Phi.T @ R @ Phi
    same(w, inv(H) @ Phi.T @ R @ Phi @ w)
    new = lstsq(sqrt(R) @ Phi, sqrt(R) @ z)[0]
    same(new, w - inv(H) @ Phi.T @ (y - t), inv(H) @ Phi.T @ R @ z)
    same(new, newton_step(cross_entropy(Phi, t), w), within=1e-4)
    same(z, a + (t - y) / (y * (1 - y)))
    same(y + slope(expit, a) @ (z - a), t)  # along the tangent
    same(lstsq(Phi, 4 * t - 2)[0], newton_step(cross_entropy(Phi, t), 0 * w), within=1e-4)
    same(bernoulli.mean(y), y)
    same(bernoulli.var(y), y * (1 - y) ** 2 + (1 - y) * y**2, y * (1 - y))
    same(bernoulli.var(y), np.diag(R), np.diag(slope(expit, a)))


@checks(
    "softmax",
    "y_k = frac{exp(a_k)}{∑_j exp(a_j)}",
    "a_k = w_k^T φ",
    "p(T | W) = ∏_n ∏_k y_{nk}^{t_{nk}}",
    "E = -∑_n ∑_k t_{nk} ln y_{nk}",
    "frac{∂y_k}{∂a_j} = y_k(I_{kj} - y_j)",
    "frac{∂E}{∂a_{nj}} = -∑_k frac{t_{nk}}{y_{nk}} y_{nk}(I_{kj} - y_{nj}) = y_{nj} - t_{nj}",
    "ln y_k = a_k - ln ∑_i exp(a_i)",
    "frac{∂ ln y_k}{∂a_j} = I_{kj} - y_j",
    "∇_{w_j} E = ∑_n (y_{nj} - t_{nj}) φ_n",
    "H_{kj} = ∑_n y_{nk}(I_{kj} - y_{nj}) φ_n φ_n^T",
)
def test_the_derivatives_of_the_softmax(rng):
    (Phi, T), W = design(classes(rng, (11, 7, 16))), rng.normal(0, 0.4, (3, D + 1))
    A = Phi @ W.T
    Y = exp(A) / exp(A).sum(axis=1, keepdims=True)
    bracket = np.eye(3) - Y[:, None, :]  # by n, k and j

    def E(A):
        return -(T * log(softmax(A, axis=1))).sum()

    same(E(A), -log(np.prod(Y**T)), -log(Y[T == 1]).sum())
    same(log(Y[0]), A[0] - log(exp(A[0]).sum()))
    same(slope(lambda a: log(softmax(a)), A[0]).T, bracket[0])
    same(slope(softmax, A[0]).T, Y[0][:, None] * bracket[0])
    same(slope(E, A), -np.einsum("nk,nk,nkj->nj", T / Y, Y, bracket), Y - T)
    same(slope(lambda W: E(Phi @ W.T), W), (Y - T).T @ Phi)
    H = np.einsum("nk,nkj,na,nb->kajb", Y, bracket, Phi, Phi)
    same(slope(lambda W: (softmax(Phi @ W.T, axis=1) - T).T @ Phi, W), H)
    same(H.sum(axis=2), 0)  # adding one vector to every class's weights changes nothing


@checks(
    "probit",
    "p(t = 1 | a) = f(a)",
    "t_n = begin{cases} 1, a_n ≥ θ 0, a_n < θ",
    "f(a) = ∫_{-∞}^{a} p(θ) dθ",
    "Φ(a) = ∫_{-∞}^{a} N(θ | 0, 1) dθ",
    "erf(a) = frac{2}{sqrt{π}} ∫_0^a exp(-θ^2) dθ",
    "Φ(a) = ½{1 + erf(a/sqrt{2})}",
    "exp(-a^2/2)",
    "exp(-|a|)",
)
def test_a_random_threshold_gives_the_probit(rng):
    a, far = rng.normal(), rng.uniform(100, 200)
    area = quad(bell, -np.inf, a)[0]
    same((a >= rng.normal(size=100_000)).mean(), area, within=0.005)
    same(erf(a), 2 / sqrt(pi) * quad(lambda theta: exp(-(theta**2)), 0, a)[0])
    same(area, ndtr(a), (1 + erf(a / sqrt(2))) / 2)
    same([log_ndtr(-far), log_expit(-far)], [-(far**2) / 2, -far], within=0.002)


@checks(
    "laplace",
    "p(w) = N(w | 0, α^{-1} I)",
    "p(w | t) ∝ p(w) p(t | w)",
    "-ln p(w | t) = E(w) + frac{α}{2} w^T w + constant",
    "ln p(w | t) ≈ ln p(w_MAP | t) - ½ d^T A d",
    "A = αI + ∑_n y_n(1 - y_n) φ_n φ_n^T",
    "q(w) = N(w | w_MAP, S_N)",
    "S_N = A^{-1}",
)
def test_the_laplace_gaussian_matches_the_posterior_to_second_order(rng):
    (Phi, t, w), alpha = problem(rng), rng.uniform(0.5, 2)
    E, best = cross_entropy(Phi, t), np.zeros(D + 1)
    prior = multivariate_normal(best, 1 / alpha)

    def ln_p(w):
        return prior.logpdf(w) + bernoulli.logpmf(t, expit(Phi @ w)).sum()

    def penalised(w):
        return E(w) + alpha / 2 * w @ w

    for _ in range(6):
        best = newton_step(penalised, best)
    same(ln_p(w) + penalised(w), ln_p(best) + penalised(best))
    same(slope(ln_p, best), 0)
    y, d = expit(Phi @ best), 1e-3 * unit(w)
    A = alpha * np.eye(D + 1) + Phi.T * (y * (1 - y)) @ Phi
    same(curvature(penalised, best), A, within=1e-4)
    q = multivariate_normal(best, inv(A))
    drops = [ln_p(best + d) - ln_p(best), q.logpdf(best + d) - q.logpdf(best)]
    same(np.divide(drops, -d @ A @ d / 2), 1, within=0.002)


@checks(
    "bayesian",
    "p(C_1 | φ, t) ≈ ∫ σ(w^T φ) q(w) dw",
    "μ_a = w_MAP^T φ",
    "σ_a^2 = φ^T S_N φ",
    "σ(a) ≈ Φ(λa)",
    "λ^2 = π/8",
    "E[Φ(λa)] = Φ(frac{λ μ_a}{sqrt{1 + λ^2 σ_a^2}})",
    "κ = (1 + π σ_a^2/8)^{-1/2}",
    "p(C_1 | φ, t) ≈ σ(κ μ_a)",
)
def test_averaging_over_the_weights_shrinks_the_score(rng):
    (best, phi), S_N, lam = rng.normal(size=(2, D)), covariance(rng), sqrt(pi / 8)
    a = rng.multivariate_normal(best, S_N, 100_000) @ phi
    mean, variance = best @ phi, phi @ S_N @ phi
    same([a.mean(), a.var()], [mean, variance], within=0.02)
    same(slope(lambda a: ndtr(lam * a), 0), slope(expit, 0))
    assert abs(expit(a) - ndtr(lam * a)).max() < 0.02
    average = quad(lambda z: ndtr(lam * (mean + sqrt(variance) * z)) * bell(z), -9, 9)[0]
    kappa = (1 + pi * variance / 8) ** -0.5
    same(average, ndtr(lam * mean / sqrt(1 + lam**2 * variance)), ndtr(lam * kappa * mean))
    same(expit(a).mean(), expit(kappa * mean), within=0.015)
