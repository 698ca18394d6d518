"""The surrogates of the ordinal paper, as scikit-learn classifiers."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from surrogates.arrays import Floats, Integers, checked_l2, checked_weights, chosen
from surrogates.ordinal.fitting import Coordinates, Fit, Sample, smooth_path
from surrogates.ordinal.labels import declared_order, natural_order, places_in
from surrogates.ordinal.losses import LINKS, MARGINS, TARGETS, LinkLoss, ThresholdLoss, predicted
from surrogates.ordinal.programs import deviation_program, hinge_program
from surrogates.ordinal.wrappers import original_labels
from surrogates.ridge import Ridge

MAX_CLASSES = 1_000


class OrdinalModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Minimises Σ weight·surrogate(y, thresholds − x·coef) + (l2/2)·‖coef‖²."""

    l2: float
    classes: Any

    def _path(self, sample: Sample, l2s: Sequence[float]) -> Iterator[Fit]:
        raise NotImplementedError

    def _losses(self, alpha: Floats, ranks: Integers) -> Floats:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        l2, order = checked_l2(self.l2), declared_order(self.classes, y)
        X, given = validate_data(self, X, y, dtype=np.float64)
        y = original_labels(given, order, isinstance(getattr(self, "loss", ""), str))
        numbered = y is not given  # by an ensemble, which wants its numbers back
        weights = checked_weights(sample_weight, len(X))
        if not (kept := weights > 0).all():
            X, y, given, weights = X[kept], y[kept], given[kept], weights[kept]
        order = natural_order(y) if order is None else order
        if len(order) > MAX_CLASSES:
            raise ValueError(f"there are {len(order)} classes, and the limit is {MAX_CLASSES}")
        places, first, ranks = np.unique(
            places_in(order, y), return_index=True, return_inverse=True
        )
        if len(places) < 2:
            raise ValueError("the training rows hold one class, and at least two are needed")
        if absent := np.delete(order, places).tolist():
            message = f"no training row has a class in {absent}, so none will be predicted"
            warnings.warn(message, UserWarning, 2)
        (found,) = self._path(Sample(X, ranks, weights, places, len(order)), [l2])
        self.classes_ = given[first] if numbered else order[places]
        self._places, self._scale = places, len(order)
        self.coef_, self.thresholds_ = found
        losses = self._losses(found.decisions(X), ranks)
        self.objective_ = float(weights @ losses + l2 * self.coef_ @ self.coef_ / 2)
        return self

    def decisions(self, X: Any) -> Floats:
        """The paper's α: for each row, the thresholds less its score."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return Fit(self.coef_, self.thresholds_).decisions(X)

    def predict(self, X: Any) -> NDArray[Any]:
        ranks = predicted(self.decisions(X))
        labels: NDArray[Any] = self.classes_[ranks]
        return labels

    def surrogate_loss(self, X: Any, y: Any) -> Floats:
        """The surrogate, at each row."""
        check_consistent_length(X, y)
        return self._losses(self.decisions(X), places_in(self.classes_, column_or_1d(y)))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy. That of scikit-learn refuses labels such as 2.5."""
        check_consistent_length(X, y)
        return float(np.average(self.predict(X) == column_or_1d(y), weights=sample_weight))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on three blobs that do not lie in a row
        return tags


class _ThresholdModel(OrdinalModel):
    loss: Any

    def __init__(self, *, margin: str = "logistic", l2: float = 1.0, classes: Any = None) -> None:
        self.margin, self.l2, self.classes = margin, l2, classes

    def _surrogate(self, ranks: Integers, places: Integers, scale: int) -> ThresholdLoss:
        if isinstance(self.loss, str):
            distances = np.abs(places[:, None] - places).astype(float)
            matrix = chosen("loss", self.loss, TARGETS)(distances)
        else:
            matrix = np.asarray(self.loss, dtype=float)
            if matrix.shape != (scale, scale) or not np.isfinite(matrix).all():
                raise ValueError(
                    f"with {scale} classes, loss must be a finite {scale} × {scale} matrix, and it "
                    f"has the shape {matrix.shape}. If a class has no training row, give `classes`"
                )
            matrix = matrix[np.ix_(places, places)]
        return ThresholdLoss(matrix, chosen("margin", self.margin, MARGINS), ranks)

    def _path(self, sample: Sample, l2s: Sequence[float]) -> Iterator[Fit]:
        smooth = chosen("margin", self.margin, MARGINS).derivatives is not None
        sample = sample if smooth else sample.merged()
        loss = self._surrogate(sample.ranks, sample.places, sample.scale)
        if smooth:
            return smooth_path(loss, sample, l2s, logit)
        inner = Coordinates(sample, min(l2s))
        program = hinge_program(loss, inner.X, sample.weights)
        return (inner.restored(*program.solve(inner.penalty(l2))) for l2 in l2s)

    def _losses(self, alpha: Floats, ranks: Integers) -> Floats:
        return self._surrogate(ranks, self._places, self._scale).values(alpha)


class AllThreshold(_ThresholdModel):
    """AT, which is consistent for the absolute error."""

    loss = "absolute"


class ImmediateThreshold(_ThresholdModel):
    """IT, which is consistent for the 0-1 loss."""

    loss = "zero-one"


class GeneralizedAllThreshold(_ThresholdModel):
    """GAT, which is consistent for `loss`: a name, or a matrix with a row for each true class."""

    def __init__(
        self,
        loss: Any = "squared",
        *,
        margin: str = "logistic",
        l2: float = 1.0,
        classes: Any = None,
    ) -> None:
        super().__init__(margin=margin, l2=l2, classes=classes)
        self.loss = loss


class CumulativeLink(OrdinalModel):
    """CL: the most likely model P(Y ≤ i) = σ(αᵢ). It predicts the median."""

    def __init__(self, *, link: str = "logistic", l2: float = 1.0, classes: Any = None) -> None:
        self.link, self.l2, self.classes = link, l2, classes

    def _path(self, sample: Sample, l2s: Sequence[float]) -> Iterator[Fit]:
        link = chosen("link", self.link, LINKS)
        return smooth_path(LinkLoss(link, sample.ranks), sample, l2s, link.quantile)

    def _losses(self, alpha: Floats, ranks: Integers) -> Floats:
        return LinkLoss(LINKS[self.link], ranks).values(alpha)

    def predict_distribution(self, X: Any) -> Floats:
        """The chance of each class. Not `predict_proba`, whose mode must be the prediction."""
        alpha = self.decisions(X)
        losses = [self._losses(alpha, np.full(len(alpha), y)) for y in range(len(self.classes_))]
        return np.exp(-np.column_stack(losses))


class _Regression(OrdinalModel):
    """Fits a number β to the place of the class, and predicts the nearest class."""

    _target: str

    def __init__(self, *, l2: float = 1.0, classes: Any = None) -> None:
        self.l2, self.classes = l2, classes

    def _losses(self, alpha: Floats, ranks: Integers) -> Floats:
        beta = _halfway(self._places)[0] - alpha[:, 0]
        return TARGETS[self._target](self._places[ranks] - beta)


def _halfway(places: Integers) -> Floats:
    return (places[1:] + places[:-1]) / 2


class LeastAbsoluteDeviation(_Regression):
    """LAD, which is consistent for the absolute error."""

    _target = "absolute"

    def _path(self, sample: Sample, l2s: Sequence[float]) -> Iterator[Fit]:
        sample = sample.merged()
        inner, targets = Coordinates(sample, min(l2s)), sample.places[sample.ranks].astype(float)
        program = deviation_program(targets, inner.X, sample.weights)
        for l2 in l2s:
            coef, intercept = program.solve(inner.penalty(l2))
            yield inner.restored(coef, _halfway(sample.places) - intercept)


class LeastSquares(_Regression):
    """LS, which is consistent for the squared error."""

    _target = "squared"

    def _path(self, sample: Sample, l2s: Sequence[float]) -> Iterator[Fit]:
        ridge = Ridge(sample.X, sample.weights, max(l2s))
        summary = ridge.summary @ sample.places[sample.ranks]
        for l2 in l2s:
            solution = ridge.solver(l2) @ summary
            yield Fit(solution[:-1], _halfway(sample.places) - solution[-1])
