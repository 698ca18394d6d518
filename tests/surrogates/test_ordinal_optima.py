"""The fits reach the optimum that cvxpy finds."""

import cvxpy as cp
import numpy as np
import pytest
from scipy import optimize, stats

import surrogates
from surrogates.ordinal import newton

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
PHI = {
    "hinge": lambda t: cp.pos(1 - t),
    "squared-hinge": lambda t: cp.square(cp.pos(1 - t)),
    "logistic": lambda t: cp.logistic(-t),
    "exponential": lambda t: cp.exp(-t),
    "squared": lambda t: cp.square(1 - t),
}
DISTANCE = np.abs(np.subtract.outer(range(4), range(4)))
SHAPELESS = np.array([[0, 3, 1, 4], [2, 0, 0, 5], [1, 6, 0, 2], [7, 1, 3, 0]])


def problem(rows, columns):
    """Class 1 is rare, so that the order of the thresholds binds for IT."""
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, columns))
    y = np.digitize(X[:, 0] + random.normal(size=rows), [-0.4, -0.3, 0.7])
    y[:4] = range(4)
    return X * random.uniform(0.1, 10, columns) + 3, y, random.uniform(0.2, 3, rows)


PROBLEMS = {
    "tall": (*problem(40, 3), 0.7),
    "wide": (*problem(12, 20), 20),
    "free": (*problem(50, 2), 0),
}


def assert_optimal(model, X, y, weights, l2, row_losses):
    w, theta = cp.Variable(X.shape[1]), cp.Variable(3)
    alpha = theta[None, :] - (X @ w)[:, None]
    objective = weights @ row_losses(alpha, y) + l2 / 2 * cp.sum_squares(w)
    regression = isinstance(model, surrogates.LeastSquares | surrogates.LeastAbsoluteDeviation)
    order = cp.diff(theta) == 1 if regression else cp.diff(theta) >= 0
    best = cp.Problem(cp.Minimize(objective), [order]).solve(cp.CLARABEL, canon_backend="SCIPY")
    model.set_params(l2=l2).fit(X, y, weights)
    assert model.objective_ == pytest.approx(best, rel=1e-6)
    assert (np.diff(model.thresholds_) >= 0).all()
    w.value, theta.value = model.coef_, model.thresholds_
    assert model.objective_ == pytest.approx(objective.value, rel=1e-10)


@pytest.mark.parametrize("data", PROBLEMS)
@pytest.mark.parametrize("margin", PHI)
@pytest.mark.parametrize(
    ("model", "loss"),
    [
        (surrogates.AllThreshold(), DISTANCE),
        (surrogates.ImmediateThreshold(), np.sign(DISTANCE)),
        (surrogates.GeneralizedAllThreshold(SHAPELESS), SHAPELESS),
    ],
    ids=["at", "it", "gat"],
)
def test_threshold_surrogates(model, loss, margin, data):
    def row_losses(alpha, y):
        steps = np.diff(loss)[y]
        return cp.sum(cp.multiply(abs(steps), PHI[margin](cp.multiply(np.sign(steps), alpha))), 1)

    assert_optimal(model.set_params(margin=margin), *PROBLEMS[data], row_losses)


def test_the_order_binds_in_those_problems():
    X, y, weights, l2 = PROBLEMS["tall"]
    thresholds = surrogates.ImmediateThreshold(l2=l2).fit(X, y, weights).thresholds_
    assert thresholds[0] == thresholds[1] < thresholds[2]


@pytest.mark.parametrize("data", PROBLEMS)
@pytest.mark.parametrize(
    ("model", "loss"),
    [(surrogates.LeastAbsoluteDeviation(), cp.abs), (surrogates.LeastSquares(), cp.square)],
)
def test_regression(model, loss, data):
    assert_optimal(model, *PROBLEMS[data], lambda alpha, y: loss(y - (0.5 - alpha[:, 0])))


@pytest.mark.parametrize("data", PROBLEMS)
def test_logistic_link(data):
    def row_loss(alpha, y):
        # σ(a) − σ(b) = σ(a)·σ(−b)·(1 − exp(b − a))
        upper = cp.logistic(-alpha[y]) if y < 3 else 0
        lower = cp.logistic(alpha[y - 1]) if y > 0 else 0
        return upper + lower - (cp.log(1 - cp.exp(alpha[y - 1] - alpha[y])) if 0 < y < 3 else 0)

    def row_losses(alpha, y):
        return cp.hstack([row_loss(alpha[row], label) for row, label in enumerate(y)])

    assert_optimal(surrogates.CumulativeLink(), *PROBLEMS[data], row_losses)


def test_gaussian_link():
    """cvxpy cannot state this one."""
    X, y, weights, l2 = PROBLEMS["tall"]

    def objective(point):
        cuts, scores = np.array([-np.inf, *np.sort(point[3:]), np.inf]), X @ point[:3]
        chances = stats.norm.cdf(cuts[y + 1] - scores) - stats.norm.cdf(cuts[y] - scores)
        return -weights @ np.log(chances + 1e-300) + l2 * point[:3] @ point[:3] / 2

    best = optimize.minimize(objective, [0, 0, 0, -1, 0, 1], method="SLSQP", tol=1e-12).fun
    model = surrogates.CumulativeLink(link="gaussian", l2=l2).fit(X, y, weights)
    assert model.objective_ == pytest.approx(best, rel=1e-8)


@pytest.mark.parametrize("mode", ["AT", "IT"])
def test_no_worse_than_mord(mode):
    from mord import threshold_based

    X, y, _, l2 = PROBLEMS["tall"]
    model = (surrogates.AllThreshold if mode == "AT" else surrogates.ImmediateThreshold)(l2=l2)
    ours = model.fit(X, y).objective_
    theirs = getattr(threshold_based, f"Logistic{mode}")(alpha=l2).fit(X, y)
    model.coef_, model.thresholds_ = theirs.coef_, theirs.theta_
    objective = model.surrogate_loss(X, y).sum() + l2 * model.coef_ @ model.coef_ / 2
    assert objective * (1 - 1e-6) <= ours <= objective * (1 + 1e-13)


@pytest.mark.parametrize(
    "model",
    [
        surrogates.ImmediateThreshold(),
        surrogates.GeneralizedAllThreshold(margin="squared-hinge"),
        surrogates.CumulativeLink(),
    ],
)
def test_with_many_features_rough_steps_reach_the_same_optimum(model, monkeypatch):
    X, y, weights = problem(600, 120)
    rough = model.fit(X, y, weights).objective_
    assert (np.diff(model.thresholds_) >= 0).all()
    monkeypatch.setattr(newton, "_MANY", 1000)
    assert model.fit(X, y, weights).objective_ == pytest.approx(rough, rel=1e-11)
