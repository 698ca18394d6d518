"""One Newton step, in the coefficients, the first threshold, and the gaps, which stay ≥ 0."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack
from scipy.optimize import nnls
from scipy.sparse.linalg import LinearOperator, cg

from surrogates.arrays import Floats
from surrogates.ordinal.losses import Derivatives


class Quadratic:
    """The second-order model of the objective at a point."""

    def __init__(
        self, found: Derivatives, X: Floats, penalty: Floats, point: Floats, damping: float
    ) -> None:
        d, count = X.shape[1], len(found.hessian)
        sums, ones = np.tri(count), np.ones(count)  # thresholds = sums @ gaps
        self._X, self._gaps, self._penalty = X, point[d + 1 :], penalty + damping
        self._curvature = np.maximum(found.shift @ ones, 0)
        self._mixed = -(found.shift.T @ X).T @ sums
        self._corner = sums.T @ found.hessian @ sums + damping * np.eye(count)
        slopes = penalty * point[:d] - (found.gradient @ ones) @ X
        self.gradient: Floats = np.concatenate([slopes, np.ones(len(X)) @ found.gradient @ sums])

    def exact_step(self) -> Floats:
        """To the least point at which no gap is negative."""
        d, gaps = len(self._penalty), self._gaps
        rooted = self._X * np.sqrt(self._curvature)[:, None]
        hessian = np.zeros((len(self.gradient),) * 2)  # only its upper triangle is read
        hessian[:d, :d] = rooted.T @ rooted + np.diag(self._penalty)
        hessian[:d, d:], hessian[d:, d:] = self._mixed, self._corner
        factor = _cholesky(hessian)
        # The model is ‖factor·step − target‖²/2. The factor is triangular, so the gaps come first.
        target = lapack.dtrtrs(factor, -self.gradient, trans=1)[0]
        step: Floats = lapack.dtrtrs(factor, target)[0]
        free = d + 1
        if (gaps + step[free:] < 0).any():
            corner = factor[free:, free:]
            moved = nnls(corner, target[free:] + corner @ gaps, maxiter=50 * len(gaps))[0]
            step[free:] = moved - gaps
            rest = target[:free] - factor[:free, free:] @ step[free:]
            step[:free] = lapack.dtrtrs(factor[:free, :free], rest)[0]
        return step

    def rough_step(self, X: NDArray[np.float32], iterations: int) -> Floats | None:
        """By conjugate gradients, which need no Hessian. None if so many are not enough.

        The features come in single precision, which halves the cost and is ample for the step.
        A closed gap stays closed unless the gradient opens it. Another may come out negative.
        """
        d = len(self._penalty)
        moving = np.append(True, (self._gaps > 0) | (self.gradient[d + 1 :] < 0))
        mixed, corner = self._mixed[:, moving], self._corner[np.ix_(moving, moving)]
        factor, diagonal = _cholesky(corner), self._penalty + self._curvature.sum() + 1e-300

        def times(v: Floats) -> Floats:
            pulls = self._curvature * (X @ v[:d].astype(X.dtype))
            top = pulls.astype(X.dtype) @ X + self._penalty * v[:d] + mixed @ v[d:]
            return np.concatenate([top, v[:d] @ mixed + corner @ v[d:]])

        def nearly_solve(v: Floats) -> Floats:  # the features have about unit variance
            return np.concatenate([v[:d] / diagonal, lapack.dpotrs(factor, v[d:])[0]])

        kept = np.append(np.ones(d, dtype=bool), moving)
        shape, step = (int(kept.sum()),) * 2, np.zeros(len(kept))
        hessian, inverse = (LinearOperator(shape, f, dtype=float) for f in (times, nearly_solve))
        step[kept], short = cg(
            hessian, -self.gradient[kept], rtol=0.1, maxiter=iterations, M=inverse
        )
        return None if short else step


def _cholesky(matrix: Floats) -> Floats:
    # Features may be collinear, and the loss may be flat in a threshold.
    damping = 1e-11 * matrix.diagonal() + 1e-15 * matrix.diagonal().max() + 1e-300
    for _ in range(8):
        factor: Floats
        factor, failed = lapack.dpotrf(matrix + np.diag(damping))
        if not failed:
            return factor
        damping *= 100
    raise ValueError("the fit overflowed: scale down the weights or the loss")
