"""Array types, and the checks that all estimators make."""

import math
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array

T = TypeVar("T")
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Sets = NDArray[np.bool_]  # one row a set, and one column a label


def checked_l2(l2: Any) -> float:
    if not isinstance(l2, Real) or not 0 <= float(l2) < math.inf:
        raise ValueError(f"l2 must be a finite number, 0 or more, and not {l2!r}")
    return float(l2)


def checked_weights(sample_weight: Any, rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(rows)
    weights: Floats = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, and X has {rows} rows")
    if (weights < 0).any():
        raise ValueError(f"sample_weight[{np.argmax(weights < 0)}] is negative")
    if not weights.any():
        raise ValueError("every sample weight is zero")
    return weights


def centred(X: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """X less its weighted mean, and that mean. A constant column becomes exactly zero."""
    mean = np.where(np.ptp(X, axis=0) == 0, X[0], weights @ X / weights.sum())
    return X - mean, mean


def chosen(name: str, value: Any, options: dict[str, T]) -> T:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
    return options[value]
