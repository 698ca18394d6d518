import json

import pytest

from proofs.certifying import derivations
from proofs.certifying.derivations import derived
from proofs.certifying.writer import Writer
from proofs.kernel import rules
from proofs.kernel.derivation import read_terms, replay
from proofs.kernel.errors import Rejected
from proofs.language.terms import make
from proofs.language.work import METER
from proofs.oracle.rule import smt
from tests.proofs.certifying.examples import GENERAL, TRUE, formula
from tests.proofs.kernel.model import confirmations
from tests.proofs.random_statements import ARITHMETIC, RATIONAL, Draw, read


def replayed(theorem):
    writer = Writer()
    writer.theorem(theorem, "1")
    saved = json.loads(json.dumps({"terms": writer.terms, "inferences": writer.inferences}))
    return replay(saved, read_terms(saved["terms"]))


@pytest.mark.parametrize("text", [*(text for kind in TRUE.values() for text in kind), *GENERAL])
def test_a_true_formula_is_derived_with_no_trust(text):
    theorem, queries = replayed(derived(formula(text), []))
    assert (theorem.conclusion, theorem.hypotheses, queries) == (formula(text), frozenset(), {})


@pytest.mark.parametrize(
    "text",
    [
        "implies(x < y, x + 1 <= y)",
        "x / x == 1",
        "x**2 > 0",
        "A - B == B - A",
        "implies(u[m] == u[n], m == n)",
        "implies(all(u[k] > 0 for k in A), u[n] > 0)",
        "implies(all(any(u[j] > u[k] for j in integers) for k in integers), False)",
    ],
)
def test_a_false_formula_is_not(text, monkeypatch):
    monkeypatch.setattr(derivations, "WORK", 100_000)
    assert derived(formula(text), []) is None


def test_only_the_premises_that_matter_are_kept():
    texts = ["x < y", "y < z", *(f"u[{k}] > {k}" for k in range(9))]
    premises = [rules.assume(formula(text)) for text in texts]
    assert derived(formula("x < z"), premises).hypotheses == {formula("x < y"), formula("y < z")}


def test_the_budget_is_its_own(monkeypatch):
    """Or a proof that a tactic has just found would be lost for want of a certificate."""
    monkeypatch.setattr(METER, "limit", METER.spent + 5000)
    assert derived(formula("implies(0 < x < y < z, 1/z**2 < 1/x**2)"), [])


def test_z3s_word_stands_where_no_certificate_is_found(monkeypatch):
    goal = formula("implies(x > 1, x**3 > x)")
    assert replayed(smt(goal, "nlsat", 100_000))[1] == {}
    monkeypatch.setattr(derivations, "WORK", 10)
    theorem, queries = replayed(smt(goal, "nlsat", 100_001))
    assert (theorem.conclusion, queries) == (goal, {"1": 1})


@pytest.mark.parametrize("grammar", [ARITHMETIC, RATIONAL], ids=["arithmetic", "all"])
def test_what_z3_shows_of_random_formulas_is_derived_and_true(grammar):
    draw, shown, found = Draw("derived"), 0, 0
    while shown < 60:
        premise, goal = (read(draw.text("b", 3, grammar)) for _ in range(2))
        try:
            smt(goal, "smt", 20_000, rules.assume(premise))
        except Rejected:
            continue
        shown += 1
        if theorem := derived(make("implies", premise, goal), []):
            found += 1
            confirmations(theorem, [draw.point() for _ in range(3)])
    assert found >= 58
