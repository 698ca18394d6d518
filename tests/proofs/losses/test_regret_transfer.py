import random
from fractions import Fraction as F
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import linprog

from proofs import InputError, Loss, read_loss, transfer
from proofs.losses import regret_transfer


def worst_by_floats(source, target, level):
    s, t = (np.array(loss.entries, dtype=float) for loss in (source, target))
    solutions = [
        linprog(t[:, c] - t[:, b], s.T[b] - s.T, [level] * s.shape[1], [[1] * len(s)], [1])
        for b, c in product(range(s.shape[1]), repeat=2)
    ]
    return max(-solution.fun for solution in solutions if solution.success)


@pytest.mark.parametrize("seed", range(12))
def test_the_curve_against_another_solver(seed):
    chance = random.Random(seed)
    source, target = (
        Loss.of([[chance.randint(0, 9) for _ in range(3)] for _ in range(2 + seed % 3)])
        for _ in "st"
    )
    found = transfer(source, target)
    assert found.evidence.complete and found.curve[0] == (0, found.worst_regret)
    samples = [(0, found.worst_regret), (found.curve[-1][0] + 20, found.curve[-1][1])]
    for (x, y), (u, v) in pairwise(found.curve):
        samples += [(x + t * (u - x), y + t * (v - y)) for t in (F(1, 9), F(8, 9)) if x < u]
    for level, height in samples:
        assert worst_by_floats(source, target, float(level)) == pytest.approx(height, abs=1e-7)


def test_a_listed_loss_past_the_kernels_limit_says_so(monkeypatch):
    monkeypatch.setattr(regret_transfer, "MAX_CERTIFIED", 0)
    found = transfer(*(Loss.of(read_loss(name, 5).entries) for name in ("f1", "jaccard")))
    assert found.worst_regret == F(6, 35)
    assert not found.evidence.complete and "above 6/35" in found.evidence.unchecked[0]


def test_symmetry_changes_nothing(monkeypatch):
    curve = transfer("hamming", "jaccard", 3).curve
    every = list(product(range(8), repeat=2))
    monkeypatch.setattr(regret_transfer, "distinct_pairs", lambda *_: every)
    assert transfer("hamming", "jaccard", 3).curve == curve


def test_labels_are_matched():
    source = Loss.of([[0, 1], [3, 0]], "xy", "ab")
    assert transfer(source, Loss.of([[1, 0], [0, 3]], "xy", "ba")).worst_regret == 0
    assert "position" in transfer(source, "zero-one", 2).target.notes[0]
    with pytest.raises(InputError, match="'b' is among the reports"):
        transfer(source, Loss.of(source.entries, "xy", "ac"))
    with pytest.raises(InputError, match="2 × 2"):
        transfer(source, read_loss("zero-one", 3))


def test_the_command_saves_what_recheck_and_report_accept(workspace, cli):
    ran = cli("transfer", "f1", "jaccard", "--size", "2", "--out", "out", "--json")
    assert (ran.code, ran.json["worst_regret"]) == (0, "1/6")
    assert "transfer.bound" in [claim["id"] for claim in ran.json["evidence"]["checked"]]
    assert cli("recheck", "out").code == cli("report", "out").code == 0
