from flint import fmpq

from proofs.language.clauses import clauses
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse_statement
from proofs.language.values import show
from proofs.runner import hidden


def clause(text):
    return clauses(parse_statement(text))[0]


def test_the_first_failing_size_is_found_among_hundreds():
    harmonic = clause("all(sum(1/k for k in range(1, n + 1)) < 7 for n in naturals)")
    assert next(hidden.large_sizes(harmonic)) == {"n": 616}


def test_a_large_simplex_is_tried_at_its_centre():
    text = (
        "all(max(p[i] for i in range(k)) >= 1/150 for k in naturals if k > 0 for p in simplex(k))"
    )
    point = next(hidden.large_sizes(clause(text)))
    assert (point["k"], point["p"].entries[0]) == (151, fmpq(1, 151))


def test_a_critical_point_is_tried():
    points = hidden.special_points(clause("all(x*log(x) >= -0.3678794 for x in reals if x > 0)"))
    assert "exp(-1)" in [show(point["x"]) for point in points]


def test_a_narrow_dip_is_followed_down():
    dip = clause("all(exp(x) - log(x) > 2.33036613 for x in reals if x > 0)")
    assert evaluate(dip.conclusion, next(hidden.narrow_dips(dip))) is False
    assert list(hidden.narrow_dips(clause("all(exp(x) > x for x in reals)"))) == []
