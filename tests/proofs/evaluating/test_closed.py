"""What the evaluator finds, the rules of general proofs derive, and nothing else."""

import pytest

from proofs.evaluating.closed import denial, derivation
from proofs.kernel.rules import Theorem
from proofs.language.errors import Unknown
from proofs.language.parser import parse_statement
from proofs.language.terms import beta, make
from tests.proofs.closed_statements import true_statements


def assert_derives(theorem, formula):
    assert (theorem.conclusion, theorem.hypotheses) == (beta(formula), frozenset())
    seen, waiting = set(), [theorem]
    while waiting:
        seen.add(top := waiting.pop())
        waiting += [x for x in top.inputs if isinstance(x, Theorem) and x not in seen]
    assert not {each.rule for each in seen} & {"compute", "smt"}


@pytest.mark.parametrize(
    "text",
    [
        "sum(binomial(4, k) for k in range(5)) == 2**4",
        "factorial(5) == 120 and floor(7/2) == 3",
        "len({A for A in subsets(3) if len(A) == 2}) == 3",
        "max(i * (3 - i) for i in range(4)) == 2",
        "sup(x * (1 - x) for x in interval(0, 1)) == 1/4",
        "all(p[0] * p[1] <= 1/4 for p in simplex(range(2)))",
        "27/10 < exp(1) < 28/10",
        "log(2) < 7/10",
    ],
)
def test_a_true_formula_is_derived_and_its_negation_is_not(text):
    formula = parse_statement(text)
    assert_derives(derivation(formula), formula)
    with pytest.raises(Unknown):
        derivation(make("not", formula))


def test_derivations_agree_with_the_evaluator():
    statements = true_statements(range(20))
    assert len(statements) > 15
    for formula in statements:
        assert_derives(derivation(formula), formula)
        with pytest.raises(Unknown):
            derivation(make("not", formula))


@pytest.mark.parametrize(
    ("text", "wrong_at", "right_at"),
    [
        ("all(x**2 >= x for x in reals)", {"x": "1/2"}, {"x": "2"}),
        ("all(x > 1 for x in reals if x > 0)", {"x": "1"}, {"x": "-1"}),
        (
            "all(len(A) < n for n in naturals for A in subsets(n))",
            {"n": "2", "A": "{1, 2}"},
            {"n": "2", "A": "{1, 2, 3}"},
        ),
        (
            "all(p[0] <= p[1] for p in simplex(range(2)))",
            {"p": {"0": "2/3", "1": "1/3"}},
            {"p": {"0": "2", "1": "1"}},
        ),
    ],
)
def test_only_a_counterexample_gives_a_denial(text, wrong_at, right_at):
    formula = parse_statement(text)
    assert_derives(denial(formula, wrong_at), make("not", formula))
    with pytest.raises(Unknown):
        denial(formula, right_at)


def test_an_algebraic_counterexample_is_named_as_the_obstacle():
    with pytest.raises(Unknown, match="root of a polynomial"):
        denial(parse_statement("all(x**3 != 2 for x in reals)"), {"x": "root(0, -2, 0, 0, 1)"})
