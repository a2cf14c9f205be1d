"""Every quantity worked out again from the raw points, with nothing from linviz.

Each function gives a dictionary by name. A name that is left out has no value in that case.
"""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from scipy import linalg, optimize, special, stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from statsmodels.discrete.discrete_model import Probit
from statsmodels.tools.numdiff import approx_fprime, approx_hess

from tests.models.samples import design
from tests.scikit import penalised_logistic

PROBE = np.array([2.0, 1.0])


@dataclass
class Case:
    x: np.ndarray
    y: np.ndarray
    settings: dict = field(default_factory=dict)
    step: int | None = None

    def __post_init__(self):
        self.k = self.y.max() + 1
        self.groups = [self.x[self.y == k] for k in range(self.k)]
        self.counts = np.bincount(self.y)
        self.means = np.array([group.mean(axis=0) for group in self.groups])
        self.one_hot = np.eye(self.k)[self.y]
        self.phi = self.features(self.x)

    def features(self, x):
        return design(np.atleast_2d(x), self.settings.get("features", "linear"))


def squeezed(weights):
    """(M, R) → (M,) if there is one score."""
    return weights[:, 0] if weights.shape[1] == 1 else weights


def of_points(case):
    return {
        "N": len(case.y), "N1": len(case.groups[0]), "N2": len(case.groups[1]), "K": int(case.k),
        "T": case.one_hot, "m": case.x.mean(axis=0), "m1": case.means[0], "m2": case.means[1],
        "means": case.means.T, "x": PROBE,
    }  # fmt: skip


def of_choices(case, chosen, scores=None):
    """−1 is no choice. With two classes, the `scores` favour the first."""
    values = {
        "accuracy": np.mean(chosen == case.y),
        "mistakes": int(np.sum((chosen != case.y) & (chosen >= 0))),
        "undecided": int(np.sum(chosen < 0)),
        "confusion": confusion_matrix(case.y, chosen, labels=range(case.k)),
    }
    if case.k > 2:
        return values
    positives, negatives = chosen[case.y == 0], chosen[case.y == 1]
    return values | {
        "false_positives": int(np.sum(negatives == 0)),
        "false_negatives": int(np.sum(positives == 1)),
        "false_positive_rate": np.mean(negatives == 0),
        "true_positive_rate": np.mean(positives == 0),
        "auc": roc_auc_score(case.y == 0, scores.round(12)),
    }


def of_weights(case, weights, features=None):
    """(M, R)."""
    features = features or case.features
    scores, a = features(case.x) @ weights, (features(PROBE) @ weights)[0]
    one = weights.shape[1] == 1
    chosen = (scores[:, 0] < 0).astype(int) if one else scores.argmax(axis=1)
    values = of_points(case) | of_choices(case, chosen, scores[:, 0]) | {
        "w": squeezed(weights[1:]), "w0": weights[0, 0] if one else weights[0], "W_tilde": weights,
        "w_norm": np.linalg.norm(weights[1:]), "M": len(weights), "Phi": features(case.x),
        "phi": features(PROBE)[0], "a": a[0] if one else a, "y": a[0] if one else a,
    }  # fmt: skip
    if not one:
        gap = weights[:, 0] - weights[:, 1]
        return values | {"w_gap": gap[1:], "w0_gap": gap[0]}
    values |= {"w_tilde": weights[:, 0], "boundary": 0.0}
    if np.array_equal(features(case.x), design(case.x)):
        values |= _of_line(case, weights[0, 0], weights[1:, 0])
    return values


def _of_line(case, bias, w):
    def nearest(x):  # the shortest move that brings the score to zero
        return x + np.linalg.lstsq(w[None, :], [-bias - w @ x])[0]

    origin, middle = np.zeros(2), nearest(case.x.mean(axis=0))
    along = np.array([-w[1], w[0]]) / np.linalg.norm(w) * np.sqrt(case.x.var(axis=0).mean())
    return {
        "offset": np.linalg.norm(nearest(origin)) * -np.sign(bias),
        "x_perp": nearest(PROBE),
        "r": np.linalg.norm(PROBE - nearest(PROBE)) * np.sign(bias + w @ PROBE),
        "x_A": middle + along, "x_B": middle - along, "x_AB": 2 * along,
    }  # fmt: skip


def with_decisions(case, values, posteriors):
    """`posteriors` maps (N, 2) points to (N, K)."""
    loss = np.array(case.settings.get("loss", 1 - np.eye(case.k)), dtype=float)
    theta = case.settings.get("reject", 0.0)
    (p,), everywhere = posteriors(PROBE[None, :]), posteriors(case.x)
    chosen = np.where(everywhere.max(axis=1) < theta, -1, (everywhere @ loss).argmin(axis=1))
    values = values | of_choices(case, chosen, everywhere[:, 0]) | {
        "posterior": p, "posterior1": p[0], "posterior2": p[1], "y": p[0] if case.k == 2 else p,
        "expected_loss": p @ loss, "L": loss, "theta": theta,
    }  # fmt: skip
    if case.k == 2:
        values["threshold"] = optimize.brentq(lambda p: np.diff([p, 1 - p] @ loss)[0], 0, 1)
    if {"loss", "reject"} & set(case.settings):
        values.pop("boundary", None)
    return values


def manual(case):
    values = _by_hand(case)
    return values | {f"region{k + 1}": values["confusion"][:, k].sum() for k in (0, 1)}


def _in_one_region(case, weights):
    regions = (case.x[(case.phi @ weights).argmax(axis=1) == k] for k in range(weights.shape[1]))
    inside = next(points for points in regions if len(points) > 1)
    a, b = max(combinations(inside, 2), key=lambda ends: np.linalg.norm(ends[0] - ends[1]))
    y_a, y_b = design(np.array([a, b])) @ weights
    return {
        "inside_A": a, "inside_B": b, "x_hat": (a + b) / 2,
        "y_A": y_a, "y_B": y_b, "y_hat": (y_a + y_b) / 2,
    }  # fmt: skip


def _by_hand(case):
    weights = np.array(case.settings["weights"], dtype=float).T
    values = of_weights(case, weights)
    if weights.shape[1] == 1:
        return values
    if case.settings["multiclass"] == "scores":
        return values | _in_one_region(case, weights)
    wins, votes = case.phi @ weights >= 0, np.zeros((len(case.y), case.k))
    for won, (first, second) in zip(wins.T, combinations(range(case.k), 2), strict=True):
        votes[np.arange(len(won)), np.where(won, first, second)] += 1
    del values["w_gap"], values["w0_gap"]
    return values | of_choices(case, np.where(votes.max(axis=1) > 1, votes.argmax(axis=1), -1))


def _scatter(case, w=None):
    phi = case.phi[:, 1:]
    groups = [phi[case.y == k] for k in range(case.k)]
    gap = groups[0].mean(axis=0) - groups[1].mean(axis=0)
    within = sum(len(group) * np.cov(group.T, bias=True) for group in groups)
    total = len(phi) * np.cov(phi.T, bias=True)
    between = np.outer(gap, gap) if case.k == 2 else total - within
    values = {"S_W": within, "S_B": between, "S_T": total, "gap": gap}
    return values if w is None else values | {"projected_gap": gap @ w, "S_B_w": between @ w}


def least_squares(case):
    x, (n1, n2), n = case.phi, case.counts[:2], len(case.y)
    coded = case.settings.get("coding") == "fisher"
    t = np.where(case.y == 0, n / n1, -n / n2)[:, None] if coded else case.one_hot
    regression = LinearRegression().fit(x[:, 1:], t)
    w, y = np.vstack([regression.intercept_, regression.coef_.T]), regression.predict(x[:, 1:])
    values = of_weights(case, w[:, :1] - w[:, 1:] if w.shape[1] == 2 else w) | {
        "X_tilde": x, "T": t, "XtX": x.T @ x, "XtT": x.T @ t, "X_dagger": linalg.pinv(x),
        "W_tilde": w, "Y": y, "residuals": y - t, "E_D": np.trace((y - t).T @ (y - t)) / 2,
        "y_min": y.min(), "y_max": y.max(),
    }  # fmt: skip
    if not coded:
        values["outside"] = sum(not all(0 <= output <= 1 for output in row) for row in y)
        values |= {"y_k": regression.predict(case.features(PROBE)[:, 1:])[0], "y_sum": 1.0}
    if case.k > 2:
        return values | _scatter(case)
    values |= {"t1": n / n1, "t2": -n / n2, "projected_m": np.mean(x[:, 1:] @ values["w"])}
    return values | _scatter(case, values["w"])


def fisher(case):
    values = _scatter(case)
    values["S_W_inv"] = linalg.inv(values["S_W"])
    return values | (_one_axis if case.k == 2 else _several_axes)(case, values)


def _one_axis(case, scatter):
    def project(w):
        return [case.phi[case.y == k, 1:] @ w for k in (0, 1)]

    def criterion(w):  # (4.25)
        first, second = project(w)
        return (first.mean() - second.mean()) ** 2 / (case.counts @ [first.var(), second.var()])

    def lead(y):
        first, second = (len(z) * stats.norm.pdf(y, z.mean(), z.std()) for z in project(w))
        return first - second

    best = linalg.solve(scatter["S_W"], scatter["gap"])
    w = scatter["gap"] if case.settings.get("direction") == "means" else best
    w = w / np.linalg.norm(w)
    m1, m2 = (z.mean() for z in project(w))
    s1, s2 = (((z - z.mean()) ** 2).sum() for z in project(w))
    threshold = optimize.brentq(lead, m2, m1)
    values = of_weights(case, np.append(-threshold, w)[:, None]) | _scatter(case, w) | {
        "J": criterion(w), "gradient": approx_fprime(w, criterion, centered=True), "w_fisher": best,
        "projected_m1": m1, "projected_m2": m2, "s1_squared": s1, "s2_squared": s2,
        "between": (m1 - m2) ** 2, "within": s1 + s2, "variances": np.array([s1, s2]) / case.counts,
        "threshold": threshold, "W": w[:, None], "kept": 1,
    }  # fmt: skip
    return values | ({"angle": np.degrees(np.arctan(w[1] / w[0])) % 180} if len(w) == 2 else {})


def _several_axes(case, scatter):
    eigenvalues, vectors = linalg.eigh(scatter["S_B"], scatter["S_W"])
    eigenvalues, kept = eigenvalues[::-1][: case.k - 1], case.settings.get("dimensions", case.k - 1)
    axes = vectors[:, ::-1][:, :kept]
    axes = axes / np.linalg.norm(axes, axis=0) * np.sign([max(v, key=abs) for v in axes.T])
    # Gaussians with a shared covariance in the projection, about the mean of the scaled features.
    n, middle = len(case.y), case.x.mean(axis=0)
    centres = (case.means - middle) @ axes
    slopes = linalg.solve(axes.T @ scatter["S_W"] @ axes / n, centres.T)
    bias = np.log(case.counts / n) - 0.5 * (centres.T * slopes).sum(axis=0) - middle @ axes @ slopes
    return of_weights(case, np.vstack([bias, axes @ slopes])) | {
        "J": eigenvalues[:kept].sum(), "eigenvalues": eigenvalues, "W": axes, "kept": int(kept),
    }  # fmt: skip


def perceptron(case):
    eta, phi, y = case.settings.get("rate", 1.0), case.phi, case.y
    t, rows = 1 - 2 * y, np.arange(len(y))

    def leads(w):
        scores = phi @ w
        if case.k == 2:
            return t * scores[:, 0]
        return scores[rows, y] - np.where(case.one_hot, -np.inf, scores).max(axis=1)

    def criterion(w):
        return -np.minimum(leads(w.reshape(phi.shape[1], -1)), 0).sum()

    path, points, n = [np.zeros((phi.shape[1], 1 if case.k == 2 else case.k))], [], 0
    while leads(w := path[-1]).min() <= 0:
        if leads(w)[n] <= 0:
            rival = np.where(case.one_hot[n], -np.inf, phi[n] @ w).argmax()
            signs = [t[n]] if case.k == 2 else case.one_hot[n] - np.eye(case.k)[rival]
            path.append(w + eta * np.outer(phi[n], signs))
            points.append(n)
        n = (n + 1) % len(y)
    before, after, n = path[case.step - 1], path[case.step], points[case.step - 1]
    shown = after
    if case.settings.get("pocket"):
        shown = min(path[: case.step + 1], key=lambda w: np.sum(leads(w) <= 0))
    values = of_weights(case, shown) | {
        "step": case.step, "steps": len(points), "eta": eta, "n": n + 1, "phi_n": phi[n],
        "update": squeezed(after - before), "w_before": squeezed(before),
        "w_after": squeezed(after), "score_before": leads(before)[n],
        "score_after": leads(after)[n], "mistakes": int(np.sum(leads(shown) <= 0)),
        "mistakes_before": int(np.sum(leads(before) <= 0)), "E_P": criterion(shown),
        "E_P_before": criterion(before),
        "harmed": int(np.sum((leads(before) > 0) & (leads(after) <= 0))),
    }  # fmt: skip
    if case.k > 2:
        return values
    constraint = {"type": "ineq", "fun": lambda w: t * (phi @ w) - 1}
    shortest = optimize.minimize(lambda w: w @ w, 0 * phi[0], constraints=constraint, tol=1e-12).x
    radius, gamma = max(map(np.linalg.norm, phi)), 1 / np.linalg.norm(shortest)
    widest = SVC(kernel="linear", C=1e8, tol=1e-9).fit(phi[:, 1:], y)
    return values | {
        "margin": leads(shown).min() / np.linalg.norm(shown[1:]),
        "widest_margin": 1 / np.linalg.norm(widest.coef_),
        "t_n": int(t[n]), "gradient": approx_fprime(shown[:, 0], criterion, centered=True),
        "R": radius, "gamma": gamma, "bound": (radius / gamma) ** 2,
    }  # fmt: skip


def _by_bayes(case, log_density, weights, features=None):
    """`log_density` maps (N, 2) points to (N, K). The (M, K) weights leave out the priors."""
    priors = np.array(case.settings.get("priors", case.counts), dtype=float)
    priors /= priors.sum()
    weights = weights + np.outer(np.eye(len(weights))[0], np.log(priors))
    density = np.exp(log_density(PROBE[None, :])[0])

    def posteriors(x):
        joint = np.exp(log_density(x)) * priors
        return joint / joint.sum(axis=1, keepdims=True)

    values = of_weights(case, weights[:, :1] - weights[:, 1:] if case.k == 2 else weights, features)
    return with_decisions(case, values, posteriors) | {
        "pi": priors, "pi1": priors[0], "pi2": priors[1],
        "prior_log_odds": special.logit(priors[0] / priors[:2].sum()),
        "density": density, "density1": density[0], "density2": density[1],
        "joint": density * priors, "p_x": density @ priors, "a_k": np.log(density * priors),
        "log_likelihood": (case.one_hot * (log_density(case.x) + np.log(priors))).sum(),
    }  # fmt: skip


def gaussian(case):
    kind, mu = case.settings.get("covariance", "shared"), case.means
    spreads = [np.cov(group.T, bias=True) for group in case.groups]
    pooled = np.cov((case.x - mu[case.y]).T, bias=True)
    sigmas = {
        "shared": [pooled] * case.k,
        "per-class": spreads,
        "diagonal": [np.diag(group.var(axis=0)) for group in case.groups],
    }[kind]
    normals = [stats.multivariate_normal(*pair) for pair in zip(mu, sigmas, strict=True)]

    def log_density(x):
        return np.column_stack([normal.logpdf(x) for normal in normals])

    def quadratic(x):
        return design(np.atleast_2d(x), "quadratic")

    if kind == "shared":
        slopes = linalg.solve(pooled, mu.T)
        values = _by_bayes(case, log_density, np.vstack([-(slopes * mu.T).sum(axis=0) / 2, slopes]))
        values |= {"Sigma": pooled, "Sigma_inv": linalg.inv(pooled)}
    else:
        weights = np.linalg.lstsq(quadratic(case.x), log_density(case.x))[0]
        values = _by_bayes(case, log_density, weights, quadratic)
    in_sigma = {"shared": 3, "per-class": 3 * case.k, "diagonal": 2 * case.k}[kind]
    return values | {
        "mu": mu.T, "mu1": mu[0], "mu2": mu[1], "gap": mu[0] - mu[1], "S": pooled,
        "Sigma1": sigmas[0], "Sigma2": sigmas[1], "S1": spreads[0], "S2": spreads[1],
        "quadratic_term": np.array([-PROBE @ linalg.solve(sigma, PROBE) / 2 for sigma in sigmas]),
        "parameters": int(mu.size + in_sigma + case.k - 1),
    }  # fmt: skip


def naive_bayes(case):
    alpha, cells = case.settings.get("smoothing", 1.0), np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
    cuts = [case.settings.get(f"threshold{i + 1}", case.x[:, i].mean()) for i in (0, 1)]
    model = BernoulliNB(alpha=alpha).fit(case.x > cuts, case.y)
    mu = np.exp(model.feature_log_prob_)

    def of_bits(b):
        return model.predict_joint_log_proba(b) - model.class_log_prior_

    def features(x):
        return design(1.0 * (np.atleast_2d(x) > cuts))

    weights = np.linalg.lstsq(design(cells), of_bits(cells))[0]
    counts = np.array([[((g > cuts) == b).all(axis=1).sum() for g in case.groups] for b in cells])
    return _by_bayes(case, lambda x: of_bits(x > cuts), weights, features) | {
        "threshold1": cuts[0], "threshold2": cuts[1], "b": np.greater(PROBE, cuts).astype(int),
        "mu": mu.T, "mu1": mu[0], "mu2": mu[1], "alpha": alpha, "counts": counts,
        "observed": counts / case.counts, "product": np.exp(of_bits(cells)),
    }  # fmt: skip


def exponential_family(case):
    family, m = case.settings.get("family", "gaussian"), case.means
    s = case.settings.get("scale", 1.0)
    if family == "gaussian":
        deviation = (case.x - m[case.y]).std()
        natural, s = m / deviation, s * deviation
        log_p, log_h = stats.norm(s * natural, s).logpdf, stats.norm.logpdf(0)
    elif family == "exponential":
        natural, log_p, log_h = -1 / m, stats.expon(scale=s * m).logpdf, 0
    else:
        natural, log_p, log_h = np.log(m), stats.poisson(m).logpmf, 0

    def log_density(x):
        return log_p(x[:, None, :]).sum(axis=2)

    log_g = log_density(np.zeros((1, 2)))[0] - 2 * (log_h - np.log(s))  # (4.84) at x = 0
    return _by_bayes(case, log_density, np.vstack([log_g, natural.T / s])) | {
        "lambda": natural.T, "lambda1": natural[0], "lambda2": natural[1], "s": s, "log_g": log_g,
    }  # fmt: skip


class _Error:
    """Of weights laid end to end, a class after another. Its derivatives are finite differences."""

    def __init__(self, case, link, strengths):
        self.case, self.link, self.strengths = case, link, strengths
        self.zero = np.zeros(len(strengths) * (1 if case.k == 2 else case.k))

    def matrix(self, w):
        return w.reshape(-1, len(self.strengths)).T

    def posteriors(self, w, x):
        a = self.case.features(x) @ self.matrix(w)
        return self.link(np.hstack([a, -a])) if self.case.k == 2 else special.softmax(a, axis=1)

    def by_point(self, w):
        return -np.log((self.posteriors(w, self.case.x) * self.case.one_hot).sum(axis=1))

    def cross_entropy(self, w):
        return self.by_point(w).sum()

    def penalty(self, w):
        return (self.strengths @ self.matrix(w) ** 2).sum() / 2

    def __call__(self, w):
        return self.cross_entropy(w) + self.penalty(w)

    def gradient(self, w, function=None):
        return approx_fprime(w, function or self, 1e-5, centered=True)

    def hessian(self, w):
        return approx_hess(w, self, 1e-4)


def _descent(case, error, steps, order, minimum):
    """The run's length and its random order are given. Without a step, it is at the `minimum`."""
    solver, eta = case.settings.get("solver", "newton"), case.settings.get("rate")
    values, w, n = {"step": case.step or steps, "steps": steps}, error.zero, len(case.y)
    for step in range(case.step or steps):
        before = w
        if solver == "newton":
            w = w - linalg.pinv(error.hessian(w), rtol=1e-6) @ error.gradient(w)
        elif solver == "gradient":
            w, values["eta"] = w - eta * error.gradient(w), eta
        else:
            values |= {"eta": eta / np.sqrt(step // n + 1), "n": int(order[step]) + 1}
            share = error.gradient(w, lambda w, i=order[step]: error.by_point(w)[i])
            w = w - values["eta"] * (share + error.gradient(w, error.penalty) / n)
    w = w if case.step else minimum()
    y, t = error.posteriors(w, case.x), case.one_hot
    y, t = (y[:, 0], t[:, 0]) if case.k == 2 else (y, t)
    columns = {
        "gradient": error.gradient(w), "gradient_before": error.gradient(before),
        "cross_entropy_gradient": error.gradient(w, error.cross_entropy),
        "w_before": before, "w_after": w, "update": w - before,
    }  # fmt: skip
    values |= {name: squeezed(error.matrix(value)) for name, value in columns.items()}
    return w, values | of_weights(case, error.matrix(w)) | {
        "t": t, "Y": y, "residuals": y - t, "cross_entropy": error.cross_entropy(w),
        "likelihood": np.exp(-error.by_point(w)).prod(), "penalty": error.penalty(w),
        "E": error(w), "E_before": error(before), "H": error.hessian(w),
        "H_before": error.hessian(before), "curvatures": linalg.svdvals(error.hessian(w)),
    }  # fmt: skip


def _regression(case, link, steps, order, minimum):
    strength = case.settings.get("penalty", 1.0)
    error = _Error(case, link, strength * (np.arange(case.phi.shape[1]) > 0))
    w, values = _descent(case, error, steps, order, minimum)
    if strength == 0:
        values["standard_errors"] = np.sqrt(np.diag(linalg.inv(error.hessian(w))))
    return with_decisions(case, values, lambda x: error.posteriors(w, x)) | {"lambda": strength}


def logistic(case, steps, order):
    def minimum():
        penalty = case.settings.get("penalty", 1.0) or 1e-30
        model = penalised_logistic(penalty, solver="newton-cg", tol=1e-10).fit(
            case.phi[:, 1:], case.y
        )
        return np.column_stack([model.intercept_, model.coef_]).ravel() * (-1 if case.k == 2 else 1)

    values, d = _regression(case, special.expit, steps, order, minimum), case.phi.shape[1] - 1
    values["D"] = d
    if case.k > 2:
        counts = (case.k - 1) * (d + 1), case.k * d + len(np.triu_indices(d)[0]) + case.k - 1
        return values | {"parameters": int(counts[0]), "gaussian_parameters": int(counts[1])}
    return values | {
        "parameters": d + 1, "gaussian_parameters": d * (d + 5) // 2 + 1,
        "sigma_slope": stats.logistic.pdf(values["a"]), "R": values["Y"] * (1 - values["Y"]),
    }  # fmt: skip


def probit(case, steps, order):
    def minimum():
        return Probit(1 - case.y, case.phi).fit(disp=False).params

    return _regression(case, special.ndtr, steps, order, minimum)


def bayesian_logistic(case, steps, order):
    alpha = case.settings.get("precision", 1.0)
    error = _Error(case, special.expit, np.full(case.phi.shape[1], alpha))

    def minimum():
        model = penalised_logistic(alpha, fit_intercept=False, solver="newton-cg", tol=1e-10)
        return -model.fit(case.phi, case.y).coef_[0]

    w, values = _descent(case, error, steps, order, minimum)
    covariance = linalg.inv(error.hessian(w))

    def moments(x):
        phi = case.features(x)
        variance = np.diag(phi @ covariance @ phi.T)
        return phi @ w, variance, (1 + np.pi * variance / 8) ** -0.5

    def posteriors(x):
        mean, _, kappa = moments(x)
        return special.expit(np.outer(kappa * mean, [1, -1]))

    (mean,), (variance,), (kappa,) = moments(PROBE)
    return with_decisions(case, values, posteriors) | {
        "alpha": alpha, "S_N": covariance, "deviations": np.sqrt(np.diag(covariance)),
        "mu_a": mean, "sigma_a_squared": variance, "kappa": kappa, "kappa_mu": kappa * mean,
        "predictive": special.expit(kappa * mean), "y_map": special.expit(mean),
        "R": values["Y"] * (1 - values["Y"]),
    }  # fmt: skip


def svm(case):
    cost, t = case.settings.get("cost", 1.0), 1.0 - 2 * case.y
    model = SVC(kernel="linear", C=cost, tol=1e-10).fit(case.phi[:, 1:], t)
    w, slacks = model.coef_[0], np.maximum(1 - t * model.decision_function(case.phi[:, 1:]), 0)
    slacks[slacks < 1e-5] = 0  # libsvm keeps its kernel in single precision
    return of_weights(case, np.append(model.intercept_, w)[:, None]) | {
        "C": cost, "t": t, "margin": 1 / np.linalg.norm(w), "support_vectors": len(model.support_),
        "slacks": slacks, "slack_sum": slacks.sum(), "penalty": w @ w / 2,
        "E": cost * slacks.sum() + w @ w / 2,
    }  # fmt: skip


def neighbours(case):
    k = case.settings.get("k", 5)
    model = KNeighborsClassifier(k, algorithm="brute").fit(case.x, case.y)
    (distances,), (rows,) = model.kneighbors(PROBE[None, :])
    values = with_decisions(case, of_points(case), model.predict_proba)
    p = values["posterior"]
    values["a"] = p[0] - p[1] if case.k == 2 else p
    return values | {
        "k": k, "counts": np.bincount(case.y[rows], minlength=case.k), "radius": distances.max(),
        "V": np.pi * distances.max() ** 2,
    }  # fmt: skip
