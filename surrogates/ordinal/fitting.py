"""Fits a linear model along a path of penalties. Each fit is its coefficients and thresholds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from surrogates.arrays import Floats, Integers, centred
from surrogates.ordinal.losses import Curve, Smooth
from surrogates.ordinal.newton import minimise


class Fit(NamedTuple):
    coef: Floats
    thresholds: Floats

    def decisions(self, X: Floats) -> Floats:
        return self.thresholds - (X @ self.coef)[:, None]


class Sample(NamedTuple):
    """Rows of positive weight, among which every class occurs."""

    X: Floats
    ranks: Integers
    weights: Floats
    places: Integers  # of each class, on a scale from 0 that may hold further classes
    scale: int  # its length

    def merged(self) -> "Sample":
        """Equal rows as one. Of several optima, weights and repetition then give the same."""
        rows, group = np.unique(np.column_stack([self.X, self.ranks]), axis=0, return_inverse=True)
        ranks, weights = rows[:, -1].astype(np.intp), np.bincount(group, self.weights)
        return self._replace(X=rows[:, :-1], ranks=ranks, weights=weights.astype(float))


def _principal(X: Floats) -> tuple[Floats, Floats]:
    """Centred rows on their principal axes, and those axes."""
    squares, left = np.linalg.eigh(X @ X.T)
    if squares[1] > 1e-6 * squares[-1]:  # or else this quick way loses digits. Centring makes one 0
        lengths = np.sqrt(squares[1:])
        return left[:, 1:] * lengths, X.T @ (left[:, 1:] / lengths)
    _, values, right = np.linalg.svd(X, full_matrices=False)
    axes = right[: max(1, np.sum(values > 1e-13 * values[0]))].T
    return X @ axes, axes


class Coordinates:
    """Centred and scaled features, no more of them than rows. The objective stays the same."""

    def __init__(self, sample: Sample, l2: float) -> None:
        X, self._mean = centred(sample.X, sample.weights)
        self._axes = None
        if X.shape[1] > len(X):  # the best coefficients lie in the span of the rows
            X, self._axes = _principal(X)
        squares = np.einsum("n,nd,nd->d", sample.weights, X, X)
        spread = np.sqrt((squares + l2) / sample.weights.sum())
        self._spread: Floats = np.where(spread > 0, spread, 1)
        X /= self._spread
        self.X = X

    def penalty(self, l2: float) -> Floats:
        return l2 / self._spread**2

    def restored(self, coef: Floats, thresholds: Floats) -> Fit:
        coef = coef / self._spread if self._axes is None else self._axes @ (coef / self._spread)
        return Fit(coef, thresholds + self._mean @ coef)


def smooth_path(
    loss: Smooth, sample: Sample, l2s: Sequence[float], quantile: Curve
) -> Iterator[Fit]:
    """Each fit starts from the one before, so the penalties should fall."""
    inner = Coordinates(sample, min(l2s))
    shares = np.cumsum(np.bincount(sample.ranks, sample.weights) + 1e-6 * sample.weights.sum())
    coef, thresholds = np.zeros(inner.X.shape[1]), quantile(shares[:-1] / shares[-1])
    for l2 in l2s:
        penalty = inner.penalty(l2)
        coef, thresholds = minimise(loss, inner.X, sample.weights, penalty, coef, thresholds)
        yield inner.restored(coef, thresholds)
