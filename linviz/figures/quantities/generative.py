"""The quantities that the generative models share: Bayes' theorem, term by term (PRML §4.2)."""

import numpy as np

from linviz.figures.quantities.probe import at_probe, place
from linviz.figures.quantities.quantity import Quantity, of_class
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array
from linviz.models.generative import Densities, GenerativeFit


def _densities(snapshot: Snapshot) -> Densities:
    return snapshot.fit_as(GenerativeFit).densities


def priors(snapshot: Snapshot) -> Array:
    return _densities(snapshot).priors


def log_likelihood(snapshot: Snapshot) -> float:
    return _densities(snapshot).log_likelihood(snapshot.fit.data)


def _log_densities(snapshot: Snapshot) -> Array:
    return _densities(snapshot).log_density(place(snapshot))[:, 0]


def densities(snapshot: Snapshot) -> Array:
    """(K,) p(x | C_k) at the probe."""
    return np.exp(_log_densities(snapshot))


def log_joint(snapshot: Snapshot) -> Array:
    """(K,) a_k (4.63) at the probe."""
    return _log_densities(snapshot) + np.log(priors(snapshot))


QUANTITIES = (
    Quantity("pi", r"p(\mathcal{C}_k)", "The prior of each class", priors, is_answer=False),
    Quantity(
        "pi1", r"p(\mathcal{C}_1)", "The prior of the first class",
        lambda s: priors(s)[0], None, of_class(0), is_answer=False,
    ),
    Quantity(
        "pi2", r"p(\mathcal{C}_2)", "The prior of the second class",
        lambda s: priors(s)[1], None, of_class(1), is_answer=False,
    ),
    Quantity(
        "prior_log_odds", r"\ln \frac{p(\mathcal{C}_1)}{p(\mathcal{C}_2)}",
        "The log odds of the first class against the second, before x is seen",
        lambda s: np.log(priors(s)[0] / priors(s)[1]), is_answer=False,
    ),
    at_probe(
        "density", r"p(\mathbf{x} \mid \mathcal{C}_k)", "The density of each class at the probe",
        densities,
    ),
    at_probe(
        "density1", r"p(\mathbf{x} \mid \mathcal{C}_1)",
        "The density of the first class at the probe", lambda s: densities(s)[0], of_class(0),
    ),
    at_probe(
        "density2", r"p(\mathbf{x} \mid \mathcal{C}_2)",
        "The density of the second class at the probe", lambda s: densities(s)[1], of_class(1),
    ),
    at_probe(
        "joint", r"p(\mathbf{x}, \mathcal{C}_k)", "Density times prior for each class at the probe",
        lambda s: np.exp(log_joint(s)),
    ),
    at_probe(
        "p_x", r"p(\mathbf{x})", "The density of all the classes together at the probe",
        lambda s: np.exp(log_joint(s)).sum(),
    ),
    at_probe(
        "a_k", "a_k", "The logarithm of density times prior for each class at the probe", log_joint
    ),
    Quantity(
        "log_likelihood", r"\ln p(\mathbf{t}, \mathbf{X})",
        "The log-likelihood of the points and their labels", log_likelihood,
    ),
)  # fmt: skip
