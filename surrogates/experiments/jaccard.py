"""The four surrogates for the Jaccard score against binary relevance."""

from collections.abc import Sequence

import numpy as np

from surrogates.arrays import Floats
from surrogates.data.dataset import Dataset
from surrogates.data.splits import Split
from surrogates.data.table import DataError, listed
from surrogates.experiments import protocol
from surrogates.experiments.paired import compare
from surrogates.experiments.protocol import L2S, Json, Part, Progress, Trial
from surrogates.experiments.synthetic import regrets
from surrogates.jaccard.estimators import check_size, predictions_along
from surrogates.jaccard.features import ExactFeatures, F1Features, FeatureMap, MarginalFeatures
from surrogates.jaccard.minhash import (
    MinHashFeatures,
    RademacherFeatures,
    minhash_size,
    rademacher_size,
)
from surrogates.jaccard.sets import MAX_EXACT, f1, jaccard

SPLITS = 10
MAX_LABELS = 200
RHO = 0.05
BASELINE = "binary-relevance"
_PLAIN = {BASELINE: MarginalFeatures, "f1-proxy": F1Features, "exact": ExactFeatures}
_HASHED = {
    "minhash": (MinHashFeatures, minhash_size),
    "rademacher": (RademacherFeatures, rademacher_size),
}
METHODS = (BASELINE, "f1-proxy", "minhash", "rademacher", "exact")
_DRAWS = 5  # of each smaller feature map, at least, over all splits


def _alpha(labels: int) -> float:
    """The local search costs O(M·s) a step, and keeps no floor anyway."""
    return 0.1 if labels <= MAX_EXACT else 0.5


def _features(method: str, labels: int, seed: int) -> FeatureMap:
    if method in _PLAIN:
        return _PLAIN[method](labels)
    kind, size = _HASHED[method]
    return kind(labels, size(labels, _alpha(labels), RHO), seed)


def _scores(features: FeatureMap, part: Part, l2s: Sequence[float]) -> Floats:
    return jaccard(part.truth, predictions_along(features, part.X, part.y, part.test, l2s))


def _trial(features: FeatureMap, inner: Sequence[Part], outer: Part) -> Trial:
    l2, curve = protocol.tuned(inner, lambda fold: 1 - _scores(features, fold, L2S))
    (found,) = predictions_along(features, outer.X, outer.y, outer.test, [l2])
    return Trial(l2, curve, {"jaccard": jaccard(outer.truth, found), "f1": f1(outer.truth, found)})


def _smaller(
    method: str, outer: Part, l2: float, draws: int, random: np.random.Generator
) -> list[tuple[int, float]]:
    """The dimension and the test score with 1, 2, 4, … orders, at the l2 of the full size."""
    labels, (kind, size) = outer.y.shape[1], _HASHED[method]
    points = []
    for power in range((size(labels, _alpha(labels), RHO) // 2).bit_length()):
        scores = []
        for seed in random.integers(2**32, size=draws):
            features = kind(labels, 1 << power, seed)
            scores.append(_scores(features, outer, [l2]))
        points.append((features.dimension, float(np.mean(scores))))
    return points


def _dimensions(data: Dataset) -> dict[str, int]:
    """Of the methods that can run. A note says why another cannot."""
    labels, found = len(data.labels), {}
    if labels > MAX_LABELS:
        raise DataError(f"{data.name} has {labels} labels, and the limit is {MAX_LABELS}")
    for method in METHODS:
        try:
            features = _features(method, labels, 0)
            check_size(features, data.X.shape[1])
            found[method] = features.dimension
        except ValueError as error:
            data.notes.append(f"The method {method} was left out: {error}.")
    if BASELINE not in found:
        raise DataError(f"{data.name} has too many features")
    return found


def _note_absent(data: Dataset, splits: Sequence[Split]) -> None:
    seen = np.all([data.y[split.train].any(axis=0) for split in splits], axis=0)
    if absent := [label for label, found in zip(data.labels, seen, strict=True) if not found]:
        where = "" if len(splits) == 1 else " in some split"
        data.notes.append(f"Absent from training{where}, and so not learnt: {listed(absent)}.")


def run(data: Dataset, seed: int, progress: Progress) -> Json:
    labels, strata = len(data.labels), np.zeros(len(data.y), dtype=np.intp)
    splits, dimensions = protocol.splits_of(data, strata, SPLITS, seed), _dimensions(data)
    _note_absent(data, splits)
    trials: dict[str, list[Trial]] = {method: [] for method in dimensions}
    curves: dict[str, list[list[tuple[int, float]]]] = {m: [] for m in dimensions if m in _HASHED}
    draws = -(-_DRAWS // len(splits))
    with protocol.noting_warnings(data.notes):
        for index, split in enumerate(splits, 1):
            random = np.random.default_rng([seed, index])
            inner = protocol.inner_parts(data, strata, split, random)
            outer = protocol.part(data.X, data.y, split)
            for method, runs in trials.items():
                progress(f"split {index} of {len(splits)}: {method}")
                features = _features(method, labels, int(random.integers(2**32)))
                runs.append(_trial(features, inner, outer))
                if method in curves:
                    curves[method].append(_smaller(method, outer, runs[-1].l2, draws, random))
    progress("the synthetic problem")
    return protocol.record("jaccard", data, splits, seed, trials) | {
        "comparisons": [compare(trials, splits, m, BASELINE, "jaccard") for m in list(trials)[1:]],
        "alpha": _alpha(labels),
        "rho": RHO,
        "dimensions": dimensions,
        "by_dimension": {
            method: [[int(size), float(score)] for size, score in np.mean(points, axis=0)]
            for method, points in curves.items()
        },
        "synthetic": regrets(seed),
    }
