"""Terms that no parser writes, but that a tactic or an edited certificate can."""

import itertools
from contextlib import suppress

import pytest

from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.language.errors import SortError
from proofs.language.latex import latex
from proofs.language.parser import parse
from proofs.language.sorts import INT
from proofs.language.source import source
from proofs.language.terms import FALSE, TRUE, bind, make, variable

ELEMENTS = {  # of each domain
    "reals": "1/2",
    "naturals": "2",
    "interval(0, 1)": "1",
    "{1, 2}": "1",
    "sets(int)": "{1}",
    "subsets({1, 2})": "{1}",
    "simplex(1)": "lambda i: 1",
    "functions({0}, reals)": "lambda i: 1",
    "functions({0}, {1, 2})": "lambda i: 1",
}
WRAPPERS = [
    lambda domain: domain,
    lambda domain: make("provided", domain, TRUE),
    lambda domain: bind("filter", variable("z", domain.sort.parts[0]), domain, TRUE),
]


def computes(formula):
    with suppress(Rejected):
        return bool(rules.compute(formula))
    return False


@pytest.mark.parametrize(("text", "written"), ELEMENTS.items())
def test_no_evaluation_overlooks_an_element_of_a_wrapped_domain(text, written):
    plain = make("sets", data=INT) if text == "sets(int)" else parse(text)
    x, element = variable("x", plain.sort.parts[0]), parse(written, sort=plain.sort.parts[0])
    sides = [x, element]
    if x.sort.kind == "function":
        sides = [make("apply", side, parse("0")) for side in sides]
    tried = 0
    for outer, inner in itertools.product(WRAPPERS, repeat=2):
        with suppress(SortError):
            domain, tried = outer(inner(plain)), tried + 1
            assert not computes(bind("all", x, domain, make("ne", *sides)))
            assert not computes(make("not", bind("any", x, domain, make("eq", *sides))))
    assert tried >= 4


def test_a_condition_on_a_domain_is_printed():
    x = variable("x", INT)
    empty = make("provided", make("integers"), FALSE)
    assert "False" in source(bind("all", x, empty, make("lt", x, x)))
    assert "provided" in latex(bind("all", x, empty, make("lt", x, x)))
