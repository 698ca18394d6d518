"""The random feature maps of Equations 20 and 29, and their sizes."""

import math
import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from surrogates.arrays import Floats, Integers, Sets
from surrogates.jaccard.decoders import all_scores, local_search
from surrogates.jaccard.features import Enumerating
from surrogates.jaccard.sets import MAX_EXACT, as_sets

_MAX_DRAWS = 1 << 25  # orders × (labels + 1)


class ApproximateDecodingWarning(UserWarning):
    """A local search stands in for the exact link, so the regret bounds have an unknown τ."""


def _hashes(factor: int, labels: int, alpha: Any, rho: Any) -> int:
    if not isinstance(alpha, Real) or not 1e-100 < float(alpha) < 1e100:
        raise ValueError(f"alpha must be a positive number, not {alpha!r}")
    if not isinstance(rho, Real) or not 0 < float(rho) < 1:
        raise ValueError(f"rho must lie strictly between 0 and 1, not {rho!r}")
    confidence = (2 * labels + 1) * math.log(2) - math.log(rho)
    return math.ceil(factor * confidence / float(alpha) ** 2)


def minhash_size(labels: int, alpha: float, rho: float) -> int:
    """The M of Equation 28: with chance 1 − ρ, that many orders give the regret floor α."""
    return _hashes(2, labels, alpha, rho)


def rademacher_size(labels: int, alpha: float, rho: float) -> int:
    """The d of Equation 32: the same for signed features."""
    return _hashes(8, labels, alpha, rho)


class _Hashed(Enumerating):
    """Features that depend on the first label of a set, in each of some random orders."""

    def __init__(self, labels: int, n_hashes: Any, random: np.random.RandomState) -> None:
        if not isinstance(n_hashes, Integral) or int(n_hashes) < 1:
            raise ValueError(f"n_hashes must be a positive integer, not {n_hashes!r}")
        self.labels, self.n_hashes = labels, int(n_hashes)
        if self.n_hashes * (labels + 1) > _MAX_DRAWS:
            raise ValueError(
                f"{n_hashes} orders of {labels} labels are too many: the limit is "
                f"{_MAX_DRAWS // (labels + 1)}. Raise alpha, or lower n_hashes"
            )
        self.tau = 0.0 if labels <= MAX_EXACT else None
        # A row lists the labels 1..s from first to last, and then 0, the hash of the empty set.
        self.orders = np.zeros((self.n_hashes, labels + 1), dtype=np.intp)
        self.orders[:, :-1] = random.random_sample((self.n_hashes, labels)).argsort(axis=1) + 1
        self._places = np.ascontiguousarray(self.orders.argsort(axis=1).T, dtype=np.int32)

    def hashes(self, sets: Any) -> Integers:
        """For each set and order, the first label of the set, counted from 1."""
        sets = as_sets(sets, self.labels)
        first = np.empty((len(sets), self.n_hashes), dtype=np.intp)
        for row, members in zip(first, sets, strict=True):
            row[:] = self._places[1:][members].min(axis=0, initial=self.labels)
        return self.orders[np.arange(self.n_hashes), first]

    def _worth(self, u: Floats) -> Floats:
        """[n, r, j] is what order r adds to ⟨u[n], Φ(B)⟩ when the hash of B is j."""
        raise NotImplementedError

    def _width(self) -> int:
        return max(super()._width(), self.orders.size)

    def scores(self, u: Floats) -> Floats:
        if self.tau is None:
            raise ValueError(f"all sets are scored for up to {MAX_EXACT} labels")
        return all_scores(self._worth(u), self.orders)

    def _link(self, u: Floats) -> Sets:
        if self.tau is not None:
            return super()._link(u)
        return np.array(
            [local_search(worth, self.orders, self._places) for worth in self._worth(u)]
        )

    def decode_product(self, rows: Floats, basis: Floats | None) -> Sets:
        if self.tau is None:
            warnings.warn(
                f"with {self.labels} labels, more than {MAX_EXACT}, the decoder is a local search. "
                "Its shortfall τ from the best score is not guaranteed, and adds to the regret",
                ApproximateDecodingWarning,
                3,
            )
        return super().decode_product(rows, basis)


class MinHashFeatures(_Hashed):
    """For each order, an indicator of the hash: first that of the empty set, then labels 1..s."""

    def __init__(self, labels: int, n_hashes: int, random_state: Any = 0) -> None:
        super().__init__(labels, n_hashes, check_random_state(random_state))
        self.dimension = self.orders.size

    def transform(self, sets: Any) -> Floats:
        columns = self.hashes(sets) + np.arange(0, self.dimension, self.labels + 1)
        features = np.zeros((len(columns), self.dimension))
        np.put_along_axis(features, columns, self.n_hashes**-0.5, axis=1)
        return features

    def _worth(self, u: Floats) -> Floats:
        return u.reshape(len(u), *self.orders.shape) / math.sqrt(self.n_hashes)


class RademacherFeatures(_Hashed):
    """For each order, a random sign that the hash picks."""

    def __init__(self, labels: int, n_hashes: int, random_state: Any = 0) -> None:
        random = check_random_state(random_state)
        super().__init__(labels, n_hashes, random)
        self.dimension = self.n_hashes
        self.signs: Floats = random.choice([-1.0, 1.0], self.orders.shape)

    def transform(self, sets: Any) -> Floats:
        return self.signs[np.arange(self.n_hashes), self.hashes(sets)] / math.sqrt(self.n_hashes)

    def _worth(self, u: Floats) -> Floats:
        return u[:, :, None] / math.sqrt(self.n_hashes) * self.signs
