"""The definitions behind the results on AT, the errata, and wrong variants of the statements."""

import pytest

from lemmas.classic.margin_optima import FIVE, LOGISTIC, SQUARED
from lemmas.ordinal.absolute_error import absolute_excess, absolute_excess_as_printed
from lemmas.ordinal.at_decomposition import ordering
from lemmas.ordinal.at_optima import at_optima_as_printed, optima
from lemmas.ordinal.binary_risk import OPTIMA
from lemmas.ordinal.excess_examples import examples
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse_statement
from proofs.search import Budget, search

QUICK = Budget.for_depth("quick")
P = "(lambda y: 1/4 if y < 3 else 1/2)"


@pytest.mark.parametrize(
    "text",
    [
        f"cumulative(3, {P}, 2) == 1/2",
        # The risks of the three labels are 5/4, 3/4 and 3/4.
        f"excess_risk(3, absolute, {P}, lambda i: 0) == 1/2",
        f"excess_risk(3, absolute, {P}, lambda i: -1) == 0",
        f"AT_optimum(3, hinge, {P}) == 1/2 + 1",
        f"AT_optimum(3, squared_margin, {P}) == 3/4 + 1",
        "gamma(hinge, 1/3) == 1/3 and gamma(squared_margin, 1/3) == 1/9",
        "0.5623 < binary_entropy(1/4) < 0.5624 and binary_entropy(0) == 0",
        "has_floor(hinge) and not has_floor(lambda t: -t)",
        "odd_part_falls(hinge) and not odd_part_falls(lambda t: t)",
    ],
)
def test_definitions_have_their_values(text):
    assert evaluate(parse_statement(text, OPTIMA)) is True


@pytest.mark.parametrize("claim", [absolute_excess_as_printed, at_optima_as_printed])
def test_an_erratum_is_refuted_with_two_labels(claim):
    assert search(claim.statement, seed=0, budget=QUICK).counterexample["values"]["k"] == "2"


@pytest.mark.parametrize(
    ("claim", "old", "new"),
    [
        (absolute_excess, "alpha[i] >= 0", "alpha[i] > 0"),
        (ordering, "if odd_part_falls(phi)", ""),
        (examples[LOGISTIC], "**2 / 2", "**2 * 51 / 100"),
        (examples[SQUARED], "**2", ""),
        (optima[LOGISTIC], "if all(0 < cumulative(k, p, i) < 1 for i in range(1, k))", ""),
    ],
)
def test_a_wrong_variant_is_refuted(claim, old, new):
    assert old in claim.text
    variant = parse_statement(claim.text.replace(old, new), claim.definitions)
    assert search(variant, seed=0, budget=Budget.for_depth("standard")).counterexample


@pytest.mark.parametrize(
    ("loss", "kind"),
    list(zip(FIVE, ["linear", "quadratic", *["exponential cone"] * 2, "quadratic"], strict=True)),
)
def test_cvxpy_tries_the_bound_of_each_loss(loss, kind):
    result = search(examples[loss].statement, seed=0, budget=QUICK)
    assert result.counterexample is None
    assert result.witness is not None
    assert result.convex_programs[kind] > 0
