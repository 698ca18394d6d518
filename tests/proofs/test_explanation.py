import pytest

from proofs.language.definitions import Definitions
from proofs.language.errors import InputError
from proofs.language.parser import parse_statement
from proofs.search import explain

NOTATION = Definitions()
NOTATION.define("below(n: int, x: real)", "all(k < x for k in range(n))")
NOTATION.define("ratio(x: real)", "1 / (x - 2)")


def explained(text, **values):
    found = explain(parse_statement(text, NOTATION), {"clause": 0, "values": values})
    assert found["values"] == values
    return found["kind"], found["reason"], [(repr(s["term"]), s["value"]) for s in found["sides"]]


def test_the_failing_link_of_a_chain():
    assert explained("all(0 <= x**2 < x for x in reals)", x="3/2") == (
        "false",
        "x**2 < x is false",
        [("x**2", "9/4"), ("x", "3/2")],
    )


def test_a_comparison_inside_a_definition_and_a_quantifier():
    _, reason, sides = explained("all(below(5, x) for x in reals)", x="3")
    assert (reason, sides) == ("for k = 3, k < x is false", [("k", "3"), ("x", "3")])


def test_a_negated_comparison():
    assert explained("all(not (x > 1 or x < 0) for x in reals)", x="2")[1] == "x > 1 is true"


def test_an_irrational_side_has_its_digits():
    sides = explained("all(sqrt(x) < 1 for x in reals)", x="2")[2]
    assert sides[0] == ("sqrt(x)", "sqrt(2) ≈ 1.414213562")


def test_the_undefined_part_is_one_that_evaluation_reaches():
    text = "all((x > 2 and log(x - 2) < 0) or ratio(x) > 0 for x in reals)"
    assert explained(text, x="2") == (
        "undefined",
        "1/(x - 2) is undefined: division by zero",
        [("1", "1"), ("x - 2", "0")],
    )


def test_an_undefined_hypothesis():
    kind, reason, _ = explained("all(y > 0 for x in reals if log(x) > 0 for y in reals)", x="0")
    assert (kind, reason.partition(":")[0]) == ("undefined", "log(x) is undefined")


def test_an_instance_that_refutes_nothing_is_refused():
    with pytest.raises(InputError, match="no counterexample"):
        explained("all(x > 0 for x in reals)", x="1")


def test_an_infimum_is_shown_as_a_number():
    _, _, sides = explained("all(inf(x**2 - a * x for x in reals) >= -a for a in reals)", a="5")
    assert [value for _, value in sides] == ["-25/4", "-5"]
