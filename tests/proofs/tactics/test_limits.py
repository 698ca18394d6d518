import time
from contextlib import suppress

import pytest

from proofs.kernel import rules
from proofs.language.parser import parse_statement
from proofs.language.sorts import REAL
from proofs.language.work import METER
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.decide.limits import OutOfWork, within
from proofs.tactics.decide.solver import Method, Solver

GOAL = Goal(parse_statement("1 < 2"))


def spin(*_):
    while True:
        pass


def infer(goal, count=10**9, pause=0):
    time.sleep(pause)
    for _ in range(count):
        rules.assume(goal.formula)
    return rules.compute(goal.formula)


@pytest.mark.parametrize("pause", [0, 0.3])
def test_a_budget_counts_work_and_not_time(pause):
    start = METER.spent
    within(10**5, GOAL, lambda goal: infer(goal, 100, pause))
    needed = METER.spent - start
    assert within(needed, GOAL, lambda goal: infer(goal, 100, 0.3 - pause))
    with pytest.raises(OutOfWork):
        within(needed, GOAL, lambda goal: infer(goal, 101))


def test_a_method_that_hangs_or_breaks_leaves_time_for_the_next():
    methods = (
        Method("hangs", bool, spin, 0.05),
        Method("breaks", bool, lambda *_: 1 / 0, 5),
        Method("strays", bool, lambda *_: rules.compute(parse_statement("1 < 3")), 5),
        Method("works", bool, lambda goal, _: rules.compute(goal.formula), 5),
    )
    endings = {}
    assert Solver(methods, report=endings.__setitem__)(GOAL).conclusion == GOAL.formula
    assert (endings["hangs"], endings["works"]) == ("out of budget", "")
    assert "ZeroDivisionError" in endings["breaks"]
    assert "instead" in endings["strays"]


def test_an_inner_limit_cannot_outlast_the_outer_one():
    def forever(goal):
        while True:
            with suppress(Stuck):
                within(10**9, goal, infer)

    with pytest.raises(OutOfWork):
        within(10**5, GOAL, forever)


def test_facts_keep_their_identity_and_new_variables_stay_new():
    goal, made = GOAL.assuming(GOAL.formula), GOAL.fresh("x", REAL)
    assert within(10**6, goal, lambda inner: inner.facts[0]) is goal.facts[0]
    shown = within(10**6, goal, lambda inner: rules.unfold(inner.fresh("x", REAL)))
    assert len({made, shown.conclusion.args[0], goal.fresh("x", REAL)}) == 3
