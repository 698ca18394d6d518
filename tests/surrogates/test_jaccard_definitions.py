"""What runs is what the lemmas define."""

import itertools

import numpy as np
import pytest

import surrogates
from lemmas.jaccard import minhash_dimension, minhash_regret
from lemmas.jaccard.f1_statistics import SURROGATE
from lemmas.jaccard.features import FEATURES
from surrogates.experiments import synthetic
from surrogates.jaccard.sets import f1, jaccard, sets_of
from tests.surrogates.formal import by_set, exact, subset, table, value

S, M = 3, 4
SETS = sets_of(np.arange(2**S), S)
NAMES = [subset(row) for row in SETS]


def formal_map(features):
    """The formal feature map with the same draws, and its columns."""
    places = table(features.orders[:, :-1].argsort(axis=1) + 1)
    if isinstance(features, surrogates.MinHashFeatures):
        return f"hashed({M}, {places})", f"range({S + 1})", S + 1
    return f"signed({M}, {places}, {table(features.signs, (1, 0))})", "{0}", 1


@pytest.fixture(params=[surrogates.MinHashFeatures, surrogates.RademacherFeatures])
def hashed(request):
    return request.param(S, M, random_state=1)


@pytest.mark.parametrize(("score", "name"), [(jaccard, "Jac"), (f1, "F")])
def test_scores(score, name):
    formal = [value(f"{name}({A}, {B})", FEATURES) for A in NAMES for B in NAMES]
    assert score(SETS[:, None], SETS).ravel().tolist() == formal


def test_random_features(hashed):
    phi, _, width = formal_map(hashed)
    entries = list(itertools.product(range(1, M + 1), range(width)))
    formal = [[value(f"{phi[:-1]}, {A}, {r}, {j})", FEATURES) for r, j in entries] for A in NAMES]
    assert hashed.transform(SETS) == pytest.approx(np.array(formal))


def test_the_link_of_random_features(hashed):
    phi, columns, width = formal_map(hashed)
    points = np.random.default_rng(0).normal(size=(6, hashed.dimension))
    for u, found in zip(points, hashed.decode(points), strict=True):
        arguments = f"{S}, {M}, {columns}, {phi}, 0, {table(u.reshape(M, width), (1, 0))}"
        assert value(f"decodes({arguments}, {subset(found)})", FEATURES) is True


def test_the_quantities_in_the_regret_bounds(hashed):
    phi, columns, width = formal_map(hashed)
    random = np.random.default_rng(0)
    p, u = random.dirichlet(np.ones(2**S)), random.normal(size=(M, width))
    population, chances = synthetic.Population(p[None]), by_set(p, S)
    space = f"{M}, {columns}, {phi}"
    assert population.uniform_error(hashed) == pytest.approx(
        value(f"uniform_error({S}, Jac, {space})", FEATURES)
    )
    assert population.surrogate_regret(hashed, u.reshape(1, -1)) == pytest.approx(
        value(f"square_regret({S}, {space}, {chances}, {table(u, (1, 0))})", FEATURES)
    )
    for scores, name in [(population.jaccard, "Jac"), (population.f1, "F")]:
        assert population.regret(scores, SETS[3:4]) == pytest.approx(
            value(f"regret({S}, {name}, {chances}, {NAMES[3]})", FEATURES)
        )


@pytest.mark.parametrize("r", [0, 0.1, 0.41, 0.42, 1])
def test_the_regret_bounds(r):
    assert synthetic.transfer(r) == pytest.approx(value(f"H({exact(r)})", FEATURES))
    for bound, proved in [
        (synthetic.minhash_bound, minhash_regret.HASHED_BOUND),
        (synthetic.rademacher_bound, minhash_regret.SIGNED_BOUND),
    ]:
        formula = proved.bound.format(exact(r)).replace("eta", "(1/8)")
        assert bound(1 / 8, r) == pytest.approx(value(formula, FEATURES))


@pytest.mark.parametrize(
    ("size", "hypotheses"),
    [
        (surrogates.minhash_size, minhash_dimension._HASHED_SIZE),
        (surrogates.rademacher_size, minhash_dimension._SIGNED_SIZE),
    ],
)
@pytest.mark.parametrize(("s", "alpha", "rho"), [(1, 1, 0.5), (6, 0.1, 0.05), (100, 0.03, 1e-9)])
def test_sizes_are_the_least_that_the_corollaries_allow(size, hypotheses, s, alpha, rho):
    condition, count = hypotheses.rpartition(" if ")[2], size(s, alpha, rho)
    given = f"for s in {{{s}}} for alpha in {{{exact(alpha)}}} for rho in {{{exact(rho)}}}"
    holds = [
        value(f"all({condition} {given} for M in {{{m}}})", FEATURES) for m in (count - 1, count)
    ]
    assert holds == [False, True]


@pytest.mark.parametrize(
    "model", [surrogates.MinHashJaccard(n_hashes=M), surrogates.RademacherJaccard(n_hashes=M)]
)
def test_a_fit_to_a_distribution_has_no_surrogate_regret(model):
    p = np.random.default_rng(0).dirichlet(np.ones(2**S))
    u = model.fit(np.zeros((2**S, 1)), SETS, p).decisions([[0]])
    phi, columns, width = formal_map(model.features_)
    arguments = f"{S}, {M}, {columns}, {phi}, {by_set(p, S)}, {table(u.reshape(M, width), (1, 0))}"
    assert value(f"square_regret({arguments})", FEATURES) < 1e-25


def test_f1_statistics():
    entries = [(0, 0), *itertools.product(range(1, S + 1), repeat=2)]
    formal = [[value(f"statistic({A}, {j}, {k})", SURROGATE) for j, k in entries] for A in NAMES]
    assert surrogates.F1Features(S).transform(SETS).tolist() == formal


def test_f1_link():
    points = np.random.default_rng(0).normal(0, 1, (40, S * S + 1))
    reports = surrogates.F1Features(S).decode(points)
    assert set(reports.sum(axis=1)) == {0, 1, 2, 3}
    for u, found in zip(points, reports, strict=True):
        square = np.zeros((S + 1, S + 1))
        square[0, 0], square[1:, 1:] = u[0], u[1:].reshape(S, S)
        link = f"f1_link({S}, lambda t: t, {table(square, 0)}, {subset(found)})"
        assert value(link, SURROGATE) is True


def test_the_exact_link_maximises_the_mean_score():
    features = surrogates.ExactFeatures(S)
    p = np.random.default_rng(0).dirichlet(np.ones(2**S))
    formal = [value(f"mean({S}, Jac, {by_set(p, S)}, {B})", FEATURES) for B in NAMES]
    assert features.scores(p[None] @ features.transform(SETS))[0] == pytest.approx(formal)


@pytest.mark.parametrize(
    ("model", "score"), [(surrogates.ExactJaccard(), "Jac"), (surrogates.F1Proxy(), "F")]
)
def test_a_fit_to_a_distribution_has_no_regret(model, score):
    for p in np.random.default_rng(0).dirichlet(np.full(2**S, 0.5), 8):
        found = model.fit(np.zeros((2**S, 1)), SETS, p).predict(np.zeros((3, 1)))[0]
        assert value(f"regret({S}, {score}, {by_set(p, S)}, {subset(found)})", FEATURES) == 0
