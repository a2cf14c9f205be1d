"""The truth as one of a scene's settings, so that it is undone, saved and set by a beat."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from linviz.models.data import Array, Ints
from linviz.models.settings import Renumbering, Setting, never
from linviz.models.truth import Source, Truth
from linviz.scene.limits import MAX_COORDINATE
from linviz.scene.view import Limits
from linviz.text import tr

LEAST_VARIANCE, MOST_VARIANCE = 1e-100, 1e64
MOST_CORRELATION = 1 - 1e-9

_Coordinate = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_Entry = Annotated[float, msgspec.Meta(ge=-MOST_VARIANCE, le=MOST_VARIANCE)]


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    mean: tuple[_Coordinate, _Coordinate]
    covariance: tuple[tuple[_Entry, _Entry], tuple[_Entry, _Entry]]
    prior: Annotated[float, msgspec.Meta(ge=0, le=1e100)] = 1.0
    shape: Literal["gaussian", "pair", "outliers", "ring", "arc", "folded"] = "gaussian"
    reach: tuple[tuple[_Coordinate, _Coordinate], tuple[_Coordinate, _Coordinate]] = Source.reach


@dataclass(frozen=True)
class TruthSetting(Setting):
    def _convert(self, raw: Any, class_names: Sequence[str]) -> Truth:
        if isinstance(raw, tuple) and all(isinstance(each, Source) for each in raw):
            raw = self.dump(raw, class_names)
        try:
            plain = msgspec.json.decode(raw) if isinstance(raw, str) else raw
            stored = msgspec.convert(plain, list[_Stored])
        except (msgspec.MsgspecError, RecursionError):
            raise ValueError from None
        truth = tuple(Source(*msgspec.structs.astuple(each)) for each in stored)
        if len(truth) != len(class_names) or not is_sound(truth):
            raise ValueError
        return tuple(with_changes(source) for source in truth)

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr(
            "{key} must list {count} classes, each with a mean, a symmetric and positive definite "
            "covariance, and a prior that is above 0 for at least two of them.",
            count=len(class_names),
            key=typed["key"],
        )

    def dump(self, value: Any, class_names: Sequence[str]) -> Any:
        def stored(source: Source) -> dict[str, object]:
            shaped = () if source.shape == "gaussian" else ("shape", "reach")
            return {key: getattr(source, key) for key in ("mean", "covariance", "prior", *shaped)}

        return value and [stored(source) for source in value]

    def renumbered(self, value: Any, classes: Renumbering) -> Any:
        """A new class never occurs, until the truth is drawn again."""
        unknown = Source(value[0].mean, value[0].covariance, prior=0.0)
        truth = tuple(unknown if k is None else value[k] for k in classes)
        return truth if is_sound(truth) else None


TRUTH = TruthSetting(
    "truth", "The truth", None, "The distribution that the points came from",
    applies=never, shared=True,
)  # fmt: skip


def is_sound(truth: Truth) -> bool:
    def is_invertible(source: Source) -> bool:
        (a, b), (c, d) = source.covariance
        (p, q), (r, s) = source.reach
        if not LEAST_VARIANCE <= min(a, d) <= max(a, d) <= MOST_VARIANCE:
            return False
        scale, can_fold = (a * d) ** 0.5, source.shape != "folded" or abs(p * s - q * r) > 1e-100
        return abs(b - c) <= 1e-9 * scale and abs(b) < MOST_CORRELATION * scale and can_fold

    is_near = all(max(map(abs, source.mean)) <= MAX_COORDINATE for source in truth)
    largest = max(source.prior for source in truth)
    is_scaled = all(not source.prior or source.prior > 1e-100 * largest for source in truth)
    occurring = sum(source.prior > 0 for source in truth)
    return occurring >= 2 and is_near and is_scaled and all(map(is_invertible, truth))


def gaussians_like(points: Array, labels: Ints, n_classes: int, view: Limits) -> Truth:
    """A start for drawing by hand. A class with too few points gets a round one, in the view."""
    low, high = np.reshape(view, (2, 2)).T
    spread = (high - low) / (2 * max(n_classes, 4) + 1)
    counts, sources = np.bincount(labels, minlength=n_classes), []
    shares = np.where(counts > 0, counts, max(counts.max(), 1))
    for k, prior in enumerate(shares / shares.sum()):
        x, angle = points[labels == k], np.pi * (1 - 2 * k / n_classes)
        mean = (low + high) / 2 + (high - low) / 5 * [np.cos(angle), np.sin(angle)]
        mean = np.clip(x.mean(axis=0) if len(x) else mean, -MAX_COORDINATE, MAX_COORDINATE)
        source = Source.of(mean, np.diag(spread**2), prior)
        if len(x) > 2:
            fitted = Source.of(mean, np.cov(x.T, bias=True), prior)
            source = fitted if is_sound((fitted, fitted)) else source
        sources.append(source)
    return tuple(sources)


def with_changes(source: Source, **changes: Any) -> Source:
    """They may be arrays."""
    return Source.of(**(asdict(source) | changes))
