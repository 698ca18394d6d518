import tracemalloc

import numpy as np
import pytest

import surrogates
from surrogates.jaccard.estimators import predictions_along
from surrogates.jaccard.sets import sets_of

hashed = pytest.mark.parametrize(
    "kind", [surrogates.MinHashFeatures, surrogates.RademacherFeatures]
)


@hashed
@pytest.mark.parametrize("labels", [1, 2, 9])
def test_scores_are_inner_products(kind, labels):
    features = kind(labels, 13)
    u = np.random.default_rng(0).normal(size=(5, features.dimension))
    every = features.transform(sets_of(np.arange(2**labels), labels))
    np.testing.assert_allclose(features.scores(u), u @ every.T, atol=1e-12)


def test_a_tie_goes_to_the_lowest_mask():
    features = surrogates.MinHashFeatures(6, 1)
    u = np.random.default_rng(0).random((50, 7))
    assert features.decode(u).sum(axis=1).max() == 1


@pytest.mark.parametrize(
    "model",
    [
        surrogates.BinaryRelevance(),
        surrogates.F1Proxy(),
        surrogates.ExactJaccard(),
        surrogates.MinHashJaccard(n_hashes=3),
        surrogates.RademacherJaccard(n_hashes=50),
    ],
)
def test_every_way_to_predict_agrees(model):
    random = np.random.default_rng(0)
    X = random.normal(size=(60, 3))
    sets = X @ random.normal(size=(3, 5)) + random.normal(size=(60, 5)) > 0.5
    found = model.set_params(l2=2).fit(X, sets).predict(X)
    assert len(np.unique(found, axis=0)) >= 3
    assert (found == model.features_.decode(model.decisions(X))).all()
    assert (found[:2] == model.predict(X[:2])).all()
    assert (found == predictions_along(model.features_, X, sets, X, [100, 2])[1]).all()


@hashed
def test_sixteen_labels_are_decoded_exactly_and_in_blocks(kind):
    features = kind(16, 400)
    sets = np.random.default_rng(0).random((100, 16)) < 0.3
    u = features.transform(sets)
    tracemalloc.start()
    found = features.decode(u)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found == sets).all()
    assert features.tau == 0
    assert peak < len(u) * 2**16 * 8 / 2  # half of the table of all scores


@hashed
def test_past_sixteen_a_local_search_runs_and_says_so(kind):
    features, random = kind(24, 500), np.random.default_rng(0)
    sets = random.random((10, 24)) < 0.2
    sets[0] = False
    noise = random.normal(size=(10, features.dimension))
    with pytest.warns(surrogates.ApproximateDecodingWarning, match="τ .* not guaranteed"):
        clean, noisy = features.decode(features.transform(sets)), features.decode(noise)
    assert features.tau is None
    assert (clean == sets).all()
    for u, found in zip(noise, noisy, strict=True):
        neighbours = features.transform(found ^ np.eye(24, dtype=bool))
        assert (neighbours @ u).max() <= features.transform([found])[0] @ u + 1e-9
