"""What to change when a fit does badly. A value that a hint names is found by trying it."""

from dataclasses import replace

import numpy as np

from linviz.models.features import MOST_BUMPS, Polynomial
from linviz.models.linear import LinearClassifier
from linviz.models.model import Fit, LinearFit, Model, Status, Task
from linviz.models.multiclass import CommitteeFit
from linviz.text import message, plural, tr

MOST_WORK = 30_000  # points × weights, beyond which further fits would be felt
WORTHWHILE = 0.1  # the share of the points that a weaker penalty must put right
WEAKEST = 8  # powers of ten below the present penalty
FEW = 0.05  # the share of mistakes that counts as solved, where classes touch
BLURRED = 1e-4  # rounding error, as a share of a typical score, beyond which it could be seen

ROUNDING_HINT = message(
    "Rounding blurs these scores; remove any far outlier, or use fewer features."
)
_PENALTY_HINTS = {
    "penalty": message(
        "The penalty costs accuracy here: with penalty λ = {value:g}, {correct:,} of "
        "{total:,} points would be right."
    ),
    "precision": message(
        "The prior costs accuracy here: with precision α = {value:g}, {correct:,} of "
        "{total:,} points would be right."
    ),
}


def rounding_hint(fit: LinearFit) -> str:
    """One far point squeezes the rest together, and their scores become sums that nearly cancel."""
    classifier, points = fit.classifier, fit.data.x
    if not isinstance(classifier.basis, Polynomial) or classifier.basis.is_linear:
        return ""
    weights, phi = classifier.scaled_weights, classifier.basis(points[:: len(points) // 50 + 1]).T
    rounding = np.finfo(float).eps * (np.abs(weights) @ np.abs(phi)).max(axis=0)
    is_blurred = rounding > BLURRED * (1 + np.abs(weights @ phi).max(axis=0))
    return tr(ROUNDING_HINT) if is_blurred.mean() > 0.5 else ""


def penalty_hint(model: Model, task: Task, fit: Fit) -> str:
    """Names the strongest penalty that does as well as hardly any, if that is much better."""
    key = next((key for key in _PENALTY_HINTS if task.settings.get(key)), None)
    if key is None or fit.status != Status.OK or not _is_quick(fit):
        return ""
    total, now = len(fit.data), _mistakes(fit)
    if now < WORTHWHILE * total:
        return ""

    def mistakes_with(value: float) -> int:
        settings = {**task.settings, key: value, "solver": "newton"}
        return _mistakes(model.fit(replace(task, settings=settings)))

    values = [float(f"{task[key] / 10**power:.1g}") for power in range(1, WEAKEST + 1)]
    values = [value for value in values if value >= 1e-12]  # the least that can be typed
    if not values or now - (fewest := mistakes_with(values[-1])) < WORTHWHILE * total:
        return ""
    value, left = next((v, count) for v in values if (count := mistakes_with(v)) <= fewest)
    return tr(_PENALTY_HINTS[key], value=value, correct=total - left, total=total)


def bumps_hint(model: Model, task: Task, fit: Fit) -> str:
    """Names the fewest bumps that solve a problem that the automatic ones do not."""
    if task.settings.get("features") != "rbf" or task["centres"] or not _is_quick(fit):
        return ""
    enough = FEW * len(fit.data)
    if fit.steps > 1000 or _mistakes(fit) <= 2 * enough:
        return ""
    for count in range(task["bumps"] + 1, MOST_BUMPS + 1):
        left = _mistakes(model.fit(replace(task, settings={**task.settings, "bumps": count})))
        if left == 0:
            return tr("With {bumps} bumps every point would be right.", bumps=count)
        if left <= enough:
            return plural(
                "With {bumps} bumps only {count} mistake would be left.",
                "With {bumps} bumps only {count} mistakes would be left.",
                left,
                bumps=count,
            )
    return ""


def _is_quick(fit: Fit) -> bool:
    """Whether it can be made several times more without being felt."""
    if not isinstance(fit.classifier, LinearClassifier) or isinstance(fit, CommitteeFit):
        return False
    return len(fit.data) * fit.classifier.scaled_weights.size <= MOST_WORK


def _mistakes(fit: Fit) -> int:
    assert fit.classifier is not None
    return int(np.count_nonzero(fit.classifier.labels(fit.data.x) != fit.data.y))
