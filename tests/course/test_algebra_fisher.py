"""Fisher's discriminant: PRML 4.1.4 to 4.1.6."""

import numpy as np
from numpy.linalg import inv, lstsq, matrix_rank, norm, solve
from scipy.linalg import eigh, null_space
from scipy.optimize import brentq
from scipy.stats import norm as gaussian

from tests.course.algebra import D, along, checks, classes, design, same, scatter, slope, unit

SIZES = (11, 7, 16)


def gap_and_within(groups):
    return groups[0].mean(axis=0) - groups[1].mean(axis=0), sum(map(scatter, groups))


def within_and_between(groups):
    m = np.vstack(groups).mean(axis=0)
    spokes = [(len(x), x.mean(axis=0) - m) for x in groups]
    return sum(map(scatter, groups)), sum(n * np.outer(spoke, spoke) for n, spoke in spokes)


@checks(
    "projection",
    "y = w^T x",
    "m_1 = frac{1}{N_1} ∑_{n ∈ C_1} x_n",
    "m_2 = frac{1}{N_2} ∑_{n ∈ C_2} x_n",
    "m_k = w^T m_k",
    "m_1 - m_2 = w^T(m_1 - m_2)",
    "m_1 - m_2 = #",
    "L = w^T(m_1 - m_2) + λ(1 - w^T w)",
    "∇L = (m_1 - m_2) - 2λw = 0",
    "w ∝ m_1 - m_2",
)
def test_the_means_are_farthest_apart_along_their_own_line(rng):
    (first, second), w, lam = classes(rng), rng.normal(size=D), rng.normal()
    m1, m2 = first.sum(axis=0) / len(first), second.sum(axis=0) / len(second)
    same((first @ w).mean(), w @ m1)
    same((first @ w).mean() - (second @ w).mean(), w @ (m1 - m2))
    same(slope(lambda w: w @ (m1 - m2) + lam * (1 - w @ w), w), (m1 - m2) - 2 * lam * w)
    same(slope(lambda w: unit(w) @ (m1 - m2), m1 - m2), 0)
    assert unit(m1 - m2) @ (m1 - m2) > unit(w) @ (m1 - m2)


@checks(
    "fisher",
    "s_k^2 = ∑_{n ∈ C_k} (y_n - m_k)^2",
    "J(w) = frac{(m_1 - m_2)^2}{s_1^2 + s_2^2}",
    "(w^T d)^2 = w^T (d d^T) w",
    "(m_1 - m_2)^2 = w^T S_B w",
    "S_B = (m_1 - m_2)(m_1 - m_2)^T",
    "s_1^2 + s_2^2 = w^T S_W w",
    "S_W = ∑_k ∑_{n ∈ C_k} (x_n - m_k)(x_n - m_k)^T",
    "J(w) = frac{w^T S_B w}{w^T S_W w}",
    "∇(w^T S w) = 2Sw",
    "∇J ∝ (w^T S_W w) S_B w - (w^T S_B w) S_W w",
    "(w^T S_B w) S_W w = (w^T S_W w) S_B w",
    "S_B w = (m_1 - m_2) underbrace{(m_1 - m_2)^T w}",
    "w ∝ S_W^{-1}(m_1 - m_2)",
)
def test_fishers_direction_is_the_peak_of_j(rng):
    groups, w = classes(rng), rng.normal(size=D)
    gap, S_W = gap_and_within(groups)
    S_B = np.outer(gap, gap)

    def top(w):
        return ((groups[0] @ w).mean() - (groups[1] @ w).mean()) ** 2

    def bottom(w):
        return sum(((x @ w - (x @ w).mean()) ** 2).sum() for x in groups)

    def J(w):
        return top(w) / bottom(w)

    between, within = w @ S_B @ w, w @ S_W @ w
    same([top(w), bottom(w)], [between, within])
    same(J(w), between / within, J(3 * w))
    same(slope(bottom, w), 2 * S_W @ w)
    same(slope(J, w), 2 * (within * S_B @ w - between * S_W @ w) / within**2)
    same(S_B @ w, gap * (gap @ w))
    best = unit(inv(S_W) @ gap)
    same((best @ S_B @ best) * S_W @ best, (best @ S_W @ best) * S_B @ best)
    same(J(best), eigh(S_B, S_W)[0].max())
    same(slope(J, null_space([gap])[:, 0]), 0)  # the trough is flat too
    axis = eigh(S_W)[1][:, 1]  # a gap along an axis of the ellipse is not turned
    along(inv(S_W) @ axis, axis)


@checks(
    "fisher-threshold",
    "σ_k^2 = s_k^2/N_k",
    "= frac{1}{sqrt{2π} σ_k} exp{-frac{(y - m_k)^2}{2σ_k^2}}",
    "N_1 N(y_0 | m_1, σ_1^2) = N_2 N(y_0 | m_2, σ_2^2)",
    "w_0 = -y_0",
)
def test_the_cut_where_the_scaled_bells_meet_errs_least(rng):
    groups = rng.normal(2, 0.7, 23), rng.normal(-2, 1.3, 14)
    N, m = np.array([len(y) for y in groups]), np.array([y.mean() for y in groups])
    sigma = np.sqrt([((y - y.mean()) ** 2).sum() for y in groups] / N)
    same(np.array([gaussian.fit(y) for y in groups]), np.c_[m, sigma])

    def bells(y):
        return np.exp(-((y - m) ** 2) / (2 * sigma**2)) / (np.sqrt(2 * np.pi) * sigma)

    def mistakes(y):
        return N[0] * gaussian.cdf(y, m[0], sigma[0]) + N[1] * gaussian.sf(y, m[1], sigma[1])

    y0 = brentq(lambda y: (N * bells(y)) @ [1, -1], *m)
    same(bells(y0), gaussian.pdf(y0, m, sigma))
    same(slope(mistakes, y0), 0)
    assert mistakes(y0) < min(mistakes(y0 - 0.1), mistakes(y0 + 0.1))


@checks(
    "fisher-least-squares",
    "E = ½ ∑_n (w^T x_n + w_0 - t_n)^2",
    "∑_n (w^T x_n + w_0 - t_n) = 0",
    "∑_n (w^T x_n + w_0 - t_n) x_n = 0",
)
def test_the_derivatives_of_the_squared_error(rng):
    X = np.vstack(classes(rng))
    w, w0, t = rng.normal(size=D), rng.normal(), rng.normal(size=len(X))
    same(slope(lambda w0: ((X @ w + w0 - t) ** 2).sum() / 2, w0), (X @ w + w0 - t).sum())
    same(slope(lambda w: ((X @ w + w0 - t) ** 2).sum() / 2, w), (X @ w + w0 - t) @ X)


@checks(
    "fisher-least-squares",
    "∑_n t_n = N_1 frac{N}{N_1} - N_2 frac{N}{N_2} = 0",
    "w_0 = -w^T m",
    "m = frac{1}{N}(N_1 m_1 + N_2 m_2)",
    "∑_n (x_n - m)(x_n - m)^T w = ∑_n t_n (x_n - m)",
    "frac{N}{N_1} N_1 m_1 - frac{N}{N_2} N_2 m_2 = N(m_1 - m_2)",
    "(x_n - m)^T = S_W + ∑_k N_k (m_k - m)(m_k - m)^T",
    "m_1 - m = frac{N_2}{N}(m_1 - m_2)",
    "m_2 - m = -frac{N_1}{N}(m_1 - m_2)",
    "(m_k - m)^T = frac{N_1 N_2^2 + N_2 N_1^2}{N^2} S_B = frac{N_1 N_2}{N} S_B",
    "(S_W + frac{N_1 N_2}{N} S_B) w = N(m_1 - m_2)",
    "S_W w = c(m_1 - m_2)",
    "c = N - frac{N_1 N_2}{N}(m_1 - m_2)^T w",
    "That number is always positive",
    "Any two different targets give this direction",
    "w ∝ S_W^{-1}(m_1 - m_2)",
)
def test_least_squares_finds_fishers_direction(rng):
    groups = classes(rng)
    (rows, T), (gap, S_W), (N1, N2) = design(groups), gap_and_within(groups), map(len, groups)
    X, N, (m1, m2) = rows[:, 1:], N1 + N2, (x.mean(axis=0) for x in groups)
    m, t, spokes = X.mean(axis=0), T @ [N / N1, -N / N2], within_and_between(groups)[1]
    w0, *w = lstsq(rows, t)[0]
    same(t.sum(), N1 * N / N1 - N2 * N / N2, 0)
    same(w0, -(m @ w))
    same(m, (N1 * m1 + N2 * m2) / N)
    same(scatter(X) @ w, t @ (X - m), N / N1 * N1 * m1 - N / N2 * N2 * m2, N * gap)
    same([m1 - m, m2 - m], [N2 / N * gap, -N1 / N * gap])
    S_B = np.outer(gap, gap)
    same(spokes, (N1 * N2**2 + N2 * N1**2) / N**2 * S_B, N1 * N2 / N * S_B)
    for x in groups:  # the cross terms
        same(sum(np.outer(row - x.mean(axis=0), x.mean(axis=0) - m) for row in x), 0)
    same(scatter(X), S_W + spokes)
    same((S_W + N1 * N2 / N * S_B) @ w, N * gap)
    same(S_W @ w, (N - N1 * N2 / N * gap @ w) * gap)
    assert N - N1 * N2 / N * gap @ w > 0
    along(np.array(w), solve(S_W, gap))
    other_targets = T @ np.sort(rng.normal(size=2))[::-1]
    along(lstsq(rows, other_targets)[0][1:], solve(S_W, gap))


@checks(
    "scatter",
    "m_k = frac{1}{N_k} ∑_{n ∈ C_k} x_n",
    "S_W = ∑_k S_k",
    "S_k = ∑_{n ∈ C_k} (x_n - m_k)(x_n - m_k)^T",
    "S_T = ∑_n (x_n - m)(x_n - m)^T",
    "m = frac{1}{N} ∑_k N_k m_k",
    "S_B = ∑_k N_k (m_k - m)(m_k - m)^T",
    "S_T = S_W + S_B",
)
def test_all_scatter_is_within_or_between(rng):
    groups = classes(rng, SIZES)
    X, (S_W, S_B) = np.vstack(groups), within_and_between(groups)
    same(X.mean(axis=0), sum(len(x) * x.mean(axis=0) for x in groups) / len(X))
    same(scatter(X), S_W + S_B)
    (N1, N2, _), (gap, _) = SIZES, gap_and_within(groups)
    same(within_and_between(groups[:2])[1], N1 * N2 / (N1 + N2) * np.outer(gap, gap))


def criterion(groups, W):
    s_W, s_B = within_and_between([x @ W for x in groups])
    return np.trace(inv(s_W) @ s_B)


@checks(
    "fisher-classes",
    "y = W^T x",
    "μ_k = W^T m_k",
    "s_W = W^T S_W W",
    "s_B = W^T S_B W",
    "J(W) = Tr{s_W^{-1} s_B} = Tr{(W^T S_W W)^{-1} W^T S_B W}",
    "Tr{A^{-1} s_W^{-1} s_B A} = Tr{s_W^{-1} s_B}",
    "s_W → A^T s_W A",
    "s_B → A^T s_B A",
    "each divided by its eigenvalue's square root",
    "s_W = I",
    "J = Tr{s_B}",
    "adds v^T S_B v to J, and has v^T S_W v = 1",
)
def test_mixing_the_axes_leaves_j_unchanged(rng):
    groups, W, A = classes(rng, SIZES), rng.normal(size=(D, 2)), rng.normal(size=(2, 2))
    S_W, S_B = within_and_between(groups)
    s_W, s_B = within_and_between([x @ W for x in groups])
    same((groups[0] @ W).mean(axis=0), W.T @ groups[0].mean(axis=0))
    same([s_W, s_B], [W.T @ S_W @ W, W.T @ S_B @ W])
    same(solve(*within_and_between([x @ W @ A for x in groups])), inv(A) @ inv(s_W) @ s_B @ A)
    same(np.array(within_and_between([x @ W @ A for x in groups])), [A.T @ s_W @ A, A.T @ s_B @ A])
    values, vectors = eigh(s_W)
    V = W @ (vectors / np.sqrt(values))
    same(V.T @ S_W @ V, np.eye(2))
    J = np.trace(inv(W.T @ S_W @ W) @ W.T @ S_B @ W)
    same(criterion(groups, W), J, criterion(groups, W @ A), sum(v @ S_B @ v for v in V.T))
    same(J, np.trace(V.T @ S_B @ V))


@checks("iris", "S_B v = λ S_W v")
@checks(
    "fisher-classes",
    "L = v^T S_B v + λ(1 - v^T S_W v)",
    "∇L = 2(S_B v - λ S_W v) = 0",
    "v^T S_B v = λ v^T S_W v = λ",
    "v_i^T S_W v_j = 0",
    "J = ∑_{kept} λ_i",
    "J = λ_1 = #",
    "J = λ_1 + λ_2",
    "∑_k N_k (m_k - m) = 0",
)
def test_j_is_the_sum_of_at_most_k_minus_one_eigenvalues(rng):
    groups, v, lam = classes(rng, SIZES), rng.normal(size=D), rng.normal()
    S_W, S_B = within_and_between(groups)
    same(slope(lambda v: v @ S_B @ v + lam * (1 - v @ S_W @ v), v), 2 * (S_B @ v - lam * S_W @ v))
    values, V = (found[..., ::-1] for found in eigh(S_B, S_W))
    same(inv(S_W) @ S_B @ V, values * V)
    same([V.T @ S_W @ V, V.T @ S_B @ V], [np.eye(D), np.diag(values)])
    for kept in (1, 2):
        best = criterion(groups, V[:, :kept])
        same(best, values[:kept].sum())
        same(slope(lambda W: criterion(groups, W), V[:, :kept], 1e-6), 0)
        assert all(criterion(groups, W) < best for W in rng.normal(size=(10, D, kept)))
    same(sum(len(x) * (x.mean(axis=0) - np.vstack(groups).mean(axis=0)) for x in groups), 0)
    assert matrix_rank(S_B) == len(groups) - 1
    same(values[2:], 0)
    same(criterion(groups, np.eye(D)), values[:2].sum())


@checks("iris", "S_T v = λ v")
def test_the_first_principal_axis_has_most_total_scatter(rng):
    X = np.vstack(classes(rng, SIZES))
    centred = X - X.mean(axis=0)
    v = np.linalg.svd(centred)[2][0]
    same(scatter(X) @ v, norm(centred @ v) ** 2 * v)
    assert all(norm(centred @ unit(u)) < norm(centred @ v) for u in rng.normal(size=(50, D)))
