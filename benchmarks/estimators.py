"""Logistic AT and IT against mord, and the cost of decoding.

Run it as `OMP_NUM_THREADS=1 python -m benchmarks.estimators [FILE.csv ...]`. It exits with 1 if a
fit is slower than mord's, or has a higher objective.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import mord
import numpy as np
from sklearn.preprocessing import scale

import surrogates
from surrogates.arrays import Floats, Integers
from surrogates.data.dataset import binned_diabetes
from surrogates.data.ordinal import read_ordinal
from surrogates.jaccard.decoders import local_search

PAIRS = {
    "AT": (surrogates.AllThreshold, mord.LogisticAT),
    "IT": (surrogates.ImmediateThreshold, mord.LogisticIT),
}
ROUNDING = 1e-13  # of a sum of many floats


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least CPU time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def problems() -> Iterator[tuple[str, Floats, Integers]]:
    for data in (
        binned_diabetes(),
        *(read_ordinal(Path(f), None, None, None) for f in sys.argv[1:]),
    ):
        yield data.name, scale(data.X), data.y
    random = np.random.default_rng(0)
    for rows, columns, classes in (
        (50, 3, 3),
        (10_000, 20, 10),
        (1_000, 80, 5),
        (2_000, 300, 5),
        (4_000, 1_000, 5),
        (100, 2_000, 5),
        (600, 3_000, 5),
    ):
        X = random.normal(size=(rows, columns))
        score = X @ random.normal(size=columns) / columns**0.5 + random.normal(size=rows) / 2
        yield f"{rows} x {columns}", X, score.argsort().argsort() * classes // rows


def against_mord() -> bool:
    print("problem, surrogate: objective less mord's, as a share of it; ms here; ms in mord")
    met = True
    for name, X, y in problems():
        for surrogate, (kind, rival) in PAIRS.items():
            ours, theirs = kind(l2=1), rival(alpha=1)
            here, there = (seconds(partial(model.fit, X, y)) for model in (ours, theirs))
            ours.coef_, ours.thresholds_ = theirs.coef_, theirs.theta_
            objective = ours.surrogate_loss(X, y).sum() + theirs.coef_ @ theirs.coef_ / 2
            excess = ours.objective_ / objective - 1
            print(f"{name}, {surrogate}: {excess:.0e}; {1e3 * here:.1f}; {1e3 * there:.1f}")
            met &= bool(excess <= ROUNDING and here <= there)
    return met


def decoding() -> None:
    random = np.random.default_rng(0)
    X = random.normal(size=(10_000, 50))
    sets = X @ random.normal(size=(50, 16)) + 7 * random.normal(size=(len(X), 16)) > 5
    for kind in (surrogates.MinHashJaccard, surrogates.RademacherJaccard):
        model = kind().fit(X[:300], sets[:300])
        for rows in (10, 1_000, 10_000):
            spent = seconds(partial(model.predict, X[:rows]), 1)
            tracemalloc.start()
            model.predict(X[:rows])
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            print(f"{kind.__name__}, 16 labels, {rows} rows: {spent:.2f} s, {peak:.0f} MB")
        features, u = model.features_, model.decisions(X[-100:])
        found = [local_search(w, features.orders, features._places) for w in features._worth(u)]
        short = ((features.transform(features.decode(u)) - features.transform(found)) * u).sum(1)
        print(f"  local search: best in {(short < 1e-12).sum()} of 100, short by {short.max():.4f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", DeprecationWarning)  # mord passes scipy an old option
    all_met = against_mord()
    decoding()
    sys.exit(not all_met)
