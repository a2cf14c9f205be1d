"""The geometry of linear scores, and least squares: PRML 4.1.1 to 4.1.3."""

import numpy as np
from numpy.linalg import inv, lstsq, matrix_rank, norm, pinv
from scipy.linalg import null_space

from tests.course.algebra import D, checks, classes, covariance, design, same, slope

SIZES = (11, 7, 16)


@checks(
    "discriminant",
    "y(x) = w^T x + w_0",
    "w^T x_A + w_0 = 0",
    "w^T x_B + w_0 = 0",
    "w^T(x_A - x_B) = 0",
    "frac{w^T x}{‖w‖} = -frac{w_0}{‖w‖}",
    "x = x_⊥ + r frac{w}{‖w‖}",
    "y(x) = w^T x_⊥ + w_0 + r frac{w^T w}{‖w‖} = 0 + r‖w‖",
    "r = frac{y(x)}{‖w‖}",
)
def test_the_score_is_a_signed_distance(rng):
    (w, x), w0 = rng.normal(size=(2, D)), rng.normal()
    x_A, x_B = rng.normal(size=(2, D))
    for place in (x_A, x_B):
        place[0] -= (w @ place + w0) / w[0]
    same(0, w @ x_A + w0, w @ x_B + w0, w @ (x_A - x_B))
    same(w @ x_A / norm(w), -w0 / norm(w))
    plane = null_space([w])
    nearest = x_A + plane @ lstsq(plane, x - x_A)[0]
    r = np.sign(w @ x + w0) * norm(x - nearest)
    same(x, nearest + r * w / norm(w))
    same(w @ x + w0, w @ nearest + w0 + r * (w @ w) / norm(w), r * norm(w))
    same(r, (w @ x + w0) / norm(w))


@checks("plane", "~x = (1, x_1, x_2)^T", "~w = (w_0, w_1, w_2)^T", "y(x) = ~w^T ~x")
def test_the_dummy_input_carries_the_bias(rng):
    (w, x), w0 = rng.normal(size=(2, D)), rng.normal()
    same(np.r_[w0, w] @ np.r_[1, x], w @ x + w0)
    same(slope(lambda x: w @ x + w0, x), w)


@checks("ambiguous", "one against the rest not even then")
def test_three_lines_through_one_point_still_claim_places_twice_or_not_at_all(rng):
    claims = (rng.normal(size=(2000, 2)) @ rng.normal(size=(2, 3)) >= 0).sum(axis=1)
    assert (claims != 1).mean() > 0.45


@checks(
    "convex",
    "y_k(x) = w_k^T x + w_{k0}",
    "(w_k - w_j)^T x + (w_{k0} - w_{j0}) = 0",
    "hat{x} = λ x_A + (1 - λ) x_B",
    "y_k(hat{x}) = λ y_k(x_A) + (1 - λ) y_k(x_B)",
)
def test_regions_are_convex(rng):
    W, w0 = rng.normal(size=(D, 5)), rng.normal(size=5)
    (x_A, x_B), blend = rng.normal(size=(2, 200, D)), rng.uniform(size=(200, 1))
    y_A, y_B, y_hat = (x @ W + w0 for x in (x_A, x_B, blend * x_A + (1 - blend) * x_B))
    same(y_A[:, 1] - y_A[:, 3], x_A @ (W[:, 1] - W[:, 3]) + (w0[1] - w0[3]))
    same(y_hat, blend * y_A + (1 - blend) * y_B)
    together = y_A.argmax(axis=1) == y_B.argmax(axis=1)
    assert together.any()
    same(y_hat.argmax(axis=1)[together], y_A.argmax(axis=1)[together])


@checks(
    "least-squares",
    "y_k(x) = w_k^T x + w_{k0}",
    "y(x) = ~W^T ~x",
    "E = ~X~W - T",
    "Tr{E^T E} = ∑_k ∑_n E_{nk}^2",
    "E_D = ½ Tr{(~X~W - T)^T (~X~W - T)}",
)
def test_the_trace_adds_up_every_squared_miss(rng):
    (X, T), W = design(classes(rng, SIZES)), rng.normal(size=(D + 1, 3))
    scores = np.array([[w[1:] @ x[1:] + w[0] for w in W.T] for x in X])
    same(scores[0], W.T @ X[0])
    E = X @ W - T
    same(E, scores - T)
    same(np.diag(E.T @ E), (E**2).sum(axis=0))
    same(np.trace(E.T @ E) / 2, ((scores - T) ** 2).sum() / 2)


@checks("pseudo-inverse", "∇(w^T A w) = 2Aw", "∇(w^T b) = b")
def test_two_rules_of_matrix_calculus(rng):
    A, (w, b) = covariance(rng), rng.normal(size=(2, D))
    same(slope(lambda w: w @ A @ w, w), 2 * A @ w)
    same(slope(lambda w: w @ b, w), b)


@checks(
    "pseudo-inverse",
    "E_k = ½(~X~w - t)^T (~X~w - t)",
    "E_k = ½ ~w^T ~X^T ~X ~w - ~w^T ~X^T t + ½ t^T t",
    "∇E_k = ~X^T ~X ~w - ~X^T t = 0",
    "~X^T ~X ~W = ~X^T T",
    "# ~W = #",
    "~W = (~X^T ~X)^{-1} ~X^T T = ~X^† T",
    "~X^† ~X = (~X^T ~X)^{-1} ~X^T ~X = I",
    "y(x) = T^T (~X^†)^T ~x",
)
def test_a_zero_gradient_gives_the_pseudo_inverse(rng):
    (X, T), guess = design(classes(rng, SIZES)), rng.normal(size=(D + 1, 3))

    def E(w, t):
        return (X @ w - t) @ (X @ w - t) / 2

    same(sum(map(E, guess.T, T.T)), ((X @ guess - T) ** 2).sum() / 2)
    w, t = guess[:, 0], T[:, 0]
    same(E(w, t), w @ X.T @ X @ w / 2 - w @ X.T @ t + t @ t / 2)
    same(slope(lambda w: E(w, t), w), X.T @ X @ w - X.T @ t)
    W, dagger, x = lstsq(X, T)[0], pinv(X), np.r_[1, rng.normal(size=D)]
    same(X.T @ X @ W, X.T @ T)
    same(W, inv(X.T @ X) @ X.T @ T, dagger @ T)
    same(dagger @ X, inv(X.T @ X) @ X.T @ X, np.eye(D + 1))
    assert not np.allclose(X @ dagger, np.eye(len(X)))
    same(W.T @ x, T.T @ dagger.T @ x)
    X[:, -1] = X[:, :-1] @ rng.normal(size=D)  # all the points on one hyperplane
    assert matrix_rank(X.T @ X) == D


@checks("not-probabilities", "several targets is their average")
def test_squared_error_is_least_at_the_average(rng):
    targets = rng.normal(size=7)
    same(lstsq(np.ones((7, 1)), targets)[0], targets.mean())


@checks("not-probabilities", "y_k(x) ≈ E[t_k | x] = p(C_k | x)")
def test_squared_error_is_least_at_the_posterior(rng):
    posterior, targets = rng.dirichlet(np.ones(3)), np.eye(3)
    same(targets[rng.choice(3, 50_000, p=posterior)].mean(axis=0), posterior, within=0.01)
    same(slope(lambda y: posterior @ ((y - targets) ** 2).sum(axis=1), posterior), 0)


@checks(
    "not-probabilities",
    "a^T t_n + b = 0",
    "a^T y(x) + b = 0",
    "∑_k y_k(x) =",
    "fitting the added targets",
)
def test_the_fit_inherits_a_linear_rule_but_not_the_range(rng):
    (X, T), x = design(classes(rng, SIZES)), np.r_[1, 100 * rng.normal(size=D)]
    y = x @ lstsq(X, T)[0]
    same(y.sum(), 1)
    assert y.min() < 0
    a, b, T = rng.uniform(1, 2, 3), rng.normal(), rng.normal(size=T.shape)
    same(lstsq(X, T)[0].sum(axis=1), lstsq(X, T.sum(axis=1))[0])
    same(lstsq(X, np.ones(len(X)))[0], np.eye(D + 1)[0])
    T[:, 0] -= (T @ a + b) / a[0]
    same(a @ (x @ lstsq(X, T)[0]) + b, 0)
