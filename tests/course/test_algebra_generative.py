"""Bayes' theorem and the generative models: PRML 4.2."""

from itertools import product

import numpy as np
from numpy import exp, log
from numpy.linalg import det, inv, solve
from scipy.special import expit, logit, softmax
from scipy.stats import bernoulli, expon, multivariate_normal

from tests.course.algebra import D, along, checks, classes, covariance, design, same, scatter, slope


def normal(x, mean, Sigma):
    return multivariate_normal.pdf(x, mean, Sigma)


def gaussians(rng, K):
    """A place, the means, their shared covariance, the priors, and density times prior."""
    x, mu, Sigma = rng.normal(size=D), rng.normal(size=(K, D)), covariance(rng)
    prior = rng.dirichlet(np.full(K, 3))
    return x, mu, Sigma, prior, prior * [normal(x, mean, Sigma) for mean in mu]


@checks(
    "three-roads",
    "frac{p(x | C_k) p(C_k)}{∑_j p(x | C_j) p(C_j)}",
    "frac{# · #}{# · # + # · #} = #",
)
@checks("normalised-exponential", "frac{p(x | C_k) p(C_k)}{∑_j p(x | C_j) p(C_j)}")
def test_bayes_theorem_on_a_table_of_counts(rng):
    counts = rng.integers(1, 50, size=(6, 3))  # a row for each x, and a column for each class
    density, prior = counts / counts.sum(axis=0), counts.sum(axis=0) / counts.sum()
    p_x = counts[0].sum() / counts.sum()
    same(p_x, density[0] @ prior)
    same(counts[0] / counts[0].sum(), density[0] * prior / p_x)


@checks(
    "sigmoid",
    "q_k = p(x | C_k) p(C_k)",
    "p(C_1 | x) = frac{q_1}{q_1 + q_2}",
    "a = ln frac{p(x | C_1) p(C_1)}{p(x | C_2) p(C_2)}",
    "p(C_1 | x) = frac{1}{1 + exp(-a)}",
    "σ(a) = frac{1}{1 + exp(-a)}",
    "σ(-a) = 1 - σ(a)",
    "a = ln frac{σ}{1 - σ} = ln frac{#}{#}",
)
def test_the_posterior_is_the_sigmoid_of_the_log_odds(rng):
    counts = rng.integers(1, 50, size=(6, 2))  # a row for each x, and a column for each class
    q1, q2 = counts[0] / counts.sum(axis=0) * (counts.sum(axis=0) / counts.sum())
    posterior, a = counts[0] / counts[0].sum(), log(q1 / q2)
    same(posterior[0], q1 / (q1 + q2), 1 / (1 + q2 / q1), 1 / (1 + exp(-a)), expit(a))
    same(expit(-a), 1 - expit(a), posterior[1])
    same(a, log(expit(a) / (1 - expit(a))), log(posterior[0] / posterior[1]))


@checks("normalised-exponential", "a_k = ln(p(x | C_k) p(C_k))", "frac{exp(a_k)}{∑_j exp(a_j)}")
def test_the_posterior_is_the_softmax_of_the_logarithms(rng):
    joint = rng.uniform(size=5)
    a = log(joint)
    same(joint / joint.sum(), exp(a) / exp(a).sum(), softmax(a + rng.normal()))
    same(softmax(a + 30 * np.eye(5)[2]), np.eye(5)[2])


@checks("priors", "ln frac{p(C_1)}{p(C_2)}")
@checks(
    "gaussian",
    "p(x | C_k) = frac{exp(-½ Δ_k^2)}{sqrt{(2π)^D det Σ}}",
    "Δ_k^2 = (x - μ_k)^T Σ^{-1} (x - μ_k)",
    "a = -½ Δ_1^2 + ½ Δ_2^2 + ln frac{p(C_1)}{p(C_2)}",
    "Δ_k^2 = x^T Σ^{-1} x - 2 μ_k^T Σ^{-1} x + μ_k^T Σ^{-1} μ_k",
    "a = (μ_1 - μ_2)^T Σ^{-1} x + constant",
    "p(C_1 | x) = σ(w^T x + w_0)",
    "w = Σ^{-1}(μ_1 - μ_2)",
    "w_0 = -½ μ_1^T Σ^{-1} μ_1 + ½ μ_2^T Σ^{-1} μ_2 + ln frac{p(C_1)}{p(C_2)}",
)
def test_a_shared_covariance_makes_the_log_odds_linear(rng):
    x, mu, Sigma, prior, joint = gaussians(rng, 2)
    P, prior_odds = inv(Sigma), log(prior[0] / prior[1])
    delta = np.array([(x - m) @ P @ (x - m) for m in mu])
    same(log(joint / prior), log(exp(-delta / 2) / np.sqrt((2 * np.pi) ** D * det(Sigma))))
    same(delta, [x @ P @ x - 2 * m @ P @ x + m @ P @ m for m in mu])
    w, w0 = P @ (mu[0] - mu[1]), -mu[0] @ P @ mu[0] / 2 + mu[1] @ P @ mu[1] / 2 + prior_odds
    same(logit(joint[0] / joint.sum()), -delta[0] / 2 + delta[1] / 2 + prior_odds, w @ x + w0)
    same(w @ x, (mu[0] - mu[1]) @ P @ x)
    same(expit(w @ mu.mean(axis=0) + w0), prior[0])  # where the densities are equal


@checks(
    "gaussian-classes",
    "a_k = -½ x^T Σ^{-1} x + μ_k^T Σ^{-1} x - ½ μ_k^T Σ^{-1} μ_k + ln p(C_k) + constant",
    "a_k(x) = w_k^T x + w_{k0}",
    "w_k = Σ^{-1} μ_k",
    "w_{k0} = -½ μ_k^T Σ^{-1} μ_k + ln p(C_k)",
)
def test_the_shared_terms_change_no_posterior(rng):
    x, mu, Sigma, prior, joint = gaussians(rng, 3)
    P = inv(Sigma)
    a = np.array([P @ m @ x - m @ P @ m / 2 for m in mu]) + log(prior)
    same(log(joint) - a, -x @ P @ x / 2 - log(det(2 * np.pi * Sigma)) / 2)
    same(softmax(a), joint / joint.sum())


@checks("covariance", "a = -½ x^T (Σ_1^{-1} - Σ_2^{-1}) x +", "D(D + 1)/2")
def test_unlike_covariances_leave_a_quadratic_term(rng):
    (mu1, mu2), Sigma1, Sigma2 = rng.normal(size=(2, D)), covariance(rng), covariance(rng)
    x = rng.normal(size=(20, D))
    a = log(normal(x, mu1, Sigma1) / normal(x, mu2, Sigma2))
    rest = a - np.array([-p @ (inv(Sigma1) - inv(Sigma2)) @ p / 2 for p in x])
    rows = np.c_[np.ones(len(x)), x]
    same(rest, rows @ np.linalg.lstsq(rows, rest)[0])
    assert len(np.unique(Sigma1.round(9))) == D * (D + 1) / 2


def log_likelihood(groups, pi, mu1, mu2, Sigma):
    first, second = pi * normal(groups[0], mu1, Sigma), (1 - pi) * normal(groups[1], mu2, Sigma)
    return log(first).sum() + log(second).sum()


@checks(
    "likelihood",
    "p(x_n, C_1) = π N(x_n | μ_1, Σ)",
    "p(x_n, C_2) = (1 - π) N(x_n | μ_2, Σ)",
    "p(x_n, C_1)^{t_n} p(x_n, C_2)^{1 - t_n}",
    "ln N = -½ Δ_n^2 - ½ ln det Σ + constant = -½ Δ_n^2 + ½ ln det Σ^{-1} + constant",
    "= ∏_n p(x_n, C_1)^{t_n} p(x_n, C_2)^{1 - t_n}",
)
@checks(
    "maximum-likelihood",
    "ln p = ∑_n {ln(prior) - ½ Δ_n^2 + ½ ln det Σ^{-1}} + constant",
    "∑_n {t_n ln π + (1 - t_n) ln(1 - π)}",
    "0 = frac{N_1}{π} - frac{N_2}{1 - π}",
    "π = N_1/N",
    "-½ ∑_n t_n (x_n - μ_1)^T Σ^{-1} (x_n - μ_1)",
    "Σ^{-1} ∑_n t_n (x_n - μ_1) = 0",
    "μ_1 = frac{1}{N_1} ∑_n t_n x_n",
    "μ_2 = frac{1}{N_2} ∑_n (1 - t_n) x_n",
)
def test_the_most_likely_prior_and_means(rng):
    groups, (_, (mu1, mu2), Sigma, (pi, _), _) = classes(rng), gaussians(rng, 2)
    X, t, (N1, N2) = np.vstack(groups), design(groups)[1][:, 0], map(len, groups)

    def ln_p(pi=pi, mu1=mu1, mu2=mu2):
        return log_likelihood(groups, pi, mu1, mu2, Sigma)

    def pi_terms(pi):
        return (t * log(pi) + (1 - t) * log(1 - pi)).sum()

    def mu_terms(mu1):
        return -t @ [(x - mu1) @ inv(Sigma) @ (x - mu1) for x in X] / 2

    factors = (pi * normal(X, mu1, Sigma)) ** t * ((1 - pi) * normal(X, mu2, Sigma)) ** (1 - t)
    same(ln_p(), log(factors.prod()))
    delta = np.array([v @ inv(Sigma) @ v for v in X - np.where(t[:, None], mu1, mu2)])
    ln_N = log(factors / np.where(t, pi, 1 - pi)) + D / 2 * log(2 * np.pi)
    same(ln_N, -delta / 2 - log(det(Sigma)) / 2, -delta / 2 + log(det(inv(Sigma))) / 2)
    terms = log(np.where(t, pi, 1 - pi)) - delta / 2 + log(det(inv(Sigma))) / 2
    same(ln_p(), terms.sum() - len(X) * D / 2 * log(2 * np.pi))
    same(slope(ln_p, pi), slope(pi_terms, pi), N1 / pi - N2 / (1 - pi))
    same(slope(ln_p, N1 / (N1 + N2)), 0)
    same(slope(lambda m: ln_p(mu1=m), mu1), slope(mu_terms, mu1), inv(Sigma) @ (t @ (X - mu1)))
    same(slope(lambda m: ln_p(mu1=m), t @ X / N1), 0)
    same(slope(lambda m: ln_p(mu2=m), (1 - t) @ X / N2), 0)


@checks(
    "maximum-likelihood",
    "S_k = frac{1}{N_k} ∑_{n ∈ C_k} (x_n - μ_k)(x_n - μ_k)^T",
    "S = frac{N_1}{N} S_1 + frac{N_2}{N} S_2",
    "Δ_n^2 = v^T Σ^{-1} v = Tr{Σ^{-1} v v^T}",
    "v v^T sum to NS",
    "frac{N}{2} ln det Σ^{-1} - frac{N}{2} Tr{Σ^{-1} S}",
    "frac{∂ ln det A}{∂A} = A^{-1}",
    "frac{∂Tr{AS}}{∂A} = S",
    "frac{N}{2} Σ - frac{N}{2} S = 0",
    "Σ = S = S_W/N",
)
def test_the_most_likely_covariance(rng):
    groups, Sigma, v = classes(rng), covariance(rng), rng.normal(size=D)
    (N1, N2), (mu1, mu2), A = map(len, groups), (x.mean(axis=0) for x in groups), inv(Sigma)
    N, (S1, S2) = N1 + N2, (np.cov(x.T, bias=True) for x in groups)
    S, S_W = N1 / N * S1 + N2 / N * S2, sum(map(scatter, groups))

    def terms(A):
        return N / 2 * log(det(A)) - N / 2 * np.trace(A @ S)

    def ln_p(Sigma):
        return log_likelihood(groups, 0.3, mu1, mu2, Sigma)

    same(v @ A @ v, np.trace(A @ np.outer(v, v)))
    same(sum(np.outer(v, v) for v in np.vstack([groups[0] - mu1, groups[1] - mu2])), N * S)
    same(ln_p(Sigma) - terms(A), ln_p(S) - terms(inv(S)))
    same(slope(lambda A: log(det(A)), A), inv(A))
    same(slope(lambda A: np.trace(A @ S), A), S)
    same(slope(terms, A), N / 2 * Sigma - N / 2 * S)
    assert ln_p(S) > max(map(ln_p, (Sigma, 0.99 * S, 1.01 * S, (S1 + S2) / 2)))
    same(S, S_W / N)
    along(solve(S, mu1 - mu2), solve(S_W, mu1 - mu2))


@checks(
    "naive-bayes",
    "p(b | C_k) = ∏_i μ_{ki}^{b_i} (1 - μ_{ki})^{1 - b_i}",
    "a_k = ∑_i {b_i ln μ_{ki} + (1 - b_i) ln(1 - μ_{ki})} + ln p(C_k)",
    "a_1 - a_2 = #^T # + #",
)
def test_independent_bits_give_linear_scores(rng):
    mu, prior = rng.uniform(0.1, 0.9, (2, D)), rng.dirichlet([3, 3])
    cells = np.array(list(product((0, 1), repeat=D)))
    b = cells[:, None]
    chance = (mu**b * (1 - mu) ** (1 - b)).prod(axis=2)
    same(chance, bernoulli.pmf(b, mu).prod(axis=2))
    same(chance.sum(axis=0), 1)
    a = (b * log(mu) + (1 - b) * log(1 - mu)).sum(axis=2) + log(prior)
    same(a, log(chance * prior))
    odds = a[:, 0] - a[:, 1]
    same(odds, cells @ (logit(mu[0]) - logit(mu[1])) + odds[0])


@checks(
    "exponential-family",
    "p(x | r) = r exp(-rx)",
    "h = 1, g = r, λ = -r and u = x",
    "r exp(-rx) = 1 · r · exp{(-r) x}",
    "-frac{(x - μ)^2}{2σ^2} = λ^T u - frac{μ^2}{2σ^2}",
    "λ = (frac{μ}{σ^2}, -frac{1}{2σ^2})^T",
    "u = (x, x^2)^T",
    "p(x | λ_k) = h(x) g(λ_k) exp{λ_k^T u(x)}",
    "a = (λ_1 - λ_2)^T u(x) + constant",
)
def test_waits_bits_and_gaussians_are_in_the_family(rng):
    x, wait, chance = rng.uniform(0.2, 2, (9, D)), rng.uniform(1, 3, D), rng.uniform(0.1, 0.9, D)
    r = 1 / wait
    lam = -r
    same(expon.pdf(x, scale=wait), r * exp(-r * x), 1 * r * exp(lam * x))
    mean, variance = rng.uniform(0.5, 2, 2)
    linear = np.stack([x, x**2], axis=-1) @ [mean / variance, -1 / (2 * variance)]
    same(-((x - mean) ** 2) / (2 * variance), linear - mean**2 / (2 * variance))
    same(expon.logpdf(x, scale=wait).sum(axis=1), log(np.prod(r) * exp(x @ lam)))
    same(
        bernoulli.pmf(x > 1, chance).prod(axis=1),
        np.prod(1 - chance) * exp((x > 1) @ logit(chance)),
    )
    u = np.array([np.r_[p, np.outer(p, p).ravel()] for p in x])
    bells = [(rng.normal(size=D), covariance(rng)) for _ in range(2)]
    lam1, lam2 = (np.r_[solve(Sigma, mu), -inv(Sigma).ravel() / 2] for mu, Sigma in bells)
    a = log(normal(x, *bells[0]) / normal(x, *bells[1]))
    same(np.ptp(a - u @ (lam1 - lam2)), 0)


@checks(
    "exponential-family",
    "p(x | λ_k, s) = frac{1}{s} h(frac{1}{s} x) g(λ_k) exp{frac{1}{s} λ_k^T x}",
    "1/s^D",
    "or h will not cancel",
    "a = frac{1}{s}(λ_1 - λ_2)^T x + ln frac{g(λ_1)}{g(λ_2)} + ln frac{p(C_1)}{p(C_2)}",
    "a_k = frac{1}{s} λ_k^T x + ln g(λ_k) + ln p(C_k)",
)
def test_a_shared_scale_keeps_the_scores_linear(rng):
    x, lam, _, prior, _ = gaussians(rng, 3)
    s = rng.uniform(1.5, 3)
    h, g = normal(x / s, np.zeros(D), 1), exp(-(lam**2).sum(axis=1) / 2)
    density = np.array([normal(x, s * mean, s**2) for mean in lam])
    same(log(density), log(h / s**D * g * exp(lam @ x / s)))
    joint = density * prior
    a = (lam[0] - lam[1]) @ x / s + log(g[0] / g[1]) + log(prior[0] / prior[1])
    same(log(joint[0] / joint[1]), a)
    same(joint / joint.sum(), softmax(lam @ x / s + log(g) + log(prior)))
    places = np.outer([-1, 0, 1], x)
    unshared = log(normal(places, s * lam[0], s**2) / normal(places, lam[1], 1))
    assert abs(unshared @ [1, -2, 1]) > 0.1
