"""Claims and definitions about any sort: what may be concluded from them, and what may not."""

import pytest

from proofs import Definitions, InputError
from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import opposite
from proofs.kernel.verdict import Standing, judge, obligation
from proofs.language.errors import SortError
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse
from proofs.language.sorts import INT, REAL, SET, parse_sort
from proofs.language.terms import FALSE, at_sorts
from proofs.oracle.rule import query
from tests.proofs.kernel.certificates import by_z3, certificate, instance, written

NOTATION = Definitions()
NOTATION.define("total(D: set of X, f: X -> real)", "sum(f(i) for i in D)")
NOTATION.define("others(D: set of X, a: X)", "D - {a}")
SIZES = parse("all(len(D) >= 0 for D in sets(X))")
# A sort may have one element, and may have many. So none of these holds of every sort.
ABOUT_THE_SORT = [
    "any(len(D) == 2 for D in sets(X))",
    "all(a == b for D in sets(X) for a in D for b in D)",
    "all(any(not E <= D for E in sets(X)) for D in sets(X))",
    "all(len(D) <= 4 for D in sets(X))",
]


def judged(goal, assumed, instances, verdict="proved"):
    """The standing of a goal that is derived from one formula, said to be an instance of SIZES."""
    theorem = by_z3(obligation(goal), rules.assume(assumed))
    proof = written(theorem, {"sizes": SIZES}) | {"instances": instances}
    return judge(goal, certificate(goal, proof=proof), {"sizes": Standing("sizes", SIZES, verdict)})


def test_an_instance_is_assumed_only_as_declared():
    goal = at_sorts(SIZES, {"X": SET})
    assert judged(goal, goal, [["sizes", {"X": "set"}]]).verdict == "proved"
    assert judged(goal, goal, [["sizes", {"X": "set"}]], "tested").verdict == "undecided"
    for wrong in ([], [["sizes", {"X": "int"}]], [["other", {"X": "set"}]]):
        with pytest.raises(Rejected):
            judged(goal, goal, wrong)


@pytest.mark.parametrize("sort", ["int", "set", "Y"])
def test_an_instance_lends_nothing_to_the_general_claim(sort):
    special = at_sorts(SIZES, {"X": parse_sort(sort)})
    with pytest.raises(Rejected):
        by_z3(SIZES, rules.assume(special))


@pytest.mark.parametrize("text", ABOUT_THE_SORT)
def test_nothing_is_known_of_a_sort(text):
    for formula in (parse(text), parse(f"not {text}")):
        for derive in (rules.compute, by_z3, opposite):
            with pytest.raises(Rejected):
                derive(formula)


def test_z3_cannot_take_an_infinite_set_for_a_finite_one():
    # True at the integers. At the set of all integers, which z3 can write, it would be absurd.
    escapes = parse("all(any(any(a not in D for a in E) for E in sets(X)) for D in sets(X))")
    premise = rules.assume(at_sorts(escapes, {"X": INT}))
    assert "(=> true" not in query(FALSE, "smt", premise)
    with pytest.raises(Rejected):
        by_z3(FALSE, premise)


@pytest.mark.parametrize(
    ("text", "sort"),
    [
        ("all(a == a for D in sets(X) for a in D)", "int -> real"),
        ("all(True for D in sets(X) for f in functions(D, D))", "int"),
        ("all(True for D in sets(X))", "bool"),
        ("all(True for D in sets(X))", "domain of real"),
    ],
)
def test_an_instance_that_would_change_its_meaning_is_refused(text, sort):
    at_sorts(parse(text), {"X": SET})
    with pytest.raises(SortError):
        at_sorts(parse(text), {"X": parse_sort(sort)})


@pytest.mark.parametrize("text", ["all(i >= 0 for D in sets(X) for i in D)", "1 in sets(X)",
    "all(D == E for D in sets(X) for E in sets(Y))", "all(True for D in sets(int))",
    "all(True for X in subsets(2) for D in sets(X))"])  # fmt: skip
def test_an_element_is_no_number_and_two_sorts_do_not_mix(text):
    with pytest.raises(InputError):
        parse(text)


def test_an_instance_refutes_or_tests_and_no_more():
    claim = parse("all(len(D) <= 1 for D in sets(X))")
    for evidence, verdict in (
        ({"witness": instance(D="{1}")}, "tested"),
        ({"counterexample": instance(D="{1, 2}")}, "refuted"),
    ):
        assert judge(claim, certificate(claim, **evidence), {}).verdict == verdict


def test_a_definition_takes_its_sort_from_its_arguments():
    values = {
        "total(labels(3), lambda i: i)": 6,
        "total(subsets(2), lambda A: len(A))": 4,
        "total(tuples(range(2), {0, 1}), lambda t: t[0] + t[1])": 4,
        "len(others({1/2, 1}, 1)) + len(others(subsets(2), {1}))": 4,
    }
    assert {text: evaluate(parse(text, NOTATION)) for text in values} == values
    assert parse("others({1/2}, 1)", NOTATION).sort.parts == (REAL,)
    for wrong in ("others(subsets(2), 1)", "all(len(others(tuples({0}, {0}), t)) == 0 "
                  "for t in tuples({0}, {0}))", "total"):  # fmt: skip
        with pytest.raises(InputError):
            parse(wrong, NOTATION)


@pytest.mark.parametrize(
    ("signature", "body"),
    [("large", "any(len(D) > 1 for D in sets(X))"), ("same(a: X, b: X)", "a == b")],
)
def test_a_definition_cannot_hide_a_sort(signature, body):
    with pytest.raises(InputError, match="needs a set or a function of X"):
        Definitions().define(signature, body)
