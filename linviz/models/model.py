"""What a model is given, what it returns, and how it is declared."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from linviz.models.classifier import Classifier
from linviz.models.data import Array, Data, Mask
from linviz.models.linear import LinearClassifier
from linviz.models.settings import Setting, Values
from linviz.text import message, tr, translating


class Status(StrEnum):
    OK = "ok"
    TOO_FEW_CLASSES = "too-few-classes"
    SINGULAR = "singular"
    NO_DIRECTION = "no-direction"
    SEPARABLE = "separable"
    NOT_SEPARABLE = "not-separable"
    STEP_LIMIT = "step-limit"


ADVICE = {
    Status.OK: "",
    Status.TOO_FEW_CLASSES: message(
        "Fewer than two classes have points, so there is nothing to fit; "
        "add points of another class."
    ),
    Status.SINGULAR: message(
        "The points are too few for these features, or too lined up, to invert their spread, so "
        "a small ridge was added; add points elsewhere."
    ),
    Status.NO_DIRECTION: message(
        "The classes have the same mean, so no direction is better than another; "
        "move a class, or try other features."
    ),
    Status.SEPARABLE: message(
        "The classes are separable, so without a penalty the weights grow without "
        "limit; raise the penalty λ or let the classes overlap."
    ),
    Status.NOT_SEPARABLE: message(
        "No boundary of this kind separates the classes, so the perceptron can "
        "never converge; move a point, or try other features."
    ),
    Status.STEP_LIMIT: message(
        "The run stopped at its step limit before converging; allow more steps."
    ),
}


class Approach(StrEnum):
    DISCRIMINANT = message("Discriminant functions")
    GENERATIVE = message("Generative models")
    DISCRIMINATIVE = message("Discriminative models")
    CONTRAST = message("For contrast")


@dataclass(frozen=True, eq=False)
class Fit:
    """A finished fit, as plain data. A model with working to show returns a subclass.

    Fits are kept for undo, so none holds an array for every point besides those in `data`.
    """

    data: Data  # the points that it used
    classifier: Classifier | None  # None only with too few classes
    status: Status = Status.OK
    notes: tuple[str, ...] = ()  # whatever was regularised, dropped or capped
    advice: str = ""  # replaces the status's usual sentence
    support: Callable[[Array], Mask] | None = None  # where the model is defined, if not everywhere
    hint: str = ""  # the one of its notes that names a setting that would do better
    is_guess: bool = False  # its parameters were chosen by hand; see guessing.py

    @property
    def sentence(self) -> str:
        return self.advice or tr(ADVICE[self.status])

    @property
    def is_iterative(self) -> bool:
        """Whether it is a run, even one that needed no step."""
        return False

    @property
    def steps(self) -> int:
        return 0

    def at(self, step: int) -> Classifier:
        """The classifier after so many steps. It is quick, however many points there are."""
        assert self.classifier is not None
        return self.classifier

    def standard_errors(self) -> Array | None:
        """Shaped like the final weights, where the model has such a thing."""
        return None


@dataclass(frozen=True, eq=False)
class LinearFit(Fit):
    classifier: LinearClassifier

    def at(self, step: int) -> LinearClassifier:
        return self.classifier


@dataclass(frozen=True, eq=False)
class Task:
    data: Data
    settings: Values
    # The fit of a moment ago, while a point is being dragged. A model may start from it, and must
    # not solve a linear programme. The full fit follows on release.
    preview: Fit | None = None
    playhead: int | None = None  # the step on show, which even a preview must get right
    part: int | None = None  # which of several two-class problems this is, if it is one

    def __getitem__(self, key: str) -> Any:
        return self.settings[key]

    def random(self) -> np.random.Generator:
        return np.random.default_rng([self.settings["seed"], self.part or 0])


@translating("title", "remark", formula="latex")
@dataclass(frozen=True)
class Formula:
    title: str
    latex: str
    equation: str = ""  # its number in PRML
    remark: str = ""  # where it differs from the book's


@translating("title", "two_class_title")
@dataclass(frozen=True)
class Model:
    id: str
    title: str
    approach: Approach
    fit: Callable[[Task], Fit]
    formula: Formula
    settings: tuple[Setting, ...] = ()
    # Whether a step is shown as a point, then its correction, then the boundary's swing.
    animates_updates: bool = False
    two_class_title: str = ""  # if part of its title is only about more classes
