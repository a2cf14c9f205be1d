"""The quantities that take many fits. Each has a value while its picture is shown and complete."""

import numpy as np

from linviz.figures.quantities.quantity import Quantity, given
from linviz.figures.quantities.truth import is_known, truth_of
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array
from linviz.scene import studies
from linviz.scene.fitting import Outcome

SAMPLES_KEY = "many-samples"  # of their layer
DEGREES = tuple(range(1, 9))
PENALTIES = tuple(np.logspace(-4, 3, 15).tolist())
STRENGTHS = ("penalty", "precision", "cost")  # the settings that say how much a model is held back


def can_sample(snapshot: Snapshot) -> bool:
    return is_known(snapshot) and snapshot.fit.classifier is not None


def shows_samples(snapshot: Snapshot) -> bool:
    return snapshot.shows(SAMPLES_KEY, False) and can_sample(snapshot)


def samples(snapshot: Snapshot) -> list[Outcome]:
    """Those that have been fitted so far."""
    return snapshot.results(studies.many_samples(snapshot.scene, snapshot.outcome.pane))


def learning_errors(snapshot: Snapshot, pane: int) -> Array:
    """(repeats so far, sizes)."""
    errors = snapshot.results(studies.learning_curve(snapshot.scene, pane))
    width = len(studies.SIZES_PER_CLASS)
    return np.reshape(errors[: len(errors) // width * width], (-1, width))


def values_of(key: str) -> tuple[float, ...]:
    return DEGREES if key == "degree" else PENALTIES


def errors_against(snapshot: Snapshot, key: str) -> Array:
    """(values so far, 3): on the training points, on those held out, and the true one."""
    study = studies.errors_against(snapshot.scene, snapshot.outcome.pane, key, values_of(key))
    return np.reshape(snapshot.results(study), (-1, 3))


def strength_key(snapshot: Snapshot) -> str | None:
    return next((key for key in STRENGTHS if key in snapshot.outcome.settings), None)


def _sample_errors(snapshot: Snapshot) -> Array:
    if len(fits := samples(snapshot)) < studies.SAMPLES:
        return np.array([np.nan])
    return np.array([studies.errors_of(outcome).true for outcome in fits])


def _mean_errors(snapshot: Snapshot) -> Array | None:
    errors = learning_errors(snapshot, snapshot.outcome.pane)
    return errors.mean(axis=0) if len(errors) == studies.REPEATS else None


def _best(snapshot: Snapshot, key: str) -> float | None:
    """By the true error, or else the held-out one."""
    errors = errors_against(snapshot, key)[:, 2 if is_known(snapshot) else 1]
    is_complete = len(errors) == len(values_of(key)) and not np.isnan(errors).any()
    return values_of(key)[errors.argmin()] if is_complete else None


def _shows(snapshot: Snapshot, chart: str) -> bool:
    return snapshot.view.enlarged == chart or snapshot.view.layers.get(f"section-{chart}", False)


QUANTITIES = (
    *given(
        shows_samples,
        Quantity(
            "sample_error", r"\mathbb{E}[p(\text{mistake})]",
            "The mean true error of the fits to many samples, while they are shown",
            lambda s: _sample_errors(s).mean(),
        ),
        Quantity(
            "sample_spread", r"\text{sd}[p(\text{mistake})]",
            "The standard deviation of those errors", lambda s: _sample_errors(s).std(),
        ),
    ),
    *given(
        lambda s: is_known(s) and _shows(s, "learning"),
        Quantity(
            "learning_sizes", "N", "The sample sizes of the learning curve, while it is shown",
            lambda s: np.array(studies.learning_sizes(truth_of(s))), is_answer=False,
        ),
        Quantity(
            "learning_errors", r"\mathbb{E}[p(\text{mistake})]",
            "The mean true error at each of those sizes", _mean_errors,
        ),
    ),
    *given(
        lambda s: _shows(s, "degree") and "degree" in s.outcome.settings,
        Quantity(
            "best_degree", r"M^*", "The degree that does best on new points, while that is charted",
            lambda s: _best(s, "degree"),
        ),
    ),
    *given(
        lambda s: _shows(s, "penalty") and strength_key(s) is not None,
        Quantity(
            "best_penalty", r"\lambda^*",
            "The penalty, precision or cost that does best on new points, while that is charted",
            lambda s: _best(s, strength_key(s) or ""),
        ),
    ),
)  # fmt: skip
