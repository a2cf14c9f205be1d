"""Each model's task, and its key line by line. A function gives None where it does not apply."""

from collections.abc import Callable

from linviz.files.homework.working import (
    fisher,
    gaussian,
    least_squares,
    logistic,
    manual,
    naive_bayes,
    perceptron,
)
from linviz.files.homework.working.problem import Problem, Working

WORKINGS: dict[str, Callable[[Problem], Working | None]] = {
    "manual": manual.working,
    "least-squares": least_squares.working,
    "fisher": fisher.working,
    "perceptron": perceptron.working,
    "gaussian": gaussian.working,
    "naive-bayes": naive_bayes.working,
    "logistic": logistic.working,
}
