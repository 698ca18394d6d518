"""The search can say no: a wrong variant of each headline result is refuted at its least size."""

from fractions import Fraction

import pytest

from lemmas.classic.polyhedral import link_exists
from lemmas.jaccard.balancing import factorial_balancing
from lemmas.jaccard.feasible_subspace import feasible_subspace
from lemmas.jaccard.mobius import mobius_inversion
from lemmas.jaccard.regret_transfer import conditional, regret_transfer
from lemmas.ordinal.gat_consistency import gat_consistency, hinge_consistency
from proofs.kernel.instances import check_instance
from proofs.language.definitions import read_definition, signature_of
from proofs.language.parser import parse_statement
from proofs.language.terms import Definition, make
from proofs.search import Budget, explain, search

STANDARD = Budget.for_depth("standard")


def reworded(claim, old, new):
    assert old in claim.text
    return parse_statement(claim.text.replace(old, new), claim.definitions)


def redefined(claim, name, body):
    """The statement with another body for one definition, also inside those that use it."""
    old = claim.definitions[name]
    new = read_definition(signature_of(old), body, claim.definitions)

    def changed(term):
        data = term.data
        if term.op == "call":
            data = new if data == old else Definition(data.name, data.arity, changed(data.value))
        return make(term.op, *map(changed, term.args), data=data, hint=term.hint)

    variant = changed(claim.statement)
    assert variant != claim.statement
    return variant


def counterexample(statement):
    found = search(statement, seed=0, budget=STANDARD).counterexample
    assert found is not None
    assert check_instance(statement, found).kind == "false"
    return found


def test_factorial_balancing_with_the_wrong_weight():
    # The two sides are both 1 at n = 0.
    variant = reworded(factorial_balancing, "factorial(len(D))", "factorial(len(D) + 1)")
    assert counterexample(variant)["values"]["n"] == "1"


def test_mobius_inversion_without_its_sign():
    variant = reworded(mobius_inversion, "(-1)**len(T - R) * ", "")
    values = counterexample(variant)["values"]
    assert (values["n"], values["T"]) == ("1", "{1}")


@pytest.mark.parametrize(
    "uniform", ["1 / 2**s", "1 / (1 + 2**(s - 1)) if A == set() or 1 in A else 0"]
)
def test_feasible_subspace_with_a_uniform_witness(uniform):
    assert counterexample(redefined(feasible_subspace, "witness", uniform))["values"]["s"] == "2"


def test_gat_with_a_kink_at_zero():
    variant = redefined(hinge_consistency, "hinge", "max(1 - 2*t, 1 - t, 0)")
    values = counterexample(variant)["values"]
    assert (values["k"], values["alpha"]) == ("2", {"1": "0"})


def test_gat_for_every_convex_function_that_falls_at_zero():
    falls = "phi(1/1000) < phi(0) and all(phi(x) >= 0 for x in reals)"
    variant = reworded(gat_consistency, "any(slope(phi, d) for d in reals if d < 0)", falls)
    values = counterexample(variant)["values"]
    assert (values["k"], values["alpha"]) == ("2", {"1": "0"})


def test_regret_transfer_with_one_sixth():
    variant = redefined(conditional, "c_star", "1/6")
    found = counterexample(variant)
    assert found["values"]["s"] == "5"
    regret, bound = (Fraction(side["value"]) for side in explain(variant, found)["sides"])
    assert 0 < regret - bound <= Fraction(6, 35) - Fraction(1, 6)


@pytest.mark.parametrize(
    ("claim", "depth"),
    [
        (factorial_balancing, "quick"),
        (mobius_inversion, "quick"),
        (feasible_subspace, "quick"),
        (regret_transfer, "quick"),
        (gat_consistency, "standard"),
    ],
    ids=lambda value: getattr(value, "id", value),
)
def test_the_true_statement_is_tested_on_instances_that_meet_its_hypotheses(claim, depth):
    result = search(claim.statement, seed=0, budget=Budget.for_depth(depth))
    assert (result.counterexample, result.reason) == (None, "")
    assert result.met_hypotheses >= 10
    assert check_instance(claim.statement, result.witness).kind == "holds"


def test_the_cited_fact_on_links_needs_its_shared_reports():
    """A constant surrogate has one optimal prediction, and no link for the 0-1 loss."""
    last = link_exists.text[link_exists.text.rindex("if all(any(all(") : -1]
    sizes = {"n": "2", "m": "2", "d": "0", "J": "1", "K": "1"}
    tables = {
        "A": "lambda y, j, i: 0",
        "L": "lambda y, r: 0 if y == r else 1",
        "W": "lambda k, i: 0",
    }
    instance = {"clause": 0, "values": sizes | tables}
    assert check_instance(reworded(link_exists, last, ""), instance).kind == "false"
    assert check_instance(link_exists.statement, instance).kind == "outside"
