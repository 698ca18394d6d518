"""Labels of any ordered kind, as places on a scale."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from surrogates.arrays import Integers


def declared_order(classes: Any, y: Any) -> NDArray[Any] | None:
    """From the parameter, or from an ordered categorical of pandas."""
    if classes is None:
        dtype = getattr(y, "dtype", None)
        if not getattr(dtype, "ordered", False):
            return None
        classes = getattr(dtype, "categories")  # noqa: B009
    order = np.asarray(classes)
    if order.ndim != 1 or len(set(order.tolist())) != len(order):
        raise ValueError(f"classes must list each class once, lowest first, not {classes!r}")
    return order


def natural_order(y: NDArray[Any]) -> NDArray[Any]:
    if y.dtype == object and not all(isinstance(label, str) for label in y):
        raise ValueError("Unknown label type: y holds objects. Give their order as `classes`")
    order = np.unique(y)
    if y.dtype.kind == "f" and (order % 1).any() and len(order) > max(len(y) / 2, 10):
        raise ValueError(
            f"y looks continuous, with {len(order)} values in {len(y)} rows. "
            "Bin it, or give its values as `classes`"
        )
    if y.dtype.kind in "OSU" and len(order) > 2:
        listed = " < ".join(map(str, order))
        message = f"the labels are text, and were put in the order {listed}. Give `classes`"
        warnings.warn(f"{message} to choose the order", UserWarning, 3)
    return order


def places_in(order: NDArray[Any], y: NDArray[Any]) -> Integers:
    place = {label: index for index, label in enumerate(order.tolist())}
    try:
        return np.array([place[label] for label in y.tolist()], dtype=np.intp)
    except KeyError as error:
        raise ValueError(f"the label {error} is not among the classes {list(place)}") from None
