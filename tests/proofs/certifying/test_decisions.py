"""What an evaluation would leave to z3 gets certificates, and damaged ones decide nothing."""

import copy
import json
import random
from functools import partial

import pytest
from flint import fmpq

from proofs.certifying.decisions import Recorder
from proofs.certifying.tableau import refutation
from proofs.certifying.writer import Writer
from proofs.explanation import describe_failure
from proofs.kernel import rules
from proofs.kernel.decisions import name_of, replaying
from proofs.kernel.derivation import MALFORMED, read_terms, replay
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import check_refutation, opposite, refute
from proofs.kernel.refutation_facts import Branch
from proofs.kernel.verdict import FORMAT, judge
from proofs.language import symbolic as sym
from proofs.language.errors import Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.parser import parse
from proofs.results.instances import judge_with_decisions
from tests.proofs.kernel.certificates import certificate, instance

POSITIVE = "for e in reals if e > 0"
# Each is true with the first value, and false with the second.
TWINS = [
    ("all(x*x - 2*x + {} >= 0 for x in reals)", 1, "9/10"),
    ("all(abs(x) + abs(x - 3) >= {} for x in reals)", 3, "31/10"),
    ("all(x / (1 + abs(x)) < {} for x in reals)", 1, "9/10"),
    ("all(any(x * y == 1 for y in reals) for x in reals if x > {})", 0, -1),
    ("all(any(x < y < z for y in reals) for x in reals for z in reals if x + {} < z)", 0, -1),
    ("all(2 * n != {} for n in integers)", 7, 8),
    (
        "all(any(d > 0 and all(abs(x*x + {} * x) <= e * abs(x) for x in reals if abs(x) <= d) "
        f"for d in reals) {POSITIVE})",
        0,
        1,
    ),
    ("inf(x*x - x for x in reals) == {}", "-1/4", "-1/5"),
    ("sqrt(2) * sqrt(3) {} sqrt(6)", "==", "!="),
]


@pytest.fixture
def no_z3(monkeypatch):
    def refuse(name):
        raise AssertionError(f"{name} was imported")

    return partial(monkeypatch.setattr, "proofs.language.trust.import_module", refuse)


def recorded(text):
    value = Evaluator(decide=(recorder := Recorder(trusting=False))).value(parse(text))
    return value, json.loads(json.dumps(recorder.decisions))


@pytest.mark.parametrize(("text", "right", "wrong"), TWINS)
def test_truth_and_falsity_are_replayed_without_z3(text, right, wrong, no_z3):
    found = {filled: recorded(filled) for filled in (text.format(right), text.format(wrong))}
    assert [value for value, _ in found.values()] == [True, False]
    no_z3()
    for filled, (value, saved) in found.items():
        assert Evaluator(decide=replaying(saved)).value(parse(filled)) is value


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("all(floor(x) + floor(-x) >= -1 for x in reals)", "whole"),
        (f"all(any(n * e > 1 for n in naturals) {POSITIVE})", "introduce"),
    ],
)
def test_integers_are_told_from_reals(text, rule):
    steps = refutation(opposite(statement := parse(text)))
    assert f'"{rule}"' in json.dumps(steps)
    assert check_refutation(statement, {"format": 1, "steps": steps}) == []


def damaged(rng, steps):
    """One number or string is changed, or one entry of a list is dropped or doubled."""
    lists = [steps := copy.deepcopy(steps)]
    for each in lists:
        lists += [item for item in each if isinstance(item, list) and item]
    if chosen := rng.choice(lists):
        at = rng.randrange(len(chosen))
        others = [x for each in lists for x in each if type(x) is type(chosen[at])]
        chosen[at : at + 1] = rng.choice([[], [chosen[at]] * 2, [rng.choice(others)], [-1], [0]])
    return steps


@pytest.mark.parametrize(("text", "right", "wrong"), TWINS)
def test_no_certificate_of_either_twin_gives_a_wrong_value(text, right, wrong):
    rng, texts = random.Random(0), [text.format(right), text.format(wrong)]
    saved = [decision for each in texts for decision in recorded(each)[1]]
    tried = 0
    for each in texts:
        asked = []
        recorder = Recorder(trusting=False)
        Evaluator(decide=lambda f: asked.append(f) or recorder(f)).value(parse(each))  # noqa: B023
        for formula in asked:
            for count in range(60):
                steps = rng.choice(saved)[2]
                steps = damaged(rng, steps) if count else steps
                lie = [name_of(formula), not recorder(formula), steps]
                tried += 1
                with pytest.raises((Rejected, *MALFORMED)):
                    replaying([lie])(formula)
    assert tried >= 120


def test_random_formulas_are_refuted_only_if_no_point_meets_them():
    """Each is made impossible by one last fact. Without it, the same steps must fail."""
    rng, unknowns = random.Random(0), [sym.unknown("x"), sym.unknown("n", "integer")]
    x, n = map(sym.lift, unknowns)

    def number():
        linear = [sym.total(v * rng.randint(-2, 2) for v in (x, n, 1)) for _ in range(2)]
        forms = [
            linear[0],
            sym.maximum(linear),
            x * x - linear[0],
            sym.apply("floor", x) - linear[0],
        ]
        return rng.choice(forms)

    refuted = 0
    for _ in range(25):
        point = sym.Rewriter(dict(zip(unknowns, (fmpq(rng.randint(-4, 4), 2), 1), strict=True)))
        facts = [sym.compare(number(), rng.randint(1, 6)) for _ in range(5)]
        met = [fact if point.formula(fact) else sym.negate(fact) for fact in facts]
        for index in range(len(met)):
            flipped = sym.both(*met[:index], sym.negate(met[index]), *met[index + 1 :])
            if steps := refutation(flipped):
                refuted += 1
                refute(Branch.of(flipped), steps, [], "")
                for attempt in (steps, *(damaged(rng, steps) for _ in range(10))):
                    with pytest.raises(Rejected):
                        refute(Branch.of(sym.both(*met)), attempt, [], "")
                break
    assert refuted >= 10


def test_a_formula_that_has_no_decision_is_not_left_to_z3(no_z3):
    no_z3()
    with pytest.raises(Unknown, match="no certificate"):
        Evaluator(decide=replaying([])).value(parse("all(x*x >= 0 for x in reals)"))


def test_a_computation_is_written_with_its_decisions(no_z3):
    formula, writer = parse("all(x*x >= 0 for x in reals)"), Writer()
    writer.theorem(rules.compute(formula), "1")
    no_z3()
    theorem, queries = replay({"inferences": writer.inferences}, read_terms(writer.terms))
    assert (theorem.conclusion, queries) == (formula, {})


BOUNDED = "for c in reals if all(x*x + c >= 0 for x in reals)"


def judged(text, cited=False, **evidence):
    statement = parse(text)
    saved = certificate(statement, **evidence) | {"format": FORMAT}
    by_kernel = partial(judge, statement, known={}, cited=cited)
    judge_with_decisions(statement, saved, by_kernel)
    return statement, json.loads(json.dumps(saved)), by_kernel


def test_a_counterexample_is_checked_and_explained_without_z3(no_z3):
    text = f"all(inf(x*x - x + c for x in reals) >= c {BOUNDED})"
    statement, saved, by_kernel = judged(text, counterexample=instance(c="1"))
    no_z3()
    standing = by_kernel(saved)
    assert (standing.verdict, standing.z3, standing.trusts_z3) == ("refuted", {}, False)
    sides = describe_failure(statement, saved["counterexample"])["sides"]
    assert [side["value"] for side in sides] == ["3/4", "1"]
    saved["counterexample"]["extrema"] = ["1/2"]  # a guess counts only with its decision
    assert describe_failure(statement, saved["counterexample"])["sides"][0]["value"] != "1/2"
    saved["counterexample"]["values"]["c"] = "-1"
    with pytest.raises(Rejected, match="no certificate"):
        by_kernel(saved)


HOLDS = f"all(any(x > c for x in reals) {BOUNDED})"


@pytest.mark.parametrize(("cited", "verdict", "count"), [(False, "tested", 2), (True, "cited", 1)])
def test_a_witness_is_certified_as_far_as_the_verdict_needs(cited, verdict, count, no_z3):
    _, saved, by_kernel = judged(HOLDS, cited, witness=instance(c="1"))
    no_z3()
    assert (by_kernel(saved).verdict, len(saved["witness"]["decisions"])) == (verdict, count)


def test_without_certificates_z3_is_counted_only_where_the_verdict_rests_on_it(monkeypatch, no_z3):
    monkeypatch.setattr("proofs.certifying.tableau.refutation", lambda formula: None)
    _, saved, by_kernel = judged(HOLDS, witness=instance(c="1"))
    standing = by_kernel(saved)
    assert (standing.verdict, standing.z3, standing.trusts_z3) == ("tested", {"witness": 1}, True)
    _, saved, by_kernel = judged(HOLDS, cited=True, witness=instance(c="1"))
    assert saved["witness"]["unconfirmed"]
    no_z3()
    assert (by_kernel(saved).z3, by_kernel(saved).trusts_z3) == ({}, False)
    del saved["witness"]["hypotheses_only"]
    assert judge(parse(HOLDS), saved, {}).verdict == "undecided"
