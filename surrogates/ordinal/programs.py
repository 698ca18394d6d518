"""The hinge loss and the absolute deviation have kinks, and are fitted as quadratic programs."""

import warnings

import clarabel  # type: ignore[import-untyped]
import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from surrogates.arrays import Floats
from surrogates.ordinal.losses import ThresholdLoss


class Program:
    """Minimises Σ cost·max(slope·r, r) + Σ penalty·coef²/2, where r = offset − rows·(coef, rest).

    The entries of `rest` are kept in order.
    """

    def __init__(
        self, rows: sparse.sparray, d: int, offsets: Floats, costs: Floats, slope: float
    ) -> None:
        self._d, self._unknowns, self._unit = d, rows.shape[1], costs.mean() if len(costs) else 1
        shape = (self._unknowns - d - 1, self._unknowns)
        order = np.eye(*shape, k=d) - np.eye(*shape, k=d + 1)
        slack = -sparse.eye_array(len(costs))
        blocks = [[-rows, slack], [None, slack], [sparse.csr_array(order), None]]
        self._matrix = sparse.block_array(blocks, format="csc")
        self._matrix.eliminate_zeros()
        self._limits = np.concatenate([-offsets, np.zeros(len(costs) + len(order))])
        # max(slope·r, r) is slope·r + (1 − slope)·max(0, r), which needs the dense rows only once.
        self._costs = np.concatenate([-slope * costs @ rows, (1 - slope) * costs]) / self._unit

    def solve(self, penalty: Floats) -> tuple[Floats, Floats]:
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_threads = False, 1
        settings.tol_gap_abs = settings.tol_gap_rel = 1e-9
        settings.reduced_tol_gap_abs = settings.reduced_tol_gap_rel = 1e-6  # for AlmostSolved
        size, diagonal = len(self._costs), np.arange(self._d)
        square = sparse.csc_array((penalty / self._unit, (diagonal, diagonal)), (size, size))
        cones = [clarabel.NonnegativeConeT(len(self._limits))]
        found = clarabel.DefaultSolver(
            square, self._costs, self._matrix, self._limits, cones, settings
        ).solve()
        if str(found.status) not in ("Solved", "AlmostSolved"):
            message = f"the fit stopped short of the optimum ({found.status}): change l2"
            warnings.warn(message, ConvergenceWarning, 2)
        point = np.array(found.x[: self._unknowns])
        return point[: self._d], np.maximum.accumulate(point[self._d :])


def hinge_program(loss: ThresholdLoss, X: Floats, weights: Floats) -> Program:
    """The rest are the thresholds."""
    row, threshold = np.nonzero(loss.costs)
    picks = sparse.eye_array(loss.costs.shape[1], format="csr")[threshold]
    alpha = sparse.hstack([sparse.csr_array(-X)[row], picks], format="csr")
    margins = alpha.multiply(loss.signs[row, threshold, None])
    costs = weights[row] * loss.costs[row, threshold]
    return Program(margins, X.shape[1], np.ones(len(row)), costs, slope=0)


def deviation_program(targets: Floats, X: Floats, weights: Floats) -> Program:
    """The rest is the intercept."""
    rows = sparse.csr_array(np.column_stack([X, np.ones(len(X))]))
    return Program(rows, X.shape[1], targets, weights, slope=-1)
