"""Which rows are for training, and which for testing."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from proofs.tables.cells import rough
from proofs.tables.source import Source
from surrogates.arrays import Integers
from surrogates.data.table import DataError, quoted

FOLDS = 5
TRAINING_SHARE = 0.75


class Split(NamedTuple):
    train: Integers
    test: Integers
    source: str = ""  # for messages


def _split(training: np.ndarray, source: str = "") -> Split:
    return Split(np.flatnonzero(training), np.flatnonzero(~training), source)


def leading(count: int, rows: int, source: str) -> Split:
    return _split(np.arange(rows) < count, source)


def read_splits(path: Path, rows: int) -> list[Split]:
    """One split a line, as its training rows, counted from 0."""
    splits = []
    for line, text in enumerate(Source(path).text.split("\n"), 1):
        place, training = f"{path}, line {line}", np.zeros(rows, dtype=bool)
        for word in re.findall(r'[^\s,;"\[\]]+', text.partition("#")[0]):
            row = rough(word)
            if row is None or not row.is_integer() or not 0 <= row < rows:
                raise DataError(f"{place}: {quoted(word)} is not a row from 0 to {rows - 1}")
            if training[int(row)]:
                raise DataError(f"{place} names row {int(row)} twice")
            training[int(row)] = True
        if training.all():
            raise DataError(f"{place} leaves no row for testing")
        if training.sum() == 1:
            raise DataError(f"{place} has one row. A line must list all training rows of a split")
        if training.any():
            splits.append(_split(training, place))
    if not splits:
        raise DataError(f"{path} holds no split")
    return splits


def _shuffled(strata: Integers, random: np.random.Generator) -> Integers:
    return np.lexsort((random.random(len(strata)), strata))


def random_split(strata: Integers, random: np.random.Generator) -> Split:
    """Each stratum gives the same share of its rows to training, and at least one."""
    order, sizes = _shuffled(strata, random), np.bincount(strata)
    position = np.arange(len(strata)) - (sizes.cumsum() - sizes)[strata[order]]
    training = np.empty(len(strata), dtype=bool)
    training[order] = position < np.maximum(1, np.floor(TRAINING_SHARE * sizes))[strata[order]]
    return _split(training)


def folds(strata: Integers, random: np.random.Generator) -> list[Split]:
    """For cross-validation. The only row of a stratum is never held out."""
    order = _shuffled(strata, random)
    order = order[np.bincount(strata)[strata[order]] > 1]
    held_out = (order[fold::FOLDS] for fold in range(min(FOLDS, len(order))))
    return [_split(~np.isin(np.arange(len(strata)), rows)) for rows in held_out]
