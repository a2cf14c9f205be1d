"""The error that the solvers minimise: the cross-entropy over all the points, plus a penalty."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linviz.caching import cached
from linviz.models.blocks import blocks
from linviz.models.data import Array, solve
from linviz.models.links import Expansion, Link

BLOCK = 32_768  # posteriors at a time, which keeps every temporary in the cache


@dataclass(frozen=True, eq=False)
class Objective:
    """E(W) = cross-entropy + ½‖W P‖², for (R, M) weights W."""

    link: Link
    phi: Array  # (N, M)
    targets: Array  # (K, N), one-hot
    penalty: Array  # P, with M rows; √λ times the identity is the book's penalty

    @property
    def zero(self) -> Array:
        n_classes = len(self.targets)
        return np.zeros((1 if n_classes == 2 else n_classes, self.phi.shape[1]))

    def value(self, w: Array) -> float:
        error = sum(self.link.error(a, t) for a, t, _ in self._blocks(w))
        return error + 0.5 * float(((w @ self.penalty) ** 2).sum())

    def gradient(self, w: Array) -> Array:
        gradient = w @ self.penalty @ self.penalty.T
        for a, t, phi in self._blocks(w):
            gradient += self.link.gradient(a, t, phi)
        return gradient

    def expansion(self, w: Array) -> Expansion:
        """E, ∇E and the Hessian, in one pass over the points."""
        penalised = w @ self.penalty
        error, gradient = 0.5 * float(np.vdot(penalised, penalised)), penalised @ self.penalty.T
        hessian = self._penalty_hessian
        for a, t, phi in self._blocks(w):
            part = self.link.expansion(a, t, phi)
            error, gradient, hessian = error + part[0], gradient + part[1], hessian + part[2]
        return error, gradient, hessian

    @cached
    def _penalty_hessian(self) -> Array:
        return kron(np.eye(len(self.zero)), self.penalty @ self.penalty.T)

    def _blocks(self, w: Array) -> Iterator[tuple[Array, Array, Array]]:
        for block in blocks(len(self.phi), BLOCK // len(self.targets)):
            phi = self.phi[block]
            yield w @ phi.T, self.targets[:, block], phi

    @cached
    def whitening(self) -> Array:
        """The (M, M) matrix T for which, with W = U T, E curves about equally along every U.

        Newton's steps are the same in any coordinates, but in these they lose the fewest digits.
        """
        return inverse_of_triangle(triangle(self.phi, 2 * self.penalty.T) / 2).T

    def whitened_by(self, whitening: Array) -> "Objective":
        """The same error as a function of U."""
        return replace(self, phi=(whitening @ self.phi.T).T, penalty=whitening @ self.penalty)

    @cached
    def whitened(self) -> "Objective":
        return self.whitened_by(self.whitening)

    def whitened_expansion(self, w: Array) -> Expansion:
        """At W, with the derivatives taken by U."""
        return self.whitened.expansion(to_whitened(w, self.whitening))


def triangle(phi: Array, above: Array) -> Array:
    """R in the QR factors of Φ with some rows above it, a block of points at a time."""
    for block in blocks(len(phi)):
        above = np.array(np.linalg.qr(np.vstack([above, phi[block]]), mode="r"))
    return above


def inverse_of_triangle(r: Array) -> Array:
    r = r.copy()
    lost = np.flatnonzero(r.diagonal() == 0)  # a huge outlier can round a direction away
    r[lost, lost] = 1e-16 * np.abs(r).max(axis=0)[lost]
    return np.asarray(np.linalg.inv(r), dtype=float)


def to_whitened(w: Array, whitening: Array) -> Array:
    """U = W T⁻¹."""
    return solve(whitening.T, w.T).T


def kron(a: Array, b: Array) -> Array:
    """np.kron, without its overhead on small matrices."""
    return (a[:, None, :, None] * b[:, None]).reshape(len(a) * len(b), -1)
