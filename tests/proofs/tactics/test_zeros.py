"""The points that sympy proposes to `derivative`."""

import pytest

from proofs import Lemma, derivative
from proofs.authoring.attempt import attempt
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse
from proofs.language.sorts import REAL
from proofs.language.terms import variable
from proofs.search.zeros import zeros

SCOPE = {name: variable(name, REAL) for name in "xy"}


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("x**2 - 2", ["-1*sqrt(2)", "sqrt(2)"]),
        ("exp(2 * x) - 4", ["log(2)"]),
        ("log(x) - 1", ["exp(1)"]),
        ("x * abs(y) - 1", ["abs(y)**-1"]),
        ("x**2 + 1", []),
        ("abs(x) - 1", []),
        ("exp(x) + x", []),
    ],
)
def test_zeros_come_back_as_terms(term, expected):
    assert list(map(repr, zeros(parse(term, SCOPE), SCOPE["x"]))) == expected


@pytest.mark.parametrize(("least", "true"), [("1 - log(2)", True), ("1/2", False)])
def test_a_minimum_at_an_irrational_point_is_found_and_not_overstated(least, true):
    assert evaluate(parse(f"1 - 2 * log(sqrt(2)) + 1/1000 >= {least}")) is true
    claim = Lemma("t", statement=f"all(x**2 / 2 - 2 * log(x) >= {least} for x in reals if x > 0)")
    claim.proof(lambda p: p.conclude(by=derivative("x")))
    assert (not attempt(claim, {}).failures) is true
