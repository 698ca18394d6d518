"""Newton's method for a smooth surrogate of α = thresholds − X·coef, with ordered thresholds.

The unknowns are the coefficients, the first threshold, and the gaps to the others, which are ≥ 0.
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from surrogates.arrays import Floats
from surrogates.ordinal.losses import Smooth
from surrogates.ordinal.steps import Quadratic

_STEPS = 500
_MANY = 100  # features, from which conjugate gradients beat the Hessian: at 1,000, five times
_TOLERANCE = 1e-11  # of the decrease that is left, as a share of the objective
_ROUNDING = 1e-7  # a decrease below this share may be lost in the rounding of the sum


def minimise(
    loss: Smooth, X: Floats, weights: Floats, penalty: Floats, coef: Floats, thresholds: Floats
) -> tuple[Floats, Floats]:
    """Minimises Σ weight·loss + Σ penalty·coef²/2, from the given start."""
    d = len(coef)

    def decisions(point: Floats) -> Floats:
        return np.cumsum(point[d:]) - (X @ point[:d])[:, None]

    def objective(point: Floats) -> float:
        with np.errstate(over="ignore", invalid="ignore"):  # such a step is turned down
            return float(weights @ loss.values(decisions(point)) + penalty @ point[:d] ** 2 / 2)

    point = np.concatenate([coef, np.diff(thresholds, prepend=0)])
    value = objective(point)
    floor = 1e-6 * value  # with separable classes and no penalty, the objective tends to 0
    caution = 0.0  # Levenberg's damping, for tails where the loss is nearly linear
    rough = X.astype(np.float32) if d >= _MANY else None
    for _ in range(_STEPS):
        found = loss.derivatives(decisions(point), weights)
        model = Quadratic(found, X, penalty, point, caution * weights.sum())
        step = None if rough is None else model.rough_step(rough, d // 6)
        if step is None:
            rough = None  # the problem is ill conditioned, and will stay so
        if step is None or ((point + step)[d + 1 :] < 0).any():
            step = model.exact_step()
        decrease = float(-model.gradient @ step)
        converged = not caution and decrease <= _TOLERANCE * (value + floor)
        for halvings in range(1 if converged else 60):
            length = 0.5**halvings
            trial = objective(point + length * step)
            if trial <= value - 1e-4 * length * max(decrease, 0):
                point, value = point + length * step, trial
                break
        else:
            break
        if converged:
            break
        caution = max(10 * caution, 1e-6) if halvings > 4 else caution / 10 * (caution > 1e-10)
    if not decrease <= _ROUNDING * (value + floor):
        warnings.warn("the fit stopped short of the optimum: raise l2", ConvergenceWarning, 2)
    return point[:d], np.cumsum(point[d:])
