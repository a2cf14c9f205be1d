"""Each model's own pictures, one file for each."""

from linviz.figures.by_model import (
    bayesian_logistic,
    exponential_family,
    fisher,
    gaussian,
    least_squares,
    likelihood,
    manual,
    naive_bayes,
    neighbours,
    perceptron,
    svm,
)
from linviz.figures.by_model.illustration import Illustration
from linviz.models.model import Model

ILLUSTRATIONS = {
    "manual": manual.ILLUSTRATION,
    "least-squares": least_squares.ILLUSTRATION,
    "fisher": fisher.ILLUSTRATION,
    "perceptron": perceptron.ILLUSTRATION,
    "gaussian": gaussian.ILLUSTRATION,
    "naive-bayes": naive_bayes.ILLUSTRATION,
    "exponential-family": exponential_family.ILLUSTRATION,
    "logistic": likelihood.ILLUSTRATION,
    "probit": likelihood.ILLUSTRATION,
    "bayesian-logistic": bayesian_logistic.ILLUSTRATION,
    "svm": svm.ILLUSTRATION,
    "neighbours": neighbours.ILLUSTRATION,
}


def illustration_for(model: Model) -> Illustration:
    return ILLUSTRATIONS.get(model.id) or Illustration()
