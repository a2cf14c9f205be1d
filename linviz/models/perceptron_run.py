"""The record of a perceptron's run, and what can be measured on it (PRML §4.1.7)."""

from dataclasses import dataclass, replace

import numpy as np

from linviz.caching import cached
from linviz.jobs import checkpoint
from linviz.models import separability
from linviz.models.blocks import blocks, some_of
from linviz.models.classifier import margins
from linviz.models.data import Array, Data, Ints
from linviz.models.features import Basis
from linviz.models.linear import LinearClassifier
from linviz.models.model import LinearFit

POINTS, SCORES = 2048, 65_536  # points at a time, and scores at a time over several steps


@dataclass(frozen=True, eq=False)
class Run:
    basis: Basis
    has_bias: bool
    rate: float
    unit_path: Array  # (T + 1, R, M): w/η, as it was trained, before any update and after each
    points: Ints  # (T,) the mistake behind each update
    converged: bool
    cycle_start: int | None  # the earlier step that the last one repeats
    pocket: Ints | None = None  # for each step, the first so far with the fewest mistakes

    @property
    def steps(self) -> int:
        return len(self.points)

    @property
    def is_joint(self) -> bool:
        return self.unit_path.shape[1] > 1

    def weights(self, step: int) -> Array:
        """(R, M)."""
        return self.rate * self.unit_path[step]

    def reported_step(self, step: int) -> int:
        """The step itself, or the one whose weights the pocket holds by then."""
        return step if self.pocket is None else int(self.pocket[step])

    def reported(self, step: int) -> Array:
        return self.weights(self.reported_step(step))

    def features(self, x: Array) -> Array:
        """(N, M), with zeros in place of the constant if the bias is off."""
        phi = self.basis(x)
        phi[:, 0] = self.has_bias
        return phi

    def margins(self, steps: Ints, phi: Array, y: Ints, first: int = 0) -> Array:
        """(len(steps), len(y)), where ≤ 0 is a mistake, for the points from the `first` on."""
        values = self.rate * margins(self.unit_path[steps] @ phi.T, y)
        # Training summed in another order, which can round a tie the other way; its verdict stands.
        rows = np.flatnonzero(steps < self.steps)
        columns = self.points[steps[rows]] - first
        here = (columns >= 0) & (columns < len(y))
        updated = rows[here], columns[here]
        values[updated] = np.minimum(values[updated], 0)
        return values

    def steps_at_a_time(self, n_points: int) -> int:
        return SCORES // (min(n_points, POINTS) * self.unit_path.shape[1])

    def with_pocket(self, data: Data) -> "Run":
        phi, best = self.features(data.x), len(data) + 1
        counts = np.zeros(self.steps + 1, dtype=np.int64)
        for some in blocks(len(counts), self.steps_at_a_time(len(data))):
            checkpoint(some.start / len(counts))
            steps = np.arange(some.start, some.stop)
            for block in blocks(len(data), POINTS):
                values = self.margins(steps, phi[block], data.y[block], block.start)
                counts[steps] += np.count_nonzero(values <= 0, axis=1)
                steps = steps[counts[steps] < best]  # the others have lost already
                if not len(steps):
                    break
            best = min(best, counts[some].min())
        improved = np.diff(np.minimum.accumulate(counts), prepend=0) < 0
        return replace(self, pocket=np.maximum.accumulate(improved * np.arange(len(counts))))


@dataclass(frozen=True, eq=False, kw_only=True)
class PerceptronFit(LinearFit):
    run: Run

    @property
    def is_iterative(self) -> bool:
        return True

    @property
    def steps(self) -> int:
        return self.run.steps

    def at(self, step: int) -> LinearClassifier:
        if step >= self.steps:
            return self.classifier
        return LinearClassifier(self.run.basis, self.run.reported(step))

    def phi(self, n: int) -> Array:
        """(M,) one point's features."""
        return self.run.features(self.data.x[n : n + 1])[0]

    def margins(self, step: int, block: slice) -> Array:
        """Of a block of the points."""
        phi = self.run.features(self.data.x[block])
        return self.run.margins(np.array([step]), phi, self.data.y[block], block.start)[0]

    def margin(self, step: int, n: int) -> float:
        """Worked out in its usual block, so that a tie rounds as it does in `mistakes`."""
        start = n - n % POINTS
        return float(self.margins(step, slice(start, start + POINTS))[n - start])

    def mistakes(self, step: int, most: int) -> Ints:
        """The scene's numbers for them. The search stops once it has more than `most`."""
        rows, parts = self.data.rows, blocks(len(self.data), POINTS)
        return some_of((rows[block][self.margins(step, block) <= 0] for block in parts), most)

    def measure(self, steps: Ints) -> tuple[Ints, Array]:
        """The number of mistakes and the criterion E_P (4.54) at each of the steps."""
        run, data = self.run, self.data
        mistakes, criterion = np.zeros(len(steps), dtype=np.int64), np.zeros(len(steps))
        for block in blocks(len(data), POINTS):
            phi = run.features(data.x[block])
            for some in blocks(len(steps), run.steps_at_a_time(len(data))):
                values = run.margins(steps[some], phi, data.y[block], block.start)
                mistakes[some] += np.count_nonzero(values <= 0, axis=1)
                criterion[some] -= np.minimum(values, 0).sum(axis=1)
        return mistakes, criterion

    def changed_rows(self, step: int) -> list[int]:
        """Those that this update changed: the one row, or the true class's and its best rival's."""
        if not self.run.is_joint:
            return [0]
        n = self.run.points[step - 1]
        scores = self.run.unit_path[step - 1].dot(self.phi(n))
        scores[self.data.y[n]] = -np.inf
        return [int(self.data.y[n]), int(scores.argmax())]

    def radius(self) -> float:
        """R, the largest ‖φ‖."""
        return float(np.linalg.norm(self.run.features(self.data.x), axis=1).max())

    @cached
    def widest_margin(self) -> tuple[Array, float]:
        """The (M,) unit weights that separate two classes best, and their margin γ."""
        signed = self.run.features(self.data.x) * self.data.signs()[:, None]
        return separability.widest_margin(signed)
