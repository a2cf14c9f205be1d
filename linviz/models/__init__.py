"""The mathematics of PRML chapter 4, in numpy: one file for each model."""

from linviz.errors import refusal
from linviz.models import (
    bayesian_logistic,
    exponential_family,
    fisher,
    gaussian,
    least_squares,
    logistic,
    manual,
    naive_bayes,
    neighbours,
    perceptron,
    probit,
    svm,
)
from linviz.models.guessing import with_guess
from linviz.models.model import Model

MODELS: dict[str, Model] = {
    model.id: with_guess(model)
    for model in (
        manual.MODEL,
        least_squares.MODEL,
        fisher.MODEL,
        perceptron.MODEL,
        gaussian.MODEL,
        naive_bayes.MODEL,
        exponential_family.MODEL,
        logistic.MODEL,
        probit.MODEL,
        bayesian_logistic.MODEL,
        svm.MODEL,
        neighbours.MODEL,
    )
}
DEFAULT_MODEL = "logistic"


def find_model(model_id: str) -> Model:
    if model_id not in MODELS:
        raise refusal(
            "There is no model '{name}'. The models are {known}.",
            name=model_id,
            known=", ".join(MODELS),
        )
    return MODELS[model_id]
