"""Derivations replay as they were written, and edited ones are rejected."""

import copy
import random
from types import SimpleNamespace

import pytest

from proofs.kernel import rules
from proofs.kernel.derivation import MALFORMED, read_terms, replay
from proofs.kernel.errors import Rejected
from proofs.kernel.verdict import judge
from proofs.language.parser import parse
from proofs.language.sorts import INT
from proofs.language.terms import make, variable
from tests.proofs.kernel.certificates import certificate, proof, written
from tests.proofs.kernel.test_rules_sound import CASES
from tests.proofs.random_statements import Draw

STATEMENT = parse("all(x / 2 < x for x in reals if x > 0)")


def judged(derivation, statement=STATEMENT):
    return judge(statement, certificate(statement, proof=derivation), {})


def test_what_only_looks_like_a_theorem_is_no_premise():
    with pytest.raises(Rejected, match="an input"):
        rules.conjunct(SimpleNamespace(conclusion=parse("False and False")), 0)


@pytest.mark.parametrize("effort", [1000.5, True, "1000", None, 0, -1, 10**12])
def test_an_edited_effort_is_rejected(effort, uncertified):
    derivation = proof(STATEMENT)
    derivation["inferences"][0][4] = effort
    with pytest.raises(Rejected, match=r"step 1, inference 0 \(smt\)"):
        judged(derivation)


def test_a_very_deep_term_is_rejected():
    terms = [["true", False], *(["not", False, row] for row in range(5000))]
    inferences = [["normalise", "1", {"term": 5000}]]
    with pytest.raises(Rejected, match="malformed"):
        judged({"terms": terms, "inferences": inferences, "claims": {}, "gaps": {}})


def replayed(derivation):
    return replay(derivation, read_terms(derivation["terms"]))[0]


@pytest.mark.parametrize("name", CASES)
def test_a_theorem_of_each_rule_replays_from_json(name, uncertified):
    draw, count = Draw(name), 0
    while count < 3:
        try:
            theorem = CASES[name](draw)
        except Rejected:
            continue
        again, count = replayed(written(theorem)), count + 1
        assert (again.hypotheses, again.conclusion) == (theorem.hypotheses, theorem.conclusion)


@pytest.mark.parametrize(
    ("terms", "inferences"),
    [
        ([["false", False]], [["admit", "1", {"term": 0}]]),
        ([["false", False]], [["conjunct", "1", {"line": 0}, 0]]),  # its own premise
        ([["false", False]], [["conjunct", "1", {"line": -1}, 0]]),
        ([["false", False]], [["conjunct", "1", {"term": 0}, 0]]),
        ([["not", False, 0]], [["assume", "1", {"term": 0}]]),  # a term that holds itself
        ([["var", ["x#7", "bool"]]], [["assume", "1", {"term": 0}]]),
        ([["bound", [0, "bool"]]], [["assume", "1", {"term": 0}]]),
        ([["bound", [-1, "bool"]]], []),
        ([["bound", [0, "real"]], ["lambda", ["x", "int"], 0]], []),
        ([["number", "1/0"]], []),
        ([["number", "0.1"]], []),
        ([["true", False], ["add", False, 0, 0]], []),
        ([["var", ["x", "real"]], ["definition", ["c", 0], 0]], []),  # an open definition
        ([["call", 1], ["definition", ["c", 0], 0]], []),  # a recursive one
        ([["true", False], ["definition", ["c", 1], 0]], []),
    ],
    ids=str,
)
def test_a_malformed_row_is_rejected(terms, inferences):
    good = proof(STATEMENT)
    bad = {**good, "terms": terms, "inferences": inferences}
    with pytest.raises(Rejected) as caught:
        judged(bad)
    with pytest.raises((Rejected, *MALFORMED)):
        replayed(bad) if inferences else read_terms(terms)
    assert "does not end in" not in str(caught.value)


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


def test_no_edit_turns_a_proof_with_a_gap_into_a_proof_of_a_false_statement():
    false = parse("all(n < 3 for n in naturals)")
    n, naturals = variable("n", INT), parse("naturals")
    at_n = rules.specialise(rules.assume(false), n)
    body = rules.modus_ponens(at_n, rules.assume(make("in", n, naturals)))
    whole = rules.conjoin(rules.compute(parse("True")), rules.generalise(n, naturals, body))
    original, rng, rejected = written(whole, gaps={"1": false}), random.Random(0), 0
    assert judged(original, false).gaps == ["1"]
    values = [0, 1, 2, 3, 5, -1, 0.5, None, True, "", [], {}, {"line": 0}, {"term": 1}]
    values += ["real", "bool", "any", "true", "n", *rules.RULES]
    for _ in range(1500):
        edited = copy.deepcopy(original)
        for _ in range(rng.randint(1, 2)):
            node, key = rng.choice(list(places(edited)))
            if rng.random() < 0.2:
                del node[key]
            else:
                node[key] = copy.deepcopy(rng.choice(values))
        try:
            assert judged(edited, false).verdict == "undecided", edited
        except Rejected:
            rejected += 1
    assert 1000 < rejected < 1500


def test_a_cut_derivation_is_rejected():
    derivation = proof(STATEMENT)
    assert judged(derivation).verdict == "proved"
    for table in ("terms", "inferences"):
        with pytest.raises(Rejected, match="step 1"):
            judged({**derivation, table: derivation[table][:-1]})
