"""The quantities that take many fits. Each has a value while its picture is shown and complete."""

from collections.abc import Callable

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
    return np.array([studies.errors_of(outcome).true for outcome in samples(snapshot)])


def _is_sampling(snapshot: Snapshot) -> bool:
    return len(samples(snapshot)) < studies.SAMPLES


def _best(name: str, symbol: str, meaning: str, key: Callable[[Snapshot], str]) -> Quantity:
    """The value of a setting with the least true error, or else held-out error."""

    def compute(snapshot: Snapshot) -> float | None:
        errors = errors_against(snapshot, key(snapshot))[:, 2 if is_known(snapshot) else 1]
        return None if np.isnan(errors).any() else values_of(key(snapshot))[errors.argmin()]

    return Quantity(
        name, symbol, meaning, compute,
        is_coming=lambda s: len(errors_against(s, key(s))) < len(values_of(key(s))),
    )  # fmt: skip


def _shows(snapshot: Snapshot, chart: str) -> bool:
    return snapshot.view.enlarged == chart or snapshot.view.layers.get(f"section-{chart}", False)


QUANTITIES = (
    *given(
        shows_samples,
        Quantity(
            "sample_error", r"\mathbb{E}[p(\text{mistake})]",
            "The mean true error of the fits to many samples, while they are shown",
            lambda s: _sample_errors(s).mean(), is_coming=_is_sampling,
        ),
        Quantity(
            "sample_spread", r"\text{sd}[p(\text{mistake})]",
            "The standard deviation of those errors", lambda s: _sample_errors(s).std(),
            is_coming=_is_sampling,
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
            "The mean true error at each of those sizes",
            lambda s: learning_errors(s, s.outcome.pane).mean(axis=0),
            is_coming=lambda s: len(learning_errors(s, s.outcome.pane)) < studies.REPEATS,
        ),
    ),
    *given(
        lambda s: _shows(s, "degree") and "degree" in s.outcome.settings,
        _best(
            "best_degree", r"M^*", "The degree that does best on new points, while that is charted",
            lambda _: "degree",
        ),
    ),
    *given(
        lambda s: _shows(s, "penalty") and strength_key(s) is not None,
        _best(
            "best_penalty", r"\lambda^*",
            "The penalty, precision or cost that does best on new points, while that is charted",
            lambda s: strength_key(s) or "",
        ),
    ),
)  # fmt: skip
