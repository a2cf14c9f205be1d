"""The decision stage (PRML 1.5): from posteriors to a choice. It needs no refit."""

from dataclasses import dataclass

import numpy as np

from linviz.models.data import Array
from linviz.models.settings import ClassMatrix, Number, Values

DECISION_SETTINGS = (
    Number(
        "reject", "Reject below", 0.0,
        "Make no decision where the largest posterior is below this",
        (0, 1), slider=(0, 1), shared=True,
    ),
    ClassMatrix(
        "loss", "Loss matrix", None,
        "The cost of each choice (column) for each true class (row); the least expected loss wins",
        shared=True,
    ),
)  # fmt: skip

TINY = 1e-300  # about where floating point gives out


@dataclass(frozen=True, eq=False)
class Rule:
    loss: Array | None = None  # (K, K); None costs every mistake the same
    reject: float = 0.0

    @staticmethod
    def of(settings: Values, classes: tuple[int, ...]) -> "Rule":
        loss = settings.get("loss")
        if loss is not None:
            loss = np.array(loss)[np.ix_(classes, classes)]
            if np.array_equal(loss, 1 - np.eye(len(classes))):
                loss = None
        return Rule(loss, settings.get("reject", 0.0))

    @property
    def is_plain(self) -> bool:
        """Whether it simply takes the largest posterior."""
        return self.loss is None and not self.reject

    def preferences(self, log_posteriors: Array) -> Array:
        """(K, N) largest where the expected loss Σ_k L_kj p(C_k | x) (1.81) is least.

        It is minus a logarithm, which keeps boundaries sharp far from the data.
        """
        assert self.loss is not None
        # A cost that is paid whatever the choice decides nothing, and would swamp small ones.
        regret = self.loss - self.loss.min(axis=1, keepdims=True)
        expected = regret.T @ np.exp(log_posteriors)
        log_expected = np.log(np.maximum(expected, TINY))
        # Where two choices both cost too little for a float, only logarithms tell them apart.
        if (lost := np.count_nonzero(expected < TINY, axis=0) > 1).any():
            log_regret = np.log(regret, out=np.full(regret.shape, -1 / TINY), where=regret > 0)
            terms = log_regret[:, :, None] + log_posteriors[:, None, lost]
            log_expected[:, lost] = np.logaddexp.reduce(terms, axis=0)
        return -log_expected

    def leads(self, log_posteriors: Array) -> Array:
        """How far each posterior's log odds lie above the reject threshold's."""
        log_p = np.minimum(log_posteriors, -TINY)
        threshold = min(self.reject, 1 - 1e-16)
        return log_p - np.log(-np.expm1(log_p)) - np.log(threshold / (1 - threshold))

    def doubt(self, log_posteriors: Array) -> Array:
        """(N,) how far the best class falls short of the threshold."""
        shortfall = -self.leads(log_posteriors.max(axis=0))
        return shortfall - 1e-12  # rounding must not reject a posterior equal to the threshold
