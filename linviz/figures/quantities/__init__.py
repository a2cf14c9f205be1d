"""What each model can put on the board, declared as data. A name is only ever looked up here.

The models' own pictures and panels, in `by_model/`, are built on the same functions.
"""

from functools import cache

from linviz.figures.quantities import (
    bayesian_logistic,
    common,
    convexity,
    decision,
    exponential_family,
    fisher,
    gaussian,
    guess,
    least_squares,
    likelihood,
    manual,
    measurements,
    naive_bayes,
    neighbours,
    perceptron,
    probe,
    roc,
    studies,
    svm,
    truth,
    weights,
    widest_margin,
)
from linviz.figures.quantities.quantity import Quantity
from linviz.models.model import Model

_SHARED = (common, weights, probe, measurements, roc, truth, studies)
COMMON = tuple(each for part in _SHARED for each in part.QUANTITIES)
# A model's own quantities. One of these replaces a common one that has the same name.
OWN: dict[str, tuple[Quantity, ...]] = {
    "manual": (*manual.QUANTITIES, *convexity.QUANTITIES),
    "least-squares": (*least_squares.QUANTITIES, *guess.OF_A_LINE),
    "fisher": fisher.QUANTITIES,
    "perceptron": (*perceptron.QUANTITIES, *widest_margin.QUANTITIES),
    "gaussian": (*gaussian.QUANTITIES, *guess.OF_GAUSSIANS),
    "naive-bayes": naive_bayes.QUANTITIES,
    "exponential-family": exponential_family.QUANTITIES,
    "logistic": (*likelihood.LOGISTIC, *guess.OF_A_LINE),
    "probit": likelihood.PROBIT,
    "bayesian-logistic": bayesian_logistic.QUANTITIES,
    "svm": (*svm.QUANTITIES, *guess.OF_A_LINE),
    "neighbours": neighbours.QUANTITIES,
}


def quantities_of(model: Model) -> dict[str, Quantity]:
    """By name, the model's own first."""
    return _by_name(model.id, any(setting.key == "loss" for setting in model.settings))


@cache
def _by_name(model_id: str, has_decision_stage: bool) -> dict[str, Quantity]:
    own = {quantity.name: quantity for quantity in OWN.get(model_id, ())}
    shared = (*COMMON, *decision.QUANTITIES) if has_decision_stage else COMMON
    return own | {each.name: each for each in shared if each.name not in own}
