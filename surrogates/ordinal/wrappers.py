"""What became of the labels on their way through scikit-learn's meta-estimators.

They make a plain array of an ordered categorical, and some then number the labels as they sort.
Nothing that `fit` is given shows this, so only the stack of callers can.
"""

import inspect
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The parts of scikit-learn that hand y on as they got it.
_FAITHFUL = ("sklearn.base", "sklearn.model_selection", "sklearn.pipeline", "sklearn.utils")
_ADVICE = "Give the estimator `classes`, from lowest to highest"


def _callers() -> list[tuple[str, Any]]:
    """Each frame of a meta-estimator, innermost first, as its module and its estimator."""
    found, frame = [], inspect.currentframe()
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith("sklearn.") and not module.startswith(_FAITHFUL):
            found.append((module, frame.f_locals.get("self", frame.f_locals.get("ensemble"))))
        frame = frame.f_back
    return found


def original_labels(y: NDArray[Any], order: NDArray[Any] | None, either_way: bool) -> NDArray[Any]:
    """y as the user gave it. Raises if its order is lost, unless two classes fit `either_way`."""
    if not (callers := _callers()):
        return y
    from sklearn.ensemble import BaggingClassifier, StackingClassifier, VotingClassifier

    ensembles = [owner for module, owner in callers if module.startswith("sklearn.ensemble")]
    labels: NDArray[Any] = y
    for owner in {id(owner): owner for owner in ensembles}.values():
        numbering = isinstance(owner, BaggingClassifier | StackingClassifier | VotingClassifier)
        if numbering and _are_codes(labels, len(owner.classes_)):
            labels = owner.classes_[labels]
    count = len(np.unique(labels))
    # In a worker process, a voting or stacking ensemble itself is out of sight.
    unseen = bool(ensembles) and ensembles[-1] is None and _are_codes(labels, count)
    if order is not None:
        if unseen and count == len(order):
            return np.sort(order).take(labels)
        listed = set(order.tolist())
        return y if set(y.tolist()) <= listed and not set(labels.tolist()) <= listed else labels
    if (unseen or labels.dtype.kind in "OSU") and not (either_way and count <= 2):
        owner = callers[-1][1]
        name = "an ensemble with n_jobs" if owner is None else type(owner).__name__
        raise ValueError(f"{name} does not pass on the order of the labels. {_ADVICE}")
    return labels


def _are_codes(y: NDArray[Any], count: int) -> bool:
    return y.dtype.kind == "i" and bool(((y >= 0) & (y < count)).all())
