import pytest

from proofs.language.parser import parse_statement
from proofs.tactics.algebra.venn import venn
from proofs.tactics.core.goal import Goal, Stuck

SETS = "for n in naturals for A in subsets(n) for B in subsets(n) for C in subsets(n)"


def goal(body, hypothesis="True"):
    return Goal(parse_statement(f"all({body} {SETS} for i in labels(n) if {hypothesis})"))


@pytest.mark.parametrize(
    ("body", "hypothesis"),
    [
        ("len(A | B | C) == len(A) + len(B - A) + len(C) - len(C & (A | B))", "True"),
        ("len(A & B & C) >= len(A) + len(B) + len(C) - 2*n", "True"),
        ("A == B", "A <= B and len(A) == len(B)"),
        ("len(A - {i}) == len(A) - 1", "i in A"),
    ],
)
def test_a_true_statement_on_sizes_is_proved(body, hypothesis):
    wanted = goal(body, hypothesis)
    shown = venn()(wanted)
    assert (shown.conclusion, shown.hypotheses) == (wanted.formula, frozenset())


def test_a_false_one_is_not():
    with pytest.raises(Stuck):
        venn()(goal("len(A - B) == len(A) - len(B)"))
