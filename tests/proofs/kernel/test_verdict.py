"""Which evidence earns which verdict."""

import pytest

from proofs.kernel import rules, verdict
from proofs.kernel.errors import Rejected, Unsound
from proofs.kernel.verdict import judge
from proofs.language import source  # noqa: F401 (the printer, for messages)
from proofs.language.definitions import Definitions
from proofs.language.parser import parse
from proofs.oracle import solver
from tests.proofs.kernel.certificates import by_z3, certificate, instance, proof, size, written

TRUE = parse("all(n + 1 > n for n in naturals)")
SMALL = parse("all(n < 3 for n in naturals)")  # true at 0, 1 and 2 only
WEAKER = parse("all(n < 4 for n in naturals)")


def standing(statement, known=None, cited=False, **evidence):
    return judge(statement, certificate(statement, **evidence), known or {}, cited)


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("all(False for n in naturals)", -1),
        ("all(False for n in naturals if n >= 2)", 1),
        ("all(False for x in reals for n in naturals)", -1),
        ("all(False for n in naturals for x in reals if n >= 2)", 1),
    ],
)
def test_a_size_at_which_the_statement_says_nothing_is_rejected(text, n):
    statement = parse(text)
    with pytest.raises(Rejected, match=f"at n = {n} .*says nothing"):
        judge(statement, certificate(statement, sizes=[size(statement, n=n)]), {})


def test_a_hypothesis_that_is_undefined_at_a_size_is_rejected():
    statement = parse("all(n > 0 for n in naturals if 1 / n > 0)")
    entry = {**size(statement, n=1), "sizes": {"n": 0}}
    with pytest.raises(Rejected, match="at n = 0"):
        judge(statement, certificate(statement, sizes=[entry]), {})


def test_each_kind_of_evidence_earns_its_verdict():
    assert standing(SMALL).verdict == "undecided"
    assert standing(SMALL, witness=instance(n="1")).verdict == "tested"
    assert standing(SMALL, sizes=[size(SMALL, n=2)], witness=instance(n="1")).verdict == "certified"
    assert standing(SMALL, counterexample=instance(n="3")).verdict == "refuted"
    assert standing(SMALL, cited=True).verdict == "cited"
    assert standing(SMALL, cited=True, counterexample=instance(n="3")).verdict == "refuted"
    proved = standing(TRUE, proof=proof(TRUE))
    assert (proved.verdict, proved.usable, proved.z3) == ("proved", TRUE, {})


def test_the_queries_that_rest_on_z3_are_counted_by_step(uncertified):
    proved = standing(TRUE, proof=proof(TRUE))
    assert (proved.verdict, proved.z3) == ("proved", {"1": 2})


def test_a_witness_for_the_hypotheses_alone_tests_nothing():
    witness = {**instance(n="3"), "hypotheses_only": True}
    assert standing(SMALL, witness=witness).verdict == "undecided"
    with pytest.raises(Rejected, match="the witness does not"):
        standing(SMALL, witness={**witness, "values": {"n": "-1"}})


def test_a_counterexample_outranks_other_sizes():
    found = standing(SMALL, sizes=[size(SMALL, n=2)], counterexample=instance(n="3"))
    assert (found.verdict, found.usable) == ("refuted", None)


def test_a_gap_is_shown_and_proves_nothing():
    found = standing(SMALL, proof=proof(SMALL, SMALL, gaps={"2": SMALL}))
    assert (found.verdict, found.gaps, found.usable) == ("undecided", ["2"], None)


def test_a_gap_certifies_no_size():
    with pytest.raises(Rejected, match=r"at n = 5 .* has a gap"):
        standing(SMALL, sizes=[size(SMALL, SMALL, gaps={"2": SMALL}, n=5)])


@pytest.mark.parametrize("gaps", [{}, {"2": TRUE}])
def test_an_undeclared_hypothesis_is_rejected(gaps):
    with pytest.raises(Rejected, match=r"rests on all\(n < 3 .* does not declare it"):
        standing(SMALL, proof=proof(SMALL, SMALL, gaps=gaps))


@pytest.mark.parametrize(
    "evidence",
    [
        lambda: {},
        lambda: {"witness": instance(n="1")},
        lambda: {"sizes": [size(SMALL, n=1)]},
        lambda: {"counterexample": instance(n="3")},
        lambda: {"proof": proof(SMALL, SMALL, gaps={"1": SMALL})},
    ],
    ids=["undecided", "tested", "certified", "refuted", "with a gap"],
)
def test_a_claim_that_is_not_established_proves_nothing(evidence):
    known = {"small": standing(SMALL, **evidence())}
    found = standing(WEAKER, known, proof=proof(WEAKER, SMALL, claims={"small": SMALL}))
    assert (found.verdict, found.uses) == ("undecided", ["small"])
    with pytest.raises(Rejected, match="not established"):
        standing(WEAKER, known, sizes=[size(WEAKER, SMALL, claims={"small": SMALL}, n=9)])


def test_a_certified_claim_serves_at_its_own_sizes_only():
    known = {"small": standing(SMALL, sizes=[size(SMALL, n=1)])}
    usable = known["small"].usable
    assert usable == parse("all(n < 3 for n in {1} if n in naturals)")
    found = standing(WEAKER, known, sizes=[size(WEAKER, usable, claims={"small": usable}, n=1)])
    assert (found.verdict, found.sizes, found.uses) == ("certified", {"n": [1]}, ["small"])
    wider = parse("all(n < 3 for n in {1, 9} if n in naturals)")
    with pytest.raises(Rejected, match="something other than the statement of small"):
        standing(WEAKER, known, sizes=[size(WEAKER, wider, claims={"small": wider}, n=9)])


def test_a_citation_is_passed_on_to_all_that_rests_on_it():
    known = {"small": standing(SMALL, cited=True)}
    known["weaker"] = standing(WEAKER, known, proof=proof(WEAKER, SMALL, claims={"small": SMALL}))
    last = parse("all(n < 5 for n in naturals)")
    found = standing(last, known, proof=proof(last, WEAKER, claims={"weaker": WEAKER}))
    assert (found.verdict, found.uses, found.cites) == ("proved", ["weaker"], ["small"])


def test_a_proof_cannot_use_itself_or_misquote_a_claim():
    circular = proof(SMALL, SMALL, claims={"claim": SMALL})
    with pytest.raises(Rejected, match="uses claim, which has no verdict"):
        standing(SMALL, proof=circular)
    with pytest.raises(Rejected, match="something other than the statement of claim"):
        standing(SMALL, {"claim": standing(TRUE, proof=proof(TRUE))}, proof=circular)


def test_evidence_for_another_statement_is_rejected():
    with pytest.raises(Rejected, match="for another statement"):
        judge(SMALL, certificate(TRUE, proof=proof(TRUE)), {})
    with pytest.raises(Rejected, match="does not end in the statement"):
        standing(SMALL, proof=proof(TRUE))
    with pytest.raises(Rejected, match=r"at n = 3 .* does not end in the statement"):
        standing(SMALL, sizes=[{**size(SMALL, n=2), "sizes": {"n": 3}}])
    with pytest.raises(Rejected, match=r"at every size .* does not end in the statement"):
        standing(SMALL, sizes=[{**size(SMALL, n=2), "sizes": {}}])


def test_a_proof_does_not_survive_a_change_of_definition():
    old, new = (parse("c == c", {"c": Definitions().define("c", body)}) for body in ("1", "1 / 0"))
    assert standing(old, proof=proof(old)).verdict == "proved"
    with pytest.raises(Rejected, match="does not end in the statement"):
        standing(new, proof=proof(old))


def test_a_statement_must_be_proved_to_be_defined():
    statement = parse("all(1 / x == 1 / x for x in reals)")
    truth = by_z3(statement)
    for theorem in (truth, rules.conjoin(by_z3(parse("True")), truth)):
        with pytest.raises(Rejected, match="and its definedness"):
            standing(statement, proof=written(theorem))
    with pytest.raises(Rejected, match="z3 does not confirm"):
        proof(statement)
    assert standing(statement, counterexample=instance(x="0")).verdict == "refuted"


def test_a_claim_that_is_proved_and_refuted_fails_loudly():
    known = {"small": standing(SMALL, cited=True)}  # a false axiom
    evidence = {"counterexample": instance(n="2 + 2")}
    with pytest.raises(Unsound, match="both accepted and refuted"):
        standing(WEAKER, known, proof=proof(WEAKER, SMALL, claims={"small": SMALL}), **evidence)
    entry = size(WEAKER, SMALL, claims={"small": SMALL}, n=4)
    with pytest.raises(Unsound, match="both accepted and refuted"):
        standing(WEAKER, known, sizes=[entry], **evidence)


def test_a_clause_that_is_vacuous_and_has_a_witness_fails_loudly(monkeypatch):
    statement = parse("all(n > 0 for n in naturals if n > 1)")
    with monkeypatch.context() as faulty:
        faulty.setattr(solver, "unsatisfiable", lambda *query: True)
        empty = [{"clause": 0, "proof": proof(parse("all(False for n in naturals if n > 1)"))}]
        assert standing(statement, vacuous=empty).vacuous == [0]
        with pytest.raises(Unsound, match="is vacuous, yet has the instance"):
            standing(statement, vacuous=empty, witness=instance(n="2"))
    with pytest.raises(Rejected, match="z3 does not confirm"):
        standing(statement, vacuous=empty)


@pytest.mark.parametrize(
    ("key", "n"),
    [("witness", "3"), ("witness", "-1"), ("counterexample", "2"), ("counterexample", "-1")],
)
def test_a_wrong_instance_is_rejected(key, n):
    with pytest.raises(Rejected, match=f"the {key} does not"):
        standing(SMALL, **{key: instance(n=n)})


def test_only_a_full_grid_of_sizes_is_certified():
    statement = parse("all(m * n == 0 for m in naturals for n in naturals)")
    entries = [size(statement, m=m, n=n) for m, n in [(0, 0), (0, 1), (1, 0)]]
    assert standing(statement, sizes=entries).sizes == {"m": [0], "n": [0, 1]}
    mixed = [size(statement, m=0), size(statement, n=0), size(statement, m=1, n=0)]
    assert standing(statement, sizes=mixed).sizes == {"m": [0]}


@pytest.mark.parametrize(
    "change",
    [
        {"format": verdict.FORMAT + 1},
        {"proof": {}},
        {"proof": {"terms": [], "inferences": [], "claims": {}, "gaps": {}}},
        {"sizes": None},
        {"sizes": [{"sizes": {"n": 1}, "method": "trust"}]},
        {"sizes": [{"sizes": {"k": 1}, "method": "proof", "proof": None}]},
        {"sizes": [{"sizes": {"n": 1.5}, "method": "proof", "proof": None}]},
        {"witness": "n = 1"},
        {"counterexample": {"clause": 0}},
    ],
    ids=str,
)
def test_a_malformed_certificate_is_rejected(change):
    with pytest.raises(Rejected):
        standing(SMALL, **change)


@pytest.mark.parametrize(
    "text",
    [
        "not (lambda i: 1 / 0) in tuples({0}, {1}) or True",
        "all(p in tuples({0}, {1}) or True for p in vectors(1))",
    ],
)
def test_only_a_tuple_is_looked_up_among_tuples(text):
    statement = parse(text)
    with pytest.raises(Rejected):
        standing(statement, proof=proof(statement))
