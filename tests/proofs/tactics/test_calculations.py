"""The tactics that calculate, each on true statements and on false ones that are nearly true."""

import json

import pytest

from proofs import (
    Lemma,
    derivative,
    identity,
    linear,
    sum_of_squares,
    tangent_lines,
    telescope,
    termwise,
    zeilberger,
)
from proofs.authoring.attempt import attempt
from proofs.kernel.derivation import read_terms, replay
from proofs.language.trust import trusted_queries


def statement(case):
    """From `formula; naturals; reals; integers; hypothesis`, of which the end may be left out."""
    if case.startswith("all("):
        return case
    formula, *names, hypothesis = [part.strip() for part in (case + ";;;;").split(";")][:5]
    domains = zip(names, ("naturals", "reals", "integers"), strict=True)
    loops = " ".join(f"for {name} in {domain}" for letters, domain in domains for name in letters)
    return f"all({formula} {loops} {'if ' + hypothesis if hypothesis else ''})"


def run(tactic, case):
    claim = Lemma("example", statement=statement(case))
    claim.proof(lambda p: p.conclude(by=tactic))
    return claim, attempt(claim, {})


def assert_proves(tactic, case):
    claim, result = run(tactic, case)
    assert not result.failures, [failure.message for failure in result.failures.values()]
    saved = json.loads(json.dumps(result.derivation))
    theorem, _ = replay(saved, read_terms(saved["terms"]))
    assert not theorem.hypotheses
    assert theorem.conclusion.args[1] == claim.statement
    return saved


def assert_stuck(tactic, case, reason=""):
    assert reason in run(tactic, case)[1].failures["1"].message.splitlines()[0]


@pytest.mark.parametrize(
    "case",
    [
        "binomial(n + 1, k + 1) == binomial(n, k) + binomial(n, k + 1); n;; k",
        "k * binomial(n, k) == n * binomial(n - 1, k - 1); n;; k; n >= 1",
        "binomial(n, 2) == n * (n - 1) / 2; n",
        "binomial(n, n) * factorial(0) == 1; n",
        "factorial(m) / factorial(n) == (n + 1) * (n + 2); mn;;; m == n + 2",
        "4**n * (-1)**(2*n + 1) * (1/2)**n == -2**n;;; n",
        "x**(n + m) == x**n * x**m; mn; x",
        "(x / y)**n * y**n == x**n; n; xy;; y != 0",
        "1 / (sqrt(x) + 1) == (sqrt(x) - 1) / (x - 1);; x;; x > 1",
        "x**3 + y**3 == 2;; xy;; x + y == 2 and x * y == 1",
    ],
)
def test_identity(case):
    assert_proves(identity(), case)


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("(x**2 + x*y) / (x * (x + y)) == 1;; xy;; x + y > 0", "may be zero"),
        ("factorial(n) == n * factorial(n - 1); n", ""),
        ("binomial(n, k) * (n - k) / (k + 1) == binomial(n, k + 1); n;; k", ""),
        ("binomial(n, n - 1) == n + 1; n", "differ by -1"),
        ("x**n * x**(-n) == 1; n; x", ""),
        ("0**n == 0; n", "n == 0"),
        ("x <= x + 1;; x", "not an equation"),
    ],
)
def test_identity_is_stuck(case, reason):
    assert_stuck(identity(), case, reason)


BALANCE = """
    sum(binomial(c, i) * ((1 + i) / ((1 + c + j) * factorial(i + j))) for i in range(c + 1))
    == sum(binomial(c, i) * (1 / factorial(i + j + 1)) for i in range(c + 1)); cj"""
SHARES = """sum(binomial(m, t) * (factorial(v + t - 1) * factorial(m - t) / factorial(v + m))
    for t in range(m + 1)) == 1 / v; mv;;; v >= 1"""


@pytest.mark.parametrize(
    "case",
    [
        BALANCE,
        SHARES,
        "sum(k**2 for k in range(n + 1)) == n * (n + 1) * (2*n + 1) / 6; n",
        "sum(k * factorial(k) for k in range(n)) == factorial(n) - 1; n",
        "sum(x**k for k in range(n)) == (n if x == 1 else (x**n - 1) / (x - 1)); n; x",
        "sum(1 / (k * (k + 1)) for k in range(1, n + 1)) == n / (n + 1); n",
        "sum((-1)**k * binomial(n, k) for k in range(n + 1)) == (1 if n == 0 else 0); n",
        "sum(k * 2**k + k for k in range(n)) == (n - 2) * 2**n + 2 + n * (n - 1) / 2; n",
        "sum(binomial(k, m) for k in range(n)) == binomial(n, m + 1); mn",
        "sum(k**3 for k in range(n)) == sum(k for k in range(n))**2; n",
        "sum(1 / (k + 1) for k in range(n)) == sum(1 / k for k in range(1, n + 1)); n",
        "sum(log(k + 1) - log(k) for k in range(1, n + 1)) == log(n + 1) - log(1); n",
        "sum(k for k in range(a, b)) == 0;;; ab; b <= a",
    ],
)
def test_telescope(case):
    assert_proves(telescope(), case)


@pytest.mark.parametrize(
    "case",
    [
        SHARES.replace("range(m + 1)", "range(m)"),
        "sum(k for k in range(a, b)) == (b * (b - 1) - a * (a - 1)) / 2;;; ab",
        "sum(x**k for k in range(n)) == (x**n - 1) / (x - 1); n; x",
        "sum(1 / (k * (k + 1)) for k in range(-2, n)) == -1/2 - 1/n; n;;; n >= 1",
        "sum((-1)**k * binomial(n, k) for k in range(n + 1)) == 0; n",
        "sum(1 / k for k in range(1, n + 1)) == n; n",
    ],
)
def test_telescope_is_stuck(case):
    assert_stuck(telescope(), case)


def test_telescope_checks_a_given_antidifference():
    harmonic = "sum(1 / j for j in range(1, {} + 1))".format
    case = f"sum({harmonic('k')} for k in range(n)) == n * {harmonic('n')} - n; n"
    assert_proves(telescope(by=f"k * {harmonic('k')} - k"), case)
    assert_stuck(telescope(by=f"k * {harmonic('k')}"), case)
    assert_stuck(telescope(), case, "no antidifference")


TRAP = "sum((-1)**k * k * binomial(n, k) for k in range(n + 1)) == 0; n;;; n >= "
VANDERMONDE = "sum(binomial(m, k) * binomial(n, r - k) for k in range(r + 1)) == binomial(m + n, r)"


@pytest.mark.parametrize(
    ("on", "case"),
    [
        ("n", "sum(binomial(n, k) for k in range(n + 1)) == 2**n; n"),
        ("n", "sum(k * binomial(n, k) for k in range(n + 1)) == n * 2**(n - 1); n"),
        ("n", "sum(k**2 * binomial(n, k) for k in range(n + 1)) == n * (n + 1) * 2**(n - 2); n"),
        ("n", "sum(binomial(n, k) * x**k * y**(n - k) for k in range(n + 1)) == (x + y)**n; n; xy"),
        ("n", "sum(binomial(n, k)**2 for k in range(n + 1)) == binomial(2*n, n); n"),
        ("n", "sum(binomial(n - k, k) * 2**k for k in range(n + 1)) == (2**(n+1) + (-1)**n)/3; n"),
        ("r", VANDERMONDE + "; mnr"),
        ("n", TRAP + "2"),
    ],
)
def test_zeilberger(on, case):
    assert_proves(zeilberger(on=on), case)


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (TRAP + "1", "where n == 1"),
        ("sum(binomial(n, k) for k in range(n + 1)) == 2**(n + 1); n", "where n == 0"),
        ("sum(binomial(n, k) for k in range(n + 1)) == n + 1; n", "differ"),
        ("sum(binomial(n, k) for k in range(n + 1)) == 2**n;;; n", "no lower bound"),
    ],
)
def test_zeilberger_is_stuck(case, reason):
    assert_stuck(zeilberger(), case, reason)


@pytest.mark.parametrize(
    "case",
    [
        "x**2 - x + 1 > 0;; x",
        "x**2 + y**2 > 2*x*y;; xy;; x != y",
        "(a*x + b*y + c*z)**2 <= (a**2 + b**2 + c**2) * (x**2 + y**2 + z**2);; abcxyz",
        "a**4 + b**4 + c**4 + d**4 >= 4*a*b*c*d;; abcd",
        "a*b*c <= 1/27;; abc;; a >= 0 and b >= 0 and c >= 0 and a + b + c == 1",
        "x**4 * y**2 + x**2 * y**4 + 1 >= 3 * x**2 * y**2;; xy",
        "a/(b + c) + b/(a + c) + c/(a + b) >= 3/2;; abc;; a > 0 and b > 0 and c > 0",
        "z * (1 - z) / (2 - z) <= 3 - 2*sqrt(2);; z;; 0 <= z <= 1",
        "sqrt(x*y) <= (x + y) / 2;; xy;; x >= 0 and y >= 0",
    ],
)
def test_sum_of_squares(case):
    assert_proves(sum_of_squares(), case)


@pytest.mark.parametrize(
    "case",
    [
        "x**2 + y**2 > 2*x*y;; xy",
        "x * (1 - x) <= 1/4 - 1/10**12;; x",
        "a**3 + b**3 + c**3 >= 3*a*b*c;; abc",
        "x + 1/x >= 2;; x;; x != 0",
        "x + 1/x >= 2;; x;; x >= 0",
    ],
)
def test_sum_of_squares_is_stuck(case):
    assert_stuck(sum_of_squares(), case)


def test_z3_never_sees_the_polynomial():
    saved = assert_proves(sum_of_squares(), "x**2 + 1369 * y**2 >= 74*x*y;; xy")
    with trusted_queries() as queries:
        replay(saved, read_terms(saved["terms"]))
    # Only the denial of the goal, a matter of logic, mentions its coefficients.
    assert not any("37.0" in query for query in queries)
    assert sum("1369" in query for query in queries) <= 2


@pytest.mark.parametrize(
    "case",
    [
        "x + y <= 3;; xy;; 2*x + y <= 4 and x + 2*y <= 5",
        "x == 1;; xy;; x + y == 3 and x - y == -1",
        "abs(x + y) <= abs(x) + abs(y);; xy",
        "x != 0;; x;; x > 1 or x < -1",
        "i + 1 <= n; in;;; i < n",
        """all(sum(2 * p[i] + 1 for i in range(n)) <= n + 2 + p[j]
               for n in naturals for p in simplex(range(n)) for j in range(n))""",
    ],
)
def test_linear(case):
    assert_proves(linear(), case)


@pytest.mark.parametrize(
    "case",
    [
        "x + y < 3;; xy;; 2*x + y <= 4 and x + 2*y <= 5",
        "x + 1 <= y;; xy;; x < y",
        "x < 0;; x;; x <= 1/10**12",
    ],
)
def test_linear_is_stuck(case):
    assert_stuck(linear(), case, "no linear combination")


ELEMENTARY = [
    "log(x) <= x - 1;; x;; x > 0",
    "log(x) < x - 1;; x;; x > 0 and x != 1",
    "log(1 + x) >= x / (1 + x);; x;; x > -1",
    "x * log(x) >= x - 1;; x;; x > 0",
    "x*y <= exp(x) + y * log(y) - y;; xy;; y > 0",
]
PINSKER = "(1 + x) * log(1 + x) + (1 - x) * log(1 - x) >= {} * x**2;; x;; -1 < x < 1"


@pytest.mark.parametrize(
    "case",
    [
        *ELEMENTARY,
        "log(x * y**2 / 4) == log(x) + 2*log(y) - 2*log(2);; xy;; x > 0 and y > 0",
        "log(1 + exp(x)) - log(1 + exp(-x)) == x;; x",
        "exp(t*x + (1 - t)*y) <= t*exp(x) + (1 - t)*exp(y);; xyt;; 0 <= t <= 1",
        "(1 + x)**r >= 1 + r*x;; xr;; x > -1 and r >= 1",
    ],
)
def test_tangent_lines(case):
    assert_proves(tangent_lines(), case)


def test_a_tangent_at_a_given_point():
    case = "log(x) <= x/2 - {};; x;; x > 0"
    assert_proves(tangent_lines(at="2"), case.format("3/10"))
    assert_stuck(tangent_lines(), case.format("3/10"), "give a point")
    assert_stuck(tangent_lines(at="2"), case.format("31/100"))


def test_tangent_lines_under_a_sum():
    gibbs = """all(
        sum(p[i] * log(p[i] / q[i]) for i in range(n)) >= sum(p[i] - q[i] for i in range(n))
        for n in naturals for p in vectors(range(n)) for q in vectors(range(n))
        if all(p[i] > 0 and q[i] > 0 for i in range(n)))"""
    assert_proves(termwise(then=tangent_lines()), gibbs)


@pytest.mark.parametrize(
    "case",
    [
        *ELEMENTARY,
        PINSKER.format(1),
        "exp(x) >= 1 + x + x**2 / 2;; x;; x >= 0",
        "sqrt(x) <= (1 + x) / 2;; x;; x >= 0",
        "log(x) / x <= log(y) / y;; xy;; 0 < x <= y <= 1",
    ],
)
def test_derivative(case):
    assert_proves(derivative("x"), case)


@pytest.mark.parametrize("tactic", [tangent_lines(), derivative("x")], ids=lambda t: t.method)
@pytest.mark.parametrize(
    "case",
    [
        "log(x) < x - 1;; x;; x > 0",
        "exp(x) >= 1 + x + x**2 / 2;; x",
        "log(x * y) == log(x) + log(y);; xy;; x * y > 0",
        PINSKER.format("11/10"),
    ],
)
def test_false_inequalities_are_stuck(tactic, case):
    assert_stuck(tactic, case)


def test_the_mean_value_theorem_does_not_cross_a_pole():
    assert_stuck(derivative("x", at="1"), "1/x >= 1;; x;; x <= 1 and x != 0", "no derivative")
