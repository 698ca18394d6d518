"""What the two experiments share: splits, scaling, tuning, and the record."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import StandardScaler

from surrogates.arrays import Floats, Integers
from surrogates.data.dataset import Dataset
from surrogates.data.splits import FOLDS, Split, folds, random_split
from surrogates.data.table import DataError

FORMAT = 1
L2S = [10.0**power for power in range(5, -3, -1)]  # falling, so that a tie goes to the strongest
MAX_FEATURES = 5_000  # or rows, whichever are fewer: a fit factors a square matrix of that side
Json = dict[str, Any]
Progress = Callable[[str], None]


class Part(NamedTuple):
    """Both sides of a split, scaled by the mean and deviation of the training side."""

    X: Floats
    y: NDArray[Any]
    test: Floats
    truth: NDArray[Any]


class Trial(NamedTuple):
    """One method on one split."""

    l2: float
    validation: Floats  # the tuned figure, at each l2
    figures: dict[str, Floats]  # at each test row


def part(X: Floats, y: NDArray[Any], split: Split) -> Part:
    scaler = StandardScaler().fit(X[split.train])
    train, test = scaler.transform(X[split.train]), scaler.transform(X[split.test])
    return Part(train, y[split.train], test, y[split.test])


def splits_of(data: Dataset, strata: Integers, count: int, seed: int) -> list[Split]:
    if min(data.X.shape) > MAX_FEATURES:
        raise DataError(f"{data.name} has more than the limit of {MAX_FEATURES} features")
    random = np.random.default_rng(seed)
    splits = data.splits or [random_split(strata, random) for _ in range(count)]
    for split in splits:
        if len(split.train) < FOLDS or np.bincount(strata[split.train]).max() < 2:
            raise DataError(
                f"{split.source or data.name} has too few training rows to tune on: it needs "
                f"{FOLDS}, and two of them in one class"
            )
    return splits


def inner_parts(
    data: Dataset, strata: Integers, split: Split, random: np.random.Generator
) -> list[Part]:
    """The folds of the training rows. Each is scaled on its own."""
    X, y = data.X[split.train], data.y[split.train]
    return [part(X, y, fold) for fold in folds(strata[split.train], random)]


def tuned(parts: Sequence[Part], losses: Callable[[Part], Floats]) -> tuple[float, Floats]:
    """The best l2, and the mean of `losses`, which has a row for each l2, over the folds."""
    curve = np.hstack([losses(fold) for fold in parts]).mean(axis=1)
    return L2S[int(curve.round(12).argmin())], curve


@contextmanager
def noting_warnings(notes: list[str]) -> Iterator[None]:
    """A warning belongs with the results, and once."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    notes += dict.fromkeys(f"Warning: {warning.message}." for warning in caught)


def record(
    experiment: str,
    data: Dataset,
    splits: Sequence[Split],
    seed: int,
    trials: Mapping[str, Sequence[Trial]],
) -> Json:
    by_split = {
        method: {
            "l2": [trial.l2 for trial in runs],
            **{name: [float(t.figures[name].mean()) for t in runs] for name in runs[0].figures},
        }
        for method, runs in trials.items()
    }
    return {
        "format": FORMAT,
        "experiment": experiment,
        "seed": seed,
        "data": {
            "name": data.name,
            "rows": len(data.X),
            "features": data.X.shape[1],
            "labels": data.labels,
            "training_rows": [len(split.train) for split in splits],
        },
        "notes": data.notes,
        "methods": {
            method: {name: float(np.mean(found[name])) for name in found if name != "l2"}
            for method, found in by_split.items()
        },
        "by_split": by_split,
        "tuning": {
            "folds": FOLDS,
            "l2": L2S,
            "loss": {
                method: np.mean([trial.validation for trial in runs], axis=0).tolist()
                for method, runs in trials.items()
            },
        },
    }
