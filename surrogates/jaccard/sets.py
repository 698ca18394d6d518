"""Sets of labels, as rows of truth values or as bit masks, and their scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from surrogates.arrays import Floats, Integers, Sets

MAX_EXACT = 16  # labels, for whatever visits all 2^s sets
_BLOCK = 1 << 19  # numbers in a working array


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that are small enough to work on at once."""
    step = max(1, _BLOCK // width)
    return (slice(start, start + step) for start in range(0, rows, step))


def as_sets(rows: Any, labels: int | None = None) -> Sets:
    rows = np.asarray(rows)
    if rows.ndim != 2 or labels not in (None, rows.shape[1]):
        raise ValueError(f"expected a row a set and a column a label, not the shape {rows.shape}")
    if rows.dtype != bool and not ((rows == 0) | (rows == 1)).all():
        raise ValueError("a matrix of labels must hold only 0 and 1")
    sets: Sets = rows.astype(bool, copy=False)
    return sets


def masks_of(sets: Sets) -> Integers:
    masks: Integers = sets @ (1 << np.arange(sets.shape[1]))
    return masks


def sets_of(masks: Integers, labels: int) -> Sets:
    return (masks[:, None] >> np.arange(labels) & 1).astype(bool)


def _ratio(shared: Any, whole: Any) -> Floats:
    return np.where(whole == 0, 1.0, shared / np.maximum(whole, 1))


def jaccard(outcomes: Sets, reports: Sets) -> Floats:
    """Along the last axis. Two empty sets score 1."""
    return _ratio((outcomes & reports).sum(axis=-1), (outcomes | reports).sum(axis=-1))


def f1(outcomes: Sets, reports: Sets) -> Floats:
    sizes = outcomes.sum(axis=-1) + reports.sum(axis=-1)
    return _ratio(2 * (outcomes & reports).sum(axis=-1), sizes)
