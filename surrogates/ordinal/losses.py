"""The surrogates of lemmas/ordinal, in floating point.

Classes and thresholds count from 0 here. A decision α is a row of k − 1 thresholds in order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy.special import expit, log_expit, log_ndtr, logit, ndtri

from surrogates.arrays import Floats, Integers

Curve = Callable[[Floats], Floats]

# Each target loss, as a function of the distance between two classes.
TARGETS: dict[str, Curve] = {"absolute": np.abs, "squared": np.square, "zero-one": np.sign}


class Margin(NamedTuple):
    value: Curve
    derivatives: Callable[[Floats], tuple[Floats, Floats]] | None  # the first two, if smooth


def _logistic_derivatives(t: Floats) -> tuple[Floats, Floats]:
    miss = expit(-t)
    return -miss, miss * (1 - miss)


MARGINS = {
    "hinge": Margin(lambda t: np.maximum(0, 1 - t), None),
    "squared-hinge": Margin(
        lambda t: np.maximum(0, 1 - t) ** 2,
        lambda t: (-2 * np.maximum(0, 1 - t), np.where(t < 1, 2, 0.0)),
    ),
    "logistic": Margin(
        lambda t: np.maximum(0, -t) + np.log1p(np.exp(-np.abs(t))), _logistic_derivatives
    ),
    "exponential": Margin(lambda t: np.exp(-t), lambda t: (-np.exp(-t), np.exp(-t))),
    "squared": Margin(lambda t: (1 - t) ** 2, lambda t: (2 * (t - 1), np.full_like(t, 2))),
}


class Link(NamedTuple):
    """A distribution that is symmetric about 0."""

    log_cdf: Curve
    log_density: Curve
    log_density_slope: Curve
    quantile: Curve


LINKS = {
    "logistic": Link(
        log_expit, lambda t: log_expit(t) + log_expit(-t), lambda t: -np.tanh(t / 2), logit
    ),
    "gaussian": Link(log_ndtr, lambda t: -(t**2 + np.log(2 * np.pi)) / 2, np.negative, ndtri),
}


class Derivatives(NamedTuple):
    """Of the weighted loss in α. H is the Hessian of one row."""

    gradient: Floats  # by row
    shift: Floats  # H·1 by row: a change of the score moves all thresholds alike
    hessian: Floats  # the sum of H over the rows


class Smooth(Protocol):
    def values(self, alpha: Floats) -> Floats: ...

    def derivatives(self, alpha: Floats, weights: Floats) -> Derivatives: ...


def predicted(alpha: Floats) -> Integers:
    ranks: Integers = (alpha < 0).sum(axis=1)
    return ranks


class ThresholdLoss:
    """GAT on given classes. Where the loss rises over threshold i it charges φ(αᵢ), else φ(−αᵢ)."""

    def __init__(self, loss: Floats, margin: Margin, ranks: Integers) -> None:
        increments = np.diff(loss, axis=1)[ranks]
        self.signs, self.costs, self.margin = np.sign(increments), np.abs(increments), margin

    def values(self, alpha: Floats) -> Floats:
        rows: Floats = np.einsum("ni,ni->n", self.costs, self.margin.value(self.signs * alpha))
        return rows

    def derivatives(self, alpha: Floats, weights: Floats) -> Derivatives:
        assert self.margin.derivatives is not None
        first, second = self.margin.derivatives(self.signs * alpha)
        costs = self.costs * weights[:, None]
        curvature = costs * second
        return Derivatives(costs * self.signs * first, curvature, np.diag(curvature.sum(axis=0)))


@dataclass(frozen=True)
class LinkLoss:
    """CL on given classes: −log(σ(upper) − σ(lower)), for the thresholds around the class."""

    link: Link
    ranks: Integers

    def _around(self, alpha: Floats) -> tuple[Floats, Floats]:
        padded = np.empty((len(alpha), alpha.shape[1] + 2))
        padded[:, 0], padded[:, 1:-1], padded[:, -1] = -np.inf, alpha, np.inf
        rows = np.arange(len(alpha))
        return padded[rows, self.ranks], padded[rows, self.ranks + 1]

    def values(self, alpha: Floats) -> Floats:
        lower, upper = self._around(alpha)
        # By symmetry, work in the left tail, where the difference does not cancel.
        low = self.link.log_cdf(np.minimum(lower, -upper))
        high = self.link.log_cdf(np.minimum(upper, -lower))
        with np.errstate(divide="ignore"):
            rows: Floats = -high - np.log(-np.expm1(low - high))
        return rows

    def derivatives(self, alpha: Floats, weights: Floats) -> Derivatives:
        ends, losses = np.array(self._around(alpha)), self.values(alpha)
        below, above = np.exp(self.link.log_density(ends) + losses)
        slopes = self.link.log_density_slope(np.where(np.isinf(ends), 0, ends))
        lower = weights * below * (below + slopes[0])
        upper = weights * above * (above - slopes[1])
        mixed = -weights * below * above

        def spread(at_lower: Floats, at_upper: Floats) -> Floats:
            padded, rows = np.zeros((len(alpha), alpha.shape[1] + 2)), np.arange(len(alpha))
            padded[rows, self.ranks], padded[rows, self.ranks + 1] = at_lower, at_upper
            return padded[:, 1:-1]

        beside = np.diag(np.bincount(self.ranks, mixed, alpha.shape[1] + 1)[1:-1], 1)
        return Derivatives(
            spread(weights * below, -weights * above),
            spread(lower + mixed, upper + mixed),
            np.diag(spread(lower, upper).sum(axis=0)) + beside + beside.T,
        )
