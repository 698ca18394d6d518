"""Each public tactic has examples that run, and leaves a false goal open with some advice."""

import doctest
import inspect

import pytest

import proofs
from proofs import InputError, Lemma
from proofs.kernel.axioms import AXIOMS

TACTICS = [
    name
    for name in proofs.__all__
    if inspect.isfunction(found := getattr(proofs, name))
    and found.__module__.startswith("proofs.tactics.")
]
ROOT = Lemma("root", statement="all(sqrt(x) < x for x in reals if x > 1)")
ONTO = Lemma("onto", statement="all(any(exp(x) == y for x in reals) for y in reals if y > 0)")
SETS = "for A in subsets(9) for B in subsets(9)"

# The arguments, a goal that is false at an edge, and a part of what the tactic says.
FALSE = {
    "auto": ([], "sum(i for i in range(n)) > 0 for n in naturals", "termwise()"),
    "decide": ([], "2**n > n**2 for n in naturals if n >= 4", "false"),
    "applying": ([ROOT], "sqrt(1 + t**2) < 1 + t**2 for t in reals", "a hypothesis of the fact"),
    "backward": ([ONTO], "any(exp(x) == t**2 for x in reals) for t in reals", "a hypothesis"),
    "termwise": ([], "sum(i**2 for i in range(n)) > 0 for n in naturals if n >= 1", "`apart`"),
    "example": (["n - 1"], "any(m < n for m in naturals) for n in naturals", "in the domain"),
    "extremum": ([], "max(i for i in range(n) if i > 0) < n for n in naturals", "an element"),
    "split_subsets": (["A"], f"sum(1 for R in subsets(B)) >= 2**len(A) {SETS}", "contain A"),
    "remove_element": (
        ["1"],
        "sum((-1)**len(R) for R in subsets(n)) == 0 for n in naturals",
        "shown to hold 1",
    ),
    "count_by_size": ([], "sum(len(R) for R in subsets(n)) > 0 for n in naturals", "smaller"),
    "venn": ([], f"len(A - B) + len(B) == len(A) {SETS}", "If it is true"),
    "identity": ([], "n / n == 1 for n in naturals", "pass a fact on its sign"),
    "linear": ([], "abs(x + y) < abs(x) + abs(y) for x in reals for y in reals", "pass the fact"),
    "sum_of_squares": ([], "x + 1/x > 2 for x in reals if x > 0", "pass the signs"),
    "tangent_lines": ([], "log(x) < x - 1 for x in reals if x > 0", "`at`"),
    "derivative": (["x"], "exp(x) >= 1 + x + x**2/2 for x in reals", "wrong sign"),
    "telescope": ([], "sum(1 / k for k in range(1, n)) == n for n in naturals", "`by`"),
    "zeilberger": (
        [],
        "sum(binomial(n, k) for k in range(n + 1)) == 2**n + 1 for n in naturals",
        "differ",
    ),
}


@pytest.mark.parametrize("name", TACTICS)
def test_the_examples_run(name):
    (examples,) = doctest.DocTestFinder().find(getattr(proofs, name))
    failed, tried = doctest.DocTestRunner(verbose=False).run(examples)
    assert tried and not failed


@pytest.mark.parametrize("name", TACTICS)
def test_a_false_goal_is_left_open(name, capsys):
    arguments, goal, advice = FALSE[name]
    getattr(proofs, name)(*arguments).try_on(f"all({goal})")
    said = capsys.readouterr().out
    assert said.startswith("open: ") and advice in said


def test_outside_a_proof_a_fact_is_a_whole_claim():
    with pytest.raises(InputError, match="whole claims"):
        proofs.auto("classic.gibbs").try_on("1 == 1")


def test_show_knows_every_axiom(cli):
    for name in AXIOMS:
        assert f'p.axiom("{name}", ' in cli("show", name).out
    shown = cli("show", "max_finite", "--json").json
    assert shown["variables"] == {"D": "set of X", "f": "X -> real", "a": "X"}
    assert "the axiom max_finite" in cli("show", "max-finite").err
