"""What runs is what the lemmas define."""

import numpy as np
import pytest

import surrogates
from lemmas.ordinal.any_loss import MATRICES
from lemmas.ordinal.cl_model import LINKS
from lemmas.ordinal.regression import REGRESSION
from lemmas.ordinal.surrogates import SURROGATES
from surrogates.ordinal import losses
from tests.surrogates.formal import exact, table, value

MARGINS = {
    "hinge": "hinge",
    "squared-hinge": "squared_hinge",
    "logistic": "logistic",
    "exponential": "exponential",
    "squared": "squared_margin",
}
SIGMAS = {"logistic": "sigmoid", "gaussian": "lambda t: (1 + erf(t / sqrt(2))) / 2"}
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(40, 2))
Y = np.digitize(X @ [1, -1] + RANDOM.normal(size=40) / 2, [-1, 0, 1]) + 1
# Each class, at rows on both sides of it.
ROWS, LABELS = np.repeat([[-2.0, 1], [0.25, 0], [1, -1.5]], 4, axis=0), np.tile([1, 2, 3, 4], 3)


def assert_computes(model, formula, definitions):
    model.fit(X, Y)
    formal = [
        value(formula.format(y=y, alpha=table(alpha), first=exact(alpha[0])), definitions)
        for y, alpha in zip(LABELS, model.decisions(ROWS), strict=True)
    ]
    assert model.surrogate_loss(ROWS, LABELS) == pytest.approx(formal, rel=1e-9, abs=1e-13)


def test_the_five_margin_losses_and_the_links_are_all_covered():
    assert (set(MARGINS), set(SIGMAS)) == (set(losses.MARGINS), set(losses.LINKS))


@pytest.mark.parametrize(("margin", "phi"), MARGINS.items())
def test_threshold_surrogates(margin, phi):
    for model, head in [
        (surrogates.AllThreshold(), "AT(4"),
        (surrogates.ImmediateThreshold(), "IT(4"),
        (surrogates.GeneralizedAllThreshold("squared"), "GAT(4, squared"),
        (surrogates.GeneralizedAllThreshold("absolute"), "GAT(4, absolute"),
        (surrogates.GeneralizedAllThreshold("zero-one"), "GAT(4, zero_one"),
    ]:
        model.set_params(margin=margin)
        assert_computes(model, f"{head}, {phi}, {{y}}, {{alpha}})", SURROGATES)


@pytest.mark.parametrize(("margin", "phi"), MARGINS.items())
def test_gat_for_a_loss_of_no_shape(margin, phi):
    loss = np.array([[0, 3, 1, 4], [2, 0, 0, 5], [1, 6, 0, 2], [7, 1, 3, 0]])
    model = surrogates.GeneralizedAllThreshold(loss, margin=margin)
    formula = f"matrix_GAT(4, {table(loss)}, {phi}, {{y}}, {{alpha}})"
    assert_computes(model, formula, {**SURROGATES, **MATRICES})


@pytest.mark.parametrize(("link", "sigma"), SIGMAS.items())
def test_cumulative_link(link, sigma):
    model = surrogates.CumulativeLink(link=link)
    assert_computes(model, f"CL(4, {sigma}, {{y}}, {{alpha}})", LINKS)
    alpha = table(model.decisions(X[:1])[0])
    chances = [value(f"likelihood(4, {sigma}, {alpha}, {y})", LINKS) for y in range(1, 5)]
    assert model.predict_distribution(X[:1])[0] == pytest.approx(chances)


@pytest.mark.parametrize("link", SIGMAS)
def test_cumulative_link_far_in_both_tails(link):
    alpha = np.array([[-12.0, -11, -10], [10, 11, 12]])
    found = losses.LinkLoss(losses.LINKS[link], np.array([1, 2])).values(alpha)
    chances = [
        f"likelihood(4, {SIGMAS[link]}, {table(row)}, {y})"
        for row, y in zip(alpha, (2, 3), strict=True)
    ]
    for loss, chance in zip(found, chances, strict=True):
        assert value(f"abs({chance} / {exact(np.exp(-loss))} - 1) < 1/10**9", LINKS) is True


@pytest.mark.parametrize(
    ("model", "risk"),
    [(surrogates.LeastAbsoluteDeviation(), "LAD_risk"), (surrogates.LeastSquares(), "LS_risk")],
)
def test_regression_lies_on_the_line(model, risk):
    beta = "3/2 - {first}"
    assert_computes(model, f"{risk}(4, lambda c: 1 if c == {{y}} else 0, {beta})", REGRESSION)
    alpha = model.decisions(X[:1])[0]
    line = [value(f"line({exact(1.5 - alpha[0])}, {i})", REGRESSION) for i in (1, 2, 3)]
    assert alpha == pytest.approx(line)


def test_predictions():
    model = surrogates.AllThreshold().fit(X, Y)
    decisions = [table(alpha) for alpha in model.decisions(X)]
    assert all(value(f"{alpha} in S(4)", SURROGATES) for alpha in decisions)
    assert list(model.predict(X)) == [value(f"pred(4, {a})", SURROGATES) for a in decisions]
    tie = np.array([[-1.0, 0, 0]])
    assert losses.predicted(tie)[0] + 1 == value(f"pred(4, {table(tie[0])})", SURROGATES)


@pytest.mark.parametrize("name", losses.TARGETS)
def test_target_losses(name):
    formal = [value(f"{name.replace('-', '_')}({j})", SURROGATES) for j in range(4)]
    assert list(losses.TARGETS[name](np.arange(4.0))) == formal


@pytest.mark.parametrize("margin", MARGINS)
def test_with_a_distribution_as_weights_gat_predicts_a_bayes_label(margin):
    random = np.random.default_rng(1)
    for _ in range(5):
        loss, p = random.integers(9, size=(4, 4)), random.dirichlet(np.ones(4))
        model = surrogates.GeneralizedAllThreshold(loss, margin=margin)
        (found,) = model.fit(np.zeros((4, 1)), [1, 2, 3, 4], p).predict([[0]])
        risks = [
            value(f"matrix_risk(4, {table(loss)}, {table(p)}, {r})", MATRICES) for r in (1, 2, 3, 4)
        ]
        assert risks[found - 1] == pytest.approx(min(risks))
