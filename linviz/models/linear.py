"""The generalised linear model y(x) = f(Wφ(x)) (4.3): features, weights and a link f."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

from linviz.caching import cached
from linviz.models.blocks import blockwise
from linviz.models.classifier import Classifier
from linviz.models.data import Array
from linviz.models.export import Code, matrix
from linviz.models.features import Basis
from linviz.models.links import Link


@dataclass(frozen=True, eq=False)
class LinearClassifier(Classifier):
    """One row of weights for two classes, where a score ≥ 0 means the first; else one per class."""

    basis: Basis
    scaled_weights: Array  # (R, M), for the basis's scaled coordinates
    link: Link | None = None  # None for a discriminant, which has no posteriors
    _: KW_ONLY
    # (M,) plotted weights that the book's formula adds to every row. Adding the same to every
    # score changes no decision, but far from the origin these are so large that the differences
    # between the scores would be rounded away. So only what is shown includes them.
    shared_weights: Array | None = None

    @property
    def n_classes(self) -> int:
        return max(2, len(self.scaled_weights))

    @cached
    def weights(self) -> Array:
        """(R, M), for the plotted coordinates."""
        shared = 0.0 if self.shared_weights is None else self.shared_weights
        return self.basis.to_plotted(self.scaled_weights) + shared  # adding zero turns −0 into 0

    def scores(self, x: Array) -> Array:
        """(R, N) a = Wφ(x)."""
        return self.scaled_weights @ self.basis(x).T

    def shown_scores(self, x: Array) -> Array:
        if self.shared_weights is None:
            return self.scores(x)
        return self.scores(x) + self.basis.plotted()(x) @ self.shared_weights

    def activations(self, x: Array) -> Array:
        """What the link is applied to."""
        return self.scores(x)

    @property
    def has_posteriors(self) -> bool:
        return self.link is not None

    @blockwise
    def posteriors(self, x: Array) -> Array:
        assert self.link is not None
        return self.link.posteriors(self.activations(x))

    @blockwise
    def log_posteriors(self, x: Array) -> Array:
        assert self.link is not None
        return self.link.log_posteriors(self.activations(x))

    @property
    def has_linear_preferences(self) -> bool:
        return self.basis.is_linear and self.rule.loss is None

    def on_the_way_from(self, earlier: Self, share: float) -> Self:
        start = earlier.scaled_weights
        return replace(self, scaled_weights=start + share * (self.scaled_weights - start))

    def exported(self) -> dict[str, object]:
        scaled = {"scaled_weights": self.scaled_weights.tolist()} if self.basis.loses_digits else {}
        return {
            "features": list(self.basis.names),
            "weights": self.weights.tolist(),
            "link": self.link.name if self.link else "none",
            **self.basis.exported(),
            **scaled,
        }

    def code(self) -> Code:
        features = self.basis.code()
        columns = f"# Columns: {', '.join(self.basis.names)}"
        weights = self.scaled_weights if self.basis.loses_digits else self.weights
        code = replace(
            self.link.code if self.link else Code(),
            constants=(columns, matrix("W", weights), *features.constants),
            functions=(*features.functions, _SCORES),
        )
        return replace(code, choice=(_BY_SIGN,)) if len(self.weights) == 1 else code


_SCORES = '''def scores(X):
    """A column for each row of W."""
    return features(X) @ W.T'''
_BY_SIGN = "chosen = np.where(scores(X)[:, 0] >= 0, 0, 1)"
