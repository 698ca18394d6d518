"""Squared-error GAT against least squares, beside the other methods."""

from collections.abc import Sequence

import numpy as np

from surrogates.arrays import Floats
from surrogates.data.dataset import Dataset
from surrogates.data.splits import Split
from surrogates.data.table import DataError, listed
from surrogates.experiments import protocol
from surrogates.experiments.paired import compare
from surrogates.experiments.protocol import L2S, Json, Part, Progress, Trial
from surrogates.ordinal import estimators
from surrogates.ordinal.fitting import Sample
from surrogates.ordinal.losses import TARGETS, predicted

SPLITS = 20
FIGURES = {"absolute_error": "absolute", "squared_error": "squared", "zero_one_error": "zero-one"}
# Each method is tuned for the loss that it is consistent for.
METHODS: dict[str, tuple[estimators.OrdinalModel, str]] = {
    "at": (estimators.AllThreshold(), "absolute"),
    "it": (estimators.ImmediateThreshold(), "zero-one"),
    "gat": (estimators.GeneralizedAllThreshold("squared"), "squared"),
    "cl": (estimators.CumulativeLink(), "absolute"),
    "lad": (estimators.LeastAbsoluteDeviation(), "absolute"),
    "ls": (estimators.LeastSquares(), "squared"),
}


def _distances(model: estimators.OrdinalModel, part: Part, l2s: Sequence[float]) -> Floats:
    """From the predicted to the true class, for each l2 and test row."""
    places = np.unique(part.y)
    sample = Sample(part.X, part.y, np.ones(len(part.y)), places, len(places))
    found = np.array([predicted(fit.decisions(part.test)) for fit in model._path(sample, l2s)])
    distances: Floats = np.abs(found - part.truth).astype(float)
    return distances


def _trial(method: str, inner: Sequence[Part], outer: Part) -> Trial:
    model, target = METHODS[method]
    l2, curve = protocol.tuned(inner, lambda fold: TARGETS[target](_distances(model, fold, L2S)))
    (distances,) = _distances(model, outer, [l2])
    return Trial(l2, curve, {name: TARGETS[loss](distances) for name, loss in FIGURES.items()})


def _check_classes(data: Dataset, split: Split) -> None:
    counts = np.bincount(data.y[split.train], minlength=len(data.labels))
    if absent := [label for label, count in zip(data.labels, counts, strict=True) if not count]:
        raise DataError(
            f"{split.source or data.name}: no training row has the class {listed(absent)}, so its "
            "thresholds cannot be learnt. Merge it with a neighbour, or give it a training row"
        )


def run(data: Dataset, seed: int, progress: Progress) -> Json:
    splits = protocol.splits_of(data, data.y, SPLITS, seed)
    for split in splits:
        _check_classes(data, split)
    trials: dict[str, list[Trial]] = {method: [] for method in METHODS}
    with protocol.noting_warnings(data.notes):
        for index, split in enumerate(splits, 1):
            progress(f"split {index} of {len(splits)}")
            inner = protocol.inner_parts(data, data.y, split, np.random.default_rng([seed, index]))
            outer = protocol.part(data.X, data.y, split)
            for method, runs in trials.items():
                runs.append(_trial(method, inner, outer))
    comparisons = [compare(trials, splits, "gat", "ls", "squared_error")]
    return protocol.record("ordinal", data, splits, seed, trials) | {"comparisons": comparisons}
