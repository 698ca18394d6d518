"""`termwise` and `extremum`, each on a true statement and on the same less one hypothesis."""

import pytest

from proofs import InputError, Lemma, auto, extremum, termwise
from proofs.authoring.attempt import attempt

F, G = "sum(f[i] for i in D)", "sum(g[i] for i in D)"
RANGE = "for n in naturals for f in vectors(n) for g in vectors(n)"
ANY_SET = "for D in sets(X) for f in vectors(D) for g in vectors(D)"
BELOW = "if all(f[i] <= g[i] for i in D)"


def open_steps(tactic, statement):
    claim = Lemma("goal", statement=f"all({statement})")
    claim.proof(lambda p: p.conclude(by=tactic))
    return set(attempt(claim, {}).failures)


def assert_needs(tactic, statement, hypothesis):
    assert open_steps(tactic, f"{statement} {hypothesis}") == set()
    assert "1" in open_steps(tactic, statement)


@pytest.mark.parametrize("apart", ["a b", "a, b", ["a", "b"], "a b a"])
def test_several_terms_apart(apart):
    setting = f"{ANY_SET} if all(f[i] >= 0 for i in D) for a in D for b in D"
    assert_needs(termwise(apart=apart), f"{F} >= f[a] + f[b] {setting}", "if a != b")


@pytest.mark.parametrize("apart", ["0 n - 1", "min(0, n), n - 1", "(n - 1) 0"])
def test_the_indices_apart_are_terms(apart):
    goal = "sum(f[i]**2 for i in range(n)) >= f[0]**2 + f[n - 1]**2"
    assert_needs(termwise(apart=apart), f"{goal} {RANGE} if n >= 1", "if n >= 2")


def test_an_unknown_index_is_named():
    with pytest.raises(InputError, match="zz"):
        termwise(apart="0 zz").try_on("sum(i for i in range(3)) >= 0")


@pytest.mark.parametrize(
    ("statement", "hypothesis"),
    [
        (f"{F} < {G} {ANY_SET} if all(f[i] < g[i] for i in D)", "if len(D) > 0"),
        (f"{G} > {F} {ANY_SET} {BELOW} for j in D", "if f[j] < g[j]"),
        (f"{F} < {G} {ANY_SET} {BELOW}", "if any(f[j] != g[j] for j in D)"),
        (f"sum(exp(f[i]) for i in range(n)) > 0 {RANGE}", "if n > 0"),
        (f"sum(f[i]**2 for i in range(n)) > 0 {RANGE} if n > 5", "if f[3] != 0"),
        (f"sum(exp(f[i] * g[j]) for i in range(n) for j in range(n)) > 0 {RANGE}", "if n > 0"),
        ("sum(1 for i in range(n)) < sum(1 for i in range(m)) for n in naturals "
         "for m in naturals if n <= m", "if n != m"),
    ],
)  # fmt: skip
def test_strict_inequalities(statement, hypothesis):
    assert_needs(termwise(), statement, hypothesis)


def test_a_strict_term_is_proved_by_the_tactic_for_terms():
    goal = f"sum(exp(f[i]) for i in range(n)) > sum(f[i] for i in range(n)) {RANGE}"
    assert_needs(termwise(then=auto()), goal, "if n > 0")


TOP = "max(f[i] for i in D if g[i] > 0)"


@pytest.mark.parametrize(
    ("statement", "hypothesis"),
    [
        (f"any(f[j] == {TOP} and g[j] > 0 for j in D) {ANY_SET} for a in D", "if g[a] > 0"),
        (f"{TOP} < 1 {ANY_SET} if all(f[i] < 1 for i in D)", "if any(g[i] > 0 for i in D)"),
        (f"min(f[i] for i in D) > 0 {ANY_SET} if all(f[i] > 0 for i in D)", "if len(D) > 0"),
        ("min(x**2 for x in {a, b}) > 0 for a in reals if a != 0 for b in reals", "if b != 0"),
        ("max(len(R) for R in subsets(n) if 1 in R) > 0 for n in naturals", "if n >= 1"),
        (f"any(f[j] >= 1 for j in range(n)) {RANGE} if n > 0",
         "if max(f[i] for i in range(n)) >= 1"),
    ],
)  # fmt: skip
def test_an_extremum_over_any_finite_set(statement, hypothesis):
    assert_needs(extremum(), statement, hypothesis)


def test_where_one_extremum_is_attained_is_an_element_for_the_next():
    last = "max(j for j in range(n) if f[j] == min(f[i] for i in range(n)))"
    claim = Lemma("goal", statement=f"all({last} < n {RANGE} if n > 0)")
    claim.proof(lambda p: (p.conclude(by=extremum()), p.defined(by=extremum())))
    assert not attempt(claim, {}).failures
