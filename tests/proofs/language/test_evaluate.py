"""What statements mean."""

import pytest

from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator, evaluate
from proofs.language.parser import parse
from proofs.language.source import show


def test_a_large_fractional_power_takes_its_root_once():
    assert evaluate(parse("2**128 < 2**(257/2) < 2**129")) is True
    assert evaluate(parse("10**115 < (1 + sqrt(2))**(601/2) < 10**116")) is True


def test_an_extremum_over_several_variables_needs_no_inner_extremum():
    pairs = "for x in {0, 5} for y in reals if 0 < y < 1"
    assert evaluate(parse(f"max(x if x > 0 else y {pairs}) == 5")) is True
    assert evaluate(parse(f"min(-x if x > 0 else y {pairs}) == -5")) is True
    assert evaluate(parse("max(x + y for x in {0, 5} for y in interval(0, 1)) == 6")) is True
    with pytest.raises(Undefined):
        evaluate(parse(f"max(x + y {pairs})"))


def test_numbers_with_many_digits_reach_roots_z3_and_the_printer():
    assert evaluate(parse("sqrt(factorial(2000)) > 1")) is True
    assert evaluate(parse("all(abs(x + factorial(2000)) >= 0 for x in reals)")) is True
    assert show(evaluate(parse("10**5000"))) == "1" + "0" * 5000


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", "3/10"),
        ("0**0", "1"),
        ("0**(1/2)", "0"),
        ("(-2)**-3", "-1/8"),
        ("(8/27)**(-2/3)", "9/4"),
        ("(-1)**(10**30 + 1)", "-1"),
        ("binomial(5, 2)", "10"),
        ("binomial(3, 4) + binomial(3, -1)", "0"),
        ("factorial(6 / 2)", "6"),
        ("floor(-1/2) + ceil(1/2) + floor(sqrt(2))", "1"),
        ("exp(0) + log(1) + erf(0)", "1"),
        ("range(3, 1)", "set()"),
        ("sum(k for k in range(3, 1))", "0"),
        ("subsets(2)", "{set(), {1}, {2}, {1, 2}}"),
        ("subsets({0} - {0})", "{set()}"),
        ("len({1, 2/2, 1.0, 1/2})", "2"),
        ("max(j for k in range(3) for j in range(k))", "1"),
        ("sum(1 / k for k in range(3) if k != 0)", "3/2"),
        ("1 if True else 1 / 0", "1"),
        ("len(tuples(range(2), range(3))) + len(tuples(set(), set()))", "10"),
        ("sum(t[0] * t[1] for t in tuples(range(2), range(3)) if t[0] != t[1])", "4"),
        ("rank(lambda i, j: i + j, range(4), range(3))", "2"),
        ("rank(lambda i, j: 1 / (i + j + 1), range(12), range(12))", "12"),
        ("rank(lambda i, j: 1 / 0, range(2), set())", "0"),
    ],
)
def test_values(text, value):
    assert show(evaluate(parse(text))) == value


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(2) * sqrt(2) == 2",
        "sqrt(2) + sqrt(3) == sqrt(5 + 2 * sqrt(6))",
        "root(1, -2, 0, 1) == sqrt(2) == -root(0, 4, 0, -4, 0, 1)",
        "2.718281828459045235360287471352 < exp(1) < 2.718281828459045235360287471353",
        "exp(1e-100) > 1",
        "not (False and 1 / 0 > 0)",
        "True or 1 / 0 > 0",
        "not 1 < 0 < 1 / 0",
        "not 1/2 in naturals and 4/2 in naturals and not -1 in naturals",
        "all(False for x in interval(1, 0)) and all(False for p in simplex(0))",
        "all(x / x == 1 for x in reals if x != 0)",
        "all(any(y > x for y in reals) for x in reals)",
        "not any(all(y > x for x in reals) for y in reals)",
        "any(2 * x == 1 for x in reals) and not any(2 * n == 1 for n in integers)",
        "all(p[0] * p[1] <= 1/4 for p in simplex(2))",
        "not all(p[0] * p[1] < 1/4 for p in simplex(2))",
        "any(f[0] != f[1] for f in functions(range(2), subsets(1)))",
        "max(x * (1 - x) for x in reals) == 1/4",
        "sup(x for x in reals if x < 1) == 1 == inf(x for x in reals if x > 1)",
        "min(n for n in integers if n > 1/2) == 1",
    ],
)
def test_true_statements_and_their_negations(text):
    assert evaluate(parse(text)) is True
    assert evaluate(parse(f"not ({text})")) is False


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0 * (1 / 0)", "division by zero"),
        ("0**-1", "division by zero"),
        ("log(0)", "logarithm"),
        ("log(1 - sqrt(2))", "logarithm"),
        ("sqrt(-1)", "square root"),
        ("(-8)**(1/3)", "fractional power"),
        ("factorial(-1)", "factorial"),
        ("factorial(1/2)", "must be an integer"),
        ("binomial(-1, 0)", "binomial"),
        ("root(0, 1, 0, 1)", "no real root"),
        ("max(k for k in range(0))", "empty set"),
        ("1 / 0 > 0 or True", "division by zero"),
        ("1 / 0 > 0 and False", "division by zero"),
        ("any(1 / (1 - k) > 0 for k in range(2))", "division by zero"),
        ("all(True for k in range(2) if 1 / k > 0 if k != 0)", "division by zero"),
        ("1 / (sqrt(2)**2 - 2)", "no value"),
        ("all(x / x == 1 for x in reals)", "no value"),
        ("all(p[2] >= 0 for p in simplex(2))", "no value"),
        ("max(x for x in reals if x < 1)", "no value"),
        ("sup(x for x in reals)", "no value"),
        ("inf(x for x in interval(1, 0))", "no value"),
    ],
)
def test_undefined_terms(text, reason):
    with pytest.raises(Undefined, match=reason):
        evaluate(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "9**9**9**9",
        "(1/9)**9**9",
        "factorial(10**30)",
        "binomial(10**30, 10**15)",
        "len(range(10**30))",
        "len(subsets(100))",
        "all(True for f in functions(range(99), range(99)))",
        "all(f(0) == 0 for f in functions(reals, reals))",
        "exp(1) * exp(1) == exp(2)",
        "exp(1) * exp(1) != exp(2)",
    ],
)
def test_what_is_too_large_or_too_close_is_unknown(text):
    with pytest.raises(Unknown):
        evaluate(parse(text))


def test_the_budget_bounds_each_evaluation():
    evaluator, term = Evaluator(budget=200), parse("sum(1 for j in range(9) for k in range(9))")
    assert [evaluator.value(term) for _ in range(3)] == [81] * 3
    with pytest.raises(Unknown, match="more than 50 steps"):
        Evaluator(budget=50).value(term)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("log(exp(1)) == 1", True),
        ("exp(log(sqrt(2))) == sqrt(2)", True),
        ("log(2 * exp(1)) == 1", False),
        ("exp(log(2) + 1) == 2", False),
        ("exp(log(2)**2) == 2", False),
    ],
)
def test_exp_and_log_undo_each_other(text, truth):
    assert evaluate(parse(text)) is truth


@pytest.mark.parametrize("a", ["-1", "0", "1 - sqrt(2)"])
def test_exp_does_not_undo_a_log_that_is_undefined(a):
    with pytest.raises(Undefined):
        evaluate(parse(f"exp(log({a})) == {a}"))
