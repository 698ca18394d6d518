"""What an experiment runs on, and the two that come with scikit-learn."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from surrogates.arrays import Floats
from surrogates.data.columns import Columns
from surrogates.data.splits import Split, leading, read_splits


@dataclass
class Dataset:
    name: str
    X: Floats
    y: NDArray[Any]  # the rank of each row's class, or its set of labels
    labels: list[str]  # the classes from lowest to highest, or the labels
    notes: list[str] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)  # if none, they are drawn


def assembled(columns: Columns, taken: list[str], y: NDArray[Any], labels: list[str]) -> Dataset:
    first = columns.first
    data = Dataset(Path(first.file).name, columns.features(taken), y, labels, columns.notes)
    if len(y) > len(first.rows):
        data.splits = [leading(len(first.rows), len(y), first.file)]
    return data


def with_splits(data: Dataset, path: Path | None) -> Dataset:
    if path is not None:
        data.splits = read_splits(path, len(data.X))
    return data


def binned_diabetes() -> Dataset:
    from sklearn.datasets import load_diabetes

    X, progression = load_diabetes(return_X_y=True, scaled=False)
    ranks = np.searchsorted(np.quantile(progression, [0.2, 0.4, 0.6, 0.8]), progression)
    note = (
        "The data are those of Efron, Hastie, Johnstone and Tibshirani (2004), from scikit-learn. "
        "The class is the quintile of the progression of the disease."
    )
    return Dataset("diabetes", X, ranks, list("12345"), [note])


def inked_digits() -> Dataset:
    from sklearn.datasets import load_digits

    images = load_digits().images
    note = (
        "The data are the digits of E. Alpaydin (1998), from scikit-learn. The labels are "
        "the pixels of the fifth row that are at least half inked, without the two at its ends. "
        "The features are the rows that do not touch it."
    )
    X = images[:, [0, 1, 2, 6, 7]].reshape(len(images), -1)
    return Dataset(
        "digits", X, images[:, 4, 1:-1] >= 8, [f"pixel {j}" for j in range(2, 8)], [note]
    )
