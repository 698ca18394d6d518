"""Outlines and the basic tactics, from a lemma file's text to the kernel's verdict."""

import json

import pytest

from proofs import (
    Definitions,
    InputError,
    Lemma,
    auto,
    count_by_size,
    example,
    extremum,
    remove_element,
    split_subsets,
    termwise,
)
from proofs.authoring.attempt import attempt
from proofs.kernel.verdict import Standing, judge
from proofs.results.judged import blank_certificate


def run(statement, write, known=(), **options):
    claim = Lemma("test", statement=statement, **options)
    claim.proof(write)
    made = attempt(claim, {used.id: used.statement for used in known})
    certificate = blank_certificate("test", claim.statement, None) | {"proof": made.derivation}
    standings = {used.id: used for used in known}
    return judge(claim.statement, json.loads(json.dumps(certificate)), standings), made.failures


def verdict(statement, tactic):
    return run(statement, lambda p: p.conclude(by=tactic))[0].verdict


ON_VECTORS = "for n in naturals for f in vectors(n) for g in vectors(n)"
ON_SUBSETS = "for n in naturals for f in vectors(subsets(n))"
# A statement with a hole, the tactic, what makes it true, and what makes it false.
PAIRS = [
    ("all(x * x {} 0 for x in reals)", auto(), ">=", ">"),
    ("all(len(A | B) {} len(A) + len(B) for n in naturals for A in subsets(n) for B in subsets(n))",
     auto(), "<=", "=="),
    ("all(sum(2 * f[i] + 1 for i in range(n)) == 2 * sum(f[i] for i in range(n)) + {} "
     f"{ON_VECTORS})", auto(), "n", "1"),
    (f"all(sum(f[i] for i in range(n)) {{}} sum(abs(f[i]) for i in range(n)) {ON_VECTORS})",
     termwise(), "<=", "<"),
    ("all(sum(i * i for i in range(n)) {} sum(i * i for i in range(n + 5)) for n in naturals)",
     termwise(), "<=", ">="),
    (f"all(sum(f[i]**2 for i in range(n)) >= {{}} * f[0]**2 {ON_VECTORS} if n > 0)",
     termwise(apart="0"), "1", "2"),
    ("all(sum(abs(f[i] - g[j]) for i in range(n) for j in range(n)) "
     f"== sum(abs(g[j] {{}} f[i]) for j in range(n) for i in range(n)) {ON_VECTORS})",
     termwise(over="i j"), "-", "+"),
    ("all(sum(f[D] for D in subsets(n)) == sum(f[I {} J] for J in subsets(labels(n) - C) "
     f"for I in subsets(C)) {ON_SUBSETS} for C in subsets(n))", split_subsets("C"), "|", "&"),
    ("all(sum(f[D] for D in subsets(n)) == sum(f[D] {} f[D | {{1}}] "
     f"for D in subsets(labels(n) - {{{{1}}}})) {ON_SUBSETS} if n > 0)",
     remove_element("1"), "+", "-"),
    ("all(sum(len(D) for D in subsets(n)) == sum(binomial(n, i) * i for i in range({})) "
     "for n in naturals)", count_by_size(), "n + 1", "n"),
    ("all(any(x < y < x + {} for y in reals) for x in reals)", example("x + 1/2"), "1", "0"),
    (f"all(max(f[i] for i in range(n)) <= {{}} {ON_VECTORS} "
     "if n > 0 and all(f[i] <= 1 for i in range(n)))", extremum(), "1", "0"),
]  # fmt: skip


@pytest.mark.parametrize(("statement", "tactic", "true", "false"), PAIRS)
def test_a_tactic_proves_the_true_statement_and_not_its_neighbour(statement, tactic, true, false):
    assert verdict(statement.format(true), tactic) == "proved"
    assert verdict(statement.format(false), tactic) == "undecided"


def test_induction_covers_the_base_case():
    def by_induction(p):
        p.conclude(by=auto(p.induction("n").at(n="n - 1")))

    total = "all(sum(k for k in range(n + 1)) == n * (n + 1) / 2 + {} for n in naturals)"
    assert run(total.format(0), by_induction)[0].verdict == "proved"
    assert run(total.format(1), by_induction)[0].gaps == ["1"]


def test_a_true_but_undefined_statement_has_a_gap():
    standing, _ = run("all(1 / x == 1 / x for x in reals)", lambda p: None)
    assert (standing.verdict, standing.gaps) == ("undecided", ["defined"])


def test_a_failed_step_shows_its_goal_its_facts_and_its_line():
    def write(p):
        wrong = p.have("x > 1")
        p.conclude(by=auto(wrong))

    standing, failures = run("all(x > -1 for x in reals if x > 0)", write)
    assert standing.gaps == ["1"] and standing.verdict == "undecided"
    message = failures["1"].message
    assert f"test_outlines.py:{write.__code__.co_firstlineno + 1}" in message
    assert "step: x > 1" in message and "fact: x > 0" in message
    assert repr(failures["1"].statement) == "all(x > 1 for x in reals if x > 0)"


def test_a_gap_counts_even_if_nothing_uses_it():
    def write(p):
        p.have("x > 1")
        p.conclude(by=auto())

    assert run("all(x > -1 for x in reals if x > 0)", write)[0].verdict == "undecided"


def test_cases_must_cover_the_goal():
    def cases(*conditions):
        def write(p):
            for condition in conditions:
                with p.case(condition) as case:
                    case.conclude(by=auto(size))

        return write

    notation = Definitions()
    size = notation.define("size(x: real)", "x if x > 0 else -x")
    statement = "all(size(x) >= 0 for x in reals)"
    assert run(statement, cases("x > 0", "x <= 0"), definitions=notation)[0].verdict == "proved"
    assert run(statement, cases("x > 0", "x < 0"), definitions=notation)[0].gaps == ["3"]


def test_an_obtained_element_must_exist():
    def write(p):
        p.obtain("any(y * y == x for y in reals)", by=example("sqrt(x)"))

    assert run("all(x >= 0 for x in reals)", write)[0].gaps == ["1"]


@pytest.mark.parametrize(("standing", "result"), [("proved", "proved"), ("tested", "undecided")])
def test_a_proof_is_as_good_as_the_claims_that_it_uses(standing, result):
    used = Lemma("used", statement="all(erf(x) < 1 for x in reals)")
    known = [Standing("used", used.statement, standing)]
    found, _ = run("all(erf(2 * y) < 2 for y in reals)", lambda p: p.conclude(by=auto(used)), known)
    assert (found.verdict, found.uses) == (result, ["used"])


def leaks_from_a_case(p):
    with p.case("x > 0") as case:
        inner = case.have("x >= 0")
    p.conclude(by=auto(inner))


def uses_its_own_block(p):
    with p.prove("x >= 0") as block:
        block.conclude(by=auto(block))


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (leaks_from_a_case, "step 1.1 lies in another block"),
        (uses_its_own_block, "step 1 lies in another block, or is not finished"),
        (lambda p: p.obtain("any(x > 0 for x in reals)"), "x is in scope already"),
        (lambda p: p.obtain("x > 0"), "needs a statement of the form any"),
        (lambda p: p.have("y > 0"), "unknown name y"),
        (lambda p: p.have("x > 0", by="auto"), "needs a tactic"),
        (lambda p: p.have("x > 0", by=auto(3)), "takes steps, claims, ids and definitions"),
        (lambda p: p.induction("y"), "on one of: x"),
        (lambda p: p.axiom("exp_sum", x="x"), "needs terms for x, y"),
        (lambda p: (p.conclude(), p.have("True")), "this block is closed"),
    ],
)
def test_a_slip_in_an_outline_is_an_error_at_load(write, message):
    with pytest.raises(InputError, match=message):
        Lemma("test", statement="all(x >= 0 for x in reals)").proof(write)


ROOT = "all(sqrt(sum(f[i]**2 for i in range(n)){}) >= 0 for n in naturals for f in vectors(n){})"


def with_sign(p):
    sign = p.have("sum(f[i]**2 for i in range(n)) >= 0", by=termwise())
    p.defined(by=auto(sign))
    p.conclude(by=auto(sign))


def test_an_earlier_step_shows_that_the_conclusion_is_defined():
    assert run(ROOT.format("", ""), with_sign)[0].verdict == "proved"
    assert "defined" in run(ROOT.format(" - 1", ""), with_sign)[0].gaps


def test_a_step_may_rest_on_an_induction_and_on_what_was_obtained():
    def write(p):
        smaller = p.induction("n")
        known = p.obtain(
            "any(0 < c <= sum(2**i for i in range(n)) + 1 for c in reals)",
            by=example("1", then=termwise()),
        )
        p.conclude(by=auto(known, smaller.at(n="n - 1")))
        p.defined(by=auto(known))

    statement = "all(1 / (sum(2**i for i in range(n)) + 1) > 0 for n in naturals)"
    assert run(statement, write)[0].verdict == "proved"


def test_a_hypothesis_cannot_show_itself_to_be_defined():
    def write(p):
        p.defined(by=auto(p.have("x != 0")))

    assert run("all(x != 0 for x in reals if x * (1 / x) > x - x)", write)[0].verdict != "proved"
    assert run("all(x != 0 for x in reals if 1 / x > 0 if x > 0)", write)[0].gaps == ["defined"]
