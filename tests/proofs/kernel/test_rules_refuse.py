"""Each rule refuses when a side condition fails."""

import dataclasses

import pytest

from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import RULES, Theorem
from proofs.language.sorts import BOOL, INT, REAL, SET, function
from proofs.language.terms import make, variable
from tests.proofs.random_statements import read as t

PREDICATE, CURVE = function(INT, BOOL), function(REAL, REAL)
LOOSE = make("bound", data=(0, BOOL))


def given(text):
    return rules.assume(t(text))


REFUSALS = {
    "assume": [("not a formula", t("x + 1")), ("not closed", LOOSE)],
    "discharge": [("cannot take", t("x"), given("P")), ("not closed", LOOSE, given("P"))],
    "modus_ponens": [
        ("expected P, not Q", given("implies(P, Q)"), given("Q")),
        ("form `implies`", given("P or Q"), given("P")),
    ],
    "conjoin": [("cannot take", given("P")), ("cannot take",)],
    "conjunct": [
        ("form `and`", given("P or Q"), 0),
        ("no part 2", given("P and Q"), 2),
        ("no part -1", given("P and Q"), -1),
    ],
    "rewrite": [
        ("form `eq`", given("m <= n"), t("lambda k: k > 0", PREDICATE), given("m > 0")),
        ("expected m > 0", given("m == n"), t("lambda k: k > 0", PREDICATE), given("m > 1")),
        ("not a real", given("n == x"), t("lambda k: k > 0", PREDICATE), given("n > 0")),
        (  # the bound n is not the n of the equation
            "expected",
            given("n == 1"),
            t("lambda k: all(k > 0 for n in A)", PREDICATE),
            given("all(n > 0 for n in A)"),
        ),
    ],
    "tautology": [
        ("does not follow", t("P"), [], given("P or Q")),
        ("does not follow", t("P"), [[2]], given("P or Q")),  # the goal, as a step of its own proof
        ("does not follow", t("P or not P"), [[0]]),
        ("does not follow", t("x <= y"), [], given("x < y")),  # it knows no arithmetic
    ],
    "characterise": [("nothing defines", t("x + y"))],
    "arithmetic": [
        ("no contradiction", [[[1, 0], [1, 1]]], t("x <= y"), t("y <= x")),
        ("no contradiction", [[[1, 0], [-1, 1]]], t("x < y"), t("x < y")),
        ("no contradiction", [[[1, 0]]], t("x < y")),
        ("no factor 1", [[[1, 1]]], t("x < y")),  # the line itself
        ("no factor -1", [[[1, -1]]], t("x < y")),
        ("expected an integer", [[[1.0, 0], [1, 1]]], t("x < y"), t("y < x")),
    ],
    "generalise": [
        ("not arbitrary", t("n"), t("integers"), given("n > 0")),
        ("not arbitrary", t("n"), t("integers"), given("n in naturals")),
        ("not arbitrary", t("n"), t("range(n)"), given("n in range(n)")),
        ("only a variable", t("1"), t("naturals"), given("P")),
        ("cannot take", t("n"), t("reals"), given("P")),  # true of integers is not true of reals
        ("cannot take", t("x"), t("integers"), given("P")),
    ],
    "specialise": [
        ("form `all`", given("any(k > 0 for k in A)"), t("1")),
        ("not a real", given("all(k * k >= k for k in integers)"), t("1/2")),
        ("cannot take", given("all(k >= 0 for k in naturals)"), t("x")),
    ],
    "exhibit": [
        ("form `any`", t("all(k > 0 for k in A)"), t("1")),
        ("not a real", t("any(2 * k == 1 for k in integers)"), t("1/2")),
    ],
    "choose": [
        ("form `any`", given("all(False for k in A)"), t("False")),
        ("cannot take", given("any(True for k in A)"), t("1")),
    ],
    "induction": [
        ("not an integer", t("all(z <= 0 for z in reals)"), t("lambda z: z", CURVE)),
        ("form `all`", t("any(False for k in A)"), t("lambda k: k", function(INT, REAL))),
        ("expected a set", t("all(P for k in A)"), t("lambda C: len(C)", function(SET, REAL))),
    ],
    "unfold": [("cannot take", t("reals")), ("cannot take", t("u"))],
    "spell_out": [("form `in`", t("A <= B")), ("cannot be spelled out", t("n in A"))],
    "axiom": [
        ("no axiom", "choice"),
        ("has 2 variables, not 1", "pascal", t("n")),
        ("not a real", "factorial_step", t("x")),
        ("not a domain", "max_finite", t("naturals"), t("u"), t("0")),
        ("expected a real -> real", "sum_single", t("{x}"), t("u"), t("x")),
        ("not closed", "exp_log", make("bound", data=(0, REAL))),
    ],
    "normalise": [
        ("cannot take", t("u")),
        ("too large", t("exp((x + y + m + n + u[0])**8 * (u[1] + u[2] + u[3] + u[4] + 1)**8)")),
    ],
    "field_identity": [
        ("not an identity", t("(x + y)**2 == x**2 + y**2")),
        ("not an identity", t("sqrt(x**2) == x")),
        ("always zero", t("1 / (x - x) == 1 / (x - x)")),
        ("form `eq`", t("x != x")),
        ("cannot take", t("A == A")),
    ],
    "mean_value": [
        ("cannot differentiate", t("lambda z: abs(z)", CURVE), t("-1"), t("1")),
        ("cannot differentiate", t("lambda z: 1 if z > 0 else 0", CURVE), t("-1"), t("1")),
        ("cannot differentiate", t("lambda z: floor(z)", CURVE), t("-1"), t("1")),
        ("real variable", t("lambda k: k * k", function(INT, REAL)), t("0"), t("1")),
        ("written out", variable("f", CURVE), t("0"), t("1")),
    ],
    "compute": [
        ("is false", t("1 + 1 == 3")),
        ("is false", t("2**(257/2) < 2**100")),
        ("not a closed formula", t("x == x")),
        ("not a closed formula", t("1")),
        ("division by zero", t("1 / 0 == 1 / 0")),
        ("cannot be evaluated", t("exp(1) * exp(1) != exp(2)")),
    ],
    "smt": [
        ("does not confirm", t("x * x >= x"), "nlsat", 100_000),
        ("does not confirm", t("x / x == 1"), "smt", 100_000),
        ("does not confirm", t("x / x == 1"), "nlsat", 100_000),
        ("does not confirm", t("x >= 1"), "smt", 100_000, given("x > 0")),
        ("does not confirm", t("x * x * y * y + 1 >= 2 * x * y"), "nlsat", 1),  # out of effort
        ("no engine", t("True"), "nlqsat", 100_000),
    ],
}


def test_no_rule_is_left_out():
    assert REFUSALS.keys() == RULES.keys()


@pytest.mark.parametrize(
    ("name", "case"),
    [(name, case) for name, cases in REFUSALS.items() for case in cases],
    ids=lambda item: item if isinstance(item, str) else item[0],
)
def test_a_rule_refuses(name, case):
    message, *inputs = case
    with pytest.raises(Rejected, match=message):
        RULES[name](*inputs)


def test_only_a_rule_makes_or_changes_a_theorem():
    with pytest.raises(Rejected, match="only an inference rule"):
        Theorem(frozenset(), t("False"), "assume", (), object())
    with pytest.raises(dataclasses.FrozenInstanceError):
        given("False").hypotheses = frozenset()


def test_a_premise_given_by_name_cannot_lose_its_hypotheses():
    with pytest.raises(Rejected, match="by position"):
        rules.conjunct(premise=given("False and False"), index=0)


def test_specialising_captures_no_variable():
    theorem = rules.specialise(given("all(any(n > m for n in A) for m in B)"), t("n"))
    assert theorem.conclusion == t("implies(n in B, any(k > n for k in A))")


def test_the_goal_of_a_choice_cannot_name_the_witness():
    theorem = rules.choose(given("any(n > 0 for n in A)"), t("n > 0"))
    assert theorem.conclusion == t("implies(all(n > 0 for k in A if k > 0), n > 0)")


def test_a_cancelled_denominator_stays_as_a_condition():
    theorem = rules.field_identity(t("x * y / (x / y) == y**2"))
    assert theorem.conclusion == t("implies(y != 0 and x / y != 0, x * y / (x / y) == y**2)")


def test_induction_descends_no_further_than_zero():
    theorem = rules.induction(t("all(P for n in integers)"), t("lambda n: n", function(INT, REAL)))
    step = "all(P for n in integers if all(P for k in integers if 0 <= k < n))"
    assert theorem.conclusion == t(f"implies({step}, all(P for n in integers))")
