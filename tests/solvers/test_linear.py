import math
import random

import pytest
from flint import fmpq

from solvers.linear import Constraint, Sweep, contradiction

both_solvers = pytest.mark.parametrize("sweep", [False, True])


def assert_contradicts(constraints, multipliers):
    used = [(constraints[j], weight) for j, weight in multipliers.items()]
    assert all(weight > 0 or c.relation == "==" for c, weight in used)
    for name in {name for c, _ in used for name in c.terms}:
        assert sum(weight * c.terms.get(name, 0) for c, weight in used) == 0
    constant = sum(weight * c.constant for c, weight in used)
    assert constant < 0 or (constant == 0 and any(c.relation == ">" for c, _ in used))


@both_solvers
@pytest.mark.parametrize("gap", [fmpq(1, 10**9), fmpq(1, 10**30), fmpq(10**30)])
def test_a_gap_below_the_solvers_tolerance_is_a_contradiction(gap, sweep):
    constraints = [Constraint({"v": 1}, -gap, ">="), Constraint({"v": -1}, 0, ">=")]
    assert_contradicts(constraints, contradiction(constraints, sweep))


@both_solvers
def test_strictness_decides_a_tie(sweep):
    third = fmpq(1, 3)
    rest = [Constraint({"x": 1, "y": -1}, 0, "=="), Constraint({"y": -3}, 1, ">=")]
    assert contradiction([Constraint({"x": 1}, -third, ">="), *rest], sweep) is None
    strict = [Constraint({"x": 1}, -third, ">"), *rest]
    assert_contradicts(strict, contradiction(strict, sweep))


@both_solvers
def test_a_sliver_that_floats_cannot_see_is_no_contradiction(sweep):
    sliver = fmpq(1, 10**30)
    constraints = [
        Constraint({"x": 1, "y": 1}, -1, ">"),
        Constraint({"x": -1, "y": -1}, 1 + sliver, ">"),
    ]
    assert contradiction(constraints, sweep) is None


def test_random_systems_with_a_planted_point_or_a_planted_contradiction():
    rng = random.Random(0)
    for _ in range(40):
        point = [fmpq(rng.randint(-9, 9), rng.randint(1, 9)) for _ in range(4)]
        rows = [[rng.randint(-5, 5) or 1 for _ in point] for _ in range(7)]
        constraints = [
            Constraint(dict(enumerate(row)), -sum(map(fmpq.__mul__, point, row)), ">=")
            for row in rows
        ]
        assert contradiction(constraints, sweep=True) is None
        terms = {i: -sum(row[i] for row in rows[:3]) for i in range(4)}
        constraints.append(Constraint(terms, -sum(c.constant for c in constraints[:3]), ">"))
        assert_contradicts(constraints, contradiction(constraints, sweep=True))


def test_a_negative_lower_bound_is_respected():
    sweep = Sweep([Constraint({"x": -1}, 5, ">="), Constraint({"x": 1}, 3, ">=")])
    optimum = sweep.maximise({"x": -1})
    assert optimum.point == {"x": -3}
    assert sweep.bound({"x": -1}, optimum) == (3, {1: 1})


def test_a_sweep_switches_constraints_and_objectives():
    constraints = [
        Constraint({"x": -1, "y": -2}, 4, ">="),
        Constraint({"x": -3, "y": -1}, 6, ">="),
        Constraint({"x": -3}, 1, ">="),
        Constraint({"x": 1, "y": 1}, -9, ">="),
    ]
    sweep, objective = Sweep(constraints, optional=[2, 3]), {"x": 1, "y": 1}
    assert sweep.bound(objective, sweep.maximise(objective))[0] == fmpq(14, 5)
    assert sweep.bound(objective, sweep.maximise(objective, [2]))[0] == fmpq(13, 6)
    assert sweep.maximise(objective, [3]).value == -math.inf
    assert sweep.maximise({"x": -1}).value == math.inf
    assert sweep.maximise({"z": 1}).value == math.inf
    assert sweep.bound({"x": -1}, sweep.maximise({"x": -1})) is None
    assert sweep.bound(objective, sweep.maximise(objective))[0] == fmpq(14, 5)
