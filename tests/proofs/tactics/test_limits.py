import pytest

from proofs.kernel import rules
from proofs.language.parser import parse_statement
from proofs.language.sorts import REAL
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.decide.limits import OutOfTime, within
from proofs.tactics.decide.solver import Method, Solver

GOAL = Goal(parse_statement("1 < 2"))


def spin(*_):
    while True:
        pass


def test_a_method_that_hangs_or_breaks_leaves_time_for_the_next():
    methods = (
        Method("hangs", bool, spin, 0.05),
        Method("breaks", bool, lambda *_: 1 / 0, 5),
        Method("strays", bool, lambda *_: rules.compute(parse_statement("1 < 3")), 5),
        Method("works", bool, lambda goal, _: rules.compute(goal.formula), 5),
    )
    endings = {}
    assert Solver(methods, report=endings.__setitem__)(GOAL).conclusion == GOAL.formula
    assert (endings["hangs"], endings["works"]) == ("out of time", "")
    assert "ZeroDivisionError" in endings["breaks"]
    assert "instead" in endings["strays"]


def test_an_inner_limit_cannot_outlast_the_outer_one():
    def forever(goal):
        while True:
            with pytest.raises(Stuck):
                within(3600, goal, spin)

    with pytest.raises(OutOfTime):
        within(0.1, GOAL, forever)


def test_facts_keep_their_identity_and_new_variables_stay_new():
    goal, made = GOAL.assuming(GOAL.formula), GOAL.fresh("x", REAL)
    assert within(5, goal, lambda inner: inner.facts[0]) is goal.facts[0]
    shown = within(5, goal, lambda inner: rules.unfold(inner.fresh("x", REAL)))
    assert len({made, shown.conclusion.args[0], goal.fresh("x", REAL)}) == 3
